//! How a solve of a network ended: in a flow for Python to read, or in an exception.

use pyo3::prelude::*;
use queenflow::{ArcId, Cut, Cycle, Exact, ExactOutcome, ExactSolution, FlowOutcome, NodeId};
use queenflow::{Outcome, Solution};

use crate::errors::{InfeasibleError, UnboundedError};
use crate::numbers::{Indices, Number, array, exact_array, indices, scalar};

/// Which of a network's numbers are whole, and so give Python integers.
#[derive(Clone, Copy)]
pub struct Wholeness {
    pub amounts: bool,
    pub costs: bool,
}

/// The library's three kinds of outcome as one.
pub enum Verdict {
    Optimal(Optimum),
    /// The reason, the nodes of the cut, their supply and its limit.
    Infeasible(String, Vec<NodeId>, [Exact; 2]),
    /// A cycle with its cost, or a path.
    Unbounded(Vec<ArcId>, Option<Exact>),
}

pub enum Optimum {
    /// With the power of two by which its costs are too large.
    Scaled(Solution, f64),
    Between(queenflow::Flow),
    Exact(ExactSolution),
}

fn unscaled(cost: i128, scale: f64) -> Exact {
    Exact::from(cost) * Exact::from_f64(1.0 / scale).expect("a scale is at least 1")
}

impl Verdict {
    /// The outcome of a network whose costs were multiplied by `scale`.
    pub fn of_whole(outcome: Outcome, scale: f64) -> Self {
        match outcome {
            Outcome::Optimal(solution) => Self::Optimal(Optimum::Scaled(solution, scale)),
            Outcome::Infeasible(cut) => Self::of_cut(&cut),
            Outcome::Unbounded(cycle) => Self::of_cycle(&cycle, scale),
        }
    }

    fn of_cut(cut: &Cut) -> Self {
        let amounts = [cut.supply(), cut.limit()].map(Exact::from);
        Self::Infeasible(cut.to_string(), cut.nodes().to_vec(), amounts)
    }

    fn of_cycle(cycle: &Cycle, scale: f64) -> Self {
        Self::Unbounded(cycle.arcs().to_vec(), Some(unscaled(cycle.cost(), scale)))
    }

    pub fn into_flow(self, py: Python<'_>, whole: Wholeness) -> PyResult<Flow> {
        match self {
            Self::Optimal(optimum) => Ok(Flow { optimum, whole }),
            Self::Infeasible(reason, nodes, [supply, limit]) => Err(InfeasibleError::new_err((
                reason,
                indices(py, nodes.iter().map(|node| node.index())).unbind(),
                scalar(py, &supply, whole.amounts)?.unbind(),
                scalar(py, &limit, whole.amounts)?.unbind(),
            ))),
            Self::Unbounded(arcs, cost) => {
                let reason = match cost {
                    Some(_) => "a cycle of unlimited capacity has a negative cost",
                    None => "a path of unlimited capacity leads from the source to the sink",
                };
                let arcs = indices(py, arcs.iter().map(|arc| arc.index())).unbind();
                let cost = cost.map(|cost| scalar(py, &cost, whole.costs).map(Bound::unbind));
                Err(UnboundedError::new_err((reason, arcs, cost.transpose()?)))
            }
        }
    }
}

impl From<FlowOutcome> for Verdict {
    fn from(outcome: FlowOutcome) -> Self {
        match outcome {
            FlowOutcome::Optimal(flow) => Self::Optimal(Optimum::Between(flow)),
            FlowOutcome::Infeasible(cut) => Self::of_cut(&cut),
            FlowOutcome::Unbounded(cycle) => Self::of_cycle(&cycle, 1.0),
            FlowOutcome::Unlimited { path, .. } => Self::Unbounded(path, None),
        }
    }
}

impl From<ExactOutcome> for Verdict {
    fn from(outcome: ExactOutcome) -> Self {
        match outcome {
            ExactOutcome::Optimal(solution) => Self::Optimal(Optimum::Exact(solution)),
            ExactOutcome::Infeasible(cut) => {
                let amounts = [cut.supply(), cut.limit()];
                Self::Infeasible(cut.to_string(), cut.nodes().to_vec(), amounts)
            }
            ExactOutcome::Unbounded(cycle) => {
                Self::Unbounded(cycle.arcs().to_vec(), Some(cycle.cost()))
            }
            ExactOutcome::Unlimited(path) => Self::Unbounded(path.arcs().to_vec(), None),
        }
    }
}

/// An optimal flow. Its arrays are built only when asked for, since a restart may take less time.
#[pyclass(frozen, module = "queenflow._native")]
pub struct Flow {
    optimum: Optimum,
    whole: Wholeness,
}

#[pymethods]
impl Flow {
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        scalar(py, &self.total(), self.whole.costs && self.whole.amounts)
    }

    /// Every decimal digit of the cost.
    fn exact_cost(&self) -> String {
        self.total().to_string()
    }

    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let value = match &self.optimum {
            Optimum::Scaled(..) => Exact::default(),
            Optimum::Between(flow) => flow.value().into(),
            Optimum::Exact(solution) => solution.value(),
        };
        scalar(py, &value, self.whole.amounts)
    }

    fn flows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let solution = match &self.optimum {
            Optimum::Scaled(solution, _) => solution,
            Optimum::Between(flow) => flow.solution(),
            Optimum::Exact(solution) => return array(py, solution.flows(), self.whole.amounts),
        };
        exact_array(py, solution.flows().map(Number::Whole))
    }

    fn potentials<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let solution = match &self.optimum {
            Optimum::Scaled(solution, scale) if !self.whole.costs => {
                let potentials = solution.potentials().map(|price| unscaled(price, *scale));
                return array(py, potentials, false);
            }
            Optimum::Scaled(solution, _) => solution,
            Optimum::Between(flow) => flow.solution(),
            Optimum::Exact(solution) => return array(py, solution.potentials(), self.whole.costs),
        };
        exact_array(py, solution.potentials().map(Number::Whole))
    }

    fn source_side<'py>(&self, py: Python<'py>) -> Option<Indices<'py>> {
        let nodes = match &self.optimum {
            Optimum::Scaled(..) => None,
            Optimum::Between(flow) => flow.source_side(),
            Optimum::Exact(solution) => solution.source_side(),
        };
        Some(indices(py, nodes?.iter().map(|node| node.index())))
    }
}

impl Flow {
    fn total(&self) -> Exact {
        match &self.optimum {
            Optimum::Scaled(solution, scale) => unscaled(solution.cost(), *scale),
            Optimum::Between(flow) => flow.solution().cost().into(),
            Optimum::Exact(solution) => solution.cost(),
        }
    }
}
