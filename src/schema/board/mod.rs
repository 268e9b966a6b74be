//! Saved answers to boards and grids.
