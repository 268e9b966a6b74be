//! Seeded properties of the library's plans and grid solvers.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{
    ArcSpec, Board, Control, Engine, Error, Grid, GridOutcome, Mark, Network, Options, Outcome,
    PlanVerifier, Proven, Square, Text,
};

use crate::plans::oracle::{Puzzle, random_board, random_grid};

/// Solves, replays the plan, and has the saved plan and answer verified. Gives the fewest moves.
fn checked_moves(grid: &Grid, engine: Engine) -> Option<u64> {
    let outcome = grid.solve_with(&Options::new().engine(engine)).unwrap();
    let mut saved = Vec::new();
    outcome.write_json(&mut saved).unwrap();
    let (moves, proven) = match &outcome {
        GridOutcome::Optimal(solution) => {
            Puzzle::of_grid(grid).replay(&solution.plan());
            solution
                .plan()
                .write_json(&mut saved, &Options::new())
                .unwrap();
            let moves = solution.moves();
            (
                Some(moves),
                vec![Proven::FewestMoves(moves), Proven::ShortestPlan(moves)],
            )
        }
        GridOutcome::Infeasible(shortage) => {
            assert!(shortage.tokens() < shortage.targets());
            (None, vec![Proven::Infeasible])
        }
    };
    let mut verifier = PlanVerifier::new(Text::new(&saved[..]));
    for proven in proven {
        assert_eq!(verifier.check_grid(grid).unwrap(), Ok(proven), "\n{grid}");
    }
    moves
}

#[test]
fn tiny_grids_match_a_search_over_whole_positions() {
    let mut random = Rng::with_seed(1);
    let mut infeasible = 0;
    for _ in 0..1500 {
        let rows = random.u32(1..=4);
        let columns = random.u32(1..=13 / rows);
        let grid = random_grid(&mut random, rows, columns);
        let fewest = Puzzle::of_grid(&grid).fewest_moves();
        assert_eq!(checked_moves(&grid, Engine::Auto), fewest, "\n{grid}");
        infeasible += u32::from(fewest.is_none());
    }
    assert!((50..750).contains(&infeasible), "{infeasible}");
}

#[test]
fn every_engine_agrees_with_the_grid_method() {
    let mut random = Rng::with_seed(2);
    for _ in 0..150 {
        let (rows, columns) = (random.u32(1..=22), random.u32(1..=22));
        let grid = random_grid(&mut random, rows, columns);
        let fewest = checked_moves(&grid, Engine::Auto);
        for engine in [Engine::Spfa, Engine::Simplex, Engine::Scaling] {
            assert_eq!(checked_moves(&grid, engine), fewest, "{engine}\n{grid}");
        }
    }
}

#[test]
fn grids_of_several_scales_come_with_their_proof() {
    let mut random = Rng::with_seed(3);
    let shapes = [(1, 700), (500, 2), (31, 33), (64, 64), (9, 150)];
    let solved = (shapes.into_iter().cycle().take(150)).filter_map(|(rows, columns)| {
        checked_moves(&random_grid(&mut random, rows, columns), Engine::Auto)
    });
    assert!(solved.count() > 40);
}

/// Builds the network as docs/plans.md describes it, and reads the saved answer in its terms.
#[test]
fn saved_flows_and_potentials_are_optimal_on_the_documented_network() {
    let mut random = Rng::with_seed(4);
    for _ in 0..100 {
        let grid = random_grid(&mut random, 12, 11);
        let squares = (1..=12).flat_map(|row| (1..=11).map(move |column| Square::new(row, column)));
        let floor: Vec<Square> = squares
            .filter(|&square| grid.mark(square) != Mark::Wall)
            .collect();
        let supply = |&square: &Square| {
            i64::from(grid.mark(square) == Mark::Token)
                - i64::from(grid.mark(square) == Mark::Target)
        };
        let mut supplies: Vec<i64> = floor.iter().map(supply).collect();
        let mut arcs = Vec::new();
        for (tail, &Square { row, column }) in floor.iter().enumerate() {
            let around = [
                (row, column + 1),
                (row + 1, column),
                (row, column - 1),
                (row - 1, column),
            ];
            let heads = around
                .iter()
                .filter_map(|&(row, column)| floor.binary_search(&Square::new(row, column)).ok());
            arcs.extend(heads.map(|head| (tail, head, i64::MAX, 1)));
        }
        let spare: i64 = supplies.iter().sum();
        if spare != 0 {
            arcs.extend(
                (0..floor.len())
                    .filter(|&tail| supplies[tail] == 1)
                    .map(|tail| (tail, floor.len(), 1, 0)),
            );
            supplies.push(-spare);
        }
        let mut network = Network::new();
        let nodes: Vec<_> = supplies
            .iter()
            .map(|&supply| network.add_node(supply))
            .collect();
        for &(tail, head, capacity, cost) in &arcs {
            network
                .add_arc(
                    nodes[tail],
                    nodes[head],
                    ArcSpec::new().capacity(capacity).cost(cost),
                )
                .unwrap();
        }

        let mut json = Vec::new();
        grid.solve().unwrap().write_json(&mut json).unwrap();
        let saved: serde_json::Value = serde_json::from_slice(&json).unwrap();
        let Outcome::Optimal(solution) = network.solve().unwrap() else {
            assert_eq!(saved["status"], "infeasible");
            continue;
        };
        assert_eq!(saved["objective"], solution.cost() as i64);
        let number = |key: &str, index: usize| saved[key][index].as_i64().unwrap();
        for (index, &(tail, head, capacity, cost)) in arcs.iter().enumerate() {
            let (flow, reduced) = (
                number("flows", index),
                cost + number("potentials", tail) - number("potentials", head),
            );
            assert!(
                (reduced <= 0 || flow == 0) && (reduced >= 0 || flow == capacity),
                "\n{grid}"
            );
            supplies[tail] -= flow;
            supplies[head] += flow;
        }
        assert!(supplies.iter().all(|&unsent| unsent == 0));
    }
}

#[test]
fn tiny_boards_match_a_search_over_whole_positions() {
    let mut random = Rng::with_seed(5);
    for size in (1..=4).cycle().take(400) {
        let board = random_board(&mut random, size);
        let (puzzle, pairing) = (Puzzle::of_board(&board), board.solve().unwrap());
        puzzle.replay(&board.plan(&pairing).unwrap());
        assert_eq!(puzzle.fewest_moves(), Some(pairing.moves()));
    }
}

#[test]
fn plans_for_crowded_boards_are_legal_and_verify() {
    let mut random = Rng::with_seed(6);
    for size in (0..=40).cycle().take(600).chain([150, 300, 300]) {
        let board = random_board(&mut random, size);
        let pairing = board.solve().unwrap();
        let (plan, mut saved) = (board.plan(&pairing).unwrap(), Vec::new());
        Puzzle::of_board(&board).replay(&plan);
        plan.write_json(&mut saved, &Options::new()).unwrap();
        let verdict = PlanVerifier::new(Text::new(&saved[..]))
            .check_board(&board)
            .unwrap();
        assert_eq!(
            verdict,
            Ok(Proven::ShortestPlan(pairing.moves())),
            "{board:?}"
        );
    }
}

#[test]
fn the_pairing_of_another_board_is_refused() {
    let board = Board::new([1, 2, 3, 4], [3, 1, 4, 2]).unwrap();
    for other in [Board::new([1], [1]), Board::new([1, 2, 3, 4], [1, 2, 3, 4])] {
        assert!(board.plan(&other.unwrap().solve().unwrap()).is_err());
    }
}

/// The coarse levels see through thin walls, so they mislead as to which tokens are spare.
#[test]
fn a_winding_corridor_with_spare_tokens_takes_few_rounds() {
    let mut random = Rng::with_seed(7);
    let grid = Grid::from_fn(99, 100, |Square { row, column }| {
        let door = if row % 4 == 2 { 100 } else { 1 };
        match (random.bool(), row <= 25) {
            _ if row % 2 == 0 && column != door => Mark::Wall,
            (true, true) => Mark::TokenOnTarget,
            (true, false) => Mark::Token,
            (false, true) => Mark::Target,
            (false, false) => Mark::Floor,
        }
    })
    .unwrap();
    let control = Control::new().on_progress(|progress| assert!(progress.done < 60));
    grid.solve_with(&Options::new().control(control)).unwrap();
    assert!(checked_moves(&grid, Engine::Auto).is_some());
}

#[test]
fn writing_a_long_plan_obeys_the_time_limit() {
    let grid: Grid = ("o".repeat(500) + &"x".repeat(500)).parse().unwrap();
    let GridOutcome::Optimal(solution) = grid.solve().unwrap() else {
        panic!("there are tokens enough");
    };
    let late = Options::new().control(Control::new().time_limit(Duration::ZERO));
    let plan = solution.plan();
    let (mut text, mut json) = (Vec::new(), Vec::new());
    for written in [
        plan.write_text(&mut text, &late),
        plan.write_json(&mut json, &late),
    ] {
        assert_eq!(written.unwrap_err().kind(), std::io::ErrorKind::TimedOut);
    }
    assert!(text.ends_with(b"\n"));
    assert!(serde_json::from_slice::<serde_json::Value>(&json).is_err());
}

#[test]
fn limits_are_errors() {
    let never = |_| unreachable!("the size is refused first");
    assert!(matches!(
        Grid::from_fn(u32::MAX, u32::MAX, never),
        Err(Error::TooLarge { .. })
    ));
    assert!(Grid::from_fn(0, 3, never).is_err());
    let late = Options::new().control(Control::new().time_limit(Duration::ZERO));
    assert_eq!(
        "o.x".parse::<Grid>().unwrap().solve_with(&late),
        Err(Error::TimeLimit)
    );
}
