//! Moves as much excess to deficits as the capacities allow, whatever it costs.

mod blocks;
mod graph;
mod layout;
mod pseudoflow;
mod search_trees;
mod zones;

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
    pub method: Method,
}

/// What found a maximum flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Pseudoflow,
    SearchTrees,
    /// The search trees gave up.
    Both,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pseudoflow => "pseudoflow",
            Self::SearchTrees => "search-trees",
            Self::Both => "search-trees+pseudoflow",
        }
    }
}

/// Flows that meet the balanced supplies, or else the smallest sets of nodes whose supply cannot
/// all leave, and whose demand cannot all arrive. Each is short by all that cannot be routed, which
/// makes it unique.
pub(super) type Routing = Result<Column, [Vec<NodeId>; 2]>;

pub(super) fn route_all<W: Width>(task: &Task<'_>) -> Result<(Routing, Method), Error> {
    let (layout, mut graph) = Layout::<W>::build(task, None);
    let (surplus_side, method) = drain(&mut graph, task.control)?;
    let routing = match surplus_side.contains(&true) {
        true => Err([
            members(&surplus_side),
            members(&graph.reach(Ordering::Less)),
        ]),
        false => Ok(layout.flows(graph).0),
    };
    Ok((routing, method))
}

/// The largest flow between two nodes of a network that has no supplies and no lower bounds.
pub(super) fn send_between<W: Width>(
    task: &Task<'_>,
    terminals: [NodeId; 2],
) -> Result<Maximum, Error> {
    let (layout, mut graph) = Layout::<W>::build(task, Some(terminals));
    let (mut source_side, method) = drain(&mut graph, task.control)?;
    if method != Method::SearchTrees {
        // Pseudoflow moves more than can arrive. Each node takes back what the source gave it, at most.
        let gifts = layout.gifts(&source_side);
        (graph.excess.iter_mut().zip(&gifts)).for_each(|(excess, &gift)| *excess -= gift);
        pseudoflow::drain(&mut graph, &source_side, &mut Meter::new(task.control))?;
        (graph.excess.iter_mut().zip(&gifts)).for_each(|(excess, &gift)| *excess += gift);
    }
    let (flows, value) = layout.flows(graph);
    source_side[terminals[0].index()] = true;
    Ok(Maximum {
        flows,
        value,
        source_side: members(&source_side),
        method,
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
    let (source_side, method) = drain(&mut graph, task.control)?;
    // Some smaller value is feasible, so only cuts between source and sink can block, and with the
    // shortfall withdrawn the rest gets through.
    let shortfall = total_excess(&graph.excess);
    graph.excess[source.index()] -= shortfall.cast();
    graph.excess[sink.index()] += shortfall.cast();
    let all = vec![true; graph.node_count()];
    pseudoflow::drain(&mut graph, &all, &mut Meter::new(task.control))?;
    let (flows, value) = (layout.flows(graph).0, offer - shortfall);
    Ok(Maximum {
        flows,
        value,
        source_side: members(&source_side),
        method,
    })
}

/// Moves excess until none can reach a deficit. Returns whether each node can be reached from one.
fn drain<W: Width>(graph: &mut Graph<W>, control: &Control) -> Result<(Vec<bool>, Method), Error> {
    control.checkpoint(UNIT, 0, None)?;
    let method = if !is_like_a_picture(graph) {
        Block::new(graph).serve_neighbours();
        Method::Pseudoflow
    } else if let Some(reached) = search_trees::drain(graph, control)? {
        return Ok((reached, Method::SearchTrees));
    } else {
        Method::Both
    };
    let all = vec![true; graph.node_count()];
    pseudoflow::drain(graph, &all, &mut Meter::new(control))?;
    Ok((graph.reach(Ordering::Greater), method))
}

/// Whether paths are likely to be short or to have easy detours. In a sample, most links must run
/// both ways. Then either many excesses lie right beside deficits, or the nodes are as well linked
/// as those of a full grid and more than a few are roots.
fn is_like_a_picture<W: Width>(graph: &Graph<W>) -> bool {
    /// A few strokes on a photograph mark more. From one lone source, pseudoflow is far faster.
    const NODES_TO_A_ROOT: usize = 200;
    let (mut nodes, mut beside, mut linked, mut arcs, mut open) = (0, 0, 0, 0, 0);
    for node in graph.sample() {
        let sign = |node: usize| graph.excess[node].wide().signum();
        let (mut is_beside, out) = (false, graph.residual.out(node));
        for arc in out {
            is_beside |= sign(node) * sign(arc.head as usize) < 0;
            open += usize::from(arc.is_open() && arc.is_mate_open());
        }
        nodes += 1;
        arcs += out.len();
        beside += usize::from(is_beside);
        linked += usize::from(out.len() >= 4);
    }
    let is_root = |excess: &&W::Sum| **excess != W::Sum::ZERO;
    let roots = || graph.excess.iter().filter(is_root).count();
    2 * open > arcs
        && (20 * beside > nodes
            || 4 * linked > 3 * nodes && NODES_TO_A_ROOT * roots() > graph.node_count())
}

fn members(is_member: &[bool]) -> Vec<NodeId> {
    let nodes = (0..).zip(is_member);
    nodes
        .filter_map(|(node, &is_member)| is_member.then_some(NodeId(node)))
        .collect()
}
