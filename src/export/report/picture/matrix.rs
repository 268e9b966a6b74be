//! A heat map of the costs between rows and columns, with a dot for each pair in use.

use super::{Drawing, Figure, Group, Key, LEAST_SCALE, disc, rectangle, square};
use crate::base::clipped;
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, NodeId, isolated};
use crate::export::inspect::layout::{Frame, Point, SMALL_SIZE, text_width};
use crate::problem::{Answer, Optimum};

/// More rows or columns make cells too small to tell apart on one screen.
const MOST_ON_A_SIDE: usize = 200;
const CELL: f64 = 14.0;
const SHADES: usize = 5;
const LONGEST_NAME: usize = 40;

/// The map and its legend, unless a side is too long.
pub(in crate::export::report) fn heat_map(
    answer: &Answer,
    optimum: &Optimum,
    is_row: &[bool],
) -> Option<(Figure, Vec<Key>)> {
    let (problem, network) = (&answer.problem, &answer.problem.model.network);
    if network.node_count() > 2 * MOST_ON_A_SIDE || network.arc_count() == 0 {
        return None;
    }
    // The rows and the columns, and each node's position among its own.
    let (mut sides, mut positions) = ([Vec::new(), Vec::new()], Vec::new());
    for node in network.nodes() {
        let side = &mut sides[usize::from(!is_row[node.index()])];
        positions.push(side.len() as f64);
        side.push(node);
    }
    if sides.iter().any(|side| side.len() > MOST_ON_A_SIDE) {
        return None;
    }
    let label = |node: NodeId| match problem.names.name(node) {
        name if name.chars().count() <= LONGEST_NAME => isolated(&name),
        name => format!(
            "{} #{}",
            isolated(&clipped(&name, LONGEST_NAME)),
            positions[node.index()] + 1.0
        ),
    };
    let [left, top] = sides.each_ref().map(|side| {
        side.iter().fold(0.0, |most, &node| {
            text_width(&label(node), SMALL_SIZE).max(most)
        }) + 10.0
    });
    let corner = Point::new(left, top);
    let size = corner + Point::new(sides[1].len() as f64, sides[0].len() as f64) * CELL;
    let middle = |node: NodeId| (positions[node.index()] + 0.5) * CELL;
    let centre = |arc| corner + Point::new(middle(network.head(arc)), middle(network.tail(arc)));
    let mut drawing = Drawing::new(
        "matrix",
        "A heat map of the costs, with the pairs in use",
        size + Point::new(6.0, 6.0),
    );
    drawing.scales[1] = LEAST_SCALE;

    // About equally many cells get each shade, and equal costs get the same.
    let mut arcs: Vec<ArcId> = network.arcs().collect();
    let cost = |arc: ArcId| problem.model.cost(arc);
    sort_by_wide_key(&mut arcs, |&arc| cost(arc));
    let (mut keys, mut rest) = (Vec::new(), &arcs[..]);
    for shade in (1..=SHADES).rev() {
        let Some(&last) = rest.get(rest.len().div_ceil(shade).saturating_sub(1)) else {
            break;
        };
        let cells;
        (cells, rest) = rest.split_at(rest.partition_point(|&arc| cost(arc) <= cost(last)));
        let shaded = |commands| {
            Group::new("")
                .width(shade as f64 - 1.0)
                .path("heat", commands)
        };
        let commands = cells
            .iter()
            .map(|&arc| rectangle(square(centre(arc), CELL - 1.0), 0.0));
        drawing.groups.push(shaded(commands.collect()));
        let [best, worst] = [cells[0], last].map(|arc| problem.price(cost(arc)));
        let range = if best == worst {
            best.to_string()
        } else {
            format!("{best} to {worst}")
        };
        keys.push(Key::new(
            Some(shaded(rectangle(square(Key::CENTRE, CELL), 0.0))),
            &range,
        ));
    }

    for (side, nodes) in sides.iter().enumerate() {
        for &node in nodes {
            let (band, class, anchor) = match side {
                0 => (
                    Frame {
                        centre: Point::new(left / 2.0, top + middle(node)),
                        size: Point::new(left, CELL),
                    },
                    "name before",
                    Point::new(left - 4.0, top + middle(node)),
                ),
                _ => (
                    Frame {
                        centre: Point::new(left + middle(node), top / 2.0),
                        size: Point::new(CELL, top),
                    },
                    "name upright",
                    Point::new(left + middle(node), top - 8.0),
                ),
            };
            let group = Group::new("node").about(&[node], isolated(&problem.names.name(node)));
            drawing
                .groups
                .push(
                    group
                        .path("", rectangle(band, 0.0))
                        .text(class, anchor, &label(node)),
                );
        }
    }
    let flow = |arc: ArcId| optimum.flows.get(arc.index());
    let largest = network.arcs().map(flow).fold(1, i128::max) as f64;
    let painter = answer.painter(crate::problem::Subject::Problem(problem));
    for arc in answer.used_arcs(optimum) {
        let name = problem.spell(&problem.arc_phrase(arc, "→"));
        let title = format!("{name}: {}", painter.arc(arc, Some(flow(arc))).label);
        let radius = CELL * (0.22 + 0.2 * (flow(arc).max(0) as f64 / largest).sqrt());
        let group = Group::new("pair").about(&[network.tail(arc), network.head(arc)], title);
        drawing
            .groups
            .push(group.path("", disc(centre(arc), radius)));
    }
    keys.push(Key::new(
        Some(Group::new("pair").path("", disc(Key::CENTRE, 0.42 * CELL))),
        "in use",
    ));
    Some((drawing.figure(true), keys))
}
