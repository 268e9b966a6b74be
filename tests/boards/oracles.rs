//! Three ways to the fewest moves that share nothing with the product.

use std::collections::{HashMap, VecDeque};

use queenflow::Board;

pub fn distance(board: &Board, queen: usize, target: usize) -> i64 {
    queen.abs_diff(target) as i64
        + i64::from(board.queens()[queen].abs_diff(board.targets()[target]))
}

/// Dynamic programming over the set of targets that the first queens take.
pub fn by_subsets(board: &Board) -> u64 {
    let mut best = vec![0; 1 << board.size()];
    for taken in 1..best.len() {
        let queen = taken.count_ones() as usize - 1;
        let members = (0..board.size()).filter(|target| taken >> target & 1 == 1);
        let totals =
            members.map(|target| best[taken ^ 1 << target] + distance(board, queen, target));
        best[taken] = totals.min().unwrap();
    }
    best[best.len() - 1] as u64
}

/// The Hungarian method. Its answer is the value of the dual.
pub fn by_hungarian_method(board: &Board) -> u64 {
    let size = board.size();
    let (mut queen_duals, mut target_duals) = (vec![0; size], vec![0; size]);
    let mut owners: Vec<Option<usize>> = vec![None; size];
    for root in 0..size {
        let mut slacks = vec![(i64::MAX, None); size];
        let mut is_in_tree = vec![false; size];
        let (mut queen, mut last) = (Some(root), None);
        while let Some(from) = queen {
            let outside = Vec::from_iter((0..size).filter(|&target| !is_in_tree[target]));
            for &target in &outside {
                let slack =
                    distance(board, from, target) - queen_duals[from] - target_duals[target];
                if slack < slacks[target].0 {
                    slacks[target] = (slack, last);
                }
            }
            let tightest = outside
                .into_iter()
                .min_by_key(|&target| slacks[target].0)
                .unwrap();
            let step = slacks[tightest].0;
            queen_duals[root] += step;
            for target in 0..size {
                if is_in_tree[target] {
                    queen_duals[owners[target].unwrap()] += step;
                    target_duals[target] -= step;
                } else {
                    slacks[target].0 -= step;
                }
            }
            is_in_tree[tightest] = true;
            (queen, last) = (owners[tightest], Some(tightest));
        }
        while let Some(target) = last {
            last = slacks[target].1;
            owners[target] = last.map_or(Some(root), |before| owners[before]);
        }
    }
    queen_duals.iter().chain(&target_duals).sum::<i64>() as u64
}

/// The occupied squares as bits; n is at most 5.
pub fn position(columns: &[u32]) -> u32 {
    let squares = columns.iter().enumerate();
    squares
        .map(|(row, column)| 1 << ((row * columns.len()) as u32 + column - 1))
        .sum()
}

/// The moves from every position to `targets`, by breadth-first search in which queens block each
/// other. Moves can be taken back, so it searches outwards from the targets.
pub fn by_playing(targets: &[u32]) -> HashMap<u32, u64> {
    let size = targets.len() as i32;
    let mut moves = HashMap::from([(position(targets), 0)]);
    let mut queue = VecDeque::from([position(targets)]);
    while let Some(here) = queue.pop_front() {
        let count = moves[&here] + 1;
        for square in (0..size * size).filter(|square| here >> square & 1 == 1) {
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let (row, column) = (square / size + down, square % size + right);
                let is_on_board = (0..size).contains(&row) && (0..size).contains(&column);
                if is_on_board && here >> (row * size + column) & 1 == 0 {
                    let there = here ^ 1 << square ^ 1 << (row * size + column);
                    moves.entry(there).or_insert_with(|| {
                        queue.push_back(there);
                        count
                    });
                }
            }
        }
    }
    moves
}
