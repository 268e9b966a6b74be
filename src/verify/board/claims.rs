//! Holds each thing that an answer says against its board or grid.

use super::replay::Replay;
use super::{Proven, bounds, exchange, prices};
use crate::board::{Grid, GridOutcome, Scene, counted};
use crate::schema::{BoardAnswer, Count, LazyList};

const BOARD_KEYS: &[&str] = &[
    "objective",
    "moves",
    "flow_value",
    "assignment",
    "target_prices",
];
const GRID_KEYS: &[&str] = &["objective", "moves", "flows", "potentials"];
const SHORTAGE_KEYS: &[&str] = &["reason", "cut"];

fn missing(key: &str) -> String {
    format!("the answer has no \"{key}\"")
}

/// `replay` has played the answer's moves, if it has any.
pub(super) fn check(
    scene: Scene,
    answer: BoardAnswer,
    replay: Option<Replay>,
) -> Result<Proven, String> {
    let status = answer.status.as_deref().ok_or_else(|| missing("status"))?;
    let (keys, kind) = match (status, scene) {
        (<BoardAnswer>::OPTIMAL, Scene::Board(_)) => (BOARD_KEYS, "a board"),
        (<BoardAnswer>::OPTIMAL, Scene::Grid(_)) => (GRID_KEYS, "a solved grid"),
        (<BoardAnswer>::INFEASIBLE, Scene::Grid(_)) => (SHORTAGE_KEYS, "an infeasible grid"),
        _ => return Err(format!("the status cannot be {status:?}")),
    };
    if let Some(key) = answer.keys().find(|key| !keys.contains(key)) {
        return Err(format!("the answer to {kind} cannot have \"{key}\""));
    }
    match scene {
        Scene::Grid(grid) if status == <BoardAnswer>::INFEASIBLE => check_infeasible(grid, answer),
        _ => check_optimal(scene, answer, replay),
    }
}

fn check_infeasible(grid: &Grid, answer: BoardAnswer) -> Result<Proven, String> {
    let mut cut = answer.cut.ok_or_else(|| missing("cut"))?.into_vec();
    bounds::check_shortage(grid, &cut)?;
    // An infeasible grid is not solved: its regions are only counted.
    if let Some(reason) = answer.reason
        && let GridOutcome::Infeasible(shortage) =
            grid.solve().map_err(|error| error.to_string())?
    {
        cut.sort_unstable();
        cut.dedup();
        let region =
            (shortage.squares().iter()).map(|square| [square.row, square.column].map(i64::from));
        if reason != shortage.to_string() || !region.eq(cut) {
            return Err(format!(
                "the reason and the cut should both tell that {shortage}"
            ));
        }
    }
    Ok(Proven::Infeasible)
}

fn check_optimal(
    scene: Scene,
    answer: BoardAnswer,
    replay: Option<Replay>,
) -> Result<Proven, String> {
    // Each way in which the answer shows its moves, and how many that way takes.
    let (mut lengths, mut pairs) = (Vec::new(), Vec::new());
    if answer.moves.is_some() {
        let steps;
        (steps, pairs) = replay.unwrap_or_else(|| Replay::new(scene)).finish()?;
        lengths.push(("the plan takes", steps));
    }
    if let (Scene::Board(board), Some(assignment)) = (scene, answer.assignment) {
        pairs = assignment.into_vec();
        lengths.push((
            "the assignment takes",
            bounds::assignment_length(board, &pairs)?,
        ));
    }
    if let (Scene::Grid(grid), Some(flows)) = (scene, answer.flows) {
        lengths.push((
            "the flows take",
            bounds::flow_length(grid, &flows.into_vec())?,
        ));
    }
    let &(_, moves) = lengths.first().ok_or_else(|| missing("moves"))?;
    let objective = answer.objective.ok_or_else(|| missing("objective"))?;
    if let Some(&(way, length)) = (lengths.iter()).find(|way| objective != Count::Whole(way.1)) {
        let length = counted(length, "move");
        return Err(format!("the objective is {objective}, but {way} {length}"));
    }
    if let (Scene::Board(board), Some(value)) = (scene, answer.flow_value)
        && value != Count::Whole(board.size() as u64)
    {
        let queens = counted(board.size() as u64, "queen");
        return Err(format!(
            "the flow value is {value}, but the board has {queens}"
        ));
    }

    let [potentials, prices] =
        [answer.potentials, answer.target_prices].map(|list| list.map(LazyList::into_vec));
    let (least, shortfall) = match (scene, potentials, prices) {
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
        let length = counted(moves, "move");
        return Err(format!("the answer takes {length}, but {shortfall}"));
    }
    Ok(match answer.moves {
        Some(()) => Proven::ShortestPlan(moves),
        None => Proven::FewestMoves(moves),
    })
}
