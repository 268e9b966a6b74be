//! Engines for cost matrices.
