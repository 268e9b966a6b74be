//! A row or column of supplies or demands, and whose they are.

use foldhash::{HashMap, HashSet};

use super::numbers::{DecimalMark, Numbers};
use super::words::is_mark;
use super::{COLUMNS, ROWS, Result};
use crate::base::{Address, Decimal, NodeId, Range, Setting, message, quoted};
use crate::parser::sheet::{CellKind, Grid, Sheet, is_word, name};
use crate::problem::{Question, Quotas, Reading, Role, likeness};

/// How many lines of words beside a vector may be its labels.
const MOST_LABEL_LINES: usize = 4;

#[derive(Clone)]
pub(super) struct Vector<'a> {
    /// A supply or a demand.
    pub(super) role: Role,
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) cells: Vec<(Address, &'a str)>,
    /// The lines beside it that could name its cells, the nearest first.
    pub(super) labels: Vec<Vec<String>>,
    /// How many of those touch it, or the numbers that it touches. The others may be a neighbour's.
    pub(super) touching: usize,
    /// For a margin of a matrix, the side that it has a cell for each line of.
    pub(super) side: Option<usize>,
}

impl<'a> Vector<'a> {
    /// The filled cells of `range`. No cell of `taken` is a label.
    pub(super) fn at(
        role: Role,
        sheet: &'a Sheet<'a>,
        grid: &Grid<'a>,
        range: Range,
        taken: &[Range],
    ) -> Self {
        let mut cells = grid.filled(range);
        // A whole file, or two columns, may hold the labels and a header too.
        if !range.size().contains(&1) {
            let numbers = cells.iter().filter(|cell| !is_word(cell.1));
            let inner = bounds(&Vec::from_iter(numbers.map(|cell| cell.0)));
            cells.retain(|cell| inner.is_none_or(|inner| inner.contains(cell.0)));
        }
        let mut vector = Self {
            role,
            sheet,
            cells,
            labels: Vec::new(),
            touching: 0,
            side: None,
        };
        let size = vector.range().size();
        let is_empty = vector.cells.is_empty();
        for side in [ROWS, COLUMNS]
            .into_iter()
            .filter(|side| size[1 - side] == 1 && !is_empty)
        {
            let own = vector
                .cells
                .iter()
                .map(|cell| [cell.0.row, cell.0.column][side]);
            let own = Vec::from_iter(own);
            for (line, touches) in label_lines(grid, vector.cells[0].0, side, taken) {
                let labels = grid.line(side, line, &own).into_iter().map(name).collect();
                vector.labels.insert(
                    if touches {
                        vector.touching
                    } else {
                        vector.labels.len()
                    },
                    labels,
                );
                vector.touching += usize::from(touches);
            }
        }
        vector
    }

    pub(super) fn range(&self) -> Range {
        bounds(&Vec::from_iter(self.cells.iter().map(|cell| cell.0))).unwrap_or_default()
    }

    /// For each cell the one of `known` that it is labelled with, if a line of labels names them
    /// all, and none twice.
    pub(super) fn by_name(&self, known: &Known) -> Option<Vec<usize>> {
        self.labels.iter().find_map(|line| {
            let owners: Vec<usize> = line
                .iter()
                .map(|label| known.find(label))
                .collect::<Option<_>>()?;
            (HashSet::from_iter(&owners).len() == owners.len()).then_some(owners)
        })
    }

    /// Whether labels that touch it are all among `known`.
    pub(super) fn touches_names(&self, known: &Known) -> bool {
        let are_known = |line: &Vec<String>| line.iter().all(|label| known.find(label).is_some());
        self.labels[..self.touching].iter().any(are_known)
    }

    /// Whose each cell is: by its label, or else in the order of `in_order`.
    pub(super) fn owners(&self, known: &Known, in_order: &[usize]) -> Result<Vec<usize>> {
        if let Some(owners) = self.by_name(known) {
            return Ok(owners);
        }
        let (role, range, count) = (self.role, self.range(), self.cells.len());
        let labels = self.labels[..self.touching].iter().find(|line| {
            line.iter()
                .any(|label| is_word(label) && known.find(label).is_some())
        });
        let is_in_place =
            |(label, &owner): (&String, &usize)| known.find(label).is_none_or(|own| own == owner);
        if count == in_order.len()
            && labels.is_none_or(|line| line.iter().zip(in_order).all(is_in_place))
        {
            return Ok(in_order.to_vec());
        }
        let stranger =
            labels.and_then(|line| line.iter().position(|label| known.find(label).is_none()));
        Err(match (labels, stranger) {
            (Some(line), Some(index)) => {
                let cause = message!(
                    "this {role} is labelled {}, which names nothing in the table",
                    quoted(&line[index])
                );
                self.sheet.fault(self.cells[index].0, cause).into()
            }
            (Some(_), None) => self
                .sheet
                .fault(
                    range.first,
                    format!("the labels of the {role} in {range} repeat a name"),
                )
                .into(),
            _ => {
                let needed = in_order.len();
                let cause = format!(
                    "the {role} in {range} has {count} numbers and no labels that the table knows, so it needs {needed}"
                );
                self.sheet.fault(range.first, cause).into()
            }
        })
    }

    /// Its numbers. `mark` is that of the costs, if they are in the same file.
    pub(super) fn amounts(
        &self,
        numbers: &mut Numbers,
        mark: Option<&DecimalMark<'a>>,
    ) -> Result<Vec<Decimal>> {
        let (sheet, range, what) = (self.sheet, self.range(), self.role.to_string());
        let columns = Vec::from_iter(self.cells.iter().map(|cell| cell.0.column));
        let own = DecimalMark::new(
            sheet.delimiter(),
            Box::new(move || Box::new(sheet.rows(range))),
            columns,
        );
        let read = |&(address, cell): &(Address, &str)| {
            (numbers.amount(&what, cell, mark.unwrap_or(&own)))
                .map_err(|cause| sheet.fault(address, cause).into())
        };
        self.cells.iter().map(read).collect()
    }

    /// Its amounts as the most pairs of what its labels name. The line of labels that names most of
    /// the rows or columns counts.
    pub(super) fn as_quotas(&self, question: &Question, sides: [&[String]; 2]) -> Result<Quotas> {
        let known = sides.map(Known::new);
        let hits = |line: &&Vec<String>| {
            line.iter()
                .filter(|label| known.iter().any(|side| side.find(label).is_some()))
                .count()
        };
        let unnamed = || {
            self.sheet.fault(
                self.range().first,
                "these amounts have no labels that the table knows",
            )
        };
        let labels = self
            .labels
            .iter()
            .rev()
            .max_by_key(hits)
            .filter(|line| hits(line) > 0)
            .ok_or_else(unnamed)?;
        let amounts = self.amounts(&mut Numbers::new(question), None)?;
        labels
            .iter()
            .zip(amounts)
            .try_fold(Quotas::new(), |quotas, (label, amount)| {
                Ok(quotas.quota(label, 0, count_of_pairs(amount)?))
            })
    }

    /// Adds its amounts to the net supplies of a network's nodes.
    pub(super) fn add_to(
        &self,
        numbers: &mut Numbers,
        owners: &[usize],
        reading: &Reading,
    ) -> Result<()> {
        let amounts = self.amounts(numbers, None)?;
        let is_signed = |amount: &Decimal| amount.is_negative() || amount.is_zero();
        if self.role == Role::Demand
            && amounts.iter().all(is_signed)
            && !amounts.iter().all(|amount| amount.is_zero())
        {
            let cause = message!(
                "every demand is negative, and so would be a supply; in {}, name them as the supply",
                Setting::CELLS
            );
            reading.doubt(self.sheet.fault(self.cells[0].0, cause))?;
        }
        for ((amount, &owner), cell) in amounts.into_iter().zip(owners).zip(&self.cells) {
            let signed = if self.role == Role::Supply {
                amount
            } else {
                -amount
            };
            let added = numbers.draft.add_supply(NodeId(owner as u32), signed);
            added.map_err(|cause| self.sheet.fault(cell.0, cause))?;
        }
        Ok(())
    }
}

/// An amount for one side alone says how many pairs its row or column may be in.
pub(super) fn count_of_pairs(amount: Decimal) -> Result<u64> {
    let count = (amount.places() == 0)
        .then(|| u64::try_from(amount.units(0)?).ok())
        .flatten();
    Ok(count.ok_or_else(|| format!("amounts for one side count pairs, and {amount} is no such count; give the other side's too"))?)
}

/// Names that labels may answer to.
pub(super) struct Known<'a> {
    /// `None` for a name that comes twice.
    exact: HashMap<&'a str, Option<usize>>,
    alike: HashMap<String, Option<usize>>,
}

impl<'a> Known<'a> {
    pub(super) fn new(names: &'a [String]) -> Self {
        let (mut exact, mut alike) = (HashMap::default(), HashMap::default());
        for (index, name) in names
            .iter()
            .enumerate()
            .filter(|(_, name)| !name.is_empty())
        {
            exact
                .entry(name.as_str())
                .and_modify(|own| *own = None)
                .or_insert(Some(index));
            alike
                .entry(likeness(name))
                .and_modify(|own| *own = None)
                .or_insert(Some(index));
        }
        Self { exact, alike }
    }

    pub(super) fn find(&self, label: &str) -> Option<usize> {
        *self
            .exact
            .get(label)
            .or_else(|| self.alike.get(&likeness(label)))?
    }
}

/// The least range that holds all `addresses`.
pub(super) fn bounds(addresses: &[Address]) -> Option<Range> {
    let cells = addresses
        .iter()
        .map(|&address| Range::new(address, address));
    cells.reduce(Range::joined)
}

/// Whether `cell` could be a name, as a sign such as `<=` could not.
pub(super) fn is_label(cell: &str) -> bool {
    let is_wordy = matches!(CellKind::of(cell), CellKind::Word | CellKind::Measure);
    is_wordy
        && cell.contains(char::is_alphanumeric)
        && !(is_mark(cell) && cell != "X" && cell != "M")
}

/// The filled cells to the left of `start`, or above it, each with its distance; the nearest first.
pub(super) fn cells_before<'a>(
    grid: &Grid<'a>,
    start: Address,
    side: usize,
) -> Vec<(u32, &'a str)> {
    let (own, line) = match side {
        ROWS => (start.column, Range::new(Address::new(start.row, 0), start)),
        _ => (start.row, Range::new(Address::new(0, start.column), start)),
    };
    let distance = |address: Address| own - [address.column, address.row][side];
    let cells = grid
        .filled(line)
        .into_iter()
        .rev()
        .map(|(address, cell)| (distance(address), cell));
    cells.filter(|cell| cell.0 > 0).collect()
}

/// The columns that could label the rows from `start` down, or the rows that could label the
/// columns, each with whether it touches: those that hold words, and the outermost of the numbers
/// that touch.
fn label_lines(grid: &Grid, start: Address, side: usize, taken: &[Range]) -> Vec<(u32, bool)> {
    let (before, own) = (
        cells_before(grid, start, side),
        [start.column, start.row][side],
    );
    let address = |line: u32| {
        [
            Address::new(start.row, line),
            Address::new(line, start.column),
        ][side]
    };
    let touching = before
        .iter()
        .zip(1..)
        .take_while(|(cell, step)| cell.0 == *step)
        .count();
    let outermost = before[..touching].iter().rfind(|cell| !is_word(cell.1));
    let worded = before
        .iter()
        .filter(|cell| is_label(cell.1))
        .take(MOST_LABEL_LINES);
    let mut lines = Vec::from_iter(
        worded
            .chain(outermost)
            .map(|cell| (own - cell.0, cell.0 as usize <= touching)),
    );
    let after = own
        .checked_add(1)
        .filter(|&after| is_label(grid.cell(address(after))));
    lines.extend(after.map(|after| (after, false)));
    lines.retain(|line| !taken.iter().any(|range| range.contains(address(line.0))));
    lines
}
