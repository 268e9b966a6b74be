//! The n-queens problem: one queen in each row, and no two on a column or a diagonal.

mod all;
mod count;
mod single;

pub use all::{all_queens, unique_queens};
pub use count::{count_queens, count_unique_queens};
pub use single::{queens, random_queens};
