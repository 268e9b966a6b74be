//! Sparse assignments against a search of all matchings, their proofs, and the network simplex.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use num_bigint::BigInt;
use queenflow::{Assignment, AssignmentOutcome, Exact, FloatAssignment, MatrixEntry};
use queenflow::{Control, Engine, Error, Matching, Options, SparseCostMatrix};

use crate::library::assignment::best;
use crate::library::random::{KINDS, cost, count_of};

/// `SPARSE_ROUNDS` multiplies the number of random problems.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("SPARSE_ROUNDS").map_or(1, |text| text.parse().unwrap())
}

/// A row, a column and a cost.
type Pair<Cost> = (usize, usize, Cost);

struct Rows<Cost> {
    starts: Vec<usize>,
    columns: Vec<usize>,
    costs: Vec<Cost>,
    width: usize,
}

impl<Cost: MatrixEntry> Rows<Cost> {
    /// Takes pairs in any order.
    fn new((height, width): (usize, usize), mut pairs: Vec<Pair<Cost>>) -> Self {
        pairs.sort_by_key(|pair| pair.0);
        let start = |row| pairs.partition_point(|pair| pair.0 < row);
        Self {
            starts: (0..=height).map(start).collect(),
            columns: pairs.iter().map(|pair| pair.1).collect(),
            costs: pairs.iter().map(|pair| pair.2).collect(),
            width,
        }
    }

    fn matrix(&self) -> SparseCostMatrix<'_> {
        SparseCostMatrix::from_rows(&self.starts, &self.columns, &self.costs, self.width).unwrap()
    }
}

/// The outcome, once its proof has passed.
fn solved(matrix: &SparseCostMatrix<'_>, seed: u64) -> Option<Matching<Exact>> {
    let outcome = matrix.solve().unwrap();
    assert_eq!(matrix.verify(&outcome), Ok(()), "seed {seed}");
    match outcome {
        AssignmentOutcome::Optimal(matching) => Some(matching),
        AssignmentOutcome::Infeasible { .. } => None,
    }
}

#[test]
fn small_problems_have_the_best_of_all_matchings() {
    for seed in seeds(50 * KINDS) {
        let mut rng = Rng::with_seed(seed);
        let (height, width, maximize) = (rng.usize(0..6), rng.usize(1..6), rng.bool());
        let sign = if maximize { -1.0 } else { 1.0 };
        let (mut least, mut pairs) = (vec![f64::INFINITY; height * width], Vec::new());
        for _ in 0..rng.usize(..=2 * height * width) {
            let cell = rng.usize(..least.len());
            let cost = [f64::INFINITY, cost(&mut rng, seed)][rng.usize(..8).min(1)];
            least[cell] = least[cell].min(cost);
            pairs.push((cell / width, cell % width, sign * cost));
        }
        let (left_out, total) = best(&least.chunks(width).collect::<Vec<_>>(), 0);
        let total = total * BigInt::from(sign as i8);
        let rows = Rows::new((height, width), pairs);
        let matrix = rows.matrix().maximize(maximize);
        let partial = matrix.solve_partial().unwrap();
        let found = (height - partial.pairs().len(), count_of(&partial.cost()));
        assert_eq!(found, (left_out, total), "seed {seed}");
        let is_full = height - left_out == height.min(width);
        assert_eq!(solved(&matrix, seed), is_full.then_some(partial));
    }
}

/// Pairs that make the shortest paths long, so that the auction runs: bands, chains, near neighbours
/// among uneven crowds, and random ones. Each comes with a distance. Some leave no full matching.
fn hard_pairs(rng: &mut Rng) -> ((usize, usize), Vec<Pair<f64>>) {
    let height = rng.usize(120..200);
    let width = height + [0, 0, 1, rng.usize(..30)][rng.usize(..4)];
    let (kind, reach, has_diagonal) = (rng.u8(..4), rng.usize(3..9), rng.u8(..4) > 0);
    let mut pairs = Vec::new();
    for row in 0..height {
        let first = [row.saturating_sub(reach / 2), row + 1, row * row / width, 0][kind as usize];
        for near in first..width.min(first + reach) {
            let column = if kind == 3 { rng.usize(..width) } else { near };
            let distance = [column as f64 * row as f64, 50.0 * rng.f64()][usize::from(kind > 0)];
            pairs.push((row, column, distance));
        }
        pairs.extend(has_diagonal.then_some((row, row, 500.0)));
    }
    if rng.bool() {
        return ((height, width), pairs);
    }
    let turned = pairs.iter().map(|pair| (pair.1, pair.0, pair.2));
    ((width, height), turned.collect())
}

#[test]
fn hard_problems_in_doubles_come_with_their_proof() {
    for seed in seeds(6 * KINDS) {
        let mut rng = Rng::with_seed(seed);
        let (shape, mut pairs) = hard_pairs(&mut rng);
        let (scale, share_of_odd) = (cost(&mut rng, seed) / 1e6, rng.f64().powi(6));
        for pair in &mut pairs {
            let is_odd = rng.f64() < share_of_odd;
            pair.2 = [pair.2 * scale, cost(&mut rng, seed)][usize::from(is_odd)];
        }
        let rows = Rows::new(shape, pairs);
        solved(&rows.matrix().maximize(rng.u8(..4) == 0), seed);
    }
}

#[test]
fn hard_problems_in_integers_cost_what_the_simplex_finds() {
    for seed in seeds(48) {
        let mut rng = Rng::with_seed(seed);
        let ((height, width), pairs) = hard_pairs(&mut rng);
        let (offset, scale) =
            [(0, 0.1), (-99, 1e3), (0, 1e7), (i64::MIN, 1.0), (0, 1e17)][rng.usize(..5)];
        let whole =
            |(row, column, cost): (_, _, f64)| (row, column, offset + (cost * scale) as i64);
        let pairs: Vec<_> = pairs.into_iter().map(whole).collect();
        let simplex = Options::new().engine(Engine::Simplex);
        let mut listed = Assignment::new(height, width).unwrap().options(simplex);
        for &(row, column, cost) in &pairs {
            listed.allow(row, column, cost).unwrap();
        }
        let expected = listed.solve_partial().unwrap();
        let rows = Rows::new((height, width), pairs.clone());
        let is_full = expected.pairs().len() == height.min(width);
        let cost = solved(&rows.matrix(), seed).map(|matching| matching.cost());
        assert_eq!(cost, is_full.then(|| expected.cost().into()), "seed {seed}");

        let found = listed.options(Options::new()).solve_partial().unwrap();
        let size_and_cost = |matching: &Matching| (matching.pairs().len(), matching.cost());
        assert_eq!(
            size_and_cost(&found),
            size_and_cost(&expected),
            "seed {seed}"
        );
        let prices = [found.row_prices(), found.column_prices()];
        for (row, column, cost) in pairs {
            assert!(
                prices[0][row] + prices[1][column] <= i128::from(cost),
                "seed {seed}"
            );
        }
        for (side, prices) in prices.into_iter().enumerate() {
            let mut free: Vec<_> = prices.iter().map(Some).collect();
            for pair in found.pairs() {
                free[[pair.0, pair.1][side]] = None;
            }
            let highest = prices.iter().max();
            assert!(
                free.iter()
                    .all(|&price| price.is_none() || price == highest)
            );
        }
    }
}

#[test]
fn the_ends_of_the_integers_are_exact_both_ways() {
    let costs = [i64::MIN, i64::MIN + 1, i64::MAX, i64::MAX];
    let matrix = SparseCostMatrix::from_rows(&[0u8, 2, 4], &[0, 1, 0, 1], &costs, 2).unwrap();
    for (maximize, total) in [(false, -1), (true, 0)] {
        let matching = solved(&matrix.clone().maximize(maximize), 0).unwrap();
        assert_eq!(matching.cost(), total.into());
    }
}

#[test]
fn named_engines_agree_on_lists_of_doubles() {
    for seed in seeds(5 * KINDS) {
        let mut rng = Rng::with_seed(seed);
        let (height, width) = (rng.usize(1..7), rng.usize(1..7));
        let mut listed = FloatAssignment::new(height, width).unwrap();
        for _ in 0..10 {
            let (row, column) = (rng.usize(..height), rng.usize(..width));
            listed.allow(row, column, cost(&mut rng, seed)).unwrap();
        }
        let named = listed
            .clone()
            .options(Options::new().engine(Engine::Simplex));
        assert_eq!(listed.verify(&named.solve().unwrap()), Ok(()));
        let [one, other] = [listed, named].map(|list| list.solve_partial().unwrap().cost());
        assert_eq!(one, other, "seed {seed}");
    }
}

/// Each row would rather have one of the next columns, which in the end it cannot.
fn chain(length: usize, width: usize) -> Rows<i32> {
    let row = |row| (row..width.min(row + 4)).map(move |column| (row, column));
    let cost = |(row, column)| {
        (
            row,
            column,
            if row == column {
                999
            } else {
                (row * column % 97) as i32
            },
        )
    };
    Rows::new(
        (length, length),
        (0..length).flat_map(row).map(cost).collect(),
    )
}

#[test]
fn a_price_war_ends_early_and_can_be_cancelled() {
    let length = 6000;
    // A report comes every 2¹⁸ steps. An unchecked war on these takes more than a hundred.
    for (width, cost) in [(length, Some(999 * length as i128)), (length - 1, None)] {
        let reports = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&reports);
        let control = Control::new().cancel_when(move || counted.fetch_add(1, Relaxed) > 12);
        let found = solved(&chain(length, width).matrix().control(control), 0);
        assert_eq!(found.map(|matching| matching.cost()), cost.map(Exact::from));
    }
    let reports = AtomicUsize::new(0);
    let control = Control::new().cancel_when(move || reports.fetch_add(1, Relaxed) > 0);
    let stopped = chain(length, length).matrix().control(control).solve();
    assert_eq!(stopped, Err(Error::Cancelled));
}

#[test]
fn the_outcome_of_another_problem_is_rejected() {
    let matrix = |costs| SparseCostMatrix::from_rows(&[0, 2, 4], &[0, 1, 0, 1], costs, 2).unwrap();
    let own = matrix(&[1f32, 5.0, 5.0, 1.0]);
    let outcome = own.solve().unwrap();
    assert_eq!(own.verify(&outcome), Ok(()));
    for other in [
        matrix(&[1.0, 0.0, 0.0, 1.0]),
        matrix(&[f32::INFINITY, 5.0, 5.0, 1.0]),
        matrix(&[1.0, f32::NEG_INFINITY, 5.0, 1.0]),
        own.maximize(true),
    ] {
        assert!(other.verify(&outcome).is_err());
    }
}

#[test]
fn bad_rows_are_refused_with_their_cause() {
    let cause = |starts: &[i64], columns: &[i64], costs: &[f64]| {
        let matrix = SparseCostMatrix::from_rows(starts, columns, costs, 2);
        matrix
            .and_then(|matrix| matrix.solve())
            .unwrap_err()
            .to_string()
    };
    let unsorted = "the starts of the rows must rise from 0 to 2, the number of entries";
    for starts in [&[][..], &[1, 2], &[0, 1], &[0, 3, 2], &[0, -1, 2]] {
        assert_eq!(cause(starts, &[0, 1], &[1.0; 2]), unsorted);
    }
    for column in [2, -1, 1 << 32] {
        assert_eq!(
            cause(&[0, 2], &[0, column], &[1.0; 2]),
            "entry 1 is in none of the 2 columns"
        );
    }
    assert_eq!(
        cause(&[0, 2], &[0, 1], &[1.0]),
        "2 entries need as many costs, not 1"
    );
    assert_eq!(
        cause(&[0, 1], &[1], &[f64::NAN]),
        "the cost of the pair (0, 1) is NaN"
    );
    let vast = SparseCostMatrix::from_rows(&[0], &[], &[0; 0], usize::MAX);
    assert!(matches!(vast, Err(Error::TooLarge { .. })));
}
