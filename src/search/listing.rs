//! The public face of the backtracking core.

use std::fmt;
use std::iter::FusedIterator;

use super::backtrack::{Backtrack, Rule, Search};
use crate::base::{Control, Error};

/// A lazy list of boards, permutations or combinations. Its memory does not grow as it goes.
#[must_use = "a listing searches only when it is read"]
pub struct Listing(Box<dyn Search + Send + Sync>);

impl Listing {
    pub(super) fn new(rule: impl Rule + Send + Sync + 'static, rows: usize) -> Self {
        Self(Box::new(Backtrack::new(rule, rows)))
    }

    /// Like [`next`](Iterator::next), but lends the item in place of allocating it, and obeys
    /// `control` however long the item takes to find.
    ///
    /// # Errors
    /// [`Error::TimeLimit`]. Nothing is lost: another call carries on from the same place.
    ///
    /// ```
    /// let control = queenflow::Control::new();
    /// let mut boards = queenflow::search::all_queens(8)?;
    /// let mut in_the_corner = 0;
    /// while let Some(columns) = boards.next_with(&control)? {
    ///     in_the_corner += u32::from(columns[0] == 1);
    /// }
    /// assert_eq!(in_the_corner, 4);
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    pub fn next_with(&mut self, control: &Control) -> Result<Option<&[u32]>, Error> {
        self.0.advance(control)
    }
}

impl Iterator for Listing {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        // With no time limit there is no error.
        self.next_with(&Control::new()).ok()?.map(<[u32]>::to_vec)
    }
}

impl FusedIterator for Listing {}

impl fmt::Debug for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Listing").finish_non_exhaustive()
    }
}
