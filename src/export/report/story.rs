//! The augmentations of a small problem: frames for the page's script, and a table for everyone.

use std::collections::BTreeMap;

use serde::Serialize;

use super::page::{Heading, Page};
use super::part::MOST_WITH_UNUSED;
use super::{ARROWS, sentence};
use crate::base::{ArcId, Error};
use crate::export::inspect::markup::{Escaped, clipped};
use crate::export::inspect::painter::Painter;
use crate::export::inspect::sketch::{Look, Sketch};
use crate::mcmf::Options;
use crate::network::Column;
use crate::problem::{Answer, Replay, Subject};

/// Nobody clicks through more.
const MOST_STEPS: usize = 100;
const LONGEST_PATH: usize = 600;

/// The number of an arc, its look, its label, its width, and its look while its frame is shown.
type Change = (usize, &'static str, String, String, Option<&'static str>);

#[derive(Serialize)]
struct Frame {
    story: String,
    arcs: Vec<Change>,
}

pub(super) struct Story {
    /// The start, and then one for each path.
    frames: Vec<Frame>,
    rows: Vec<Vec<String>>,
    /// What was settled first, and what the arrows mean.
    notes: Vec<String>,
    /// The longest label of each arc that ever has flow.
    labels: BTreeMap<ArcId, String>,
    key: &'static str,
    has_costs: bool,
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
        let is_small = answer.problem.model.network.arc_count() <= MOST_WITH_UNUSED;
        if !is_small && !matches!(subject, Subject::Board(_)) {
            return Ok(None);
        }
        let story = Replay::new(answer, options).and_then(|replay| match replay {
            Some(mut replay) => Self::follow(&mut replay, &answer.painter(subject)),
            None => Ok(None),
        });
        match story {
            Err(Error::Overflow) => Ok(None),
            story => story,
        }
    }

    fn follow(replay: &mut Replay<'_>, painter: &Painter<'_>) -> Result<Option<Self>, Error> {
        let (problem, settled) = (replay.problem, replay.settled(ARROWS));
        let mut story = Self {
            frames: Vec::new(),
            rows: Vec::new(),
            notes: settled.iter().map(|settled| sentence(settled)).collect(),
            labels: BTreeMap::new(),
            key: painter.key(true),
            has_costs: !problem.is_max_flow(),
            flows: Column::default(),
        };
        let arcs = problem.model.network.arcs();
        let start = Frame {
            arcs: arcs
                .map(|arc| story.change(painter, arc, replay.flow(arc), None))
                .collect(),
            story: match settled.is_empty() {
                true => "Start: no arc carries flow.".to_owned(),
                false => clipped(&format!("Start: {}.", settled.join("; ")), LONGEST_PATH),
            },
        };
        story.frames.push(start);
        while let Some(step) = replay.step()? {
            let number = story.frames.len();
            if number > MOST_STEPS {
                return Ok(None);
            }
            let path = replay.describe(&step.route, ARROWS);
            let (path, amount) = (
                clipped(&path, LONGEST_PATH),
                problem.amount(step.route.amount),
            );
            let (price, total) = (step.unit_cost, step.objective);
            let arcs = replay.own_legs(&step.route).map(|leg| {
                let look = if leg.is_forward {
                    Look::Next
                } else {
                    Look::NextReverse
                };
                story.change(painter, leg.arc, replay.flow(leg.arc), Some(look))
            });
            let frame = Frame {
                arcs: arcs.collect(),
                story: match story.has_costs {
                    true => format!(
                        "Step {number}: send {amount} along {path}, at {price} a unit. Total so far: {total}."
                    ),
                    false => {
                        format!("Step {number}: send {amount} along {path}. Total so far: {total}.")
                    }
                },
            };
            story.frames.push(frame);
            let price = story.has_costs.then(|| price.to_string());
            let cells = [number.to_string(), path, amount.to_string()].into_iter();
            story
                .rows
                .push(cells.chain(price).chain([total.to_string()]).collect());
        }
        story
            .notes
            .extend(replay.glossary(ARROWS).map(|meaning| meaning + "."));
        story.flows = replay.flows();
        Ok((!story.rows.is_empty()).then_some(story))
    }

    fn change(
        &mut self,
        painter: &Painter<'_>,
        arc: ArcId,
        flow: i128,
        latest: Option<Look>,
    ) -> Change {
        let link = painter.link(arc, Some(flow));
        if flow != 0 || latest.is_some() {
            let longest = self.labels.entry(arc).or_default();
            if link.label.len() > longest.len() {
                longest.clone_from(&link.label);
            }
        }
        let width = format!("{:.1}", link.line_width());
        (
            arc.index() + 1,
            link.look.class(),
            link.label,
            width,
            latest.map(Look::class),
        )
    }

    pub(super) fn touches(&self, arc: ArcId) -> bool {
        self.labels.contains_key(&arc)
    }

    /// How to read the labels of a step.
    pub(super) fn key(&self) -> &'static str {
        self.key
    }

    /// Adds the buttons, which only the script reveals, and makes room in `sketch` for each step.
    pub(super) fn add_controls(&self, page: &mut Page, sketch: &mut Sketch, answer: &Answer) {
        for link in &mut sketch.arcs {
            link.busiest_label = self.labels.get(&link.arc).cloned();
        }
        let legend = [
            (Look::Next, "this step's path"),
            (Look::NextReverse, "where it takes flow back"),
        ];
        sketch.meanings.extend(legend);
        let steps = crate::board::counted(self.rows.len() as u64, "step");
        let is_same = |arc: ArcId| answer.flow_on(arc) == Some(self.flows.get(arc.index()));
        let ending = match answer.optimum() {
            None => format!("After {steps} no path is left, and the cut shows why."),
            Some(_) if answer.problem.model.network.arcs().all(is_same) => {
                format!("This is the answer. Successive shortest paths reach it in {steps}.")
            }
            Some(_) => format!(
                "This is the answer. Successive shortest paths reach another that is just as good in {steps}."
            ),
        };
        let frames = serde_json::to_string(&self.frames).expect("strings and numbers are JSON");
        page.markup(format_args!(
            r#"<div id="stepper" data-frames="{}" hidden><div class="controls">
<button data-move="first">Start</button><button data-move="back">← Back</button><button data-move="next">Next →</button><button data-move="last">Answer</button>
<span class="note">or use the arrow keys</span></div><p id="story" aria-live="polite">{ending}</p></div>"#,
            Escaped(&frames)
        ));
    }

    pub(super) fn add_table(&self, page: &mut Page) {
        page.section("steps", "Steps");
        page.paragraph(match self.has_costs {
            true => "Each step sends what it can along the cheapest path that still has room.",
            false => "Each step sends what it can along a path that still has room.",
        });
        self.notes
            .iter()
            .for_each(|note| page.paragraph(&clipped(note, LONGEST_PATH)));
        let mut headings = vec![
            Heading::Number("step"),
            Heading::Text("path"),
            Heading::Number("amount"),
        ];
        headings.extend(self.has_costs.then_some(Heading::Number("unit cost")));
        headings.push(Heading::Number("total"));
        page.table(&headings, self.rows.iter().cloned());
    }
}
