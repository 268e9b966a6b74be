//! The queens on the edges of a board.

use super::batch::Row;

/// The columns of the queens in the top and bottom rows, and the rows of those in the left and
/// right columns, counted from 0. A queen in a corner serves two edges.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Border {
    left: u8,
    right: u8,
    top: u8,
    bottom: u8,
    /// The last row and column.
    last: u8,
}

impl Border {
    /// One peaceful border from each class of rotations and reflections, and the size of the class.
    pub(super) fn classes(size: usize) -> Vec<(Self, u64)> {
        let last = size as u8 - 1;
        let pairs = || (0..=last).flat_map(|first| (0..=last).map(move |second| (first, second)));
        pairs()
            .flat_map(|(left, right)| {
                pairs().map(move |(top, bottom)| Self {
                    left,
                    right,
                    top,
                    bottom,
                    last,
                })
            })
            .filter(|border| border.images().all(|image| *border <= image) && border.is_peaceful())
            .map(|border| {
                (
                    border,
                    8 / border.images().filter(|&image| image == border).count() as u64,
                )
            })
            .collect()
    }

    /// The rows that the border leaves empty, from the top.
    pub(super) fn empty_rows(self) -> Vec<Row> {
        let queens = self.queens();
        let mut rows = Vec::new();
        let mut previous = 0;
        for row in (0..=self.last).filter(|&row| queens.iter().all(|queen| queen.0 != row)) {
            let attacked = queens.iter().fold(0, |attacked, &(queen_row, column)| {
                let (queen, distance) = (1u32 << column, row.abs_diff(queen_row));
                attacked | queen | queen << distance | queen >> distance
            });
            rows.push(Row {
                allowed: !attacked & ((2 << self.last) - 1),
                gap: u32::from(row - previous),
            });
            previous = row;
        }
        rows
    }

    fn queens(self) -> [(u8, u8); 4] {
        [
            (0, self.top),
            (self.last, self.bottom),
            (self.left, 0),
            (self.right, self.last),
        ]
    }

    fn is_peaceful(self) -> bool {
        let queens = self.queens();
        queens.iter().all(|first| {
            queens
                .iter()
                .filter(|&second| second != first)
                .all(|second| {
                    let (rows, columns) = (first.0.abs_diff(second.0), first.1.abs_diff(second.1));
                    rows != 0 && columns != 0 && rows != columns
                })
        })
    }

    /// The border under each of the eight symmetries. Mirroring and transposing in turn visits all.
    fn images(self) -> impl Iterator<Item = Self> {
        (0..8).scan(self, |border, step| {
            let Self {
                left,
                right,
                top,
                bottom,
                last,
            } = *border;
            [border.left, border.right, border.top, border.bottom] = match step % 2 {
                0 => [right, left, last - top, last - bottom],
                _ => [top, bottom, left, right],
            };
            Some(*border)
        })
    }
}
