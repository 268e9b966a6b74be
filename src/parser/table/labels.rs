//! Whether the first row and the first column of a matrix hold labels.
//!
//! Words are labels. Numbers are labels if the corner says so, or if they stand where pandas puts
//! its own. Other numbers that look like labels leave a doubt.

use super::headers::{JOBS, PEOPLE, is_among, words};
use super::numbers::{is_cost, is_whole};
use crate::problem::Labels;

/// Words that make labels of the first row and column at the end of a corner, as in "Driver ID".
const CORNER_ENDINGS: &str = "id index name no number code";
/// What programs write for a value that they do not have. It proves no label.
const NOT_AVAILABLE: &str = "nan -nan na n/a <na> #n/a null none -";

pub(super) fn is_word(cell: &str) -> bool {
    let is_formula_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    !(cell.is_empty()
        || is_cost(cell)
        || is_formula_error
        || is_among(&cell.to_lowercase(), NOT_AVAILABLE))
}

/// The first row or column without the corner, and the one next to it.
pub(super) struct Edge<'a> {
    pub(super) cells: Vec<&'a str>,
    pub(super) next: Vec<&'a str>,
}

impl Edge<'_> {
    /// Whether it has more words than numbers.
    pub(super) fn is_words(&self) -> bool {
        let count = |test: fn(&str) -> bool| self.cells.iter().filter(|cell| test(cell)).count();
        count(is_word) > count(is_cost)
    }

    /// The first of the cells, if they are consecutive whole numbers.
    pub(super) fn counts_from(&self) -> Option<u32> {
        let start: u32 = self.cells.first()?.parse().ok()?;
        let mut pairs = self.cells.iter().zip(u64::from(start)..);
        pairs
            .all(|(cell, number)| cell.parse() == Ok(number))
            .then_some(start)
    }

    /// Whether it is two or more whole numbers that all differ.
    fn could_be_labels(&self) -> bool {
        let distinct: foldhash::HashSet<_> =
            self.cells.iter().filter(|cell| is_whole(cell)).collect();
        distinct.len() == self.cells.len().max(2)
    }

    /// Whether its numbers show a pattern that costs have by chance less than once in twenty
    /// times: they rise, or all have more digits than their neighbours. `squares` tells that the
    /// matrix is square only if they are labels, which is worth two more of them.
    fn looks_like_labels(&self, squares: bool) -> bool {
        let weight = self.cells.len() + 2 * usize::from(squares);
        let rises = self.cells.is_sorted_by_key(|cell| (cell.len(), *cell));
        let digits = |cell: &&str| cell.bytes().take_while(u8::is_ascii_digit).count();
        let stands_out =
            self.cells.iter().map(digits).min() > self.next.iter().map(digits).max().max(Some(2));
        let counts = self.counts_from().is_some();
        self.could_be_labels()
            && (weight >= 3 && counts || weight >= 4 && stands_out || weight >= 5 && rises)
    }

    /// Whether it may be labels, though the other edge, of `across` cells, is words. A matrix that
    /// is square as it stands leaves a doubt only if these count up.
    fn leaves_doubt(&self, across: usize) -> bool {
        let length = self.cells.len();
        self.looks_like_labels(length == across)
            && (length != across + 1 || self.counts_from().is_some())
    }
}

/// The plainest reading, and another if that is plausible too.
pub(super) fn find(corner: &str, top: &Edge, side: &Edge) -> (Labels, Option<Labels>) {
    let (width, height) = (top.cells.len(), side.cells.len());
    let is_named = height > 0 && is_corner(corner);
    // Job1 is a label like Job2, and so no corner.
    let is_like = |edge: &Edge| {
        edge.cells
            .first()
            .is_some_and(|first| are_alike(corner, first))
    };
    let doubt = |is_plausible: bool| is_plausible.then_some(Labels::Both);
    if is_cost(corner) {
        // Each edge with the corner. Distances along a line count up on both.
        let [top, side] = [top, side].map(|edge| Edge {
            cells: [&[corner], &edge.cells[..]].concat(),
            next: edge.next.clone(),
        });
        let counts = |edge: &Edge, least| {
            edge.cells.len() >= least && matches!(edge.counts_from(), Some(0 | 1))
        };
        let goes_on = top.next.first().and_then(|cell| cell.parse().ok())
            == Some(width + 1 + usize::from(corner == "1"));
        return match [
            counts(&top, 3) && !goes_on,
            side.counts_from().is_some() && height > 1,
        ] {
            [true, false] if height == width + 1 && corner == "0" => (Labels::Columns, None),
            [true, false] if height == width + 1 || width > 2 && height > 0 && corner == "0" => {
                (Labels::None, Some(Labels::Columns))
            }
            [false, true] if width == height + 1 || height > 3 && width > 0 => {
                (Labels::None, Some(Labels::Rows))
            }
            _ => (Labels::None, None),
        };
    }
    let has_top_words = top.is_words() && (height > 0 || corner.is_empty());
    match corner {
        _ if has_top_words && (corner.is_empty() || is_named || side.is_words()) => {
            (Labels::Both, None)
        }
        _ if has_top_words && !top.cells.iter().any(|cell| is_cost(cell)) => {
            let squares = width == height && height > 2 && side.could_be_labels();
            (
                Labels::Columns,
                doubt(!is_like(top) && (squares || side.leaves_doubt(width))),
            )
        }
        _ if is_named => (
            Labels::Both,
            (!top.could_be_labels() && top.cells.iter().all(|cell| is_cost(cell)) || is_like(side))
                .then_some(Labels::Rows),
        ),
        "" if side.is_words()
            || [top, side]
                .iter()
                .all(|edge| edge.cells.last().is_some_and(|last| is_word(last))) =>
        {
            (Labels::Both, None)
        }
        "" => {
            let has_empty_diagonal = top.next.get(1) == Some(&"");
            let is_full = !top.next.contains(&"") && !side.next[1.min(height)..].contains(&"");
            match (top.counts_from(), side.counts_from()) {
                (Some(0), Some(0)) if width > 1 || height > 1 => (Labels::Both, None),
                (Some(0), _) if width > 2 && side.could_be_labels() && !has_empty_diagonal => {
                    (Labels::Both, None)
                }
                _ if has_empty_diagonal && !top.looks_like_labels(false) || width < 2 => {
                    (Labels::None, None)
                }
                (Some(_), Some(_)) if height > 1 && !has_empty_diagonal => (Labels::Both, None),
                _ => (
                    Labels::None,
                    doubt(
                        top.could_be_labels()
                            && side.could_be_labels()
                            && (is_full
                                || top.looks_like_labels(false) && side.looks_like_labels(false)),
                    ),
                ),
            }
        }
        _ if is_word(corner) && (side.is_words() || height == 0) => (
            Labels::Rows,
            doubt(!is_like(side) && height > 0 && top.leaves_doubt(height)),
        ),
        _ if is_word(corner) && top.looks_like_labels(false) && side.looks_like_labels(false) => {
            (Labels::Both, None)
        }
        _ => (Labels::None, None),
    }
}

/// Whether two labels are of one series: single letters, or the same word with a number.
pub(super) fn are_alike(first: &str, second: &str) -> bool {
    let stem = |label: &'_ str| {
        label
            .trim_end_matches(|mark: char| mark.is_ascii_digit())
            .to_owned()
    };
    let is_letter = |label: &str| label.len() == 1 && is_word(label);
    is_letter(first) && is_letter(second)
        || stem(first) == stem(second) && ![first, second, ""].contains(&stem(first).as_str())
}

fn is_corner(cell: &str) -> bool {
    let is_noun = |word: &str, known| is_among(word.trim_end_matches('s'), known);
    let is_named = match &words(cell)[..] {
        [word]
            if [PEOPLE, JOBS, "cost"]
                .iter()
                .any(|known| is_noun(word, known)) =>
        {
            true
        }
        // What pandas calls an index that it has read back.
        [word, _] if word == "unnamed" => true,
        [.., word] => is_noun(word, CORNER_ENDINGS),
        [] => cell == "#",
    };
    is_word(cell) && (is_named || cell.contains(['\\', '/']))
}
