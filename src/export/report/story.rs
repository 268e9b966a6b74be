//! The augmentations of a small problem: frames for the page's script, and a table for everyone.

use std::collections::BTreeMap;

use super::page::{MOST_ROWS, Page, json_text};
use super::part::MOST_ARCS;
use super::{ARROWS, optional, sentence};
use crate::base::clipped;
use crate::base::{ArcId, Error, Exact};
use crate::board::counted;
use crate::export::inspect::painter::Painter;
use crate::export::inspect::sketch::{Look, Sketch};
use crate::export::table::{Kind, Table};
use crate::mcmf::Options;
use crate::network::Column;
use crate::problem::{Answer, Phrase, Problem, Replay, Subject};

/// Nobody clicks through more.
const MOST_STEPS: usize = 100;
const LONGEST_TEXT: usize = 600;

#[derive(Default)]
pub(super) struct Story {
    /// The start, and then one for each path, in the JSON that `steps.js` describes.
    frames: Vec<String>,
    /// Each path with its amount, its unit cost and the objective after it.
    steps: Vec<(Phrase, [Exact; 3])>,
    /// What was settled first, and what the arrows mean.
    notes: Vec<String>,
    /// The longest label of each arc that ever has flow.
    labels: BTreeMap<ArcId, String>,
    /// How to read the labels of a step.
    pub(super) key: String,
    /// The flows after the last step.
    pub(super) flows: Column,
}

impl Story {
    /// `None` if there are no steps, too many, or they cannot be traced.
    pub(super) fn new(
        answer: &Answer,
        subject: Subject<'_>,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        if answer.problem.model.network.arc_count() > MOST_ARCS
            && !matches!(subject, Subject::Board(_))
        {
            return Ok(None);
        }
        let Some(mut replay) = optional(Replay::new(answer, options))?.flatten() else {
            return Ok(None);
        };
        Ok(optional(Self::follow(&mut replay, &answer.painter(subject)))?.flatten())
    }

    fn follow(replay: &mut Replay<'_>, painter: &Painter<'_>) -> Result<Option<Self>, Error> {
        let (problem, settled) = (replay.problem, replay.settled(ARROWS));
        let mut story = Self {
            notes: settled.iter().map(|settled| sentence(settled)).collect(),
            key: painter.key(true),
            ..Self::default()
        };
        let start = match settled.is_empty() {
            true => "Start: no arc carries flow.".to_owned(),
            false => format!("Start: {}.", clipped(&settled.join("; "), LONGEST_TEXT)),
        };
        let arcs: Vec<_> = problem
            .model
            .network
            .arcs()
            .map(|arc| (arc, None))
            .collect();
        story.add_frame(&start, &arcs, replay, painter);
        while let Some(step) = replay.step()? {
            let number = story.frames.len();
            if number > MOST_STEPS {
                return Ok(None);
            }
            let (path, amount) = (
                replay.describe(&step.route, ARROWS),
                problem.amount(step.route.amount),
            );
            let price = match problem.is_max_flow() {
                true => String::new(),
                false => format!(", at {} a unit", step.unit_cost),
            };
            let text = format!(
                "Step {number}: send {amount} along {}{price}. Total so far: {}.",
                clipped(&problem.spell(&path), LONGEST_TEXT),
                step.objective
            );
            let look = |is_forward| {
                Some(if is_forward {
                    Look::Next
                } else {
                    Look::NextReverse
                })
            };
            let arcs: Vec<_> = replay
                .own_legs(&step.route)
                .map(|leg| (leg.arc, look(leg.is_forward)))
                .collect();
            story.add_frame(&text, &arcs, replay, painter);
            story
                .steps
                .push((path, [amount, step.unit_cost, step.objective]));
        }
        story
            .notes
            .extend(replay.glossary(ARROWS).map(|meaning| meaning + "."));
        story.flows = replay.flows();
        Ok((!story.steps.is_empty()).then_some(story))
    }

    /// Each of `arcs` comes with its look while this frame is the latest.
    fn add_frame(
        &mut self,
        text: &str,
        arcs: &[(ArcId, Option<Look>)],
        replay: &Replay<'_>,
        painter: &Painter<'_>,
    ) {
        let mut changes = Vec::new();
        for &(id, latest) in arcs {
            let arc = painter.arc(id, Some(replay.flow(id)));
            if replay.flow(id) != 0 || latest.is_some() {
                let longest = self.labels.entry(id).or_default();
                if arc.label.len() > longest.len() {
                    longest.clone_from(&arc.label);
                }
            }
            changes.push(format!(
                r#"[{},"{}",{},"{:.1}","{}"]"#,
                id.index() + 1,
                arc.look.class(),
                json_text(&arc.label),
                arc.line_width(),
                latest.map_or("", Look::class)
            ));
        }
        self.frames.push(format!(
            r#"{{"story":{},"arcs":[{}]}}"#,
            json_text(text),
            changes.join(",")
        ));
    }

    pub(super) fn touches(&self, arc: ArcId) -> bool {
        self.labels.contains_key(&arc)
    }

    /// Adds the buttons, and has `sketch` leave space for the labels of each step.
    pub(super) fn add_controls(&self, page: &mut Page<'_>, sketch: &mut Sketch, answer: &Answer) {
        for arc in &mut sketch.arcs {
            arc.busiest_label = self.labels.get(&arc.id).cloned();
        }
        sketch.meanings.extend([
            (Look::Next, "this step's path"),
            (Look::NextReverse, "where it takes flow back"),
        ]);
        let steps = counted(self.steps.len() as u64, "step");
        let is_same = |arc: ArcId| answer.flow_on(arc) == Some(self.flows.get(arc.index()));
        let ending = match answer.optimum() {
            None => format!("After {steps} no path is left, and the cut shows why."),
            Some(_) if answer.problem.model.network.arcs().all(is_same) => {
                format!("This is the answer. One path at a time, it is reached in {steps}.")
            }
            Some(_) => format!(
                "This is the answer. One path at a time, another that is just as good is reached in {steps}."
            ),
        };
        page.stepper(format!("[{}]", self.frames.join(",")), ending);
    }

    pub(super) fn add_table(&self, page: &mut Page<'_>, problem: &Problem) {
        page.section("steps", "Steps");
        page.paragraph(match (problem.is_max_flow(), problem.question.maximize) {
            (true, _) => "Each step sends the most it can along a path that is still open.",
            (_, true) => "Each step sends the most it can along the best path that is still open.",
            _ => "Each step sends the most it can along the cheapest path that is still open.",
        });
        for note in &self.notes {
            page.paragraph(&clipped(note, LONGEST_TEXT));
        }
        let mut table = Table::new("", self.steps.len(), MOST_ROWS);
        table.add(Kind::Step, "step", &|row| (row + 1).to_string().into());
        table.text("path", &|row| self.steps[row].0.clone());
        let headings = ["amount", &problem.vocabulary().unit_cost, "total so far"];
        for (column, heading) in headings.into_iter().enumerate() {
            if column != 1 || !problem.is_max_flow() {
                table.number(heading, &|row| self.steps[row].1[column].clone().into());
            }
        }
        page.table(table);
    }
}
