//! Assignment on a list of allowed pairs.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use queenflow::{Assignment, AssignmentOutcome, Error, FloatAssignment, Matching};

use crate::errors::exception;
use crate::numbers::{Indices, indices};
use crate::running::run;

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
    rows: Places<'py>,
    columns: Places<'py>,
    costs: PairCosts<'py>,
    partial: bool,
) -> PyResult<(bool, Indices<'py>, Indices<'py>)> {
    let pairs = rows.as_slice()?.iter().zip(columns.as_slice()?);
    // The two types have the same methods, but share no trait.
    macro_rules! solve {
        ($Assignment:ty, $costs:expr) => {{
            let costs = $costs.as_slice()?;
            run(py, |stop| -> Result<Found, Error> {
                let options = stop.options();
                let mut assignment = <$Assignment>::new(shape.0, shape.1)?.options(options);
                for ((&row, &column), &cost) in pairs.zip(costs) {
                    assignment.allow(row as usize, column as usize, cost)?;
                }
                if partial {
                    return Ok(matched(&assignment.solve_partial()?));
                }
                Ok(match assignment.solve()? {
                    AssignmentOutcome::Optimal(matching) => matched(&matching),
                    AssignmentOutcome::Infeasible { rows, columns, .. } => (false, rows, columns),
                })
            })
        }};
    }
    let found = match &costs {
        PairCosts::Integers(costs) => solve!(Assignment, costs),
        PairCosts::Doubles(costs) => solve!(FloatAssignment, costs),
    };
    let (is_matched, rows, columns) = found?.map_err(exception)?;
    let [rows, columns] = [rows, columns].map(|side| indices(py, side.into_iter()));
    Ok((is_matched, rows, columns))
}

fn matched<Cost: Clone>(matching: &Matching<Cost>) -> Found {
    let (rows, columns) = matching.pairs().iter().copied().unzip();
    (true, rows, columns)
}
