//! The global price update: raises every node at once, until each excess has an admissible path
//! to a deficit.
//!
//! It is Dijkstra's algorithm backwards from the deficits, with a bucket for each rise.

use std::collections::VecDeque;

use super::graph::PhaseGraph;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

const END: u32 = u32::MAX;
/// What visiting a node costs beyond its arcs.
pub(super) const NODE_STEPS: usize = 16;

pub(super) struct Updater {
    /// The least height found so far for each node.
    targets: Vec<i32>,
    /// The newest entry of each bucket. A rise past the last is made in several updates.
    buckets: Vec<u32>,
    /// A node, and the next entry of its bucket. Outdated entries stay, and are skipped.
    entries: Vec<(u32, u32)>,
}

impl Updater {
    pub fn new(nodes: usize) -> Self {
        Self {
            targets: vec![0; nodes],
            buckets: vec![END; nodes + 256],
            entries: Vec::new(),
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: u32, rise: usize) {
        self.entries.push((node, self.buckets[rise]));
        self.buckets[rise] = self.entries.len() as u32 - 1;
    }

    /// Updates the heights, and lists the nodes with excess in `active`, farthest first, so that
    /// flow gathers on its way down. Returns false if some excess can reach no deficit.
    pub fn update<W: Width>(
        &mut self,
        graph: &mut PhaseGraph<W>,
        active: &mut VecDeque<u32>,
        meter: &mut Meter<'_>,
    ) -> bool {
        let most_rise = self.buckets.len();
        let mut waiting = 0;
        self.entries.clear();
        for (node, (&excess, &height)) in graph.excess.iter().zip(&graph.heights).enumerate() {
            self.targets[node] = height + most_rise as i32;
            waiting += usize::from(excess > W::Sum::ZERO);
            if excess < W::Sum::ZERO {
                self.targets[node] = height;
                self.enter(node as u32, 0);
            }
        }
        active.clear();
        let (mut rise, mut last_bucket) = (0, 0);
        while active.len() < waiting && rise <= last_bucket {
            let Some(&(node, next)) = self.entries.get(self.buckets[rise] as usize) else {
                rise += 1;
                continue;
            };
            self.buckets[rise] = next;
            let (node, height) = (node as usize, self.targets[node as usize]);
            if height - graph.heights[node] != rise as i32 {
                continue;
            }
            for arc in &graph.arcs[graph.out(node)] {
                let (other, limit) = (arc.head as usize, arc.head_limit(height));
                if limit < self.targets[other] {
                    let rise = (limit - graph.heights[other]) as usize;
                    self.targets[other] = limit;
                    graph.current[other] = arc.mate();
                    last_bucket = last_bucket.max(rise);
                    self.enter(arc.head, rise);
                }
            }
            meter.count(graph.out(node).len() + 2 * NODE_STEPS);
            if graph.excess[node] > W::Sum::ZERO {
                active.push_front(node as u32);
            }
        }
        self.buckets[..=last_bucket].fill(END);
        meter.count(graph.node_count() + rise);

        if active.len() < waiting {
            rise = most_rise;
            *active = reaching_deficits(graph)
                .filter(|&node| graph.excess[node as usize] > W::Sum::ZERO)
                .collect();
        }
        // Nodes that the search did not come to are at least this far away.
        for (height, &target) in graph.heights.iter_mut().zip(&self.targets) {
            *height = target.min(*height + rise as i32);
        }
        debug_assert!(graph.heights_are_valid());
        active.len() == waiting
    }
}

/// The nodes with a residual path to a deficit, however long.
fn reaching_deficits<W: Width>(graph: &PhaseGraph<W>) -> impl Iterator<Item = u32> {
    let mut reaches: Vec<bool> = graph
        .excess
        .iter()
        .map(|&excess| excess < W::Sum::ZERO)
        .collect();
    let mut pending: Vec<usize> = (0..graph.node_count())
        .filter(|&node| reaches[node])
        .collect();
    while let Some(node) = pending.pop() {
        for arc in graph.arcs[graph.out(node)]
            .iter()
            .filter(|arc| arc.head_limit(0) < i32::MAX)
        {
            if !std::mem::replace(&mut reaches[arc.head as usize], true) {
                pending.push(arc.head as usize);
            }
        }
    }
    (0..graph.node_count() as u32).filter(move |&node| reaches[node as usize])
}
