//! Slow, plain definitions that share no code with the searches.

use std::collections::HashSet;

/// Whether `columns` is a permutation of 1..=n with no two queens on a diagonal.
pub fn is_peaceful(columns: &[u32]) -> bool {
    let size = columns.len() as i64;
    let mut lines = HashSet::new();
    columns.iter().zip(0..).all(|(&column, row)| {
        let column = i64::from(column);
        (1..=size).contains(&column)
            && [-1, 0, 1]
                .iter()
                .all(|&slope| lines.insert((slope, column + slope * row)))
    })
}

/// The permutations of 1..=`size`, in the order of the recursion that swaps and swaps back.
pub fn permutations_by_swaps(size: usize) -> Vec<Vec<u32>> {
    fn visit(items: &mut [u32], place: usize, found: &mut Vec<Vec<u32>>) {
        if place == items.len() {
            found.push(items.to_vec());
        }
        for other in place..items.len() {
            items.swap(place, other);
            visit(items, place + 1, found);
            items.swap(place, other);
        }
    }
    let mut found = Vec::new();
    visit(&mut (1..=size as u32).collect::<Vec<_>>(), 0, &mut found);
    found
}

/// Every solution, in lexicographic order.
pub fn solutions(size: usize) -> Vec<Vec<u32>> {
    let mut boards = vec![Vec::new()];
    for row in 0..size as u32 {
        let extend = |board: &Vec<u32>| {
            let is_safe = |&new: &u32| {
                board
                    .iter()
                    .zip(0..)
                    .all(|(&old, above)| old != new && old.abs_diff(new) != row - above)
            };
            (1..=size as u32)
                .filter(is_safe)
                .map(|new| [board, &[new][..]].concat())
                .collect::<Vec<_>>()
        };
        boards = boards.iter().flat_map(extend).collect();
    }
    boards
}

/// The fewest moves between two boards, by dynamic programming over the set of filled targets.
pub fn moves_between(start: &[u32], target: &[u32]) -> u64 {
    let mut fewest = vec![0; 1 << start.len()];
    for filled in 1..fewest.len() {
        let queen = filled.count_ones() as usize - 1;
        let rows = (0..start.len()).filter(|row| filled >> row & 1 == 1);
        let moves =
            |row: usize| queen.abs_diff(row) as u64 + u64::from(start[queen].abs_diff(target[row]));
        fewest[filled] = rows
            .map(|row| fewest[filled ^ 1 << row] + moves(row))
            .min()
            .unwrap();
    }
    fewest[fewest.len() - 1]
}

pub fn is_jump(from: (usize, usize), to: (usize, usize)) -> bool {
    [(0, 3), (3, 0), (2, 2)].contains(&(from.0.abs_diff(to.0), from.1.abs_diff(to.1)))
}

/// Asserts that `grid` is a square that holds each number once, each a jump from the one before.
pub fn assert_tour(grid: &[Vec<u32>], size: usize, closed: bool) {
    assert!(grid.len() == size && grid.iter().all(|row| row.len() == size));
    let mut path = vec![None; size * size];
    for (row, numbers) in grid.iter().enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            path[number as usize - 1] = Some((row, column));
        }
    }
    let mut path: Vec<_> = path.into_iter().map(Option::unwrap).collect();
    if closed {
        path.push(path[0]);
    }
    assert!(
        path.windows(2).all(|step| is_jump(step[0], step[1])),
        "size {size}"
    );
}
