//! Seeded matrices of many kinds, and a solve that checks its own certificate.

use fastrand::Rng;
use queenflow::{CostMatrix, MatrixOutcome, MatrixPlan, MatrixTask};

pub type Draw = fn(&mut Rng, [f64; 2], [f64; 2]) -> f64;

pub fn squared([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    (a - c).powi(2) + (b - d).powi(2)
}

pub fn one_of<const N: usize>(choices: [f64; N], rng: &mut Rng) -> f64 {
    choices[rng.usize(..N)]
}

/// Each draws an entry, given a point for its row and one for its column.
pub const KINDS: [(&str, Draw); 18] = [
    ("uniform", |rng, _, _| rng.f64() - 0.3),
    ("distances", |_, x, y| squared(x, y).sqrt()),
    ("shifted", |_, x, y| squared(x, [y[0] + 3.0, y[1]])),
    ("line", |_, x, y| (x[0] - y[0]).abs() * 0.1),
    ("kernel", |_, x, y| -(-squared(x, y) / 0.005).exp()),
    ("rank one", |_, x, y| x[0] * y[0]),
    ("sums", |_, x, y| x[0] * 1e3 + y[0]),
    ("zeros", |_, _, _| 0.0),
    ("small integers", |rng, _, _| rng.i32(-2..3).into()),
    ("tenths", |rng, _, _| f64::from(rng.i32(1..9)) * 0.1),
    ("noise", |rng, _, _| rng.f64() * one_of([2e-16, 1e3], rng)),
    ("likelihoods", |rng, _, _| (-600.0 * rng.f64()).exp()),
    ("big M", |rng, _, _| one_of([f64::MAX, rng.f64()], rng)),
    ("gated by big M", |_, x, y| match squared(x, y) {
        near @ ..0.01 => near,
        _ => f64::MAX,
    }),
    ("both extremes", |rng, _, _| {
        one_of([f64::MAX, f64::MIN, 5e-324, -5e-324, -0.0, 1.0], rng)
    }),
    ("far down", |rng, _, _| {
        one_of([1e30, 2e30, rng.f64() * 1e-300, 5e-324], rng)
    }),
    ("half forbidden", |rng, _, _| {
        one_of([f64::INFINITY, rng.f64()], rng)
    }),
    ("mostly forbidden", |_, x, y| match squared(x, y) {
        near @ ..0.06 => near,
        _ => f64::INFINITY,
    }),
];

/// Row-major costs. When maximising, the other infinity forbids.
pub fn matrix(rng: &mut Rng, draw: Draw, shape: (usize, usize), maximize: bool) -> Vec<f64> {
    let mut points = |count| Vec::from_iter((0..count).map(|_| [rng.f64(), rng.f64()]));
    let (rows, columns) = (points(shape.0), points(shape.1));
    let pairs = rows
        .iter()
        .flat_map(|x| columns.iter().map(move |y| (*x, *y)));
    let turn = |cost: f64| {
        if maximize && cost.is_infinite() {
            -cost
        } else {
            cost
        }
    };
    pairs.map(|(x, y)| turn(draw(rng, x, y))).collect()
}

/// Solves with potentials and without, and checks the certificate. `None` if infeasible.
pub fn solved(matrix: CostMatrix<'_>, task: MatrixTask<'_>, case: &str) -> Option<MatrixPlan> {
    let plain = matrix.solve(task).unwrap();
    let matrix = matrix.with_potentials(true);
    let proved = matrix.solve(task).unwrap();
    assert_eq!(matrix.check(task, &proved), Ok(()), "{case}: {matrix:?}");
    match (plain, proved) {
        (MatrixOutcome::Optimal(plain), MatrixOutcome::Optimal(proved)) => {
            assert_eq!(plain.shipments(), proved.shipments(), "{case}: {matrix:?}");
            Some(proved)
        }
        (plain, proved) => {
            assert_eq!(plain, proved, "{case}: {matrix:?}");
            None
        }
    }
}
