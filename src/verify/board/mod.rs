//! Checks saved plans, and saved answers to boards and grids. It shares no code with the planner.

mod bounds;
mod claims;
mod exchange;
mod prices;
mod replay;

use std::fmt;
use std::io::BufReader;

use serde::de::DeserializeSeed;
use serde_json::Deserializer;
use serde_json::de::IoRead;

use self::replay::Replay;
use crate::base::{ParseError, quoted};
use crate::board::{Board, Grid};
use crate::board::{Scene, counted};
use crate::parser::Text;
use crate::schema::{ReadBoardAnswer, Rejection, SavedAnswer};

/// Reads JSON plans, and JSON answers to boards or grids, one for each
/// problem in turn. Steps are replayed as they are read, so memory does not grow with a plan.
///
/// ```
/// use queenflow::{Grid, PlanVerifier, Proven, Text};
///
/// let grid: Grid = "o.x".parse()?;
/// let saved = r#"{"status":"optimal","objective":2,"moves":[[1,1,1,2],[1,2,1,3]]}"#;
/// let mut verifier = PlanVerifier::new(Text::new(saved.as_bytes()));
/// assert_eq!(verifier.check_grid(&grid)?, Ok(Proven::ShortestPlan(2)));
/// assert!(verifier.is_at_end()?);
/// # Ok::<(), queenflow::ParseError>(())
/// ```
pub struct PlanVerifier<'a> {
    // Only a `BufReader` hands out single bytes quickly.
    json: Deserializer<IoRead<BufReader<Text<'a>>>>,
}

/// What a saved answer has been shown to be. It displays as a phrase for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proven {
    /// A legal plan of this many moves, and none is shorter.
    ShortestPlan(u64),
    /// The fewest moves, with an assignment or a flow that achieves them.
    FewestMoves(u64),
    /// A region with more targets than tokens.
    Infeasible,
}

impl<'a> PlanVerifier<'a> {
    /// A verifier at the start of `answers`.
    pub fn new(answers: Text<'a>) -> Self {
        Self {
            json: Deserializer::from_reader(BufReader::new(answers)),
        }
    }

    /// Checks the next answer against `board`. An answer for up to 1,000 queens is proven
    /// shortest on its own, and a larger one by its `target_prices`; only if it has none is the
    /// board solved.
    ///
    /// # Errors
    /// If the text is not an answer at all, or is of a later format version.
    pub fn check_board(&mut self, board: &Board) -> Result<Result<Proven, Rejection>, ParseError> {
        self.check(Scene::Board(board))
    }

    /// Checks the next answer against `grid`. Its `potentials` prove that none is shorter; only
    /// if it has none is the grid solved.
    ///
    /// # Errors
    /// If the text is not an answer at all, or is of a later format version.
    pub fn check_grid(&mut self, grid: &Grid) -> Result<Result<Proven, Rejection>, ParseError> {
        self.check(Scene::Grid(grid))
    }

    /// Whether no answer is left.
    ///
    /// # Errors
    /// If the text cannot be read.
    pub fn is_at_end(&mut self) -> Result<bool, ParseError> {
        match self.json.end() {
            Err(error) if error.is_io() => Err(std::io::Error::from(error).into()),
            result => Ok(result.is_ok()),
        }
    }

    fn check(&mut self, scene: Scene) -> Result<Result<Proven, Rejection>, ParseError> {
        if self.is_at_end()? {
            return Ok(Err(Rejection::new("there is no answer to it")));
        }
        let mut replay = None;
        let take = |step| replay.get_or_insert_with(|| Replay::new(scene)).take(step);
        let reading = ReadBoardAnswer(take).deserialize(&mut self.json);
        let reading = reading.map_err(|error| {
            ParseError::without_line(format!("not an answer in queenflow's JSON: {error}"))
        })?;
        SavedAnswer::check_version(reading.version)?;
        let proven = match reading.repeated_key {
            Some(key) => Err(format!("the answer has the key {} twice", quoted(&key))),
            None => claims::check(scene, reading.answer, replay),
        };
        Ok(proven.map_err(Rejection::new))
    }
}

impl fmt::Display for Proven {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ShortestPlan(moves) => write!(
                formatter,
                "a legal plan of {}, and none is shorter",
                counted(moves, "move")
            ),
            Self::FewestMoves(moves) => write!(formatter, "optimal, with objective {moves}"),
            Self::Infeasible => write!(
                formatter,
                "infeasible: a region has more targets than tokens"
            ),
        }
    }
}

impl fmt::Debug for PlanVerifier<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PlanVerifier")
            .finish_non_exhaustive()
    }
}
