//! Settles lower bounds and unlimited arcs for the refinement, and explains its failures.

use ethnum::I256;
use num_bigint::BigInt;

use super::digits::Digits;
use super::refinement::{Optimum, optimize};
use super::{WideCycle, WideOutcome, WideSolution};
use crate::base::{ArcId, Error};
use crate::mcmf::{self, Adjacency, Engine, Options};
use crate::network::{ArcSpec, Column, Network, UNLIMITED};

/// Solves `network` with `costs` in place of its own, asking for each a few times a pass. Also
/// returns the engine of the first pass.
///
/// Each pass after the first gains at least 118 - 3 log₂(2n + 2) bits of the costs, and runs only on
/// the arcs still in doubt. [`Error::Overflow`] can come only from supplies and bounds.
pub(crate) fn solve_wide<Cost: Digits>(
    network: &Network,
    costs: impl Fn(ArcId) -> Cost + Copy,
    options: &Options,
) -> Result<(WideOutcome, Engine), Error> {
    Network::check_size(network.node_count(), network.arc_count())?;
    let (bounded, ceiling) = bounded(network, |arc| costs(arc).is_negative())?;
    let (optimum, engine) = optimize(bounded, costs, options)?;
    let Some(Optimum { flows, potentials }) = optimum else {
        let cut = mcmf::route(network, &options.control)?.err();
        let cut = cut.expect("no feasible flow needs to pass the ceiling");
        return Ok((WideOutcome::Infeasible(cut), engine));
    };
    let wants_more = |arc: ArcId| {
        let [tail, head] = [network.tail(arc), network.head(arc)].map(|end| end.index());
        flows.get(arc.index()) == ceiling
            && network.rooms.get(arc.index()) == UNLIMITED
            && costs(arc).whole() + &potentials[tail] < potentials[head]
    };
    let is_unbounded = network.arcs().any(wants_more);
    let flows = (flows.iter().zip(network.lowers.iter()))
        .map(|(flow, lower)| flow.checked_add(lower).ok_or(Error::Overflow))
        .collect::<Result<Column, _>>()?;
    let outcome = if is_unbounded {
        let (arcs, cost) = negative_cycle(network, costs, options)?;
        WideOutcome::Unbounded(WideCycle {
            arcs,
            cost,
            feasible_flows: flows,
        })
    } else {
        let used = network.arcs().zip(flows.iter()).filter(|arc| arc.1 != 0);
        WideOutcome::Optimal(WideSolution {
            cost: used.map(|(arc, flow)| costs(arc).whole() * flow).sum(),
            flows,
            potentials,
        })
    };
    Ok((outcome, engine))
}

/// The network without costs, with flows counted from the lower bounds, and with no room above
/// the returned ceiling.
///
/// If there is an optimum, one stays below the ceiling: its paths carry the supplies, and each of
/// its cycles has an arc of negative cost and an arc of finite room. So the optimum is kept, and
/// an unlimited arc ends with a negative reduced cost only if there is none.
fn bounded(
    network: &Network,
    is_negative: impl Fn(ArcId) -> bool,
) -> Result<(Network, i128), Error> {
    let mut supplies: Vec<I256> = network.supplies.iter().map(I256::new).collect();
    let (mut finite, mut gaining, mut has_unlimited_gain) = (I256::ZERO, I256::ZERO, false);
    for arc in network.arcs() {
        let lower = network.lowers.get(arc.index());
        if lower != 0 {
            supplies[network.tail(arc).index()] -= lower;
            supplies[network.head(arc).index()] += lower;
        }
        match network.rooms.get(arc.index()) {
            UNLIMITED => has_unlimited_gain |= is_negative(arc),
            room => {
                finite += room;
                gaining += if is_negative(arc) { room } else { 0 };
            }
        }
    }
    let moved: I256 = supplies.iter().filter(|&&supply| supply > 0).sum();
    let ceiling: I256 = moved + if has_unlimited_gain { finite } else { gaining } + 1;
    // The engines refuse a network in which a room this large matters.
    let ceiling = i128::try_from(ceiling).unwrap_or(i128::MAX);
    let room = |room: i128| match room {
        UNLIMITED => ceiling,
        _ => room.min(ceiling),
    };
    let fit = |supply: I256| i128::try_from(supply).map_err(|_| Error::Overflow);
    let bounded = Network {
        supplies: supplies.into_iter().map(fit).collect::<Result<_, _>>()?,
        tails: network.tails.clone(),
        heads: network.heads.clone(),
        lowers: Column::Zeros(network.arc_count()),
        rooms: network.rooms.iter().map(room).collect(),
        costs: Column::Zeros(network.arc_count()),
    };
    Ok((bounded, ceiling))
}

/// A negative cycle of unlimited arcs, which must exist, and its cost. The cheapest circulation
/// of at most one unit on each such arc splits into cycles, and one of them is negative.
fn negative_cycle<Cost: Digits>(
    network: &Network,
    costs: impl Fn(ArcId) -> Cost + Copy,
    options: &Options,
) -> Result<(Vec<ArcId>, BigInt), Error> {
    let nodes = network.node_count();
    let mut circulation = Network {
        supplies: Column::Zeros(nodes),
        ..Network::new()
    };
    for arc in network.arcs() {
        let spec = ArcSpec::new().capacity(network.spec(arc).capacity.is_none());
        circulation.add_arc(network.tail(arc), network.head(arc), spec)?;
    }
    let optimum = optimize(circulation, costs, options)?.0;
    let flows = optimum.expect("the empty circulation is feasible").flows;
    let used = network.arcs().filter(|arc| flows.get(arc.index()) > 0);
    let leaving = Adjacency::new(nodes, used.map(|arc| (network.tail(arc).index(), arc)));

    let (mut taken, mut place_in_walk) = (vec![0; nodes], vec![None; nodes]);
    let mut walk: Vec<ArcId> = Vec::new();
    for mut node in 0..nodes {
        while let Some(&arc) = leaving.of(node).get(taken[node]) {
            taken[node] += 1;
            place_in_walk[node] = Some(walk.len());
            walk.push(arc);
            node = network.head(arc).index();
            if let Some(place) = place_in_walk[node] {
                let cycle = walk.split_off(place);
                let cost: BigInt = cycle.iter().map(|&arc| costs(arc).whole()).sum();
                if cost < BigInt::ZERO {
                    return Ok((cycle, cost));
                }
                for arc in cycle {
                    place_in_walk[network.tail(arc).index()] = None;
                }
            }
        }
    }
    unreachable!("an unbounded network has a negative cycle of unlimited arcs")
}
