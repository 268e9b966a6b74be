//! Every writer: text, JSON, CSV, DIMACS, DOT, SVG and HTML.

mod answer;
mod board_answers;
#[cfg(feature = "petgraph")]
mod board_dot;
mod columns;
#[cfg(feature = "petgraph")]
mod grid_dot;
mod inspect;
mod plan;
mod points;
mod report;
mod spreadsheet;
mod table;
mod workbook;

pub use board_answers::AnswerStyle;
#[cfg(feature = "petgraph")]
pub use board_dot::BoardDrawing;
pub use workbook::{Cell, Workbook};
