use queenflow::Control;
use queenflow::search::Tours;

use crate::search::oracle::{assert_tour, is_jump};

fn find(tours: Tours) -> Option<Vec<Vec<u32>>> {
    tours.find(&Control::new()).unwrap()
}

fn cells(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=size).flat_map(move |row| (1..=size).map(move |column| (row, column)))
}

#[test]
fn every_jump_of_every_tour_is_legal() {
    for size in (5..=100).chain([999, 1000]) {
        assert_tour(&find(Tours::new(size)).unwrap(), size, false);
        assert_tour(&find(Tours::new(size).closed()).unwrap(), size, true);
    }
}

#[test]
#[ignore = "checks 330 million jumps; run it with --release"]
fn every_size_has_a_closed_tour() {
    for size in 5..=1000 {
        assert_tour(&find(Tours::new(size).closed()).unwrap(), size, true);
    }
}

#[test]
fn a_tour_can_start_anywhere() {
    for size in [5, 6, 11] {
        for (row, column) in cells(size) {
            let grid = find(Tours::new(size).closed().start(row, column)).unwrap();
            assert_tour(&grid, size, true);
            assert_eq!(grid[row - 1][column - 1], 1);
        }
    }
}

#[test]
fn small_grids_have_no_tour_but_the_single_cell() {
    assert_eq!(find(Tours::new(1)), Some(vec![vec![1]]));
    for size in 0..5 {
        assert_eq!(find(Tours::new(size).closed()), None);
        assert_eq!(find(Tours::new(size)).is_some(), size == 1);
    }
}

/// The numbers of all tours and of closed ones that begin with `path`, with no pruning.
fn count_plainly(size: usize, path: &mut Vec<(usize, usize)>) -> [u64; 2] {
    let head = path[path.len() - 1];
    if path.len() == size * size {
        return [1, u64::from(is_jump(head, path[0]))];
    }
    let mut total = [0, 0];
    for next in cells(size).filter(|&next| is_jump(head, next)) {
        if !path.contains(&next) {
            path.push(next);
            let [all, closed] = count_plainly(size, path);
            total = [total[0] + all, total[1] + closed];
            path.pop();
        }
    }
    total
}

#[test]
fn counts_match_plain_backtracking() {
    let count = |tours: Tours| {
        [tours.clone(), tours.closed()].map(|tours| tours.count(&Control::new()).unwrap())
    };
    for size in 1..=5 {
        let mut total = [0, 0];
        for (row, column) in cells(size) {
            let [all, closed] = count_plainly(size, &mut vec![(row, column)]);
            assert_eq!(count(Tours::new(size).start(row, column)), [all, closed]);
            total = [total[0] + all, total[1] + closed];
        }
        assert_eq!(count(Tours::new(size)), total);
    }
    assert_eq!(count(Tours::new(5))[0], 12_400);
}
