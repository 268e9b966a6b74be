//! What every other module needs: errors, the control of long work, exact numbers and wording.

#[cfg(feature = "files")]
mod address;
mod control;
mod decimal;
pub mod diagnostic;
mod error;
mod exact;
mod ids;
pub(crate) mod order;
pub(crate) mod parallel;
mod wording;

#[cfg(feature = "files")]
pub(crate) use address::{Address, Range, excel_number, split_sheet};
pub use control::{Control, Progress};
pub(crate) use decimal::{Decimal, NumberError};
pub(crate) use diagnostic::{Composer, Message, Setting, Spelling, message};
pub use diagnostic::{Diagnostic, ParseError};
pub use error::Error;
pub use exact::Exact;
pub(crate) use exact::{Binary, Whole};
pub use ids::{ArcId, NodeId};
pub(crate) use wording::{SHOWN, clipped, isolated, listed, plural, printable, quoted};
