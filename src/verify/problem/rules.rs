//! Checks the answers that follow rules of allocation: on the circuit and its stages, which it
//! builds again from the problem.

use foldhash::{HashMap, HashSet};

use super::claim::{Claim, numbered, required};
use super::require;
use crate::base::{ArcId, NodeId};
use crate::mcmf::Options;
use crate::network::Column;
use crate::problem::{
    Answer, Circuit, Model, ModelOutcome, Optimum, Problem, Stages, Whole, Wholes,
};
use crate::schema::{List, Number, Rejection, SavedName, SavedShift, SavedWish};

impl Claim<'_> {
    /// An allocation that keeps every rule and, unless it is a runner-up, is proven the best.
    pub(super) fn allocation(&self, is_runner_up: bool) -> Result<Answer, Rejection> {
        let (problem, said) = (self.problem, self.said);
        let (circuit, count) = (problem.circuit()?, problem.model.network.node_count());
        let mut drawn = Vec::new();
        for pair in said.unlisted_pairs.iter().flatten() {
            require(
                pair.iter().all(|number| (1..=count).contains(number)),
                || format!("a number in \"unlisted_pairs\" is not among 1 to {count}"),
            )?;
            drawn.push(pair.map(|number| NodeId(number as u32 - 1)));
        }
        let flows = self.flows("flows", &said.flows, drawn.len())?;
        let (mut answer, flows) = problem.keeping_rules(&circuit, flows, &drawn)?;
        if !is_runner_up {
            let stages = required("stages", &said.stages)?.iter().map(potentials);
            let proof: Vec<Vec<Whole>> = stages.collect::<Result<_, _>>()?;
            let unproven = |claim| Rejection::new(format!("\"stages\" does not prove {claim}"));
            Stages::new(&circuit)
                .replay(&flows, &proof)
                .map_err(unproven)?;
            answer.ruling.stages = Some(proof);
        }
        required("objective", &said.objective).map(|_| answer)
    }

    pub(super) fn blockage(&self) -> Result<Answer, Rejection> {
        let circuit = self.problem.circuit()?;
        let mut nodes = numbered(
            "rule_cut",
            &self.said.rule_cut,
            circuit.network.node_count(),
        )?;
        nodes.sort_unstable();
        nodes.dedup();
        let answer = self
            .problem
            .blocked_by(&circuit, nodes.into_iter().map(NodeId).collect());
        answer
            .ok_or_else(|| Rejection::new("the net supply of \"rule_cut\" can cross its boundary"))
    }
}

fn potentials(list: &List<Number>) -> Result<Vec<Whole>, Rejection> {
    let whole = |number: Result<Number, Rejection>| {
        let units = number?.quantity().and_then(|number| number.units(0));
        units.ok_or_else(|| Rejection::new("\"stages\" must hold whole numbers"))
    };
    list.items("stages")?.map(whole).collect()
}

impl Problem {
    fn circuit(&self) -> Result<Circuit<'_>, Rejection> {
        Circuit::new(&self.model).map_err(|error| Rejection::new(error.to_string()))
    }

    /// The answer with `flows` on the model's arcs and then on the `drawn` pairs, and its flows on
    /// the circuit, if it keeps every bound.
    fn keeping_rules(
        &self,
        circuit: &Circuit<'_>,
        flows: Column,
        drawn: &[[NodeId; 2]],
    ) -> Result<(Answer, Column), Rejection> {
        let (own, not_allowed) = (&self.model.network, || {
            Rejection::new("\"unlisted_pairs\" has a pair that is listed, or not allowed")
        });
        let pairs = HashSet::from_iter(drawn);
        let is_listed = |arc: ArcId| pairs.contains(&[own.tail(arc), own.head(arc)]);
        let is_used = flows.iter().skip(own.arc_count()).all(|flow| flow == 1);
        if !drawn.is_empty()
            && (self.model.rules.pooled.is_none() || !is_used || own.arcs().any(is_listed))
        {
            return Err(not_allowed());
        }
        let problem = self.with_drawn(drawn).map_err(|_| not_allowed())?;
        let (amount, _) = problem.check_feasible(&flows)?;
        let used = problem
            .model
            .network
            .arcs()
            .zip(flows.iter())
            .filter(|used| used.1 != 0);
        let optimum = Optimum {
            amount,
            cost: used
                .map(|(arc, flow)| problem.model.cost_with_fee(arc) * flow)
                .sum(),
            flows,
            potentials: Wholes::Small(Column::default()),
            tolls: Vec::new(),
            source_side: None,
        };
        let flows = circuit.flows(&optimum, drawn).ok_or_else(not_allowed)?;
        // All else is kept by now, but for the groups and the filling of a side that has them.
        let network = &circuit.network;
        let outflows = Model::plain(network.clone()).outflows(&flows);
        let is_within = |(arc, flow): (ArcId, i128)| {
            let spec = network.spec(arc);
            spec.lower <= flow && spec.capacity.is_none_or(|most| flow <= most)
        };
        require(network.arcs().zip(flows.iter()).all(is_within), || {
            "the pairs do not meet the quota of a group".into()
        })?;
        let is_met = |node: NodeId| outflows.get(node.index()) == network.supply(node).into();
        require(network.nodes().all(is_met), || {
            "the pairs do not fill the side that has less room".into()
        })?;
        let mut answer = Answer::new(&problem, ModelOutcome::Optimal(optimum));
        answer.ruling.drawn = drawn.len();
        Ok((answer, flows))
    }

    /// Holds each runner-up against the answer that has its rank when they are found again.
    pub(super) fn check_ranks(&self, answers: &[Answer]) -> Result<(), Rejection> {
        require(
            answers.is_sorted_by(|one, next| one.rank() < next.rank()),
            || match self.question.best {
                Some(_) => "the ranks of the answers do not rise".into(),
                None => format!("there is one problem, but {} answers", answers.len()),
            },
        )?;
        let (mut truths, mut seen) = (self.answers(&Options::new()), HashSet::default());
        for answer in answers {
            let (rank, Some(optimum)) = (answer.rank(), answer.optimum()) else {
                continue;
            };
            let used = optimum.flows.iter().enumerate().filter(|used| used.1 != 0);
            require(seen.insert(Vec::from_iter(used)), || {
                format!("answer {rank} is the same as one before it")
            })?;
            if rank > 1 {
                let truth = truths
                    .find(|truth| !truth.as_ref().is_ok_and(|truth| truth.rank() < rank))
                    .transpose();
                let truth = truth.map_err(|error| {
                    Rejection::new(format!("the ranks cannot be checked: {error}"))
                })?;
                let score = truth
                    .as_ref()
                    .and_then(Answer::optimum)
                    .map(|truth| self.score(truth));
                require(score == Some(self.score(optimum)), || {
                    format!("the answer of rank {rank} does not have that rank")
                })?;
            }
        }
        Ok(())
    }

    /// Works out the wishes again. The moves may be any that give the pair at that total.
    pub(super) fn check_wishes(
        &self,
        said: &[SavedWish],
        answer: &mut Answer,
    ) -> Result<(), Rejection> {
        answer
            .explain(&Options::new())
            .map_err(|error| Rejection::new(format!("\"why\" cannot be checked: {error}")))?;
        let wishes = answer.ruling.why.as_deref().unwrap_or_default();
        let is_true = |(said, wish): (&SavedWish, &_)| {
            let truth = answer.saved_wish(wish);
            let [extra, true_extra] =
                [said, &truth].map(|wish| wish.extra.as_ref().map(Number::quantity));
            let moved = || {
                let (moved, best) = (
                    self.moved(answer, &said.moves, wish.arc)?,
                    answer.optimum()?,
                );
                Some(moved.optimum()?.cost.clone() - best.cost.clone())
            };
            let is_possible = |(extra, _): &(Whole, _)| moved().as_ref() == Some(extra);
            said.column == truth.column
                && extra == true_extra
                && (said.moves == truth.moves || wish.outcome.as_ref().is_ok_and(is_possible))
        };
        require(
            said.len() == wishes.len() && said.iter().zip(wishes).all(is_true),
            || "\"why\" does not follow from the problem and the answer".into(),
        )
    }

    /// The allocation after `moves`, if it keeps the rules and has the `wished` pair.
    fn moved(&self, answer: &Answer, moves: &[SavedShift], wished: ArcId) -> Option<Answer> {
        let (network, is_row) = (&answer.problem.model.network, self.model.is_row.as_ref()?);
        let ends = |arc| [network.tail(arc), network.head(arc)];
        let key = |node: NodeId| {
            (
                is_row[node.index()],
                SavedName::from(self.names.label(node)),
            )
        };
        let nodes = HashMap::from_iter(network.nodes().map(|node| (key(node), node)));
        let mut pairs = HashSet::from_iter(answer.used_arcs(answer.optimum()?).map(ends));
        for step in moves {
            let pair = |column: &SavedName| {
                Some([
                    *nodes.get(&(true, step.row.clone()))?,
                    *nodes.get(&(false, column.clone()))?,
                ])
            };
            if let Some(column) = &step.from {
                pairs.take(&pair(column)?)?;
            }
            if let Some(column) = &step.to {
                pairs.insert(pair(column)?).then_some(())?;
            }
        }
        pairs.get(&ends(wished))?;
        let mut flows = Column::from_iter(
            self.model
                .network
                .arcs()
                .map(|arc| pairs.remove(&ends(arc)).into()),
        );
        let drawn = Vec::from_iter(pairs);
        drawn.iter().for_each(|_| flows.push(1));
        Some(
            self.keeping_rules(&self.circuit().ok()?, flows, &drawn)
                .ok()?
                .0,
        )
    }
}
