//! Formulas as a workbook stores them: in English, with commas and A1 references.
//!
//! It reads calls of any function, since even a formula that will never be computed must tell
//! which cells it uses.

use std::rc::Rc;

use super::ratio::Ratio;
use super::tables::Table;
use super::value::{Fault, Value};
use crate::base::{Address, Range, message, printable, quoted};
use crate::parser::workbook::package::Package;
use crate::problem::Area;

/// The rows and the columns of a sheet.
pub(super) const SHEET_SIZE: [u32; 2] = [1 << 20, 1 << 14];
/// Excel nests 64 functions. Brackets and defined names count here too.
pub(super) const DEEPEST_NESTING: u32 = 100;

pub(super) enum Expression {
    Constant(Value),
    /// An array such as `{1,2;3,4}`, row by row, with its width.
    Array(Vec<Value>, usize),
    Reference(Reference),
    /// An index into the workbook's defined names.
    Name(usize),
    /// Operators of one rank, applied from the left. A list keeps a long sum from being deep.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    /// Several references as one.
    Union(Vec<Expression>),
    /// The name is in capitals.
    Call(String, Vec<Expression>),
    /// It has no value here, for this reason, and uses no cell of this workbook.
    Unknown(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    /// Whether it holds for less, for equal and for greater.
    Compare([bool; 3]),
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// The `:` between two references.
    Span,
}

/// From the loosest rank to the tightest. A longer sign comes before its own start.
const RANKS: [&[(&str, Operator)]; 5] = [
    &COMPARISONS,
    &[("&", Operator::Join)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
    &[("^", Operator::Power)],
];

pub(super) const COMPARISONS: [(&str, Operator); 6] = [
    ("<=", Operator::Compare([true, true, false])),
    (">=", Operator::Compare([false, true, true])),
    ("<>", Operator::Compare([true, false, true])),
    ("<", Operator::Compare([true, false, false])),
    (">", Operator::Compare([false, false, true])),
    ("=", Operator::Compare([false, true, false])),
];

pub(super) struct Reference {
    /// `None` is the sheet of the cell that asks.
    pub(super) sheet: Option<u32>,
    /// The row and the column of two corners.
    pub(super) corners: [[Coordinate; 2]; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Coordinate {
    Fixed(u32),
    /// From the cell that asks, round the edge of the sheet.
    Relative(u32),
}

impl Reference {
    /// The cells that it means in the formula of `cell`.
    pub(super) fn range(&self, cell: Address) -> Range {
        let [one, other] = self.corners.map(|corner| {
            let index = |axis: usize, own: u32| match corner[axis] {
                Coordinate::Fixed(index) => index,
                Coordinate::Relative(offset) => offset.wrapping_add(own) % SHEET_SIZE[axis],
            };
            Address::new(index(0, cell.row), index(1, cell.column))
        });
        Range::new(one, other)
    }
}

impl From<Area> for Expression {
    fn from(Area { sheet, range }: Area) -> Self {
        Self::Reference(Reference {
            sheet: Some(sheet),
            corners: [range.first, range.last]
                .map(|corner| [corner.row, corner.column].map(Coordinate::Fixed)),
        })
    }
}

/// What the words of a formula refer to.
pub(super) struct Scope<'a> {
    pub(super) package: &'a Package<'a>,
    /// The index of each defined name, by its sheet and its name in lower case.
    pub(super) names: &'a foldhash::HashMap<(Option<usize>, String), usize>,
    pub(super) tables: &'a [Table],
    /// The sheet whose local names count.
    pub(super) sheet: Option<usize>,
    /// The cell for which the formula is written. For a defined name that is A1.
    pub(super) origin: Address,
}

impl Scope<'_> {
    pub(super) fn parse(&self, text: &str) -> Result<Rc<Expression>, Fault> {
        let mut parser = Parser {
            scope: self,
            rest: text,
            depth: 0,
        };
        let expression = parser.union()?;
        match parser.rest.trim().is_empty() {
            true => Ok(Rc::new(expression)),
            false => Err(parser.stuck()),
        }
    }
}

struct Parser<'a> {
    scope: &'a Scope<'a>,
    rest: &'a str,
    depth: u32,
}

fn chain(first: Expression, rest: Vec<(Operator, Expression)>) -> Expression {
    match rest.is_empty() {
        true => first,
        false => Expression::Chain(Box::new(first), rest),
    }
}

impl<'a> Parser<'a> {
    fn stuck(&self) -> Fault {
        message!("the formula cannot be read from {} on", quoted(self.rest)).into()
    }

    fn take(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        rest.map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        if self.take(sign) {
            Ok(())
        } else {
            Err(self.stuck())
        }
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|mark| !belongs(mark));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|mark| {
            mark.is_alphanumeric() || "_.$\\?".contains(mark) || !mark.is_ascii()
        })
    }

    /// The text up to the closing `quote`, in which that mark is doubled.
    fn quoted(&mut self, quote: char) -> Result<String, Fault> {
        let mut text = String::new();
        loop {
            let (piece, rest) = self.rest.split_once(quote).ok_or_else(|| self.stuck())?;
            text += piece;
            self.rest = rest.strip_prefix(quote).unwrap_or(rest);
            if self.rest.len() == rest.len() {
                return Ok(text);
            }
            text.push(quote);
        }
    }

    fn union(&mut self) -> Result<Expression, Fault> {
        let mut parts = vec![self.operation(0)?];
        while self.take(",") {
            parts.push(self.operation(0)?);
        }
        Ok(match parts.len() {
            1 => parts.remove(0),
            _ => Expression::Union(parts),
        })
    }

    fn operation(&mut self, rank: usize) -> Result<Expression, Fault> {
        let Some(operators) = RANKS.get(rank) else {
            return self.signed();
        };
        let (first, mut rest) = (self.operation(rank + 1)?, Vec::new());
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            rest.push((operator, self.operation(rank + 1)?));
        }
        Ok(chain(first, rest))
    }

    /// Signs bind more tightly than `^`, as in Excel.
    fn signed(&mut self) -> Result<Expression, Fault> {
        let factor = |operator, number| {
            (
                operator,
                Expression::Constant(Value::Number(Ratio::whole(number))),
            )
        };
        let signs = self.take_while(|mark| matches!(mark, '+' | '-') || mark.is_whitespace());
        let mut factors =
            Vec::from_iter(signs.matches('-').map(|_| factor(Operator::Multiply, -1)));
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(format!("it is nested deeper than the limit of {DEEPEST_NESTING}").into());
        }
        let (first, mut corners) = (self.operand()?, Vec::new());
        while self.take(":") {
            corners.push((Operator::Span, self.operand()?));
        }
        self.depth -= 1;
        while self.take("%") {
            factors.push(factor(Operator::Divide, 100));
        }
        Ok(chain(chain(first, corners), factors))
    }

    fn operand(&mut self) -> Result<Expression, Fault> {
        if self.take("(") {
            let inner = self.union()?;
            return self.expect(")").map(|()| inner);
        } else if self.take("\"") {
            return Ok(Expression::Constant(Value::Text(self.quoted('"')?.into())));
        } else if self.take("{") {
            return self.array();
        } else if let Some(sheets) = self.sheets()? {
            return self.on_sheets(&sheets);
        }
        self.local(None)
    }

    fn array(&mut self) -> Result<Expression, Fault> {
        let (mut values, mut width) = (Vec::new(), None);
        loop {
            let is_negative = self.take("-");
            self.rest = self.rest.trim_start();
            let value = match self.take("\"") {
                true => Expression::Constant(Value::Text(self.quoted('"')?.into())),
                false => self.local(None)?,
            };
            match value {
                Expression::Constant(value) if !is_negative => values.push(value),
                Expression::Constant(value) => values.push(value.times(&Ratio::whole(-1))?),
                _ => return Err(self.stuck()),
            }
            if !self.take(",") {
                let width = *width.get_or_insert(values.len());
                if values.len() % width != 0 {
                    return Err(self.stuck());
                } else if !self.take(";") {
                    return self.expect("}").map(|()| Expression::Array(values, width));
                }
            }
        }
    }

    /// What stands before a `!`: a sheet, `First:Last`, or either after `[1]` for another file.
    fn sheets(&mut self) -> Result<Option<String>, Fault> {
        if self.take("'") {
            let sheets = self.quoted('\'')?;
            return self.expect("!").map(|()| Some(sheets));
        }
        let start = self.rest.trim_start();
        self.rest = start;
        if self.rest.starts_with('[') {
            self.take_while(|mark| mark.is_ascii_digit() || "[]".contains(mark));
        }
        let first = self.word();
        // In `B4:Plan!E6` the first word is a cell.
        if Address::parse(first).is_none() && self.take(":") {
            self.word();
        }
        let sheets = &start[..start.len() - self.rest.len()];
        let rest = self.rest.strip_prefix('!');
        self.rest = rest.unwrap_or(start);
        Ok(rest.map(|_| sheets.to_owned()))
    }

    fn on_sheets(&mut self, sheets: &str) -> Result<Expression, Fault> {
        let (first, last) = sheets.split_once(':').unwrap_or((sheets, sheets));
        let [Some(first), Some(last)] =
            [first, last].map(|name| self.scope.package.sheet_named(name))
        else {
            // `[0]!Costs` and `!B4` mean this workbook.
            let own = self.local(None)?;
            return Ok(match sheets {
                "" | "[0]" => own,
                _ => Expression::Unknown(printable(format_args!(
                    "it reads {sheets}, which is no sheet of this workbook"
                ))),
            });
        };
        if first == last {
            return self.local(Some(first));
        }
        let start = self.rest;
        let parts = (first.min(last)..=first.max(last)).map(|sheet| {
            self.rest = start;
            self.local(Some(sheet))
        });
        parts.collect::<Result<_, _>>().map(Expression::Union)
    }

    /// A number, an error, a reference, a call or a name.
    fn local(&mut self, sheet: Option<usize>) -> Result<Expression, Fault> {
        if self.take("#") {
            let name = match self.take("N/A") || self.take("DIV/0") {
                true => "an error".to_owned(),
                false => format!("the error #{}", self.word()),
            };
            // A deleted sheet leaves `#REF!B4:E6`.
            if self.take("!") {
                self.corners();
            }
            return Ok(Expression::Unknown(format!("it holds {name}")));
        } else if let Some(corners) = self.corners() {
            let sheet = sheet.map(|sheet| sheet as u32);
            return Ok(Expression::Reference(Reference { sheet, corners }));
        }
        let start = self.rest;
        let word = self.word();
        if word.starts_with(|mark: char| mark.is_ascii_digit() || mark == '.') {
            if word.ends_with(['e', 'E']) && (self.take("+") || self.take("-")) {
                self.word();
            }
            let number = Ratio::parse(&start[..start.len() - self.rest.len()]);
            return Ok(Expression::Constant(Value::Number(
                number.ok_or_else(|| self.stuck())?,
            )));
        } else if word.is_empty() {
            return Err(self.stuck());
        } else if self.rest.starts_with('(') {
            return self.call(word);
        }
        self.name(sheet, word)
    }

    fn call(&mut self, word: &str) -> Result<Expression, Fault> {
        let mut arguments = Vec::new();
        self.expect("(")?;
        while !self.take(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(match self.rest.trim_start().starts_with([',', ')']) {
                true => Expression::Constant(Value::Empty(None)),
                false => self.operation(0)?,
            });
        }
        // A function that the owner has defined may use cells of its own.
        if let name @ Expression::Name(_) = self.name(None, word)? {
            arguments.push(name);
            return Ok(Expression::Call(
                format!("the defined function {word}"),
                arguments,
            ));
        }
        let name = word.trim_start_matches("_xlfn.").to_uppercase();
        Ok(Expression::Call(name, arguments))
    }

    fn name(&mut self, sheet: Option<usize>, word: &str) -> Result<Expression, Fault> {
        let (scope, name) = (self.scope, word.to_lowercase());
        if let Ok(truth) = name.parse() {
            return Ok(Expression::Constant(Value::Truth(truth)));
        } else if let Some(table) = scope.tables.iter().find(|table| table.name == name) {
            let reference = table.reference(&mut self.rest);
            return reference
                .map(Expression::Reference)
                .ok_or_else(|| self.stuck());
        }
        let find = |sheet| scope.names.get(&(sheet, name.clone()));
        Ok(match find(sheet.or(scope.sheet)).or_else(|| find(None)) {
            Some(&index) => Expression::Name(index),
            None => Expression::Unknown(format!("the name {} is not defined", printable(word))),
        })
    }

    /// Takes `B4`, `B4:E6`, `B:E` or `4:6`, if one comes next.
    fn corners(&mut self) -> Option<[[Coordinate; 2]; 2]> {
        let start = self.rest;
        let first = self.corner();
        let after_first = self.rest;
        let last = (first.is_some() && self.take(":"))
            .then(|| self.corner())
            .flatten();
        let all = |axis: usize| [0, SHEET_SIZE[axis] - 1].map(Coordinate::Fixed);
        let ([top, bottom], [left, right]) = match (first, last) {
            (Some([Some(top), Some(left)]), Some([Some(bottom), Some(right)])) => {
                ([top, bottom], [left, right])
            }
            (Some([None, Some(left)]), Some([None, Some(right)])) => (all(0), [left, right]),
            (Some([Some(top), None]), Some([Some(bottom), None])) => ([top, bottom], all(1)),
            (Some([Some(row), Some(column)]), _) => {
                self.rest = after_first;
                ([row; 2], [column; 2])
            }
            _ => {
                self.rest = start;
                return None;
            }
        };
        Some([[top, left], [bottom, right]])
    }

    /// Takes a word, and gives its row and its column if it is no more than those.
    fn corner(&mut self) -> Option<[Option<Coordinate>; 2]> {
        let word = self.word();
        let letters = word.strip_prefix('$').unwrap_or(word);
        let digits = letters.trim_start_matches(|mark: char| mark.is_ascii_alphabetic());
        let (column, row) = match digits.len() == letters.len() {
            true => ("", word),
            false => word.split_at(word.len() - digits.len()),
        };
        let origin = self.scope.origin;
        let coordinate = |text: &str, axis: usize| {
            let bare = text.strip_prefix('$').unwrap_or(text);
            let (index, own) = match axis {
                _ if text.is_empty() => return Some(None),
                0 => (bare.parse::<u32>().ok()?.checked_sub(1)?, origin.row),
                _ => (Address::parse(&format!("{bare}1"))?.column, origin.column),
            };
            (index < SHEET_SIZE[axis]).then_some(Some(match bare.len() < text.len() {
                true => Coordinate::Fixed(index),
                false => Coordinate::Relative(index.wrapping_sub(own)),
            }))
        };
        // `LOG10(` is a call, and `Q1!` a sheet.
        let is_whole = !self.rest.starts_with(['(', '!', '[']);
        is_whole.then_some([coordinate(row, 0)?, coordinate(column, 1)?])
    }
}
