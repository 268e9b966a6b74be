//! Finds the cycle that makes a network unbounded.

use std::collections::VecDeque;

use super::adjacency::Adjacency;
use super::meter::Meter;
use crate::base::{ArcId, Error, NodeId};
use crate::network::{Leg, Network};

/// A negative cycle of unlimited arcs, starting at its lowest arc, by Bellman–Ford in O(nm).
///
/// Any cycle among the arrival arcs is negative, and one appears if a negative cycle exists. It
/// is looked for after every n improvements, so distances stay above -2nC.
pub(super) fn find(network: &Network, meter: &mut Meter<'_>) -> Result<Option<Vec<ArcId>>, Error> {
    let nodes = network.node_count();
    let leaving = Adjacency::of_network(network, &|arc| [network.is_unlimited(arc), false]);
    let mut distances = vec![0i128; nodes];
    let mut arrivals = vec![None; nodes];
    let mut queued = vec![true; nodes];
    let mut queue: VecDeque<usize> = (0..nodes).collect();
    let mut improvements = 0u64;
    while let Some(node) = queue.pop_front() {
        queued[node] = false;
        for &Leg { arc, .. } in leaving.of(node) {
            let head = network.head(arc).index();
            let distance = distances[node] + network.costs.get(arc.index());
            if distance >= distances[head] {
                continue;
            }
            (distances[head], arrivals[head]) = (distance, Some(arc));
            if !std::mem::replace(&mut queued[head], true) {
                queue.push_back(head);
            }
            improvements += 1;
            if improvements.is_multiple_of(nodes as u64)
                && let Some(cycle) = cycle_among(network, &arrivals)
            {
                return Ok(Some(cycle));
            }
        }
        meter.count(leaving.of(node).len() + 1);
        meter.poll("steps towards a negative cycle", improvements, None)?;
    }
    Ok(None)
}

fn cycle_among(network: &Network, arrivals: &[Option<ArcId>]) -> Option<Vec<ArcId>> {
    let before = |node: NodeId| arrivals[node.index()].map(|arc| network.tail(arc));
    let mut walked_from = vec![None; arrivals.len()];
    let on_cycle = network.nodes().find_map(|start| {
        let mut node = start;
        while walked_from[node.index()].is_none() {
            walked_from[node.index()] = Some(start);
            node = before(node)?;
        }
        (walked_from[node.index()] == Some(start)).then_some(node)
    })?;
    let mut cycle = vec![arrivals[on_cycle.index()]?];
    let mut node = before(on_cycle)?;
    while node != on_cycle {
        cycle.push(arrivals[node.index()]?);
        node = before(node)?;
    }
    cycle.reverse();
    let lowest = (0..cycle.len()).min_by_key(|&position| cycle[position])?;
    cycle.rotate_left(lowest);
    Some(cycle)
}
