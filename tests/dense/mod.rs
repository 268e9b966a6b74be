//! Assignment and transport on borrowed matrices, against brute force and the general engine.

mod assignments;
mod interface;
mod kinds;
mod oracles;
