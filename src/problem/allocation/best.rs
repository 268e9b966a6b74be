//! The best answers in order.
//!
//! Those that are as good under the goal differ only in their totals, so a [`Ranking`] lists them
//! by shortest cycles. Under the plain total, that is all answers. Any after them come from Murty's
//! partition with a solve for each part.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::{Circuit, Face, Goal, Stages};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Error};
use crate::mcmf::Options;
use crate::network::Column;
use crate::problem::{Aim, Answer, BREAK_EVEN_MARGIN, ModelOutcome, Optimum, Problem, Whole};
use crate::solve::{Detours, Leg, Ranking, backward_legs};

/// How good an answer is: less is better. The goal's own measure comes first, and then the total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(super) Vec<Whole>, pub(super) Whole);

impl Problem {
    /// The [`best`](crate::Question::best) answers in order, or as many as there are. The first is
    /// that of [`solve`](Self::solve), and each further one is found when it is asked for.
    ///
    /// ```
    /// use queenflow::{Options, Problem, Question};
    ///
    /// let mut question = Question::default();
    /// question.best = Some(5);
    /// let costs = [("Ana", "Till", 1), ("Ana", "Bakery", 2), ("Ben", "Till", 3), ("Ben", "Bakery", 9)];
    /// let problem = Problem::from_pairs(costs, &question)?;
    /// let answers: Vec<_> = problem.answers(&Options::new()).collect::<Result<_, _>>()?;
    /// assert_eq!(answers.iter().map(|answer| answer.rank()).collect::<Vec<_>>(), [1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answers(
        &self,
        options: &Options,
    ) -> impl Iterator<Item = Result<Answer, Error>> + use<'_> {
        let (options, mut first, mut runners_up) = (options.clone(), None, None);
        let mut step = move |rank: u64| -> Result<Option<Answer>, Error> {
            let Some(best) = &first else {
                return Ok(Some(first.insert(self.solve(&options)?).clone()));
            };
            if runners_up.is_none() {
                runners_up = RunnersUp::after(self, best, &options)?;
            }
            let optimum = runners_up
                .as_mut()
                .map(|rest| rest.next(&options))
                .transpose()?;
            Ok(optimum.flatten().map(|optimum| {
                let mut answer = Answer::new(self, ModelOutcome::Optimal(optimum));
                (answer.engine, answer.ruling.rank) = (best.engine, Some(rank));
                answer
            }))
        };
        let mut has_failed = false;
        (1..=self.question.best.unwrap_or(1)).map_while(move |rank| {
            let answer = (!has_failed).then(|| step(rank))?.transpose();
            has_failed = matches!(answer, Some(Err(_)));
            answer
        })
    }

    pub(crate) fn score(&self, optimum: &Optimum) -> Score {
        let (model, network) = (&self.model, &self.model.network);
        let used = network
            .arcs()
            .filter(|arc| optimum.flows.get(arc.index()) != 0);
        let costs = used.map(|arc| model.cost(arc));
        let mut measure = Vec::new();
        match model.rules.goal {
            Goal::Total => {}
            Goal::Worst => measure.extend(costs.max()),
            Goal::Even => {
                let loads = model.outflows(&optimum.flows);
                measure.push(
                    (0..network.node_count())
                        .map(|node| loads.get(node) * loads.get(node))
                        .sum(),
                );
            }
            goal @ (Goal::Fair | Goal::First) => {
                measure.extend(costs);
                sort_by_wide_key(&mut measure, Whole::clone);
                if goal == Goal::Fair {
                    measure.reverse();
                }
            }
        }
        let earned = match &model.aim {
            Aim::BreakEven(threshold) => {
                (threshold.clone() + BREAK_EVEN_MARGIN) * optimum.amount.clone()
            }
            _ => Whole::ZERO,
        };
        Score(measure, optimum.cost.clone() - earned)
    }
}

struct RunnersUp<'a> {
    problem: &'a Problem,
    circuit: Circuit<'a>,
    best: Optimum,
    /// Those of `best` on the circuit.
    flows: Column,
    /// Of the answers that are as good under the goal, until they run out.
    equals: Option<Ranking>,
    /// For each part whose best flow is listed: its bounds, and the pairs of that flow that are free.
    parts: Vec<(Face, Vec<ArcId>)>,
    /// A score, whether it is only a lower bound for the pieces from here on, a part and a piece.
    tasks: BinaryHeap<Reverse<(Score, bool, usize, usize)>>,
}

impl<'a> RunnersUp<'a> {
    /// `None` if `first` is no optimum.
    fn after(
        problem: &'a Problem,
        first: &Answer,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        let (Some(best), model) = (first.optimum(), &*problem.model) else {
            return Ok(None);
        };
        let circuit = Circuit::new(model)?;
        let flows = circuit.flows(best, &[]).ok_or(Error::Overflow)?;
        let equals = match &first.ruling.stages {
            Some(proof) => Stages::new(&circuit)
                .replay(&flows, proof)
                .expect("a solve proves its answer"),
            None => circuit.face_at_amount(&flows),
        };
        // The margin only settles which of the equally good comes first.
        let cost = |arc| match (Some(arc) == circuit.return_arc, &model.aim) {
            (true, Aim::BreakEven(_)) => circuit.cost(arc) - BREAK_EVEN_MARGIN,
            _ => circuit.cost(arc),
        };
        let start = match model.rules.goal {
            Goal::Fair | Goal::First => Vec::new(),
            _ => first.last_potentials(),
        };
        let detours = Detours::new(&equals.network, &flows, &cost, start, &options.control)?;
        // With a settled number of pairs, every change gives one up.
        let mut branches = backward_legs(model.network.arc_count());
        if !model.is_assignment || matches!(model.aim, Aim::BreakEven(_)) {
            branches.extend(model.network.arcs().map(Leg::forward));
        }
        if let Some(seed) = model.rules.seed {
            Rng::with_seed(seed).shuffle(&mut branches);
        }
        Ok(Some(Self {
            problem,
            best: circuit.optimum(&flows, 0),
            circuit,
            flows,
            equals: Some(Ranking::new(detours, branches)),
            parts: Vec::new(),
            tasks: BinaryHeap::new(),
        }))
    }

    fn next(&mut self, options: &Options) -> Result<Option<Optimum>, Error> {
        if let Some(equals) = &mut self.equals {
            if let Some(legs) = equals.next(&options.control)? {
                return Ok(Some(self.changed(&legs)));
            }
            self.equals = None;
            if self.problem.model.rules.goal != Goal::Total {
                let score = self.problem.score(&self.best);
                self.split(
                    self.circuit.face_at_amount(&self.flows),
                    &self.flows.clone(),
                    score,
                );
            }
        }
        let listed = self.problem.score(&self.best).0;
        while let Some(Reverse((bound, is_search, part, piece))) = self.tasks.pop() {
            let (bounds, pairs) = &self.parts[part];
            let Some(&dropped) = pairs.get(piece) else {
                continue;
            };
            let mut face = bounds.clone();
            pairs[..piece].iter().for_each(|&kept| face.fix(kept, 1));
            face.fix(dropped, 0);
            if is_search {
                self.tasks.push(Reverse((bound, true, part, piece + 1)));
            }
            let Some(settled) = Stages::within(&self.circuit, face.clone()).settle(options)? else {
                continue;
            };
            let optimum = self.circuit.optimum(&settled.flows, 0);
            let score = self.problem.score(&optimum);
            if is_search {
                self.tasks.push(Reverse((score, false, part, piece)));
                continue;
            }
            let is_new = score.0 != listed;
            self.split(face, &settled.flows, score);
            if is_new {
                return Ok(Some(optimum));
            }
        }
        Ok(None)
    }

    /// Plans the search of what is left of `face` without its best `flows`.
    fn split(&mut self, face: Face, flows: &Column, score: Score) {
        let is_branch = |&arc: &ArcId| flows.get(arc.index()) > 0 && face.is_free(arc);
        let pairs = self
            .problem
            .model
            .network
            .arcs()
            .filter(is_branch)
            .collect();
        self.tasks.push(Reverse((score, true, self.parts.len(), 0)));
        self.parts.push((face, pairs));
    }

    /// The best answer with a unit sent along each of `legs`.
    fn changed(&self, legs: &[Leg]) -> Optimum {
        let mut optimum = self.best.clone();
        for leg in legs {
            let arc = leg.arc.index();
            if Some(leg.arc) == self.circuit.return_arc {
                optimum.amount = optimum.amount + leg.sign();
                continue;
            } else if arc < optimum.flows.len() {
                optimum.flows.set(arc, optimum.flows.get(arc) + leg.sign());
            }
            optimum.cost = optimum.cost + self.circuit.cost(leg.arc) * leg.sign();
        }
        optimum
    }
}

impl Answer {
    /// Its place among the [`answers`](Problem::answers), from 1.
    pub fn rank(&self) -> u64 {
        self.ruling.rank.unwrap_or(1)
    }
}
