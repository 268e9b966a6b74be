//! From bytes to problems: decoding, the choice of format, and a reader for each format.

mod baby;
mod detect;
mod dimacs;
mod encoding;
mod error;
mod grid;
mod problem;
mod table;
mod text;

pub use baby::BabyReader;
pub use detect::Format;
pub(crate) use error::quoted;
pub use error::{ParseError, ParseWarning};
pub use grid::GridReader;
pub use text::Text;
