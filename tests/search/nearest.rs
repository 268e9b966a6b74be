use queenflow::search::{Nearest, nearest_queens, random_queens};
use queenflow::{Control, Error};

use crate::search::oracle::{is_peaceful, moves_between, solutions};

/// The answer, checked to be a solution at the distance that it claims.
fn nearest(start: &[u32]) -> Option<Nearest> {
    let nearest = nearest_queens(start, &Control::new()).unwrap()?;
    assert!(is_peaceful(nearest.columns()));
    assert_eq!(nearest.moves(), moves_between(start, nearest.columns()));
    Some(nearest)
}

/// Shifted diagonals, single columns, and seeded boards near a diagonal, shuffled and anywhere.
fn starts(size: u32) -> Vec<Vec<u32>> {
    let mut random = fastrand::Rng::with_seed(size.into());
    let mut starts = vec![(1..=size).rev().collect()];
    for shift in 0..size {
        starts.push((0..size).map(|row| (row + shift) % size + 1).collect());
        starts.push(vec![shift + 1; size as usize]);
        starts.push(
            (1..=size)
                .map(|row| (row + random.u32(0..2)).min(size))
                .collect(),
        );
        starts.push((0..size).map(|_| random.u32(1..=size)).collect());
        let mut shuffled: Vec<u32> = (1..=size).collect();
        random.shuffle(&mut shuffled);
        starts.push(shuffled);
    }
    starts
}

#[test]
fn it_matches_exhaustive_search() {
    for size in 0..=9 {
        let solutions = solutions(size as usize);
        for start in starts(size) {
            let fewest = solutions
                .iter()
                .map(|target| moves_between(&start, target))
                .min();
            assert_eq!(
                nearest(&start).map(|nearest| nearest.moves()),
                fewest,
                "{start:?}"
            );
        }
    }
}

#[test]
fn sixteen_queens_leave_the_diagonal_in_72_moves() {
    // The least possible: the solution's diagonals differ and add up to 0, so at best they are ±1..±8.
    assert_eq!(nearest(&Vec::from_iter(1..=16)).unwrap().moves(), 72);
}

/// Work is counted in branches, which do not depend on the machine. Placing queens under one
/// bound takes about a million on each of these.
#[test]
fn queens_along_a_diagonal_take_few_branches() {
    for (start, moves) in [
        ([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 1, 2], 56),
        ([1, 2, 16, 14, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3], 55),
        ([4, 5, 6, 10, 8, 9, 10, 11, 12, 13, 14, 15, 16, 1, 2, 9], 47),
    ] {
        let control = Control::new().on_progress(|progress| assert!(progress.done < 30_000));
        let nearest = nearest_queens(&start, &control).unwrap().unwrap();
        assert_eq!(nearest.moves(), moves);
    }
}

#[test]
fn a_solution_of_the_largest_size_is_its_own_nearest() {
    let solution = random_queens(32, 1).unwrap().unwrap();
    let nearest = nearest_queens(&solution, &Control::new()).unwrap().unwrap();
    assert_eq!((nearest.moves(), nearest.columns()), (0, &solution[..]));
}

#[test]
fn ties_fall_the_same_way_on_any_number_of_threads() {
    let answers = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| Vec::from_iter(starts(10).iter().take(16).map(|start| nearest(start))))
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn columns_off_the_board_are_refused() {
    for start in [[0, 1, 2, 3], [1, 2, 3, 5], [u32::MAX; 4]] {
        assert!(matches!(
            nearest_queens(&start, &Control::new()),
            Err(Error::Invalid(_))
        ));
    }
}
