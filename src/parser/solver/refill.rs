//! What changes in a workbook when its changing cells get new values.

use super::book::Book;
use super::ratio::Ratio;
use super::sheet::State;
use super::value::Value;
use crate::base::{Address, Diagnostic, Exact};
use crate::parser::workbook::package::Package;
use crate::problem::{Place, SolverModel};

pub(crate) enum Edit {
    /// A changing cell holds this number, and no formula.
    Set(f64),
    /// A formula comes to this number; `None` leaves it to the program that opens the file.
    Result(Option<f64>),
}

pub(crate) struct SheetEdits {
    pub(crate) part: String,
    /// In the order of reading.
    pub(crate) cells: Vec<(Address, Edit)>,
}

/// `values` are those of the changing cells, in order.
pub(crate) fn refill(model: &SolverModel, values: &[Exact]) -> Result<Vec<SheetEdits>, Diagnostic> {
    let mut package = Package::open(&model.workbook)?;
    let links = package.links(&package.main_part.clone())?;
    let mut book = Book::open(package, model.sheets.home)?;
    book.set_changing(&model.changing)?;
    for (place, value) in book.changing.clone().into_iter().zip(values) {
        if book.cell(place).is_some_and(|cell| cell.formula.is_some()) {
            let cell = book.titles.cell(place);
            return Err(format!("the changing cell {cell} holds a formula, which the plan would replace; clear it first").into());
        }
        book.assign(place, Ratio::from(value));
    }
    let mut edits = Vec::new();
    for sheet in 0..book.package.sheets.len() as u32 {
        let part = book.package.sheets[sheet as usize].part.clone();
        if !links
            .iter()
            .any(|link| link.kind == "worksheet" && link.part == part)
        {
            continue;
        }
        let formulas = book
            .load(sheet)?
            .cells
            .iter()
            .filter(|cell| cell.state == State::Unvisited);
        let formulas = formulas
            .map(|cell| Place {
                sheet,
                address: cell.address,
            })
            .collect();
        book.settle(formulas);
        let cells = Vec::from_iter(book.sheet(sheet).cells.iter().filter_map(|cell| {
            let number = match &cell.value {
                Value::Number(_) | Value::Unpriced(_) => cell.value.number().ok(),
                _ => None,
            };
            let number = number
                .map(|number| number.to_f64())
                .filter(|number| number.is_finite());
            match cell.state {
                State::Changing => Some((cell.address, Edit::Set(number?))),
                State::Dependent | State::Computed => Some((cell.address, Edit::Result(number))),
                _ => None,
            }
        }));
        edits.extend((!cells.is_empty()).then_some(SheetEdits { part, cells }));
    }
    Ok(edits)
}
