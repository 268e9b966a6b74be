//! Reads back and changes what was put into a network.

use super::{Amount, ArcSpec, Network};
use crate::base::{ArcId, Error, NodeId};

/// Each of these takes constant time, except that a setter copies all numbers of its kind when
/// one first needs more bits. A setter that fails leaves the network unchanged.
impl Network {
    /// The node with this [index](NodeId::index), if there is one.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        (index < self.nodes().len()).then_some(NodeId(index as u32))
    }

    /// The arc with this [index](ArcId::index), if there is one.
    pub fn arc(&self, index: usize) -> Option<ArcId> {
        (index < self.arc_count()).then_some(ArcId(index as u32))
    }

    /// The supply of `node`, or `None` if it is not in this network.
    pub fn supply_of(&self, node: NodeId) -> Option<i128> {
        self.node(node.index()).map(|node| self.supply(node))
    }

    /// The bounds and cost of `arc`, or `None` if it is not in this network.
    pub fn spec_of(&self, arc: ArcId) -> Option<ArcSpec> {
        self.arc(arc.index()).map(|arc| self.spec(arc))
    }

    /// Changes the supply of `node`.
    ///
    /// # Errors
    /// If the node is not in this network.
    pub fn set_supply(&mut self, node: NodeId, supply: impl Amount) -> Result<(), Error> {
        self.node(node.index()).ok_or(Error::UnknownNode(node))?;
        self.supplies.set(node.index(), supply.widen());
        Ok(())
    }

    /// Changes the cost of `arc`.
    ///
    /// # Errors
    /// If the arc is not in this network.
    pub fn set_cost(&mut self, arc: ArcId, cost: impl Amount) -> Result<(), Error> {
        let spec = self.spec_of(arc).ok_or(Error::UnknownArc(arc))?;
        self.set_spec(arc, spec.cost(cost))
    }

    /// Changes the capacity of `arc`. [`set_spec`](Self::set_spec) can make it unlimited.
    ///
    /// # Errors
    /// As `set_spec`.
    pub fn set_capacity(&mut self, arc: ArcId, capacity: impl Amount) -> Result<(), Error> {
        let spec = self.spec_of(arc).ok_or(Error::UnknownArc(arc))?;
        self.set_spec(arc, spec.capacity(capacity))
    }

    /// Changes the bounds and the cost of `arc`.
    ///
    /// # Errors
    /// If the arc is not in this network, or [`add_arc`](Self::add_arc) would refuse the bounds.
    pub fn set_spec(&mut self, arc: ArcId, spec: ArcSpec) -> Result<(), Error> {
        self.arc(arc.index()).ok_or(Error::UnknownArc(arc))?;
        self.rooms.set(arc.index(), spec.room()?);
        self.lowers.set(arc.index(), spec.lower);
        self.costs.set(arc.index(), spec.cost);
        Ok(())
    }
}
