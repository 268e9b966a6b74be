//! Saved plans between point sets.
