use std::collections::HashSet;

use queenflow::Error;
use queenflow::search::{queens, random_queens};

use crate::search::oracle::is_peaceful;

#[test]
fn every_size_but_two_and_three_has_a_solution() {
    for size in (0..200).chain([999, 1000, 100_001]) {
        for found in [queens(size), random_queens(size, size as u64)] {
            match found.unwrap() {
                Some(columns) => assert!(columns.len() == size && is_peaceful(&columns), "{size}"),
                None => assert!(size == 2 || size == 3),
            }
        }
    }
}

#[test]
fn seeds_reach_all_of_eight_queens() {
    let found: HashSet<_> = (0..5000)
        .map(|seed| random_queens(8, seed).unwrap().unwrap())
        .collect();
    assert_eq!(found.len(), 92);
}

#[test]
fn sizes_past_the_limit_are_refused() {
    for size in [1_000_001, usize::MAX] {
        assert!(matches!(queens(size), Err(Error::TooLarge { .. })));
        assert!(matches!(
            random_queens(size, 0),
            Err(Error::TooLarge { .. })
        ));
    }
}

/// Recorded once. People keep seeds in place of files, so these values must never change.
#[test]
fn a_seed_gives_the_same_solution_in_every_release() {
    let fingerprint = |size| {
        let columns = (0..20).flat_map(|seed| random_queens(size, seed).unwrap().unwrap());
        columns.fold(0u32, |hash, column| {
            hash.wrapping_mul(31).wrapping_add(column)
        })
    };
    assert_eq!(random_queens(8, 1), Ok(Some(vec![6, 2, 7, 1, 4, 8, 5, 3])));
    let recorded = [2114455324, 3771675092, 798945562, 2048081228, 73137394];
    assert_eq!([6, 16, 32, 33, 1000].map(fingerprint), recorded);
}
