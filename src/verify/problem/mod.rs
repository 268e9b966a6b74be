//! Checks a saved answer against its model as it was stated, without solving.
//!
//! Nothing here knows of the reduction to a network, but for a curve: its proof is a series of
//! optima of that network.

mod agreement;
mod claim;
mod feasible;
mod optimal;

use crate::problem::{Answer, ModelOutcome, Problem, Reduction};
use crate::schema::{Rejection, SavedAnswer, SavedOutcome};
pub(super) use agreement::agree;
use claim::Claim;

impl Problem {
    /// Checks the proof in `saved` without solving, and returns the answer that it proves. It
    /// takes time linear in the problem and the answer.
    ///
    /// The answer is held against this problem's question, whichever it records itself.
    ///
    /// ```
    /// use queenflow::{Format, Options, Problem, Question, SavedAnswer, Text};
    ///
    /// let costs = Text::new("4,1\n2,3\n".as_bytes());
    /// let problem = Problem::read(costs, Format::Matrix, &Question::default())?;
    /// let mut json = Vec::new();
    /// problem.solve(&Options::new())?.write_json(&mut json)?;
    ///
    /// let saved = SavedAnswer::read_all(Text::new(&json[..]))?;
    /// assert_eq!(problem.verify(&saved[0])?.objective().unwrap().to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a part of the proof is missing or false, or the answer says something else that is.
    pub fn verify(&self, saved: &SavedAnswer) -> Result<Answer, Rejection> {
        // Its type and its being there once are all that can be asked of the recorded question.
        saved.question()?;
        let said: SavedOutcome = saved.part()?;
        let claim = Claim {
            problem: self,
            said: &said,
        };
        let mut answer = Answer::new(self, claim.proven_outcome()?);
        if let (ModelOutcome::Optimal(optimum), true) = (&answer.outcome, self.question.curve) {
            let curve = claim.curve()?;
            let is_proven = Reduction::new(&self.model).is_ok_and(|reduction| {
                let ends = reduction.terminals().zip(optimum.amount.small());
                reduction.has_narrow_costs()
                    && ends.is_some_and(|(terminals, amount)| {
                        curve.verify(&reduction.network, terminals, amount).is_ok()
                    })
            });
            require(is_proven, || {
                "\"curve_proof\" does not prove the curve".into()
            })?;
            answer.curve = Some(curve);
        }
        agreement::check(said, &answer)?;
        answer.verify_insight(saved)?;
        Ok(answer)
    }
}

fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Rejection> {
    if holds {
        Ok(())
    } else {
        Err(Rejection::new(reason()))
    }
}
