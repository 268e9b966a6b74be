//! Problems as files state them, with names and decimals, and their answers.

mod answer;
mod explain;
mod format;
mod inspect;
mod names;
mod points;
mod question;
mod scale;
mod tables;

pub use answer::Answer;
pub use format::Format;
pub use inspect::*;
pub(crate) use names::{Label, Names, likeness, suggestion};
pub use question::Question;
pub(crate) use scale::Scale;
pub use tables::*;

use crate::base::{ArcId, Decimal, Error, ParseWarning};
use crate::mcmf::Options;
use crate::solve::{Curve, FlowOutcome, Goal, Reduction};

/// A problem from a DIMACS file, an edge list or a cost matrix, with the [`Question`] put to it.
///
/// ```
/// use queenflow::{Format, Options, Problem, Question, Text};
///
/// let file = "from,to,capacity,cost\nmine,port,2.5,0.1\n";
/// let mut question = Question::default();
/// (question.source, question.sink) = (Some("mine".into()), Some("port".into()));
/// let problem = Problem::read(Text::new(file.as_bytes()), Format::Edges, &question)?;
/// let answer = problem.solve(&Options::new())?;
/// assert_eq!(answer.objective().as_deref(), Some("0.25"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    /// In whole numbers, and with its costs negated if the question is to maximize.
    pub(crate) reduction: Reduction,
    pub(crate) names: Names,
    pub(crate) scale: Scale,
    pub(crate) question: Question,
    pub(crate) warnings: Vec<ParseWarning>,
}

impl Problem {
    /// What was odd about the file, or about the question put to it.
    pub fn warnings(&self) -> &[ParseWarning] {
        &self.warnings
    }

    /// Solves the problem.
    ///
    /// # Errors
    /// As [`Network::solve_with`](crate::Network::solve_with).
    pub fn solve(&self, options: &Options) -> Result<Answer<'_>, Error> {
        let (outcome, engine) = self.reduction.solve(options)?;
        let curve = match (&outcome, self.reduction.terminals()) {
            (FlowOutcome::Optimal(flow), Some(terminals)) if self.question.curve => {
                Some(Curve::trace(
                    &self.reduction.network,
                    terminals,
                    flow,
                    options,
                    !self.question.skip_curve_proof,
                )?)
            }
            _ => None,
        };
        Ok(Answer {
            problem: self,
            outcome,
            curve,
            engine,
        })
    }

    pub(crate) fn is_max_flow(&self) -> bool {
        matches!(self.reduction.goal, Goal::MaxFlow(_))
    }

    pub(crate) fn is_assignment(&self) -> bool {
        self.reduction.is_row.is_some()
    }

    /// Whether an answer tells the units sent or the pairs matched.
    pub(crate) fn has_flow_value(&self) -> bool {
        self.is_assignment() || self.reduction.terminals().is_some()
    }

    /// A supply, bound or flow of the network, as the file would write it.
    pub(crate) fn amount(&self, units: i128) -> Decimal {
        Decimal::new(units, self.scale.amounts)
    }

    /// A unit cost or potential of the network, as the file would write it.
    pub(crate) fn price(&self, units: i128) -> Decimal {
        self.signed(Decimal::new(units, self.scale.costs))
    }

    /// A total cost of the network, as the file would write it.
    pub(crate) fn total(&self, units: i128) -> Decimal {
        self.signed(Decimal::new(units, self.scale.amounts + self.scale.costs))
    }

    /// Turns a cost of the network into one of the file, or back.
    pub(crate) fn signed(&self, cost: Decimal) -> Decimal {
        if self.question.maximize { -cost } else { cost }
    }

    pub(crate) fn labels(&self, arc: ArcId) -> [Label<'_>; 2] {
        let network = &self.reduction.network;
        [network.tail(arc), network.head(arc)].map(|end| self.names.label(end))
    }
}
pub use points::*;
