//! The flow network, what solving it can yield, and the checker of those outcomes.

mod access;
mod amount;
mod arc_spec;
mod certificate;
mod column;
mod leg;
mod outcome;
#[cfg(feature = "serde")]
mod serial;
#[cfg(test)]
mod tests;

pub use amount::Amount;
pub use arc_spec::ArcSpec;
pub use certificate::Flaw;
pub(crate) use certificate::require;
pub(crate) use column::Column;
pub use leg::Leg;
pub use outcome::{Cut, Cycle, Outcome, Solution};
#[cfg(feature = "serde")]
pub(crate) use serial::checked_serde;

use crate::base::{ArcId, Error, NodeId};

/// The room of an arc of unlimited capacity; no other is negative.
pub(crate) const UNLIMITED: i128 = -1;

/// A min-cost flow problem: nodes that supply or demand flow, and arcs that carry it at a cost.
///
/// Parallel arcs, self-loops and negative numbers are all allowed. Solving never changes the
/// network, so it can be solved, changed and solved again. Numbers take 32, 64 or 128 bits of
/// memory, as the largest of their kind needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    pub(crate) supplies: Column,
    pub(crate) tails: Vec<NodeId>,
    pub(crate) heads: Vec<NodeId>,
    pub(crate) lowers: Column,
    /// An arc's *room* is how much it can carry above its lower bound, or [`UNLIMITED`].
    pub(crate) rooms: Column,
    pub(crate) costs: Column,
}

impl Network {
    /// The most nodes a network may have.
    pub const MAX_NODES: usize = 200_000_000;
    /// The most arcs a network may have.
    // Engines index two residual arcs for each arc and one more for each node in 31 bits.
    pub const MAX_ARCS: usize = 800_000_000;

    /// The empty network.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node that supplies `supply` units; a negative supply is a demand.
    ///
    /// A network of more than [`MAX_NODES`](Self::MAX_NODES) is refused by
    /// [`add_arc`](Self::add_arc) and [`solve`](Self::solve).
    pub fn add_node(&mut self, supply: impl Amount) -> NodeId {
        let node = NodeId(u32::try_from(self.node_count()).unwrap_or(u32::MAX));
        self.supplies.push(supply.widen());
        node
    }

    /// Adds an arc from `tail` to `head`, in amortised constant time.
    ///
    /// # Errors
    /// If a node is not in this network, the capacity is below the lower bound or more than
    /// `i128::MAX` above it, or the network is past its limits. The network is then unchanged.
    pub fn add_arc(&mut self, tail: NodeId, head: NodeId, spec: ArcSpec) -> Result<ArcId, Error> {
        self.add_arc_inline(tail, head, spec)
    }

    /// For the loops that read millions of arcs. It is too much code to repeat at every call.
    #[inline(always)]
    pub(crate) fn add_arc_inline(
        &mut self,
        tail: NodeId,
        head: NodeId,
        spec: ArcSpec,
    ) -> Result<ArcId, Error> {
        if tail.max(head).index() >= self.node_count() {
            return Err(Error::UnknownNode(tail.max(head)));
        }
        Self::check_size(self.node_count(), self.arc_count() + 1)?;
        let room = spec.room()?;
        let arc = ArcId(self.arc_count() as u32);
        self.tails.push(tail);
        self.heads.push(head);
        self.lowers.push(spec.lower);
        self.rooms.push(room);
        self.costs.push(spec.cost);
        Ok(arc)
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.supplies.len()
    }

    /// The number of arcs.
    #[inline]
    pub fn arc_count(&self) -> usize {
        self.tails.len()
    }

    /// The nodes, in the order of adding.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..u32::try_from(self.node_count()).unwrap_or(u32::MAX)).map(NodeId)
    }

    /// The arcs, in the order of adding.
    pub fn arcs(&self) -> impl ExactSizeIterator<Item = ArcId> + Clone + use<> {
        (0..self.arc_count() as u32).map(ArcId)
    }

    /// The tail and head of `arc`, or `None` if it is not in this network.
    pub fn ends(&self, arc: ArcId) -> Option<(NodeId, NodeId)> {
        Some((*self.tails.get(arc.index())?, self.head(arc)))
    }

    #[inline]
    pub(crate) fn check_size(nodes: usize, arcs: usize) -> Result<(), Error> {
        let (what, limit) = if nodes > Self::MAX_NODES {
            ("the number of nodes", Self::MAX_NODES as u64)
        } else if arcs > Self::MAX_ARCS {
            ("the number of arcs", Self::MAX_ARCS as u64)
        } else {
            return Ok(());
        };
        Err(Error::TooLarge { what, limit })
    }

    #[inline]
    pub(crate) fn supply(&self, node: NodeId) -> i128 {
        self.supplies.get(node.index())
    }

    #[inline]
    pub(crate) fn tail(&self, arc: ArcId) -> NodeId {
        self.tails[arc.index()]
    }

    #[inline]
    pub(crate) fn head(&self, arc: ArcId) -> NodeId {
        self.heads[arc.index()]
    }

    #[inline]
    pub(crate) fn is_unlimited(&self, arc: ArcId) -> bool {
        self.rooms.get(arc.index()) == UNLIMITED
    }

    #[inline]
    pub(crate) fn spec(&self, arc: ArcId) -> ArcSpec {
        let (lower, room) = (self.lowers.get(arc.index()), self.rooms.get(arc.index()));
        ArcSpec {
            lower,
            capacity: (room != UNLIMITED).then(|| lower + room),
            cost: self.costs.get(arc.index()),
        }
    }
}
