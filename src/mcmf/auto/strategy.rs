//! The choice itself: a pure function from a profile to a strategy.

use super::profile::Profile;
use crate::mcmf::levels::Likeness;
use crate::mcmf::paths::Allowance;
use crate::mcmf::simplex::Budget;

/// Up to this many nodes, the simplex needs no head start.
pub(super) const SMALL: usize = 500;
/// The simplex from scratch may take this many steps for each arc, which pays for its passes,
const STEPS_AN_ARC: u64 = 200;
/// and this many times n√n, which pays for some tens of pivots a node.
const STEPS_A_NODE_AND_BLOCK: u64 = 500;
/// It may saturate one arc for this many nodes. Scaling saturates arcs in bulk, and the simplex one
/// a pivot.
const NODES_A_SATURATION: u64 = 4;

/// With more loads than this for each node out of balance, paths would search the same ground
/// again and again.
const MOST_LOADS_AN_END: u64 = 8;
/// So few ends and loads can afford a search of the whole network each.
const LITTLE_FLOW: u64 = 16;
const FOR_LITTLE_FLOW: Allowance = Allowance {
    at_first: 40,
    each_halving: 16,
};
/// If one node in this many is out of balance, opposite ends are close and searches stay small.
const NODES_AN_END: usize = 32;
const FOR_CLOSE_ENDS: Allowance = Allowance {
    at_first: 2,
    each_halving: 10,
};
/// Ends that are far apart get only a glance.
const FOR_DISTANT_ENDS: Allowance = Allowance {
    at_first: 2,
    each_halving: 2,
};

/// If one node in this many is out of balance, flow is everywhere, and a coarse level tells more
/// than searches do.
const NODES_AN_END_EVERYWHERE: usize = 4;
/// With fewer ends than one in this many, most pivots of the levels would order nodes that carry no
/// flow. Streets with one in 150 take them a third less time than scaling, and with one in 2,000 more.
const NODES_AN_END_FOR_LEVELS: usize = 256;
/// With more than one load for this many nodes, capacities bind all over, and levels take twice as long
/// as scaling.
const NODES_A_LOAD: u64 = 8;
/// The levels may take this many times √n steps more for each arc: about what scaling takes where
/// flow has far to go.
const LEVEL_STEPS_AN_ARC_AND_BLOCK: u64 = 4;

/// A fine ε is at least this many bits below a typical cost: that saves more pivots than it costs.
/// A coarse one is half as many below.
const LEAST_FINENESS: i32 = 4;
/// A pivot is dearer in a larger network, so ε loses a bit for this many in the number of nodes.
const NODE_BITS_A_FINENESS: i32 = 3;
/// Costs crowd, and small differences decide, if their spread is this many bits below their size.
const CROWDING: i32 = 3;
/// The spread covers a quarter of the costs, so all of them cover about this many bits more.
const SPREAD_TO_RANGE: i32 = 2;
/// In a dense network a pivot is cheap beside a relabel, so a coarse ε has this many bits more.
const DENSE_COARSENESS: i32 = 2;
/// An ε more bits than this below the largest cost is only ever on trial: each can double the work.
const SAFE_FINENESS: i32 = 11;
/// A thin network has fewer arcs than this for every eight nodes: less than a grid.
const THIN_ARCS: usize = 15;
/// Sources or sinks are the many if they outnumber the others by this factor.
const LOPSIDED: usize = 2;

/// When a start of scaling gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GivesUp {
    /// If its first phase proves slow.
    IfSlow,
    /// If its first phase leaves the simplex too much to do.
    IfUnfinished,
    Never,
}

/// One way to solve the network, which may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    /// The simplex from scratch.
    Simplex(Budget),
    /// The simplex, from coarse levels to fine.
    Levels(Likeness, Budget),
    /// Shortest paths by local searches.
    Paths(Allowance),
    /// Scaling from an ε of 2 to the power `exponent`, and the simplex to finish.
    Scaling {
        exponent: i32,
        is_reversed: bool,
        gives_up: GivesUp,
    },
}

/// The attempts in order of preference. The last never gives up.
pub(super) fn choose(profile: &Profile) -> Vec<Attempt> {
    let (nodes, ends) = (profile.nodes, profile.sources + profile.sinks);
    let mut attempts = Vec::new();
    if nodes > SMALL {
        attempts.push(Attempt::Levels(Likeness::Sample, levels_budget(profile)));
    }
    // The simplex ignores most arcs of a dense network, where the others would copy them all.
    if profile.is_dense || nodes <= SMALL {
        attempts.push(Attempt::Simplex(simplex_budget(profile)));
    } else {
        let paths = paths_allowance(profile).map(Attempt::Paths);
        let has_ends = ends >= nodes / NODES_AN_END_FOR_LEVELS;
        let is_loose = profile.loads <= nodes as u64 / NODES_A_LOAD;
        let pairs = (has_ends && is_loose)
            .then(|| Attempt::Levels(Likeness::Pairs, levels_budget(profile)));
        let is_everywhere = ends * NODES_AN_END_EVERYWHERE >= nodes;
        let both = if is_everywhere {
            [pairs, paths]
        } else {
            [paths, pairs]
        };
        attempts.extend(both.into_iter().flatten());
    }
    attempts.extend(scaling_starts(profile));
    attempts
}

fn levels_budget(profile: &Profile) -> Budget {
    let (nodes, arcs) = (profile.nodes as u64, profile.arcs as u64);
    Budget {
        steps: (STEPS_AN_ARC + LEVEL_STEPS_AN_ARC_AND_BLOCK * nodes.isqrt()) * arcs,
        ..Budget::UNLIMITED
    }
}

fn simplex_budget(profile: &Profile) -> Budget {
    let (nodes, arcs) = (profile.nodes as u64, profile.arcs as u64);
    Budget {
        steps: STEPS_AN_ARC * arcs + STEPS_A_NODE_AND_BLOCK * nodes * nodes.isqrt(),
        saturations: nodes / NODES_A_SATURATION,
    }
}

fn paths_allowance(profile: &Profile) -> Option<Allowance> {
    let ends = profile.sources + profile.sinks;
    if profile.loads > MOST_LOADS_AN_END * ends as u64 {
        None
    } else if profile.loads + ends as u64 <= LITTLE_FLOW {
        Some(FOR_LITTLE_FLOW)
    } else if ends * NODES_AN_END >= profile.nodes {
        Some(FOR_CLOSE_ENDS)
    } else {
        Some(FOR_DISTANT_ENDS)
    }
}

/// From a fine ε, which is best where paths are short, to a coarse one, which long paths need.
fn scaling_starts(profile: &Profile) -> Vec<Attempt> {
    let &Profile {
        sources,
        sinks,
        typical_cost,
        cost_spread,
        ..
    } = profile;
    let fineness = (profile.nodes.max(1).ilog2() as i32 / NODE_BITS_A_FINENESS).max(LEAST_FINENESS);
    let is_crowded = cost_spread + CROWDING < typical_cost;
    let deciding_cost = if is_crowded {
        cost_spread + SPREAD_TO_RANGE
    } else {
        typical_cost
    };
    let fine = deciding_cost - fineness;
    let coarse = typical_cost - fineness / 2
        + if profile.is_dense {
            DENSE_COARSENESS
        } else {
            0
        };
    let safe = profile.largest_cost - SAFE_FINENESS;

    // Flow from many nodes to a few needs little more than one search, unless capacities bind:
    // then it piles up before them, and does better the other way round.
    let is_lopsided = sources.max(sinks) > LOPSIDED * sources.min(sinks);
    let (gathering, scattering) = (sinks > sources, is_lopsided && sources > sinks);
    let starts = [
        is_lopsided.then_some((fine, gathering)),
        Some((fine, scattering)),
    ];
    let start = |(exponent, is_reversed), gives_up| Attempt::Scaling {
        exponent,
        is_reversed,
        gives_up,
    };
    let trials = starts
        .into_iter()
        .flatten()
        .map(|trial| start(trial, GivesUp::IfSlow));
    // A thin network has long paths, which slow scaling down, and few cycles for the simplex to
    // settle. Any flow that meets the supplies may then do as a start.
    let rough = (profile.arcs * 8 < profile.nodes * THIN_ARCS).then(|| {
        start(
            ((typical_cost + 1).max(safe), scattering),
            GivesUp::IfUnfinished,
        )
    });
    let last = start((coarse.max(safe), scattering), GivesUp::Never);
    trials.chain(rough).chain([last]).collect()
}
