//! The least cost as a function of the amount sent.
//!
//! The function is convex and piecewise linear, and bends only at whole amounts. One solve finds
//! its start, and each breakpoint is reached from the one before. The potentials at a breakpoint
//! give the tangent on which the next piece lies, which is the proof.

use std::mem::take;

use ethnum::I256;

use super::{Flow, FlowOutcome, Terminals};
use crate::base::Error;
use crate::mcmf::{Engine, Options, PrimalDual};
use crate::network::{Column, Network, Outcome, Solution};

/// The breakpoints, and the optima that prove them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve {
    /// Amounts with their least costs, by increasing amount.
    pub(crate) breakpoints: Vec<(i128, i128)>,
    /// By increasing amount; empty if no proof was asked for.
    pub(crate) samples: Vec<Sample>,
}

/// An optimum at one amount, told by how it differs from the sample before, or from all zeros.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) amount: i128,
    pub(crate) cost: i128,
    /// Arc indices with their new flows.
    pub(crate) flows: Vec<(usize, i128)>,
    /// Node indices with their new potentials.
    pub(crate) potentials: Vec<(usize, i128)>,
}

/// A line that touches the curve at `amount` and is nowhere above it.
#[derive(Clone, Copy)]
pub(crate) struct Tangent {
    pub(crate) amount: i128,
    cost: I256,
    slope: I256,
}

impl Tangent {
    pub(crate) fn new(terminals: Terminals, amount: i128, solution: &Solution) -> Self {
        let slope =
            I256::new(solution.potential(terminals.sink)) - solution.potential(terminals.source);
        Self {
            amount,
            cost: solution.cost.into(),
            slope,
        }
    }

    /// Whether the curve is straight from here to `right`, which lies at a larger amount.
    pub(crate) fn is_straight_to(self, right: Self) -> bool {
        // Amounts are in 0..2¹²⁷ and slopes below 2¹²⁸ in size, so nothing passes 2²⁵⁵.
        let (run, rise) = (right.amount - self.amount, right.cost - self.cost);
        run == 1 || rise <= self.slope * run || rise >= right.slope * run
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
        let (mut cost, mut slope) = (start.cost, None);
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
                curve.breakpoints.push((amount, cost));
                let (arcs, nodes) = (
                    take(&mut engine.touched_arcs),
                    take(&mut engine.touched_nodes),
                );
                curve.samples.extend(with_proof.then(|| Sample {
                    amount,
                    cost,
                    flows: update(&mut flows, arcs, &|arc| engine.flow(arc)),
                    potentials: update(&mut potentials, nodes, &|node| engine.potential(node)),
                }));
            }
            let Some(unit_cost) = next else {
                return Ok(curve);
            };
            let sent = engine.send(largest.value - amount)?;
            let total = I256::new(unit_cost) * sent + cost;
            cost = total.try_into().map_err(|_| Error::Overflow)?;
            (amount, slope) = (amount + sent, next);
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

/// Appends `point`, dropping the point before it if the curve does not bend there.
pub(crate) fn extend(corners: &mut Vec<(i128, i128)>, point: (i128, i128)) {
    // A straight stretch has a whole slope, so the division is exact.
    let slope = |from: (i128, i128), to: (i128, i128)| (I256::new(to.1) - from.1) / (to.0 - from.0);
    if let [.., first, middle] = corners[..]
        && slope(first, middle) == slope(middle, point)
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
