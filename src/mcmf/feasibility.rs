//! Questions that do not involve costs: is there a flow, and how large can it be?

use ethnum::I256;

use super::compact::Compact;
use super::max_flow::{Maximum, Method, Task, route_all, send_between, send_up_to};
use super::normalize::Normalized;
use super::reach::Reach;
use super::width::{Bits, Integer, at_width};
use crate::base::{Control, Error, NodeId};
use crate::network::{ArcSpec, Column, Cut, Network, UNLIMITED};

/// The largest room for which an arc and its opposite fit 32 bits together.
const NARROW_CEILING: i128 = (1 << 30) - 1;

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

/// A copy without idle nodes. Where nodes are fewer than arcs, it is not worth looking for them.
fn compact(network: &Network, kept: &[NodeId]) -> Option<Compact> {
    (network.node_count() > network.arc_count()).then(|| Compact::new(network, kept))?
}

/// Feasible flows, or the smaller of the two cuts that rule them out.
pub(crate) fn route(network: &Network, control: &Control) -> Result<Result<Column, Cut>, Error> {
    Ok(route_and_method(network, control)?.0)
}

fn route_and_method(
    network: &Network,
    control: &Control,
) -> Result<(Result<Column, Cut>, Option<Method>), Error> {
    Network::check_size(network.node_count(), network.arc_count())?;
    let compact = compact(network, &[]);
    let free = compact
        .as_ref()
        .map_or(network, |compact| &compact.network)
        .without_costs();
    let problem = Normalized::new(&free)?;
    let (nodes, method) = if problem.balanced {
        let (task, bits) = task(&problem, control);
        match at_width!(bits, route_all(&task))? {
            (Ok(flows), method) => {
                return Ok((Ok(network.with_lower_bounds(flows)?), Some(method)));
            }
            (Err([surplus_side, deficit_side]), method) => {
                let mut nodes = std::cmp::min_by_key(surplus_side, deficit_side, Vec::len);
                compact.inspect(|compact| compact.restore_nodes(&mut nodes));
                (nodes, Some(method))
            }
        }
    } else {
        (network.nodes().collect(), None)
    };
    // The nodes are a cut, so only the size of its totals can be at fault.
    let cut = network.cut_of(&nodes).map_err(|_| Error::Overflow)?;
    Ok((Err(cut), method))
}

/// The engine's view of `problem`, and the width that it needs.
fn task<'a>(problem: &'a Normalized<'_>, control: &'a Control) -> (Task<'a>, Bits) {
    let task = Task {
        network: problem.network,
        supplies: &problem.supplies,
        ceiling: problem.ceiling,
        control,
    };
    let is_tight = problem.bits == Bits::Narrow && problem.ceiling > NARROW_CEILING;
    (task, if is_tight { Bits::Medium } else { problem.bits })
}

/// The largest flow from `source` to `sink` of a value from 0 to `limit`, and the last method
/// that ran, if any had to.
pub(crate) fn largest_flow(
    network: &Network,
    source: NodeId,
    sink: NodeId,
    limit: Option<i128>,
    control: &Control,
) -> Result<(LargestFlow, Option<Method>), Error> {
    Network::check_size(network.node_count(), network.arc_count())?;
    let (feasible, method) = if is_plain(network) {
        (Column::Zeros(network.arc_count()), None)
    } else {
        let mut closed = network.without_costs();
        let back = ArcSpec {
            capacity: limit,
            ..ArcSpec::new()
        };
        closed.add_arc(sink, source, back)?;
        match route_and_method(&closed, control)? {
            (Ok(flows), method) => (flows.iter().take(network.arc_count()).collect(), method),
            (Err(cut), method) => return Ok((LargestFlow::Infeasible(cut), method)),
        }
    };
    let terminals = [source, sink];
    let maximum = match compact(network, &terminals) {
        None => maximize(network, terminals, limit, control)?,
        Some(compact) => {
            let terminals = terminals.map(|node| compact.node_for(node));
            let mut maximum = maximize(&compact.network, terminals, limit, control)?;
            if let Some(maximum) = &mut maximum {
                compact.restore_nodes(&mut maximum.source_side);
            }
            maximum
        }
    };
    let Some(maximum) = maximum else {
        return Ok((LargestFlow::Unlimited { flows: feasible }, method));
    };
    let found = LargestFlow::Found {
        value: maximum.value,
        flows: maximum.flows,
        source_side: maximum.source_side,
    };
    Ok((found, Some(maximum.method)))
}

/// Whether the network has no supplies and no lower bounds.
fn is_plain(network: &Network) -> bool {
    let is_zero = |column: &Column| {
        matches!(column, Column::Zeros(_)) || column.iter().all(|value| value == 0)
    };
    is_zero(&network.supplies) && is_zero(&network.lowers)
}

/// The largest flow of a network in which some value is feasible; `None` if it has no limit.
fn maximize(
    network: &Network,
    terminals @ [source, sink]: [NodeId; 2],
    limit: Option<i128>,
    control: &Control,
) -> Result<Option<Maximum>, Error> {
    let is_plain = is_plain(network);
    // Small capacities need no ceiling but their own, which spares the search for a cut.
    let is_small = |rooms: &[i32]| {
        rooms.iter().fold(0, |bits, &room| bits | room as u32) <= NARROW_CEILING as u32
    };
    if is_plain && limit.is_none() && i32::slice(&network.rooms).is_some_and(is_small) {
        return fold(network, terminals, NARROW_CEILING, control).map(Some);
    }
    let offer = match (limit, above_every_cut(network, source, sink)) {
        (None, None) => return Ok(None),
        (Some(limit), above) if above.is_none_or(|above| limit < above) => limit,
        (_, above) => {
            let above = above.and_then(|above| above.try_into().ok());
            let above = above.ok_or(Error::Overflow)?;
            if is_plain {
                return fold(network, terminals, above, control).map(Some);
            }
            above
        }
    };
    let mut open = network.without_costs();
    for (node, sign) in [(source, 1), (sink, -1)] {
        let supply = network.supply(node).checked_add(sign * offer);
        open.supplies
            .set(node.index(), supply.ok_or(Error::Overflow)?);
    }
    let problem = Normalized::new(&open)?;
    let (task, bits) = task(&problem, control);
    let mut maximum = at_width!(bits, send_up_to(&task, terminals, offer))?;
    maximum.flows = network.with_lower_bounds(maximum.flows)?;
    Ok(Some(maximum))
}

/// The largest flow of a plain network, none of whose minimum cuts has an arc wider than `ceiling`.
fn fold(
    network: &Network,
    terminals: [NodeId; 2],
    mut ceiling: i128,
    control: &Control,
) -> Result<Maximum, Error> {
    if ceiling > NARROW_CEILING {
        let rooms = network.rooms.iter();
        let cut_down = rooms.map(|room| {
            if room == UNLIMITED {
                ceiling
            } else {
                room.min(ceiling)
            }
        });
        ceiling = cut_down.max().unwrap_or(0);
    }
    // An excess is at most the rooms of all arcs.
    let largest_sum = ceiling.checked_mul(network.arc_count() as i128 + 1);
    let bits = match largest_sum.ok_or(Error::Overflow)? {
        _ if ceiling <= NARROW_CEILING => Bits::Narrow,
        sum if sum < i128::from(i64::MAX) => Bits::Medium,
        _ => Bits::Wide,
    };
    let task = Task {
        network,
        supplies: &network.supplies,
        ceiling,
        control,
    };
    at_width!(bits, send_between(&task, terminals))
}

/// One more than could leave the nodes that `source` reaches by unlimited arcs, or `None` if
/// `sink` is among them.
fn above_every_cut(network: &Network, source: NodeId, sink: NodeId) -> Option<I256> {
    let inside = Reach::unlimited(network, source);
    let mut most = I256::ONE;
    for node in inside.nodes() {
        most -= network.supply(node);
    }
    for arc in network.arcs() {
        match [network.tail(arc), network.head(arc)].map(|end| inside.contains(end)) {
            [true, false] => most += network.spec(arc).capacity?,
            [false, true] => most -= network.spec(arc).lower,
            _ => {}
        }
    }
    (!inside.contains(sink)).then_some(most)
}
