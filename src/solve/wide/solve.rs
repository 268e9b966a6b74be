//! Settles lower bounds and unlimited arcs for the refinement, and explains its failures.

use ethnum::I256;
use num_bigint::BigInt;

use super::digits::Digits;
use super::refinement::{Optimum, optimize};
use super::{WideOutcome, WideSolution};
use crate::base::{ArcId, Error};
use crate::mcmf::{self, Adjacency, Engine, Options};
use crate::network::{Column, Cycle, Leg, Network, UNLIMITED};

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
    let (bounded, ceiling) = bounded(network, &|arc| costs(arc).is_negative())?;
    let (optimum, engine) = optimize(bounded, costs, options)?;
    let Some(Optimum { flows, potentials }) = optimum else {
        let cut = mcmf::route(network, &options.control)?.err();
        let cut = cut.expect("no feasible flow needs to pass the ceiling");
        return Ok((WideOutcome::Infeasible(cut), engine));
    };
    let wants_more = |arc: ArcId| {
        let [tail, head] = [network.tail(arc), network.head(arc)].map(|end| end.index());
        flows.get(arc.index()) == ceiling
            && network.is_unlimited(arc)
            && costs(arc).whole() + &potentials[tail] < potentials[head]
    };
    let is_unbounded = network.arcs().any(wants_more);
    let flows = network.with_lower_bounds(flows)?;
    let outcome = if is_unbounded {
        let optimum = optimize(unit_capacities(network), costs, options)?.0;
        let unit_circulation = optimum.expect("the empty circulation is feasible").flows;
        let (arcs, cost) = negative_cycle(network, &unit_circulation, &|arc| costs(arc).whole());
        WideOutcome::Unbounded(Cycle {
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
    is_negative: &dyn Fn(ArcId) -> bool,
) -> Result<(Network, i128), Error> {
    let supplies = network.shifted_supplies()?;
    let (mut finite, mut gaining, mut has_unlimited_gain) = (I256::ZERO, I256::ZERO, false);
    for arc in network.arcs() {
        match network.rooms.get(arc.index()) {
            UNLIMITED => has_unlimited_gain |= is_negative(arc),
            room => {
                finite += room;
                gaining += if is_negative(arc) { room } else { 0 };
            }
        }
    }
    let moved: I256 = supplies.iter().map(|supply| I256::new(supply.max(0))).sum();
    let ceiling: I256 = moved + if has_unlimited_gain { finite } else { gaining } + 1;
    // The engines refuse a network in which a room this large matters.
    let ceiling = i128::try_from(ceiling).unwrap_or(i128::MAX);
    let room = |room: i128| match room {
        UNLIMITED => ceiling,
        _ => room.min(ceiling),
    };
    let bounded = Network {
        supplies,
        tails: network.tails.clone(),
        heads: network.heads.clone(),
        lowers: Column::Zeros(network.arc_count()),
        rooms: network.rooms.iter().map(room).collect(),
        costs: Column::Zeros(network.arc_count()),
    };
    Ok((bounded, ceiling))
}

/// The network without supplies, in which each unlimited arc can carry 1 and no other anything.
fn unit_capacities(network: &Network) -> Network {
    Network {
        supplies: Column::Zeros(network.node_count()),
        lowers: Column::Zeros(network.arc_count()),
        rooms: network
            .arcs()
            .map(|arc| network.is_unlimited(arc).into())
            .collect(),
        ..network.without_costs()
    }
}

/// A negative cycle, which must exist, and its cost. `flows` is a cheapest circulation under
/// [`unit_capacities`]. It splits into cycles, and one of them is negative.
fn negative_cycle(
    network: &Network,
    flows: &Column,
    cost: &dyn Fn(ArcId) -> BigInt,
) -> (Vec<ArcId>, BigInt) {
    let nodes = network.node_count();
    let leaving = Adjacency::of_network(network, &|arc| [flows.get(arc.index()) > 0, false]);

    let (mut taken, mut position_in_walk) = (vec![0; nodes], vec![None; nodes]);
    let mut walk: Vec<ArcId> = Vec::new();
    for mut node in 0..nodes {
        while let Some(&Leg { arc, .. }) = leaving.of(node).get(taken[node]) {
            taken[node] += 1;
            position_in_walk[node] = Some(walk.len());
            walk.push(arc);
            node = network.head(arc).index();
            if let Some(position) = position_in_walk[node] {
                let cycle = walk.split_off(position);
                let cost: BigInt = cycle.iter().map(|&arc| cost(arc)).sum();
                if cost < BigInt::ZERO {
                    return (cycle, cost);
                }
                for arc in cycle {
                    position_in_walk[network.tail(arc).index()] = None;
                }
            }
        }
    }
    unreachable!("an unbounded network has a negative cycle of unlimited arcs")
}
