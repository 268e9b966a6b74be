//! Names the variables and the nodes after their labels, and lets the arcs run as those say.

use super::book::Book;
use super::labels::{Labels, NONE};
use super::program::{Definition, Program};
use super::tree::Graph;
use crate::problem::{ArcOrigin, Area, Place};

/// A part of the network is turned by the first so many arcs that tell their direction.
const ENOUGH_VOTES: i32 = 32;

/// The label of the node that balances `definition`.
pub(super) fn node_label(
    definition: &Definition,
    program: &Program,
    book: &Book<'_>,
    labels: &mut Labels<'_, '_>,
) -> u32 {
    let Some((cell, area)) = definition.cell else {
        return NONE;
    };
    let is_in_column = |&(variable, _): &(u32, bool)| {
        let changing = book.changing.get(variable as usize);
        changing.is_some_and(|other| {
            other.sheet == cell.sheet && other.address.column == cell.address.column
        })
    };
    let sums_own_column = definition.terms.len() > 1 && definition.terms.iter().all(is_in_column);
    let is_row = matches!(area.range.size(), [1, (2..)]);
    let above = (sums_own_column || is_row).then(|| labels.above(cell, area, sums_own_column));
    let mut label = above.unwrap_or(NONE);
    // A table without a header of its own: the row of demands may have one.
    if let Some(rule) = definition.rule.filter(|_| label == NONE && is_row) {
        let sides = program.constraints[rule.constraint as usize].sides.iter();
        let mut cells = sides.filter_map(|side| side.cell(rule.offset));
        let other =
            cells.find(|&(_, other)| other != area && other.range.size() == area.range.size());
        label = other.map_or(NONE, |(cell, area)| labels.above(cell, area, false));
    }
    if label == NONE {
        labels.left(cell, area)[0]
    } else {
        label
    }
}

/// A cell by the labels of its row and its column. Two texts before it in a list are its ends.
fn beside(cell: Place, area: Area, left: [u32; 2], labels: &mut Labels<'_, '_>) -> ArcOrigin {
    let [height, width] = area.range.size();
    let is_listed = width == 1 && left[1] != NONE;
    ArcOrigin {
        cell: Some(cell),
        labels: match is_listed {
            true => [left[1], left[0]],
            false => [left[0], labels.above(cell, area, height > 1 && width > 1)],
        },
        is_lane: is_listed,
        rules: [None; 2],
    }
}

pub(super) fn stock_origin(cell: Place, area: Area, labels: &mut Labels<'_, '_>) -> ArcOrigin {
    let [left, _] = labels.left(cell, area);
    beside(cell, area, [left, NONE], labels)
}

/// Names the changing cells. The equations hold for a network's mirror image too, so this also
/// turns each part of `graph` the way that the labels, or else a supply from outside, suggest.
pub(super) fn name_and_turn(
    graph: &mut Graph,
    book: &Book<'_>,
    areas: &[Area],
    node_labels: &[u32],
    labels: &mut Labels<'_, '_>,
) -> Vec<ArcOrigin> {
    let part_of =
        |ends: [Option<u32>; 2], parts: &[u32]| Some(parts[ends[0].or(ends[1])? as usize] as usize);
    let end_labels = |ends: [Option<u32>; 2]| {
        ends.map(|end| end.map_or(NONE, |node| node_labels[node as usize]))
    };
    // A label that several nodes have, such as "Total", names no end of a lane.
    let mut uses = vec![0; labels.texts.len()];
    node_labels
        .iter()
        .for_each(|&label| uses[label as usize] += 1);
    let is_telling = |label: u32| label != NONE && uses[label as usize] == 1;
    // By labels, and by arcs from outside.
    let mut votes = vec![[0i32; 2]; graph.parts.len()];
    let mut origins: Vec<ArcOrigin> = Vec::with_capacity(book.changing.len());
    let mut takes_ends = Vec::new();
    for &area in areas {
        let (is_table, mut left) = (!area.range.size().contains(&1), [NONE; 2]);
        for cell in area.places() {
            if cell.address.column == area.range.first.column {
                left = labels.left(cell, area);
            }
            // A cell that is in two ranges is one variable.
            if book.changing.get(origins.len()) != Some(&cell) {
                continue;
            }
            let (mut origin, ends) = (beside(cell, area, left, labels), graph.ends[origins.len()]);
            let [tail, head] = end_labels(ends);
            let is_inner = ends.iter().all(Option::is_some);
            origin.is_lane |= is_table && is_inner;
            if let Some(votes) = part_of(ends, &graph.parts).map(|part| &mut votes[part]) {
                votes[1] += i32::from(ends[0].is_none()) - i32::from(ends[1].is_none());
                if votes[0].abs() < ENOUGH_VOTES && tail != head {
                    let stated = if origin.is_lane {
                        origin.labels.to_vec()
                    } else {
                        labels.row_around(cell)
                    };
                    let position = |label| {
                        stated
                            .iter()
                            .position(|&known| known == label && label != NONE)
                    };
                    votes[0] += match [position(tail), position(head)] {
                        [Some(tail), Some(head)] => (head as i32 - tail as i32).signum(),
                        [Some(0), None] | [None, Some(1)] if origin.is_lane => 1,
                        [Some(1), None] | [None, Some(0)] if origin.is_lane => -1,
                        _ => 0,
                    };
                }
            }
            let is_unnamed = !origin.is_lane || origin.labels.contains(&NONE);
            if is_unnamed && is_telling(tail) && is_telling(head) {
                takes_ends.push(origins.len());
            }
            origins.push(origin);
        }
    }

    let is_turned = |part: usize| votes[part] < [0, 0];
    for ends in &mut graph.ends {
        if part_of(*ends, &graph.parts).is_some_and(is_turned) {
            ends.reverse();
        }
    }
    for (supply, _) in graph
        .supplies
        .iter_mut()
        .zip(&graph.parts)
        .filter(|(_, part)| is_turned(**part as usize))
    {
        *supply = -&*supply;
    }
    for variable in takes_ends {
        (origins[variable].labels, origins[variable].is_lane) =
            (end_labels(graph.ends[variable]), true);
    }
    origins
}
