//! Checks saved plans between point sets.
