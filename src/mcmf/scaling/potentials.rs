//! Turns the prices of the last phase into exact potentials.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Scaling;
use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::width::{Integer, Width};

impl<W: Width> Scaling<'_, W> {
    /// Shortest distances in the residual network, from a start that reaches every node for free.
    ///
    /// With 1 added to each scaled cost, no reduced cost is negative and Dijkstra's algorithm
    /// applies. A path has fewer arcs than the scale, so rounding down removes the ones again.
    pub(super) fn exact_potentials(&self) -> Vec<W::Sum> {
        let instance = self.instance;
        let residual = (0..instance.arc_count()).flat_map(|arc| {
            let (tail, head) = instance.ends(arc);
            let along = (self.flows[arc] < instance.room(arc)).then_some((tail, arc as u32));
            along
                .into_iter()
                .chain((self.flows[arc] > W::Value::ZERO).then_some((head, arc as u32)))
        });
        let leaving = Adjacency::new(instance.node_count(), residual);
        let mut labels: Vec<W::Sum> = self.prices.iter().map(|&price| -price).collect();
        let mut heap: BinaryHeap<_> = labels.iter().copied().zip(0..).map(Reverse).collect();
        while let Some(Reverse((label, node))) = heap.pop() {
            if label > labels[node] {
                continue;
            }
            for &arc in leaving.of(node) {
                let ((tail, head), cost) =
                    (instance.ends(arc as usize), self.reduced_cost(arc as usize));
                let (other, cost) = if tail == node {
                    (head, cost)
                } else {
                    (tail, -cost)
                };
                let offer = label + cost + W::Sum::ONE;
                if other != node && offer < labels[other] {
                    labels[other] = offer;
                    heap.push(Reverse((offer, other)));
                }
            }
        }
        labels
            .iter()
            .zip(&self.prices)
            .map(|(&label, &price)| (label + price) >> self.scale_bits)
            .collect()
    }
}
