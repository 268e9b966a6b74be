//! How a flow was found, which routes it takes, and what would change it.

mod margins;
mod probe;
mod routes;
mod sensitivity;
mod trace;

pub(crate) use margins::{Change, Effect, Leeway, Margins, Road};
pub(crate) use probe::room;
pub use routes::{Leg, Route};
pub use sensitivity::Sensitivity;
pub use trace::Trace;
