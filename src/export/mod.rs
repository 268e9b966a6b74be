//! Writers for the answers to boards and grids.

mod plan;
