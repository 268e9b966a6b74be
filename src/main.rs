//! The `queenflow` command.

fn main() {}
