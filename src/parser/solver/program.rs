//! The model as a linear program: variables with bounds and costs, and equations between them.
//!
//! Each constraint on several cells defines one more variable, its sum, and is a bound on that.

use foldhash::HashMap;

use super::book::{Book, FIRST_UNPRICED};
use super::evaluate::{Grid, Operand};
use super::formula::Expression;
use super::ratio::Ratio;
use super::setup::{Entry, Relation, Setup, Side};
use super::value::{Fault, Linear, Value};
use crate::base::diagnostic::Kind;
use crate::base::{Diagnostic, message, quoted};
use crate::problem::{Area, Blank, Constraint, Place, Rule, SavedPlan, Wording};

/// By how much a saved plan may miss a constraint. It is Solver's own default.
const PRECISION: &str = "0.000001";

#[derive(Clone)]
pub(super) struct Bound {
    pub(super) value: Ratio,
    /// `None` if it only repeats what other bounds imply.
    pub(super) rule: Option<Rule>,
}

pub(super) struct Variable {
    /// The lower and the upper one.
    pub(super) bounds: [Option<Bound>; 2],
    pub(super) cost: Ratio,
}

/// A variable, and whether it is subtracted.
pub(super) type Term = (u32, bool);

/// A variable that is no changing cell, and the sum that it equals.
pub(super) struct Definition {
    pub(super) terms: Vec<Term>,
    pub(super) constant: Ratio,
    /// The cell that holds the sum, or one side of it, and the constrained range around that.
    pub(super) cell: Option<(Place, Area)>,
    /// The first constraint on the sum; `None` for a stock, whose bounds come later.
    pub(super) rule: Option<Rule>,
    /// Whether both sides of that constraint vary, so that the cell does not tell it from others.
    pub(super) is_balance: bool,
}

pub(super) struct Program {
    /// The changing cells, and then one for each definition.
    pub(super) variables: Vec<Variable>,
    pub(super) definitions: Vec<Definition>,
    /// The part of the objective that no variable changes.
    pub(super) constant: Ratio,
    pub(super) constraints: Vec<Constraint>,
    /// The first rules found that leave no value, whatever the others say.
    pub(super) contradiction: Vec<Rule>,
    /// A constraint that asks for whole numbers.
    pub(super) whole: Option<u32>,
    /// Changing cells whose cost is a cell without a number, and that cell.
    pub(super) unpriced: Vec<(u32, Place)>,
    pub(super) plan: Option<SavedPlan>,
}

struct Builder<'b, 'a> {
    book: &'b mut Book<'a>,
    program: Program,
    /// The variable of each sum, whose first term is added.
    sums: HashMap<Vec<Term>, u32>,
    /// Whether each changing cell is itself constrained from below.
    has_floor: Vec<bool>,
    /// The value of each variable in the workbook's own plan, if it has one.
    saved: Option<Vec<Ratio>>,
    precision: Ratio,
    broken: Vec<Rule>,
}

impl Variable {
    const FREE: Self = Self {
        bounds: [None, None],
        cost: Ratio::ZERO,
    };
}

impl Program {
    /// The variable of the first definition.
    pub(super) fn changing_count(&self) -> usize {
        self.variables.len() - self.definitions.len()
    }

    pub(super) fn read(
        book: &mut Book<'_>,
        setup: &Setup,
        blank: Option<Blank>,
    ) -> Result<Self, Diagnostic> {
        let held = book.set_changing(&setup.changing)?;
        let objective_area = Area::from(setup.objective);
        let objective = Side {
            expression: Expression::from(objective_area).into(),
            text: book.titles.cell(setup.objective),
            area: Some(objective_area),
        };
        let target = setup.target.clone().map(|target| Entry {
            left: objective.clone(),
            relation: Relation::Equal,
            right: Some(target),
        });
        let entries = Vec::from_iter(setup.entries.iter().chain(&target));
        let sides = Vec::from_iter(
            entries
                .iter()
                .flat_map(|entry| [&entry.left].into_iter().chain(&entry.right)),
        );
        let areas = Vec::from_iter(sides.iter().filter_map(|side| side.area));
        for &area in &areas {
            let marked = book.mark_constrained(area);
            marked.map_err(|fault| fault.about(&|| book.titles.area(area)))?;
        }
        // A cell may become a variable when another uses it, so none is read until all are computed.
        let compute = |book: &mut Book<'_>, side: &Side| {
            let computed = book.compute(&side.expression, book.outside_cells());
            computed.map_err(|fault| fault.about(&|| side.text.clone()))
        };
        book.denominator = Some(Ratio::ONE);
        for side in sides {
            compute(book, side)?;
        }
        // Costs need not balance.
        book.denominator = None;
        compute(book, &objective)?;

        let mut builder = Builder::new(book, &held, &areas);
        let (objective, _) = builder.values(&objective)?;
        let saved_objective = builder.set_objective(objective.into_first(), setup)?;
        entries
            .into_iter()
            .try_for_each(|entry| builder.add_entry(entry))?;
        builder.add_floors(setup)?;
        match blank {
            Some(Blank::Closed) => builder.close_unpriced(),
            Some(Blank::Free) => builder.program.unpriced.clear(),
            None => {}
        }
        if let Some(target) = &setup.target {
            builder
                .program
                .variables
                .iter_mut()
                .for_each(|variable| variable.cost = Ratio::ZERO);
            let value = builder.values(target)?.0.into_first().number();
            builder.program.constant =
                value.map_err(|fault| fault.about(&|| target.text.clone()))?;
        }
        builder.program.plan = saved_objective.map(|objective| SavedPlan {
            objective: objective.shown(),
            broken: builder.broken,
        });
        Ok(builder.program)
    }
}

impl<'b, 'a> Builder<'b, 'a> {
    /// `held` is what the changing cells hold, and `areas` are the constrained ranges.
    fn new(book: &'b mut Book<'a>, held: &[Value], areas: &[Area]) -> Self {
        let stocks = book.stocks.as_deref().unwrap_or_default();
        let numbers = Vec::from_iter(held.iter().map(|value| match value {
            Value::Number(number) => number.clone(),
            _ => Ratio::ZERO,
        }));
        let mut saved = (!numbers.iter().all(Ratio::is_zero)).then_some(numbers);
        let mut definitions = Vec::new();
        for (place, linear) in stocks {
            if let Some(saved) = &mut saved {
                saved.push(linear.at(saved));
            }
            let area = areas.iter().find(|area| area.contains(*place));
            definitions.push(Definition {
                terms: linear
                    .terms
                    .iter()
                    .map(|(variable, factor)| (*variable, factor.is_negative()))
                    .collect(),
                constant: linear.constant.clone(),
                cell: area.map(|&area| (*place, area)),
                rule: None,
                is_balance: false,
            });
        }
        Self {
            program: Program {
                variables: (0..held.len() + stocks.len())
                    .map(|_| Variable::FREE)
                    .collect(),
                definitions,
                constant: Ratio::ZERO,
                constraints: Vec::new(),
                contradiction: Vec::new(),
                whole: None,
                unpriced: Vec::new(),
                plan: None,
            },
            book,
            sums: HashMap::default(),
            has_floor: vec![false; held.len()],
            saved,
            precision: Ratio::parse(PRECISION).expect("a number"),
            broken: Vec::new(),
        }
    }

    fn values(&mut self, side: &Side) -> Result<(Grid, Wording), Diagnostic> {
        let found = match self
            .book
            .evaluate(&side.expression, self.book.outside_cells())
        {
            Ok(Operand::Area(area)) => self
                .book
                .every_cell(area)
                .map(|grid| (grid, Wording::Cells(area))),
            Ok(Operand::Grid(grid)) => Ok((grid, Wording::Words(side.text.clone()))),
            Ok(Operand::Union(_)) => Err("a side of a constraint must be one range".into()),
            Err(fault) => Err(fault),
        };
        found.map_err(|fault| fault.about(&|| side.text.clone()))
    }

    /// Gives its value in the workbook's own plan.
    fn set_objective(&mut self, value: Value, setup: &Setup) -> Result<Option<Ratio>, Diagnostic> {
        let subject = || format!("the objective {}", self.book.cite(setup.objective));
        let mut linear = match value {
            Value::Text(_) => Linear::ZERO,
            _ => Linear::of(value).map_err(|fault| fault.about(&subject))?,
        };
        let priced = linear.terms.partition_point(|term| term.0 < FIRST_UNPRICED);
        let unpriced = linear
            .terms
            .drain(priced..)
            .map(|term| self.book.unpriced[(term.0 - FIRST_UNPRICED) as usize]);
        self.program.unpriced = unpriced.collect();
        if linear.terms.is_empty() {
            return Err(format!(
                "{} depends on no changing cell, so there is nothing to optimize",
                subject()
            )
            .into());
        }
        let saved = self.saved.as_deref().map(|saved| linear.at(saved));
        for (variable, cost) in linear.terms {
            self.program.variables[variable as usize].cost = cost;
        }
        self.program.constant = linear.constant;
        Ok(saved)
    }

    fn state(&mut self, left: Wording, relation: &'static str, right: Wording) -> u32 {
        let sides = [left, right];
        self.program
            .constraints
            .push(Constraint { sides, relation });
        self.program.constraints.len() as u32 - 1
    }

    fn add_entry(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        let (left, left_wording) = self.values(&entry.left)?;
        let Some(right) = &entry.right else {
            return self.add_whole(left, left_wording, entry.relation == Relation::Binary);
        };
        let (right, right_wording) = self.values(right)?;
        // Whether the left side less the right has a lower bound, and an upper one.
        let (sign, limits) = match entry.relation {
            Relation::AtMost => ("<=", [false, true]),
            Relation::AtLeast => (">=", [true, false]),
            _ => ("=", [true, true]),
        };
        let constraint = self.state(left_wording, sign, right_wording);
        let counts = [left.values.len(), right.values.len()];
        let is_line = |grid: &Grid| grid.size().contains(&1);
        if !(counts.contains(&1)
            || left.size() == right.size()
            || counts[0] == counts[1] && is_line(&left) && is_line(&right))
        {
            let whole =
                self.program.constraints[constraint as usize].describe(None, &self.book.titles);
            return Err(format!("the sides of the constraint {whole} differ in size").into());
        }
        for offset in 0..counts[0].max(counts[1]) {
            let rule = Rule {
                constraint,
                offset: offset as u32,
            };
            let sides = [&left, &right].map(|grid| &grid.values[offset % grid.values.len()]);
            self.add_rule(rule, sides, limits)
                .map_err(|fault| fault.about(&|| self.program.cite(rule, self.book)))?;
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        rule: Rule,
        sides: [&Value; 2],
        mut limits: [bool; 2],
    ) -> Result<(), Fault> {
        if let Some(Value::Text(text)) = sides
            .iter()
            .find(|side| matches!(side, Value::Text(_)) && side.number().is_err())
        {
            return Err(message!("a side is the text {}, and no number", quoted(&**text)).into());
        }
        let mut linear = Linear::of(sides[0].clone())?;
        linear.add(&sides[1].clone().times(&Ratio::whole(-1))?)?;
        linear.terms.retain(|term| term.0 < FIRST_UNPRICED);
        linear.tidy();
        let breaks = |excess: &Ratio, slack: &Ratio| {
            limits[usize::from(!excess.is_negative())] && excess.size() > *slack
        };
        if self
            .saved
            .as_deref()
            .is_some_and(|saved| breaks(&linear.at(saved), &self.precision))
        {
            self.broken.push(rule);
        }
        let Some((_, unit)) = linear.terms.first() else {
            if breaks(&linear.constant, &Ratio::ZERO) && self.program.contradiction.is_empty() {
                self.program.contradiction.push(rule);
            }
            return Ok(());
        };
        let value = &-&linear.constant * &unit.inverse().expect("no term is 0");
        if unit.is_negative() {
            limits.reverse();
        }
        let varying = usize::from(!sides[0].varies());
        let cell =
            self.program.constraints[rule.constraint as usize].sides[varying].cell(rule.offset);
        let variable = match linear.terms[..] {
            [(variable, _)] => variable,
            _ => self.sum_variable(&linear, rule, cell, sides[0].varies() && sides[1].varies())?,
        };
        // A formula that comes to a bound, such as a first month's stock, does not count as one.
        if limits[0]
            && cell
                .is_some_and(|(place, _)| self.book.changing.get(variable as usize) == Some(&place))
        {
            self.has_floor[variable as usize] = true;
        }
        for end in (0..2).filter(|&end| limits[end]) {
            self.bound(variable, end, value.clone(), rule);
        }
        Ok(())
    }

    /// The variable that is the sum of the terms of `linear`, over the factor of the first.
    fn sum_variable(
        &mut self,
        linear: &Linear,
        rule: Rule,
        cell: Option<(Place, Area)>,
        is_balance: bool,
    ) -> Result<u32, Fault> {
        let (first, unit) = &linear.terms[0];
        let opposite = -unit;
        if let Some((other, factor)) = linear
            .terms
            .iter()
            .find(|term| term.1 != *unit && term.1 != opposite)
        {
            let [first, other] =
                [first, other].map(|&variable| self.program.variable_name(variable, self.book));
            return Err(format!(
                "it weighs {first} by {} and {other} by {}, but a network counts every unit alike",
                unit.size().shown(),
                factor.size().shown()
            )
            .into());
        }
        self.book.keep(linear.terms.len())?;
        let terms = Vec::from_iter(
            linear
                .terms
                .iter()
                .map(|(variable, factor)| (*variable, factor != unit)),
        );
        let program = &mut self.program;
        Ok(*self.sums.entry(terms).or_insert_with_key(|terms| {
            program.variables.push(Variable::FREE);
            program.definitions.push(Definition {
                terms: terms.clone(),
                constant: Ratio::ZERO,
                cell,
                rule: Some(rule),
                is_balance,
            });
            program.variables.len() as u32 - 1
        }))
    }

    /// Tightens the lower bound if `end` is 0, and the upper one if it is 1.
    fn bound(&mut self, variable: u32, end: usize, value: Ratio, rule: Rule) {
        let bounds = &mut self.program.variables[variable as usize].bounds;
        let is_beyond = |bound: &Bound| {
            if end == 0 {
                value > bound.value
            } else {
                value < bound.value
            }
        };
        if let Some(opposite) = bounds[1 - end]
            .as_ref()
            .filter(|opposite| is_beyond(opposite))
        {
            if self.program.contradiction.is_empty() {
                self.program
                    .contradiction
                    .extend(opposite.rule.into_iter().chain([rule]));
            }
        } else if bounds[end].as_ref().is_none_or(is_beyond) {
            let rule = Some(rule);
            bounds[end] = Some(Bound { value, rule });
        }
    }

    /// As [`Self::bound`] for a changing cell, and holds the saved plan to it.
    fn bound_cell(&mut self, variable: u32, end: usize, value: Ratio, rule: Rule) {
        let excess = self
            .saved
            .as_ref()
            .map(|saved| &saved[variable as usize] - &value);
        if excess.is_some_and(|excess| {
            excess.is_negative() == (end == 0) && excess.size() > self.precision
        }) {
            self.broken.push(rule);
        }
        self.bound(variable, end, value, rule);
    }

    fn add_whole(
        &mut self,
        cells: Grid,
        wording: Wording,
        is_binary: bool,
    ) -> Result<(), Diagnostic> {
        let kind = if is_binary { "binary" } else { "whole" };
        let constraint = self.state(wording, "is", Wording::Words(kind.into()));
        self.program.whole.get_or_insert(constraint);
        for (offset, value) in (0..).zip(cells.values) {
            let rule = Rule { constraint, offset };
            let variable = match value {
                Value::Term(variable, factor)
                    if factor == Ratio::ONE && (variable as usize) < self.has_floor.len() =>
                {
                    variable
                }
                _ => {
                    return Err(format!(
                        "{}: only a changing cell can be {kind}",
                        self.program.cite(rule, self.book)
                    )
                    .into());
                }
            };
            let saved = self.saved.as_ref().map(|saved| &saved[variable as usize]);
            if saved.is_some_and(|saved| {
                !saved.is_whole() && (saved - &saved.rounded(0)).size() > self.precision
            }) {
                self.broken.push(rule);
            }
            if is_binary {
                self.has_floor[variable as usize] = true;
                self.bound_cell(variable, 0, Ratio::ZERO, rule);
                self.bound_cell(variable, 1, Ratio::ONE, rule);
            }
        }
        Ok(())
    }

    /// Solver's "Make Unconstrained Variables Non-Negative".
    fn add_floors(&mut self, setup: &Setup) -> Result<(), Diagnostic> {
        match (
            setup.allows_negatives,
            self.has_floor.iter().position(|has_floor| !has_floor),
        ) {
            (Some(true), _) | (_, None) => return Ok(()),
            (Some(false), _) => {}
            (None, Some(variable)) => {
                let cell = self.book.titles.cell(self.book.changing[variable]);
                let cause = format!(
                    "the Solver model does not say whether {cell} may be negative; give it a lower bound, or set \"Make Unconstrained Variables Non-Negative\" in Solver's dialog"
                );
                return Err(Diagnostic::from(cause).of_kind(Kind::Ambiguous));
            }
        }
        for &area in &setup.changing {
            let constraint = self.state(Wording::Cells(area), ">=", Wording::Words("0".into()));
            for (offset, place) in (0..).zip(area.places()) {
                if let Some(&Value::Term(variable, _)) =
                    self.book.cell(place).map(|cell| &cell.value)
                    && !self.has_floor[variable as usize]
                {
                    self.bound_cell(variable, 0, Ratio::ZERO, Rule { constraint, offset });
                }
            }
        }
        Ok(())
    }

    fn close_unpriced(&mut self) {
        for (variable, _) in std::mem::take(&mut self.program.unpriced) {
            let lane = Wording::Cells(self.book.changing[variable as usize].into());
            let constraint = self.state(lane, "is", Wording::Words("closed".into()));
            (0..2).for_each(|end| {
                self.bound_cell(
                    variable,
                    end,
                    Ratio::ZERO,
                    Rule {
                        constraint,
                        offset: 0,
                    },
                )
            });
        }
    }
}

impl Program {
    /// "the constraint B16 <= 500, with B16 (=SUM(B9,C10))".
    pub(super) fn cite(&self, rule: Rule, book: &Book<'_>) -> String {
        let constraint = &self.constraints[rule.constraint as usize];
        let cells = constraint
            .sides
            .iter()
            .filter_map(|side| side.cell(rule.offset));
        let formulas = Vec::from_iter(
            cells
                .filter(|&(place, _)| book.is_dependent(place))
                .map(|(place, _)| book.cite(place)),
        );
        let stated = constraint.describe(Some(rule.offset), &book.titles);
        match formulas.is_empty() {
            true => format!("the constraint {stated}"),
            false => format!("the constraint {stated} on {}", formulas.join(" and ")),
        }
    }

    fn variable_name(&self, variable: u32, book: &Book<'_>) -> String {
        let stocks = book.stocks.iter().flatten().map(|stock| &stock.0);
        let place = book.changing.iter().chain(stocks).nth(variable as usize);
        book.titles
            .cell(*place.expect("a formula has only cells as its variables"))
    }
}
