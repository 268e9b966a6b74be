//! A spanning tree with its potentials, in any kind of number.

use super::number::Number;
use super::tree::Tree;
use crate::transport::dense::costs::Costs;

/// Each edge of the tree has a reduced cost of 0: its cost is its row's potential less its column's.
pub(super) struct Basis<N> {
    pub tree: Tree,
    /// Of the rows and then of the columns.
    pub potentials: Vec<N>,
}

impl<N: Number> Basis<N> {
    /// Keeps only the `potentials` of the nodes that hang from the root.
    pub fn new(costs: &Costs<'_>, tree: Tree, potentials: Vec<N>) -> Self {
        let mut basis = Self { tree, potentials };
        basis.derive_potentials(costs);
        basis
    }

    /// Works the potentials out afresh, from the root down.
    pub fn derive_potentials(&mut self, costs: &Costs<'_>) {
        for &node in self.tree.preorder() {
            let node = node as usize;
            if let Some(parent) = self.tree.parent(node) {
                let cost = N::cost(costs, node.min(parent), node.max(parent) - costs.rows);
                self.potentials[node] = match node < costs.rows {
                    true => self.potentials[parent] + cost,
                    false => self.potentials[parent] - cost,
                };
            }
        }
    }

    /// `tail` is a row and `head` a column, both as nodes.
    #[inline]
    pub fn reduced_cost(&self, tail: u32, head: u32, cost: N) -> N {
        cost - self.potentials[tail as usize] + self.potentials[head as usize]
    }

    /// Enters an arc of negative `reduced_cost`. Returns the steps that it took.
    pub fn pivot(&mut self, tail: u32, head: u32, reduced_cost: N) -> usize {
        let pivot = self.tree.pivot(tail, head);
        let shift = match pivot.has_moved_tail {
            true => reduced_cost,
            false => N::ZERO - reduced_cost,
        };
        let potentials = &mut self.potentials[..];
        for &node in pivot.moved {
            potentials[node as usize] = potentials[node as usize] + shift;
        }
        pivot.steps
    }
}
