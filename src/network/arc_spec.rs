//! The bounds and cost of one arc.

/// The bounds and cost of one arc. Any of them may be negative.
///
/// ```
/// use queenflow::ArcSpec;
///
/// let contract = ArcSpec::new().lower(2).capacity(5).cost(3);
/// # assert_ne!(contract, ArcSpec::new());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ArcSpec {
    pub(crate) lower: i128,
    /// `None` is unlimited.
    pub(crate) capacity: Option<i128>,
    pub(crate) cost: i128,
}

impl ArcSpec {
    /// A free arc of unlimited capacity, with a lower bound of 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the least flow the arc must carry.
    pub fn lower(mut self, lower: impl Into<i128>) -> Self {
        self.lower = lower.into();
        self
    }

    /// Sets the most flow the arc may carry.
    pub fn capacity(mut self, capacity: impl Into<i128>) -> Self {
        self.capacity = Some(capacity.into());
        self
    }

    /// Sets the cost of each unit of flow.
    pub fn cost(mut self, cost: impl Into<i128>) -> Self {
        self.cost = cost.into();
        self
    }
}
