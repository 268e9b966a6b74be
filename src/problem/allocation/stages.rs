//! A goal as a series of least-cost problems, each among the optima of the one before.
//!
//! The solver finds the potentials of each stage, and `verify` reads them. Both then go on in the
//! same way, so what is defined here is part of the format of saved answers.

use super::circuit::Carries;
use super::{Circuit, Face, Goal};
use crate::base::{ArcId, NodeId};
use crate::network::{ArcSpec, Column};
use crate::problem::{Aim, Model, Whole};

/// A stage weighs as many levels of cost as keep its weights within this. Heavier ones save stages,
/// but slow the engines: at 2^40, ranks for 50,000 people took three times as long.
const HEAVIEST_WEIGHT: i128 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// As many pairs as possible.
    Amount,
    /// The best worst cost. Its potentials are not 0 on a cut that shows that none is better.
    Worst,
    /// The counts of pairs at the next few costs. One at any outweighs all at those after it.
    Levels,
    /// The least sum of squared loads.
    Loads,
    Total,
}

pub(crate) struct Stages<'a> {
    pub(super) circuit: &'a Circuit<'a>,
    pub(super) face: Face,
    /// The last is next.
    plan: Vec<Stage>,
    /// The free pairs with their costs, from the best to the worst, less those of past levels.
    pub(super) pairs: Vec<(Whole, ArcId)>,
    /// By arc, for the present [`Stage::Levels`].
    weights: Column,
}

impl<'a> Stages<'a> {
    pub(crate) fn new(circuit: &'a Circuit<'a>) -> Self {
        Self::within(circuit, Face::new(&circuit.network))
    }

    pub(super) fn within(circuit: &'a Circuit<'a>, face: Face) -> Self {
        let goal = circuit.model.rules.goal;
        let mut plan = match goal {
            Goal::Total => vec![Stage::Total],
            Goal::Worst => vec![Stage::Total, Stage::Worst],
            Goal::Fair => vec![Stage::Levels, Stage::Worst],
            Goal::First => vec![Stage::Levels],
            Goal::Even => vec![Stage::Total, Stage::Loads],
        };
        if circuit.model.seeks_largest_amount()
            && circuit.return_arc.is_some_and(|arc| face.is_free(arc))
        {
            plan.push(Stage::Amount);
        }
        let mut pairs = Vec::new();
        if !matches!(goal, Goal::Total | Goal::Even) {
            let free = face.free.iter().filter(|&&arc| circuit.is_pair(arc));
            pairs.extend(free.map(|&arc| (circuit.cost(arc), arc)));
            pairs.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        }
        Self {
            circuit,
            face,
            plan,
            pairs,
            weights: Column::Zeros(circuit.network.arc_count()),
        }
    }

    pub(super) fn next(&mut self) -> Option<Stage> {
        self.face.sweep();
        self.pairs.retain(|&(_, arc)| self.face.is_free(arc));
        let stage = self.plan.pop()?;
        if stage == Stage::Levels {
            self.weigh_levels();
        }
        Some(stage)
    }

    /// The number of pairs is settled by now. So the last level needs no weight, and the same can
    /// be added to all, which keeps them from being negative.
    fn weigh_levels(&mut self) {
        let is_fair = self.circuit.model.rules.goal == Goal::Fair;
        let mut levels = self.pairs.chunk_by(|one, other| one.0 == other.0);
        let mut next_level = || {
            if is_fair {
                levels.next_back()
            } else {
                levels.next()
            }
        };
        let (mut weighed, mut heaviest) = (Vec::new(), 1);
        let mut level = next_level();
        while let (Some(pairs), following @ Some(_)) = (level, next_level()) {
            let factor = if weighed.is_empty() {
                1
            } else {
                pairs.len() as i128 + 1
            };
            if heaviest * factor > HEAVIEST_WEIGHT {
                break;
            }
            weighed.push((pairs, factor));
            (heaviest, level) = (heaviest * factor, following);
        }
        let cost = |weight: i128| if is_fair { weight } else { heaviest - weight };
        for arc in &self.face.free {
            self.weights.set(arc.index(), 0);
        }
        for (_, arc) in &self.pairs {
            self.weights.set(arc.index(), cost(0));
        }
        let (mut weight, mut count) = (heaviest, 0);
        for (pairs, factor) in weighed {
            (weight, count) = (weight / factor, count + pairs.len());
            for (_, arc) in pairs {
                self.weights.set(arc.index(), cost(weight));
            }
        }
        match is_fair {
            true => self.pairs.truncate(self.pairs.len() - count),
            false => drop(self.pairs.drain(..count)),
        }
    }

    pub(super) fn is_squared(&self, stage: Stage, arc: ArcId) -> bool {
        stage == Stage::Loads && matches!(self.circuit.carries(arc), Carries::Load(_))
    }

    /// The cost of the unit that raises the flow on `arc` from `flow`.
    #[inline]
    pub(super) fn slope(&self, stage: Stage, arc: ArcId, flow: i128) -> Whole {
        match stage {
            Stage::Amount if Some(arc) == self.circuit.return_arc => (-1).into(),
            Stage::Levels => self.weights.get(arc.index()).into(),
            Stage::Loads if self.is_squared(stage, arc) => (2 * flow + 1).into(),
            Stage::Total => self.circuit.cost(arc),
            _ => Whole::ZERO,
        }
    }

    /// The bounds within which `arc` suits the `potentials`, unless its flow does not.
    #[inline]
    fn suited(
        &self,
        stage: Stage,
        arc: ArcId,
        flow: i128,
        potentials: &[Whole],
    ) -> Option<(i128, Option<i128>)> {
        let network = &self.face.network;
        let ArcSpec {
            lower, capacity, ..
        } = network.spec(arc);
        let rise = potentials[network.head(arc).index()].clone()
            - potentials[network.tail(arc).index()].clone();
        let next = self.slope(stage, arc, flow).cmp(&rise);
        let is_squared = self.is_squared(stage, arc);
        let last = if is_squared {
            self.slope(stage, arc, flow - 1).cmp(&rise)
        } else {
            next
        };
        if (next.is_lt() && Some(flow) != capacity) || (last.is_gt() && flow != lower) {
            return None;
        }
        // The slope of a square is the same for one unit only.
        let least = match last.is_lt() {
            true => flow,
            false if is_squared => lower.max(flow - 1),
            false => lower,
        };
        let most = match next.is_gt() {
            true => Some(flow),
            false if is_squared && Some(flow) != capacity => Some(flow + 1),
            false => capacity,
        };
        Some((least, most))
    }

    /// Whether the `potentials` prove that no flow of the face is cheaper.
    pub(super) fn proves(&self, stage: Stage, flows: &Column, potentials: &[Whole]) -> bool {
        let is_suited = |&arc: &ArcId| {
            self.suited(stage, arc, flows.get(arc.index()), potentials)
                .is_some()
        };
        self.face.free.iter().all(is_suited)
    }

    /// Keeps only the flows that are as cheap as `flows`. `false` unless the `potentials` prove
    /// that none is cheaper.
    pub(super) fn narrow(&mut self, stage: Stage, flows: &Column, potentials: &[Whole]) -> bool {
        for place in 0..self.face.free.len() {
            let arc = self.face.free[place];
            match self.suited(stage, arc, flows.get(arc.index()), potentials) {
                Some((least, most)) => self.face.set_bounds(arc, least, most),
                None => return false,
            }
        }
        if stage == Stage::Levels && self.has_levels_left() {
            self.face.sweep();
            self.face.fix_idle_arcs(flows);
            if self.has_levels_left() {
                self.plan.push(Stage::Levels);
            }
        }
        true
    }

    fn has_levels_left(&self) -> bool {
        let mut free = self
            .pairs
            .iter()
            .filter(|&&(_, arc)| self.face.is_free(arc));
        free.next()
            .zip(free.next_back())
            .is_some_and(|(best, worst)| best.0 != worst.0)
    }

    /// The worst cost of the pairs that `flows` use.
    pub(super) fn worst_of(&self, flows: &Column) -> Option<Whole> {
        let used = self.circuit.network.arcs().zip(flows.iter());
        let used = used.filter(|&(arc, flow)| flow > 0 && self.circuit.is_pair(arc));
        used.map(|(arc, _)| self.circuit.cost(arc)).max()
    }

    /// The free arcs, with only the best `count` of the pairs.
    pub(super) fn with_best_pairs(&self, count: usize) -> Vec<ArcId> {
        let worst = count.checked_sub(1).map(|last| &self.pairs[last].0);
        let is_kept =
            |&arc: &ArcId| !self.circuit.is_pair(arc) || Some(&self.circuit.cost(arc)) <= worst;
        self.face.free.iter().copied().filter(is_kept).collect()
    }

    /// Closes all but the best `count` of the pairs.
    pub(super) fn keep_best_pairs(&mut self, count: usize) {
        for (_, arc) in self.pairs.drain(count..) {
            self.face.fix(arc, 0);
        }
    }

    /// Keeps only the flows whose worst cost is that of `flows`. `false` unless a pair that all
    /// must use has that cost, or the nodes where `potentials` are not 0 need one.
    fn narrow_to_worst(&mut self, flows: &Column, potentials: &[Whole]) -> bool {
        let worst = self.worst_of(flows);
        if worst != self.worst_of(&self.face.network.lowers) {
            let better = self
                .pairs
                .partition_point(|(cost, _)| Some(cost) < worst.as_ref());
            let part = self.face.part(&self.with_best_pairs(better));
            let cut = part
                .nodes()
                .filter(|node| potentials[node.index()] != Whole::ZERO);
            let cut: Vec<NodeId> = cut.collect();
            if Model::plain(part).shortfall(cut).is_none() {
                return false;
            }
        }
        self.keep_best_pairs(
            self.pairs
                .partition_point(|(cost, _)| Some(cost) <= worst.as_ref()),
        );
        true
    }

    /// Checks that `proof` shows `flows` to be best, and gives the flows that are as good in all
    /// but their total. Otherwise it tells what is not proven.
    pub(crate) fn replay(
        mut self,
        flows: &Column,
        proof: &[Vec<Whole>],
    ) -> Result<Face, &'static str> {
        let (mut proof, count) = (proof.iter(), self.face.network.node_count());
        while let Some(stage) = self.next() {
            let potentials = proof.next().filter(|potentials| potentials.len() == count);
            let is_proven = potentials.is_some_and(|potentials| match stage {
                Stage::Worst => self.narrow_to_worst(flows, potentials),
                Stage::Total => self.proves(stage, flows, potentials),
                _ => self.narrow(stage, flows, potentials),
            });
            if !is_proven {
                return Err(match stage {
                    Stage::Amount => "that no more pairs can be made",
                    Stage::Worst => "that the worst cost is needed",
                    Stage::Levels => "that the number of pairs at each cost is the best",
                    Stage::Loads => "that the loads are the most even",
                    Stage::Total if matches!(self.circuit.model.aim, Aim::BreakEven(_)) => {
                        "that these pairs gain the most"
                    }
                    Stage::Total => "that the total is the best",
                });
            }
        }
        proof
            .next()
            .map_or(Ok(self.face), |_| Err("anything in its last stage"))
    }
}
