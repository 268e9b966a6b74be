//! Permutations and combinations, as rules for the backtracking core. Each step is O(1).

use super::backtrack::Rule;
use super::{Listing, check_limit};
use crate::base::Error;

const ITEM_LIMIT: usize = 1_000_000;

/// The permutations of `1..=items`, in lexicographic order.
///
/// # Errors
/// [`Error::TooLarge`] above 1,000,000 items.
///
/// ```
/// let last_two: Vec<_> = queenflow::search::permutations(3)?.skip(4).collect();
/// assert_eq!(last_two, [[3, 1, 2], [3, 2, 1]]);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn permutations(items: usize) -> Result<Listing, Error> {
    let last = last_item(items)?;
    let rule = Unused {
        larger: (1..=last).chain([0]).collect(),
        smaller: [last].into_iter().chain(0..last).collect(),
    };
    Ok(Listing::new(rule, items))
}

/// The permutations of `1..=items`, in the order of the recursion that swaps each position with
/// itself and with every later position, and back.
///
/// # Errors
/// [`Error::TooLarge`] above 1,000,000 items.
///
/// ```
/// let last_two: Vec<_> = queenflow::search::permutations_by_swaps(3)?.skip(4).collect();
/// assert_eq!(last_two, [[3, 2, 1], [3, 1, 2]]);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn permutations_by_swaps(items: usize) -> Result<Listing, Error> {
    let rule = Swaps((1..=last_item(items)?).collect());
    Ok(Listing::new(rule, items))
}

/// The subsets of `1..=items` with `chosen` members, each increasing, in lexicographic order.
/// There are none if `chosen` exceeds `items`.
///
/// # Errors
/// [`Error::TooLarge`] above 1,000,000 items.
///
/// ```
/// let pairs: Vec<_> = queenflow::search::combinations(3, 2)?.collect();
/// assert_eq!(pairs, [[1, 2], [1, 3], [2, 3]]);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub fn combinations(items: usize, chosen: usize) -> Result<Listing, Error> {
    let largest_first = (last_item(items)? as usize + 1).saturating_sub(chosen);
    Ok(Listing::new(Increasing { largest_first }, chosen))
}

fn last_item(items: usize) -> Result<u32, Error> {
    check_limit(items, ITEM_LIMIT, "the number of items")?;
    Ok(items as u32)
}

/// No item twice. The unused items form a doubly linked ring through 0.
struct Unused {
    larger: Vec<u32>,
    smaller: Vec<u32>,
}

impl Rule for Unused {
    fn next_choice(&self, _filled: &[u32], previous: u32) -> Option<u32> {
        Some(self.larger[previous as usize]).filter(|&item| item != 0)
    }

    fn place(&mut self, _row: usize, item: u32) {
        let (smaller, larger) = (self.smaller[item as usize], self.larger[item as usize]);
        self.larger[smaller as usize] = larger;
        self.smaller[larger as usize] = smaller;
    }

    fn lift(&mut self, _row: usize, item: u32) {
        // A placed item keeps its own links, and its neighbours are back by now.
        self.larger[self.smaller[item as usize] as usize] = item;
        self.smaller[self.larger[item as usize] as usize] = item;
    }
}

/// No swap with an earlier position. A choice is the position to swap with.
struct Swaps(Vec<u32>);

impl Rule for Swaps {
    fn next_choice(&self, filled: &[u32], previous: u32) -> Option<u32> {
        Some(previous.max(filled.len() as u32) + 1)
            .filter(|&position| position as usize <= self.0.len())
    }

    fn place(&mut self, row: usize, position: u32) {
        self.0.swap(row, position as usize - 1);
    }

    fn lift(&mut self, row: usize, position: u32) {
        self.0.swap(row, position as usize - 1);
    }

    fn result<'a>(&'a self, _filled: &'a [u32]) -> &'a [u32] {
        &self.0
    }
}

/// Each item is above the one before, and leaves enough items for the later rows.
struct Increasing {
    largest_first: usize,
}

impl Rule for Increasing {
    fn next_choice(&self, filled: &[u32], previous: u32) -> Option<u32> {
        let item = previous.max(filled.last().copied().unwrap_or(0)) + 1;
        (item as usize <= self.largest_first + filled.len()).then_some(item)
    }
}
