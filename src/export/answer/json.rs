//! An answer and its proof as one line of JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::base::{ArcId, Exact, NodeId};
use crate::network::Column;
use crate::problem::{
    Answer, Endless, Format, ModelOutcome, Move, Names, Optimum, Problem, Reading, Side, Whole,
    Wish,
};
use crate::schema::{
    List, Number, SavedEndless, SavedInsight, SavedName, SavedOutcome, SavedPair, SavedQuestion,
    SavedSample, SavedShift, SavedWish,
};
use crate::solve::Curve;

#[derive(Serialize)]
struct Parts<'a> {
    #[serde(flatten)]
    outcome: SavedOutcome,
    #[serde(flatten)]
    question: SavedQuestion,
    #[serde(flatten)]
    reading: &'a Reading,
    #[serde(flatten)]
    insight: SavedInsight,
}

impl Answer {
    /// Writes one line of JSON with the outcome, the question and the whole proof, which
    /// [`Problem::verify`](crate::Problem::verify) checks. Numbers are exact and unquoted.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let question = &self.problem.question;
        let parts = Parts {
            outcome: self.saved_outcome(),
            question: SavedQuestion::new(question),
            reading: &question.reading,
            insight: SavedInsight::new(self),
        };
        serde_json::to_writer(&mut out, &parts)?;
        writeln!(out)
    }

    pub(crate) fn saved_outcome(&self) -> SavedOutcome {
        let problem = &self.problem;
        // A DIMACS file says what it is, unless it takes help to read it.
        let has_format = problem.format != Format::Dimacs
            || problem.question.reading.as_stated() != Reading::default();
        SavedOutcome {
            status: Some(self.status().to_string()),
            format: has_format.then(|| problem.format.to_string()),
            rank: self.ruling.rank,
            reason: self.reason(),
            curve: (self.curve())
                .map(|points| points.map(|point| point.map(Number::from)).collect()),
            curve_proof: self
                .curve
                .as_ref()
                .map(|curve| problem.saved_samples(curve)),
            ..match &self.outcome {
                ModelOutcome::Optimal(optimum) => self.saved_optimum(optimum),
                ModelOutcome::Infeasible(shortfall) => SavedOutcome {
                    cut: Some(problem.saved_names(&shortfall.nodes)),
                    cut_numbers: problem.saved_node_numbers(&shortfall.nodes),
                    rule_cut: (self.ruling.blockage.as_ref())
                        .map(|(nodes, _)| nodes.iter().map(|node| node.index() + 1).collect()),
                    ..SavedOutcome::default()
                },
                ModelOutcome::Unbounded(endless) => problem.saved_endless(endless),
            }
        }
    }

    pub(crate) fn saved_wish(&self, wish: &Wish) -> SavedWish {
        let (problem, change) = (&self.problem, wish.outcome.as_ref());
        let name = |node: NodeId| SavedName::from(problem.names.label(node));
        let shift = |step: &Move| SavedShift {
            row: name(step.row),
            from: step.from.map(name),
            to: step.to.map(name),
        };
        SavedWish {
            column: name(problem.model.network.head(wish.arc)),
            extra: change
                .ok()
                .map(|(extra, _)| problem.total(extra.clone()).into()),
            moves: change
                .iter()
                .flat_map(|(_, moves)| moves)
                .map(shift)
                .collect(),
            reason: change.err().cloned(),
        }
    }

    fn saved_optimum(&self, optimum: &Optimum) -> SavedOutcome {
        let (problem, model) = (&self.problem, &self.problem.model);
        let has_names = !matches!(*problem.names, Names::Numbers);
        let pairs = self.used_arcs(optimum).map(|arc| {
            let [row, column] = problem.labels(arc).map(SavedName::from);
            let flow = (!model.is_assignment)
                .then(|| problem.amount(optimum.flows.get(arc.index())).into());
            SavedPair {
                row,
                column,
                flow,
                cost: problem.price(model.cost(arc)).into(),
            }
        });
        // A DIMACS assignment may declare millions of columns that no line mentions.
        let left_over = |side: Side| {
            let is_told = model.is_open[side as usize] && (has_names || !model.is_one_to_one());
            let entry = |(node, left): (NodeId, Whole)| {
                (problem.saved_name(node), problem.amount(left).into())
            };
            is_told.then(|| self.left_over(side).map(entry).collect())
        };
        let tolls = model.passages.iter().zip(&optimum.tolls);
        let tolls = tolls.map(|(passage, toll)| {
            (
                problem.saved_name(passage.node),
                problem.price(toll.clone()).into(),
            )
        });
        let (side, cut) = (optimum.source_side.as_deref(), self.minimum_cut());
        let (ruling, network) = (&self.ruling, &model.network);
        let has_passages = !model.passages.is_empty() && ruling.has_plain_proof();
        let drawn = network.arcs().skip(network.arc_count() - ruling.drawn);
        let drawn =
            drawn.map(|arc| [network.tail(arc), network.head(arc)].map(|end| end.index() + 1));
        let stage = |potentials: &Vec<Whole>| {
            let number = |potential: &Whole| Number::from(Exact::decimal(potential.clone(), 0));
            List::from_iter(potentials.iter().map(|potential| {
                potential
                    .small()
                    .map_or_else(|| number(potential), Number::Integer)
            }))
        };
        SavedOutcome {
            objective: self.objective().map(Number::from),
            flow_value: self.flow_value().map(Number::from),
            pairs: model.is_assignment.then(|| pairs.clone().collect()),
            shipments: problem.is_transport().then(|| pairs.collect()),
            cells: (problem.solver_model()).map(|_| {
                self.cells()
                    .map(|(cell, value)| (cell, value.into()))
                    .collect()
            }),
            choice_counts: self.choice_counts(),
            why: (ruling.why.as_ref())
                .map(|wishes| wishes.iter().map(|wish| self.saved_wish(wish)).collect()),
            spare: left_over(Side::Sender),
            unmet: left_over(Side::Taker),
            min_cut: side.map(|nodes| problem.saved_names(nodes)),
            min_cut_numbers: side.and_then(|nodes| problem.saved_node_numbers(nodes)),
            min_cut_arcs: cut.as_ref().map(|cut| arc_numbers(&cut.arcs)),
            min_cut_nodes: cut
                .filter(|_| has_passages)
                .map(|cut| problem.saved_names(&cut.nodes)),
            flows: Some(problem.saved_flows(&optimum.flows)),
            unlisted_pairs: (ruling.drawn > 0).then(|| drawn.collect()),
            potentials: (ruling.has_plain_proof())
                .then(|| self.potentials().map(Number::from).collect()),
            stages: (ruling.stages.as_ref()).map(|stages| stages.iter().map(stage).collect()),
            tolls: has_passages.then(|| tolls.collect()),
            nodes: has_names.then(|| problem.node_names().map(SavedName::Text).collect()),
            ..SavedOutcome::default()
        }
    }
}

fn arc_numbers(arcs: &[ArcId]) -> List<usize> {
    arcs.iter().map(|arc| arc.index() + 1).collect()
}

impl Problem {
    /// A node's number in DIMACS, and its name elsewhere.
    pub(crate) fn saved_name(&self, node: NodeId) -> SavedName {
        match *self.names {
            Names::Numbers => SavedName::Number(node.index() + 1),
            _ => SavedName::Text(self.names.name(node)),
        }
    }

    fn saved_names(&self, nodes: &[NodeId]) -> List<SavedName> {
        nodes.iter().map(|&node| self.saved_name(node)).collect()
    }

    /// A table may use a label twice, so its nodes are also given by number.
    fn saved_node_numbers(&self, nodes: &[NodeId]) -> Option<List<usize>> {
        matches!(*self.names, Names::Table { .. })
            .then(|| nodes.iter().map(|node| node.index() + 1).collect())
    }

    fn saved_flows(&self, flows: &Column) -> List<Number> {
        let count = self.model.network.arc_count();
        match flows {
            Column::Narrow(flows) if self.scale.amount().per_one() == 1.into() => {
                List::of_integers(&flows[..count])
            }
            _ => (flows
                .iter()
                .take(count)
                .map(|flow| self.amount(flow).into()))
            .collect(),
        }
    }

    fn saved_endless(&self, endless: &Endless) -> SavedOutcome {
        SavedOutcome {
            unbounded: Some(if endless.is_path {
                SavedEndless::Flow
            } else {
                SavedEndless::Cost
            }),
            cycle: Some(arc_numbers(&endless.arcs)),
            cycle_nodes: Some(self.saved_names(&self.stops(&endless.arcs))),
            feasible_flows: Some(self.saved_flows(&endless.feasible_flows)),
            ..SavedOutcome::default()
        }
    }

    fn saved_samples(&self, curve: &Curve) -> List<SavedSample> {
        let samples = curve.samples.iter().map(|sample| SavedSample {
            flow_value: self.amount(sample.amount).into(),
            objective: self.total(sample.cost.clone()).into(),
            flows: (sample.flows.iter())
                .map(|&(arc, flow)| (arc + 1, self.amount(flow).into()))
                .collect(),
            potentials: (sample.potentials.iter())
                .map(|(node, price)| (node + 1, self.price(price.clone()).into()))
                .collect(),
        });
        samples.collect()
    }
}
