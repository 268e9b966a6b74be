//! Moves as much excess to deficits as the capacities allow, whatever it costs.

mod blocks;
mod graph;
mod layout;
mod pseudoflow;
mod search_trees;

use std::cmp::Ordering;

use blocks::Block;
use graph::Graph;
use layout::Layout;

use super::meter::Meter;
use super::residual::total_excess;
use super::width::{Integer, Width};
use crate::base::{Control, Error, NodeId};
use crate::network::{Column, Network};

const UNIT: &str = "sweeps of the network";
/// The nodes of a block, whose arcs and trees about fill a core's own cache.
const BLOCK_LENGTH: usize = 1 << 14;

/// A network with its lower bounds sent, so that every arc carries from 0 to its capacity.
pub(super) struct Task<'a> {
    pub network: &'a Network,
    /// What each node has left to send.
    pub supplies: &'a Column,
    /// Stands for any larger capacity. No minimum cut has an arc that is cut down to it.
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
        true => Err([
            members(&surplus_side),
            members(&graph.reach(Ordering::Less)),
        ]),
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
    pseudoflow::drain(&mut graph, &source_side, &mut Meter::new(task.control))?;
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
    let shortfall = total_excess(&graph.excess);
    graph.excess[source.index()] -= shortfall.cast();
    graph.excess[sink.index()] += shortfall.cast();
    let all = vec![true; graph.node_count()];
    pseudoflow::drain(&mut graph, &all, &mut Meter::new(task.control))?;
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
        Block::new(graph).serve_neighbours();
    } else if let Some(reached) = search_trees::drain(graph, BLOCK_LENGTH, control)? {
        return Ok(reached);
    }
    pseudoflow::drain(
        graph,
        &vec![true; graph.node_count()],
        &mut Meter::new(control),
    )?;
    Ok(graph.reach(Ordering::Greater))
}

/// Whether paths are likely to be short: in a sample, most links run both ways, and a good share
/// of the nodes have an excess right beside a deficit.
fn is_like_a_picture<W: Width>(graph: &Graph<W>) -> bool {
    /// Enough nodes to tell a share of a tenth from one of a twentieth.
    const SAMPLE: usize = 1000;
    let (mut nodes, mut beside, mut arcs, mut open) = (0, 0, 0, 0);
    for node in (0..graph.node_count()).step_by((graph.node_count() / SAMPLE) | 1) {
        let sign = |node: usize| graph.excess[node].wide().signum();
        let mut is_beside = false;
        for arc in graph.residual.out(node) {
            is_beside |= sign(node) * sign(arc.head as usize) < 0;
            arcs += 1;
            open += usize::from(arc.is_open() && arc.is_mate_open());
        }
        nodes += 1;
        beside += usize::from(is_beside);
    }
    2 * open > arcs && 20 * beside > nodes
}

fn members(is_member: &[bool]) -> Vec<NodeId> {
    let nodes = (0..).zip(is_member);
    nodes
        .filter_map(|(node, &is_member)| is_member.then_some(NodeId(node)))
        .collect()
}
