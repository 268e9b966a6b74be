use std::time::Duration;

use queenflow::search::{
    all_queens, combinations, permutations, permutations_by_swaps, unique_queens,
};
use queenflow::{Control, Error};

use crate::search::oracle;

#[test]
fn queens_come_in_lexicographic_order() {
    for size in 0..=9 {
        assert_eq!(
            Vec::from_iter(all_queens(size).unwrap()),
            oracle::solutions(size)
        );
    }
}

#[test]
fn unique_queens_are_the_first_of_each_class() {
    for size in 1..=10 {
        let turn = |board: &Vec<u32>| {
            let row_of = |column| board.iter().position(|&other| other == column).unwrap();
            Some(
                (1..=size as u32)
                    .map(|column| (size - row_of(column)) as u32)
                    .collect(),
            )
        };
        let mut firsts = oracle::solutions(size);
        firsts.retain(|board| {
            let mut turns = std::iter::successors(Some(board.clone()), turn).take(4);
            turns.all(|image| *board <= image && board.iter().le(image.iter().rev()))
        });
        assert_eq!(Vec::from_iter(unique_queens(size).unwrap()), firsts);
    }
}

#[test]
fn permutations_come_in_both_orders() {
    for items in 0..=7 {
        let mut expected = oracle::permutations_by_swaps(items);
        assert_eq!(
            Vec::from_iter(permutations_by_swaps(items).unwrap()),
            expected
        );
        expected.sort();
        assert_eq!(Vec::from_iter(permutations(items).unwrap()), expected);
    }
}

#[test]
fn combinations_are_the_subsets_in_order() {
    for items in 0..=9 {
        let subset = |bits: u32| {
            (1..=items)
                .filter(|item| bits >> (item - 1) & 1 == 1)
                .collect()
        };
        let mut subsets: Vec<Vec<u32>> = (0..1 << items).map(subset).collect();
        subsets.sort();
        for chosen in (0..=11).chain([usize::MAX]) {
            let expected = subsets
                .iter()
                .filter(|subset| subset.len() == chosen)
                .cloned();
            assert!(combinations(items as usize, chosen).unwrap().eq(expected));
        }
    }
}

#[test]
fn the_longest_listings_start_without_recursion() {
    let items = 1_000_000;
    for listing in [
        permutations(items),
        permutations_by_swaps(items),
        combinations(items, items),
    ] {
        assert!(
            listing
                .unwrap()
                .next()
                .unwrap()
                .into_iter()
                .eq(1..=items as u32)
        );
    }
}

#[test]
fn a_listing_loses_nothing_to_a_time_limit_and_stays_ended() {
    let expired = Control::new().time_limit(Duration::ZERO);
    let mut listing = all_queens(11).unwrap();
    let (mut found, mut stops) = (Vec::new(), 0);
    loop {
        match listing.next_with(&expired) {
            Ok(Some(columns)) => found.push(columns.to_vec()),
            Ok(None) => break,
            Err(error) => stops += u32::from(error == Error::TimeLimit),
        }
    }
    assert!(stops > 0);
    assert!(all_queens(11).unwrap().eq(found));
    assert_eq!(listing.next(), None);
}
