//! What can be inspected, and why that may fail.

use std::io;
use std::sync::Arc;

use crate::base::{Error, Setting, Spelling};
use crate::board::{Board, Grid};
use crate::mcmf::Options;
use crate::problem::{Format, Model, Names, Problem, Scale};

/// Writes what lies behind the answer to a [`Problem`], a [`Board`] or a [`Grid`]: its network, the
/// paths that solve it, and a page that shows it all. The writers make many small writes, so give
/// them a buffered stream.
///
/// ```
/// use queenflow::{Board, Inspector};
///
/// let board = Board::new([1, 2, 3, 4], [3, 1, 4, 2])?;
/// let mut lines = Vec::new();
/// Inspector::from(&board).write_trace_json(&mut lines)?;
/// assert_eq!(String::from_utf8(lines)?.lines().count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Inspector<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) options: Options,
    pub(crate) spelling: Spelling,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject<'a> {
    Problem(&'a Problem),
    Board(&'a Board),
    Grid(&'a Grid),
}

/// Why an [`Inspector`] did not finish. What it wrote before stands.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InspectError {
    /// The problem is too large, the request does not fit it, or the time ran out.
    #[error(transparent)]
    Solve(#[from] Error),
    /// The stream failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl<'a> From<&'a Problem> for Inspector<'a> {
    fn from(problem: &'a Problem) -> Self {
        Self::new(Subject::Problem(problem))
    }
}

impl<'a> From<&'a Board> for Inspector<'a> {
    fn from(board: &'a Board) -> Self {
        Self::new(Subject::Board(board))
    }
}

impl<'a> From<&'a Grid> for Inspector<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::new(Subject::Grid(grid))
    }
}

impl<'a> Inspector<'a> {
    /// The largest n of a board whose n² arcs are built.
    const MAX_BOARD_SIZE: usize = 4096;
    /// A grid's network takes about 200 bytes for each square.
    const MAX_SQUARES: usize = 4_000_000;

    fn new(subject: Subject<'a>) -> Self {
        Self {
            subject,
            options: Options::new(),
            spelling: Setting::to_string,
        }
    }

    /// Sets the time limit, and the engine for all but the augmenting paths.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// How the page writes a setting that it names. By default that is its path in Rust.
    pub fn spelling(mut self, spelling: Spelling) -> Self {
        self.spelling = spelling;
        self
    }

    /// The subject as a problem with named nodes.
    pub(crate) fn problem(&self) -> Result<Problem, Error> {
        let within = |size: usize, limit: usize, what| match size <= limit {
            true => Ok(()),
            false => Err(Error::TooLarge {
                what,
                limit: limit as u64,
            }),
        };
        let (network, names) = match self.subject {
            Subject::Problem(problem) => return Ok(problem.clone()),
            Subject::Board(board) => {
                within(
                    board.size(),
                    Self::MAX_BOARD_SIZE,
                    "n, in a network of all n² arcs,",
                )?;
                let network = board.network(&self.options.control)?;
                let names = network.nodes().map(|node| board.node_name(node)).collect();
                (network, names)
            }
            Subject::Grid(grid) => {
                within(
                    grid.floor().count(),
                    Self::MAX_SQUARES,
                    "the floor of an inspected grid",
                )?;
                let squares = grid
                    .floor()
                    .map(|cell| grid.layout.square(cell).to_string());
                let drain = grid.has_drain().then(|| "spare".to_owned());
                (grid.network()?, squares.chain(drain).collect())
            }
        };
        let model = Model {
            network: Arc::new(network),
            ..Model::default()
        };
        Ok(Problem {
            model: Arc::new(model),
            names: Arc::new(Names::Listed(names)),
            question: Arc::default(),
            account: Arc::default(),
            scale: Scale::default(),
            format: Format::Edges,
        })
    }
}
