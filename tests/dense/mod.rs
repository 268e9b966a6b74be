//! Assignment and transport on borrowed matrices, against brute force and the general engine.

mod interface;
mod kinds;
mod oracles;
