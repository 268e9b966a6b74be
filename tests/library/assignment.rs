//! Assignments against a search of all matchings.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use num_bigint::BigInt;
use queenflow::{Assignment, AssignmentOutcome, Exact, FloatAssignment, Matching};
use queenflow::{Control, Engine, Options};

use crate::library::random::{KINDS, cost, count, count_of};

/// The fewest rows left out, and the least cost with that few.
pub fn best(rows: &[&[f64]], taken: u32) -> (usize, BigInt) {
    let Some((row, rest)) = rows.split_first() else {
        return (0, BigInt::ZERO);
    };
    let open = (0..row.len()).filter(|&column| taken >> column & 1 == 0 && row[column].is_finite());
    let matched = open.map(|column| {
        let (left_out, total) = best(rest, taken | 1 << column);
        (left_out, total + count(row[column]))
    });
    let (left_out, total) = best(rest, taken);
    matched.fold((left_out + 1, total), Ord::min)
}

fn assert_best<Cost: Clone + Into<Exact>>(rows: &[&[f64]], matching: &Matching<Cost>) {
    let number = |value: &Cost| count_of(&value.clone().into());
    let pairs = matching.pairs();
    assert_eq!(
        (rows.len() - pairs.len(), number(&matching.cost())),
        best(rows, 0)
    );
    let prices = [matching.row_prices(), matching.column_prices()];
    let prices = prices.map(|prices| prices.iter().map(number).collect::<Vec<_>>());
    for (row, costs) in rows.iter().enumerate() {
        for (column, &cost) in costs.iter().enumerate().filter(|cell| cell.1.is_finite()) {
            let sum = &prices[0][row] + &prices[1][column];
            assert!(sum == count(cost) || (sum < count(cost) && !pairs.contains(&(row, column))));
        }
    }
    for (side, prices) in prices.iter().enumerate() {
        let is_free = |index: &usize| pairs.iter().all(|pair| [pair.0, pair.1][side] != *index);
        for index in (0..prices.len()).filter(is_free) {
            assert_eq!(Some(&prices[index]), prices.iter().max());
        }
    }
}

#[test]
fn both_kinds_find_the_best_matching_and_its_prices() {
    for seed in 0..40 * KINDS {
        let mut rng = Rng::with_seed(seed);
        let (height, width, forbidden) = (rng.usize(0..5), rng.usize(1..5), rng.f64() * 0.7);
        let mut whole = Assignment::new(height, width).unwrap();
        let mut cells = [(); 2].map(|()| Vec::new());
        for cell in 0..height * width {
            let mut costs = [f64::INFINITY; 2];
            if rng.f64() > forbidden {
                let small = rng.i32(-5..9);
                whole.allow(cell / width, cell % width, small).unwrap();
                costs = [small.into(), cost(&mut rng, seed)];
            }
            cells[0].push(costs[0]);
            cells[1].push(costs[1]);
        }
        let floats = FloatAssignment::dense(height, width, &cells[1]).unwrap();
        let rows = cells
            .each_ref()
            .map(|cells| cells.chunks(width).collect::<Vec<_>>());
        assert_best(&rows[0], &whole.solve_partial().unwrap());
        assert_best(&rows[1], &floats.solve_partial().unwrap());
        let outcomes = (whole.solve().unwrap(), floats.solve().unwrap());
        assert_eq!(
            (whole.verify(&outcomes.0), floats.verify(&outcomes.1)),
            (Ok(()), Ok(()))
        );
        match &outcomes {
            (AssignmentOutcome::Optimal(first), AssignmentOutcome::Optimal(second)) => {
                assert_best(&rows[0], first);
                assert_best(&rows[1], second);
            }
            _ => assert!(height - best(&rows[0], 0).0 < height.min(width)),
        }
    }
}

#[test]
fn the_outcome_of_another_matrix_is_rejected() {
    let dense = |columns, costs: &[usize]| Assignment::dense(2, columns, costs).unwrap();
    let outcome = dense(2, &[1, 5, 5, 1]).solve().unwrap();
    for other in [
        dense(2, &[1, 0, 0, 1]),
        dense(2, &[2, 5, 5, 1]),
        dense(1, &[1, 5]),
    ] {
        assert!(other.verify(&outcome).is_err());
    }
    let empty = Assignment::new(2, 2).unwrap();
    assert!(empty.verify(&outcome).is_err());
    assert!(dense(2, &[0; 4]).verify(&empty.solve().unwrap()).is_err());
    let partial = AssignmentOutcome::Optimal(empty.solve_partial().unwrap());
    assert!(empty.verify(&partial).is_err());
}

#[test]
fn a_bad_matrix_is_refused_with_its_cause() {
    let short = Assignment::dense(2, 3, &[1; 5]).unwrap_err();
    assert_eq!(short.to_string(), "a matrix of 2 by 3 needs 6 costs, not 5");
    let unknown = FloatAssignment::dense(1, 2, &[0.5, f64::NAN]).unwrap_err();
    assert_eq!(unknown.to_string(), "the cost of the pair (0, 1) is NaN");
}

/// Options that note what the progress reports count.
fn watched(engine: Engine) -> (Options, Arc<Mutex<BTreeSet<&'static str>>>) {
    let units = Arc::new(Mutex::new(BTreeSet::new()));
    let seen = Arc::clone(&units);
    let control = Control::new().on_progress(move |progress| {
        seen.lock().unwrap().insert(progress.unit);
    });
    (Options::new().engine(engine).control(control), units)
}

#[test]
fn a_matrix_reaches_the_engine_for_matrices_unless_another_is_named() {
    let (side, mut rng) = (60, Rng::with_seed(1));
    let whole: Vec<i64> = (0..side * side).map(|_| rng.i64(0..1000)).collect();
    let doubles: Vec<f64> = whole.iter().map(|&cost| cost as f64).collect();
    let reports = |solve: &dyn Fn(Options), engine| {
        let (options, units) = watched(engine);
        solve(options);
        units.lock().unwrap().contains("pivots")
    };
    let solve_whole = |options| {
        let assignment = Assignment::dense(side, side, &whole).unwrap();
        assignment.options(options).solve().unwrap();
    };
    let solve_doubles = |options| {
        let assignment = FloatAssignment::dense(side, side, &doubles).unwrap();
        assignment.options(options).solve_partial().unwrap();
    };
    for solve in [&solve_whole as &dyn Fn(Options), &solve_doubles] {
        assert!(!reports(solve, Engine::Auto) && reports(solve, Engine::Simplex));
    }
}

#[test]
fn a_matrix_and_its_list_of_pairs_have_the_same_optimum() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (height, width) = (rng.usize(0..9), rng.usize(0..9));
        let most = [3, 1 << 40, i64::MAX.into(), 1 << 70][rng.usize(..4)];
        let costs: Vec<i128> = (0..height * width)
            .map(|_| rng.i128(-most..=most))
            .collect();
        let mut dense = Assignment::dense(height, width, &costs).unwrap();
        let mut listed = Assignment::new(height, width).unwrap();
        for (cell, &cost) in costs.iter().enumerate() {
            listed.allow(cell / width, cell % width, cost).unwrap();
            if rng.u8(..16) == 0 {
                let again = rng.i128(-2 * most..=2 * most);
                for assignment in [&mut dense, &mut listed] {
                    assignment.allow(cell / width, cell % width, again).unwrap();
                }
            }
        }
        let outcome = dense.solve().unwrap();
        assert_eq!(
            (listed.verify(&outcome), dense.verify(&outcome)),
            (Ok(()), Ok(())),
            "seed {seed}"
        );
        let partial = AssignmentOutcome::Optimal(dense.solve_partial().unwrap());
        assert_eq!(partial, outcome, "seed {seed}");
    }
}
