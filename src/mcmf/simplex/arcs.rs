//! How the simplex writes down an arc.

/// An arc of the problem, and the direction in which it is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way(u32);

impl Way {
    /// An edge to the root, which stands in for supply that is not yet moved.
    pub const ARTIFICIAL: Self = Self(u32::MAX);

    pub fn along(arc: usize) -> Self {
        Self(2 * arc as u32)
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn arc(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_along(self) -> bool {
        self.0 & 1 == 0
    }
}

/// An arc outside the tree, written in the one direction in which it has room. It is worth
/// entering exactly when its reduced cost is negative.
///
/// An arc that is neither empty nor full counts as two parallel ones, an empty and a full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<Value> {
    pub tail: u32,
    pub head: u32,
    pub cost: Value,
    pub room: Value,
    pub way: Way,
}

impl<Value: std::ops::Neg<Output = Value>> Candidate<Value> {
    pub fn reversed(self) -> Self {
        let Self {
            tail,
            head,
            cost,
            room,
            way,
        } = self;
        Self {
            tail: head,
            head: tail,
            cost: -cost,
            room,
            way: way.reversed(),
        }
    }
}
