//! Moves as much excess to deficits as the capacities allow, whatever it costs.

mod blocks;
mod graph;
mod layout;
mod pseudoflow;
mod search_trees;

use blocks::Block;
use graph::Graph;
use layout::Layout;

use super::meter::Meter;
use super::width::{Integer, Width};
use crate::base::{Control, Error, NodeId};
use crate::network::{Column, Network};

const UNIT: &str = "sweeps of the network";
/// The nodes of a block, whose slots and trees about fill a core's own cache.
const BLOCK_LENGTH: usize = 1 << 14;

/// A network with its lower bounds sent, so that every arc carries from 0 to its room.
pub(super) struct Task<'a> {
    pub network: &'a Network,
    /// What each node has left to send.
    pub supplies: &'a Column,
    /// Stands for any larger room. No minimum cut has an arc that is cut down to it.
    pub ceiling: i128,
    pub control: &'a Control,
}

/// The flows above the lower bounds, and the smallest source side of a minimum cut.
pub(super) struct Maximum {
    pub flows: Column,
    pub value: i128,
    pub source_side: Vec<NodeId>,
}

/// Flows that meet the balanced supplies, or else the smallest sets of nodes whose supply cannot
/// all leave, and whose demand cannot all arrive. Each is short by all that cannot be routed, which
/// makes it unique.
pub(super) fn route_all<W: Width>(
    task: &Task<'_>,
) -> Result<Result<Column, [Vec<NodeId>; 2]>, Error> {
    let (layout, mut graph) = Layout::<W>::build(task, None);
    let surplus_side = drain(&mut graph, task.control)?;
    Ok(match surplus_side.contains(&true) {
        true => Err([members(&surplus_side), members(&graph.reach(-1))]),
        false => Ok(layout.flows(graph, &surplus_side).0),
    })
}

/// The largest flow between two nodes of a network that has no supplies and no lower bounds.
pub(super) fn send_between<W: Width>(
    task: &Task<'_>,
    terminals: [NodeId; 2],
) -> Result<Maximum, Error> {
    let (layout, mut graph) = Layout::<W>::build(task, Some(terminals));
    let mut source_side = drain(&mut graph, task.control)?;
    // What is left over goes back the way it came, which is within the source's side.
    layout.reclaim(&mut graph, &source_side);
    pseudoflow::drain(
        &mut graph,
        |node| source_side[node],
        &mut Meter::new(task.control),
    )?;
    let (flows, value) = layout.flows(graph, &source_side);
    source_side[terminals[0].index()] = true;
    let source_side = members(&source_side);
    Ok(Maximum {
        flows,
        value,
        source_side,
    })
}

/// The most of an `offer` that can get from one node to another. The supplies include the offer,
/// and can be met with some part of it. The source's side is empty if all gets through.
pub(super) fn send_up_to<W: Width>(
    task: &Task<'_>,
    [source, sink]: [NodeId; 2],
    offer: i128,
) -> Result<Maximum, Error> {
    let (layout, mut graph) = Layout::<W>::build(task, None);
    let source_side = members(&drain(&mut graph, task.control)?);
    // Some smaller value is feasible, so only cuts between source and sink can block, and with the
    // shortfall withdrawn the rest gets through.
    let shortfall: i128 = graph.excess.iter().map(|excess| excess.wide().max(0)).sum();
    graph.excess[source.index()] -= shortfall.cast();
    graph.excess[sink.index()] += shortfall.cast();
    pseudoflow::drain(&mut graph, |_| true, &mut Meter::new(task.control))?;
    let (flows, value) = (layout.flows(graph, &[]).0, offer - shortfall);
    Ok(Maximum {
        flows,
        value,
        source_side,
    })
}

/// Moves excess until none can reach a deficit. Returns whether each node can be reached from one.
fn drain<W: Width>(graph: &mut Graph<W>, control: &Control) -> Result<Vec<bool>, Error> {
    control.checkpoint(UNIT, 0, None)?;
    if !is_like_a_picture(graph) {
        let length = graph.node_count().max(1);
        Block::chunks(graph, length).for_each(|mut whole| whole.serve_neighbours());
    } else if let Some(reached) = search_trees::drain(graph, BLOCK_LENGTH, control)? {
        return Ok(reached);
    }
    pseudoflow::drain(graph, |_| true, &mut Meter::new(control))?;
    Ok(graph.reach(1))
}

/// Whether paths are likely to be short: in a sample, most links run both ways, and a good share
/// of the nodes have an excess right beside a deficit.
fn is_like_a_picture<W: Width>(graph: &Graph<W>) -> bool {
    /// Enough nodes to tell a share of a tenth from one of a twentieth.
    const SAMPLE: usize = 1000;
    let (mut nodes, mut beside, mut slots, mut open) = (0, 0, 0, 0);
    for node in (0..graph.node_count()).step_by((graph.node_count() / SAMPLE) | 1) {
        let sign = |node: usize| graph.excess[node].wide().signum();
        let out = graph.out(node as u32);
        nodes += 1;
        beside += usize::from(
            out.iter()
                .any(|slot| sign(node) * sign(slot.head as usize) < 0),
        );
        slots += out.len();
        open += out
            .iter()
            .filter(|slot| slot.is_open() && slot.is_open_back())
            .count();
    }
    2 * open > slots && 20 * beside > nodes
}

fn members(is_member: &[bool]) -> Vec<NodeId> {
    let nodes = (0..).zip(is_member);
    nodes
        .filter_map(|(node, &is_member)| is_member.then_some(NodeId(node)))
        .collect()
}
