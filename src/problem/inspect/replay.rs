//! A model solved again by successive shortest paths, and each path told in the model's names.

use std::cell::Cell;
use std::sync::Arc;

use crate::base::{ArcId, Error, Exact, NodeId, listed, plural};
use crate::mcmf::Options;
use crate::network::{Column, Network};
use crate::problem::{Answer, ArcRole, ModelOutcome, Phrase, Problem, Reduction, Whole};
use crate::solve::{Leg, Route, Trace, WideTrace};

/// What stands between two names: for an arc followed, for one opposed, and for a step through a
/// hub, where one node takes over a share of supply or demand from another.
pub(crate) type Arrows = [&'static str; 3];

pub(crate) struct Replay<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) reduction: Reduction<'a>,
    trace: Paths,
    /// The cost so far or, of a max flow, the amount.
    objective: Whole,
    /// Which of the [`Arrows`] have been written.
    has_written: [Cell<bool>; 3],
}

/// The engines' trace is the faster, and the other takes the costs that it cannot.
enum Paths {
    Narrow(Trace),
    Wide(Box<WideTrace>),
}

impl Paths {
    /// `None` if a negative cycle has no limit.
    fn new(
        reduction: &Reduction<'_>,
        loaded: &Network,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        if reduction.has_narrow_costs() {
            match loaded.trace(options) {
                Err(Error::Overflow) => {}
                trace => return Ok(trace?.map(Self::Narrow)),
            }
        }
        let trace = WideTrace::new(loaded, reduction.costs(), options)?;
        Ok(trace.map(|trace| Self::Wide(Box::new(trace))))
    }

    fn next_path(&mut self) -> Result<Option<Route>, Error> {
        match self {
            Self::Narrow(trace) => Ok(trace.next().transpose()?.map(|path| path.0)),
            Self::Wide(trace) => trace.next_path(),
        }
    }

    fn cycles(&self) -> &[Route] {
        match self {
            Self::Narrow(trace) => trace.cycles(),
            Self::Wide(trace) => &trace.cycles,
        }
    }
}

/// One augmentation, on the arcs of the reduction.
pub(crate) struct Step {
    pub(crate) route: Route,
    pub(crate) unit_cost: Exact,
    pub(crate) objective: Exact,
}

impl<'a> Replay<'a> {
    /// `None` where there are no shortest paths, or no amount is known to send along them.
    pub(crate) fn new(answer: &'a Answer, options: &Options) -> Result<Option<Self>, Error> {
        let problem = &answer.problem;
        let reduction = Reduction::new(&problem.model)?;
        let mut loaded = Arc::clone(&reduction.network);
        match (&answer.outcome, reduction.terminals()) {
            (ModelOutcome::Optimal(optimum), Some(ends)) => {
                let amount = optimum.amount.small().ok_or(Error::Overflow)?;
                ends.send(Arc::make_mut(&mut loaded), amount)?;
            }
            (ModelOutcome::Unbounded(_), _) | (_, Some(_)) => return Ok(None),
            _ => {}
        }
        let Some(trace) = Paths::new(&reduction, &loaded, options)? else {
            return Ok(None);
        };
        let mut replay = Self {
            problem,
            reduction,
            trace,
            objective: Whole::ZERO,
            has_written: Default::default(),
        };
        let start: Whole = (loaded.arcs().map(|arc| replay.rate(arc) * replay.flow(arc))).sum();
        let own_supply = replay
            .counted_source()
            .map(|source| replay.reduction.network.supply(source));
        replay.objective = start - own_supply.unwrap_or(0);
        Ok(Some(replay))
    }

    /// The node whose outflow is the objective, if that is no cost.
    fn counted_source(&self) -> Option<NodeId> {
        self.reduction.hubs[0].filter(|_| self.problem.is_max_flow())
    }

    /// What a unit on `arc` adds to the objective.
    fn rate(&self, arc: ArcId) -> Whole {
        let Some(source) = self.counted_source() else {
            return self.reduction.cost(arc);
        };
        let ends = Leg::forward(arc).ends(&self.reduction.network);
        (i128::from(ends[0] == source) - i128::from(ends[1] == source)).into()
    }

    pub(crate) fn flow(&self, arc: ArcId) -> i128 {
        match &self.trace {
            Paths::Narrow(trace) => trace.flow(arc),
            Paths::Wide(trace) => trace.state.flows.get(arc.index()),
        }
    }

    /// The flows on the model's own arcs.
    pub(crate) fn flows(&self) -> Column {
        self.problem
            .model
            .network
            .arcs()
            .map(|arc| self.flow(arc))
            .collect()
    }

    pub(crate) fn objective(&self) -> Exact {
        match self.problem.is_max_flow() {
            true => self.problem.amount(self.objective.clone()),
            false => self.problem.total(self.objective.clone()),
        }
    }

    pub(crate) fn step(&mut self) -> Result<Option<Step>, Error> {
        let Some(route) = self.trace.next_path()? else {
            return Ok(None);
        };
        let rate: Whole = (route.legs.iter().map(|leg| self.rate(leg.arc) * leg.sign())).sum();
        self.objective = rate * route.amount + self.objective.clone();
        let cost = |leg: &Leg| self.reduction.cost(leg.arc) * leg.sign();
        let unit_cost: Whole = route.legs.iter().map(cost).sum();
        Ok(Some(Step {
            route,
            unit_cost: self.problem.price(unit_cost),
            objective: self.objective(),
        }))
    }

    /// The model's node at the start of `route` and after each leg; `None` at a hub.
    pub(crate) fn nodes(&self, route: &Route) -> Vec<Option<NodeId>> {
        let nodes = route.stops(&self.reduction.network);
        nodes.map(|node| self.reduction.owner(node)).collect()
    }

    /// The legs of `route` that are arcs of the model.
    pub(crate) fn own_legs<'r>(&'r self, route: &'r Route) -> impl Iterator<Item = Leg> + 'r {
        let legs = route.legs.iter().copied();
        legs.filter(|leg| self.reduction.role(leg.arc) == ArcRole::Own)
    }

    /// "A -> B <- C".
    pub(crate) fn describe(&self, route: &Route, arrows: Arrows) -> Phrase {
        let nodes = self.nodes(route);
        let mut path = nodes[0].map(Phrase::from);
        for (leg, &node) in route.legs.iter().zip(&nodes[1..]) {
            let arrow = match self.reduction.role(leg.arc) {
                ArcRole::Own => usize::from(!leg.is_forward),
                ArcRole::Share(..) => 2,
                ArcRole::Passage(_) => continue,
            };
            let Some(node) = node else { continue };
            let Some(start) = path.take() else {
                path = Some(node.into());
                continue;
            };
            self.has_written[arrow].set(true);
            path = Some(match arrow {
                2 => start.text(&format!(" {} ", arrows[arrow])).name(node),
                _ => self
                    .problem
                    .extend_path(start, arrows[arrow], leg.arc, node),
            });
        }
        path.unwrap_or_default()
    }

    /// What the unusual arrows mean, of those that paths have had so far.
    pub(crate) fn glossary(
        &self,
        [forward, backward, shift]: Arrows,
    ) -> impl Iterator<Item = String> {
        let meanings = [
            format!("A {backward} B takes back flow that was on the arc B {forward} A"),
            format!("A {shift} B moves part of a supply or a demand between A and B"),
        ];
        let entries = meanings.into_iter().zip(&self.has_written[1..]);
        entries.filter_map(|(meaning, has_written)| has_written.get().then_some(meaning))
    }

    /// What was settled before the first path, one sentence each; nothing if all arcs start empty.
    pub(crate) fn settled(&self, arrows: Arrows) -> Vec<String> {
        let (problem, network) = (self.problem, &self.reduction.network);
        let mut forced = vec![Whole::ZERO; network.node_count()];
        let bounded = network.arcs().filter(|&arc| network.spec(arc).lower != 0);
        let (mut count, mut cost) = (0, Whole::ZERO);
        for arc in bounded {
            let lower = network.spec(arc).lower;
            for (end, sign) in [(network.tail(arc), -1), (network.head(arc), 1)] {
                if let Some(node) = self.reduction.owner(end) {
                    forced[node.index()] = Whole::from(lower) * sign + forced[node.index()].clone();
                }
            }
            (count, cost) = (count + 1, self.reduction.cost(arc) * lower + cost);
        }
        let mut sentences = Vec::new();
        if count > 0 {
            let mut text = format!(
                "{count} lower bound{} met first",
                if count == 1 { " is" } else { "s are" }
            );
            if !problem.is_max_flow() {
                text += &format!(", at a cost of {}", problem.total(cost));
            }
            for (sign, verb) in [(1, "send"), (-1, "receive")] {
                let amounts = network
                    .nodes()
                    .zip(&forced)
                    .map(|(node, more)| (node, more.clone() * sign));
                let named: Vec<String> = (amounts.filter(|(_, more)| *more > Whole::ZERO))
                    .map(|(node, more)| {
                        format!(
                            "{} at {}",
                            problem.amount(more),
                            problem.spell(&node.into())
                        )
                    })
                    .collect();
                if !named.is_empty() {
                    text += &format!("; more to {verb}: {}", listed(named.into_iter()));
                }
            }
            sentences.push(text);
        }
        let kind = if problem.question.maximize {
            "gainful"
        } else {
            "negative"
        };
        sentences.extend(self.trace.cycles().iter().map(|cycle| {
            let cost: Whole = cycle
                .legs
                .iter()
                .map(|leg| self.reduction.cost(leg.arc))
                .sum();
            let amount = problem.amount(cycle.amount);
            format!(
                "the {kind} cycle {} is filled with {amount} unit{}, at {} each",
                problem.spell(&self.describe(cycle, arrows)),
                plural(if amount.to_i128() == Some(1) { 1 } else { 2 }),
                problem.price(cost)
            )
        }));
        sentences
    }
}
