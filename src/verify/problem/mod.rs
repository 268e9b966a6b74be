//! Checks a saved answer against its problem, without solving.

mod proof;

use super::reduction::Objection;
use crate::base::{ArcId, printable};
use crate::network::Flaw;
use crate::problem::{Answer, Names, Problem};
use crate::schema::{Rejection, SavedAnswer};
use crate::solve::FlowOutcome;
use proof::Claim;

/// Keys that follow from the proof. Someone may act on them, so they too must be true.
const CONSEQUENCES: [&str; 7] = [
    "objective",
    "flow_value",
    "nodes",
    "pairs",
    "min_cut_arcs",
    "cycle_nodes",
    "curve",
];

impl Problem {
    /// Checks the proof in `saved` without solving, and returns the answer that it proves. It
    /// takes linear time; a curve takes that for each solve that traced it.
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
    /// assert_eq!(problem.verify(&saved[0])?.objective().as_deref(), Some("3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a part of the proof is missing or false, or the answer says something else that is.
    pub fn verify(&self, saved: &SavedAnswer) -> Result<Answer<'_>, Rejection> {
        let claim = Claim {
            problem: self,
            saved,
        };
        let outcome = claim.outcome()?;
        self.reduction
            .verify(&outcome)
            .map_err(|objection| self.reject(&objection))?;
        let curve = match (&outcome, self.reduction.terminals()) {
            (FlowOutcome::Optimal(flow), Some(terminals)) if self.question.curve => {
                let curve = claim.curve()?;
                let checked = curve.verify(&self.reduction.network, terminals, flow.value);
                checked.map_err(|objection| self.reject(&objection))?;
                Some(curve)
            }
            _ => None,
        };
        let answer = Answer {
            problem: self,
            outcome,
            curve,
            engine: None,
        };

        let mut truth = Vec::new();
        answer
            .write_json(&mut truth)
            .map_err(|error| Rejection::new(error.to_string()))?;
        let mut keys = CONSEQUENCES.to_vec();
        if let Names::Table { .. } = self.names {
            keys.extend(["cut", "min_cut"]);
        }
        match saved.first_difference(&String::from_utf8_lossy(&truth), &keys) {
            Some(key) => Err(Rejection::new(format!(
                "\"{key}\" does not follow from the problem and the proof"
            ))),
            None => Ok(answer),
        }
    }

    fn reject(&self, objection: &Objection) -> Rejection {
        let reduction = &self.reduction;
        let name = |node| printable(self.names.name(node));
        let arc = |arc: &ArcId| {
            let (tail, head) = (reduction.network.tail(*arc), reduction.network.head(*arc));
            match arc.index() < reduction.own_arcs {
                true => format!("arc {} ({} -> {})", arc.index() + 1, name(tail), name(head)),
                false => format!("the share of {}", name(tail.min(head))),
            }
        };
        Rejection::new(match objection {
            Objection::Flaw(Flaw::OutOfBounds(at)) => {
                format!("the flow on {} is outside its bounds", arc(at))
            }
            Objection::Flaw(Flaw::NotConserved(node)) if node.index() >= reduction.own_nodes => {
                "the flows do not add up to the amount that is needed".to_owned()
            }
            Objection::Flaw(Flaw::NotConserved(node)) => {
                let noun = if let Names::Numbers = self.names {
                    "node "
                } else {
                    ""
                };
                format!(
                    "the flows into and out of {noun}{} do not meet its supply",
                    name(*node)
                )
            }
            Objection::Flaw(Flaw::NotComplementary(at)) => {
                format!(
                    "the potentials do not prove the flow optimal: they call for a change in {}",
                    arc(at)
                )
            }
            Objection::Flaw(Flaw::WrongTotal) => {
                "the objective is not the cost of the flows".to_owned()
            }
            Objection::Flaw(Flaw::CycleIsBroken(at)) => {
                format!("{} does not continue the cycle", arc(at))
            }
            Objection::Flaw(Flaw::CycleIsLimited(at)) => {
                format!("{} of the cycle has a capacity", arc(at))
            }
            Objection::Flaw(Flaw::CycleIsNotNegative) => {
                "flow round the cycle does not improve the objective".to_owned()
            }
            Objection::Flaw(flaw) => flaw.to_string(),
            Objection::WrongAmount => "the amount sent is negative or above the limit".to_owned(),
            Objection::NoMinimumCut => {
                "no \"min_cut\" between the source and the sink proves the flow largest".to_owned()
            }
            Objection::CutHasRoom(at) => format!(
                "the flow is not proven largest: more could cross the cut by {}",
                arc(at)
            ),
            Objection::WrongPath => {
                "the arcs are no unlimited path from the source to the sink".to_owned()
            }
            Objection::WrongCurve => "\"curve_proof\" does not prove the curve".to_owned(),
        })
    }
}
