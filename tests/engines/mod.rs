//! Every engine on random networks, against the certificate checker and exhaustive search.

mod idle;
mod large;
mod properties;
pub mod random;
mod shapes;
