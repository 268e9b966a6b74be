//! Problems as files state them, with names and decimals, and their answers.

mod allocation;
mod answer;
mod bipartite;
mod crossing;
mod explain;
mod format;
mod inspect;
mod model;
mod named_arc;
mod names;
mod outcome;
mod points;
mod question;
mod reduction;
mod scale;
mod side_tables;
mod solver;
mod solving;
mod tables;
mod wholes;

use std::sync::Arc;

pub use allocation::Goal;
pub(crate) use allocation::{
    Carries, Circuit, Group, Load, Move, Overview, Pooled, Rules, Ruling, Stages, Wish,
};
pub use answer::{Answer, ArcFlow, Status};
pub(crate) use crossing::{Crossing, Shortfall};
pub use format::Format;
pub use inspect::*;
pub(crate) use model::{Aim, BREAK_EVEN_MARGIN, Model, Passage, Side, WideCosts};
pub use named_arc::NamedArc;
pub(crate) use names::{Label, Names, likeness, suggestion};
pub(crate) use outcome::{Endless, ModelOutcome, Optimum};
pub use points::*;
pub use question::{AtMost, Question};
pub(crate) use reduction::{ArcRole, Reduction};
pub(crate) use scale::{Scale, Unit};
pub(crate) use side_tables::normal_name;
pub(crate) use solver::*;
pub use tables::*;
pub(crate) use wholes::Wholes;

pub(crate) use crate::base::Whole;

use crate::base::{ArcId, Diagnostic, Error, Exact};
use crate::mcmf::Options;
use crate::solve::Curve;

/// A problem from a DIMACS file, an edge list or a cost matrix, with the [`Question`] put to it.
///
/// ```
/// use queenflow::{Format, Options, Problem, Question, Text};
///
/// let file = "from,to,capacity,cost\nmine,port,2.5,0.1\n";
/// let mut question = Question::default();
/// (question.sources, question.sinks) = (vec!["mine".into()], vec!["port".into()]);
/// let problem = Problem::read(Text::new(file.as_bytes()), Format::Edges, &question)?;
/// let answer = problem.solve(&Options::new())?;
/// assert_eq!(answer.objective().unwrap().to_string(), "0.25");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    // Shared, so that every answer can own a copy.
    pub(crate) model: Arc<Model>,
    pub(crate) names: Arc<Names>,
    /// As a saved answer records it: with numbers in plain digits, and side tables resolved.
    pub(crate) question: Arc<Question>,
    pub(crate) account: Arc<Account>,
    pub(crate) scale: Scale,
    pub(crate) format: Format,
}

/// What there is to tell a person about how a problem was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// On one line, with what was left out. Empty for DIMACS.
    pub(crate) description: String,
    /// Each thing in the files that is no part of the problem.
    pub(crate) left_out: Vec<String>,
    /// What a row and a column are called, such as "reviewer" and "paper".
    pub(crate) nouns: [String; 2],
    /// The headers of the columns of a list, as its file spells them.
    pub(crate) headers: Vec<(Role, String)>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) solver: Option<Arc<SolverModel>>,
    /// Whether it was read from cells, as people type them.
    pub(crate) is_of_a_table: bool,
    /// Why it is not solved, if nothing asks for any flow.
    pub(crate) idleness: Option<Diagnostic>,
}

impl Problem {
    /// What was odd about the file, or about the question put to it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.account.warnings
    }

    /// How the file was read, on one line for a person, with all that was left out. It is empty
    /// for DIMACS, which leaves no doubt. The words may change between releases.
    pub fn description(&self) -> &str {
        &self.account.description
    }

    /// Each thing in the files that is no part of the problem, such as a column of notes. The words
    /// may change between releases.
    pub fn left_out(&self) -> &[String] {
        &self.account.left_out
    }

    /// The name of each node. A matrix has its rows first, and then its columns.
    pub fn node_names(&self) -> impl ExactSizeIterator<Item = String> {
        self.model.network.nodes().map(|node| self.names.name(node))
    }

    /// Solves the problem. The answer borrows nothing.
    ///
    /// # Errors
    /// As [`Network::solve_with`](crate::Network::solve_with), but costs of any size are solved.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        (self.account.idleness.clone()).map_or(Ok(()), |stop| Err(Error::Invalid(stop)))?;
        Insight::check(self)?;
        let mut answer = self.solve_by_rules(options)?;
        if self.model.has_vast_capacity && answer.status() == Status::Unbounded {
            return Err(Error::Overflow);
        }
        answer.check_costs_are_given()?;
        answer.ruling.rank = self.question.best.map(|_| 1);
        answer.explain(options)?;
        if let Some(optimum) = answer.optimum().filter(|_| self.question.curve) {
            answer.curve = Some(self.curve(optimum, options, !self.question.skip_curve_proof)?);
        }
        answer.insight = Insight::find(&answer, options)?;
        Ok(answer)
    }

    /// The least cost of each amount up to that of `optimum`. The amount must not be fixed.
    pub(crate) fn curve(
        &self,
        optimum: &Optimum,
        options: &Options,
        with_proof: bool,
    ) -> Result<Curve, Error> {
        let reduction = Reduction::new(&self.model)?;
        let terminals = reduction.terminals().expect("a curve needs an open amount");
        let network = &reduction.network;
        let narrow = |largest| Curve::trace(network, terminals, &largest, options, with_proof);
        match reduction.extend(optimum).and_then(narrow) {
            Err(Error::Overflow) => {
                let largest = optimum.amount.small().ok_or(Error::Overflow)?;
                Curve::trace_wide(
                    network,
                    reduction.costs(),
                    terminals,
                    largest,
                    options,
                    with_proof,
                )
            }
            curve => curve,
        }
    }

    pub(crate) fn is_max_flow(&self) -> bool {
        self.model.aim == Aim::MaxFlow
    }

    /// Whether goods go from rows to columns, in any amounts.
    pub(crate) fn is_transport(&self) -> bool {
        self.model.is_row.is_some() && !self.model.is_assignment
    }

    /// How many rows the problem has, if it came as a full table with a cell for each pair.
    pub(crate) fn table_rows(&self) -> Option<usize> {
        match (self.format, &*self.names) {
            (Format::Matrix | Format::Transport, Names::Table { rows, .. }) => Some(*rows),
            _ => None,
        }
    }

    /// A supply, bound or flow of the model, as the file would write it.
    pub(crate) fn amount(&self, units: impl Into<Whole>) -> Exact {
        self.scale.amount().times(units.into())
    }

    /// A unit cost or potential of the model, as the file would write it.
    pub(crate) fn price(&self, units: impl Into<Whole>) -> Exact {
        self.scale.price().times(self.signed(units.into()))
    }

    /// A total cost of the model, as the file would write it.
    pub(crate) fn total(&self, units: impl Into<Whole>) -> Exact {
        self.scale.total().times(self.signed(units.into()))
    }

    /// Turns a cost of the model into one of the file, or back.
    pub(crate) fn signed(&self, cost: Whole) -> Whole {
        if self.question.maximize { -cost } else { cost }
    }

    pub(crate) fn labels(&self, arc: ArcId) -> [Label<'_>; 2] {
        let network = &self.model.network;
        [network.tail(arc), network.head(arc)].map(|end| self.names.label(end))
    }

    /// "Leeds -> Derby", safe for a terminal.
    pub(crate) fn describe_arc(&self, arc: ArcId) -> String {
        self.spell(&self.arc_phrase(arc, "->"))
    }
}
