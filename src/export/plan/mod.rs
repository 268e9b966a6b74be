//! Writers for plans and for the answers to grids.

mod json;
mod schedule;
mod svg;
mod text;
