//! The choice itself: a pure function from a profile to a strategy.

use super::profile::Profile;
use crate::mcmf::simplex::Budget;

/// Up to this many nodes, the simplex needs no head start.
const SMALL: usize = 500;
/// The simplex from scratch may take this many steps for each arc, which pays for its passes,
const STEPS_AN_ARC: u64 = 200;
/// and this many times n√n, which pays for some tens of pivots a node.
const STEPS_A_NODE_AND_BLOCK: u64 = 500;
/// It may fill this many arcs, so that a tiny network is never handed on,
const FREE_FILLINGS: u64 = 100;
/// and one more for this many nodes. Scaling fills arcs in bulk, and the simplex one a pivot.
const NODES_A_FILLING: u64 = 4;
/// The first ε is at least this many bits below a typical cost: that saves more pivots than it costs.
const LEAST_FINENESS: i32 = 4;
/// A pivot is dearer in a larger network, so ε loses a bit for this many in the number of nodes.
const NODE_BITS_A_FINENESS: i32 = 3;
/// Costs crowd, and small differences decide, if their spread is this many bits below their size.
const CROWDING: i32 = 3;
/// The spread covers a quarter of the costs, so all of them cover about this many bits more.
const SPREAD_TO_RANGE: i32 = 2;
/// In a dense network a pivot is cheap beside a relabel, so the simplex starts this many bits sooner.
const DENSE_HEAD_START: i32 = 2;
/// Sources or sinks are the many if they outnumber the others by this factor.
const LOPSIDED: usize = 2;

/// A start of scaling that is abandoned if it proves slow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub exponent: i32,
    pub is_reversed: bool,
}

/// What to try, in order. Each ε is given as an exponent of 2.
pub(super) struct Strategy {
    pub simplex_first: Option<Budget>,
    pub trials: Vec<Trial>,
    /// Whether the last start, which is seen through, reverses all arcs.
    pub is_reversed: bool,
    /// Its first ε.
    pub fine: i32,
    /// From this ε down, the simplex tries to finish after each phase.
    pub near: i32,
}

impl Strategy {
    pub fn choose(profile: &Profile) -> Self {
        let &Profile {
            is_dense,
            sources,
            sinks,
            typical_cost,
            cost_spread,
            ..
        } = profile;
        let (nodes, arcs) = (profile.nodes as u64, profile.arcs as u64);
        let simplex_first = (is_dense || profile.nodes <= SMALL).then(|| Budget {
            steps: STEPS_AN_ARC * arcs + STEPS_A_NODE_AND_BLOCK * nodes * nodes.isqrt(),
            fillings: FREE_FILLINGS + nodes / NODES_A_FILLING,
        });
        let fineness = (nodes.max(1).ilog2() as i32 / NODE_BITS_A_FINENESS).max(LEAST_FINENESS);
        let is_crowded = cost_spread + CROWDING < typical_cost;
        let deciding_cost = if is_crowded {
            cost_spread + SPREAD_TO_RANGE
        } else {
            typical_cost
        };
        let fine = deciding_cost - fineness;

        // Flow from many nodes to a few needs little more than one search, unless capacities bind:
        // then it piles up before them, and does better the other way round.
        let is_lopsided = sources.max(sinks) > LOPSIDED * sources.min(sinks);
        let exponents: &[i32] = match (is_lopsided, is_crowded) {
            (false, _) => &[],
            (true, false) => &[fine],
            (true, true) => &[fine, typical_cost - fineness],
        };
        let trial = |&exponent| Trial {
            exponent,
            is_reversed: sinks > sources,
        };
        Self {
            simplex_first,
            trials: exponents.iter().map(trial).collect(),
            is_reversed: is_lopsided && sources > sinks,
            fine,
            near: typical_cost - fineness / 2 + if is_dense { DENSE_HEAD_START } else { 0 },
        }
    }
}
