//! The global price update: raises every node at once, until each excess has an admissible path
//! to a deficit.
//!
//! It is Dijkstra's algorithm backwards from the deficits.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::buckets::Buckets;
use super::graph::PhaseGraph;
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::residual::{has_sign, marked};
use crate::mcmf::width::{Integer, Width};

/// What visiting a node costs beyond its arcs.
pub(super) const NODE_STEPS: usize = 16;
/// A longer rise is made in several updates.
const MOST_RISE: i32 = 1 << 28;

pub(super) struct Updater {
    /// The least height found so far for each node.
    targets: Vec<i32>,
    /// Outdated entries stay, and are skipped.
    queue: Buckets,
}

impl Updater {
    pub fn new(nodes: usize) -> Self {
        Self {
            targets: vec![0; nodes],
            queue: Buckets::new(nodes),
        }
    }

    /// Updates the heights, and lists the nodes with excess in `active`, farthest first, so that
    /// flow gathers on its way down. Returns false if some excess can reach no deficit.
    pub fn update<W: Width>(
        &mut self,
        graph: &mut PhaseGraph<W>,
        active: &mut VecDeque<u32>,
        meter: &mut Meter<'_>,
        progress: (u64, u64),
    ) -> Result<bool, Error> {
        let mut waiting = 0;
        self.queue.clear();
        for (node, (&excess, &height)) in graph.excess.iter().zip(&graph.heights).enumerate() {
            self.targets[node] = height + MOST_RISE;
            waiting += usize::from(excess > W::Sum::ZERO);
            if excess < W::Sum::ZERO {
                self.targets[node] = height;
                self.queue.push(0, node as u32);
            }
        }
        active.clear();
        let mut rise = 0;
        while active.len() < waiting
            && let Some((next_rise, node)) = self.queue.pop()
        {
            rise = next_rise;
            let (node, height) = (node as usize, self.targets[node as usize]);
            if height - graph.heights[node] != rise {
                continue;
            }
            for arc in graph.residual.out(node) {
                let (other, limit) = (arc.head as usize, arc.head_limit(height));
                if limit < self.targets[other] {
                    self.targets[other] = limit;
                    graph.current[other] = arc.mate();
                    self.queue.push(limit - graph.heights[other], arc.head);
                }
            }
            meter.count(graph.residual.positions(node).len() + 2 * NODE_STEPS);
            meter.poll("scaling phases", progress.0, Some(progress.1))?;
            if graph.excess[node] > W::Sum::ZERO {
                active.push_front(node as u32);
            }
        }
        meter.count(graph.node_count() + graph.node_count().min(rise as usize));

        if active.len() < waiting {
            rise = MOST_RISE;
            let mut reaches = has_sign(&graph.excess, Ordering::Less);
            graph.residual.spread(&mut reaches, false);
            active.clear();
            for node in marked(&reaches) {
                if graph.excess[node as usize] > W::Sum::ZERO {
                    active.push_back(node);
                }
            }
        }
        // Nodes that the search did not come to are at least this far away.
        for (height, &target) in graph.heights.iter_mut().zip(&self.targets) {
            *height = target.min(*height + rise);
        }
        #[cfg(debug_assertions)]
        graph.assert_consistent();
        Ok(active.len() == waiting)
    }
}
