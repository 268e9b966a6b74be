//! What the parts of an answer other than its steps prove: that some number of moves is enough, that
//! some number is needed, or that no number will do.

use super::replay::square_at;
use crate::board::{Board, Grid, GridOutcome, Mark, Scene, counted};
use crate::network::Flaw;

/// The moves that `pairs` take, if they give each queen a target of its own.
pub(super) fn assignment_length(board: &Board, pairs: &[[i64; 4]]) -> Result<u64, String> {
    let scene = Scene::Board(board);
    let mut is_row_used = [vec![false; board.size()], vec![false; board.size()]];
    let mut claim = |side: usize, row, column, holds: fn(Mark) -> bool| {
        let noun = ["queen", "target"][side];
        let square = square_at(scene, row, column).filter(|&square| holds(scene.mark(square)));
        let square = square.ok_or_else(|| format!("there is no {noun} at ({row},{column})"))?;
        if std::mem::replace(&mut is_row_used[side][square.row as usize - 1], true) {
            return Err(format!("the {noun} at {square} is paired twice"));
        }
        Ok(square)
    };
    let mut length = 0;
    for &[row, column, to_row, to_column] in pairs {
        let queen = claim(0, row, column, Mark::has_token)?;
        length += u64::from(queen.distance(claim(1, to_row, to_column, Mark::is_target)?));
    }
    if pairs.len() < board.size() {
        return Err(format!(
            "the assignment has {} for {} queens",
            counted(pairs.len() as u64, "pair"),
            board.size()
        ));
    }
    Ok(length)
}

/// The cost of `flows`, if they are a feasible flow in the grid's network.
pub(super) fn flow_length(grid: &Grid, flows: &[i64]) -> Result<u64, String> {
    let network = grid.network().map_err(|error| error.to_string())?;
    let column = flows.iter().map(|&flow| i128::from(flow)).collect();
    network
        .verify_feasible(&column)
        .map_err(|flaw| match flaw {
            Flaw::OutOfBounds(arc) => format!(
                "entry {} of the flows is outside its arc's bounds",
                arc.index() + 1
            ),
            Flaw::NotConserved(node) => match grid.floor().nth(node.index()) {
                Some(cell) => format!("the flows do not balance at {}", grid.layout.square(cell)),
                None => "the flows do not balance at the drain".to_owned(),
            },
            _ => format!(
                "there are {} flows for {} arcs",
                flows.len(),
                network.arc_count()
            ),
        })?;
    let cost: i128 = network
        .arcs()
        .map(|arc| column.get(arc.index()) * network.spec(arc).cost)
        .sum();
    cost.try_into()
        .map_err(|_| format!("the flows cost {cost}, far more than the fewest moves"))
}

/// A number of moves that every plan needs, on a grid with tokens enough.
///
/// If neighbours differ by at most 1, a move raises its token's potential by at most 1. Some
/// shortest plan is a matching of the empty targets to tokens that are not on targets. Such a
/// token starts no higher than the drain's potential plus its own excess over that.
pub(super) fn least_on_grid(grid: &Grid, potentials: &[i64]) -> Result<i128, String> {
    let nodes = grid.floor().count() + usize::from(grid.has_drain());
    if potentials.len() != nodes {
        return Err(format!(
            "there are {} potentials for {nodes} nodes",
            potentials.len()
        ));
    }
    let mut heights = vec![0; grid.marks.len()];
    grid.floor()
        .zip(potentials)
        .for_each(|(cell, &potential)| heights[cell] = potential);
    for cell in grid.floor() {
        if let Some((_, next)) = grid
            .exits(cell)
            .find(|&(_, next)| heights[cell].abs_diff(heights[next]) > 1)
        {
            let [one, other] = [cell, next].map(|end| grid.layout.square(end));
            return Err(format!(
                "the potentials of {one} and {other} differ by more than 1"
            ));
        }
    }
    let heights_of = |mark| grid.cells_with(mark).map(|cell| i128::from(heights[cell]));
    // With no drain every token moves, and any level that is below them all gives the same sum.
    let drain = potentials.last().filter(|_| grid.has_drain());
    let level = i128::from(drain.copied().unwrap_or(i64::MIN));
    let climb: i128 = heights_of(Mark::Target).map(|target| target - level).sum();
    let excess = heights_of(Mark::Token).map(|token| (token - level).max(0));
    Ok(climb - excess.sum::<i128>())
}

/// The fewest moves, for an answer that brings no proof of its own.
pub(super) fn least_by_solving(scene: Scene) -> Result<u64, String> {
    match scene {
        Scene::Board(board) => Ok(board.solve().map_err(|error| error.to_string())?.moves()),
        Scene::Grid(grid) => match grid.solve().map_err(|error| error.to_string())? {
            GridOutcome::Optimal(solution) => Ok(solution.moves()),
            GridOutcome::Infeasible(shortage) => Err(shortage.to_string()),
        },
    }
}

/// Whether `cut` is floor that no token can enter, with more targets than tokens.
pub(super) fn check_shortage(grid: &Grid, cut: &[[i64; 2]]) -> Result<(), String> {
    let mut is_inside = vec![false; grid.marks.len()];
    for &[row, column] in cut {
        let square = square_at(Scene::Grid(grid), row, column)
            .filter(|&square| grid.mark(square) != Mark::Wall);
        let square = square.ok_or_else(|| format!("({row},{column}) of the cut is not floor"))?;
        is_inside[grid.layout.cell(square)] = true;
    }
    let mut exits = grid
        .floor()
        .filter(|&cell| is_inside[cell])
        .flat_map(|cell| grid.exits(cell));
    if let Some((_, outside)) = exits.find(|&(_, next)| !is_inside[next]) {
        return Err(format!(
            "tokens can enter the cut from {}",
            grid.layout.square(outside)
        ));
    }
    let count = |mark| {
        grid.cells_with(mark)
            .filter(|&cell| is_inside[cell])
            .count()
    };
    if count(Mark::Token) >= count(Mark::Target) {
        return Err("the cut has a token for each of its targets".to_owned());
    }
    Ok(())
}
