//! Meets supplies without regard to cost, by push and relabel, or finds the cut that prevents it.

use std::collections::VecDeque;

use super::instance::Instance;
use super::meter::Meter;
use super::normalize::Normalized;
use super::residual::Residual;
use super::width::{Integer, Width, at_width};
use crate::base::{Error, NodeId};
use crate::network::Column;

/// Why supplies cannot be met. Each side is the smallest of its kind that is short by the whole
/// `shortfall`, which makes it unique.
pub(super) struct Blockage {
    /// Nodes whose supply cannot all leave.
    pub surplus_side: Vec<NodeId>,
    /// Nodes whose demand cannot all arrive.
    pub deficit_side: Vec<NodeId>,
    pub shortfall: i128,
}

/// Feasible flows for a balanced `problem`, lower bounds included, or what blocks them. O(n³).
pub(super) fn route(
    problem: &Normalized<'_>,
    meter: &mut Meter<'_>,
) -> Result<Result<Column, Blockage>, Error> {
    at_width!(problem.bits, route_at(problem, meter))
}

const UNREACHED: u32 = u32::MAX;

fn route_at<W: Width>(
    problem: &Normalized<'_>,
    meter: &mut Meter<'_>,
) -> Result<Result<Column, Blockage>, Error> {
    let instance = Instance::<W>::new(problem);
    let mut graph = Residual::new(&instance);
    let mut sweeps = 0;
    loop {
        let heights = hops(&graph, Toward::Deficit);
        meter.count(graph.arcs.len() + graph.node_count());
        if !discharge(&mut graph, heights, meter, sweeps)? {
            break;
        }
        sweeps += 1;
    }
    let shortfall = graph.excess.iter().map(|excess| excess.wide().max(0)).sum();
    if shortfall == 0 {
        return problem.restore_flows(graph.into_flows(&instance)).map(Ok);
    }
    let side = |toward| {
        let hops = hops(&graph, toward);
        problem
            .network
            .nodes()
            .filter(|node| hops[node.index()] != UNREACHED)
            .collect()
    };
    Ok(Err(Blockage {
        surplus_side: side(Toward::Excess),
        deficit_side: side(Toward::Deficit),
        shortfall,
    }))
}

#[derive(Clone, Copy)]
enum Toward {
    Excess,
    Deficit,
}

/// The fewest residual arcs from an excess to each node, or from each node to a deficit.
fn hops<W: Width>(graph: &Residual<W>, toward: Toward) -> Vec<u32> {
    let mut hops = vec![UNREACHED; graph.node_count()];
    let mut queue: VecDeque<usize> = (0..graph.node_count())
        .filter(|&node| match toward {
            Toward::Excess => graph.excess[node] > W::Sum::ZERO,
            Toward::Deficit => graph.excess[node] < W::Sum::ZERO,
        })
        .collect();
    queue.iter().for_each(|&node| hops[node] = 0);
    while let Some(node) = queue.pop_front() {
        for place in graph.out(node) {
            let other = graph.arcs[place].head as usize;
            let arc = match toward {
                Toward::Excess => &graph.arcs[place],
                Toward::Deficit => graph.mate(place),
            };
            if hops[other] == UNREACHED && arc.room > W::Value::ZERO {
                hops[other] = hops[node] + 1;
                queue.push_back(other);
            }
        }
    }
    hops
}

/// Pushes excess downhill, first in first out, until relabelling has cost about as much as
/// fresh heights would. Returns false if no excess could reach a deficit.
fn discharge<W: Width>(
    graph: &mut Residual<W>,
    mut heights: Vec<u32>,
    meter: &mut Meter<'_>,
    sweeps: u64,
) -> Result<bool, Error> {
    let nodes = graph.node_count();
    let mut active: Vec<usize> = (0..nodes)
        .filter(|&node| graph.excess[node] > W::Sum::ZERO && heights[node] != UNREACHED)
        .collect();
    // From the top down, so that excess gathers as it falls.
    active.sort_by_key(|&node| std::cmp::Reverse(heights[node]));
    let mut active = VecDeque::from(active);
    let any_active = !active.is_empty();
    let mut current: Vec<usize> = (0..nodes).map(|node| graph.out(node).start).collect();
    let mut relabel_budget = graph.arcs.len() / 2 + nodes;
    while let Some(node) = active.pop_front() {
        let places = graph.out(node);
        while graph.excess[node] > W::Sum::ZERO && heights[node] < nodes as u32 {
            if current[node] == places.end {
                let open = graph.arcs[places.clone()]
                    .iter()
                    .filter(|arc| arc.room > W::Value::ZERO);
                let lowest = open.map(|arc| heights[arc.head as usize]).min();
                heights[node] = lowest.unwrap_or(UNREACHED).saturating_add(1);
                current[node] = places.start;
                relabel_budget = relabel_budget.saturating_sub(places.len() + 1);
                meter.count(2 * places.len());
                if relabel_budget == 0 {
                    return Ok(true);
                }
                continue;
            }
            let arc = graph.arcs[current[node]];
            let head = arc.head as usize;
            if arc.room == W::Value::ZERO || heights[head] >= heights[node] {
                current[node] += 1;
                continue;
            }
            let was_idle = graph.excess[head] <= W::Sum::ZERO;
            graph.push(
                node,
                current[node],
                graph.excess[node].min(arc.room.cast()).cast(),
            );
            if was_idle && graph.excess[head] > W::Sum::ZERO {
                active.push_back(head);
            }
        }
        meter.count(4);
        meter.poll("sweeps of the network", sweeps, None)?;
    }
    Ok(any_active)
}
