//! Whether the first row and the first column of a matrix hold labels.
//!
//! Words are labels, and so are numbers that the corner announces or that count up as pandas writes
//! them. Other numbers are costs, unless costs would seldom look as they do, which stops the run.
//! How seldom is measured in digits: 2 stands for one table in 100.

use foldhash::HashSet;

use super::frame::{Frame, holds_only_units};
use crate::base::Diagnostic;
use crate::parser::sheet::{CellKind, Numeral, Row, is_word, name};
use crate::parser::table::list::lacks_corner;
use crate::parser::table::numbers::refuse_error;
use crate::parser::table::words::{
    JOBS, PEOPLE, are_alike, is_mark, is_noun, may_head_amounts, shows_no_part, words,
};
use crate::parser::table::{COLUMNS, ROWS, Result, SIDES, on_row};
use crate::problem::{Format, Labels};

/// The digits of a pattern, and of all that adds to it, that make labels plausible.
const STRIKING: f64 = 3.5;
/// The same where the format says that a plain rectangle of numbers is a matrix.
const GLARING: f64 = 5.5;
/// What it adds if the costs are square without the line, or a word heads it.
const SQUARE_WITHOUT: f64 = 2.0;
const HEADED: f64 = 2.0;
/// What it adds if the table is no square, as most bare ones are.
const OBLONG: f64 = 0.7;

/// The first row or column from the corner on, and the one next to it.
struct Edge<'a> {
    cells: Vec<&'a str>,
    next: Vec<&'a str>,
    /// Whether there are more words than numbers beyond the corner.
    is_words: bool,
}

/// What an edge holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Labels,
    Costs,
    Either,
}

impl<'a> Frame<'a> {
    fn edge(&self, side: usize) -> Edge<'a> {
        let [cells, next] = [0, 1].map(|index| self.matrix.line(side, index));
        let kinds =
            |line: &[&str]| Vec::from_iter(line[1..].iter().map(|cell| self.table.kind_of(cell)));
        // "100 m" is a label beside bare numbers, and an x that comes again forbids a pair.
        let are_measures = kinds(&next).contains(&CellKind::Measure);
        let repeats = |mark: &str| {
            cells
                .iter()
                .chain(&next)
                .filter(|&&cell| cell == mark)
                .nth(1)
                .is_some()
        };
        let repeated = Vec::from_iter(
            HashSet::from_iter(cells.iter().copied().filter(|cell| is_mark(cell)))
                .into_iter()
                .filter(|mark| repeats(mark)),
        );
        let (mut words, mut numbers) = (0, 0);
        for (cell, kind) in cells[1..].iter().zip(kinds(&cells)) {
            match kind {
                CellKind::Word if !repeated.contains(cell) => words += 1,
                CellKind::Measure
                    if !are_measures && next[1..].iter().any(|cell| !cell.is_empty()) =>
                {
                    words += 1
                }
                CellKind::Number | CellKind::Measure => numbers += 1,
                _ => {}
            }
        }
        Edge {
            cells,
            next,
            is_words: words > numbers,
        }
    }

    pub(super) fn take_labels(&mut self) -> Result<()> {
        let given = self.table.reading().labels;
        let edges = SIDES.map(|side| self.edge(side));
        let (first, below) = (self.matrix.rows[0], &self.matrix.rows[1..]);
        // R and pandas write a header without its corner. A title may be as long by chance.
        let is_narrow = self.matrix.columns.last() == Some(&first.written())
            && !edges[COLUMNS].cells[0].is_empty();
        let is_short = is_narrow
            && (given == Some(Labels::Both)
                || edges[COLUMNS].is_words
                || lacks_corner(first, below));
        if is_narrow && !is_short && !self.has_value(first) && !below.is_empty() {
            self.titles.push(first);
            self.matrix.remove(ROWS, 0);
            return self.take_labels();
        }
        let [on_top, at_side] = match given.or(is_short.then_some(Labels::Both)) {
            Some(given) => {
                [Labels::Columns, Labels::Rows].map(|side| [side, Labels::Both].contains(&given))
            }
            None => self.settle(self.judge(&edges))?,
        };
        if at_side {
            for (index, cell) in edges[COLUMNS].cells.iter().enumerate() {
                refuse_error(cell).map_err(|cause| {
                    self.table.fault(self.matrix.address(ROWS, index, 0), cause)
                })?;
                self.matrix.labels[ROWS][index] = name(cell);
            }
            self.matrix.remove(COLUMNS, 0);
        }
        if on_top {
            self.take_header(first, is_short, at_side)?;
        }
        Ok(())
    }

    fn take_header(&mut self, header: Row<'a>, is_short: bool, at_side: bool) -> Result<()> {
        let columns = Vec::from_iter(
            self.matrix
                .columns
                .iter()
                .map(|column| column - u32::from(is_short)),
        );
        // "Supply" may stand a row higher than the names beside it.
        let upper = self.titles.last().filter(|upper| {
            upper.index + 1 == header.index && upper.end() > columns.first().copied().unwrap_or(0)
        });
        let upper_cells = upper.map(|upper| upper.cells(&columns));
        for (index, cell) in header.cells(&columns).into_iter().enumerate() {
            refuse_error(cell)
                .map_err(|cause| self.table.fault(header.address(columns[index]), cause))?;
            let higher = upper_cells
                .as_ref()
                .filter(|_| cell.is_empty() && index > 0)
                .map(|cells| cells[index]);
            self.matrix.labels[COLUMNS][index] = name(higher.unwrap_or(cell));
        }
        let is_stacked = upper
            .is_some_and(|upper| upper.written() == header.written() && !self.has_value(*upper));
        self.corner = self.matrix.remove(ROWS, 0);
        if is_short {
            self.corner.clear();
        }
        if let Some(&next) = self.matrix.rows.first() {
            // pandas gives the noun for the rows a row of its own.
            let is_noun = at_side && next.end() == 1 && (next.written() == 1 || is_stacked);
            let left = self.matrix.columns.first().copied().unwrap_or(0);
            let is_unlabelled =
                at_side && next.lead().0 >= left && !next.filled().any(|cell| is_mark(cell.1));
            let is_units = (holds_only_units(next, left) || is_unlabelled) && !self.has_value(next);
            if is_noun || is_units {
                let label = self.matrix.remove(ROWS, 0);
                self.corner = if is_units {
                    std::mem::take(&mut self.corner)
                } else {
                    label
                };
            }
        }
        if self.corner.chars().all(char::is_alphabetic) {
            self.notes.account.nouns[ROWS].clone_from(&self.corner);
        }
        self.take_grid_of_form()
    }

    /// A form heads each column of a grid "Question [option]".
    fn take_grid_of_form(&mut self) -> Result<()> {
        let option = |label: &str| Some(label.strip_suffix(']')?.rsplit_once(" [")?.1.to_owned());
        let options = Vec::from_iter(
            self.matrix.labels[COLUMNS]
                .iter()
                .map(|label| option(label)),
        );
        let distinct = HashSet::from_iter(options.iter().flatten()).len();
        let question = self.table.question;
        let quotas = question.quotas.iter().flat_map(|quotas| &quotas.entries);
        let is_asked_for = !question.reading.values.is_empty()
            || quotas
                .map(|entry| Some(entry.name.clone()))
                .any(|name| options.contains(&name));
        if distinct < 2 || distinct < options.iter().flatten().count() {
            return Ok(());
        }
        for (index, option) in options.into_iter().enumerate().rev() {
            let cells = || self.matrix.line(COLUMNS, index);
            match option {
                Some(option) if is_asked_for => self.matrix.labels[COLUMNS][index] = option,
                Some(_) => {}
                None if shows_no_part(&self.matrix.labels[COLUMNS][index])
                    || !cells()
                        .iter()
                        .any(|cell| self.table.kind_of(cell).is_numeric()) =>
                {
                    self.leave_out_column(index)
                }
                None if may_head_amounts(&self.matrix.labels[COLUMNS][index]).contains(&true) => {}
                None => {
                    let place = self.matrix.address(COLUMNS, index, 0);
                    self.table.doubt(self.table.sheet.fault(place, "this column answers another question than those with an option in brackets"))?;
                }
            }
        }
        Ok(())
    }

    fn judge(&self, edges: &[Edge; 2]) -> [Holds; 2] {
        let [top, left] = edges.each_ref().map(|edge| &edge.cells);
        let corner = top[0];
        let is_cost = self.table.kind_of(corner) == CellKind::Number
            || self.table.kind_of(corner) == CellKind::Measure
                && !edges.iter().any(|edge| edge.is_words);
        // A table of distances has one value all along its diagonal.
        let is_diagonal = top.len() == left.len() && edges[ROWS].next.get(1) == Some(&corner);
        let patterns = edges.each_ref().map(|edge| pattern(edge, is_cost));
        let has_words = edges.iter().any(|edge| edge.is_words);
        let ends_in_word = |line: &[&str]| {
            line.len() > 2 && is_word(line[line.len() - 1]) && !is_mark(line[line.len() - 1])
        };
        let is_named = is_corner(corner) && left.get(1).is_some_and(|next| !is_corner(next));
        if is_named
            || corner.is_empty() && has_words
            || !is_cost && ends_in_word(top) && ends_in_word(left)
        {
            // "Driver, 4, 5" may as well be a row of costs, and `supply\demand` may head amounts.
            let is_row = is_noun(corner, &[PEOPLE, JOBS].join(" "))
                && edges[COLUMNS].is_words
                && !edges[ROWS].is_words
                && !rises(&top[1..]);
            let are_amounts =
                !has_words && !rises(&top[1..]) && may_head_amounts(corner).contains(&true);
            // One word over the second of two columns of numbers may be a title.
            let is_title = corner.is_empty()
                && top.len() == 2
                && !edges[COLUMNS].is_words
                && !counts_up(&left[1..]);
            return match !self.table.reading().is_saved && (is_row || are_amounts || is_title) {
                true if is_title => [Holds::Labels, Holds::Either],
                true => [
                    Holds::Either,
                    if are_amounts {
                        Holds::Either
                    } else {
                        Holds::Labels
                    },
                ],
                false => [Holds::Labels; 2],
            };
        } else if !has_words
            && (corner.is_empty() || is_word(corner))
            && top.len().min(left.len()) > 1
        {
            return [self.judge_both(edges, patterns, is_diagonal); 2];
        }
        let is_plain = self.format == Some(Format::Matrix) && is_cost && !has_words;
        SIDES.map(|side| {
            let (length, other) = (edges[side].cells.len(), &edges[1 - side]);
            let is_square = length == other.cells.len();
            let is_square_without =
                length + 1 == other.cells.len() && (length > 2 || corner == "0");
            // A word in the corner could head these numbers, or be one of the other edge's labels.
            let is_headed = other.is_words && length > 2 && !are_alike(corner, other.cells[1]);
            let context = match is_cost {
                true if is_square_without => Some(SQUARE_WITHOUT),
                true if !is_diagonal => Some(if !is_square && other.cells.len() > 2 {
                    OBLONG
                } else {
                    0.0
                }),
                false if is_headed && side == COLUMNS && is_square && length > 3 => {
                    Some(HEADED + SQUARE_WITHOUT)
                }
                false if is_headed => Some(HEADED + if is_square { OBLONG } else { 0.0 }),
                _ => None,
            };
            let digits = patterns[side]
                .zip(context)
                .map_or(0.0, |(own, context)| own + context);
            let is_pandas = digits >= STRIKING
                && is_square_without
                && (side, corner) == (ROWS, "0")
                && counts_up(top);
            match !is_cost && edges[side].is_words || is_word(corner) && length == 1 || is_pandas {
                true => Holds::Labels,
                false if digits >= if is_plain { GLARING } else { STRIKING } => Holds::Either,
                false => Holds::Costs,
            }
        })
    }

    /// The corner is a forbidden pair, or else both edges are labels or amounts.
    fn judge_both(
        &self,
        edges: &[Edge; 2],
        patterns: [Option<f64>; 2],
        is_diagonal: bool,
    ) -> Holds {
        let [top, left] = edges.each_ref().map(|edge| &edge.cells[1..]);
        let digits = patterns[0]
            .zip(patterns[1])
            .map(|(first, second)| first + second);
        let is_striking = digits >= Some(STRIKING) && (!is_diagonal || top[0] == "0");
        // pandas counts from 0, and R from 1.
        let is_counted = counts_up(top) && (top[0] == "0" || counts_up(left));
        let has_holes = edges
            .iter()
            .any(|edge| edge.next.contains(&"") || edge.cells[1..].contains(&""));
        match is_striking && (is_counted || self.table.reading().is_saved) {
            true => Holds::Labels,
            false
                if top.len() > 1
                    && (digits > Some(2.5) || !has_holes && !is_mark(edges[ROWS].cells[0])) =>
            {
                Holds::Either
            }
            false if is_striking => Holds::Either,
            false => Holds::Costs,
        }
    }

    /// Whether the first row holds labels, and whether the first column does.
    fn settle(&self, holds: [Holds; 2]) -> Result<[bool; 2]> {
        let are_labels =
            |either: bool| holds.map(|own| own == Holds::Labels || own == Holds::Either && either);
        let setting = |[on_top, at_side]: [bool; 2]| {
            let sides = [
                [Labels::None, Labels::Rows],
                [Labels::Columns, Labels::Both],
            ];
            vec![sides[usize::from(on_top)][usize::from(at_side)].setting()]
        };
        let open = Vec::from_iter(
            SIDES
                .into_iter()
                .filter(|&side| holds[side] == Holds::Either)
                .map(|side| ["row", "column"][side]),
        );
        if !open.is_empty() {
            let what = open.join(" and ");
            let cause = Diagnostic::from(format!(
                "the numbers in the first {what} could be labels, costs or amounts"
            ));
            let cause = (on_row(self.matrix.rows[0], cause))
                .with_remedy("To read them as labels", setting(are_labels(true)))
                .with_remedy("To read them as costs", setting(are_labels(false)));
            self.table.doubt(cause)?;
        }
        Ok(are_labels(false))
    }
}

/// Whether `cells` are 0, 1, 2 and so on, or 1, 2, 3.
pub(crate) fn counts_up(cells: &[&str]) -> bool {
    let from = |first: usize| {
        cells
            .iter()
            .zip(first..)
            .all(|(cell, count)| cell.parse() == Ok(count))
    };
    cells.len() > 1 && (from(0) || from(1))
}

/// Whether the numbers among `cells` are whole, and each is larger than the last.
fn rises(cells: &[&str]) -> bool {
    let numbers = cells
        .iter()
        .filter(|cell| !is_word(cell) && !cell.is_empty());
    let numbers: Option<Vec<u64>> = numbers.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|low, high| low < high))
}

/// How seldom costs count up, rise, or stand out from the next line as these numbers do, in digits.
/// `None` unless they are whole and all differ.
fn pattern(edge: &Edge, is_corner_a_cost: bool) -> Option<f64> {
    /// What each number adds that is unlike the costs beside it.
    const UNLIKE: f64 = 1.2;
    let start = usize::from(!is_corner_a_cost);
    let numbers = |line: &[&str]| {
        Vec::from_iter(
            line[start..]
                .iter()
                .map(|cell| Numeral::roughly(cell, b',')),
        )
    };
    edge.cells.get(start).filter(|first| first.len() < 20)?;
    let own = numbers(&edge.cells);
    let are_whole = own
        .iter()
        .all(|number| *number >= 0.0 && number.fract() == 0.0);
    let are_ids = are_whole
        && HashSet::from_iter(own.iter().map(|number| number.to_bits())).len() == own.len();
    let least = own.iter().copied().reduce(f64::min).filter(|_| are_ids)?;
    let next = numbers(&edge.next);
    let spread = next.iter().copied().fold(10.0, f64::max).min(100.0);
    let steps = own.len() as f64 - 1.0;
    let rises_by = |line: &[f64], step| line.is_sorted_by(|low, high| low + step == *high);
    let order = match next[..] {
        // Costs that come from a formula are as orderly in the next line.
        [first, second, _, ..] if is_corner_a_cost && rises_by(&next, second - first) => 0.0,
        [_, ..] if is_corner_a_cost && rises_by(&next, 1.0) => 0.0,
        _ if rises_by(&own, 1.0) => steps * spread.log10() + (2.0 - least).max(0.0),
        _ if own.is_sorted() && !next.is_sorted() => (steps - 2.0).max(0.0),
        _ => 0.0,
    };
    let is_unlike = |cost: &f64| cost.fract() != 0.0 || 3.0 * cost.abs() < least;
    let stands_out = next.iter().any(|cost| cost.is_finite()) && next.iter().all(is_unlike);
    Some(order + if stands_out { UNLIKE * steps } else { 0.0 })
}

/// Whether `cell` says that the first row and column are labels, as "Driver ID" and `from/to` do.
pub(super) fn is_corner(cell: &str) -> bool {
    let last = words(cell).pop().unwrap_or_default();
    is_word(cell) && (cell.contains(['\\', '/']) || cell == "#" || cell.starts_with("Unnamed: "))
        || is_noun(cell, &[PEOPLE, JOBS, "cost"].join(" "))
        || is_noun(&last, "id index name no nr number code")
}
