//! Chooses what to draw of a network.

use std::collections::BTreeSet;

use super::story::Story;
use crate::base::ArcId;
use crate::export::inspect::sketch::Sketch;
use crate::problem::{Answer, Subject};
use crate::solve::Route;

/// Up to this many arcs the unused ones are drawn, faintly. More would be a grey blur.
pub(super) const MOST_WITH_UNUSED: usize = 400;
/// The most arcs with labels that a reader can still follow.
const MOST_ARCS: usize = 160;
/// Of a network with more than that, this many make a picture that fits a screen or two.
const PART: usize = 80;
/// Nodes that no drawn arc touches are shown only if the network has no more than this.
const MOST_LONE_NODES: usize = 40;

/// The sketch, and a sentence if it leaves something out.
pub(super) fn drawn(
    answer: &Answer,
    subject: Subject<'_>,
    routes: &[Route],
    story: Option<&Story>,
) -> (Sketch, Option<String>) {
    let (model, marks) = (&answer.problem.model, answer.marks());
    let (network, total) = (&model.network, model.network.arc_count());
    // A grid's arcs to its drain cost nothing, and would cross the whole picture.
    let is_drawn =
        |arc: &ArcId| !matches!(subject, Subject::Grid(_)) || network.spec(*arc).cost != 0;
    let arcs = || network.arcs().filter(is_drawn);
    let stands_out =
        |arc| answer.stands_out(arc, &marks) || story.is_some_and(|story| story.touches(arc));
    let strong = || arcs().filter(|&arc| stands_out(arc));
    let count = strong().count();
    let lone = |all: bool| {
        let every = network
            .nodes()
            .filter(move |_| all && network.node_count() <= MOST_LONE_NODES);
        every.chain(marks.nodes.iter().copied().take(MOST_LONE_NODES))
    };
    if total <= MOST_WITH_UNUSED && (count <= MOST_ARCS || story.is_some()) {
        // One line does for a road, unless both its ways matter.
        let is_doubled = |arc: ArcId| {
            let twin = ArcId(((arc.index() + total / 2) % total) as u32);
            model.is_two_way && !stands_out(arc) && (twin < arc || stands_out(twin))
        };
        let arcs = arcs().filter(|&arc| !is_doubled(arc));
        let note = model
            .is_two_way
            .then(|| "Every arc may also be used the other way.".to_owned());
        return (answer.sketch(subject, &marks, arcs, lone(true)), note);
    }
    let kind = if answer.optimum().is_some() {
        "that carry flow"
    } else {
        "that are in the way"
    };
    if count <= MOST_ARCS {
        let note = format!(
            "The network has {total} arcs, too many to draw. These are the {count} {kind}."
        );
        return (
            answer.sketch(subject, &marks, strong(), lone(false)),
            Some(note),
        );
    }

    // Whole routes, so that the picture hangs together; then what they leave room for.
    let mut chosen = BTreeSet::new();
    let mut routes: Vec<&Route> = routes.iter().collect();
    routes.sort_by_key(|route| -route.amount);
    for route in routes {
        let arcs = || route.legs.iter().map(|leg| leg.arc).filter(is_drawn);
        let new = arcs().filter(|arc| !chosen.contains(arc)).count();
        if chosen.len() + new > PART && !chosen.is_empty() {
            break;
        }
        chosen.extend(arcs().take(PART));
    }
    let which = if chosen.is_empty() {
        chosen.extend(strong().take(PART));
        "the first"
    } else {
        "the routes that carry most, with"
    };
    let note = format!(
        "The network has {total} arcs, too many to draw. The picture shows {which} {} of the {count} arcs {kind}.",
        chosen.len()
    );
    (
        answer.sketch(subject, &marks, chosen.into_iter(), std::iter::empty()),
        Some(note),
    )
}
