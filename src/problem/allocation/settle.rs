//! Solves the stages of a goal, one after another.

use super::stages::Stage;
use super::{Circuit, Face, Ruling, Stages};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::{self, Engine, Options};
use crate::network::Column;
use crate::problem::{Answer, Model, ModelOutcome, Optimum, Problem, Whole, Wholes, solving};
use crate::solve::{Cheapest, cheapest};

/// Within this many units of a load, its square is not approximated.
const EXACT_REACH: i128 = 4;

/// The best flow of a circuit.
pub(super) struct Settled {
    pub(super) flows: Column,
    /// All that are as good.
    pub(super) face: Face,
    proof: Vec<Vec<Whole>>,
    engine: Engine,
}

impl Stages<'_> {
    /// `None` if there is no flow at all.
    pub(super) fn settle(mut self, options: &Options) -> Result<Option<Settled>, Error> {
        let (mut proof, mut last) = (Vec::new(), None);
        while let Some(stage) = self.next() {
            let found = match stage {
                Stage::Worst => {
                    proof.push(self.settle_worst(options)?);
                    continue;
                }
                Stage::Loads => self.most_even(options)?,
                _ => self.cheapest(&|arc| self.slope(stage, arc, 0), options)?,
            };
            let Some(found) = found else {
                return Ok(None);
            };
            let is_proven = self.narrow(stage, &found.flows, &found.potentials);
            assert!(is_proven, "an engine's potentials suit its flows");
            proof.push(found.potentials);
            last = Some((found.flows, found.engine));
        }
        Ok(last.map(|(flows, engine)| Settled {
            flows,
            face: self.face,
            proof,
            engine,
        }))
    }

    fn cheapest(
        &self,
        cost: &dyn Fn(ArcId) -> Whole,
        options: &Options,
    ) -> Result<Option<Cheapest>, Error> {
        self.face
            .cheapest(cost, self.circuit.model.rules.seed, options)
    }

    /// Bisects the costs, and gives the cut that rules out the next better one.
    fn settle_worst(&mut self, options: &Options) -> Result<Vec<Whole>, Error> {
        let forced = self.worst_of(&self.face.network.lowers);
        let mut counts = vec![
            self.pairs
                .partition_point(|(cost, _)| Some(cost) <= forced.as_ref()),
        ];
        for level in self.pairs[counts[0]..].chunk_by(|one, other| one.0 == other.0) {
            counts.push(counts[counts.len() - 1] + level.len());
        }
        // If even all pairs are too few, the next stage finds out.
        let (mut candidates, mut cut) = (&counts[..], Vec::new());
        while candidates.len() > 1 {
            let (fewer, more) = candidates.split_at(candidates.len() / 2);
            let part = self
                .face
                .part(&self.with_best_pairs(fewer[fewer.len() - 1]));
            match mcmf::route(&part, &options.control)? {
                Ok(_) => candidates = fewer,
                Err(found) => (candidates, cut) = (more, found.nodes),
            }
        }
        self.keep_best_pairs(candidates[0]);
        let mut potentials = vec![Whole::ZERO; self.face.network.node_count()];
        cut.iter()
            .for_each(|node| potentials[node.index()] = 1.into());
        Ok(potentials)
    }

    /// Puts chords in the place of each square: short ones near the last loads, and ever longer
    /// ones further off. Each round lowers the true sum, or proves that the last one was least.
    fn most_even(&self, options: &Options) -> Result<Option<Cheapest>, Error> {
        let (network, stage) = (&self.face.network, Stage::Loads);
        let loads = self
            .face
            .free
            .iter()
            .filter(|&&arc| self.is_squared(stage, arc));
        let amount = self.circuit.model.fixed_amount().small().unwrap_or(0);
        let mean = amount / loads.count().max(1) as i128;
        let mut before: Option<Column> = None;
        loop {
            // Each piece is an arc, with the flows at its two ends if it is a chord.
            let mut pieces = Vec::new();
            for &arc in &self.face.free {
                if !self.is_squared(stage, arc) {
                    pieces.push((arc, None));
                    continue;
                }
                // No load reaches the number of arcs.
                let spec = network.spec(arc);
                let top = spec
                    .capacity
                    .unwrap_or(i128::MAX)
                    .min(spec.lower + network.arc_count() as i128);
                let centre = before.as_ref().map_or(mean, |flows| flows.get(arc.index()));
                let ends = chord_ends(spec.lower, centre.clamp(spec.lower, top), top);
                pieces.extend(ends.windows(2).map(|ends| (arc, Some([ends[0], ends[1]]))));
            }
            let arcs = Vec::from_iter(pieces.iter().map(|piece| piece.0));
            let mut part = self.face.part(&arcs);
            for (place, (_, chord)) in pieces.iter().enumerate() {
                if let Some([low, high]) = chord {
                    part.rooms.set(place, high - low);
                }
            }
            let slope = |piece: ArcId| {
                pieces[piece.index()]
                    .1
                    .map_or(0, |[low, high]| low + high)
                    .into()
            };
            let Some(mut found) = cheapest(&part, &slope, None, options)? else {
                return Ok(None);
            };
            found.flows = self.face.complete(&arcs, &found.flows);
            if let Some(flows) = before.filter(|flows| self.proves(stage, flows, &found.potentials))
            {
                found.flows = flows;
            }
            if self.proves(stage, &found.flows, &found.potentials) {
                return Ok(Some(found));
            }
            before = Some(found.flows);
        }
    }
}

/// In increasing order, from `low` through `centre` to `high`.
fn chord_ends(low: i128, centre: i128, high: i128) -> Vec<i128> {
    let further = |&offset: &i128| {
        Some(if offset < EXACT_REACH {
            offset + 1
        } else {
            2 * offset
        })
    };
    let offsets = |span: i128| {
        let within =
            std::iter::successors(Some(1), further).take_while(move |&offset| offset < span);
        within.chain((span > 0).then_some(span))
    };
    let mut ends = Vec::from_iter(offsets(centre - low).map(|offset| centre - offset));
    ends.reverse();
    ends.push(centre);
    ends.extend(offsets(high - centre).map(|offset| centre + offset));
    ends
}

impl Face {
    pub(super) fn cheapest(
        &self,
        cost: &dyn Fn(ArcId) -> Whole,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Option<Cheapest>, Error> {
        let cost = |arc: ArcId| cost(self.free[arc.index()]);
        let found = cheapest(&self.part(&self.free), &cost, seed, options)?;
        Ok(found.map(|found| Cheapest {
            flows: self.complete(&self.free, &found.flows),
            ..found
        }))
    }
}

impl Circuit<'_> {
    /// What `flows` come to in the model's own arcs, followed by `drawn` arcs that carry one each.
    pub(super) fn optimum(&self, flows: &Column, drawn: usize) -> Optimum {
        let own = flows.iter().take(self.model.network.arc_count());
        Optimum {
            amount: self.amount(flows),
            cost: self.total(flows),
            flows: own.chain(std::iter::repeat_n(1, drawn)).collect(),
            potentials: Wholes::Small(Column::default()),
            tolls: Vec::new(),
            source_side: None,
        }
    }
}

impl Problem {
    /// The optimum under all rules, or the proof that there is none.
    pub(crate) fn solve_by_rules(&self, options: &Options) -> Result<Answer, Error> {
        if self.model.rules.beyond_reduction().is_some() {
            match self.allocate(options)? {
                Some(answer) => return Ok(answer),
                None if self.is_blocked_on_circuit() => return self.find_blockage(options),
                // The goal has no part in why.
                None => {}
            }
        }
        let (outcome, engine, max_flow_method) = solving::solve(&self.model, options)?;
        if matches!(outcome, ModelOutcome::Infeasible(_)) && self.is_blocked_on_circuit() {
            return self.find_blockage(options);
        }
        let mut answer = Answer::new(self, outcome);
        (answer.engine, answer.max_flow_method) = (engine, max_flow_method);
        Ok(answer)
    }

    /// The best allocation by stages, if there is any.
    fn allocate(&self, options: &Options) -> Result<Option<Answer>, Error> {
        let circuit = Circuit::new(&self.model)?;
        let Some(settled) = Stages::new(&circuit).settle(options)? else {
            return Ok(None);
        };
        let drawn = circuit
            .pool
            .pairs(&circuit.network, &settled.flows, self.model.rules.seed);
        let optimum = circuit.optimum(&settled.flows, drawn.len());
        let mut answer = Answer::new(&self.with_drawn(&drawn)?, ModelOutcome::Optimal(optimum));
        answer.engine = Some(settled.engine);
        answer.ruling = Ruling {
            stages: Some(settled.proof),
            drawn: drawn.len(),
            ..Ruling::default()
        };
        Ok(Some(answer))
    }

    /// Whether a lack of allocations is shown on the circuit, and not on the model's own nodes.
    pub(crate) fn is_blocked_on_circuit(&self) -> bool {
        let rules = &self.model.rules;
        rules.pooled.is_some()
            || !rules.groups.is_empty()
            || (rules.has_pins && self.model.is_assignment)
    }

    /// The answer to a problem that is known to have no allocation.
    fn find_blockage(&self, options: &Options) -> Result<Answer, Error> {
        let circuit = Circuit::new(&self.model)?;
        let cut = mcmf::route(&circuit.network, &options.control)?.expect_err("there is no flow");
        Ok(self
            .blocked_by(&circuit, cut.nodes)
            .expect("a cut is a proof"))
    }

    /// The answer that the increasing `nodes` of the circuit prove, if they are a cut.
    pub(crate) fn blocked_by(&self, circuit: &Circuit<'_>, nodes: Vec<NodeId>) -> Option<Answer> {
        let mut shortfall = Model::plain(circuit.network.clone()).shortfall(nodes.clone())?;
        let (reason, crowd) = circuit.explain_blockage(self, &shortfall);
        shortfall.nodes = crowd;
        shortfall
            .crossing
            .arcs
            .retain(|arc| arc.index() < self.model.network.arc_count());
        let mut answer = Answer::new(self, ModelOutcome::Infeasible(shortfall));
        answer.ruling.blockage = Some((nodes, reason));
        Some(answer)
    }
}
