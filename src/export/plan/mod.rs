//! Writers for plans and for the answers to grids.

mod json;
mod lanes;
mod schedule;
mod svg;
mod text;
