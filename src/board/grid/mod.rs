//! Grids with walls, and the fewest moves that put a token on every target.

mod layout;
mod network;
mod outcome;
mod regions;
mod solver;

use std::fmt::{self, Write};

pub(crate) use layout::{Direction, Flows, Layout};
pub use outcome::{GridOutcome, GridSolution, Shortage};

use self::regions::Regions;
use crate::base::Error;
use crate::board::Square;
use crate::mcmf::{Engine, Options};

/// What a square of a [`Grid`] holds. It displays as its character in a grid file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `o`
    Token,
    /// `x`
    Target,
    /// `*`
    TokenOnTarget,
}

impl Mark {
    pub(crate) fn floor_with(has_token: bool, is_target: bool) -> Self {
        match (has_token, is_target) {
            (false, false) => Self::Floor,
            (true, false) => Self::Token,
            (false, true) => Self::Target,
            (true, true) => Self::TokenOnTarget,
        }
    }

    #[inline]
    pub(crate) fn has_token(self) -> bool {
        matches!(self, Self::Token | Self::TokenOnTarget)
    }

    #[inline]
    pub(crate) fn is_target(self) -> bool {
        matches!(self, Self::Target | Self::TokenOnTarget)
    }

    /// Tokens minus targets.
    #[inline]
    fn supply(self) -> i32 {
        i32::from(self == Self::Token) - i32::from(self == Self::Target)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char(match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Token => 'o',
            Self::Target => 'x',
            Self::TokenOnTarget => '*',
        })
    }
}

/// A rectangle of floor and walls, with identical tokens and the targets they must cover.
///
/// A move takes one token up, down, left or right into an empty floor square. Spare tokens may end
/// anywhere. A grid parses from, and displays as, rows of [`Mark`]s.
///
/// ```
/// use queenflow::{Grid, GridOutcome};
///
/// let grid: Grid = "o#x\n...".parse()?;
/// match grid.solve()? {
///     GridOutcome::Optimal(solution) => assert_eq!(solution.moves(), 4),
///     GridOutcome::Infeasible(shortage) => panic!("{shortage}"),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) layout: Layout,
    /// One for each cell; the margins are walls.
    pub(crate) marks: Vec<Mark>,
}

impl Grid {
    /// The most squares a grid may have, walls included.
    // With margins that is under 2²⁷ cells, which bounds every count, flow and distance.
    pub const MAX_SQUARES: usize = 25_000_000;

    /// The grid that holds `mark(square)` on each square. It asks in reading order.
    ///
    /// # Errors
    /// If there would be no square, or more than [`MAX_SQUARES`](Self::MAX_SQUARES).
    pub fn from_fn(
        rows: u32,
        columns: u32,
        mut mark: impl FnMut(Square) -> Mark,
    ) -> Result<Self, Error> {
        let (squares, limit) = (
            u64::from(rows) * u64::from(columns),
            Self::MAX_SQUARES as u64,
        );
        if squares == 0 {
            return Err(Error::invalid("a grid needs at least one square"));
        }
        if squares > limit {
            return Err(Error::TooLarge {
                what: "the number of squares in a grid",
                limit,
            });
        }
        let layout = Layout { rows, columns };
        let mut marks = vec![Mark::Wall; layout.cell_count()];
        layout.for_each_square(|square| marks[layout.cell(square)] = mark(square));
        Ok(Self { layout, marks })
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.layout.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.layout.columns
    }

    /// What `square` holds. Everything beyond the edges is wall.
    pub fn mark(&self, square: Square) -> Mark {
        if self.layout.contains(square) {
            self.marks[self.layout.cell(square)]
        } else {
            Mark::Wall
        }
    }

    /// The fewest moves that cover every target, or the region in which tokens are lacking.
    /// Memory is linear in the number of squares.
    ///
    /// # Errors
    /// None with these default options; see [`solve_with`](Self::solve_with).
    pub fn solve(&self) -> Result<GridOutcome, Error> {
        self.solve_with(&Options::new())
    }

    /// Like [`solve`](Self::solve), with a chosen engine or a time limit. [`Engine::Auto`] is a
    /// method made for grids; any other runs on the grid's flow network, and is much slower.
    ///
    /// # Errors
    /// If the time limit runs out.
    pub fn solve_with(&self, options: &Options) -> Result<GridOutcome, Error> {
        let regions = Regions::of(self);
        if let Some(shortage) = regions.first_shortage(self) {
            return Ok(GridOutcome::Infeasible(shortage));
        }
        let (flows, potentials) = match options.engine {
            Engine::Auto => solver::solve(self, &regions, &options.control)?,
            _ => self.solve_network(options)?,
        };
        let mut solution = GridSolution {
            grid: self.clone(),
            moves: flows.total(),
            engine: options.engine,
            flows,
            potentials,
        };
        regions.anchor_potentials(&mut solution);
        Ok(GridOutcome::Optimal(solution))
    }

    /// The cells that are not walls, in reading order.
    pub(crate) fn floor(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.marks.len()).filter(|&cell| self.marks[cell] != Mark::Wall)
    }

    /// The cells that hold `mark`, in reading order.
    pub(crate) fn cells_with(&self, mark: Mark) -> impl Iterator<Item = usize> + '_ {
        self.floor().filter(move |&cell| self.marks[cell] == mark)
    }

    /// The directions from `cell` that no wall blocks, each with the cell it leads to.
    pub(crate) fn exits(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = (Direction, usize)> + Clone + '_ {
        (Direction::ALL.into_iter())
            .map(move |direction| (direction, self.layout.neighbour(cell, direction)))
            .filter(|&(_, next)| self.marks[next] != Mark::Wall)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.squares().try_for_each(|square| {
            let end = if square.column == self.columns() {
                "\n"
            } else {
                ""
            };
            write!(formatter, "{}{end}", self.mark(square))
        })
    }
}
