//! The bounds and cost of one arc.

use super::{Amount, UNLIMITED};
use crate::base::Error;

/// The bounds and cost of one arc. Any of them may be negative.
///
/// ```
/// use queenflow::ArcSpec;
///
/// let contract = ArcSpec::new().lower(2).capacity(5).cost(3);
/// assert_eq!((contract.lower_bound(), contract.upper_bound()), (2, Some(5)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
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
    pub fn lower(mut self, lower: impl Amount) -> Self {
        self.lower = lower.widen();
        self
    }

    /// Sets the most flow the arc may carry.
    pub fn capacity(mut self, capacity: impl Amount) -> Self {
        self.capacity = Some(capacity.widen());
        self
    }

    /// Sets the cost of each unit of flow.
    pub fn cost(mut self, cost: impl Amount) -> Self {
        self.cost = cost.widen();
        self
    }

    /// Removes the capacity.
    pub fn unlimited(mut self) -> Self {
        self.capacity = None;
        self
    }

    /// The least flow the arc must carry.
    pub fn lower_bound(&self) -> i128 {
        self.lower
    }

    /// The capacity; `None` if it is unlimited.
    pub fn upper_bound(&self) -> Option<i128> {
        self.capacity
    }

    /// The cost of each unit of flow.
    pub fn unit_cost(&self) -> i128 {
        self.cost
    }

    /// The capacity minus the lower bound, or [`UNLIMITED`].
    #[inline]
    pub(super) fn room(self) -> Result<i128, Error> {
        let lower = self.lower;
        match self.capacity {
            Some(capacity) if capacity < lower => {
                Err(Error::CapacityBelowLower { lower, capacity })
            }
            Some(capacity) => capacity.checked_sub(lower).ok_or(Error::Overflow),
            None => Ok(UNLIMITED),
        }
    }
}
