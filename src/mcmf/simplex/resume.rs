//! Starts the simplex from an earlier optimum.
