//! The answer to a problem, in the problem's own names and numbers.

use std::fmt;

use super::{Crossing, Insight, ModelOutcome, Optimum, Problem, Ruling, Side, Whole};
use crate::base::{ArcId, Exact, NodeId};
use crate::mcmf::{Engine, MaxFlowMethod};
use crate::solve::{Curve, membership};

/// How a [`Problem`] came out, with the proof, ready to be written in the file's own terms.
///
/// An answer owns its data, so it may outlive its problem or go to another thread. The writers
/// make many small writes, so give them a buffered stream.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) problem: Problem,
    pub(crate) outcome: ModelOutcome,
    pub(crate) curve: Option<Curve>,
    pub(crate) engine: Option<Engine>,
    pub(crate) max_flow_method: Option<MaxFlowMethod>,
    pub(crate) insight: Insight,
    pub(crate) ruling: Ruling,
}

/// Whether a problem has an optimum. It displays as in a saved answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has one.
    Optimal,
    /// Nothing meets all that it asks.
    Infeasible,
    /// Its cost or its flow can be improved without end.
    Unbounded,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Optimal => "optimal",
            Self::Infeasible => "infeasible",
            Self::Unbounded => "unbounded",
        })
    }
}

/// What one arc, lane or pair carries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArcFlow {
    /// The name of its tail, or of its row.
    pub from: String,
    /// The name of its head, or of its column.
    pub to: String,
    /// The units on it; 1 for a matched pair.
    pub flow: Exact,
    /// The cost of one unit.
    pub cost: Exact,
}

impl Answer {
    pub(crate) fn new(problem: &Problem, outcome: ModelOutcome) -> Self {
        Self {
            problem: problem.clone(),
            outcome,
            curve: None,
            engine: None,
            max_flow_method: None,
            insight: Insight::default(),
            ruling: Ruling::default(),
        }
    }

    /// The problem that this answers.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether there is an optimum. If not, [`reason`](Self::reason) says why.
    pub fn status(&self) -> Status {
        match self.outcome {
            ModelOutcome::Optimal(_) => Status::Optimal,
            ModelOutcome::Infeasible(_) => Status::Infeasible,
            ModelOutcome::Unbounded(_) => Status::Unbounded,
        }
    }

    /// The optimal cost, or the value of a max flow. `None` if the problem is infeasible or unbounded.
    pub fn objective(&self) -> Option<Exact> {
        let optimum = self.optimum()?;
        Some(match self.problem.is_max_flow() {
            true => self.problem.amount(optimum.amount.clone()),
            false => self.problem.total(optimum.cost.clone()),
        })
    }

    /// The units sent or shipped, or the pairs matched. `None` without an optimum, and for a
    /// network whose supplies and demands are all met in full.
    pub fn flow_value(&self) -> Option<Exact> {
        let optimum = self.optimum().filter(|_| self.problem.model.has_amount())?;
        Some(self.problem.amount(optimum.amount.clone()))
    }

    /// Every arc in the file's order, used or not; none without an optimum. With
    /// [`two_way`](crate::Question::two_way), the ways back follow in the same order.
    pub fn flows(&self) -> impl Iterator<Item = ArcFlow> {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        self.optimum().into_iter().flat_map(move |optimum| {
            network.arcs().map(move |arc| ArcFlow {
                from: problem.names.name(network.tail(arc)),
                to: problem.names.name(network.head(arc)),
                flow: problem.amount(optimum.flows.get(arc.index())),
                cost: problem.price(problem.model.cost(arc)),
            })
        })
    }

    /// A potential for each of [`Problem::node_names`]; none without an optimum, and none where
    /// a goal, groups, a pool of unlisted pairs or a rank past the first call for another proof.
    pub fn potentials(&self) -> impl Iterator<Item = Exact> {
        let nodes = 0..self.problem.model.network.node_count();
        let optimum = self.optimum().filter(|_| self.ruling.has_plain_proof());
        optimum.into_iter().flat_map(move |optimum| {
            nodes
                .clone()
                .map(|node| self.problem.price(optimum.potentials.get(node)))
        })
    }

    /// The nodes that keep some of their supply, or the rows that could be in more pairs, each
    /// with how much.
    pub fn spare(&self) -> impl Iterator<Item = (String, Exact)> {
        self.named(self.left_over(Side::Sender))
    }

    /// The nodes that get less than their demand, or the columns that could be in more pairs, each
    /// with how much.
    pub fn unmet(&self) -> impl Iterator<Item = (String, Exact)> {
        self.named(self.left_over(Side::Taker))
    }

    /// The breakpoints of cost against flow as `[flow, cost]`, if they were asked for.
    pub fn curve(&self) -> Option<impl ExactSizeIterator<Item = [Exact; 2]> + Clone> {
        let point = |(amount, cost): &(i128, Whole)| {
            [
                self.problem.amount(*amount),
                self.problem.total(cost.clone()),
            ]
        };
        Some(self.curve.as_ref()?.breakpoints.iter().map(point))
    }

    /// The min-cost engine that ran: [`Engine::Auto`] stands for a method that only it has.
    /// `None` if a max flow was enough to settle the problem.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    /// What found the maximum flow that was asked for: `pseudoflow`, `search-trees`, or both joined
    /// by `+`. The names may change with the methods.
    pub fn max_flow_method(&self) -> Option<&'static str> {
        self.max_flow_method.map(MaxFlowMethod::name)
    }

    pub(crate) fn optimum(&self) -> Option<&Optimum> {
        match &self.outcome {
            ModelOutcome::Optimal(optimum) => Some(optimum),
            _ => None,
        }
    }

    /// The arcs that carry flow.
    pub(crate) fn used_arcs<'o>(
        &self,
        optimum: &'o Optimum,
    ) -> impl Iterator<Item = ArcId> + Clone + use<'o> {
        let arcs = self.problem.model.network.arcs();
        arcs.filter(|arc| optimum.flows.get(arc.index()) != 0)
    }

    /// The arcs and nodes whose capacities make up the minimum cut, if there is one.
    pub(crate) fn minimum_cut(&self) -> Option<Crossing> {
        let model = &self.problem.model;
        let inside = membership(&model.network, self.optimum()?.source_side.as_ref()?);
        model.crossing(|node| inside[node.index()])
    }

    /// The limited shares of one side that are not taken in full, each with what is left.
    pub(crate) fn left_over(&self, side: Side) -> impl Iterator<Item = (NodeId, Whole)> {
        let model = &self.problem.model;
        let optimum = self.optimum().filter(|_| model.is_open[side as usize]);
        optimum.into_iter().flat_map(move |optimum| {
            let outflows = model.outflows(&optimum.flows);
            model.shares().filter_map(move |(node, share)| {
                let most = share.most.filter(|_| share.side == side)?;
                let left = Whole::from(most) - model.share_taken(node, side, &outflows);
                (left > Whole::ZERO).then_some((node, left))
            })
        })
    }

    fn named(
        &self,
        amounts: impl Iterator<Item = (NodeId, Whole)>,
    ) -> impl Iterator<Item = (String, Exact)> {
        amounts.map(|(node, amount)| (self.problem.names.name(node), self.problem.amount(amount)))
    }
}
