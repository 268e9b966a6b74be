//! Finding cells by what they hold, for `SUMIF`, `SUMIFS` and lookups.

use std::rc::Rc;

use foldhash::HashMap;

use super::book::Book;
use super::evaluate::{Context, Grid, UNEQUAL_SIZES, compare};
use super::formula::{COMPARISONS, Expression, Operator};
use super::ratio::Ratio;
use super::sheet::State;
use super::value::{Fault, Value};
use crate::base::Address;
use crate::problem::Area;

const EQUAL: [bool; 3] = [false, true, false];
const UNEQUAL: [bool; 3] = [true, false, true];

/// The offsets of the cells of a range, in order, by what they hold. With it a `SUMIF` for each
/// node over a list of arcs takes linear time in all.
#[derive(Default)]
pub(super) struct Index {
    lists: HashMap<Key, Vec<[u32; 2]>>,
    /// Cells that depend on a changing cell, such as a total at the foot of a whole column.
    varying: Vec<[u32; 2]>,
    has_numbers: bool,
}

/// What a criterion tells apart: neither letter case, nor a number from its digits as text.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Number(Ratio),
    Text(String),
    Truth(bool),
}

impl Key {
    fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Text(text) => Ratio::parse(text.trim())
                .map_or_else(|| Self::Text(text.to_lowercase()), Self::Number),
            Value::Number(_) | Value::Unpriced(_) => Self::Number(value.number().ok()?),
            Value::Truth(truth) => Self::Truth(*truth),
            _ => return None,
        })
    }
}

struct Criterion {
    /// For less, for equal and for greater.
    holds: [bool; 3],
    key: Key,
    has_sign: bool,
}

impl Criterion {
    fn new(value: &Value) -> Result<Self, Fault> {
        let (mut holds, mut has_sign) = (EQUAL, false);
        let key = match value {
            Value::Text(text) => {
                let mut rest = &**text;
                if let Some(&(sign, Operator::Compare(own))) =
                    COMPARISONS.iter().find(|(sign, _)| text.starts_with(sign))
                {
                    (holds, has_sign, rest) = (own, true, &text[sign.len()..]);
                }
                match rest.to_lowercase().parse() {
                    Ok(truth) => Key::Truth(truth),
                    Err(_) => Key::of(&Value::Text(rest.into())).expect("a text has a key"),
                }
            }
            Value::Truth(truth) => Key::Truth(*truth),
            _ => Key::Number(value.number()?),
        };
        match (holds, &key) {
            (EQUAL | UNEQUAL, _) | (_, Key::Number(_)) => Ok(Self {
                holds,
                key,
                has_sign,
            }),
            _ => Err("it puts texts in order, which depends on the language".into()),
        }
    }

    /// Whether only cells with its key can match.
    fn is_plain(&self) -> bool {
        self.holds == EQUAL
            && !matches!(&self.key, Key::Text(text) if text.is_empty() || text.contains(['*', '?', '~']))
    }

    /// Such as `1/2/2025` or `50%`, whose reading depends on the language.
    fn may_be_a_number(&self) -> bool {
        matches!(&self.key, Key::Text(text) if text.contains(|mark: char| mark.is_ascii_digit())
            && text.chars().all(|mark| mark.is_ascii_digit() || "/-:.,%$€£ ".contains(mark)))
    }

    fn matches(&self, value: &Value) -> bool {
        let is_equal = match (&self.key, value) {
            (Key::Number(number), Value::Number(_) | Value::Unpriced(_)) => {
                return matches!(
                    compare(value, &Value::Number(number.clone()), self.holds),
                    Ok(true)
                );
            }
            // Only `=` takes digits for their number.
            (Key::Number(_), _) if self.holds != EQUAL => return self.holds == UNEQUAL,
            (Key::Text(pattern), Value::Empty(_)) => pattern.is_empty(),
            (Key::Text(pattern), Value::Text(text)) if pattern.is_empty() => {
                text.is_empty() && !self.has_sign
            }
            (Key::Text(pattern), Value::Text(text)) => fits(pattern, &text.to_lowercase()),
            (key, _) => Key::of(value).as_ref() == Some(key),
        };
        is_equal == self.holds[1]
    }
}

/// `*` is any text and `?` any one character, unless `~` comes first. O(product of the lengths).
fn fits(pattern: &str, text: &str) -> bool {
    let (mut marks, mut letters) = (pattern.chars(), text.chars());
    // Where to go on if the last star must take one letter more.
    let mut retry = None;
    loop {
        let is_plain = ["~*", "~?", "~~"]
            .iter()
            .any(|pair| marks.as_str().starts_with(pair));
        let mark = marks.nth(usize::from(is_plain));
        if mark == Some('*') && !is_plain {
            retry = Some((marks.clone(), letters.clone()));
            continue;
        }
        match (mark, letters.next()) {
            (None, None) => return true,
            (Some(mark), Some(letter)) if mark == letter || mark == '?' && !is_plain => {}
            _ => {
                let Some((after_star, rest)) = &mut retry else {
                    return false;
                };
                if rest.next().is_none() {
                    return false;
                }
                (marks, letters) = (after_star.clone(), rest.clone());
            }
        }
    }
}

impl Book<'_> {
    fn value_at(&self, area: Area, [down, across]: [u32; 2]) -> &Value {
        let first = area.range.first;
        let cell = self.cell(area.place(Address::new(first.row + down, first.column + across)));
        cell.map_or(const { &Value::Empty(None) }, |cell| &cell.value)
    }

    /// The index and the offsets of each filled cell.
    fn filled(&mut self, area: Area) -> Result<Vec<(usize, [u32; 2])>, Fault> {
        let (indexes, first) = (self.filled_cells(area)?, area.range.first);
        let cells = &self.sheet(area.sheet).cells;
        let offsets = |Address { row, column }| [row - first.row, column - first.column];
        Ok(indexes
            .map(|index| (index, offsets(cells[index].address)))
            .collect())
    }

    fn index_of(&mut self, area: Area) -> Result<Rc<Index>, Fault> {
        if let Some(index) = self.indexes.get(&area) {
            return Ok(Rc::clone(index));
        }
        let mut index = Index::default();
        for (cell, offsets) in self.filled(area)? {
            let cell = &self.sheet(area.sheet).cells[cell];
            match &cell.value {
                Value::Error(_) if cell.state == State::Dependent => index.varying.push(offsets),
                value if value.varies() => index.varying.push(offsets),
                value => Key::of(value)
                    .into_iter()
                    .for_each(|key| index.lists.entry(key).or_default().push(offsets)),
            }
        }
        index.has_numbers = index.lists.keys().any(|key| matches!(key, Key::Number(_)));
        self.keep(index.lists.values().map(Vec::len).sum())?;
        Ok(Rc::clone(
            self.indexes.entry(area).or_insert(Rc::new(index)),
        ))
    }

    /// Fails if it is not known whether the cell at `offsets` has `key`. A sum of changing cells
    /// is no text.
    fn check_known(&self, area: Area, offsets: [u32; 2], key: &Key) -> Result<(), Fault> {
        match (self.value_at(area, offsets), key) {
            (Value::Error(error), _) => Err(Fault::Inherited(Rc::clone(error))),
            (_, Key::Number(_)) => {
                Err("it picks cells by what a changing cell holds, so it is not linear".into())
            }
            _ => Ok(()),
        }
    }

    /// `tests` are ranges and criteria in turn. An array of criteria gives an array of sums.
    pub(super) fn sum_where(
        &mut self,
        summed: Area,
        tests: &[Expression],
        context: Context,
    ) -> Result<Grid, Fault> {
        let (mut areas, mut grids) = (Vec::new(), Vec::new());
        for test in tests.chunks(2) {
            let area = self.area_of(&test[0], context)?;
            if area.range.size() != summed.range.size() {
                return Err(UNEQUAL_SIZES.into());
            }
            areas.push((area, self.index_of(area)?));
            grids.push(self.grid_of(&test[1], context)?);
        }
        self.load(summed.sheet)?;
        let [height, width] = self.common_size(&Vec::from_iter(&grids))?;
        let mut values = Vec::new();
        for offsets in (0..height * width).map(|index| [index / width, index % width]) {
            let criteria = grids
                .iter()
                .filter_map(|grid| grid.stretched(offsets))
                .map(Criterion::new);
            let criteria: Vec<Criterion> = criteria.collect::<Result<_, _>>()?;
            let tests = || criteria.iter().zip(&areas);
            for (criterion, (area, index)) in tests() {
                if index.has_numbers && criterion.may_be_a_number() {
                    return Err("its criterion is a text that Excel may take for a date or a number; use a cell that holds the number".into());
                }
                self.spend(index.varying.len())?;
                let mut counted = index
                    .varying
                    .iter()
                    .filter(|&&offsets| self.value_at(summed, offsets).is_summed());
                counted
                    .try_for_each(|&offsets| self.check_known(*area, offsets, &criterion.key))?;
            }
            let lists = tests().filter(|(criterion, _)| criterion.is_plain());
            let lists = lists.map(|(criterion, (_, index))| {
                index.lists.get(&criterion.key).map_or(&[][..], |list| list)
            });
            let mut candidates = match lists.min_by_key(|list| list.len()) {
                Some(list) => list.to_vec(),
                None => self
                    .filled(summed)?
                    .into_iter()
                    .map(|(_, offsets)| offsets)
                    .collect(),
            };
            self.spend(candidates.len() * criteria.len())?;
            candidates.retain(|&offsets| {
                tests()
                    .all(|(criterion, (area, _))| criterion.matches(self.value_at(*area, offsets)))
            });
            let chosen = candidates
                .into_iter()
                .map(|offsets| self.value_at(summed, offsets));
            let chosen = Vec::from_iter(chosen.filter(|value| value.is_summed()).cloned());
            values.push(self.sum(&chosen)?);
            if height * width > 1 {
                self.keep(values[values.len() - 1].length())?;
            }
        }
        Ok(Grid { values, width })
    }

    /// The offsets of the first cell of `line` that equals `wanted`.
    pub(super) fn look_up(
        &mut self,
        wanted: &Expression,
        line: Area,
        context: Context,
    ) -> Result<[u32; 2], Fault> {
        let (wanted, index) = (self.scalar_of(wanted, context)?, self.index_of(line)?);
        match &wanted {
            Value::Text(text) if text.contains(['*', '?', '~']) => {
                return Err("it looks up a pattern; move that to a cell of its own".into());
            }
            Value::Text(_) => {}
            _ => drop(wanted.number()?),
        }
        let key = Key::of(&wanted).ok_or("it looks up an empty cell")?;
        self.spend(index.varying.len())?;
        (index.varying.iter()).try_for_each(|&offsets| self.check_known(line, offsets, &key))?;
        let alike = index
            .lists
            .get(&key)
            .filter(|_| line.range.size().contains(&1));
        let is_equal = |offsets: &&[u32; 2]| {
            matches!(
                compare(self.value_at(line, **offsets), &wanted, EQUAL),
                Ok(true)
            )
        };
        Ok(*alike
            .into_iter()
            .flatten()
            .find(is_equal)
            .ok_or("its lookup finds nothing")?)
    }
}
