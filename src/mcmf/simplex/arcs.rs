//! How the simplex writes down an arc.

use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

/// An arc of the problem, and the direction in which it is crossed: a [`Leg`](crate::Leg) in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OrientedArc(u32);

impl OrientedArc {
    /// An edge to the root, which stands in for supply that is not yet moved.
    pub const ARTIFICIAL: Self = Self(u32::MAX);

    #[inline]
    pub fn new(arc: usize, is_forward: bool) -> Self {
        Self(2 * arc as u32 + u32::from(!is_forward))
    }

    #[inline]
    pub fn forward(arc: usize) -> Self {
        Self(2 * arc as u32)
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ u32::from(self != Self::ARTIFICIAL))
    }

    #[inline]
    pub fn arc(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_forward(self) -> bool {
        self.0 & 1 == 0
    }
}

/// An arc outside the tree, written in the one direction in which it is open. It is worth
/// entering exactly when its reduced cost is negative.
///
/// An arc that is neither empty nor full counts as two parallel ones, an empty and a full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<Value> {
    pub tail: u32,
    pub head: u32,
    pub cost: Value,
    /// How much it can carry in this direction.
    pub residual: Value,
    pub oriented: OrientedArc,
}

impl<Value: Integer> Candidate<Value> {
    /// `arc` with no flow.
    #[inline]
    pub fn empty<W: Width<Value = Value>>(instance: &Instance<'_, W>, arc: usize) -> Self {
        Self {
            tail: instance.tails[arc].0,
            head: instance.heads[arc].0,
            cost: instance.cost(arc),
            residual: instance.capacity(arc),
            oriented: OrientedArc::forward(arc),
        }
    }

    pub fn reversed(self) -> Self {
        let Self {
            tail,
            head,
            cost,
            residual,
            oriented,
        } = self;
        Self {
            tail: head,
            head: tail,
            cost: -cost,
            residual,
            oriented: oriented.reversed(),
        }
    }
}
