//! What every other module needs: errors, the control of long work, exact numbers and wording.

mod control;
mod decimal;
mod error;
mod exact;
mod ids;
mod parse_error;
mod wording;

pub use control::{Control, Progress};
pub(crate) use decimal::{Decimal, NumberError};
pub use error::Error;
pub(crate) use exact::Binary;
pub use exact::Exact;
pub use ids::{ArcId, NodeId};
pub use parse_error::{ParseError, ParseWarning};
pub(crate) use wording::{SHOWN, listed, plural, printable, quoted};
