//! From bytes to problems: decoding, the choice of format, and a reader for each format.

mod baby;
mod detect;
mod encoding;
mod error;
mod grid;
mod text;

pub use baby::BabyReader;
pub use detect::Format;
pub use error::{ParseError, ParseWarning};
pub use grid::GridReader;
pub use text::Text;
