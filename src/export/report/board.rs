//! The page about a board.

use std::cmp::Reverse;

use super::page::{MOST_ROWS, Page};
use super::picture;
use super::story::Story;
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Error, Exact, NodeId};
use crate::board::{Board, counted};
use crate::export::inspect::sketch::{Look, SketchArc};
use crate::export::table::Table;
use crate::problem::{Inspector, ModelOutcome, Problem};

/// A larger board's n² arcs are more than a picture can hold.
const MOST_QUEENS_WITH_NETWORK: usize = 24;
const MOST_PAIRS_DRAWN: usize = 1000;

/// The rows of a queen and of its target, from 0.
type Pair = (usize, usize);

pub(super) fn page<'a>(
    inspector: &Inspector<'_>,
    board: &Board,
    title: &str,
    names: &'a dyn Fn(NodeId) -> String,
) -> Result<Page<'a>, Error> {
    let (size, pairing) = (board.size(), board.solve_with(&inspector.options)?);
    let fact = format!(
        "Read as: {} and as many targets on a {size}×{size} board. Crowns are queens, discs are targets, and squares are (row,column).",
        counted(size as u64, "queen")
    );
    let mut page = Page::new(
        title,
        "optimal",
        &counted(pairing.moves(), "move"),
        vec![fact],
        names,
    );
    let mut pairs: Vec<Pair> = pairing
        .target_indices()
        .iter()
        .map(|&target| target as usize)
        .enumerate()
        .collect();
    let mut steps = None;
    if size > MOST_QUEENS_WITH_NETWORK {
        sort_by_wide_key(&mut pairs, |&(queen, target)| {
            Reverse(board.distance(queen, target))
        });
        draw_alone(&mut page, board, &pairs);
    } else if size > 0 {
        steps = draw_with_network(&mut page, inspector, board, &mut pairs)?;
    }

    page.section("plan", "Pairs");
    let mut table = Table::new("", size, MOST_ROWS);
    table.text("queen", &|row| NodeId((1 + pairs[row].0) as u32).into());
    table.text("target", &|row| {
        NodeId((1 + size + pairs[row].1) as u32).into()
    });
    table.number("moves", &|row| {
        board
            .distance(pairs[row].0, pairs[row].1)
            .to_string()
            .into()
    });
    table.total = Some(Exact::decimal(i128::from(pairing.moves()), 0));
    page.table(table);
    if let Some((story, problem)) = steps {
        story.add_table(&mut page, &problem);
    }
    Ok(page)
}

/// Most boards have several best pairings. `pairs` become the one that the steps reach.
fn draw_with_network(
    page: &mut Page<'_>,
    inspector: &Inspector<'_>,
    board: &Board,
    pairs: &mut [Pair],
) -> Result<Option<(Story, Problem)>, Error> {
    let (size, mut answer) = (
        board.size(),
        inspector.problem()?.solve(&inspector.options)?,
    );
    let story = Story::new(&answer, inspector.subject, &inspector.options)?;
    if let (Some(story), ModelOutcome::Optimal(optimum)) = (&story, &mut answer.outcome) {
        optimum.flows = story.flows.clone();
    }
    page.section("network", "The board and its network");
    let arcs: Vec<ArcId> = answer.problem.model.network.arcs().collect();
    let mut sketch = answer.sketch(inspector.subject, &answer.marks(), &arcs, &[]);
    if let Some(story) = &story {
        story.add_controls(page, &mut sketch, &answer);
    }
    let arrows: Vec<SketchArc> = sketch.arcs[..size * size]
        .iter()
        .filter(|arc| !arc.is_faint())
        .cloned()
        .collect();
    for arc in arrows.iter().filter(|arc| arc.look == Look::Used) {
        pairs[arc.tail - 1].1 = arc.head - 1 - size;
    }
    page.figures(vec![
        picture::board(board, &arrows),
        picture::network(&sketch),
    ]);
    page.legend(picture::legend(
        &sketch,
        story.as_ref().map(|story| &*story.key),
    ));
    Ok(story.map(|story| (story, answer.problem)))
}

/// `pairs` start with the longest trips.
fn draw_alone(page: &mut Page<'_>, board: &Board, pairs: &[Pair]) {
    let size = board.size();
    page.section("board", "The board");
    let mut note = format!(
        "Its network of {} arcs is too large to draw.",
        size as u64 * (size as u64 + 2)
    );
    if size > MOST_PAIRS_DRAWN {
        note += &format!(" The board shows the {MOST_PAIRS_DRAWN} queens that move farthest.");
    }
    page.paragraph(&note);
    let arrow = |&(queen, target): &Pair| {
        SketchArc::new(ArcId(0), [1 + queen, 1 + size + target], Look::Used)
    };
    let arrows: Vec<SketchArc> = pairs.iter().take(MOST_PAIRS_DRAWN).map(arrow).collect();
    page.figures(vec![picture::board(board, &arrows)]);
}
