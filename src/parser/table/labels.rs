//! Whether the first row and the first column of a matrix hold labels.
//!
//! Words are labels, and so are numbers that the corner announces. Other numbers are costs, unless
//! costs would seldom look as they do. That is measured in digits: 2 stands for one table in 100.

use foldhash::HashSet;

use super::headers::{JOBS, PEOPLE, are_alike, is_among, is_noun, words};
use super::numbers::{is_cost, is_word, roughly};

/// The digits of a pattern, and of all that adds to it, that make labels plausible.
const STRIKING: f64 = 3.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Costs,
    Either,
    Labels,
}

/// The first row or column from the corner on, and the one next to it.
pub(super) type Edge<'a> = [Vec<&'a str>; 2];

/// Whether there are more words than numbers beyond the corner.
pub(super) fn is_words(line: &[&str]) -> bool {
    let count = |test: fn(&str) -> bool| line[1..].iter().filter(|cell| test(cell)).count();
    count(is_word) > count(is_cost)
}

/// What the first row holds, and the first column.
pub(super) fn find(edges: &[Edge; 2], delimiter: u8) -> [Holds; 2] {
    let lines @ [top, left] = [&edges[0][0], &edges[1][0]];
    let (corner, are_words) = (top[0], lines.map(|line| is_words(line)));
    // A table of distances has one value all along its diagonal.
    let is_diagonal = top.len() == left.len() && edges[0][1].get(1) == Some(&corner);
    let has_holes = edges.iter().any(|[_, next]| next.contains(&""));
    let ends_in_word = |line: &&Vec<&str>| line.len() > 2 && is_word(line[line.len() - 1]);
    let is_announced = is_corner(corner) && left.get(1).is_some_and(|next| !is_corner(next))
        || corner.is_empty() && are_words.contains(&true)
        || !is_cost(corner) && lines.iter().all(ends_in_word);
    let patterns = edges.each_ref().map(|edge| pattern(edge, delimiter));
    [0, 1].map(|side| {
        let (length, other) = (lines[side].len(), lines[1 - side]);
        let doubt = |bonus: f64| match patterns[side] {
            Some(pattern) if pattern + bonus >= STRIKING => Holds::Either,
            _ => Holds::Costs,
        };
        if is_cost(corner) {
            let is_square_without = length + 1 == other.len() && (length > 2 || corner == "0");
            let is_oblong = length != other.len() && other.len() > 2;
            let bonus = if is_oblong { 0.7 } else { 0.0 };
            return match doubt(if is_square_without { 2.0 } else { bonus }) {
                _ if is_diagonal => Holds::Costs,
                // pandas numbers its columns from 0.
                Holds::Either if is_square_without && (side, corner) == (0, "0") => Holds::Labels,
                holds => holds,
            };
        }
        match patterns {
            _ if is_announced || are_words[side] || is_word(corner) && length == 1 => Holds::Labels,
            // The corner could head these numbers, or be one of the other edge's labels.
            _ if are_words[1 - side] && (length < 3 || are_alike(corner, other[1])) => Holds::Costs,
            _ if are_words[1 - side] && length != other.len() => doubt(2.0),
            _ if are_words[1 - side] => doubt(if side == 1 && length > 3 { 4.0 } else { 2.5 }),
            // The corner is a forbidden pair, or else both edges are labels.
            [Some(first), Some(second)] if corner.is_empty() || is_word(corner) => {
                match first + second {
                    STRIKING.. if !is_diagonal || top[1] == "0" => Holds::Labels,
                    sum if top.len() > 2 && (sum > 2.5 || !has_holes) => Holds::Either,
                    _ => Holds::Costs,
                }
            }
            _ => Holds::Costs,
        }
    })
}

/// How seldom costs count up, rise, or stand out from the next line as these numbers do, in digits.
/// `None` unless they are whole and all differ.
pub(super) fn pattern(edge: &Edge, delimiter: u8) -> Option<f64> {
    let (has_corner, mut seen) = (!is_cost(edge[0][0]), HashSet::default());
    let number = |cell: &&str| roughly(cell, delimiter);
    let numbers =
        |line: &Vec<&str>| Vec::from_iter(line.iter().skip(has_corner.into()).map(number));
    let [own, next] = edge.each_ref().map(numbers);
    let is_new =
        |&number: &f64| number >= 0.0 && number.fract() == 0.0 && seen.insert(number as u64);
    let least = own
        .iter()
        .copied()
        .reduce(f64::min)
        .filter(|_| own.iter().all(is_new))?;
    let (steps, most) = (
        (own.len() - 1) as f64,
        next.iter().copied().fold(10.0, f64::max),
    );
    let rises_by = |line: &[f64], step| line.is_sorted_by(|low, high| low + step == *high);
    // Costs that come from a formula are as orderly in the next line.
    let is_formula = match next[..] {
        [first, second, _, ..] => rises_by(&next, second - first),
        _ => rises_by(&next, 1.0) && !next.is_empty(),
    };
    let order = match () {
        _ if is_formula && !has_corner => 0.0,
        _ if rises_by(&own, 1.0) => steps * most.min(100.0).log10() + (2.0 - least).max(0.0),
        _ if own.is_sorted() && !next.is_sorted() => (steps - 2.0).max(0.0),
        _ => 0.0,
    };
    let is_unlike = |cost: &f64| cost.fract() != 0.0 || 3.0 * cost.abs() < least;
    let stands_out = next.iter().any(|cost| cost.is_finite()) && next.iter().all(is_unlike);
    Some(order + if stands_out { 1.2 * steps } else { 0.0 })
}

/// Whether `cell` says that the first row and column are labels, as "Driver ID" and `from/to` do.
fn is_corner(cell: &str) -> bool {
    let is_id = |word: &str| {
        is_among(
            word.trim_end_matches('s'),
            "id index name no nr number code",
        )
    };
    is_word(cell) && (cell.contains(['\\', '/']) || cell == "#" || cell.starts_with("Unnamed: "))
        || is_noun(cell, &[PEOPLE, JOBS, "cost"].join(" "))
        || words(cell).last().is_some_and(|word| is_id(word))
}
