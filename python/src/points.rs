//! Transport between point sets.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::{Error, PointSet};

use crate::errors::exception;
use crate::matrices::Plan;
use crate::numbers::indices;
use crate::running::{require_memory, run_owned};

/// About what a solve keeps for each point, and for each of its coordinates.
const BYTES_PER_POINT: usize = 400;
const BYTES_PER_COORDINATE: usize = 40;

/// Coordinates in C order, weights, and whether those are only upper limits.
type Side<'py> = (PyReadonlyArray2<'py, f64>, PyReadonlyArray1<'py, f64>, bool);

/// A copy of a side, so that Ctrl-C need not wait for the solve to let go of it.
struct Points {
    coordinates: Vec<f64>,
    dimension: usize,
    weights: Vec<f64>,
    is_at_most: bool,
}

#[pyfunction]
pub fn transport_points<'py>(
    py: Python<'py>,
    sources: Side<'py>,
    targets: Side<'py>,
    metric: &str,
) -> PyResult<Plan<'py>> {
    let bytes = |side: &Side| side.0.len() * BYTES_PER_COORDINATE + side.1.len() * BYTES_PER_POINT;
    require_memory(py, bytes(&sources) + bytes(&targets))?;
    let (sources, targets) = (Points::new(&sources, "x")?, Points::new(&targets, "y")?);
    let metric = metric.parse().map_err(exception)?;
    let plan = run_owned(py, move |stop| {
        queenflow::transport_points(sources.set()?, targets.set()?, metric, &stop.control())
    })?;
    let plan = plan.map_err(exception)?;
    Ok((
        indices(py, plan.moves().map(|(source, _, _)| source)),
        indices(py, plan.moves().map(|(_, target, _)| target)),
        PyArray1::from_vec(py, plan.moves().map(|(_, _, amount)| amount).collect()),
        plan.cost(),
        PyArray1::from_vec(py, plan.source_potentials()),
        PyArray1::from_vec(py, plan.target_potentials()),
    ))
}

impl Points {
    fn new((coordinates, weights, is_at_most): &Side<'_>, name: &str) -> PyResult<Self> {
        let points = Self {
            coordinates: coordinates.as_slice()?.to_vec(),
            dimension: coordinates.shape()[1],
            weights: weights.as_slice()?.to_vec(),
            is_at_most: *is_at_most,
        };
        match points.set() {
            Ok(_) => Ok(points),
            Err(error) => Err(PyValueError::new_err(format!("{name}: {error}"))),
        }
    }

    fn set(&self) -> Result<PointSet<'_>, Error> {
        let set = PointSet::new(&self.coordinates, self.dimension)?.weights(&self.weights)?;
        Ok(if self.is_at_most { set.at_most() } else { set })
    }
}
