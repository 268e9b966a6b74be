//! Places items on a line, by the dual of a min-cost flow (Gansner, Koutsofios, North and Vo,
//! "A technique for drawing directed graphs", 1993).
//!
//! The optimal potentials of a circulation minimise the sum, over the arcs, of the capacity times
//! the excess of `potential(head) - potential(tail)` over the cost.

use crate::base::NodeId;
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Network, Outcome};

pub(super) struct Springs(Network);

impl Springs {
    pub(super) fn new(items: usize) -> Self {
        let mut network = Network::new();
        (0..items).for_each(|_| _ = network.add_node(0));
        Self(network)
    }

    /// Keeps `after` at least `gap` beyond `before`. These rules must form no cycle.
    pub(super) fn separate(&mut self, before: usize, after: usize, gap: i64) {
        self.add(after, before, ArcSpec::new().cost(-gap));
    }

    /// Charges `weight` for each unit by which `other - one` is outside `least..=most`.
    pub(super) fn pull(&mut self, one: usize, other: usize, [least, most]: [i64; 2], weight: i64) {
        let spring = ArcSpec::new().capacity(weight);
        self.add(one, other, spring.cost(most));
        self.add(other, one, spring.cost(-least));
    }

    fn add(&mut self, tail: usize, head: usize, spec: ArcSpec) {
        let [tail, head] = [tail, head].map(|item| NodeId(item as u32));
        (self.0.add_arc(tail, head, spec)).expect("a picture is far below the limits");
    }

    /// The positions that are charged least, the first of them at 0.
    pub(super) fn settle(self) -> Vec<i64> {
        let options = Options::new().engine(Engine::Simplex);
        let Ok(Outcome::Optimal(solution)) = self.0.solve_with(&options) else {
            unreachable!("no flow is feasible, and the unlimited arcs form no cycle");
        };
        let positions = || self.0.nodes().map(|node| solution.potential(node) as i64);
        let least = positions().min().unwrap_or(0);
        positions().map(|position| position - least).collect()
    }
}
