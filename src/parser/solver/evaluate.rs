//! The value of a formula whose cells have all been computed.

use std::cmp::Ordering;

use super::book::{Book, FIRST_UNPRICED, MOST_CELLS};
use super::formula::{DEEPEST_NESTING, Expression, Operator, Reference, SHEET_SIZE};
use super::ratio::Ratio;
use super::value::{Fault, Linear, Value};
use crate::base::Address;
use crate::problem::{Area, Place};

#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The cell that asks.
    pub(super) place: Place,
    pub(super) is_array_formula: bool,
    /// Whether an operator takes all of a range. Otherwise it takes the cell in line with `place`.
    pub(super) takes_arrays: bool,
    depth: u32,
}

impl Context {
    pub(super) fn new(place: Place, is_array_formula: bool) -> Self {
        Self {
            place,
            is_array_formula,
            takes_arrays: is_array_formula,
            depth: 0,
        }
    }

    /// A level of nesting is seldom more than three expressions. This bounds the stack, also
    /// where names refer to names.
    pub(super) fn deeper(mut self) -> Result<Self, Fault> {
        self.depth += 1;
        if self.depth > 3 * DEEPEST_NESTING {
            let cause = format!(
                "its names are circular, or it is nested deeper than the limit of {DEEPEST_NESTING}"
            );
            return Err(cause.into());
        }
        Ok(self)
    }

    /// A defined name is always an array formula.
    pub(super) fn in_name(mut self) -> Self {
        (self.is_array_formula, self.takes_arrays) = (true, true);
        self
    }

    pub(super) fn with_arrays(self, takes_arrays: bool) -> Self {
        Self {
            takes_arrays,
            ..self
        }
    }

    pub(super) fn area(self, reference: &Reference) -> Area {
        Area {
            sheet: reference.sheet.unwrap_or(self.place.sheet),
            range: reference.range(self.place.address),
        }
    }
}

pub(super) enum Operand {
    Area(Area),
    Grid(Grid),
    Union(Vec<Operand>),
}

/// One value or more, row by row.
pub(super) struct Grid {
    pub(super) values: Vec<Value>,
    pub(super) width: usize,
}

impl Grid {
    /// The rows and the columns.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.values.len() / self.width, self.width]
    }

    /// A single row or column stands for any number of them.
    pub(super) fn stretched(&self, offsets: [usize; 2]) -> Option<&Value> {
        let size = self.size();
        let [row, column] = [0, 1].map(|axis| if size[axis] == 1 { 0 } else { offsets[axis] });
        (column < self.width).then(|| self.values.get(row * self.width + column))?
    }

    pub(super) fn into_first(mut self) -> Value {
        self.values.swap_remove(0)
    }
}

impl From<Value> for Grid {
    fn from(value: Value) -> Self {
        Self {
            values: vec![value],
            width: 1,
        }
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Grid(value.into())
    }
}

pub(super) const UNEQUAL_SIZES: &str = "its ranges differ in size";

impl Book<'_> {
    pub(super) fn evaluate(
        &mut self,
        expression: &Expression,
        context: Context,
    ) -> Result<Operand, Fault> {
        let context = context.deeper()?;
        self.spend(1)?;
        Ok(match expression {
            Expression::Constant(value) => value.clone().into(),
            Expression::Array(values, width) => Operand::Grid(Grid {
                values: values.clone(),
                width: *width,
            }),
            Expression::Unknown(cause) => return Err(cause.as_str().into()),
            Expression::Reference(reference) => Operand::Area(context.area(reference)),
            Expression::Name(index) => {
                let definition = self.definition(*index)?;
                self.evaluate(&definition, context.in_name())?
            }
            Expression::Union(parts) => {
                let parts = parts.iter().map(|part| self.evaluate(part, context));
                Operand::Union(parts.collect::<Result<_, _>>()?)
            }
            Expression::Call(name, arguments) => self.call(name, arguments, context)?,
            Expression::Chain(first, rest) if rest[0].0 == Operator::Span => {
                let mut area = self.area_of(first, context)?;
                for (_, corner) in rest {
                    area.range = area.range.joined(self.area_of(corner, context)?.range);
                }
                Operand::Area(area)
            }
            Expression::Chain(first, rest) => {
                let mut left = self.grid_of(first, context)?;
                for (operator, operand) in rest {
                    let right = self.grid_of(operand, context)?;
                    left = self.combine(*operator, left, &right)?;
                }
                Operand::Grid(left)
            }
        })
    }

    pub(super) fn area_of(
        &mut self,
        expression: &Expression,
        context: Context,
    ) -> Result<Area, Fault> {
        match self.evaluate(expression, context)? {
            Operand::Area(area) => Ok(area),
            _ => Err("it has something else where one range belongs".into()),
        }
    }

    /// The constant that `expression` comes to.
    pub(super) fn scalar_of(
        &mut self,
        expression: &Expression,
        context: Context,
    ) -> Result<Value, Fault> {
        match self.grid_of(expression, context)? {
            grid if grid.values.len() > 1 => Err("it has several values where one belongs".into()),
            grid => Ok(grid.into_first()),
        }
    }

    pub(super) fn grid_of(
        &mut self,
        expression: &Expression,
        context: Context,
    ) -> Result<Grid, Fault> {
        match self.evaluate(expression, context)? {
            Operand::Area(area) if !context.takes_arrays => {
                self.grid(in_line(area, context.place.address)?)
            }
            Operand::Area(area) => self.grid(area),
            Operand::Grid(grid) => Ok(grid),
            Operand::Union(_) => Err("it has several ranges where one belongs".into()),
        }
    }

    /// All cells of `area`, empty or not. A whole column ends with the sheet's last filled row.
    pub(super) fn grid(&mut self, mut area: Area) -> Result<Grid, Fault> {
        let height = self.load(area.sheet)?.height();
        if area.range.size()[0] == SHEET_SIZE[0] {
            area.range.last.row = height.saturating_sub(1);
        }
        self.every_cell(area)
    }

    pub(super) fn every_cell(&mut self, area: Area) -> Result<Grid, Fault> {
        self.load(area.sheet)?;
        let count = self.admit(area.count())?;
        let (sheet, mut has_numbers) = (self.sheet(area.sheet), count == 1);
        let mut values = Vec::with_capacity(count);
        for place in area.places() {
            values.push(match sheet.find(place.address) {
                Some(index) => sheet.cells[index].value.clone(),
                None => Value::Empty(Some(place)),
            });
            has_numbers = has_numbers || values[values.len() - 1].is_summed();
        }
        for value in values.iter_mut().filter(|_| !has_numbers) {
            if let Value::Empty(place) = value {
                *place = None;
            }
        }
        let width = area.range.size()[1] as usize;
        Ok(Grid { values, width })
    }

    /// Refuses a range or an array that is too large, before any room is taken for it.
    pub(super) fn admit(&mut self, count: u64) -> Result<usize, Fault> {
        if count > MOST_CELLS {
            return Err(
                format!("it takes {count} cells at once, and the limit is {MOST_CELLS}").into(),
            );
        }
        self.spend(count as usize).map(|()| count as usize)
    }

    /// The size to which all of `grids` stretch.
    pub(super) fn common_size(&mut self, grids: &[&Grid]) -> Result<[usize; 2], Fault> {
        let mut size = [1; 2];
        for (axis, length) in grids
            .iter()
            .flat_map(|grid| grid.size().into_iter().enumerate())
        {
            match size[axis] {
                1 => size[axis] = length,
                common if length != common && length != 1 => return Err(UNEQUAL_SIZES.into()),
                _ => {}
            }
        }
        self.admit(size[0] as u64 * size[1] as u64).map(|_| size)
    }

    fn combine(&mut self, operator: Operator, mut left: Grid, right: &Grid) -> Result<Grid, Fault> {
        let size @ [height, width] = self.common_size(&[&left, right])?;
        let offsets = (0..height).flat_map(|row| (0..width).map(move |column| [row, column]));
        if left.size() != size {
            let values = offsets
                .clone()
                .filter_map(|offsets| left.stretched(offsets).cloned());
            let values = values.collect();
            left = Grid { values, width };
        }
        let is_array = left.values.len() > 1;
        for (slot, offsets) in left.values.iter_mut().zip(offsets) {
            let right = right.stretched(offsets).expect("within the common size");
            *slot = self.apply(operator, std::mem::replace(slot, Value::ZERO), right)?;
            match is_array && slot.length() > 2 {
                true => self.keep(slot.length())?,
                false => self.spend(right.length())?,
            }
        }
        Ok(left)
    }

    fn apply(&mut self, operator: Operator, left: Value, right: &Value) -> Result<Value, Fault> {
        match operator {
            Operator::Add | Operator::Subtract => {
                let mut sum = Linear::of(left)?;
                match operator {
                    Operator::Add => sum.add(right)?,
                    _ => sum.add(&right.clone().times(&Ratio::whole(-1))?)?,
                }
                Ok(sum.into())
            }
            Operator::Multiply => self.multiply(left, right.clone()),
            Operator::Divide if right.varies() => {
                Err("it divides by a changing cell, so it is not linear".into())
            }
            Operator::Divide => left.times(&right.number()?.inverse().ok_or("it divides by 0")?),
            Operator::Power => power(left, &right.number()?),
            Operator::Join => Ok(Value::Text((left.text()? + &right.text()?).into())),
            Operator::Compare(holds) => compare(&left, right, holds).map(Value::Truth),
            Operator::Span => unreachable!("a span is between references"),
        }
    }

    pub(super) fn multiply(&mut self, left: Value, right: Value) -> Result<Value, Fault> {
        let is_gap = |value: &Value| matches!(value, Value::Empty(_) | Value::Unpriced(_));
        let (main, factor) = match right.varies() || is_gap(&right) && !left.varies() {
            true => (right, left),
            false => (left, right),
        };
        match (&main, &factor) {
            _ if factor.varies() => {
                Err("it multiplies one changing cell by another, so it is not linear".into())
            }
            (Value::Term(variable, _), Value::Empty(Some(cost)) | Value::Unpriced(cost))
                if (*variable as usize) < self.changing.len() =>
            {
                self.keep(1)?;
                self.unpriced.push((*variable, *cost));
                Ok(Value::Term(
                    FIRST_UNPRICED + self.unpriced.len() as u32 - 1,
                    Ratio::ONE,
                ))
            }
            _ => {
                self.spend(main.length())?;
                main.times(&factor.number()?)
            }
        }
    }
}

/// The one cell that stands for `area` in a plain formula at `cell`: Excel's implicit intersection.
pub(super) fn in_line(area: Area, cell: Address) -> Result<Area, Fault> {
    let ([height, width], first) = (area.range.size(), area.range.first);
    let row = if height == 1 { first.row } else { cell.row };
    let column = if width == 1 {
        first.column
    } else {
        cell.column
    };
    match area.range.contains(Address::new(row, column)) {
        true => Ok(area.place(Address::new(row, column)).into()),
        false => Err(format!(
            "it takes {} for one cell, outside SUMPRODUCT or an array formula",
            area.range
        )
        .into()),
    }
}

fn power(base: Value, exponent: &Ratio) -> Result<Value, Fault> {
    if *exponent == Ratio::ONE {
        return base.times(exponent);
    }
    let mut factor = base.number()?;
    if exponent.is_negative() {
        factor = factor.inverse().ok_or("it divides by 0")?;
    }
    let count = exponent
        .size()
        .truncated()
        .filter(|&count| exponent.is_whole() && count <= 1024);
    let count = count.ok_or("its power has no exact value; move that to a cell of its own")?;
    (0..count).try_fold(Value::Number(Ratio::ONE), |product, _| {
        product.times(&factor)
    })
}

/// Numbers come before texts, and texts before truths. Letter case does not count.
pub(super) fn compare(left: &Value, right: &Value, holds: [bool; 3]) -> Result<bool, Fault> {
    let rank = |value: &Value| match value {
        Value::Empty(_) => None,
        Value::Text(_) => Some(1),
        Value::Truth(_) => Some(2),
        _ => Some(0),
    };
    if left.varies() || right.varies() {
        return Err("it compares a changing cell, so it is not linear".into());
    }
    // An empty cell is of the other side's kind.
    let ranks = [rank(left).or(rank(right)), rank(right).or(rank(left))];
    let order = match ranks {
        [Some(1), Some(1)] if left.text()?.to_lowercase() == right.text()?.to_lowercase() => {
            Ordering::Equal
        }
        [Some(1), Some(1)] if holds[0] == holds[2] => Ordering::Less,
        [Some(1), Some(1)] => {
            return Err("it puts texts in order, which depends on the language".into());
        }
        [one, other] if one == other => left.number()?.cmp(&right.number()?),
        [one, other] => {
            // An error stops even a comparison that its kind would settle.
            let numbers = [left, right]
                .into_iter()
                .filter(|value| rank(value) == Some(0));
            numbers
                .map(Value::number)
                .try_for_each(|number| number.map(drop))?;
            one.cmp(&other)
        }
    };
    Ok(holds[(order as i8 + 1) as usize])
}
