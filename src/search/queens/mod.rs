//! The n-queens problem: one queen in each row, and no two on a column or a diagonal.

mod single;

pub use single::{queens, random_queens};
