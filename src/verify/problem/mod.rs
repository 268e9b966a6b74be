//! Checks a saved answer against its model as it was stated, without solving.
//!
//! Nothing here knows of the reduction to a network, but for a curve and for the goals and groups of
//! an allocation: their proofs are series of optima of such a network.

mod agreement;
mod claim;
mod feasible;
mod optimal;
mod rules;

use crate::problem::{Answer, ModelOutcome, Problem, Reduction};
use crate::schema::{Rejection, SavedAnswer, SavedOutcome};
pub(super) use agreement::agree;
use claim::Claim;

impl Problem {
    /// Checks the proof in `saved` without solving, and returns the answer that it proves. It
    /// takes time linear in the problem and the answer. Only a rank past the first, `why` and
    /// sensitivity have no proof, and are worked out again.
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
        Ok(self.verify_all(std::slice::from_ref(saved))?.remove(0))
    }

    /// As [`verify`](Self::verify), for some of the best [`answers`](Self::answers) in their order.
    ///
    /// # Errors
    /// Also if two are the same, or out of order.
    pub fn verify_all(&self, saved: &[SavedAnswer]) -> Result<Vec<Answer>, Rejection> {
        let answers: Vec<Answer> = saved
            .iter()
            .map(|saved| self.verify_proof(saved))
            .collect::<Result<_, _>>()?;
        if answers.len() > 1 || answers.iter().any(|answer| answer.rank() > 1) {
            self.check_ranks(&answers)?;
        }
        Ok(answers)
    }

    /// Checks all but that a runner-up has its rank.
    fn verify_proof(&self, saved: &SavedAnswer) -> Result<Answer, Rejection> {
        // Its type and its being there once are all that can be asked of the recorded question.
        saved.question()?;
        let mut said: SavedOutcome = saved.part()?;
        let claim = Claim {
            problem: self,
            said: &said,
        };
        let ranks = 1..=self.question.best.unwrap_or(1);
        let rank = said.rank.filter(|rank| ranks.contains(rank));
        let is_runner_up = rank > Some(1);
        let mut answer = match said.status.as_deref() {
            Some("optimal") if is_runner_up || self.model.rules.beyond_reduction().is_some() => {
                claim.allocation(is_runner_up)?
            }
            Some("infeasible") if self.is_blocked_on_circuit() => claim.blockage()?,
            _ => Answer::new(self, claim.proven_outcome()?),
        };
        answer.ruling.rank = rank.filter(|_| !is_runner_up || answer.optimum().is_some());
        if let (ModelOutcome::Optimal(optimum), true) = (&answer.outcome, self.question.curve) {
            let curve = claim.curve()?;
            let is_proven = Reduction::new(&self.model).is_ok_and(|reduction| {
                let ends = reduction.terminals().zip(optimum.amount.small());
                ends.is_some_and(|(terminals, amount)| {
                    curve
                        .verify(&reduction.network, &reduction.costs(), terminals, amount)
                        .is_ok()
                })
            });
            require(is_proven, || {
                "\"curve_proof\" does not prove the curve".into()
            })?;
            answer.curve = Some(curve);
        }
        if let Some(wishes) = said.why.take() {
            self.check_wishes(&wishes, &mut answer)?;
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
