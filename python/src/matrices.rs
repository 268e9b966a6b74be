//! Assignment and transport on cost matrices.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use queenflow::{CostMatrix, Error, Exact, MatrixOutcome, MatrixPlan, MatrixTask, Shipment};

use crate::costs::Costs;
use crate::errors::{InfeasibleError, exception};
use crate::numbers::{Doubles, Indices, indices};
use crate::running::{require_memory, run};

/// Below this many entries the library uses one thread and ends too soon to need Ctrl-C, so the
/// solve stays on the caller's thread.
const SMALL: usize = 1 << 16;
/// Up to this many, it ends sooner than another thread could take the GIL, so that is kept.
const TINY: usize = 1 << 10;
/// About what an assignment and a transport keep for each row and each column.
const BYTES_PER_SIDE: [usize; 2] = [32, 150];
/// And for the entries: an assignment with many ties keeps a byte for each.
const ENTRIES_PER_BYTE: [usize; 2] = [1, 8];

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

/// Pair each of the smaller side with one of the other, at the least total cost.
///
/// This is `scipy.optimize.linear_sum_assignment`, with an exact answer. A contiguous matrix of
/// float64, float32, int64 or int32 is read in place.
///
/// Args:
///     cost_matrix: The cost of each pair. Infinity forbids one; with `maximize`, -inf does.
///         A masked pair is forbidden too.
///     maximize: Seek the largest total instead.
///     partial: Make as many pairs as possible, at the best total for that many. NaN and both
///         infinities then forbid a pair.
///
/// Returns:
///     The rows of the pairs, in increasing order, and their columns.
///
/// Raises:
///     ValueError: For NaN, the wrong infinity, or anything but two dimensions.
///     InfeasibleError: A ValueError, if too many pairs are forbidden.
///
/// >>> import numpy as np
/// >>> costs = np.array([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
/// >>> rows, columns = linear_sum_assignment(costs)
/// >>> columns.tolist(), int(costs[rows, columns].sum())
/// ([1, 0, 2], 5)
#[pyfunction]
#[pyo3(
    signature = (cost_matrix, maximize = None, *, partial = None),
    text_signature = "(cost_matrix, maximize=False, *, partial=False)"
)]
pub fn linear_sum_assignment<'py>(
    cost_matrix: &Bound<'py, PyAny>,
    maximize: Option<&Bound<'py, PyAny>>,
    partial: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    // Users call this directly, since a Python frame would add a sixth to a tracker's call.
    let py = cost_matrix.py();
    let is_set = |flag: Option<&Bound<'py, PyAny>>| flag.map_or(Ok(false), |flag| flag.is_truthy());
    let maximize = is_set(maximize)?;
    let in_python = |name: &str| {
        let module = py.import("queenflow._assignment")?;
        module.call_method1(name, (cost_matrix, maximize))
    };
    if is_set(partial)? {
        return in_python("assign_partly");
    }
    match assign(cost_matrix, maximize) {
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => in_python("assign_unmasked"),
        pairs => pairs?.into_bound_py_any(py),
    }
}

fn assign<'py>(costs: &Bound<'py, PyAny>, maximize: bool) -> PyResult<Pairs<'py>> {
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
    if rows * columns <= TINY {
        Ok(matrix.solve(task))
    } else if rows * columns < SMALL {
        Ok(py.detach(|| matrix.solve(task)))
    } else {
        let kind = usize::from(matches!(task, MatrixTask::TransportWeights(..)));
        let for_entries = rows * columns / ENTRIES_PER_BYTE[kind];
        require_memory(py, (rows + columns) * BYTES_PER_SIDE[kind] + for_entries)?;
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
    // A tracker's few pairs stay on the stack.
    let count = shipments.len();
    let (mut few, mut many) = ([0; 32], Vec::new());
    let both = few.get_mut(..2 * count).unwrap_or_else(|| {
        many.resize(2 * count, 0);
        &mut many
    });
    let (rows, columns) = both.split_at_mut(count);
    for ((row, column), pair) in rows.iter_mut().zip(&mut *columns).zip(shipments) {
        (*row, *column) = (pair.row as isize, pair.column as isize);
    }
    (
        PyArray1::from_slice(py, rows),
        PyArray1::from_slice(py, columns),
    )
}
