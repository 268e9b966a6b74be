//! Checks saved plans, and saved answers to boards and grids. It shares no code with the planner.

mod bounds;
mod exchange;
mod prices;
mod record;
mod replay;

use std::fmt;
use std::io::{BufReader, Read};

use serde::de::DeserializeSeed;
use serde_json::Deserializer;
use serde_json::de::IoRead;

use self::record::{Record, RecordOf};
use crate::base::ParseError;
use crate::board::{Board, Grid};
use crate::board::{Scene, counted};
use crate::parser::Text;
use crate::schema::{Rejection, SavedAnswer};

/// Reads what `plan --json` or `solve --json` wrote for boards or grids, one answer for each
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
pub struct PlanVerifier<R: Read> {
    // Only a `BufReader` hands out single bytes quickly.
    json: Deserializer<IoRead<BufReader<Text<R>>>>,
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

impl<R: Read> PlanVerifier<R> {
    /// A verifier at the start of `answers`.
    pub fn new(answers: Text<R>) -> Self {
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
            Err(error) if error.is_io() => Err(ParseError::without_line(error)),
            result => Ok(result.is_ok()),
        }
    }

    fn check(&mut self, scene: Scene) -> Result<Result<Proven, Rejection>, ParseError> {
        if self.is_at_end()? {
            return Ok(Err(Rejection::new("there is no answer to it")));
        }
        let record = RecordOf(scene)
            .deserialize(&mut self.json)
            .map_err(|error| {
                ParseError::without_line(format_args!("not an answer as --json writes it: {error}"))
            })?;
        SavedAnswer::check_version(record.version)?;
        Ok(judge(scene, record).map_err(Rejection::new))
    }
}

fn judge(scene: Scene, record: Record) -> Result<Proven, String> {
    let missing = |key| format!("the answer has no \"{key}\"");
    match (record.status.as_deref(), scene) {
        (Some("optimal"), _) => {}
        (Some("infeasible"), Scene::Grid(grid)) => {
            bounds::check_shortage(grid, &record.cut.ok_or_else(|| missing("cut"))?)?;
            return Ok(Proven::Infeasible);
        }
        (Some(status), _) => return Err(format!("the status cannot be {status:?}")),
        (None, _) => return Err(missing("status")),
    }
    let is_plan = record.replay.is_some();
    let (moves, pairs) = match (record.replay, scene) {
        (Some(replay), _) => replay.finish()?,
        (None, Scene::Board(board)) => {
            let pairs = record.assignment.ok_or_else(|| missing("moves"))?;
            (bounds::assignment_length(board, &pairs)?, pairs)
        }
        (None, Scene::Grid(grid)) => {
            let flows = record.flows.ok_or_else(|| missing("moves"))?;
            (bounds::flow_length(grid, &flows)?, Vec::new())
        }
    };
    let objective = record.objective.ok_or_else(|| missing("objective"))?;
    let length = counted(moves, "move");
    if i128::from(objective) != i128::from(moves) {
        return Err(format!(
            "the objective is {objective}, but the answer takes {length}"
        ));
    }
    let (least, shortfall) = match (scene, record.potentials, record.target_prices) {
        (Scene::Grid(grid), Some(potentials), _) => {
            let least = bounds::least_on_grid(grid, &potentials)?;
            (
                least,
                format!("its potentials only prove that {least} are needed"),
            )
        }
        (Scene::Board(board), _, Some(prices)) => {
            let least = prices::least_moves(board, &prices)?;
            (
                least,
                format!("its prices only prove that {least} are needed"),
            )
        }
        (Scene::Board(_), ..) if exchange::proves_shortest(&pairs, moves) => {
            (moves.into(), String::new())
        }
        _ => {
            let least = bounds::least_by_solving(scene)?;
            (least.into(), format!("it can be done in {least}"))
        }
    };
    if least < i128::from(moves) {
        return Err(format!("the answer takes {length}, but {shortfall}"));
    }
    Ok(if is_plan {
        Proven::ShortestPlan(moves)
    } else {
        Proven::FewestMoves(moves)
    })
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

impl<R: Read> fmt::Debug for PlanVerifier<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("PlanVerifier")
            .finish_non_exhaustive()
    }
}
