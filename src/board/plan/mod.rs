//! Plans: single steps in a legal order, exactly as many as the optimum.

mod queens;
mod scene;
mod tokens;

use std::io;

pub(crate) use scene::Scene;

use self::queens::QueenTrips;
use self::tokens::TokenTrips;
use crate::base::Error;
use crate::board::{Board, GridSolution, Pairing, Square};
use crate::mcmf::Options;

/// About a millisecond of writing.
const STEPS_PER_CHECKPOINT: u64 = 1 << 16;

/// One move: a token or queen goes to an empty square next to its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The square it leaves.
    pub from: Square,
    /// The square it enters.
    pub to: Square,
}

/// A shortest sequence of legal moves for a board or a grid.
///
/// No step is stored: each is worked out when it is asked for.
///
/// ```
/// use queenflow::{Board, Square};
///
/// let board = Board::new([1, 2, 3, 4], [3, 1, 4, 2])?;
/// let pairing = board.solve()?;
/// let plan = board.plan(&pairing)?;
/// assert_eq!(plan.steps().count(), 6);
/// assert!(plan.steps().any(|step| step.to == Square::new(1, 3)));
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a>(pub(crate) Solved<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solved<'a> {
    Board(&'a Board, &'a Pairing),
    Grid(&'a GridSolution),
}

impl Board {
    /// The plan that carries out `pairing`. Where one queen stands in another's way, the two
    /// exchange targets, which adds no move.
    ///
    /// # Errors
    /// If `pairing` does not fit this board.
    pub fn plan<'a>(&'a self, pairing: &'a Pairing) -> Result<Plan<'a>, Error> {
        let length = |(row, to): (usize, usize)| u64::from(self.distance(row, to));
        let fits = pairing.target_indices().len() == self.size()
            && queens::journeys(self, pairing).map(length).sum::<u64>() == pairing.moves();
        if !fits {
            return Err(Error::invalid("the pairing is that of another board"));
        }
        Ok(Plan(Solved::Board(self, pairing)))
    }
}

impl GridSolution {
    /// The moves in a legal order. Each token sets out at most once, and takes a shortest way.
    pub fn plan(&self) -> Plan<'_> {
        Plan(Solved::Grid(self))
    }
}

impl<'a> Plan<'a> {
    /// The number of steps.
    pub fn moves(&self) -> u64 {
        match self.0 {
            Solved::Board(_, pairing) => pairing.moves(),
            Solved::Grid(solution) => solution.moves(),
        }
    }

    /// The steps in order, each in amortised constant time. Memory is linear in n for a board and
    /// in the number of squares for a grid, however long the plan is.
    pub fn steps(&self) -> impl Iterator<Item = Step> + Send + use<'a> {
        self.trips().flat_map(Trip::into_steps)
    }

    pub(crate) fn trips(&self) -> Box<dyn Iterator<Item = Trip> + Send + 'a> {
        match self.0 {
            Solved::Board(board, pairing) => Box::new(QueenTrips::new(board, pairing)),
            Solved::Grid(solution) => Box::new(TokenTrips::new(solution)),
        }
    }

    /// Gives each trip to `write`, with a checkpoint now and then. A time limit that runs out is an
    /// I/O error that holds [`Error::TimeLimit`].
    pub(crate) fn write_trips(
        &self,
        options: &Options,
        mut write: impl FnMut(Trip) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut done, mut next_checkpoint) = (0, STEPS_PER_CHECKPOINT);
        self.trips().try_for_each(|trip| {
            if done >= next_checkpoint {
                next_checkpoint = done + STEPS_PER_CHECKPOINT;
                options
                    .control
                    .checkpoint("moves", done, Some(self.moves()))
                    .map_err(|stop| match stop {
                        Error::TimeLimit => io::Error::new(io::ErrorKind::TimedOut, stop),
                        _ => io::Error::other(stop),
                    })?;
            }
            done += u64::from(trip.length());
            write(trip)
        })
    }

    pub(crate) fn scene(&self) -> Scene<'a> {
        match self.0 {
            Solved::Board(board, _) => Scene::Board(board),
            Solved::Grid(solution) => Scene::Grid(&solution.grid),
        }
    }
}

/// Consecutive steps of one token.
#[derive(Clone)]
pub(crate) struct Trip {
    /// Where it starts, turns and ends: at least two squares, each in line with the one before.
    pub(crate) corners: Vec<Square>,
}

impl Trip {
    pub(crate) fn start(&self) -> Square {
        self.corners[0]
    }

    pub(crate) fn end(&self) -> Square {
        self.corners[self.corners.len() - 1]
    }

    /// The ends of each straight run.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.corners.windows(2).map(|ends| (ends[0], ends[1]))
    }

    pub(crate) fn length(&self) -> u32 {
        self.runs().map(|(from, to)| from.distance(to)).sum()
    }

    pub(crate) fn into_steps(self) -> impl Iterator<Item = Step> {
        let (mut from, mut heading_for) = (self.start(), 1);
        std::iter::from_fn(move || {
            let corner = *self.corners.get(heading_for)?;
            let step = Step {
                from,
                to: from.towards(corner),
            };
            heading_for += usize::from(step.to == corner);
            from = step.to;
            Some(step)
        })
    }
}
