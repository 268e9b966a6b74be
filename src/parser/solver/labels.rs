//! The texts beside a cell that tell a person what it is. No answer depends on them.

use foldhash::HashMap;

use super::book::Book;
use super::ratio::Ratio;
use super::sheet::{Cell, State};
use super::value::Value;
use crate::base::Address;
use crate::problem::{Area, Place};

/// The label that says nothing.
pub(super) const NONE: u32 = 0;

pub(super) struct Labels<'b, 'a> {
    book: &'b Book<'a>,
    pub(super) texts: Vec<String>,
    numbers: HashMap<String, u32>,
    /// By the cell from which the search went up, and whether it passed any count of numbers.
    above: HashMap<(Place, bool), u32>,
}

/// The cell `steps` rows down, or columns across, if the sheet goes on so far.
fn moved(place: Place, axis: usize, steps: i32) -> Option<Place> {
    let mut indexes = [place.address.row, place.address.column];
    indexes[axis] = indexes[axis].checked_add_signed(steps)?;
    let address = Address::new(indexes[0], indexes[1]);
    Some(Place { address, ..place })
}

fn is_fixed(cell: &Cell) -> bool {
    !matches!(cell.state, State::Changing | State::Dependent)
}

/// The text of a cell, unless it is a sign such as `<=`.
fn words(cell: &Cell) -> Option<&str> {
    match &cell.value {
        Value::Text(text)
            if is_fixed(cell)
                && text
                    .chars()
                    .any(|mark| mark.is_alphanumeric() && mark != '³') =>
        {
            Some(text)
        }
        _ => None,
    }
}

impl<'b, 'a> Labels<'b, 'a> {
    pub(super) fn new(book: &'b Book<'a>) -> Self {
        Self {
            book,
            texts: vec![String::new()],
            numbers: [(String::new(), NONE)].into_iter().collect(),
            above: HashMap::default(),
        }
    }

    pub(super) fn add(&mut self, text: &str) -> u32 {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() as u32 - 1
        })
    }

    pub(super) fn text(&self, label: u32) -> &str {
        &self.texts[label as usize]
    }

    fn number(&self, place: Place) -> Option<&'b Ratio> {
        match self
            .book
            .cell(place)
            .filter(|cell| is_fixed(cell))
            .map(|cell| &cell.value)
        {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// The nearest text before `start` along `axis`, and its place. Failing that, a number that
    /// counts on from its neighbours, as months and nodes do.
    fn before(&mut self, start: Place, axis: usize, most_numbers: usize) -> (u32, Option<Place>) {
        let (mut gap, mut numbers, mut counting) = (0, 0, None);
        for place in std::iter::successors(moved(start, axis, -1), |&place| moved(place, axis, -1))
        {
            let cell = self.book.cell(place);
            if let Some(text) = cell.and_then(words) {
                // Above numbered columns stands a title for all of them.
                let has_words = |step| {
                    moved(place, 1, step)
                        .and_then(|next| words(self.book.cell(next)?))
                        .is_some()
                };
                let is_header = has_words(1) || has_words(-1);
                if axis == 0 && counting.is_some() && (numbers == 1 || !is_header) {
                    break;
                }
                return (self.add(text), Some(place));
            }
            gap = if cell.is_some() { 0 } else { gap + 1 };
            if let Some(number) = self.number(place) {
                let follows = |step: i32| {
                    moved(place, 1 - axis, step).and_then(|next| self.number(next))
                        == Some(&(number + &Ratio::whole(step.into())))
                };
                // Two costs in a row may differ by 1 by chance.
                let needed = if *number <= Ratio::whole(2) { 1 } else { 2 };
                let run = [-2, -1, 1, 2].into_iter().filter(|&step| follows(step));
                counting = (number.is_whole() && run.count() >= needed).then_some(number);
                numbers += 1;
            }
            // A gap after data is the edge of the table.
            if numbers > most_numbers || gap > if numbers > 0 { 0 } else { 1 + axis } {
                break;
            }
        }
        let counting = counting.filter(|_| numbers <= most_numbers);
        (
            counting.map_or(NONE, |number| self.add(&number.shown().to_string())),
            None,
        )
    }

    /// The label of the row of `cell`, to the left of `area`; and a text just before that.
    pub(super) fn left(&mut self, cell: Place, area: Area) -> [u32; 2] {
        let start = area.place(Address::new(cell.address.row, area.range.first.column));
        let (label, place) = self.before(start, 1, usize::MAX);
        let earlier = place.and_then(|place| words(self.book.cell(moved(place, 1, -1)?)?));
        [label, earlier.map_or(NONE, |text| self.add(text))]
    }

    /// The label of the column of `cell`, above `area`. The header of a table is close to it, but
    /// that of a row of months may be far up.
    pub(super) fn above(&mut self, cell: Place, area: Area, is_close: bool) -> u32 {
        let start = area.place(Address::new(area.range.first.row, cell.address.column));
        if let Some(&label) = self.above.get(&(start, is_close)) {
            return label;
        }
        let (label, _) = self.before(start, 0, if is_close { 1 } else { usize::MAX });
        self.above.insert((start, is_close), label);
        label
    }

    /// What the constants near `cell` in its row say, from left to right.
    pub(super) fn row_around(&mut self, cell: Place) -> Vec<u32> {
        const REACH: i32 = 8;
        let book = self.book;
        let filled = |step: i32| book.cell(moved(cell, 1, step)?);
        let first = (-REACH..0)
            .rev()
            .take_while(|&step| filled(step).is_some())
            .last();
        let constants = (first.unwrap_or(0)..REACH)
            .map_while(filled)
            .filter(|cell| is_fixed(cell));
        constants
            .filter_map(|cell| Some(self.add(&cell.value.text().ok()?)))
            .collect()
    }
}
