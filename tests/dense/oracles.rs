//! Optima against brute force, the general engine and the checker.

use fastrand::Rng;
use queenflow::{ArcSpec, CostMatrix, Exact, MatrixOutcome, MatrixTask, Network, Outcome};

use crate::dense::kinds::{KINDS, matrix, solved};

/// The totals of all matchings with `pairs` pairs, from the first of `rows` on.
fn totals(rows: &[&[f64]], used: u32, pairs: usize) -> Vec<Exact> {
    let [row, rest @ ..] = rows else {
        return Vec::from_iter((pairs == 0).then(|| Exact::from(0)));
    };
    let mut all = if pairs <= rest.len() {
        totals(rest, used, pairs)
    } else {
        Vec::new()
    };
    for column in (0..row.len()).filter(|column| pairs > 0 && used >> column & 1 == 0) {
        if let Some(cost) = Exact::from_f64(row[column]) {
            let others = totals(rest, used | 1 << column, pairs - 1);
            all.extend(others.into_iter().map(|total| total + cost.clone()));
        }
    }
    all
}

fn best(totals: impl Iterator<Item = Exact>, maximize: bool) -> Option<Exact> {
    if maximize { totals.max() } else { totals.min() }
}

#[test]
fn small_assignments_match_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (kind, draw) in KINDS {
        for _ in 0..60 {
            let (rows, columns, maximize) = (rng.usize(1..6), rng.usize(1..6), rng.bool());
            let costs = matrix(&mut rng, draw, (rows, columns), maximize);
            let lines: Vec<_> = costs.chunks(columns).collect();
            let matrix = CostMatrix::row_major(&costs, rows, columns)
                .unwrap()
                .maximize(maximize);
            let plan = solved(matrix.clone(), MatrixTask::Assign, kind);
            let all = totals(&lines, 0, rows.min(columns)).into_iter();
            assert_eq!(
                plan.map(|plan| plan.cost()),
                best(all, maximize),
                "{kind}: {costs:?}"
            );

            let limit = costs[0].clamp(f64::MIN, f64::MAX);
            let net = |total: Exact, pairs: usize| {
                total - Exact::from_f64(limit).unwrap() * Exact::from(pairs as i128)
            };
            let plan = solved(matrix, MatrixTask::AssignWithin(limit), kind).unwrap();
            let all = (0..=rows.min(columns)).flat_map(|pairs| {
                totals(&lines, 0, pairs)
                    .into_iter()
                    .map(move |total| net(total, pairs))
            });
            let found = net(plan.cost(), plan.shipments().len());
            assert_eq!(Some(found), best(all, maximize), "{kind}: {costs:?}");
        }
    }
}

fn general_optimum(costs: &[i64], supplies: &[u64], demands: &[u64]) -> Exact {
    let mut network = Network::new();
    let rows = Vec::from_iter(supplies.iter().map(|&units| network.add_node(units as i64)));
    let columns = Vec::from_iter(
        demands
            .iter()
            .map(|&units| network.add_node(-(units as i64))),
    );
    for (place, &cost) in costs.iter().enumerate() {
        let (row, column) = (rows[place / columns.len()], columns[place % columns.len()]);
        network
            .add_arc(row, column, ArcSpec::new().cost(cost))
            .unwrap();
    }
    let Outcome::Optimal(solution) = network.solve().unwrap() else {
        panic!("every pair is allowed");
    };
    solution.cost().into()
}

#[test]
fn whole_costs_match_the_general_engine() {
    let mut rng = Rng::with_seed(2);
    for round in 0..62 {
        let is_square = round % 2 == 0;
        let rows = rng.usize(1..40);
        let columns = if is_square { rows } else { rng.usize(1..90) };
        // Doubles cannot tell the costs of the last two ranges apart.
        let ranges = [
            0..=3,
            -999..=999,
            i64::MIN..=i64::MAX,
            i64::MIN..=i64::MIN + 99,
            (1 << 53) - 4..=(1 << 53) + 4,
        ];
        let range = &ranges[round % ranges.len()];
        let costs = Vec::from_iter((0..rows * columns).map(|_| rng.i64(range.clone())));
        let (mut supplies, mut demands) = (vec![0; rows], vec![0; columns]);
        for _ in 0..2 * rows {
            let units = rng.u64(1..4);
            supplies[rng.usize(..rows)] += units;
            demands[rng.usize(..columns)] += units;
        }
        let matrix = CostMatrix::row_major(&costs, rows, columns).unwrap();
        let plan = solved(
            matrix.clone(),
            MatrixTask::TransportUnits(&supplies, &demands),
            "whole",
        );
        assert_eq!(
            plan.unwrap().cost(),
            general_optimum(&costs, &supplies, &demands)
        );
        if is_square {
            let (plan, ones) = (solved(matrix, MatrixTask::Assign, "whole"), vec![1; rows]);
            assert_eq!(plan.unwrap().cost(), general_optimum(&costs, &ones, &ones));
        }
    }
}

#[test]
fn every_kind_and_shape_has_a_certificate() {
    let mut rng = Rng::with_seed(3);
    for (kind, draw) in KINDS {
        for (rows, columns) in [(16, 16), (50, 50), (3, 270), (90, 9), (20, 23)] {
            let maximize = rng.bool();
            let costs = matrix(&mut rng, draw, (rows, columns), maximize);
            let matrix = CostMatrix::row_major(&costs, rows, columns)
                .unwrap()
                .maximize(maximize);
            let [a, b] = [rows, columns].map(|count| {
                let weights = Vec::from_iter((0..count).map(|_| rng.f64().powi(40)));
                let total: f64 = weights.iter().sum();
                Vec::from_iter(weights.iter().map(|weight| weight / total))
            });
            for task in [
                MatrixTask::Assign,
                MatrixTask::AssignWithin(0.05),
                MatrixTask::TransportWeights(&a, &b),
            ] {
                solved(matrix.clone(), task, kind);
            }
        }
    }
}

/// Large enough for shortlists, sketches and the auction. The exact stage proves each plan again,
/// and must find nothing to change; the checker would take too long on so many pairs.
#[test]
fn large_assignments_need_no_mending() {
    let mut rng = Rng::with_seed(6);
    for (round, (kind, draw)) in KINDS.into_iter().enumerate() {
        let other = [
            (260, 260, MatrixTask::AssignWithin(0.05)),
            (280, 250, MatrixTask::Assign),
        ];
        for (rows, columns, task) in [(260, 260, MatrixTask::Assign), other[round % 2]] {
            let costs = matrix(&mut rng, draw, (rows, columns), false);
            let matrix = CostMatrix::row_major(&costs, rows, columns).unwrap();
            let [plain, proved] = [false, true].map(|with_potentials| {
                match matrix
                    .clone()
                    .with_potentials(with_potentials)
                    .solve(task)
                    .unwrap()
                {
                    MatrixOutcome::Optimal(plan) => Some(plan.shipments().to_vec()),
                    infeasible => {
                        assert_eq!(matrix.check(task, &infeasible), Ok(()));
                        None
                    }
                }
            });
            assert_eq!(plain, proved, "{kind}");
        }
    }
}
