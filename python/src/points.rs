//! Transport between point sets.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::PointSet;

use crate::errors::exception;
use crate::matrices::Plan;
use crate::numbers::indices;
use crate::running::run;

/// Coordinates in C order, and weights.
type Side<'py> = (PyReadonlyArray2<'py, f64>, PyReadonlyArray1<'py, f64>);

#[pyfunction]
pub fn transport_points<'py>(
    py: Python<'py>,
    sources: Side<'py>,
    targets: Side<'py>,
    metric: &str,
) -> PyResult<Plan<'py>> {
    let (sources, targets) = (point_set(&sources, "x")?, point_set(&targets, "y")?);
    let metric = metric.parse().map_err(exception)?;
    let plan = run(py, |control| {
        queenflow::transport_points(sources, targets, metric, &control)
    })?;
    let plan = plan.map_err(exception)?;
    Ok((
        indices(py, plan.moves().map(|(source, _, _)| source)),
        indices(py, plan.moves().map(|(_, target, _)| target)),
        PyArray1::from_iter(py, plan.moves().map(|(_, _, amount)| amount)),
        plan.cost(),
        PyArray1::from_vec(py, plan.source_potentials()),
        PyArray1::from_vec(py, plan.target_potentials()),
    ))
}

fn point_set<'a>((coordinates, weights): &'a Side<'_>, name: &str) -> PyResult<PointSet<'a>> {
    let weights = weights.as_slice()?;
    PointSet::new(coordinates.as_slice()?, coordinates.shape()[1])
        .and_then(|points| points.weights(weights))
        .map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}
