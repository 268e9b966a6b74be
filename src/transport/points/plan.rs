//! The public call and its answer.

use num_bigint::BigInt;

use super::check::{Flaw, flaw};
use super::instance::{Grain, Instance};
use super::matrix;
use super::metric::Metric;
use super::set::PointSet;
use super::solve::{Proof, solve};
use crate::base::{Control, Error};
use crate::transport::fixed::{Fixed, with_words};

/// The cheapest way to move the weight of `sources` onto `targets`, with no matrix of distances.
///
/// The plan is exactly optimal for the distances that [`Metric`] defines. Weights are brought to a
/// common total and rounded to about 2⁻⁶⁰ of it; if neither set has any, nothing is rounded.
///
/// Memory is O((n + m)·d). Time grows about as n^1.5 in the plane, and as n·m·d in many
/// dimensions. The work runs on the current rayon pool, whose size does not change the answer.
/// [`Metric::Haversine`] and [`PointSet::at_most`] do take a matrix, of at most 2²⁸ pairs.
///
/// ```
/// use queenflow::{Control, Metric, PointSet, transport_points};
///
/// let depots = PointSet::new(&[0.0, 0.0, 10.0, 0.0], 2)?.weights(&[3.0, 1.0])?;
/// let shops = PointSet::new(&[0.0, 1.0, 9.0, 0.0], 2)?.weights(&[2.0, 2.0])?;
/// let plan = transport_points(depots, shops, Metric::Manhattan, &Control::new())?;
/// assert_eq!(plan.cost(), 12.0);
/// assert!(plan.moves().eq([(0, 0, 2.0), (0, 1, 1.0), (1, 1, 1.0)]));
/// plan.check(depots, shops, &Control::new())?;
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] if the dimensions or the total weights differ, or a weight is negative or
/// not finite, or all are 0; and [`Error::TimeLimit`].
pub fn transport_points(
    sources: PointSet<'_>,
    targets: PointSet<'_>,
    metric: Metric,
    control: &Control,
) -> Result<PointPlan, Error> {
    let instance = Instance::new([sources, targets], metric)?;
    let proof = match instance.needs_matrix() {
        true => matrix::solve(&instance, control)?,
        false => solve(&instance, control)?,
    };
    Ok(PointPlan::new(&instance, metric, proof))
}

/// An optimal plan between two point sets, with the potentials that prove it.
#[derive(Clone, Debug)]
pub struct PointPlan {
    pub(crate) metric: Metric,
    pub(crate) proof: Proof,
    cost: f64,
    grain: Grain,
}

impl PointPlan {
    fn new(instance: &Instance, metric: Metric, proof: Proof) -> Self {
        Self {
            metric,
            cost: instance.cost(&proof.moves),
            grain: instance.grain,
            proof,
        }
    }

    /// The plan of `proof` if that holds for `sets`, or else its first flaw.
    pub(crate) fn proven(
        sets: [PointSet<'_>; 2],
        metric: Metric,
        proof: Proof,
        control: &Control,
    ) -> Result<Result<Self, Flaw>, Error> {
        let instance = Instance::new(sets, metric)?;
        Ok(match flaw(&instance, &proof, control)? {
            Some(flaw) => Err(flaw),
            None => Ok(Self::new(&instance, metric, proof)),
        })
    }

    /// The sum of amount times distance, within a few units of its last place. It is infinite if
    /// it is beyond the range of doubles.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The index of a source, the index of a target, and the amount that moves between them, in
    /// that order. There are fewer than n + m.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (usize, usize, f64)> {
        let moves = self.proof.moves.iter();
        moves.map(|step| {
            (
                step.source as usize,
                step.target as usize,
                self.grain.weight(step.mass),
            )
        })
    }

    /// The sources' potentials, rounded to doubles. A source's and a target's add up to at most
    /// their distance, and to just that where the plan joins them.
    pub fn source_potentials(&self) -> Vec<f64> {
        self.potentials(0)
    }

    /// The targets' potentials, rounded to doubles.
    pub fn target_potentials(&self) -> Vec<f64> {
        self.potentials(1)
    }

    fn potentials(&self, side: usize) -> Vec<f64> {
        let rounded = |price: &BigInt| with_words!(price.bits() + 1, WORDS => Fixed::<WORDS>::from_big(price).approximate(self.proof.exponent));
        self.proof.prices[side].iter().map(rounded).collect()
    }

    /// Checks in exact arithmetic that this is an optimal plan from `sources` to `targets`. It
    /// looks at all n·m pairs, and uses none of the solver's search.
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first flaw; and [`Error::TimeLimit`].
    pub fn check(
        &self,
        sources: PointSet<'_>,
        targets: PointSet<'_>,
        control: &Control,
    ) -> Result<(), Error> {
        let flaw = match Self::proven([sources, targets], self.metric, self.proof.clone(), control)?
        {
            Ok(plan) if (plan.cost, plan.grain) == (self.cost, self.grain) => return Ok(()),
            Ok(_) => Flaw::Misfit,
            Err(flaw) => flaw,
        };
        Err(Error::invalid(flaw.describe(|side, index| {
            format!("{} {index}", ["source", "target"][side])
        })))
    }
}
