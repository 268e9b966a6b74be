//! Handles to the nodes and arcs of a network.

/// A node of a [`Network`](crate::Network). [`Network::node`](crate::Network::node) finds one by
/// its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct NodeId(pub(crate) u32);

/// An arc of a [`Network`](crate::Network). [`Network::arc`](crate::Network::arc) finds one by its
/// index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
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
