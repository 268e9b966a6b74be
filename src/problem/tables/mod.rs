//! What a caller says about tables: how to read one, and the side tables that go with it.

mod blank;
mod reading;
mod settings;
mod side;

pub(crate) use super::names::name_key;
pub use blank::Blank;
pub use reading::{Labels, Reading, Role};
pub use settings::{Hidden, NameMatching, TablePart};
pub(crate) use side::{NodeEntry, QuotaEntry};
pub use side::{Quotas, Supplies};
