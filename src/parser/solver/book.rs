//! The cells of a workbook, computed in the order in which they depend on one another.

use std::rc::Rc;

use foldhash::HashMap;

use super::criteria::Index;
use super::evaluate::{Context, Grid, Operand};
use super::formula::{Expression, Operator, Scope};
use super::ratio::Ratio;
use super::sheet::{Cell, Sheet, State, shared_texts};
use super::tables::Table;
use super::value::{Fault, Linear, Value};
use crate::base::{Address, Diagnostic, Message, message, printable};
use crate::parser::workbook::package::Package;
use crate::problem::{Area, Place, Sheets};

/// The most changing cells, and the most cells in a range that is taken cell by cell.
pub(super) const MOST_CELLS: u64 = 5_000_000;
/// The most cells and terms that all formulas together may pass over.
const MOST_STEPS: u64 = 200_000_000;
/// The most terms that all formulas together may come to. Each takes 24 bytes.
const MOST_TERMS: u64 = 30_000_000;
/// The largest common denominator of the saved amounts that are taken as fractions.
const MOST_DENOMINATOR: i64 = 1_000_000;
/// A variable from here on stands for an entry of [`Book::unpriced`], and is always 0.
pub(super) const FIRST_UNPRICED: u32 = 1 << 31;

pub(super) struct Book<'a> {
    pub(super) package: Package<'a>,
    pub(super) titles: Sheets,
    names: HashMap<(Option<usize>, String), usize>,
    /// The formula of each defined name, once it is needed.
    definitions: Vec<Option<Rc<Expression>>>,
    tables: Vec<Table>,
    texts: Vec<Rc<str>>,
    sheets: Vec<Option<Sheet>>,
    /// Whether each large range that is fully computed depends on a changing cell.
    settled: HashMap<Area, bool>,
    pub(super) indexes: HashMap<Area, Rc<Index>>,
    /// The results of array formulas, by their first cell.
    arrays: HashMap<Place, Grid>,
    steps: u64,
    terms: u64,
    /// The first variables.
    pub(super) changing: Vec<Place>,
    /// The variables after those: constrained formula cells that other formulas use, such as a
    /// closing stock, with what each equals. `None` if every formula is to be written out in full.
    pub(super) stocks: Option<Vec<(Place, Linear)>>,
    /// Each changing cell that was multiplied by a cell without a number, and that cell.
    pub(super) unpriced: Vec<(u32, Place)>,
    /// While the constraints are computed, the common denominator of the fractions restored so far.
    pub(super) denominator: Option<Ratio>,
}

/// What a formula uses.
#[derive(Default)]
struct Uses {
    /// Formulas that must be computed first.
    waiting: Vec<Place>,
    depends: bool,
    is_for_cell: bool,
}

impl<'a> Book<'a> {
    /// Messages name the cells of the sheet `home` without it.
    pub(super) fn open(mut package: Package<'a>, home: u32) -> Result<Self, Diagnostic> {
        let links = package.links(&package.main_part.clone())?;
        let texts = match links.iter().find(|link| link.kind == "sharedStrings") {
            Some(link) => shared_texts(&package.part(&link.part)?)?,
            None => Vec::new(),
        };
        let names = package.names.iter().enumerate();
        let titles = package.sheets.iter().map(|sheet| sheet.name.clone());
        Ok(Self {
            titles: Sheets {
                names: titles.collect(),
                home,
            },
            names: (names.map(|(index, name)| ((name.sheet, name.name.to_lowercase()), index)))
                .collect(),
            definitions: vec![None; package.names.len()],
            sheets: package.sheets.iter().map(|_| None).collect(),
            tables: Table::read_all(&mut package)?,
            package,
            texts,
            settled: HashMap::default(),
            indexes: HashMap::default(),
            arrays: HashMap::default(),
            steps: 0,
            terms: 0,
            changing: Vec::new(),
            stocks: None,
            unpriced: Vec::new(),
            denominator: None,
        })
    }

    /// Reads the sheet when it is first needed.
    pub(super) fn load(&mut self, sheet: u32) -> Result<&mut Sheet, Diagnostic> {
        let slot = &mut self.sheets[sheet as usize];
        if slot.is_none() {
            let entry = &self.package.sheets[sheet as usize];
            let (name, part) = (entry.name.clone(), entry.part.clone());
            *slot = Some(Sheet::read(&self.package.part(&part)?, &name, &self.texts)?);
        }
        Ok(slot.as_mut().expect("just read"))
    }

    /// One that has been loaded.
    pub(super) fn sheet(&self, sheet: u32) -> &Sheet {
        self.sheets[sheet as usize]
            .as_ref()
            .expect("a sheet is loaded before its cells are used")
    }

    pub(super) fn cell(&self, place: Place) -> Option<&Cell> {
        let sheet = self.sheet(place.sheet);
        Some(&sheet.cells[sheet.find(place.address)?])
    }

    fn cell_mut(&mut self, place: Place) -> &mut Cell {
        let sheet = self.sheets[place.sheet as usize].as_mut().expect("loaded");
        let index = sheet.find(place.address).expect("a filled cell");
        &mut sheet.cells[index]
    }

    /// Makes variables of the cells of `areas`, and gives what they held.
    pub(super) fn set_changing(&mut self, areas: &[Area]) -> Result<Vec<Value>, Diagnostic> {
        for sheet in 0..self.sheets.len() as u32 {
            let own = areas.iter().filter(|area| area.sheet == sheet);
            let ranges = Vec::from_iter(own.map(|area| area.range));
            if !ranges.is_empty() {
                self.load(sheet)?.fill(&ranges);
            }
        }
        let mut saved = Vec::new();
        for place in areas.iter().flat_map(|area| area.places()) {
            let variable = Value::Term(self.changing.len() as u32, Ratio::ONE);
            let cell = self.cell_mut(place);
            if cell.state != State::Changing {
                cell.state = State::Changing;
                saved.push(std::mem::replace(&mut cell.value, variable));
                self.changing.push(place);
            }
        }
        Ok(saved)
    }

    /// The indexes of the filled cells of `area`, in the order of reading.
    pub(super) fn filled_cells(
        &mut self,
        area: Area,
    ) -> Result<impl Iterator<Item = usize> + use<>, Fault> {
        let spans = self.load(area.sheet)?.spans(area.range);
        self.spend(spans.iter().map(|span| span.len().max(1)).sum())?;
        Ok(spans.into_iter().flatten())
    }

    pub(super) fn mark_constrained(&mut self, area: Area) -> Result<(), Fault> {
        let indexes = self.filled_cells(area)?;
        let cells = &mut self.load(area.sheet)?.cells;
        indexes.for_each(|index| cells[index].is_constrained = true);
        Ok(())
    }

    pub(super) fn is_dependent(&self, place: Place) -> bool {
        self.cell(place)
            .is_some_and(|cell| cell.state == State::Dependent)
    }

    /// The defined name that is local to `sheet`. `name` is in lower case.
    pub(super) fn name_index(&self, sheet: Option<usize>, name: &str) -> Option<usize> {
        self.names.get(&(sheet, name.to_owned())).copied()
    }

    /// Gives a changing cell a value, in place of its variable.
    pub(super) fn assign(&mut self, place: Place, value: Ratio) {
        self.cell_mut(place).value = Value::Number(value);
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps += steps as u64;
        match (self.steps > MOST_STEPS, self.terms > MOST_TERMS) {
            (true, _) => Err(format!(
                "the formulas up to here pass over more than the limit of {MOST_STEPS} cells"
            )
            .into()),
            (_, true) => Err(format!(
                "the formulas up to here come to more than the limit of {MOST_TERMS} terms"
            )
            .into()),
            _ => Ok(()),
        }
    }

    /// Counts terms that stay in memory.
    pub(super) fn keep(&mut self, terms: usize) -> Result<(), Fault> {
        self.terms += terms as u64;
        self.spend(terms)
    }

    pub(super) fn is_past_a_limit(&self) -> bool {
        self.steps > MOST_STEPS || self.terms > MOST_TERMS
    }

    pub(super) fn parse(
        &self,
        text: &str,
        sheet: Option<usize>,
        origin: Address,
    ) -> Result<Rc<Expression>, Fault> {
        let scope = Scope {
            package: &self.package,
            names: &self.names,
            tables: &self.tables,
            sheet,
            origin,
        };
        scope.parse(text)
    }

    pub(super) fn definition(&mut self, index: usize) -> Result<Rc<Expression>, Fault> {
        if self.definitions[index].is_none() {
            let name = &self.package.names[index];
            self.definitions[index] =
                Some(self.parse(&name.formula, name.sheet, Address::default())?);
        }
        Ok(self.definitions[index].clone().expect("just read"))
    }

    /// The cell's name, and its formula if it has one: `B16 (=B3*B9)`.
    pub(super) fn cite(&self, place: Place) -> String {
        const LONGEST: usize = 120;
        let name = self.titles.cell(place);
        let formula = self
            .cell(place)
            .filter(|cell| cell.state != State::Changing);
        let Some(index) = formula.and_then(|cell| cell.formula) else {
            return name;
        };
        let formula = &self.sheet(place.sheet).formulas[index as usize];
        let (origin, mut text) = (formula.origin, formula.text.clone());
        if formula.array.is_none() && origin != place.address {
            let [from, to] = [origin, place.address].map(|cell| (cell.row, cell.column));
            text = calamine::expand_shared_formula(&text, from, to).unwrap_or(text);
        }
        let start = String::from_iter(text.chars().take(LONGEST));
        let ellipsis = if start.len() < text.len() { "..." } else { "" };
        format!("{name} (={}{ellipsis})", printable(start))
    }

    /// Computes all that `expression` uses, and then its value, outside any cell.
    pub(super) fn compute(
        &mut self,
        expression: &Expression,
        context: Context,
    ) -> Result<Operand, Fault> {
        loop {
            let mut uses = Uses::default();
            self.scan(expression, context, &mut uses)?;
            if uses.waiting.is_empty() {
                return self.evaluate(expression, context);
            }
            self.settle(uses.waiting);
        }
    }

    /// Computes these formulas, after those they use. The stack is explicit, since a chain of
    /// cells may be as long as a sheet.
    pub(super) fn settle(&mut self, mut stack: Vec<Place>) {
        stack.reverse();
        while let Some(&place) = stack.last() {
            let cell = self.cell_mut(place);
            if !matches!(cell.state, State::Unvisited | State::Open) {
                stack.pop();
                continue;
            }
            cell.state = State::Open;
            let mut uses = Uses {
                is_for_cell: true,
                ..Uses::default()
            };
            let (value, state) = match self.visit(place, &mut uses) {
                Ok(None) => {
                    stack.extend(uses.waiting.iter().rev());
                    continue;
                }
                Ok(Some(computed)) => computed,
                Err(Fault::Inherited(error)) => (Value::Error(error), State::Dependent),
                Err(fault) => (
                    Value::Error(Rc::new(fault.about(&|| self.cite(place)))),
                    State::Dependent,
                ),
            };
            let cell = self.cell_mut(place);
            (cell.value, cell.state) = (value, state);
        }
    }

    /// The value of a formula cell; `None` while it waits for others.
    fn visit(&mut self, place: Place, uses: &mut Uses) -> Result<Option<(Value, State)>, Fault> {
        let cell = self.cell(place).expect("a formula");
        let (index, saved) = (
            cell.formula.expect("a formula") as usize,
            cell.value.clone(),
        );
        let formula = &self.sheet(place.sheet).formulas[index];
        let (array, origin) = (formula.array, formula.origin);
        let expression = match &formula.parsed {
            Some(parsed) => Rc::clone(parsed),
            None => self.parse(&formula.text, Some(place.sheet as usize), origin)?,
        };
        self.load(place.sheet)?.formulas[index].parsed = Some(Rc::clone(&expression));
        let address = array.map_or(place.address, |_| origin);
        let context = Context::new(Place { address, ..place }, array.is_some());
        self.scan(&expression, context, uses)?;
        if !uses.waiting.is_empty() {
            return Ok(None);
        }
        let is_in_doubt = match saved {
            Value::Empty(_) => true,
            _ => self.package.recalculates_on_load && saved.is_placeholder(),
        };
        if !uses.depends && !is_in_doubt {
            let fraction = self.restore_fraction(&saved, &expression, context, place);
            return Ok(Some((fraction.unwrap_or(saved), State::Constant)));
        }
        let is_trusted = !matches!(saved, Value::Empty(_)) && self.sheet(place.sheet).was_computed;
        match self.result(&expression, context, place) {
            Err(_) if !uses.depends && is_trusted => Ok(Some((saved, State::Constant))),
            Err(Fault::Own(_)) if !uses.depends => {
                Err("its value was never computed; open the workbook in a spreadsheet program and save it".into())
            }
            result => Ok(Some((result?, if uses.depends { State::Dependent } else { State::Computed }))),
        }
    }

    /// The fraction of which `saved` is the first 15 digits. Rounded shares of a total do not add
    /// up to it, which would make a balanced model infeasible.
    fn restore_fraction(
        &mut self,
        saved: &Value,
        expression: &Expression,
        context: Context,
        place: Place,
    ) -> Option<Value> {
        let (common, saved) = match (&self.denominator, saved) {
            (Some(common), Value::Number(saved)) if !saved.is_whole() => (common.clone(), saved),
            _ => return None,
        };
        // Formulas that need not be computed must not take a model past the limit.
        if self.steps > MOST_STEPS / 20 {
            return None;
        }
        let exact = self
            .result(expression, context, place)
            .ok()?
            .number()
            .ok()?;
        let own = exact.decimal_form().0;
        let common = &common * &(&exact * &common).decimal_form().0;
        let is_saved = &(&exact - saved).size() * &Ratio::whole(10i64.pow(14)) <= saved.size();
        (is_saved && own != Ratio::ONE && common <= Ratio::whole(MOST_DENOMINATOR)).then(|| {
            self.denominator = Some(common);
            Value::Number(exact)
        })
    }

    fn result(
        &mut self,
        expression: &Expression,
        context: Context,
        place: Place,
    ) -> Result<Value, Fault> {
        let value = if context.is_array_formula {
            if !self.arrays.contains_key(&context.place) {
                let grid = self.grid_of(expression, context)?;
                self.arrays.insert(context.place, grid);
            }
            let (first, cell) = (context.place.address, place.address);
            let offsets = [
                cell.row.abs_diff(first.row),
                cell.column.abs_diff(first.column),
            ];
            let value =
                self.arrays[&context.place].stretched(offsets.map(|offset| offset as usize));
            value.ok_or("its array has no value for this cell")?.clone()
        } else {
            self.grid_of(expression, context)?.into_first()
        };
        let value = match value {
            Value::Empty(Some(place)) => Value::Unpriced(place),
            Value::Empty(None) => Value::ZERO,
            value => value.tidied(),
        };
        self.keep(value.length()).map(|()| value)
    }

    /// Finds the cells that `expression` uses, whatever its functions.
    fn scan(
        &mut self,
        expression: &Expression,
        context: Context,
        uses: &mut Uses,
    ) -> Result<(), Fault> {
        let context = context.deeper()?;
        self.spend(1)?;
        // Whether it means cells that it does not name.
        let mut reaches_further = false;
        match expression {
            Expression::Constant(_) | Expression::Array(..) | Expression::Unknown(_) => {}
            Expression::Reference(reference) => self.scan_area(context.area(reference), uses)?,
            Expression::Name(index) => {
                let definition = self.definition(*index)?;
                self.scan(&definition, context.in_name(), uses)?;
            }
            Expression::Chain(first, rest) => {
                reaches_further = rest[0].0 == Operator::Span;
                self.scan(first, context, uses)?;
                (rest.iter()).try_for_each(|(_, operand)| self.scan(operand, context, uses))?;
            }
            // They look at where cells are, and so may name their own.
            Expression::Call(name, arguments)
                if matches!(name.as_str(), "ROW" | "ROWS" | "COLUMN" | "COLUMNS")
                    && matches!(arguments[..], [Expression::Reference(_)]) => {}
            Expression::Call(_, parts) | Expression::Union(parts) => {
                reaches_further = matches!(expression, Expression::Call(name, _) if ["OFFSET", "INDIRECT", "ANCHORARRAY"].contains(&name.as_str()));
                (parts.iter()).try_for_each(|part| self.scan(part, context, uses))?;
            }
        }
        if !uses.waiting.is_empty() {
            return Ok(());
        }
        let further = match expression {
            Expression::Call(name, parts)
                if matches!(name.as_str(), "SUMIF" | "AVERAGEIF") && parts.len() == 3 =>
            {
                self.summed_area(&parts[0], &parts[2], context).ok()
            }
            _ if reaches_further => Some(self.area_of(expression, context)?),
            _ => None,
        };
        further.map_or(Ok(()), |area| self.scan_area(area, uses))
    }

    fn scan_area(&mut self, area: Area, uses: &mut Uses) -> Result<(), Fault> {
        // A smaller range is looked through faster than it is looked up.
        let is_large = area.count() > 16;
        if is_large && let Some(&depends) = self.settled.get(&area) {
            uses.depends |= depends;
            return Ok(());
        }

        let (mut depends, waited) = (false, uses.waiting.len());
        for index in self.filled_cells(area)? {
            let cell = &self.sheet(area.sheet).cells[index];
            let place = area.place(cell.address);
            match cell.state {
                State::Constant | State::Computed => {}
                State::Unvisited => uses.waiting.push(place),
                State::Open => return Err(self.circle(place).into()),
                State::Changing => depends = true,
                State::Dependent => {
                    depends = true;
                    if cell.is_constrained && uses.is_for_cell {
                        self.make_stock(place);
                    }
                }
            }
        }
        if is_large && uses.is_for_cell && uses.waiting.len() == waited {
            self.settled.insert(area, depends);
        }
        uses.depends |= depends;
        Ok(())
    }

    fn circle(&self, place: Place) -> Message {
        message!(
            "it is part of a circular reference, by way of {}",
            self.titles.cell(place)
        )
    }

    /// Gives the cell a variable of its own, if a node could balance it. A chain of such cells
    /// then takes linear room, and a cost that is put on one stays there.
    fn make_stock(&mut self, place: Place) {
        let is_flow = |(variable, factor): &(u32, Ratio)| {
            *variable < FIRST_UNPRICED && factor.size() == Ratio::ONE
        };
        let linear = match &self.cell(place).expect("filled").value {
            Value::Linear(linear) if self.stocks.is_some() && linear.terms.iter().all(is_flow) => {
                Linear::clone(linear)
            }
            _ => return,
        };
        let stocks = self.stocks.get_or_insert_default();
        let variable = (self.changing.len() + stocks.len()) as u32;
        stocks.push((place, linear));
        self.cell_mut(place).value = Value::Term(variable, Ratio::ONE);
    }
}
