//! The cells of one sheet, with their saved values and their formulas.

use std::collections::HashMap;
use std::ops::Range as Span;
use std::rc::Rc;

use super::book::MOST_CELLS;
use super::formula::{Expression, SHEET_SIZE};
use super::ratio::Ratio;
use super::value::Value;
use crate::base::{Address, Diagnostic, Range, order, printable};
use crate::parser::workbook::xml::{Tag, Xml, damaged};
use crate::problem::Area;

#[derive(Default)]
pub(super) struct Sheet {
    /// The filled cells, in the order of reading.
    pub(super) cells: Vec<Cell>,
    /// For each row to one past the last, the index of the first cell in it or after it.
    row_starts: Vec<u32>,
    pub(super) formulas: Vec<Formula>,
    /// Whether the saved value of any formula shows that they were computed.
    pub(super) was_computed: bool,
    pub(super) hides_rows: bool,
}

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) address: Address,
    /// The saved one, until the formula is computed.
    pub(super) value: Value,
    pub(super) formula: Option<u32>,
    pub(super) state: State,
    /// Whether it is a side of a constraint.
    pub(super) is_constrained: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Constant,
    /// A formula that nothing has asked for yet.
    Unvisited,
    /// A formula that waits for the cells it uses.
    Open,
    /// A constant formula whose value was not saved.
    Computed,
    /// A formula that depends on a changing cell, or may.
    Dependent,
    Changing,
}

/// The formula of one cell, or one that several share.
pub(super) struct Formula {
    /// Without `=`.
    pub(super) text: String,
    /// The cell for which the text is written.
    pub(super) origin: Address,
    /// The cells that an array formula fills.
    pub(super) array: Option<Range>,
    pub(super) parsed: Option<Rc<Expression>>,
}

/// Gives addresses to the rows and cells of a sheet's XML, which may leave them out.
#[derive(Default)]
pub(crate) struct Cursor {
    next_row: u32,
    next: Address,
}

impl Cursor {
    pub(crate) fn row(&mut self, tag: &Tag<'_>) -> Result<u32, Diagnostic> {
        let row = match tag.attribute("r") {
            Some(number) => number
                .parse::<u32>()
                .ok()
                .and_then(|row| row.checked_sub(1)),
            None => Some(self.next_row),
        };
        let row = row.filter(|&row| row < SHEET_SIZE[0]);
        let row = row.ok_or_else(|| damaged(&"a row lies outside its sheet"))?;
        (self.next_row, self.next) = (row + 1, Address::new(row, 0));
        Ok(row)
    }

    pub(crate) fn cell(&mut self, stated: Option<&str>) -> Result<Address, Diagnostic> {
        let address = stated.map_or(Some(self.next), Address::parse);
        let address =
            address.filter(|cell| cell.row < SHEET_SIZE[0] && cell.column < SHEET_SIZE[1]);
        let address = address.ok_or_else(|| damaged(&"a cell lies outside its sheet"))?;
        self.next = Address::new(address.row, address.column + 1);
        Ok(address)
    }
}

/// The texts that cells refer to by number.
pub(super) fn shared_texts(part: &str) -> Result<Vec<Rc<str>>, Diagnostic> {
    let (mut xml, mut texts) = (Xml::new(part), Vec::new());
    while let Some(tag) = xml.next_in("sst")? {
        match tag.name() {
            "si" => texts.push(rich_text(&mut xml, &tag)?),
            "sst" if tag.is_empty => break,
            _ => {}
        }
    }
    Ok(texts)
}

/// The runs of text in the element that `parent` has opened, without phonetic hints.
fn rich_text(xml: &mut Xml<'_>, parent: &Tag<'_>) -> Result<Rc<str>, Diagnostic> {
    let mut text = String::new();
    while !parent.is_empty
        && let Some(tag) = xml.next_in(parent.name())?
    {
        match tag.name() {
            "t" => text += &xml.text(&tag)?,
            "rPh" => drop(xml.text(&tag)?),
            _ => {}
        }
    }
    Ok(text.into())
}

/// A sheet being read.
struct Reader<'a> {
    xml: Xml<'a>,
    name: &'a str,
    texts: &'a [Rc<str>],
    cursor: Cursor,
    /// The formula that each number of a shared one stands for.
    shared: HashMap<String, u32>,
    sheet: Sheet,
}

impl Reader<'_> {
    fn read_cell(&mut self, tag: &Tag<'_>) -> Result<(), Diagnostic> {
        let (mut stated, mut kind) = (None, None);
        for (name, value) in tag.attributes() {
            match name {
                "r" => stated = Some(value),
                "t" => kind = Some(value),
                _ => {}
            }
        }
        let mut cell = Cell::empty(self.cursor.cell(stated.as_deref())?);
        while !tag.is_empty
            && let Some(child) = self.xml.next_in("c")?
        {
            match child.name() {
                "v" => {
                    let text = self.xml.text(&child)?;
                    cell.value = self.saved_value(cell.address, kind.as_deref(), &text)?;
                }
                "is" => cell.value = Value::Text(rich_text(&mut self.xml, &child)?),
                "f" => {
                    cell.formula = Some(self.read_formula(cell.address, &child)?);
                    cell.state = State::Unvisited;
                }
                _ => {}
            }
        }
        self.sheet.was_computed |= cell.formula.is_some() && !cell.value.is_placeholder();
        if cell.formula.is_some() || !matches!(cell.value, Value::Empty(_)) {
            self.sheet.cells.push(cell);
        }
        Ok(())
    }

    fn saved_value(
        &self,
        cell: Address,
        kind: Option<&str>,
        text: &str,
    ) -> Result<Value, Diagnostic> {
        let value = match kind {
            Some("str" | "d" | "inlineStr") => Some(Value::Text(text.into())),
            _ if text.is_empty() => Some(Value::Empty(None)),
            Some("s") => (text.parse().ok())
                .and_then(|number: usize| self.texts.get(number).cloned().map(Value::Text)),
            Some("b") => Some(Value::Truth(matches!(text, "1" | "true"))),
            Some("e") => {
                let cause = printable(format_args!("{}!{cell} holds the error {text}", self.name));
                Some(Value::Error(Rc::new(cause.into())))
            }
            _ => Ratio::parse(text.trim()).map(Value::Number),
        };
        value.ok_or_else(|| damaged(&format_args!("{}!{cell} has no readable value", self.name)))
    }

    fn read_formula(&mut self, origin: Address, tag: &Tag<'_>) -> Result<u32, Diagnostic> {
        let mut text = self.xml.text(tag)?.into_owned();
        let (index, mut array) = (self.sheet.formulas.len() as u32, None);
        match tag.attribute("t").as_deref() {
            Some("shared") => {
                let number = tag.attribute("si").unwrap_or_default();
                match self.shared.get(&number) {
                    Some(&first) if text.is_empty() => return Ok(first),
                    _ => self.shared.insert(number, index),
                };
            }
            Some(kind @ ("array" | "dataTable")) => {
                let filled = tag.attribute("ref").and_then(|range| Range::parse(&range));
                array = filled.or(Some(Range::new(origin, origin)));
                if kind == "dataTable" {
                    // As Excel shows it. No formula reads so, and what it depends on is unknown.
                    text = "{=TABLE()}".into();
                }
            }
            _ => {}
        }
        self.sheet.formulas.push(Formula {
            text,
            origin,
            array,
            parsed: None,
        });
        Ok(index)
    }
}

impl Cell {
    fn empty(address: Address) -> Self {
        Self {
            address,
            value: Value::Empty(None),
            formula: None,
            state: State::Constant,
            is_constrained: false,
        }
    }
}

impl Sheet {
    pub(super) fn read(part: &str, name: &str, texts: &[Rc<str>]) -> Result<Self, Diagnostic> {
        let mut reader = Reader {
            xml: Xml::new(part),
            name,
            texts,
            cursor: Cursor::default(),
            shared: HashMap::new(),
            sheet: Self::default(),
        };
        while let Some(tag) = reader.xml.next_in("sheetData")? {
            match tag.name() {
                "c" => reader.read_cell(&tag)?,
                "row" => {
                    reader.cursor.row(&tag)?;
                    reader.sheet.hides_rows |= tag.is_set("hidden");
                }
                "sheetData" if tag.is_empty => break,
                _ => {}
            }
        }
        reader.sheet.index();
        reader.sheet.spread_arrays()?;
        Ok(reader.sheet)
    }

    fn index(&mut self) {
        if !self
            .cells
            .is_sorted_by(|cell, next| cell.address < next.address)
        {
            order::sort_by_key(&mut self.cells, |cell| {
                order::pair_key(cell.address.row, cell.address.column)
            });
            self.cells.dedup_by_key(|cell| cell.address);
        }
        self.row_starts.clear();
        for (index, cell) in self.cells.iter().enumerate() {
            (self.row_starts).resize(cell.address.row as usize + 1, index as u32);
        }
        self.row_starts.push(self.cells.len() as u32);
    }

    /// Gives an array formula to all its cells. The file has it in the first only.
    fn spread_arrays(&mut self) -> Result<(), Diagnostic> {
        let arrays = (0..)
            .zip(&self.formulas)
            .filter_map(|(index, formula)| Some((index, formula.array?)));
        let (indexes, ranges): (Vec<u32>, Vec<Range>) = arrays.unzip();
        let count: u64 = ranges
            .iter()
            .map(|&range| Area { sheet: 0, range }.count())
            .sum();
        if count > MOST_CELLS {
            return Err(format!(
                "array formulas fill {count} cells of a sheet, and the limit is {MOST_CELLS}"
            )
            .into());
        }
        self.fill(&ranges);
        for (formula, range) in indexes.into_iter().zip(ranges) {
            for index in self.spans(range).into_iter().flatten() {
                (self.cells[index].formula, self.cells[index].state) =
                    (Some(formula), State::Unvisited);
            }
        }
        Ok(())
    }

    /// Makes sure that every cell of `ranges` is there, if only as an empty one.
    pub(super) fn fill(&mut self, ranges: &[Range]) {
        let addresses = ranges.iter().flat_map(|range| range.addresses());
        let missing = addresses.filter(|&address| self.find(address).is_none());
        let missing = Vec::from_iter(missing.map(Cell::empty));
        if !missing.is_empty() {
            self.cells.extend(missing);
            self.index();
        }
    }

    /// The number of rows up to the last filled one.
    pub(super) fn height(&self) -> u32 {
        self.row_starts.len().saturating_sub(1) as u32
    }

    /// The index of the first cell at `address` or after it.
    #[inline]
    fn first_from(&self, address: Address) -> usize {
        let row = address.row as usize;
        let Some(&[start, end]) = self.row_starts.get(row..row + 2) else {
            return self.cells.len();
        };
        let cells = &self.cells[start as usize..end as usize];
        // Most rows have no gaps.
        let guess = (cells.first()).map_or(0, |first| {
            address.column.saturating_sub(first.address.column)
        });
        match cells.get(guess as usize) {
            Some(cell) if cell.address == address => (start + guess) as usize,
            _ => start as usize + cells.partition_point(|cell| cell.address < address),
        }
    }

    #[inline]
    pub(super) fn find(&self, address: Address) -> Option<usize> {
        let index = self.first_from(address);
        (self.cells.get(index)?.address == address).then_some(index)
    }

    /// The indexes of the filled cells in `range`, a span for each row.
    pub(super) fn spans(&self, range: Range) -> Vec<Span<usize>> {
        let rows = range.first.row..self.height().min(range.last.row.saturating_add(1));
        let span = |row| {
            let start = self.first_from(Address::new(row, range.first.column));
            start..self.first_from(Address::new(row, range.last.column + 1))
        };
        rows.map(span).collect()
    }
}
