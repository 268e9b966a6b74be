//! One self-contained HTML page about an answer.

mod board;
mod chart;
mod findings;
mod network;
mod page;
mod part;
mod story;

use std::io::Write;

pub(crate) use page::{Heading, Page};

use super::inspect::sketch::{Link, Look};
use crate::base::{ArcId, Error};
use crate::board::{Board, Square, counted};
use crate::problem::{Answer, Arrows, InspectError, Inspector, ModelOutcome, Status, Subject};
use story::Story;

const ARROWS: Arrows = ["→", "←", "⇄"];
/// A larger board's n² arcs are more than a picture can hold.
const MOST_QUEENS_WITH_NETWORK: usize = 24;
const MOST_PAIRS_DRAWN: usize = 1000;

impl Inspector<'_> {
    /// Solves, and writes one HTML page under `title` that needs no other file: the verdict, the
    /// drawn network, and sortable tables of flows, routes and sensitivity. A small problem's
    /// augmentations can be stepped through. Of a large one, the page shows the part that carries
    /// most and says so; it stays under 5 MB.
    ///
    /// # Errors
    /// If solving or `out` fails.
    pub fn write_report(&self, title: &str, out: impl Write) -> Result<Status, InspectError> {
        let (page, status) = match self.subject {
            Subject::Board(board) => (self.board_page(board, title)?, Status::Optimal),
            _ => {
                let answer = self.problem()?.solve(&self.options)?;
                (self.network_page(&answer, title)?, answer.status())
            }
        };
        page.finish(out)?;
        Ok(status)
    }

    fn network_page(&self, answer: &Answer, title: &str) -> Result<Page, Error> {
        let (problem, network) = (&answer.problem, &answer.problem.model.network);
        let mut facts: Vec<String> = answer
            .remarks()
            .iter()
            .map(|remark| sentence(remark))
            .collect();
        let size = [(network.node_count(), "node"), (network.arc_count(), "arc")];
        let [nodes, arcs] = size.map(|(count, noun)| counted(count as u64, noun));
        facts.push(match problem.description() {
            "" => format!("A network of {nodes} and {arcs}."),
            description => format!("Read as: {description}."),
        });
        let warnings = problem
            .warnings()
            .iter()
            .map(|warning| format!("Warning: {}", warning.spelled(self.spelling)));
        let advice = answer
            .advice()
            .into_iter()
            .map(|advice| format!("{}.", advice.spelled(self.spelling)));
        facts.extend(warnings.chain(advice));
        let verdict = match (self.subject, answer.objective()) {
            (Subject::Grid(_), Some(moves)) => format!("Fewest moves: {moves}"),
            (_, Some(_)) => capitalized(&answer.verdict()),
            (_, None) => answer.verdict(),
        };
        let mut page = Page::new(title, &answer.status().to_string(), &verdict, &facts);

        let story = Story::new(answer, self.subject, &self.options)?;
        let routes = answer
            .optimum()
            .map(|optimum| problem.routes(optimum, 500_000, &self.options.control));
        let routes = routes.transpose()?.unwrap_or_default().0;
        page.section("network", "The network");
        let (mut sketch, omission) = part::drawn(answer, self.subject, &routes, story.as_ref());
        omission
            .iter()
            .for_each(|omission| page.paragraph(omission));
        story
            .iter()
            .for_each(|story| story.add_controls(&mut page, &mut sketch, answer));
        if !sketch.nodes.is_empty() {
            page.markup(format_args!(
                r#"<div class="figures">{}</div>"#,
                network::figure(&sketch)
            ));
            page.markup(network::legend(&sketch, story.as_ref().map(Story::key)));
        }
        match &answer.outcome {
            ModelOutcome::Optimal(optimum) => {
                findings::plan(&mut page, answer, optimum);
                findings::routes(&mut page, problem, &routes);
                if let Subject::Problem(_) = self.subject {
                    findings::sensitivity(&mut page, answer, optimum, self)?;
                    findings::curve(&mut page, answer, optimum, self)?;
                }
            }
            _ => findings::obstacle(&mut page, answer),
        }
        story.iter().for_each(|story| story.add_table(&mut page));
        Ok(page)
    }

    fn board_page(&self, board: &Board, title: &str) -> Result<Page, Error> {
        let (size, pairing) = (board.size(), board.solve_with(&self.options)?);
        let fact = format!(
            "Read as: {} and as many targets on a {size}×{size} board. Crowns are queens, discs are targets, and squares are (row,column).",
            counted(size as u64, "queen")
        );
        let verdict = counted(pairing.moves(), "move");
        let mut page = Page::new(title, "optimal", &verdict, &[fact]);
        let mut pairs: Vec<(usize, usize)> = Vec::new();
        let mut story = None;
        if (1..=MOST_QUEENS_WITH_NETWORK).contains(&size) {
            let mut answer = self.problem()?.solve(&self.options)?;
            story = Story::new(&answer, self.subject, &self.options)?;
            // Most boards have several best pairings. The page shows the one that its steps reach.
            if let (Some(story), ModelOutcome::Optimal(optimum)) = (&story, &mut answer.outcome) {
                optimum.flows = story.flows.clone();
            }
            page.section("network", "The board and its network");
            let (marks, network) = (answer.marks(), &answer.problem.model.network);
            let mut sketch = answer.sketch(self.subject, &marks, network.arcs(), network.nodes());
            story
                .iter()
                .for_each(|story| story.add_controls(&mut page, &mut sketch, &answer));
            let on_board = |link: &Link| Link {
                tail: link.tail - 1,
                head: link.head - 1 - size,
                ..link.clone()
            };
            let inner = sketch.arcs[..size * size].iter();
            let links: Vec<Link> = inner
                .filter(|link| !link.is_faint())
                .map(on_board)
                .collect();
            pairs.extend(
                links
                    .iter()
                    .filter(|link| link.look == Look::Used)
                    .map(|link| (link.tail, link.head)),
            );
            let figures = [board::figure(board, &links), network::figure(&sketch)].concat();
            page.markup(format_args!(r#"<div class="figures">{figures}</div>"#));
            page.markup(network::legend(&sketch, story.as_ref().map(Story::key)));
        } else if size > 0 {
            pairs.extend(
                pairing
                    .target_indices()
                    .iter()
                    .map(|&target| target as usize)
                    .enumerate(),
            );
            pairs.sort_by_key(|&(queen, target)| std::cmp::Reverse(board.distance(queen, target)));
            page.section("board", "The board");
            let mut note = format!(
                "Its network of {} arcs is too large to draw.",
                size as u64 * (size as u64 + 2)
            );
            if size > MOST_PAIRS_DRAWN {
                note +=
                    &format!(" The board shows the {MOST_PAIRS_DRAWN} queens that move farthest.");
            }
            page.paragraph(&note);
            let link = |&(queen, target): &(usize, usize)| Link {
                arc: ArcId(0),
                tail: queen,
                head: target,
                look: Look::Used,
                share: 0.0,
                label: board.distance(queen, target).to_string(),
                busiest_label: None,
                numbers: String::new(),
            };
            let links: Vec<Link> = pairs.iter().take(MOST_PAIRS_DRAWN).map(link).collect();
            page.markup(board::figure(board, &links));
        }
        page.section("plan", "Pairs");
        let square =
            |row: usize, columns: &[u32]| Square::new(row as u32 + 1, columns[row]).to_string();
        page.table(
            &[
                Heading::Text("queen"),
                Heading::Text("target"),
                Heading::Number("moves"),
            ],
            pairs.iter().map(|&(queen, target)| {
                let moves = board.distance(queen, target).to_string();
                vec![
                    square(queen, board.queens()),
                    square(target, board.targets()),
                    moves,
                ]
            }),
        );
        story.iter().for_each(|story| story.add_table(&mut page));
        Ok(page)
    }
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
