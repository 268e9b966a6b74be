//! How a solve of a network ended, for `queenflow._solving` to put into the caller's numbers.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use queenflow::{ArcId, Exact, ExactOutcome, NodeId, Solution};

use crate::numbers::{Indices, count_array, indices};

/// The library's kinds of outcome as one. Arrays are built only when asked for, since a restart
/// may take less time.
#[pyclass(frozen, module = "queenflow._native")]
#[derive(Default)]
pub struct Outcome {
    /// "optimal", "infeasible", "unbounded" for a cycle, or "unlimited" for a path.
    #[pyo3(get)]
    status: &'static str,
    /// Every decimal digit of the cost of the flow or the cycle.
    #[pyo3(get)]
    cost: String,
    /// The amount sent between two nodes, or the net supply of the cut.
    #[pyo3(get)]
    pub amount: i128,
    #[pyo3(get)]
    limit: i128,
    /// The source's side, the nodes of the cut, or the arcs of the cycle or path.
    pub members: Option<Vec<usize>>,
    pub solution: Option<Solution>,
    /// In place of a `solution`, for costs that were too long for one.
    wide: (Vec<i128>, Vec<Exact>),
}

#[pymethods]
impl Outcome {
    fn members<'py>(&self, py: Python<'py>) -> Option<Indices<'py>> {
        Some(indices(py, self.members.as_ref()?.iter().copied()))
    }

    fn flows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.solution {
            Some(solution) => count_array(py, solution.flows()),
            None => count_array(py, self.wide.0.iter().copied()),
        }
    }

    /// An array of integers, or else a list with every decimal digit of each.
    fn potentials<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(solution) = &self.solution {
            return count_array(py, solution.potentials());
        }
        let potentials = self.wide.1.iter();
        if let Some(counts) = (potentials.clone().map(Exact::to_i128)).collect::<Option<Vec<_>>>() {
            return count_array(py, counts.iter().copied());
        }
        Vec::from_iter(potentials.map(Exact::to_string)).into_bound_py_any(py)
    }
}

impl Outcome {
    pub fn is_optimal(&self) -> bool {
        self.status == "optimal"
    }

    pub fn optimal(solution: Solution) -> Self {
        Self {
            status: "optimal",
            cost: solution.cost().to_string(),
            solution: Some(solution),
            ..Self::default()
        }
    }

    pub fn infeasible(nodes: &[NodeId], supply: i128, limit: i128) -> Self {
        Self {
            status: "infeasible",
            members: Some(node_indices(nodes)),
            amount: supply,
            limit,
            ..Self::default()
        }
    }

    /// A cycle with its cost, or a path.
    pub fn endless(arcs: &[ArcId], cost: Option<String>) -> Self {
        Self {
            status: cost.as_ref().map_or("unlimited", |_| "unbounded"),
            members: Some(arcs.iter().map(|arc| arc.index()).collect()),
            cost: cost.unwrap_or_default(),
            ..Self::default()
        }
    }
}

pub fn node_indices(nodes: &[NodeId]) -> Vec<usize> {
    nodes.iter().map(|node| node.index()).collect()
}

impl From<queenflow::Outcome> for Outcome {
    fn from(outcome: queenflow::Outcome) -> Self {
        use queenflow::Outcome::{Infeasible, Optimal, Unbounded};
        match outcome {
            Optimal(solution) => Self::optimal(solution),
            Infeasible(cut) => Self::infeasible(cut.nodes(), cut.supply(), cut.limit()),
            Unbounded(cycle) => Self::endless(cycle.arcs(), Some(cycle.cost().to_string())),
        }
    }
}

/// For a question in which only costs are doubles.
impl From<ExactOutcome> for Outcome {
    fn from(outcome: ExactOutcome) -> Self {
        let whole = |amount: Exact| amount.to_i128().expect("the amounts were whole");
        match outcome {
            ExactOutcome::Optimal(solution) => Self {
                status: "optimal",
                cost: solution.cost().to_string(),
                wide: (
                    solution.flows().map(whole).collect(),
                    solution.potentials().collect(),
                ),
                ..Self::default()
            },
            ExactOutcome::Infeasible(cut) => {
                Self::infeasible(cut.nodes(), whole(cut.supply()), whole(cut.limit()))
            }
            ExactOutcome::Unbounded(cycle) => {
                Self::endless(cycle.arcs(), Some(cycle.cost().to_string()))
            }
            ExactOutcome::Unlimited { path, .. } => Self::endless(&path, None),
        }
    }
}
