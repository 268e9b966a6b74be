//! Assignment on the compressed rows of a sparse matrix.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use queenflow::{AssignmentOutcome, Control, Error, Exact, Matching, SparseCostMatrix};

use crate::errors::exception;
use crate::numbers::{Indices, indices};
use crate::running::run;

/// A problem with fewer entries, rows and columns is over before anyone could interrupt it, so it
/// needs no thread of its own.
const SMALLEST_INTERRUPTIBLE: usize = 1 << 15;

type Places<'py> = PyReadonlyArray1<'py, i64>;
/// Whether there is a matching, with its rows and columns. If not, the longer of the two lists can
/// be paired only within the shorter.
type Found = (bool, Vec<usize>, Vec<usize>);

#[derive(FromPyObject)]
pub enum PairCosts<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Doubles(PyReadonlyArray1<'py, f64>),
}

#[pyfunction]
pub fn match_pairs<'py>(
    py: Python<'py>,
    shape: (usize, usize),
    starts: Places<'py>,
    columns: Places<'py>,
    costs: PairCosts<'py>,
    partial: bool,
) -> PyResult<(bool, Indices<'py>, Indices<'py>)> {
    let (starts, columns) = (starts.as_slice()?, columns.as_slice()?);
    let matrix = match &costs {
        PairCosts::Integers(costs) => {
            SparseCostMatrix::from_rows(starts, columns, costs.as_slice()?, shape.1)
        }
        PairCosts::Doubles(costs) => {
            SparseCostMatrix::from_rows(starts, columns, costs.as_slice()?, shape.1)
        }
    };
    let matrix = matrix.map_err(exception)?;
    let solve = |control: Control| -> Result<Found, Error> {
        let matrix = matrix.control(control);
        if partial {
            return Ok(matched(&matrix.solve_partial()?));
        }
        Ok(match matrix.solve()? {
            AssignmentOutcome::Optimal(matching) => matched(&matching),
            AssignmentOutcome::Infeasible { rows, columns, .. } => (false, rows, columns),
        })
    };
    let found = if shape.0 + shape.1 + columns.len() < SMALLEST_INTERRUPTIBLE {
        py.detach(|| solve(Control::new()))
    } else {
        run(py, |stop| solve(stop.control()))?
    };
    let (is_matched, rows, columns) = found.map_err(exception)?;
    let [rows, columns] = [rows, columns].map(|side| indices(py, side.into_iter()));
    Ok((is_matched, rows, columns))
}

fn matched(matching: &Matching<Exact>) -> Found {
    let (rows, columns) = matching.pairs().iter().copied().unzip();
    (true, rows, columns)
}
