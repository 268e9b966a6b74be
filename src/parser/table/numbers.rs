//! Reads the numbers of a table exactly, and holds them to one unit.
//!
//! `1,234` and `1.234` can each be read in two ways. The reading decides, then the file's other
//! numbers, then its delimiter; where none does, the run stops.

use std::cell::OnceCell;

use crate::base::diagnostic::Kind;
use crate::base::{Decimal, Diagnostic, NodeId, Setting, message, quoted};
use crate::parser::draft::{Draft, is_infinite};
use crate::parser::sheet::{CellKind, EARLY, NEVER_COMPUTED, Numeral, Row, is_doubtful, is_error};
use crate::problem::{Question, Reading};

/// Cells that are read as numbers, and so may show a decimal mark: rows, and their rising columns.
type Evidence<'a> = Box<dyn Fn() -> Box<dyn Iterator<Item = Row<'a>> + 'a> + 'a>;

/// The decimal mark of some cells. It is looked for only once a cell needs it.
pub(super) struct DecimalMark<'a> {
    delimiter: u8,
    rows: Evidence<'a>,
    columns: Vec<u32>,
    /// Whether a cell shows a decimal point, and whether one shows a decimal comma.
    shown: OnceCell<[bool; 2]>,
}

impl<'a> DecimalMark<'a> {
    /// For the `columns` of `rows`. Names and titles tell nothing of the mark.
    pub(super) fn new(delimiter: u8, rows: Evidence<'a>, columns: Vec<u32>) -> Self {
        let shown = OnceCell::new();
        Self {
            delimiter,
            rows,
            columns,
            shown,
        }
    }

    fn survey(&self) -> [bool; 2] {
        let columns = foldhash::HashSet::from_iter(self.columns.iter().copied());
        let (mut shown, mut count) = ([false; 2], 0);
        for (column, cell) in (self.rows)().flat_map(Row::filled) {
            if !cell.contains(['.', ',']) || is_doubtful(cell) || !columns.contains(&column) {
                continue;
            }
            let readings = Numeral::of(cell).map(|numeral| numeral.readings);
            if let Some([point, comma]) = readings
                && point.is_some() != comma.is_some()
            {
                shown[usize::from(comma.is_some())] = true;
                count += 1;
            }
            if count == EARLY {
                break;
            }
        }
        shown
    }

    /// For a `cell` that can be read in two ways.
    fn of(&self, cell: &str, reading: &Reading) -> Option<u8> {
        if let Some(stated) = reading.decimal_mark {
            return Some(stated as u8);
        }
        let usual = if self.delimiter == b';' { b',' } else { b'.' };
        match self.shown.get_or_init(|| self.survey()) {
            [true, false] => Some(b'.'),
            [false, true] => Some(b','),
            [false, false] => Some(usual).filter(|usual| cell.as_bytes().contains(usual)),
            [true, true] => None,
        }
    }
}

/// The first cell that showed a currency and the first that showed a unit, each with what it showed.
#[derive(Default)]
struct Measure {
    currency: Option<[String; 2]>,
    unit: Option<[String; 2]>,
}

/// Reads the cells of one problem into its draft.
pub(super) struct Numbers<'a> {
    question: &'a Question,
    pub(super) draft: Draft,
    /// Of the costs, and of the amounts.
    measures: [Measure; 2],
    /// Whether a cost other than 0 has come with no unit.
    has_bare_cost: bool,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(question: &'a Question) -> Self {
        Self {
            question,
            draft: Draft::new(question.decimals),
            measures: Default::default(),
            has_bare_cost: false,
        }
    }

    /// The usual number, which needs no second look.
    #[inline(always)]
    fn short(&mut self, cell: &str, mark: &DecimalMark) -> Option<Decimal> {
        let (number, own_mark) = Decimal::parse_short(cell, b",.")?;
        let is_clear = !is_doubtful(cell) || mark.of(cell, &self.question.reading) == own_mark;
        is_clear.then(|| self.draft.admit(number))?
    }

    /// The amount in `cell`, which messages call `what`.
    #[inline(always)]
    pub(super) fn amount(
        &mut self,
        what: &str,
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<Decimal, Diagnostic> {
        self.short(cell, mark)
            .map_or_else(|| self.spelled(what, cell, mark), Ok)
    }

    /// `None` is unlimited.
    #[inline(always)]
    pub(super) fn capacity(
        &mut self,
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<Option<Decimal>, Diagnostic> {
        match self.short(cell, mark) {
            Some(capacity) => Ok(Some(capacity)),
            None if cell.is_empty() || is_infinite(cell) => Ok(None),
            None => {
                let text = self.plain("capacity", cell, mark)?;
                let capacity = self.draft.number("capacity", &text).map(Some);
                capacity.map_err(|cause| cause.followed_by("; for no limit, write inf"))
            }
        }
    }

    #[inline(always)]
    pub(super) fn cost(&mut self, cell: &str, mark: &DecimalMark) -> Result<Decimal, Diagnostic> {
        let cell = self.question.reading.value_of(cell).unwrap_or(cell);
        let Some(cost) = self.short(cell, mark) else {
            return self.spelled("cost", cell, mark);
        };
        self.has_bare_cost |= !cost.is_zero();
        Ok(cost)
    }

    /// The cost of a pair; `None` if `cell` forbids it, as -inf does for one who maximizes.
    #[inline(always)]
    pub(super) fn cost_of_pair(
        &mut self,
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<Option<Decimal>, Diagnostic> {
        let is_usual = self.question.reading.values.is_empty() && cell.ends_with(char::is_numeric);
        if !is_usual && self.forbids(cell) {
            return Ok(None);
        }
        self.cost(cell, mark)
            .map(Some)
            .map_err(|cause| match CellKind::of(cell) {
                CellKind::Word => {
                    cause.followed_by("; to forbid a pair, write inf or leave its cell empty")
                }
                _ => cause,
            })
    }

    fn forbids(&self, cell: &str) -> bool {
        let cell = self.question.reading.value_of(cell).unwrap_or(cell);
        let gain = cell.strip_prefix('-').filter(|_| self.question.maximize);
        ["", "NA", "N/A", "n/a", "<NA>"].contains(&cell) || is_infinite(gain.unwrap_or(cell))
    }

    /// Whether a `cell` among capacities stands for no arc at all.
    pub(super) fn is_no_arc(&self, cell: &str) -> bool {
        !is_infinite(cell) && (cell == "-" || self.forbids(cell))
    }

    /// Adds a pair at the cost in `cell`, unless that forbids it.
    #[inline(always)]
    pub(super) fn add_pair(
        &mut self,
        ends: [NodeId; 2],
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<(), Diagnostic> {
        match self.cost_of_pair(cell, mark)? {
            Some(cost) => Ok(self.draft.add_pair(ends, cost)?),
            None => {
                self.draft.barred.extend((!cell.is_empty()).then_some(ends));
                Ok(())
            }
        }
    }

    #[cold]
    fn spelled(
        &mut self,
        what: &str,
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<Decimal, Diagnostic> {
        let text = self.plain(what, cell, mark)?;
        self.draft.number(what, &text)
    }

    /// The number in `cell` as [`Decimal::parse`] reads it. Other text comes back unchanged.
    pub(super) fn plain(
        &mut self,
        what: &str,
        cell: &str,
        mark: &DecimalMark,
    ) -> Result<String, Diagnostic> {
        refuse_error(cell)?;
        let Some(Numeral {
            readings,
            currency,
            unit,
        }) = Numeral::of(cell)
        else {
            return Ok(cell.to_owned());
        };
        let is_cost = ["cost", "coordinate"].contains(&what);
        self.has_bare_cost |= what == "cost"
            && unit.is_empty()
            && cell.contains(|digit| ('1'..='9').contains(&digit));
        let measure = &mut self.measures[usize::from(!is_cost)];
        for (first, own) in [(&mut measure.currency, currency), (&mut measure.unit, unit)] {
            if own.is_empty() {
                continue;
            }
            let [known, example] = first.get_or_insert_with(|| [own.to_owned(), cell.to_owned()]);
            if !Numeral::is_same_unit(known, own) {
                let cause = message!(
                    "{} and {} are in different units; write all in one",
                    quoted(example),
                    quoted(cell)
                );
                self.question.reading.doubt(cause)?;
            }
        }
        match readings {
            [Some(point), Some(comma)] if point != comma => {
                match mark.of(cell, &self.question.reading) {
                    Some(b',') => Ok(comma),
                    Some(_) => Ok(point),
                    None => Err(two_ways(cell, &point, &comma)),
                }
            }
            [point, comma] => Ok(point.or(comma).unwrap_or_default()),
        }
    }

    /// The draft, and the unit of its costs if they show one.
    pub(super) fn finish(self) -> Result<(Draft, Option<String>), Diagnostic> {
        let [costs, _] = self.measures;
        match costs.unit {
            Some([_, example]) if self.has_bare_cost => Err(message!(
                "the cost {} has a unit and others have none; write all in one",
                quoted(&example)
            )
            .into()),
            unit => Ok((self.draft, unit.map(|[unit, _]| unit))),
        }
    }
}

fn two_ways(cell: &str, point: &str, comma: &str) -> Diagnostic {
    let cause = Diagnostic::from(message!("{} can be read in two ways", quoted(cell)));
    // A fourth place shows that the point is no mark of thousands.
    let shown = |number: &str| {
        if number.contains('.') {
            format!("To read it as {number}0")
        } else {
            format!("To read it as {number}")
        }
    };
    (cause.of_kind(Kind::Ambiguous))
        .with_remedy(shown(point), vec![Setting::DECIMAL_MARK.to('.')])
        .with_remedy(shown(comma), vec![Setting::DECIMAL_MARK.to(',')])
}

/// A spreadsheet's error is no name, no number and no forbidden pair.
#[inline]
pub(super) fn refuse_error(cell: &str) -> Result<(), Diagnostic> {
    match cell {
        _ if !cell.starts_with('#') => Ok(()),
        NEVER_COMPUTED => Err("its formula was never computed; open the workbook in a spreadsheet program, and save it".into()),
        _ if is_error(cell) => Err(message!("it holds the error {}", quoted(cell)).into()),
        _ => Ok(()),
    }
}

/// What a cell holds, where the words that stand for costs count as numbers.
pub(super) fn kind_of(cell: &str, reading: &Reading) -> CellKind {
    reading
        .value_of(cell)
        .map_or_else(|| CellKind::of(cell), |_| CellKind::Number)
}
