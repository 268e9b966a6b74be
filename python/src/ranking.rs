//! The assignments of a matrix, from the best on.

use pyo3::prelude::*;
use queenflow::BestAssignments;

use crate::errors::exception;
use crate::numbers::{Indices, indices};
use crate::pairs::PairCosts;
use crate::running::run;

#[pyclass(module = "queenflow._native")]
pub struct Ranking(BestAssignments);

#[pymethods]
impl Ranking {
    /// `costs` are those of a matrix, row by row.
    #[new]
    fn new(py: Python<'_>, shape: (usize, usize), costs: PairCosts) -> PyResult<Self> {
        let (rows, columns) = shape;
        let best = match &costs {
            PairCosts::Integers(costs) => {
                let costs = costs.as_slice()?;
                run(py, |stop| {
                    BestAssignments::of_integers(rows, columns, costs, &stop.options())
                })
            }
            PairCosts::Doubles(costs) => {
                let costs = costs.as_slice()?;
                run(py, |stop| {
                    BestAssignments::of_doubles(rows, columns, costs, &stop.options())
                })
            }
        };
        best?.map(Self).map_err(exception)
    }

    /// The rows and the columns of the next best, if there is one.
    fn next<'py>(&mut self, py: Python<'py>) -> PyResult<Option<[Indices<'py>; 2]>> {
        let next = run(py, |stop| {
            self.0.set_options(stop.options());
            self.0.next().transpose()
        })?;
        Ok(next.map_err(exception)?.map(|pairs| {
            let rows = indices(py, pairs.iter().map(|pair| pair.0));
            [rows, indices(py, pairs.iter().map(|pair| pair.1))]
        }))
    }
}
