//! The least cost as a function of the amount sent.
//!
//! The function is convex and piecewise linear, and bends only at whole amounts. One solve finds
//! its start, and each breakpoint is reached from the one before. The potentials at a breakpoint
//! give the tangent on which the next piece lies, which is the proof.

use std::mem::take;

use super::{Flow, FlowOutcome, Terminals, WideFlows, WideOutcome, solve_whole};
use crate::base::{Error, Whole};
use crate::mcmf::{Engine, Options, PrimalDual};
use crate::network::{Column, Network, Outcome, Solution};

/// The breakpoints, and the optima that prove them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve {
    /// Amounts with their least costs, by increasing amount.
    pub(crate) breakpoints: Vec<(i128, Whole)>,
    /// By increasing amount; empty if no proof was asked for.
    pub(crate) samples: Vec<Sample>,
}

/// An optimum at one amount, told by how it differs from the sample before, or from all zeros.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) amount: i128,
    pub(crate) cost: Whole,
    /// Arc indices with their new flows.
    pub(crate) flows: Vec<(usize, i128)>,
    /// Node indices with their new potentials.
    pub(crate) potentials: Vec<(usize, Whole)>,
}

/// A line that touches the curve at `amount` and is nowhere above it.
pub(crate) struct Tangent {
    pub(crate) amount: i128,
    pub(crate) cost: Whole,
    pub(crate) slope: Whole,
}

impl Tangent {
    /// Whether the curve is straight from here to `right`, which lies at a larger amount.
    pub(crate) fn is_straight_to(&self, right: &Self) -> bool {
        let (run, rise) = (
            right.amount - self.amount,
            right.cost.clone() - self.cost.clone(),
        );
        run == 1 || rise <= self.slope.clone() * run || rise >= right.slope.clone() * run
    }
}

impl Curve {
    /// Traces the curve up to `largest`, the cheapest of the largest flows.
    pub(crate) fn trace(
        network: &Network,
        terminals: Terminals,
        largest: &Flow,
        options: &Options,
        with_proof: bool,
    ) -> Result<Self, Error> {
        let (mut amount, start) = least_flow(network, terminals, largest, options)?;
        let (mut cost, mut slope) = (Whole::from(start.cost), None);
        let ends = [terminals.source, terminals.sink];
        let mut engine = PrimalDual::new(network, ends, start, &options.control);
        let mut curve = Self::default();
        let mut flows = Column::Zeros(network.arc_count());
        let mut potentials = Column::Zeros(network.node_count());
        loop {
            let done = curve.breakpoints.len() as u64;
            let next = (amount < largest.value)
                .then(|| engine.price(done))
                .transpose()?;
            if next.is_none() || next != slope {
                curve.breakpoints.push((amount, cost.clone()));
                let (arcs, nodes) = (
                    take(&mut engine.touched_arcs),
                    take(&mut engine.touched_nodes),
                );
                curve.samples.extend(with_proof.then(|| {
                    Sample {
                        amount,
                        cost: cost.clone(),
                        flows: update(&mut flows, arcs, &|arc| engine.flow(arc)),
                        potentials: update(&mut potentials, nodes, &|node| engine.potential(node))
                            .into_iter()
                            .map(|(node, price)| (node, price.into()))
                            .collect(),
                    }
                }));
            }
            let Some(unit_cost) = next else {
                return Ok(curve);
            };
            let sent = engine.send(largest.value - amount)?;
            cost = Whole::from(unit_cost) * sent + cost;
            (amount, slope) = (amount + sent, next);
        }
    }

    /// Like [`trace`](Self::trace), with `costs` of any size, one path at a time.
    pub(crate) fn trace_wide(
        network: &Network,
        costs: Vec<Whole>,
        terminals: Terminals,
        largest: i128,
        options: &Options,
        with_proof: bool,
    ) -> Result<Self, Error> {
        let mut loaded = network.without_costs();
        terminals.send(&mut loaded, largest)?;
        let returned = returnable(&loaded, terminals, largest, options)?;
        terminals.send(&mut loaded, -returned)?;
        let WideOutcome::Optimal(start) = solve_whole(&loaded, &costs, options)? else {
            unreachable!("where one feasible amount has an optimum, all have");
        };
        let (mut amount, mut cost, mut slope) = (largest - returned, Whole::from(start.cost), None);
        let mut potentials: Vec<Whole> = start.potentials.into_iter().map(Whole::from).collect();
        let mut state = WideFlows {
            network: loaded,
            costs,
            flows: start.flows,
            control: options.control.clone(),
        };
        let [source, sink] = [terminals.source, terminals.sink].map(|end| end.index());
        let (mut curve, mut told_flows) = (Self::default(), Column::Zeros(network.arc_count()));
        let mut told_potentials = vec![Whole::ZERO; potentials.len()];
        loop {
            let distances = state.distances(&|node| node == terminals.source)?;
            let next = distances.lengths[sink].clone().filter(|_| amount < largest);
            if let Some(length) = &next {
                // The lesser of two sets of potentials is one too. This one has the next slope.
                let level = potentials[sink].clone() - length.clone();
                for (potential, distance) in potentials.iter_mut().zip(&distances.lengths) {
                    if let Some(distance) = distance {
                        *potential = take(potential).min(level.clone() + distance.clone());
                    }
                }
                debug_assert!(potentials[source] == level);
            }
            if next.is_none() || next != slope {
                curve.breakpoints.push((amount, cost.clone()));
                let moved =
                    (0..potentials.len()).filter(|&node| potentials[node] != told_potentials[node]);
                curve.samples.extend(with_proof.then(|| Sample {
                    amount,
                    cost: cost.clone(),
                    flows: update(
                        &mut told_flows,
                        network.arcs().map(|arc| arc.0).collect(),
                        &|arc| state.flows.get(arc),
                    ),
                    potentials: moved.map(|node| (node, potentials[node].clone())).collect(),
                }));
                told_potentials.clone_from(&potentials);
            }
            let Some(unit_cost) = next.clone() else {
                return Ok(curve);
            };
            let mut route = state.path(&distances, terminals.sink);
            route.amount = route.amount.min(largest - amount);
            state.send(&route)?;
            (amount, cost, slope) = (amount + route.amount, unit_cost * route.amount + cost, next);
        }
    }
}

/// The least amount that the lower bounds allow, and its optimum.
fn least_flow(
    network: &Network,
    terminals: Terminals,
    largest: &Flow,
    options: &Options,
) -> Result<(i128, Solution), Error> {
    let mut loaded = network.clone();
    terminals.send(&mut loaded, largest.value)?;
    let returned = returnable(&loaded, terminals, largest.value, options)?;
    if returned == 0 {
        return Ok((largest.value, largest.solution.clone()));
    }
    terminals.send(&mut loaded, -returned)?;
    match loaded.solve_with(options)? {
        Outcome::Optimal(solution) => Ok((largest.value - returned, solution)),
        _ => unreachable!("where one feasible amount has an optimum, all have"),
    }
}

/// How much of the `sent` units the lower bounds allow to be taken back.
fn returnable(
    loaded: &Network,
    terminals: Terminals,
    sent: i128,
    options: &Options,
) -> Result<i128, Error> {
    let back = Terminals {
        source: terminals.sink,
        sink: terminals.source,
        limit: Some(sent),
    };
    match back.max_flow(loaded, &options.clone().engine(Engine::Auto))? {
        FlowOutcome::Optimal(flow) => Ok(flow.value),
        _ => unreachable!("the loaded network is feasible and the amount is limited"),
    }
}

/// The cost of a unit on a straight stretch. That is whole, so the division is exact.
pub(crate) fn slope(from: &(i128, Whole), to: &(i128, Whole)) -> Whole {
    ((to.1.clone() - from.1.clone()).big() / (to.0 - from.0)).into()
}

/// Appends `point`, dropping the point before it if the curve does not bend there.
pub(crate) fn extend(corners: &mut Vec<(i128, Whole)>, point: (i128, Whole)) {
    if let [.., first, middle] = &corners[..]
        && slope(first, middle) == slope(middle, &point)
    {
        corners.pop();
    }
    corners.push(point);
}

/// Brings the `touched` entries of `column` up to date, and lists those that change.
fn update(
    column: &mut Column,
    mut touched: Vec<u32>,
    value: &dyn Fn(usize) -> i128,
) -> Vec<(usize, i128)> {
    touched.sort_unstable();
    let mut changes = Vec::new();
    for index in touched {
        let index = index as usize;
        if column.get(index) != value(index) {
            column.set(index, value(index));
            changes.push((index, value(index)));
        }
    }
    changes
}
