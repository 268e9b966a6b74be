//! Whether the first row and the first column of a matrix hold labels.
//!
//! Words are labels, and so are numbers that the corner announces. Other numbers are costs, unless
//! costs would seldom look as they do. That is measured in digits: 2 stands for one table in 100.

use itertools::Itertools;

use super::headers::{JOBS, PEOPLE, are_alike, is_noun, words};
use super::{COLUMNS, Layout, ROWS, Row, has_number, is_cost, is_word, list, name, roughly};
use crate::base::{Message, message};
use crate::problem::Labels::{self, Both, Columns, Rows};

/// The digits of a pattern, and of all that adds to it, that make labels plausible.
const STRIKING: f64 = 3.5;

/// The first row or column from the corner on, and the one next to it.
type Edge<'a> = [Vec<&'a str>; 2];

/// Takes the labels off the costs. Above a header that `is_stacked`, another was left out.
pub(super) fn take(layout: &mut Layout, given: Option<Labels>, is_stacked: bool) {
    let edges = [ROWS, COLUMNS].map(|side| [0, 1].map(|index| layout.cells(side, index)));
    let ([rows, columns], side) = (&mut layout.lines, &edges[COLUMNS][0]);
    let (first, below) = (layout.rows[rows[0].0], &layout.rows[rows[0].0 + 1..]);
    // R and pandas write a header without its corner. A title may be as long by chance.
    let is_narrow = columns.last().map(|it| it.0) == Some(first.len()) && !side[0].is_empty();
    let is_short =
        is_narrow && (given == Some(Both) || is_words(side) || list::lacks_corner(first, below));
    if is_narrow && !is_short && !has_number(first) && rows[0].0 == 0 {
        rows.remove(0);
        return take(layout, given, false);
    }
    let found = match given.or(is_short.then_some(Both)) {
        Some(given) => [Columns, Rows].map(|it| Some([it, Both].contains(&given))),
        None => are_labels(&edges),
    };
    layout.doubt = doubt(found);
    let [on_top, at_side] = found.map(|it| it == Some(true));
    if at_side {
        columns.remove(0);
        (rows.iter_mut().zip(side).skip(is_short.into())).for_each(|it| it.0.1 = name(it.1));
    }
    if on_top {
        // pandas gives the noun for the rows a row of its own.
        let is_alone = |row: &Row| row.len() == 1 || is_stacked && row.end() == 1;
        rows.drain(..usize::from(at_side && below.first().is_some_and(is_alone)));
        let own = Vec::from_iter(is_short.then_some("").into_iter().chain(first.cells()));
        (columns.iter_mut()).for_each(|it| it.1 = name(own.get(it.0).unwrap_or(&"")));
        let noun = Some(rows.remove(0).1).filter(|it| it.chars().all(char::is_alphabetic));
        layout.notes.account.nouns[ROWS] = noun.unwrap_or_default();
    }
}

/// Whether there are more words than numbers beyond the corner.
fn is_words(line: &[&str]) -> bool {
    let count = |test: fn(&str) -> bool| line[1..].iter().filter(|cell| test(cell)).count();
    count(is_word) > count(is_cost)
}

/// Whether the first row holds labels, and the first column; `None` where both are plausible.
fn are_labels(edges: &[Edge; 2]) -> [Option<bool>; 2] {
    let lines @ [top, left] = [&edges[ROWS][0], &edges[COLUMNS][0]];
    let (corner, are_words) = (top[0], lines.map(|line| is_words(line)));
    // A table of distances has one value all along its diagonal.
    let is_diagonal = top.len() == left.len() && edges[ROWS][1].get(1) == Some(&corner);
    let is_announced = is_corner(corner) && left.get(1).is_some_and(|next| !is_corner(next))
        || corner.is_empty() && are_words.contains(&true)
        || !is_cost(corner) && (lines.iter()).all(|it| it.len() > 2 && is_word(it[it.len() - 1]));
    let patterns = edges.each_ref().map(pattern);
    // The corner is a forbidden pair, or else both edges are labels.
    let is_free = !is_announced && (corner.is_empty() || is_word(corner));
    if let ([Some(first), Some(second)], true) = (patterns, is_free) {
        let has_holes = edges.iter().any(|[_, next]| next.contains(&""));
        let is_sure = first + second >= STRIKING && (!is_diagonal || top[1] == "0");
        let is_open = top.len() > 2 && (first + second > 2.5 || !has_holes);
        return [(is_sure || !is_open).then_some(is_sure); 2];
    }
    [ROWS, COLUMNS].map(|side| {
        let (length, other) = (lines[side].len(), lines[1 - side]);
        let is_square_without = length + 1 == other.len() && (length > 2 || corner == "0");
        // A word in the corner could head these numbers, or be one of the other edge's labels.
        let is_headed = are_words[1 - side] && length > 2 && !are_alike(corner, other[1]);
        let bonus = match is_cost(corner) {
            true if is_square_without => 2.0,
            true if !is_diagonal => 0.7 * f64::from(length != other.len() && other.len() > 2),
            false if is_headed && side == COLUMNS && length == other.len() && length > 3 => 4.0,
            false if is_headed => 2.0 + 0.5 * f64::from(length == other.len()),
            _ => f64::MIN,
        };
        let strikes = patterns[side].is_some_and(|it| it + bonus >= STRIKING);
        // pandas numbers its columns from 0.
        let is_index = strikes && is_square_without && (side, corner) == (ROWS, "0");
        let is_worded = !is_cost(corner) && are_words[side] || is_word(corner) && length == 1;
        let is_sure = is_announced || is_worded || is_index;
        (is_sure || !strikes).then_some(is_sure)
    })
}

/// How seldom costs count up, rise, or stand out from the next line as these numbers do, in digits.
/// `None` unless they are whole and all differ.
fn pattern([own, next]: &Edge) -> Option<f64> {
    let start = usize::from(!is_cost(own[0]));
    let [own, next] = [own, next].map(|line| roughly(&line[start..], None));
    let are_whole = own.iter().all(|it| *it >= 0.0 && it.fract() == 0.0);
    let are_ids = are_whole && own.iter().map(|it| it.to_bits()).all_unique();
    let least = own.iter().copied().reduce(f64::min).filter(|_| are_ids)?;
    let most = next.iter().copied().fold(10.0, f64::max).min(100.0);
    let steps = own.len() as f64 - 1.0;
    let rises_by = |line: &[f64], step| line.is_sorted_by(|low, high| low + step == *high);
    let order = match next[..] {
        // Costs that come from a formula are as orderly in the next line.
        [first, second, _, ..] if start == 0 && rises_by(&next, second - first) => 0.0,
        [_, ..] if start == 0 && rises_by(&next, 1.0) => 0.0,
        _ if rises_by(&own, 1.0) => steps * most.log10() + (2.0 - least).max(0.0),
        _ if own.is_sorted() && !next.is_sorted() => (steps - 2.0).max(0.0),
        _ => 0.0,
    };
    let is_unlike = |cost: &f64| cost.fract() != 0.0 || 3.0 * cost.abs() < least;
    let stands_out = next.iter().any(|it| it.is_finite()) && next.iter().all(is_unlike);
    Some(order + if stands_out { 1.2 * steps } else { 0.0 })
}

/// Whether `cell` says that the first row and column are labels, as "Driver ID" and `from/to` do.
fn is_corner(cell: &str) -> bool {
    let last = words(cell).pop().unwrap_or_default();
    is_word(cell) && (cell.contains(['\\', '/']) || cell == "#" || cell.starts_with("Unnamed: "))
        || is_noun(cell, &[PEOPLE, JOBS, "cost"].join(" "))
        || is_noun(&last, "id index name no nr number code")
}

fn doubt(found: [Option<bool>; 2]) -> Option<Message> {
    let open = (0..2).filter(|&side| found[side].is_none());
    let what = open.map(|side| ["row", "column"][side]).join(" and ");
    let settings = [[Labels::None, Rows], [Columns, Both]];
    let bits = |guess| found.map(|it| usize::from(it.unwrap_or(guess)));
    let [labels, costs] = [true, false].map(bits).map(|it| settings[it[0]][it[1]]);
    (labels != costs).then(|| message!("the numbers in the first {what} could be labels or costs; give {} for labels, or {} for costs", labels.setting(), costs.setting()))
}
