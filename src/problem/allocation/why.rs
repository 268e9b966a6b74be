//! What it would take to give people the options that they wanted more.

use foldhash::HashMap;

use super::circuit::Carries;
use super::{Circuit, Face, Goal, Score, Stages};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::{Adjacency, Options};
use crate::network::Column;
use crate::problem::{Answer, Problem, Whole};
use crate::solve::{Detours, Leg, membership};

/// A pair that its row prefers to one that it has.
#[derive(Clone, Debug)]
pub(crate) struct Wish {
    pub(crate) arc: ArcId,
    /// What the best allocation with this pair adds to the total, and how it differs, starting with
    /// the pair's own row. Or else the places and rules that are in the way.
    pub(crate) outcome: Result<(Whole, Vec<Move>), String>,
    /// Whether that allocation is worse by a goal other than the total.
    pub(crate) harms_goal: bool,
}

/// A row gives up one column, or takes one, or both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) row: NodeId,
    pub(crate) from: Option<NodeId>,
    pub(crate) to: Option<NodeId>,
}

/// The pairs that a change gives up, and those that it makes.
type Change = [Vec<[NodeId; 2]>; 2];

impl Answer {
    /// The wishes of `rows`, by row and from the most wanted. None without an optimum.
    ///
    /// It takes one shortest-path search for each column that is wished for, however many rows
    /// there are. Under a goal other than the total, each wish also takes a solve.
    pub(crate) fn wishes(&self, rows: &[NodeId], options: &Options) -> Result<Vec<Wish>, Error> {
        let (problem, model) = (&self.problem, &self.problem.model);
        let Some(optimum) = self.optimum() else {
            return Ok(Vec::new());
        };
        let (own, arcs) = (&model.network, problem.preferred(rows, &optimum.flows));
        if arcs.is_empty() {
            return Ok(Vec::new());
        }
        let circuit = Circuit::new(model)?;
        let flows = circuit.flows(optimum, &[]).ok_or(Error::Overflow)?;
        let face = circuit.face_at_amount(&flows);
        // Under another goal the flows are not the cheapest, and a search tells only what can be done.
        let is_total = model.rules.goal == Goal::Total;
        let cost = |arc| {
            if is_total {
                circuit.cost(arc)
            } else {
                Whole::ZERO
            }
        };
        let start = if is_total {
            self.last_potentials()
        } else {
            Vec::new()
        };
        let mut detours = Detours::new(&face.network, &flows, &cost, start, &options.control)?;

        let mut wishes = Vec::from_iter(arcs.iter().map(|&arc| Wish {
            arc,
            outcome: Err(String::new()),
            harms_goal: false,
        }));
        let places = arcs
            .iter()
            .enumerate()
            .map(|(place, &arc)| (own.head(arc).index(), place));
        let by_column = Adjacency::new(own.node_count(), places);
        for column in own
            .nodes()
            .filter(|column| !by_column.of(column.index()).is_empty())
        {
            options
                .control
                .checkpoint("options", column.index() as u64, None)?;
            let places = by_column.of(column.index());
            let rows = Vec::from_iter(places.iter().map(|&place| own.tail(arcs[place])));
            detours.search(column, &rows, None, None);
            let mut dead_end = None;
            for (&place, row) in places.iter().zip(rows) {
                let arc = arcs[place];
                wishes[place].outcome = match detours.path(row) {
                    _ if !face.is_free(arc) => {
                        Err(format!("{} is forbidden", problem.describe_arc(arc)))
                    }
                    None => Err(dead_end
                        .get_or_insert_with(|| {
                            circuit.explain_dead_end(problem, &Vec::from_iter(detours.reached()))
                        })
                        .clone()),
                    Some(path) => {
                        let (extra, change) = match is_total {
                            true => circuit.change_round(arc, path),
                            false => {
                                let (moved, change) =
                                    circuit.change_by_goal(problem, arc, &face, &flows, options)?;
                                let score = problem.score(optimum);
                                wishes[place].harms_goal = moved.0 != score.0;
                                (moved.1 - score.1, change)
                            }
                        };
                        Ok((extra, chain([row, column], change)))
                    }
                };
            }
        }
        Ok(wishes)
    }

    /// Finds the wishes of the row that the question asks about, if it does.
    pub(crate) fn explain(&mut self, options: &Options) -> Result<(), Error> {
        if let Some(row) = self
            .problem
            .model
            .rules
            .asker
            .filter(|_| self.optimum().is_some() && self.rank() == 1)
        {
            self.ruling.why = Some(self.wishes(&[row], options)?);
        }
        Ok(())
    }

    /// Near enough to potentials for the total to start from.
    pub(super) fn last_potentials(&self) -> Vec<Whole> {
        let own = 0..self.problem.model.network.node_count();
        match (&self.ruling.stages, self.optimum()) {
            (Some(stages), _) => stages.last().cloned().unwrap_or_default(),
            (None, Some(optimum)) => own.map(|node| optimum.potentials.get(node)).collect(),
            (None, None) => Vec::new(),
        }
    }
}

impl Problem {
    /// The listed pairs that `rows` lack and rank above the worst that they have, in that order.
    pub(crate) fn preferred(&self, rows: &[NodeId], flows: &Column) -> Vec<ArcId> {
        let (model, network) = (&self.model, &self.model.network);
        let (is_asked, has_ranks) = (membership(network, rows), self.has_ranks());
        let standing = |arc: ArcId| match has_ranks {
            true => self.rank(arc).map_or(i128::MAX, |rank| rank as i128).into(),
            false => model.cost(arc),
        };
        let arcs = network
            .arcs()
            .filter(|&arc| is_asked[network.tail(arc).index()]);
        let mut worst_held = vec![None; network.node_count()];
        for arc in arcs.clone().filter(|arc| flows.get(arc.index()) > 0) {
            let worst: &mut Option<Whole> = &mut worst_held[network.tail(arc).index()];
            *worst = worst.take().max(Some(standing(arc)));
        }
        let mut preferred = Vec::new();
        for arc in arcs.filter(|&arc| flows.get(arc.index()) == 0 && model.rules.is_listed(arc)) {
            let (row, standing) = (network.tail(arc), standing(arc));
            if worst_held[row.index()]
                .as_ref()
                .is_none_or(|worst| standing < *worst)
            {
                preferred.push((row, standing, arc));
            }
        }
        sort_by_wide_key(&mut preferred, Clone::clone);
        preferred.into_iter().map(|(.., arc)| arc).collect()
    }
}

impl Circuit<'_> {
    /// All flows, but if the amount is to be the largest, only those with that of `flows`.
    pub(super) fn face_at_amount(&self, flows: &Column) -> Face {
        let mut face = Face::new(&self.network);
        if let Some(arc) = self
            .return_arc
            .filter(|_| self.model.seeks_largest_amount())
        {
            face.fix(arc, flows.get(arc.index()));
            face.sweep();
        }
        face
    }

    /// Sends a unit along `arc` and back by `path`.
    fn change_round(&self, arc: ArcId, path: Vec<Leg>) -> (Whole, Change) {
        let (mut extra, mut change) = (Whole::ZERO, Change::default());
        for leg in [Leg::forward(arc)].into_iter().chain(path) {
            let ends = Leg::forward(leg.arc).ends(&self.network);
            let pairs = &mut change[usize::from(leg.is_forward)];
            match (self.carries(leg.arc), pairs.last_mut()) {
                (Carries::Own | Carries::Unlisted, _) => {
                    extra = extra + self.cost(leg.arc) * leg.sign();
                    pairs.push(ends);
                }
                // The pool carries nothing yet, so it is only ever crossed forwards.
                (_, Some([_, column])) if self.pool.has(ends[0]) => *column = ends[1],
                _ => {}
            }
        }
        (extra, change)
    }

    /// Solves again with `arc` required, and keeps as many of the pairs of `flows` as that allows.
    fn change_by_goal(
        &self,
        problem: &Problem,
        arc: ArcId,
        face: &Face,
        flows: &Column,
        options: &Options,
    ) -> Result<(Score, Change), Error> {
        const POSSIBLE: &str = "a cycle through the arc was found";
        let mut face = face.clone();
        face.fix(arc, 1);
        let equals = Stages::within(self, face)
            .settle(options)?
            .expect(POSSIBLE)
            .face;
        let is_new =
            |arc: ArcId| i128::from(self.is_pair(arc) && flows.get(arc.index()) == 0).into();
        let nearest = equals
            .cheapest(&is_new, None, options)?
            .expect(POSSIBLE)
            .flows;
        let mut change = [Vec::new(), self.pool.pairs(&self.network, &nearest, None)];
        let score = problem
            .with_drawn(&change[1])?
            .score(&self.optimum(&nearest, change[1].len()));
        for arc in self.model.network.arcs() {
            let [before, after] = [flows, &nearest].map(|flows| flows.get(arc.index()));
            if before != after {
                change[usize::from(after > before)].push(Leg::forward(arc).ends(&self.network));
            }
        }
        Ok((score, change))
    }
}

/// Joins what each row gives up and takes into moves. The first is to the `wished` pair, and each
/// is followed by one that makes room for it, if there is any.
fn chain(wished: [NodeId; 2], [lost, mut made]: Change) -> Vec<Move> {
    let mut leaving: HashMap<NodeId, Vec<NodeId>> = HashMap::default();
    lost.iter()
        .for_each(|&[row, column]| leaving.entry(row).or_default().push(column));
    made.retain(|&pair| pair != wished);
    let taking = [wished]
        .into_iter()
        .chain(made)
        .map(|[row, column]| (row, Some(column)));
    let mut moves = Vec::new();
    for (row, to) in taking.chain(lost.iter().map(|&[row, _]| (row, None))) {
        let from = leaving.get_mut(&row).and_then(Vec::pop);
        moves.extend(from.or(to).map(|_| Move { row, from, to }));
    }
    let mut leavers: HashMap<Option<NodeId>, Vec<usize>> = HashMap::default();
    for (place, step) in moves.iter().enumerate().skip(1).rev() {
        leavers.entry(step.from).or_default().push(place);
    }
    let (mut ordered, mut is_told) = (Vec::new(), vec![false; moves.len()]);
    for first in 0..moves.len() {
        let mut next = Some(first);
        while let Some(place) = next.filter(|&place| !std::mem::replace(&mut is_told[place], true))
        {
            ordered.push(moves[place]);
            next = leavers.get_mut(&moves[place].to).and_then(Vec::pop);
        }
    }
    ordered
}
