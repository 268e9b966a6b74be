//! Assignment and transport on cost matrices.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::{CostMatrix, Error, Exact, MatrixOutcome, MatrixPlan, MatrixTask, Shipment};

use crate::costs::Costs;
use crate::errors::{InfeasibleError, exception};
use crate::numbers::{Doubles, Indices, indices};
use crate::running::{require_memory, run};

/// Below this many entries the library uses one thread and ends too soon to need Ctrl-C, so the
/// solve stays on the caller's thread.
const SMALL: usize = 1 << 16;
/// About what an assignment and a transport keep for each row and each column.
const BYTES_PER_SIDE: [usize; 2] = [32, 150];

type Solved = Result<MatrixOutcome, Error>;
type Pairs<'py> = (Indices<'py>, Indices<'py>);
type Partners<'py> = Bound<'py, PyArray1<i32>>;

/// The rows, columns and amounts of a plan, its cost, and the potentials of the two sides.
pub type Plan<'py> = (
    Indices<'py>,
    Indices<'py>,
    Doubles<'py>,
    f64,
    Doubles<'py>,
    Doubles<'py>,
);

#[pyfunction]
pub fn assign<'py>(costs: &Bound<'py, PyAny>, maximize: bool) -> PyResult<Pairs<'py>> {
    let (py, costs) = (costs.py(), Costs::new(costs, maximize)?);
    let solved = solve(py, &costs, MatrixTask::Assign, |matrix| {
        matrix.maximize(maximize)
    })?;
    let plan = assignment(solved, None)?;
    if costs.is_constant() {
        // Every assignment ties, and SciPy's users count on getting the diagonal.
        let diagonal = || indices(py, 0..plan.shipments().len());
        return Ok((diagonal(), diagonal()));
    }
    Ok(pairs(py, plan.shipments()))
}

/// The pairs of every matrix in `stacks`, end to end.
#[pyfunction]
pub fn assign_each<'py>(
    py: Python<'py>,
    stacks: Vec<Bound<'py, PyAny>>,
    maximize: bool,
) -> PyResult<Pairs<'py>> {
    let stacks = stacks.iter().map(|stack| Costs::new(stack, maximize));
    let stacks: Vec<_> = stacks.collect::<PyResult<_>>()?;
    let mut matrices = Vec::new();
    for stack in &stacks {
        matrices.extend(stack.matrices()?);
    }
    let outcomes = run(py, |stop| {
        let control = stop.control();
        let matrices: Vec<_> = (matrices.into_iter())
            .map(|matrix| matrix.maximize(maximize).control(control.clone()))
            .collect();
        CostMatrix::solve_each(&matrices, MatrixTask::Assign)
    })?;
    let mut shipments = Vec::new();
    for (index, solved) in outcomes.into_iter().enumerate() {
        shipments.extend_from_slice(assignment(solved, Some(index))?.shipments());
    }
    Ok(pairs(py, &shipments))
}

/// The total, and the partner or -1 of each row and of each column.
#[pyfunction]
pub fn assign_within<'py>(
    costs: &Bound<'py, PyAny>,
    limit: f64,
) -> PyResult<(f64, Partners<'py>, Partners<'py>)> {
    let (py, costs) = (costs.py(), Costs::new(costs, false)?);
    let task = match limit {
        f64::INFINITY => MatrixTask::Assign,
        _ => MatrixTask::AssignWithin(limit),
    };
    let plan = assignment(solve(py, &costs, task, |matrix| matrix)?, None)?;
    let (rows, columns) = costs.shape()?;
    let (mut of_row, mut of_column) = (vec![-1; rows], vec![-1; columns]);
    for pair in plan.shipments() {
        // `CostMatrix::MAX_SIDE` fits 31 bits.
        (of_row[pair.row], of_column[pair.column]) = (pair.column as i32, pair.row as i32);
    }
    let [of_row, of_column] = [of_row, of_column].map(|side| PyArray1::from_slice(py, &side));
    Ok((plan.cost().to_f64(), of_row, of_column))
}

#[derive(IntoPyObject)]
pub enum Transported<'py> {
    Plan(Plan<'py>),
    /// Rows and columns of which the heavier can be paired only with the others.
    Shortage(Pairs<'py>),
}

/// The potentials are empty unless they are asked for.
#[pyfunction]
pub fn transport_matrix<'py>(
    supplies: PyReadonlyArray1<'py, f64>,
    demands: PyReadonlyArray1<'py, f64>,
    costs: &Bound<'py, PyAny>,
    with_potentials: bool,
) -> PyResult<Transported<'py>> {
    let py = costs.py();
    let task = MatrixTask::TransportWeights(supplies.as_slice()?, demands.as_slice()?);
    let solved = solve(py, &Costs::new(costs, false)?, task, |matrix| {
        matrix.with_potentials(with_potentials)
    })?;
    let plan = match solved.map_err(|error| invalid_entries(error, "M: "))? {
        MatrixOutcome::Optimal(plan) => plan,
        MatrixOutcome::Infeasible(shortage) => {
            let side = |members: &[usize]| indices(py, members.iter().copied());
            let sides = (side(&shortage.rows), side(&shortage.columns));
            return Ok(Transported::Shortage(sides));
        }
    };
    let (rows, columns) = pairs(py, plan.shipments());
    let amounts = (plan.shipments().iter()).map(|shipment| plan.weight(shipment.units));
    let rounded = |side: &[Exact]| PyArray1::from_iter(py, side.iter().map(Exact::to_f64));
    let (of_rows, of_columns) = plan.potentials().unwrap_or_default();
    Ok(Transported::Plan((
        rows,
        columns,
        PyArray1::from_iter(py, amounts),
        plan.cost().to_f64(),
        rounded(of_rows),
        rounded(of_columns),
    )))
}

fn solve(
    py: Python<'_>,
    costs: &Costs<'_>,
    task: MatrixTask<'_>,
    settings: impl FnOnce(CostMatrix<'_>) -> CostMatrix<'_>,
) -> PyResult<Solved> {
    let ((rows, columns), matrix) = (costs.shape()?, settings(costs.matrix()?));
    if rows * columns < SMALL {
        Ok(py.detach(|| matrix.solve(task)))
    } else {
        let bytes = BYTES_PER_SIDE[usize::from(matches!(task, MatrixTask::TransportWeights(..)))];
        require_memory(py, (rows + columns) * bytes + rows * columns / 8)?;
        run(py, |stop| matrix.control(stop.control()).solve(task))
    }
}

/// The messages start as SciPy's do, after the matrix's `index` in a stack.
fn assignment(solved: Solved, index: Option<usize>) -> PyResult<MatrixPlan> {
    let place = || index.map_or_else(String::new, |index| format!("matrix {index}: "));
    match solved.map_err(|error| invalid_entries(error, &place()))? {
        MatrixOutcome::Optimal(plan) => Ok(plan),
        MatrixOutcome::Infeasible(shortage) => Err(InfeasibleError::new_err(format!(
            "{}cost matrix is infeasible: {shortage}",
            place()
        ))),
    }
}

fn invalid_entries(error: Error, place: &str) -> PyErr {
    match error {
        Error::Invalid(cause) => PyValueError::new_err(format!(
            "{place}matrix contains invalid numeric entries: {cause}"
        )),
        error => exception(error),
    }
}

fn pairs<'py>(py: Python<'py>, shipments: &[Shipment]) -> Pairs<'py> {
    (
        indices(py, shipments.iter().map(|pair| pair.row)),
        indices(py, shipments.iter().map(|pair| pair.column)),
    )
}
