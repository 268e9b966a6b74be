//! How a flow was found, which routes it takes, and what would change it.

mod margins;
mod probe;
mod routes;
mod sensitivity;
mod trace;

pub(crate) use margins::{Change, Effect, Leeway, Margins, Road};
pub use routes::Route;
pub use sensitivity::Sensitivity;
pub use trace::Trace;
