//! Numbers the squares of a rectangle so that each has four neighbours.

use crate::board::Square;

/// The direction of a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// Its bit in a set of directions.
    #[inline]
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A *cell* is a square's index in reading order, with a margin of unused cells above, below and
/// between the rows. No step from a square needs a test for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
}

impl Layout {
    /// The difference between a cell and the one below it.
    #[inline]
    pub(crate) fn stride(self) -> usize {
        self.columns as usize + 1
    }

    /// The number of cells, margins included.
    pub(crate) fn cell_count(self) -> usize {
        self.stride() * (self.rows as usize + 2)
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        (1..=self.rows).contains(&square.row) && (1..=self.columns).contains(&square.column)
    }

    #[inline]
    pub(crate) fn cell(self, square: Square) -> usize {
        square.row as usize * self.stride() + square.column as usize
    }

    #[inline]
    pub(crate) fn square(self, cell: usize) -> Square {
        let (cell, stride) = (cell as u32, self.columns + 1);
        Square::new(cell / stride, cell % stride)
    }

    /// The squares in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (1..self.rows + 1)
            .flat_map(move |row| (1..self.columns + 1).map(move |column| Square::new(row, column)))
    }

    /// As [`squares`](Self::squares), in plain loops into which `visit` is inlined.
    #[inline]
    pub(crate) fn for_each_square(self, mut visit: impl FnMut(Square)) {
        for row in 1..self.rows + 1 {
            for column in 1..self.columns + 1 {
                visit(Square::new(row, column));
            }
        }
    }

    #[inline]
    pub(crate) fn neighbour(self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Right => cell + 1,
            Direction::Down => cell + self.stride(),
            Direction::Left => cell - 1,
            Direction::Up => cell - self.stride(),
        }
    }
}

/// The net flow between all neighbouring cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flows {
    layout: Layout,
    /// For each cell, the flow to the right and the flow down; negative the other way.
    pub(super) right_and_down: Vec<[i32; 2]>,
}

impl Flows {
    pub(super) fn zero(layout: Layout) -> Self {
        Self {
            layout,
            right_and_down: vec![[0; 2]; layout.cell_count()],
        }
    }

    /// The net flow from `cell` to its neighbour.
    #[inline]
    pub(crate) fn leaving(&self, cell: usize, direction: Direction) -> i32 {
        let (owner, axis, sign) = self.slot(cell, direction);
        sign * self.right_and_down[owner][axis]
    }

    #[inline]
    pub(crate) fn send(&mut self, cell: usize, direction: Direction, amount: i32) {
        let (owner, axis, sign) = self.slot(cell, direction);
        self.right_and_down[owner][axis] += sign * amount;
    }

    /// The cost: one for each unit and step.
    pub(super) fn total(&self) -> u64 {
        let flows = self.right_and_down.as_flattened();
        flows
            .iter()
            .map(|flow| u64::from(flow.unsigned_abs()))
            .sum()
    }

    /// The cell and the axis under which a flow is stored, and its sign there.
    #[inline]
    fn slot(&self, cell: usize, direction: Direction) -> (usize, usize, i32) {
        match direction {
            Direction::Right => (cell, 0, 1),
            Direction::Down => (cell, 1, 1),
            Direction::Left => (self.layout.neighbour(cell, direction), 0, -1),
            Direction::Up => (self.layout.neighbour(cell, direction), 1, -1),
        }
    }
}
