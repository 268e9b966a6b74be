//! The residual network as searches in both directions see it.

use crate::mcmf::instance::Instance;
use crate::mcmf::residual::{ResidualArc, WithCosts};
use crate::mcmf::width::{Integer, Width};

/// A cost, potential or excess as a search sees it. One against the flow sees them all negated,
/// which lets both directions share their code.
#[inline(always)]
pub(super) fn signed<const FORWARD: bool, Sum: Integer>(value: Sum) -> Sum {
    if FORWARD { value } else { -value }
}

/// All that a search reads of a node, together.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node<Sum> {
    pub potential: Sum,
    pub excess: Sum,
    /// From the root of the search, by reduced costs; `MAX` if the search has not come here.
    pub distance: Sum,
    /// The node that the search came from, and the position of the arc back to it.
    pub parent: u32,
    pub back: u32,
}

impl<Value: Integer> ResidualArc<Value, Value> {
    /// The reduced cost as a search sees it, less the potential of the tail.
    #[inline(always)]
    pub(super) fn key<const FORWARD: bool, Sum: Integer>(&self, nodes: &[Node<Sum>]) -> Sum {
        signed::<FORWARD, _>(self.cost.cast::<Sum>() - nodes[self.head as usize].potential)
    }
}

pub(super) struct Graph<W: Width> {
    pub nodes: Vec<Node<W::Sum>>,
    pub residual: WithCosts<W>,
}

impl<W: Width> Graph<W> {
    /// With the arcs of negative cost saturated, so that potentials of 0 are valid.
    pub fn new(instance: &Instance<'_, W>) -> Self {
        let (residual, excess) = instance.residual(None);
        let nodes = nodes(&excess);
        Self { nodes, residual }
    }
}

fn nodes<Sum: Integer>(excess: &[Sum]) -> Vec<Node<Sum>> {
    let node = |&excess: &Sum| Node {
        potential: Sum::ZERO,
        excess,
        distance: Sum::MAX,
        parent: 0,
        back: 0,
    };
    excess.iter().map(node).collect()
}
