//! Chooses what to draw of a network.

use std::collections::BTreeSet;

use super::story::Story;
use crate::base::{ArcId, NodeId};
use crate::export::inspect::sketch::Sketch;
use crate::problem::{Answer, Subject};
use crate::solve::Route;

/// Up to this many arcs are drawn. The layout's time grows with their square.
pub(super) const MOST_ARCS: usize = 400;
/// Of a network with more than that in use, this many make a picture that fits a screen or two.
const PART: usize = 80;
/// Nodes that no drawn arc touches are shown only if the network has no more than this.
const MOST_LONE_NODES: usize = 40;

/// The sketch, and a sentence if it leaves something out. The heaviest `routes` come first.
pub(super) fn drawn(
    answer: &Answer,
    subject: Subject<'_>,
    routes: &[&Route],
    story: Option<&Story>,
) -> (Sketch, Option<String>) {
    let (model, marks) = (&answer.problem.model, answer.marks());
    let (network, total) = (&model.network, model.network.arc_count());
    // A grid's arcs to its drain cost nothing, and would cross the whole picture.
    let is_drawn =
        |arc: &ArcId| !matches!(subject, Subject::Grid(_)) || network.spec(*arc).cost != 0;
    let stands_out =
        |arc| answer.stands_out(arc, &marks) || story.is_some_and(|story| story.touches(arc));
    let mut lone: Vec<NodeId> = marks.nodes.iter().copied().take(MOST_LONE_NODES).collect();
    if total <= MOST_ARCS {
        // One line does for a road, unless both its ways matter.
        let is_doubled = |arc: ArcId| {
            let twin = ArcId(((arc.index() + total / 2) % total) as u32);
            model.is_two_way && !stands_out(arc) && (twin < arc || stands_out(twin))
        };
        let arcs: Vec<ArcId> = network
            .arcs()
            .filter(|&arc| is_drawn(&arc) && !is_doubled(arc))
            .collect();
        if network.node_count() <= MOST_LONE_NODES {
            lone.extend(network.nodes());
        }
        let note = model
            .is_two_way
            .then(|| "Every arc may also be used the other way.".to_owned());
        return (answer.sketch(subject, &marks, &arcs, &lone), note);
    }
    let strong: Vec<ArcId> = network
        .arcs()
        .filter(|&arc| is_drawn(&arc) && stands_out(arc))
        .collect();
    let kind = if answer.optimum().is_some() {
        "that carry flow"
    } else {
        "that are in the way"
    };
    let (excuse, count) = (
        format!("The network has {total} arcs, too many to draw."),
        strong.len(),
    );
    if count <= MOST_ARCS {
        let note = format!("{excuse} These are the {count} {kind}.");
        return (answer.sketch(subject, &marks, &strong, &lone), Some(note));
    }

    // Whole routes, so that the picture hangs together.
    let mut chosen = BTreeSet::new();
    for route in routes {
        let arcs = || route.legs.iter().map(|leg| leg.arc).filter(is_drawn);
        let new = arcs().filter(|arc| !chosen.contains(arc)).count();
        if chosen.len() + new > PART && !chosen.is_empty() {
            break;
        }
        chosen.extend(arcs().take(PART));
    }
    let (which, arcs) = match chosen.is_empty() {
        true => ("the first", strong[..PART].to_vec()),
        false => ("some heavy routes, with", chosen.into_iter().collect()),
    };
    let note = format!(
        "{excuse} The picture shows {which} {} of the {count} arcs {kind}.",
        arcs.len()
    );
    (answer.sketch(subject, &marks, &arcs, &[]), Some(note))
}
