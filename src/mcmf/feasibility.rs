//! Questions that do not involve costs: is there a flow, and how large can it be?

use ethnum::I256;

use super::adjacency::Adjacency;
use super::meter::Meter;
use super::normalize::Normalized;
use super::push_relabel;
use crate::base::{Control, Error, NodeId};
use crate::network::{ArcSpec, Column, Cut, Network, UNLIMITED};

/// The most that can flow from a source to a sink, on top of the network's own supplies.
pub(crate) enum LargestFlow {
    Found {
        value: i128,
        flows: Column,
        /// The source's side of a minimum cut; empty if the limit is reached.
        source_side: Vec<NodeId>,
    },
    /// A cut of the network with an arc from sink to source added, whose capacity is the limit.
    Infeasible(Cut),
    /// Unlimited arcs join source to sink; `flows` is feasible for some value.
    Unlimited { flows: Column },
}

fn without_costs(network: &Network) -> Network {
    Network {
        costs: Column::Zeros(network.arc_count()),
        ..network.clone()
    }
}

/// Feasible flows, or the smaller of the two cuts that rule them out.
pub(crate) fn route(network: &Network, control: &Control) -> Result<Result<Column, Cut>, Error> {
    let network = &without_costs(network);
    let problem = Normalized::new(network)?;
    let nodes = if problem.balanced {
        match push_relabel::route(&problem, &mut Meter::new(control))? {
            Ok(flows) => return Ok(Ok(flows)),
            Err(blocked) => {
                std::cmp::min_by_key(blocked.surplus_side, blocked.deficit_side, Vec::len)
            }
        }
    } else {
        network.nodes().collect()
    };
    // The nodes are a cut, so only the size of its totals can be at fault.
    network.cut_of(&nodes).map(Err).map_err(|_| Error::Overflow)
}

/// The largest flow from `source` to `sink` of a value from 0 to `limit`.
pub(crate) fn largest_flow(
    network: &Network,
    source: NodeId,
    sink: NodeId,
    limit: Option<i128>,
    control: &Control,
) -> Result<LargestFlow, Error> {
    let mut closed = without_costs(network);
    closed.add_arc(
        sink,
        source,
        ArcSpec {
            capacity: limit,
            ..ArcSpec::new()
        },
    )?;
    let feasible = match route(&closed, control)? {
        Ok(flows) => flows,
        Err(cut) => return Ok(LargestFlow::Infeasible(cut)),
    };
    drop(closed);

    let mut open = without_costs(network);
    let mut send = |value: i128| {
        for (node, sign) in [(source, 1), (sink, -1)] {
            let supply = network.supply(node).checked_add(sign * value);
            open.supplies
                .set(node.index(), supply.ok_or(Error::Overflow)?);
        }
        push_relabel::route(&Normalized::new(&open)?, &mut Meter::new(control))
    };
    let offered = match (limit, above_every_cut(network, source, sink)) {
        (Some(limit), Some(above)) => above.min(limit.into()).as_i128(),
        (Some(limit), None) => limit,
        (None, Some(above)) => above.try_into().map_err(|_| Error::Overflow)?,
        (None, None) => {
            let flows = feasible.iter().take(network.arc_count()).collect();
            return Ok(LargestFlow::Unlimited { flows });
        }
    };
    let (mut value, mut source_side) = (offered, Vec::new());
    // Some smaller value is feasible, so only cuts between source and sink can block, and the
    // second try succeeds.
    loop {
        match send(value)? {
            Ok(flows) => {
                return Ok(LargestFlow::Found {
                    value,
                    flows,
                    source_side,
                });
            }
            Err(blocked) => {
                (value, source_side) = (value - blocked.shortfall, blocked.surplus_side)
            }
        }
    }
}

/// One more than could leave the nodes that `source` reaches by unlimited arcs, or `None` if
/// `sink` is among them.
fn above_every_cut(network: &Network, source: NodeId, sink: NodeId) -> Option<I256> {
    let unlimited = (network.arcs())
        .filter(|arc| network.rooms.get(arc.index()) == UNLIMITED)
        .map(|arc| (network.tail(arc).index(), network.head(arc)));
    let successors = Adjacency::new(network.node_count(), unlimited);
    let mut inside = vec![false; network.node_count()];
    let mut pending = vec![source];
    let mut most = I256::ONE;
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut inside[node.index()], true) {
            most -= network.supply(node);
            pending.extend(successors.of(node.index()));
        }
    }
    for arc in network.arcs() {
        match [network.tail(arc), network.head(arc)].map(|end| inside[end.index()]) {
            [true, false] => most += network.spec(arc).capacity?,
            [false, true] => most -= network.spec(arc).lower,
            _ => {}
        }
    }
    (!inside[sink.index()]).then_some(most)
}
