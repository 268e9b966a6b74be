//! One solution, by formula or at random.
//!
//! What a seed gives is promised for good, so every constant here, and the order in which random
//! numbers are drawn, is fixed.

use crate::base::Error;
use crate::search::check_limit;
use crate::search::random::Random;

const SIZE_LIMIT: usize = 1_000_000;
/// Up to here backtracking is the faster way to a random solution; beyond, repair is.
const LARGEST_BACKTRACKED: usize = 32;
/// Backtracking starts afresh after this many placements a row, to escape a hopeless first few rows.
const PLACEMENTS_PER_ROW: usize = 16;
/// How many columns a row tries before it settles for an attacked one.
const TRIES_PER_ROW: usize = 32;

/// One solution of the n-queens problem, or `None` for sizes 2 and 3. O(`size`), by formula.
///
/// # Errors
/// [`Error::TooLarge`] above size 1,000,000.
///
/// ```
/// assert_eq!(queenflow::search::queens(4)?, Some(vec![2, 4, 1, 3]));
/// assert_eq!(queenflow::search::queens(3)?, None);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn queens(size: usize) -> Result<Option<Vec<u32>>, Error> {
    if !has_solution(size)? {
        return Ok(None);
    }
    // Two staircases of knight's moves: the even columns, then the odd ones. They share a
    // diagonal only for two remainders, which moving a few queens mends.
    let last = size as u32;
    let mut columns: Vec<u32> = (2..=last).step_by(2).chain((1..=last).step_by(2)).collect();
    let (even, odd) = columns.split_at_mut(size / 2);
    match size % 6 {
        2 => {
            odd.swap(0, 1);
            odd[2..].rotate_left(1);
        }
        3 => {
            even.rotate_left(1);
            odd.rotate_left(2);
        }
        _ => {}
    }
    Ok(Some(columns))
}

/// A random solution of the n-queens problem, or `None` for sizes 2 and 3.
///
/// A size and a seed give the same solution on every platform and in every release. Any solution
/// can come up, though not all are equally likely. Expected time is O(`size`).
///
/// # Errors
/// [`Error::TooLarge`] above size 1,000,000.
///
/// ```
/// use queenflow::search::random_queens;
///
/// assert_eq!(random_queens(100, 7)?, random_queens(100, 7)?);
/// assert_ne!(random_queens(100, 7)?, random_queens(100, 8)?);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn random_queens(size: usize, seed: u64) -> Result<Option<Vec<u32>>, Error> {
    if !has_solution(size)? {
        return Ok(None);
    }
    let mut random = Random::new(seed);
    let mut columns = vec![0; size];
    let attempt = if size <= LARGEST_BACKTRACKED {
        try_backtracking
    } else {
        try_repair
    };
    while !attempt(&mut columns, &mut random) {}
    columns.iter_mut().for_each(|column| *column += 1);
    Ok(Some(columns))
}

fn has_solution(size: usize) -> Result<bool, Error> {
    check_limit(size, SIZE_LIMIT, "the size of a queens board")?;
    Ok(!matches!(size, 2 | 3))
}

/// Backtracks with each row's columns in random order, until its placements run out.
fn try_backtracking(columns: &mut [u32], random: &mut Random) -> bool {
    fn fill(
        rows: &mut [u32],
        [free, left, right]: [u64; 3],
        placements: &mut usize,
        random: &mut Random,
    ) -> bool {
        let Some((column, later_rows)) = rows.split_first_mut() else {
            return true;
        };
        let mut open = free & !(left | right);
        while open != 0 && *placements > 0 {
            *placements -= 1;
            let skipped = random.below(open.count_ones() as usize);
            *column = (0..skipped)
                .fold(open, |rest, _| rest & (rest - 1))
                .trailing_zeros();
            let queen = 1 << *column;
            open ^= queen;
            let below = [free ^ queen, (left | queen) << 1, (right | queen) >> 1];
            if fill(later_rows, below, placements, random) {
                return true;
            }
        }
        false
    }
    let size = columns.len();
    fill(
        columns,
        [(1 << size) - 1, 0, 0],
        &mut (PLACEMENTS_PER_ROW * size),
        random,
    )
}

/// Shuffles the columns while avoiding attacks, which fails for only a few of the last rows, and
/// then swaps each of those with a row that leaves both queens safe.
fn try_repair(columns: &mut [u32], random: &mut Random) -> bool {
    let size = columns.len();
    columns
        .iter_mut()
        .zip(0..)
        .for_each(|(column, index)| *column = index);
    let mut diagonals = Diagonals::new(size);
    let mut attacked = Vec::new();
    for row in 0..size {
        let safe = (0..TRIES_PER_ROW).any(|_| {
            columns.swap(row, row + random.below(size - row));
            diagonals.queens_through(row, columns[row]) == 0
        });
        if !safe {
            attacked.push(row);
        }
        diagonals.add(row, columns[row], 1);
    }
    // Each attack involves a listed row, and an accepted swap makes no new one.
    attacked.into_iter().all(|row| {
        let first = random.below(size);
        diagonals.is_alone(row, columns[row])
            || (first..size)
                .chain(0..first)
                .filter(|&other| other != row)
                .any(|other| {
                    diagonals.swap(columns, row, other);
                    let safe = [row, other]
                        .iter()
                        .all(|&row| diagonals.is_alone(row, columns[row]));
                    if !safe {
                        diagonals.swap(columns, row, other);
                    }
                    safe
                })
    })
}

/// The number of queens on each diagonal.
struct Diagonals {
    size: usize,
    rising: Vec<i32>,
    falling: Vec<i32>,
}

impl Diagonals {
    fn new(size: usize) -> Self {
        Self {
            size,
            rising: vec![0; 2 * size],
            falling: vec![0; 2 * size],
        }
    }

    fn queens_through(&self, row: usize, column: u32) -> i32 {
        self.rising[row + column as usize] + self.falling[self.size + row - column as usize]
    }

    /// Whether the queen on this square has both of its diagonals to itself.
    fn is_alone(&self, row: usize, column: u32) -> bool {
        self.queens_through(row, column) == 2
    }

    fn add(&mut self, row: usize, column: u32, queens: i32) {
        self.rising[row + column as usize] += queens;
        self.falling[self.size + row - column as usize] += queens;
    }

    fn swap(&mut self, columns: &mut [u32], first: usize, second: usize) {
        for (row, other) in [(first, second), (second, first)] {
            self.add(row, columns[row], -1);
            self.add(row, columns[other], 1);
        }
        columns.swap(first, second);
    }
}
