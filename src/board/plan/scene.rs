//! What boards and grids have in common, for the code that draws or replays a plan.

use super::queens::{queen, target};
use crate::board::{Board, Grid, Mark, Square};

/// A board or a grid before the first move.
#[derive(Clone, Copy)]
pub(crate) enum Scene<'a> {
    Board(&'a Board),
    Grid(&'a Grid),
}

impl Scene<'_> {
    /// The numbers of rows and of columns.
    pub(crate) fn size(self) -> (u32, u32) {
        match self {
            Self::Board(board) => (board.size() as u32, board.size() as u32),
            Self::Grid(grid) => (grid.rows(), grid.columns()),
        }
    }

    /// What it is, for a person: "8x8 board".
    pub(crate) fn title(self) -> String {
        let (rows, columns) = self.size();
        match self {
            Self::Board(_) => format!("{rows}x{columns} board"),
            Self::Grid(_) => format!("{rows}x{columns} grid"),
        }
    }

    /// What it calls the things that move.
    pub(crate) fn piece(self) -> &'static str {
        match self {
            Self::Board(_) => "queen",
            Self::Grid(_) => "token",
        }
    }

    /// What `square` holds. Everything beyond the edges is wall.
    pub(crate) fn mark(self, square: Square) -> Mark {
        let [row, column] =
            [square.row, square.column].map(|number| (number as usize).wrapping_sub(1));
        match self {
            Self::Board(board) if row.max(column) >= board.size() => Mark::Wall,
            Self::Board(board) => {
                Mark::floor_with(queen(board, row) == square, target(board, row) == square)
            }
            Self::Grid(grid) => grid.mark(square),
        }
    }

    pub(crate) fn tokens(self) -> Vec<Square> {
        self.select(queen, Mark::has_token)
    }

    pub(crate) fn targets(self) -> Vec<Square> {
        self.select(target, Mark::is_target)
    }

    /// Squares in reading order, found without visiting all n² of a board.
    fn select(self, in_row: fn(&Board, usize) -> Square, holds: fn(Mark) -> bool) -> Vec<Square> {
        match self {
            Self::Board(board) => (0..board.size()).map(|row| in_row(board, row)).collect(),
            Self::Grid(grid) => grid
                .layout
                .squares()
                .filter(|&square| holds(grid.mark(square)))
                .collect(),
        }
    }
}
