//! Engines for point sets.
