//! The least cost as a function of the amount sent.
//!
//! The function is convex and piecewise linear, and bends only at whole amounts. The potentials
//! of a solve give a tangent at its amount. Where the tangents at two amounts do not yet settle
//! the stretch between them, the next solve is where they cross: that finds a new piece or a
//! breakpoint, so the solves are a small multiple of the breakpoints.

use ethnum::I256;

use super::{Flow, FlowOutcome, Terminals};
use crate::base::Error;
use crate::mcmf;
use crate::mcmf::{Engine, Options};
use crate::network::{Column, Network, Outcome, Solution};

/// The breakpoints, and the solves that prove them.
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

    /// An amount strictly between the two tangents to solve next, or `None` if the curve is
    /// straight there. `right` lies at a larger amount.
    pub(crate) fn split(self, right: Self) -> Option<i128> {
        // Amounts are in 0..2¹²⁷ and slopes below 2¹²⁸ in size, so nothing passes 2²⁵⁵.
        let (run, rise) = (right.amount - self.amount, right.cost - self.cost);
        if run == 1 || rise <= self.slope * run || rise >= right.slope * run {
            return None;
        }
        let crossing = (right.slope * run - rise) / (right.slope - self.slope);
        Some(self.amount + crossing.as_i128().clamp(1, run - 1))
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
        let mut loaded = network.clone();
        terminals.send(&mut loaded, largest.value)?;
        let least = largest.value - returnable(&loaded, terminals, largest.value, options)?;
        let mut sent = largest.value;
        let mut solve_at = |amount: i128| {
            terminals.send(&mut loaded, amount - std::mem::replace(&mut sent, amount))?;
            match mcmf::solve(&loaded, options)?.0 {
                Outcome::Optimal(solution) => Ok((amount, solution)),
                _ => unreachable!("an amount between two that have an optimum has one"),
            }
        };

        // Solved amounts to the right of `left`, the nearest last.
        let mut ahead = vec![(largest.value, largest.solution.clone())];
        if least < largest.value {
            ahead.push(solve_at(least)?);
        }
        let mut curve = Self::default();
        let mut left: Option<Tangent> = None;
        let mut before = Flow::feasible(0, Column::default()).solution;
        while let Some((amount, solution)) = ahead.pop() {
            options
                .control
                .checkpoint("breakpoints", curve.breakpoints.len() as u64, None)?;
            let right = Tangent::new(terminals, amount, &solution);
            if let Some(middle) = left.and_then(|left| left.split(right)) {
                ahead.extend([(amount, solution), solve_at(middle)?]);
                continue;
            }
            extend(&mut curve.breakpoints, (amount, solution.cost));
            if with_proof {
                curve.samples.push(Sample {
                    amount,
                    cost: solution.cost,
                    flows: changes(&before.flows, &solution.flows),
                    potentials: changes(&before.potentials, &solution.potentials),
                });
            }
            (left, before) = (Some(right), solution);
        }
        Ok(curve)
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

fn changes(before: &Column, after: &Column) -> Vec<(usize, i128)> {
    let changed = |&(index, value): &(usize, i128)| before.get(index) != value;
    after.iter().enumerate().filter(changed).collect()
}
