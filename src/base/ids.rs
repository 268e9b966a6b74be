//! Handles to the nodes and arcs of a network.

/// A node of a [`Network`](crate::Network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

/// An arc of a [`Network`](crate::Network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArcId(pub(crate) u32);

impl NodeId {
    /// The node's place in the order of adding, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ArcId {
    /// The arc's place in the order of adding, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
