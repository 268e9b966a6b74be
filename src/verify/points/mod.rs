//! Checks a saved plan between two point sets.

use num_bigint::BigInt;

use crate::base::{Control, Error};
use crate::problem::{PointAnswer, PointProblem, PointQuestion, double};
use crate::schema::{Rejection, SavedMove, SavedPointAnswer};
use crate::transport::{PointMove, PointPlan, PointProof};

/// No potential has more digits, and reading them takes time that grows as their square.
const MOST_DIGITS: usize = 700;

impl PointProblem {
    /// Checks every field of `saved`, as [`PointPlan::check`] does: exactly, over all n·m pairs.
    /// The inner result is the verdict.
    ///
    /// # Errors
    /// If `control` stops it, or the points cannot be solved at all.
    pub fn verify(
        &self,
        saved: &SavedPointAnswer,
        control: &Control,
    ) -> Result<Result<PointAnswer<'_>, Rejection>, Error> {
        let reject = |reason: &str| Ok(Err(Rejection::new(reason)));
        let stated = |question: &PointQuestion| PointQuestion {
            reading: question.reading.as_stated(),
            ..question.clone()
        };
        if saved.question().ok().as_ref().map(stated) != Some(stated(&self.question)) {
            return reject(
                "it answers another question: the metric, axes, limits, scaling or reading differ",
            );
        }
        let Some(proof) = proof(saved) else {
            return reject("a potential, a number of units or the number of a point is malformed");
        };
        let plan = match PointPlan::proven(self.sets()?, self.question.metric, proof, control)? {
            Ok(plan) => plan,
            Err(flaw) => return reject(&flaw.describe(|side, index| self.describe(side, index))),
        };
        // All the rest follows from the proof, so it is written again and compared.
        let answer = PointAnswer {
            problem: self,
            plan,
        };
        let truth = SavedPointAnswer::of(&answer);
        let totals = [
            ("objective", saved.objective, truth.objective),
            ("flow_value", saved.flow_value, truth.flow_value),
        ];
        if let Some((key, said, truth)) = totals.iter().find(|(_, said, truth)| said != truth) {
            return reject(&format!(
                "the {key} is {}, not {}",
                double(truth.0),
                double(said.0)
            ));
        }
        if let Some(place) = saved
            .plan
            .iter()
            .zip(&truth.plan)
            .position(|(said, truth)| said != truth)
        {
            return reject(&format!(
                "entry {} of the plan has a wrong name or amount",
                place + 1
            ));
        }
        if saved.status != truth.status {
            return reject("the plan is optimal, but its status says otherwise");
        }
        Ok(Ok(answer))
    }
}

fn proof(saved: &SavedPointAnswer) -> Option<PointProof> {
    let step = |step: &SavedMove| {
        Some(PointMove {
            source: step.source.checked_sub(1)?,
            target: step.target.checked_sub(1)?,
            mass: step.units.parse().ok()?,
        })
    };
    let prices = |texts: &[String]| -> Option<Vec<BigInt>> {
        texts
            .iter()
            .map(|text| (text.len() <= MOST_DIGITS).then(|| text.parse().ok())?)
            .collect()
    };
    Some(PointProof {
        moves: saved.plan.iter().map(step).collect::<Option<_>>()?,
        prices: [
            prices(&saved.source_potentials)?,
            prices(&saved.target_potentials)?,
        ],
        exponent: saved.potential_exponent,
    })
}
