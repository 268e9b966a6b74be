//! One self-contained HTML page about an answer.

mod allocation;
mod board;
mod margins;
mod obstacle;
mod page;
mod part;
mod picture;
mod plan;
mod points;
mod sides;
mod story;

use std::io::Write;

pub(super) use points::write_point_report;

use crate::base::{Error, NodeId, Setting, message};
use crate::board::counted;
use crate::problem::{
    Answer, Arrows, Goal, InspectError, Inspector, ModelOutcome, Optimum, Side, Status, Subject,
};
use crate::solve::Route;
use page::{MOST_ROWS, Page};
use story::Story;

const ARROWS: Arrows = ["→", "←", "⇄"];
/// Routes are followed until they have this many arcs in all.
const MOST_LEGS: usize = 500_000;
/// More rows or columns than this are a tangle if they are drawn with arcs.
const MOST_ON_A_SIDE: usize = 40;

impl Inspector<'_> {
    /// Solves, and writes one HTML page under `title` that needs no other file: the verdict, a
    /// picture, and tables of flows, routes and sensitivity that can be sorted and searched. A small
    /// problem's augmentations can be stepped through. The page says where it leaves something out.
    ///
    /// # Errors
    /// If solving or `out` fails.
    pub fn write_report(&self, title: &str, mut out: impl Write) -> Result<Status, InspectError> {
        self.report(title, &mut out)
    }

    fn report(&self, title: &str, out: &mut dyn Write) -> Result<Status, InspectError> {
        if let Subject::Board(board) = self.subject {
            board::page(self, board, title, &|node| board.node_name(node))?.write(out)?;
            return Ok(Status::Optimal);
        }
        let answer = self.problem()?.solve(&self.options)?;
        let name = |node: NodeId| answer.problem.names.name(node);
        let status = answer.status();
        let (mut headline, mut facts) = (self.headline(&answer), self.facts(&answer));
        if let Some(overview) = answer.overview().filter(|_| answer.problem.has_ranks()) {
            // An organiser wants to know who is placed before any total.
            facts.insert(
                0,
                std::mem::replace(&mut headline, allocation::headline(&answer, &overview)) + ".",
            );
        }
        let mut page = Page::new(title, &status.to_string(), &headline, facts, &name);
        for node in answer.problem.model.network.nodes().take(MOST_ROWS) {
            page.introduce(node);
        }
        let story = match &answer.outcome {
            ModelOutcome::Optimal(optimum) => self.add_optimum(&mut page, &answer, optimum)?,
            ModelOutcome::Infeasible(_) => {
                if let Subject::Problem(problem) = self.subject {
                    obstacle::repairs(&mut page, problem, &self.options)?;
                }
                let story = self.add_network(&mut page, &answer, &[])?;
                obstacle::cut(&mut page, &answer);
                story
            }
            ModelOutcome::Unbounded(endless) => {
                let story = self.add_network(&mut page, &answer, &[])?;
                obstacle::endless(&mut page, &answer, endless);
                story
            }
        };
        if let Some(story) = story {
            story.add_table(&mut page, &answer.problem);
        }
        page.write(out)?;
        Ok(status)
    }

    fn headline(&self, answer: &Answer) -> String {
        let problem = &answer.problem;
        let Some(objective) = answer.objective() else {
            return answer.verdict();
        };
        let noun = problem.vocabulary().objective;
        match self.subject {
            Subject::Grid(_) => format!("Fewest moves: {objective}"),
            _ if problem.model.rules.goal != Goal::Total && noun == "cost" => {
                format!("Total cost {objective}")
            }
            _ if problem.model.rules.goal != Goal::Total => {
                format!("{}: {objective}", capitalized(&noun))
            }
            _ if problem.question.maximize => format!("Best {noun}: {objective}"),
            _ if problem.is_max_flow() || noun == "cost" => capitalized(&answer.verdict()),
            _ => format!("Least {noun}: {objective}"),
        }
    }

    /// The lines under the headline.
    fn facts(&self, answer: &Answer) -> Vec<String> {
        let (problem, network) = (&answer.problem, &answer.problem.model.network);
        let mut facts: Vec<String> = answer
            .remarks()
            .iter()
            .map(|remark| sentence(remark))
            .collect();
        facts.extend(answer.describe_places().iter().map(|line| sentence(line)));
        let size = [(network.node_count(), "node"), (network.arc_count(), "arc")];
        let [nodes, arcs] = size.map(|(count, noun)| counted(count as u64, noun));
        facts.push(match problem.description() {
            "" => format!("A network of {nodes} and {arcs}."),
            description => format!("Read as: {description}."),
        });
        for warning in problem.warnings() {
            facts.push(format!("Warning: {}", warning.spelled(self.spelling)));
        }
        for advice in answer.advice() {
            facts.push(format!("{}.", advice.spelled(self.spelling)));
        }
        facts
    }

    fn add_optimum(
        &self,
        page: &mut Page<'_>,
        answer: &Answer,
        optimum: &Optimum,
    ) -> Result<Option<Story>, Error> {
        let (problem, model) = (&answer.problem, &answer.problem.model);
        let (overview, is_choices) = (answer.overview(), problem.has_ranks());
        if let Some(overview) = overview.as_ref().filter(|_| is_choices) {
            allocation::summary(page, answer, overview);
        }
        let (routes, is_whole) = problem.routes(optimum, MOST_LEGS, &self.options.control)?;
        let (routes, mut story) = (problem.ranked_routes(&routes), None);

        let is_tangle = |is_row: &&[bool]| {
            let rows = is_row.iter().filter(|&&is_row| is_row).count();
            rows.max(is_row.len() - rows) > MOST_ON_A_SIDE
                || model.network.arc_count() > part::MOST_ARCS
        };
        let tangle = model.is_row.as_deref().filter(is_tangle);
        let shows_loads = |side| match model.is_assignment {
            true => sides::has_loads(answer, side),
            false => tangle.is_some(),
        };
        match tangle {
            None => story = self.add_network(page, answer, &routes)?,
            // Its summary and its loads are the picture.
            Some(_) if is_choices => {}
            Some(is_row) => match picture::heat_map(answer, optimum, is_row) {
                Some((figure, keys)) => {
                    page.section("matrix", "The table");
                    page.paragraph(&format!(
                        "A stronger shade is a better {}, and a blank cell is no pair.",
                        problem.vocabulary().cost
                    ));
                    page.figures(vec![figure]);
                    page.legend(keys);
                }
                None if model.is_assignment && !shows_loads(Side::Sender) => {
                    sides::ranks(page, answer, optimum)
                }
                None => {}
            },
        }
        plan::flows(page, answer, optimum);
        for side in Side::BOTH {
            if model.is_assignment && !is_choices && !shows_loads(side) {
                let left: Vec<NodeId> = answer.left_over(side).map(|left| left.0).collect();
                sides::list(page, problem, "unmatched", side, &left);
            }
        }
        for side in Side::BOTH {
            if shows_loads(side) || is_choices && side == Side::Taker {
                sides::loads(page, answer, optimum, side);
            }
        }
        if let Some(overview) = &overview {
            allocation::groups(page, overview);
            allocation::wishes(page, answer, optimum, self)?;
        }
        plan::routes(page, answer, &routes, !is_whole);
        if matches!(self.subject, Subject::Problem(_)) && model.rules.beyond_reduction().is_none() {
            margins::sensitivity(page, answer, optimum, self)?;
            margins::curve(page, answer, optimum, self)?;
        }
        Ok(story)
    }

    /// Draws the network, and returns the steps that its buttons go through.
    fn add_network(
        &self,
        page: &mut Page<'_>,
        answer: &Answer,
        routes: &[&Route],
    ) -> Result<Option<Story>, Error> {
        let story = Story::new(answer, self.subject, &self.options)?;
        page.section("network", "The network");
        let (mut sketch, omission) = part::drawn(answer, self.subject, routes, story.as_ref());
        if let Some(omission) = omission {
            page.paragraph(&omission);
        }
        if let Some(story) = &story {
            story.add_controls(page, &mut sketch, answer);
        }
        if !sketch.nodes.is_empty() {
            page.figures(vec![picture::network(&sketch)]);
            page.legend(picture::legend(
                &sketch,
                story.as_ref().map(|story| &*story.key),
            ));
        }
        Ok(story)
    }
}

/// What nobody asked for may be left out if its numbers are too large, or the rules of an
/// allocation do not allow it.
fn optional<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Overflow | Error::Invalid(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn offer(setting: Setting, inspector: &Inspector<'_>) -> String {
    message!("At this size, it takes {} to work this out.", setting).spelled(inspector.spelling)
}

fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// For text that starts with the library's own words, and not with a name.
fn sentence(text: &str) -> String {
    capitalized(text) + "."
}
