//! The functions that may stand in a formula which depends on a changing cell.

use super::book::Book;
use super::evaluate::{Context, Grid, Operand, UNEQUAL_SIZES, in_line};
use super::formula::{Expression, SHEET_SIZE};
use super::ratio::Ratio;
use super::value::{Fault, Linear, Value};
use crate::base::{Address, Range, printable};
use crate::problem::Area;

const OUTSIDE: &str = "it points outside its range or its sheet";

impl Book<'_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        arguments: &[Expression],
        context: Context,
    ) -> Result<Operand, Fault> {
        let arrays = context.with_arrays(true);
        Ok(match (name, arguments) {
            ("SUM" | "PRODUCT" | "AVERAGE" | "MIN" | "MAX", [_, ..]) => {
                self.aggregate(name, arguments, context)?.into()
            }
            ("SUBTOTAL", [kind, summed]) if self.is_plain_subtotal(kind, summed, context)? => {
                self.aggregate("SUM", &arguments[1..], context)?.into()
            }
            // What is linear has no error to catch, and the rest is refused.
            ("IFERROR", [inner, _]) => self.evaluate(inner, context)?,
            ("SUMPRODUCT", [_, ..]) => self.sum_of_products(arguments, arrays)?.into(),
            ("SUMIF", [tested, _, summed @ ..]) if summed.len() < 2 => {
                let summed = self.summed_area(tested, summed.first().unwrap_or(tested), context)?;
                Operand::Grid(self.sum_where(summed, &arguments[..2], context)?)
            }
            ("SUMIFS", [summed, tests @ ..]) if tests.len() % 2 == 0 => {
                let summed = self.area_of(summed, context)?;
                Operand::Grid(self.sum_where(summed, tests, context)?)
            }
            ("MMULT", [left, right]) => {
                let (left, right) = (self.grid_of(left, arrays)?, self.grid_of(right, arrays)?);
                Operand::Grid(self.matrix_product(&left, &right)?)
            }
            ("TRANSPOSE", [inner]) => {
                let grid = self.grid_of(inner, arrays)?;
                let columns = (0..grid.width)
                    .flat_map(|column| grid.values[column..].iter().step_by(grid.width));
                let (values, width) = (columns.cloned().collect(), grid.size()[0]);
                Operand::Grid(Grid { values, width })
            }
            // Even within SUMPRODUCT it takes arrays only in an array formula.
            ("IF", [test, branches @ ..]) if matches!(branches.len(), 1 | 2) => {
                self.choose(test, branches, context)?
            }
            ("INDEX", [area, steps @ ..]) if matches!(steps.len(), 1 | 2) => {
                Operand::Area(self.index(area, steps, context)?)
            }
            ("OFFSET", [area, steps @ ..]) if (2..=4).contains(&steps.len()) => {
                Operand::Area(self.offset(area, steps, context)?)
            }
            ("INDIRECT", [text]) => {
                let (text, place) = (self.scalar_of(text, context)?.text()?, context.place);
                let reference = self.parse(&text, Some(place.sheet as usize), place.address)?;
                Operand::Area(self.area_of(&reference, context)?)
            }
            ("MATCH", [wanted, line, kind]) if self.is_exact(kind, context)? => {
                let line = self.area_of(line, context)?;
                let [row, column] = self.look_up(wanted, line, context)?;
                Value::Number(Ratio::whole(i64::from(row + column) + 1)).into()
            }
            ("VLOOKUP" | "HLOOKUP", [wanted, table, number, kind])
                if self.is_exact(kind, context)? =>
            {
                let (table, number) = (
                    self.area_of(table, context)?,
                    self.whole_of(number, context)?,
                );
                let turned = |[along, across]: [i64; 2]| match name {
                    "VLOOKUP" => [along, across],
                    _ => [across, along],
                };
                let [row, column] = self.look_up(wanted, part(table, turned([0, 1]))?, context)?;
                let numbers = [
                    i64::from(row + column) + 1,
                    if number == 0 { -1 } else { number },
                ];
                Operand::Area(part(table, turned(numbers))?)
            }
            ("ABS" | "ISNUMBER", [inner]) => {
                let mut grid = self.grid_of(inner, context)?;
                for value in &mut grid.values {
                    *value = match (name, &*value) {
                        ("ABS", _) => Value::Number(value.number()?.size()),
                        // It may stand for a formula that is refused, and is a number to Excel.
                        (_, Value::Error(error)) => return Err(Fault::Inherited(error.clone())),
                        _ => Value::Truth(value.is_summed()),
                    };
                }
                Operand::Grid(grid)
            }
            // How Excel 365 saves `@B6:B9`.
            ("SINGLE", [inner]) => match self.evaluate(inner, context)? {
                Operand::Area(area) => Operand::Area(in_line(area, context.place.address)?),
                Operand::Grid(grid) => grid.into_first().into(),
                Operand::Union(_) => return Err("it has several ranges where one belongs".into()),
            },
            // And `B6#`, all that the formula in B6 fills.
            ("ANCHORARRAY", [anchor]) => {
                let area = self.area_of(anchor, context)?;
                let sheet = self.load(area.sheet)?;
                let formula =
                    (sheet.find(area.range.first)).and_then(|cell| sheet.cells[cell].formula);
                let range = formula.and_then(|formula| sheet.formulas[formula as usize].array);
                let range = range.ok_or("it has # after a cell that holds no array")?;
                Operand::Area(Area { range, ..area })
            }
            _ => {
                return Err(format!(
                    "it calls {}, which is not known to be linear here; if that part uses no changing cell, move it to a cell of its own",
                    printable(name)
                )
                .into());
            }
        })
    }

    fn whole_of(&mut self, expression: &Expression, context: Context) -> Result<i64, Fault> {
        let number = self.scalar_of(expression, context)?.number()?;
        Ok(number
            .truncated()
            .filter(|whole| whole.unsigned_abs() < 1 << 31)
            .ok_or(OUTSIDE)?)
    }

    /// Whether the last argument of a lookup asks for an exact match.
    fn is_exact(&mut self, kind: &Expression, context: Context) -> Result<bool, Fault> {
        Ok(self.scalar_of(kind, context)?.number()?.is_zero())
    }

    /// Whether it is a sum with no hidden row and no other subtotal to leave out, as under a table.
    fn is_plain_subtotal(
        &mut self,
        kind: &Expression,
        summed: &Expression,
        context: Context,
    ) -> Result<bool, Fault> {
        let (kind, area) = (
            self.whole_of(kind, context)?,
            self.area_of(summed, context)?,
        );
        let (mut indexes, sheet) = (self.filled_cells(area)?, self.sheet(area.sheet));
        let is_subtotal = |formula: u32| {
            let text = sheet.formulas[formula as usize].text.to_uppercase();
            text.contains("SUBTOTAL") || text.contains("AGGREGATE")
        };
        let is_nested = indexes.any(|index| sheet.cells[index].formula.is_some_and(is_subtotal));
        Ok(matches!(kind, 9 | 109) && !sheet.hides_rows && !is_nested)
    }

    fn aggregate(
        &mut self,
        name: &str,
        arguments: &[Expression],
        context: Context,
    ) -> Result<Value, Fault> {
        let mut values = Vec::new();
        for argument in arguments {
            match self.evaluate(argument, context)? {
                // A text or a truth counts only where it is given by itself.
                Operand::Grid(Grid { values: lone, .. }) if lone.len() == 1 => values.extend(lone),
                operand => self.gather(operand, &mut values)?,
            }
        }
        if let "MIN" | "MAX" = name {
            let numbers: Vec<Ratio> = values.iter().map(Value::number).collect::<Result<_, _>>()?;
            let end = if name == "MIN" {
                numbers.iter().min()
            } else {
                numbers.iter().max()
            };
            return Ok(end.cloned().map_or(Value::ZERO, Value::Number));
        }
        if name == "PRODUCT" {
            let first = values.pop().unwrap_or(Value::ZERO).times(&Ratio::ONE)?;
            return values
                .into_iter()
                .try_fold(first, |product, factor| self.multiply(product, factor));
        }
        let sum = self.sum(&values)?;
        match name {
            "SUM" => Ok(sum),
            _ => sum.times(
                &Ratio::whole(values.len() as i64)
                    .inverse()
                    .ok_or("it divides by 0")?,
            ),
        }
    }

    /// Adds those values of `operand` that a sum counts. It passes over no empty cell.
    fn gather(&mut self, operand: Operand, values: &mut Vec<Value>) -> Result<(), Fault> {
        match operand {
            Operand::Grid(grid) => values.extend(grid.values.into_iter().filter(Value::is_summed)),
            Operand::Union(parts) => parts
                .into_iter()
                .try_for_each(|part| self.gather(part, values))?,
            Operand::Area(area) => {
                self.admit(values.len() as u64)?;
                let indexes = self.filled_cells(area)?;
                let cells = &self.sheet(area.sheet).cells;
                let filled = indexes.map(|index| &cells[index].value);
                values.extend(filled.filter(|value| value.is_summed()).cloned());
            }
        }
        Ok(())
    }

    pub(super) fn sum(&mut self, values: &[Value]) -> Result<Value, Fault> {
        self.spend(values.iter().map(Value::length).sum())?;
        let mut sum = Linear::ZERO;
        values.iter().try_for_each(|value| sum.add(value))?;
        Ok(sum.into())
    }

    fn sum_of_products(
        &mut self,
        arguments: &[Expression],
        context: Context,
    ) -> Result<Value, Fault> {
        let mut products = self.factors(&arguments[0], context)?;
        for argument in &arguments[1..] {
            let factors = self.factors(argument, context)?;
            if factors.size() != products.size() {
                return Err(UNEQUAL_SIZES.into());
            }
            for (product, factor) in products.values.iter_mut().zip(factors.values) {
                *product = self.multiply(std::mem::replace(product, Value::ZERO), factor)?;
            }
        }
        self.sum(&products.values)
    }

    /// In `SUMPRODUCT` all that is no number is 0. A text among costs, such as `-`, is as
    /// doubtful as an empty cell.
    fn factors(&mut self, argument: &Expression, context: Context) -> Result<Grid, Fault> {
        let (mut grid, area) = match self.evaluate(argument, context)? {
            Operand::Area(area) => (self.grid(area)?, Some(area)),
            Operand::Grid(grid) => (grid, None),
            Operand::Union(_) => return Err("it has several ranges where one belongs".into()),
        };
        for (offset, value) in grid.values.iter_mut().enumerate() {
            if let Value::Text(_) | Value::Truth(_) = value {
                let area = area.filter(|_| matches!(value, Value::Text(_)));
                *value = area.map_or(Value::ZERO, |area| Value::Unpriced(area.at(offset as u32)));
            }
        }
        Ok(grid)
    }

    fn matrix_product(&mut self, left: &Grid, right: &Grid) -> Result<Grid, Fault> {
        let ([height, inner], [other, width]) = (left.size(), right.size());
        if inner != other {
            return Err(UNEQUAL_SIZES.into());
        }
        let mut values = Vec::with_capacity(self.admit(height as u64 * width as u64)?);
        for (row, column) in left
            .values
            .chunks(inner)
            .flat_map(|row| (0..width).map(move |column| (row, column)))
        {
            let mut products = Vec::with_capacity(inner);
            for (one, other) in row.iter().zip(right.values[column..].iter().step_by(width)) {
                products.push(self.multiply(one.clone(), other.clone())?);
            }
            values.push(self.sum(&products)?);
            self.keep(values[values.len() - 1].length())?;
        }
        Ok(Grid { values, width })
    }

    fn choose(
        &mut self,
        test: &Expression,
        branches: &[Expression],
        context: Context,
    ) -> Result<Operand, Fault> {
        let tests = self.grid_of(test, context.with_arrays(context.is_array_formula))?;
        let otherwise = Expression::Constant(Value::Truth(false));
        let branches = [&branches[0], branches.get(1).unwrap_or(&otherwise)];
        if let [test] = &tests.values[..] {
            return self.evaluate(branches[usize::from(test.number()?.is_zero())], context);
        }
        let grids = [
            self.grid_of(branches[0], context)?,
            self.grid_of(branches[1], context)?,
        ];
        let [height, width] = self.common_size(&[&tests, &grids[0], &grids[1]])?;
        let mut values = Vec::new();
        for offsets in (0..height * width).map(|index| [index / width, index % width]) {
            let test = tests
                .stretched(offsets)
                .expect("within the common size")
                .number()?;
            values.extend(
                grids[usize::from(test.is_zero())]
                    .stretched(offsets)
                    .cloned(),
            );
        }
        Ok(Operand::Grid(Grid { values, width }))
    }

    fn index(
        &mut self,
        area: &Expression,
        steps: &[Expression],
        context: Context,
    ) -> Result<Area, Fault> {
        let (area, first) = (
            self.area_of(area, context)?,
            self.whole_of(&steps[0], context)?,
        );
        let numbers = match steps.get(1) {
            Some(second) => [first, self.whole_of(second, context)?],
            None if area.range.size()[0] == 1 => [0, first],
            None => [first, 0],
        };
        part(area, numbers)
    }

    fn offset(
        &mut self,
        area: &Expression,
        steps: &[Expression],
        context: Context,
    ) -> Result<Area, Fault> {
        let area = self.area_of(area, context)?;
        let ([height, width], first) = (area.range.size(), area.range.first);
        let mut numbers = [0, 0, height.into(), width.into()];
        for (number, step) in numbers.iter_mut().zip(steps) {
            if !matches!(step, Expression::Constant(Value::Empty(_))) {
                *number = self.whole_of(step, context)?;
            }
        }
        let [down, across, height, width] = numbers;
        placed(
            area,
            [
                i64::from(first.row) + down,
                i64::from(first.column) + across,
            ],
            [height, width],
        )
    }

    /// The cells that `SUMIF` adds: from the first of `summed` on, in the shape of `tested`.
    pub(super) fn summed_area(
        &mut self,
        tested: &Expression,
        summed: &Expression,
        context: Context,
    ) -> Result<Area, Fault> {
        let (size, summed) = (
            self.area_of(tested, context)?.range.size(),
            self.area_of(summed, context)?,
        );
        let first = summed.range.first;
        placed(
            summed,
            [first.row, first.column].map(i64::from),
            size.map(i64::from),
        )
    }
}

/// The row and the column of `area` with these numbers from 1. A 0 stands for all of them.
fn part(area: Area, numbers: [i64; 2]) -> Result<Area, Fault> {
    let mut start = [area.range.first.row, area.range.first.column].map(i64::from);
    let mut size = area.range.size().map(i64::from);
    for axis in (0..2).filter(|&axis| numbers[axis] != 0) {
        if !(1..=size[axis]).contains(&numbers[axis]) {
            return Err(OUTSIDE.into());
        }
        (start[axis], size[axis]) = (start[axis] + numbers[axis] - 1, 1);
    }
    placed(area, start, size)
}

/// The cells from `start` on, on the sheet of `area`.
fn placed(area: Area, start: [i64; 2], size: [i64; 2]) -> Result<Area, Fault> {
    let fits = |axis: usize| {
        start[axis] >= 0 && size[axis] > 0 && start[axis] + size[axis] <= SHEET_SIZE[axis].into()
    };
    if !(fits(0) && fits(1)) {
        return Err(OUTSIDE.into());
    }
    let corner = |[row, column]: [i64; 2]| Address::new(row as u32, column as u32);
    let range = Range::new(
        corner(start),
        corner([0, 1].map(|axis| start[axis] + size[axis] - 1)),
    );
    Ok(Area { range, ..area })
}
