//! Assignments against a search of all matchings.

use fastrand::Rng;
use num_bigint::BigInt;
use queenflow::{Assignment, AssignmentOutcome, Exact, FloatAssignment, Matching};

use crate::library::random::{KINDS, cost, count, count_of};

/// The fewest rows left out, and the least cost with that few.
fn best(rows: &[&[f64]], taken: u32) -> (usize, BigInt) {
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
