//! A network of whole numbers. `queenflow._solving` counts the caller's numbers and checks them.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use queenflow::{ArcSpec, Error, FlowOutcome, Network, NodeId, Options};

use crate::errors::exception;
use crate::numbers::Counts;
use crate::outcome::{Outcome, node_indices};
use crate::running::run;

type Places<'py> = PyReadonlyArray1<'py, i64>;
/// Costs that stand in for the network's own.
type Doubles<'py> = Option<PyReadonlyArray1<'py, f64>>;
/// The worth of each capacity, the ends of each cost's range, and the cost of each transfer.
type Margins = (Vec<Option<i128>>, Vec<Option<i128>>, Vec<Option<i128>>);

#[pyclass(module = "queenflow._native")]
#[derive(Default)]
pub struct Solver {
    solver: queenflow::Solver,
}

#[pymethods]
impl Solver {
    #[classattr]
    const MAX_NODES: usize = Network::MAX_NODES;
    #[classattr]
    const MAX_ARCS: usize = Network::MAX_ARCS;

    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Changes the supplies of `nodes`, which are in increasing order, and adds those that are new.
    fn put_nodes(&mut self, nodes: Places<'_>, supplies: Counts<'_>) -> PyResult<()> {
        let supplies = supplies.as_slice()?;
        for (place, &node) in nodes.as_slice()?.iter().enumerate() {
            let supply = supplies.get(place).expect("a supply is finite");
            match self.solver.network().node(node as usize) {
                Some(node) => self.solver.set_supply(node, supply).map_err(exception)?,
                None => _ = self.solver.add_node(supply),
            }
        }
        Ok(())
    }

    /// As `put_nodes`. An arc without a cost is closed.
    fn put_arcs(
        &mut self,
        arcs: Places<'_>,
        ends: [Places<'_>; 2],
        lowers: Counts<'_>,
        capacities: Counts<'_>,
        costs: Counts<'_>,
    ) -> PyResult<()> {
        let (tails, heads) = (ends[0].as_slice()?, ends[1].as_slice()?);
        let (lowers, capacities) = (lowers.as_slice()?, capacities.as_slice()?);
        let costs = costs.as_slice()?;
        for (place, &arc) in arcs.as_slice()?.iter().enumerate() {
            let spec = costs.get(place).map_or(ArcSpec::new().capacity(0), |cost| {
                let lower = lowers.get(place).expect("a lower bound is finite");
                let spec = ArcSpec::new().lower(lower).cost(cost);
                (capacities.get(place)).map_or(spec, |capacity| spec.capacity(capacity))
            });
            let put = match self.solver.network().arc(arc as usize) {
                Some(arc) => self.solver.set_spec(arc, spec),
                None => {
                    let (tail, head) = (self.node(tails[place]), self.node(heads[place]));
                    self.solver.add_arc(tail, head, spec).map(drop)
                }
            };
            put.map_err(exception)?;
        }
        Ok(())
    }

    /// Changes the costs of `arcs`, which exist. Those without one are left to `put_arcs`.
    fn put_costs(&mut self, arcs: Places<'_>, costs: Counts<'_>) -> PyResult<()> {
        let costs = costs.as_slice()?;
        for (place, &arc) in arcs.as_slice()?.iter().enumerate() {
            let arc = (self.solver.network().arc(arc as usize)).expect("a checked index");
            if let Some(cost) = costs.get(place) {
                self.solver.set_cost(arc, cost).map_err(exception)?;
            }
        }
        Ok(())
    }

    fn solve(&mut self, py: Python<'_>, costs: Doubles<'_>) -> PyResult<Outcome> {
        let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?;
        let solver = &mut self.solver;
        let outcome = run(py, |stop| {
            let options = stop.options();
            match costs.map_or_else(|| solver.solve_with(&options), |_| Err(Error::Overflow)) {
                Err(Error::Overflow) => solve_wide(solver.network(), costs, options),
                outcome => outcome.map(Outcome::from),
            }
        })?;
        outcome.map_err(exception)
    }

    /// The largest flow between `ends`, and the cheapest such if it `uses_costs`.
    fn send(
        &self,
        py: Python<'_>,
        ends: [i64; 2],
        limit: Option<i128>,
        uses_costs: bool,
        costs: Doubles<'_>,
    ) -> PyResult<Outcome> {
        let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?;
        let (network, ends) = (self.solver.network(), ends.map(|node| self.node(node)));
        let outcome = run(py, |stop| {
            let options = stop.options();
            let largest = largest_flow(network, ends, limit, &options)?;
            if !uses_costs || !largest.is_optimal() {
                return Ok(largest);
            }
            let loaded = loaded(network, ends, largest.amount)?;
            let whole = costs.map_or_else(|| loaded.solve_with(&options), |_| Err(Error::Overflow));
            let mut cheapest = match whole {
                Err(Error::Overflow) => solve_wide(&loaded, costs, options)?,
                outcome => outcome?.into(),
            };
            if cheapest.is_optimal() {
                (cheapest.amount, cheapest.members) = (largest.amount, largest.members);
            }
            Ok(cheapest)
        })?;
        outcome.map_err(exception)
    }

    /// What `unit` more of each capacity is worth at `optimum`, and what it costs to send as much
    /// more between each pair of `transfers`.
    fn sensitivity(
        &self,
        py: Python<'_>,
        optimum: &Outcome,
        unit: i128,
        transfers: Vec<[i64; 2]>,
    ) -> PyResult<Margins> {
        let network = self.solver.network();
        let pair = |&[from, to]: &[i64; 2]| (self.node(from), self.node(to));
        let transfers: Vec<_> = transfers.iter().map(pair).collect();
        let found = run(py, |stop| {
            let solution = optimum.solution.as_ref().ok_or(Error::Overflow)?;
            let options = stop.options();
            network.sensitivity_by(solution, unit, &transfers, &options)
        })?;
        let found = found.map_err(exception)?;
        let ranges = network.arcs().filter_map(|arc| found.cost_range(arc));
        Ok((
            (network.arcs().map(|arc| found.capacity_value(arc))).collect(),
            ranges.flatten().collect(),
            found.transfer_costs().to_vec(),
        ))
    }
}

impl Solver {
    fn node(&self, index: i64) -> NodeId {
        (self.solver.network().node(index as usize)).expect("a checked index")
    }
}

fn solve_wide(
    network: &Network,
    costs: Option<&[f64]>,
    options: Options,
) -> Result<Outcome, Error> {
    let mut question = network.floats().options(options);
    if let Some(costs) = costs {
        question = question.costs(costs);
    }
    question.solve().map(Outcome::from)
}

fn largest_flow(
    network: &Network,
    [source, sink]: [NodeId; 2],
    limit: Option<i128>,
    options: &Options,
) -> Result<Outcome, Error> {
    let mut question = network.between(source, sink).options(options.clone());
    if let Some(limit) = limit {
        question = question.limit(limit);
    }
    Ok(match question.max_flow()? {
        FlowOutcome::Optimal(flow) => {
            let mut largest = Outcome::optimal(flow.solution().clone());
            (largest.amount, largest.members) =
                (flow.value(), flow.source_side().map(node_indices));
            largest
        }
        FlowOutcome::Infeasible(cut) => Outcome::infeasible(cut.nodes(), cut.supply(), cut.limit()),
        FlowOutcome::Unlimited { path, .. } => Outcome::endless(&path, None),
        FlowOutcome::Unbounded(_) => unreachable!("a maximum flow has no costs"),
    })
}

/// The network in which `amount` more must go from the first of `ends` to the second.
fn loaded(network: &Network, ends: [NodeId; 2], amount: i128) -> Result<Network, Error> {
    let mut loaded = network.clone();
    for (node, more) in ends.into_iter().zip([amount, -amount]) {
        let supply = network
            .supply_of(node)
            .and_then(|own| own.checked_add(more));
        loaded.set_supply(node, supply.ok_or(Error::Overflow)?)?;
    }
    Ok(loaded)
}
