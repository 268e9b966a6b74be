//! Costs beyond 128 bits.
