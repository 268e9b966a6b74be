//! Each way to an assignment, on the costs that take it. The oracle is the check in big integers.

use std::ops::Range;

use fastrand::Rng;
use queenflow::{CostMatrix, MatrixOutcome, MatrixTask};

use crate::dense::kinds::{Draw, KINDS, matrix, one_of, solved, squared};

fn on_lattice(point: [f64; 2], side: f64) -> [f64; 2] {
    point.map(|coordinate| (coordinate * side).floor())
}

fn blocks([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    (a - c).abs() + (b - d).abs()
}

fn band(x: [f64; 2], y: [f64; 2]) -> f64 {
    (squared(x, y).sqrt() * 25.0).floor().min(4.0)
}

fn gated(cost: f64, gate: f64, big_m: f64) -> f64 {
    if cost < gate { cost } else { big_m }
}

const EVERYDAY: [(&str, Draw); 15] = [
    ("bands", |_, x, y| 15.0 * band(x, y) - 20.0),
    ("decimal bands", |_, x, y| 0.1 * band(x, y)),
    ("rounded to tenths", |_, x, y| {
        (squared(x, y).sqrt() * 40.0).round() / 10.0 - 0.3
    }),
    ("gated tenths", |_, x, y| {
        gated(10.0 + band(x, y) / 10.0, 10.35, 1e5)
    }),
    ("bands and a few others", |rng, x, y| match rng.u32(..500) {
        0 => band(x, y) - rng.f64() * one_of([1e-15, 0.7], rng),
        _ => band(x, y),
    }),
    ("gated bands", |_, x, y| gated(band(x, y), 3.0, 1e5)),
    ("two costs", |_, x, y| {
        gated(0.3, 0.4 - 20.0 * squared(x, y), 0.7)
    }),
    ("pixels", |_, x, y| {
        blocks(on_lattice(x, 20.0), on_lattice(y, 30.0))
    }),
    ("pixels far apart", |_, x, y| {
        blocks(on_lattice(x, 5.0), on_lattice(y, 100.0))
    }),
    ("gated", |_, x, y| gated(squared(x, y).sqrt(), 0.06, 1e5)),
    ("widely gated", |_, x, y| gated(squared(x, y), 0.03, 1e5)),
    ("gated twins", |_, x, y| {
        let cost = squared(on_lattice(x, 15.0), on_lattice(y, 15.0)).sqrt();
        gated(cost + 0.1, 2.0, 1e5)
    }),
    ("gated near ties", |_, x, y| {
        gated(blocks(x, y) * 0.3, 0.04, 1e5)
    }),
    ("overlaps", |_, x, y| (squared(x, y) * 150.0).min(1.0)),
    ("forbidden whole", |rng, _, _| {
        gated(rng.i32(..).rem_euclid(40).into(), 6.0, f64::INFINITY)
    }),
];

/// Each kind in `rounds` shapes, with either goal and layout, and sometimes a limit.
fn try_kinds(kinds: &[(&str, Draw)], sides: Range<usize>, rounds: usize, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    for &(kind, draw) in kinds {
        for round in 0..rounds {
            let long = rng.usize(sides.clone());
            let (rows, columns) = match round % 3 {
                0 => (long, long),
                1 => (long, rng.usize(1..=long)),
                _ => (long - rng.usize(..long.min(9)), long),
            };
            let (maximize, mut costs) =
                (rng.bool(), matrix(&mut rng, draw, (rows, columns), false));
            if maximize {
                costs.iter_mut().for_each(|cost| *cost = -*cost);
            }
            let matrix = match rng.bool() {
                true => CostMatrix::row_major(&costs, rows, columns),
                false => CostMatrix::column_major(&costs, columns, rows),
            };
            let task = match costs[0] {
                limit if limit.is_finite() && rng.u8(..4) == 0 => MatrixTask::AssignWithin(limit),
                _ => MatrixTask::Assign,
            };
            let case = format!("{kind}, seed {seed}, round {round}");
            solved(matrix.unwrap().maximize(maximize), task, &case);
        }
    }
}

#[test]
fn tiny_matrices_are_solved_exactly() {
    try_kinds(&[&KINDS[..], &EVERYDAY].concat(), 1..20, 12, 1);
    try_kinds(&EVERYDAY, 20..34, 3, 2);
}

#[test]
fn small_matrices_are_solved_exactly() {
    try_kinds(&KINDS, 33..50, 1, 3);
    try_kinds(&EVERYDAY, 33..100, 3, 4);
}

#[test]
fn ties_and_gates_in_large_matrices_are_solved_exactly() {
    try_kinds(&EVERYDAY, 257..280, 2, 5);
}

#[test]
fn tall_matrices_are_solved_exactly_in_any_order() {
    let mut rng = Rng::with_seed(6);
    for (rows, columns) in [(900, 3), (3200, 21), (480, 140)] {
        for (levels, slope) in [(3, 0), (1 << 30, 0), (1 << 30, 1), (1 << 30, -1)] {
            let noise = Vec::from_iter((0..rows * columns).map(|_| rng.i32(0..levels) / 2));
            let cost =
                |index: usize| noise[index] + slope * (index / columns) as i32 * (levels >> 12);
            let costs = Vec::from_iter((0..rows * columns).map(cost));
            let matrix = CostMatrix::row_major(&costs, rows, columns).unwrap();
            assert!(solved(matrix, MatrixTask::Assign, "tall").is_some());
        }
    }
}

/// Most pairs are gated, but the others are too many for the sparse engine.
#[test]
fn a_gate_with_many_pairs_stays_dense() {
    let (mut rng, (rows, columns)) = (Rng::with_seed(9), (40, 70_000));
    let draw = |_| gated(rng.f64(), 0.11, 2.0);
    let costs = Vec::from_iter((0..rows * columns).map(draw));
    let matrix = CostMatrix::row_major(&costs, rows, columns).unwrap();
    let Ok(MatrixOutcome::Optimal(plan)) = matrix.solve(MatrixTask::Assign) else {
        panic!("no pair is forbidden");
    };
    assert_eq!(plan.shipments().len(), rows);
    // With so many columns, no two rows have the same cheapest one.
    for (pair, row) in plan.shipments().iter().zip(costs.chunks(columns)) {
        assert!(row.iter().all(|&cost| cost >= row[pair.column]));
    }
}

#[test]
fn things_that_barely_moved_keep_their_partners() {
    let mut rng = Rng::with_seed(7);
    let points = Vec::from_iter((0..300).map(|_| [rng.f64(), rng.f64()]));
    let moved = Vec::from_iter(points.iter().map(|[x, y]| [x + rng.f64() * 0.004, *y]));
    let pairs = points
        .iter()
        .flat_map(|x| moved.iter().map(|y| squared(*x, *y)));
    let costs = Vec::from_iter(pairs);
    let matrix = CostMatrix::row_major(&costs, 300, 300).unwrap();
    assert!(solved(matrix, MatrixTask::Assign, "moved").is_some());
}

/// A tiny matrix is first tried with no survey of its range.
#[test]
fn tiny_matrices_may_hold_any_numbers() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..150 {
        let (rows, columns, maximize) = (rng.usize(1..4), rng.usize(1..4), rng.bool());
        let mut signed = |sizes| one_of(sizes, &mut rng) * one_of([1.0, 1.0, -1.0], &mut rng);
        let edge = 2f64.powi(960);
        let sizes = [1.0, edge, edge.next_up(), edge.next_down(), f64::MAX];
        let doubles = Vec::from_iter((0..rows * columns).map(|_| signed(sizes)));
        let double_limit = signed(sizes);
        let whole_limit = signed([
            0.5,
            9007199254740991.0,
            9007199254740992.0,
            9007199254740994.0,
            1e30,
        ]);
        let mut whole = || ((1 << 53) * i64::from(rng.i8(-1..=1))) + rng.i64(-2..=2);
        let wholes = Vec::from_iter((0..rows * columns).map(|_| whole()));
        for (matrix, limit) in [
            (CostMatrix::row_major(&doubles, rows, columns), double_limit),
            (CostMatrix::row_major(&wholes, rows, columns), whole_limit),
        ] {
            let matrix = matrix.unwrap().maximize(maximize);
            for task in [MatrixTask::Assign, MatrixTask::AssignWithin(limit)] {
                assert!(solved(matrix.clone(), task, "edges").is_some());
            }
        }
    }
}
