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
