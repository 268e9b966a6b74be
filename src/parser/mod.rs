//! From bytes to problems: decoding, the choice of format, and a reader for each format.

mod baby;
mod contents;
mod detect;
mod dimacs;
mod draft;
mod encoding;
mod grid;
mod line_ends;
mod problem;
mod question;
mod sheet;
pub(crate) mod solver;
mod table;
mod text;
pub(crate) mod workbook;

pub use baby::BabyReader;
pub use grid::GridReader;
pub use sheet::TableCell;
pub use text::Text;
