//! Checks a cost curve against the solves that traced it.

use super::reduction::Objection;
use crate::network::{Column, Network, Solution};
use crate::solve::{Curve, Reach, Tangent, Terminals, extend};

impl Curve {
    /// Checks that the samples are optima that run from the least feasible amount to `largest`,
    /// with a straight curve between each two, and that the breakpoints are their corners.
    pub(crate) fn verify(
        &self,
        network: &Network,
        terminals: Terminals,
        largest: i128,
    ) -> Result<(), Objection> {
        let require = |holds: bool| holds.then_some(()).ok_or(Objection::WrongCurve);
        let mut loaded = network.clone();
        let mut solution = Solution {
            cost: 0,
            flows: Column::Zeros(network.arc_count()),
            potentials: Column::Zeros(network.node_count()),
        };
        let (mut left, mut corners) = (None::<Tangent>, Vec::new());
        for sample in &self.samples {
            require(sample.amount > left.map_or(-1, |left| left.amount))?;
            let more = sample.amount - left.map_or(0, |left| left.amount);
            require(terminals.send(&mut loaded, more).is_ok())?;
            require(apply(&mut solution.flows, &sample.flows))?;
            require(apply(&mut solution.potentials, &sample.potentials))?;
            solution.cost = sample.cost;
            require(loaded.verify_solution(&solution).is_ok())?;
            let right = Tangent::new(terminals, sample.amount, &solution);
            require(match left.replace(right) {
                Some(left) => left.split(right).is_none(),
                None if sample.amount == 0 => true,
                None => !Reach::residual(network, &solution.flows, terminals.sink)
                    .contains(terminals.source),
            })?;
            extend(&mut corners, (sample.amount, sample.cost));
        }
        require(left.is_some_and(|last| last.amount == largest) && corners == self.breakpoints)
    }
}

/// False if an index is past the end.
fn apply(column: &mut Column, changes: &[(usize, i128)]) -> bool {
    let known = changes.iter().all(|&(index, _)| index < column.len());
    if known {
        changes
            .iter()
            .for_each(|&(index, value)| column.set(index, value));
    }
    known
}
