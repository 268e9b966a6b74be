//! Reads point sets.
