//! Layouts in which each node has a position of its own.

use std::collections::BTreeMap;

use super::{Curve, Frame, Layout, Point, label_size, node_size};
use crate::export::inspect::sketch::{Sketch, SketchArc};

const ROW_PITCH: f64 = 40.0;
/// The level stretch at each end of an arc between a queen and a target, which holds its label.
const STUB: f64 = 28.0;
/// The space between squares, and between two arcs that meet one node.
const SQUARE_GAP: f64 = 24.0;
const LANE: f64 = 8.0;

fn largest_node(sketch: &Sketch) -> Point {
    (sketch.nodes.iter().map(node_size)).fold(Point::default(), Point::max)
}

/// Four columns, which spread as far as `width` allows.
pub(super) fn board(sketch: &Sketch, size: usize, width: f64) -> Layout {
    let sizes: Vec<Point> = sketch.nodes.iter().map(node_size).collect();
    let inner = sizes[1..=2 * size]
        .iter()
        .fold(Point::default(), |most, &size| most.max(size));
    let widths = [sizes[0].x, inner.x, inner.x, sizes[2 * size + 1].x];
    let height = size as f64 * ROW_PITCH;
    let spare = (width - widths.iter().sum::<f64>()).clamp(130.0, 220.0 + height / 2.0);
    let gaps = [0.22, 0.56, 0.22, 0.0].map(|share| share * spare);
    let left = |column: usize| (0..column).map(|at| widths[at] + gaps[at]).sum::<f64>();
    let frame = |node: usize| {
        let (column, y, size) = match node {
            0 => (0, height / 2.0, sizes[node]),
            _ if node > 2 * size => (3, height / 2.0, sizes[node]),
            _ => {
                let row = (node - 1) % size;
                (1 + (node - 1) / size, (row as f64 + 0.5) * ROW_PITCH, inner)
            }
        };
        let centre = Point::new(left(column) + widths[column] / 2.0, y);
        Frame { centre, size }
    };
    let nodes: Vec<Frame> = (0..sizes.len()).map(frame).collect();
    let draw = |sketched: &SketchArc| {
        let [tail, head] = [nodes[sketched.tail], nodes[sketched.head]];
        let heading = Point::new((head.centre.x - tail.centre.x).signum(), 0.0);
        let label = label_size(sketch, sketched);
        let is_inner = [sketched.tail, sketched.head]
            .iter()
            .all(|end| (1..=2 * size).contains(end));
        // A reverse edge runs below the others, and has its label below it.
        let (lane, rise) = if sketched.is_reverse() {
            (LANE, -10.0)
        } else {
            (0.0, 10.0)
        };
        let start = tail.centre + heading * (tail.size.x / 2.0) + Point::new(0.0, lane);
        let end = head.centre - heading * (head.size.x / 2.0) + Point::new(0.0, lane);
        let mut curve = Curve::starting_at(start);
        curve.line_to(start + heading * if is_inner { STUB } else { Curve::TIP });
        curve.slope_to(end - heading * (Curve::TIP + 1.0));
        curve.line_to(end);
        curve.label =
            label.map(|size| start + heading * (size.x / 2.0 + 16.0) - Point::new(0.0, rise));
        curve
    };
    Layout {
        size: Point::new(left(4), height.max(sizes[0].y)),
        arcs: sketch.arcs.iter().map(draw).collect(),
        nodes,
    }
}

/// Each node at its row and column, counted from 1.
pub(super) fn squares(sketch: &Sketch, squares: &[(u32, u32)]) -> Layout {
    let size = largest_node(sketch);
    let pitch = size + Point::new(SQUARE_GAP, SQUARE_GAP);
    let (top, left) = (squares.iter()).fold((u32::MAX, u32::MAX), |(top, left), &(row, column)| {
        (top.min(row), left.min(column))
    });
    let frame = |&(row, column): &(u32, u32)| {
        let corner = Point::new(
            f64::from(column - left) * pitch.x,
            f64::from(row - top) * pitch.y,
        );
        let centre = corner + size * 0.5;
        Frame { centre, size }
    };
    let nodes: Vec<Frame> = squares.iter().map(frame).collect();
    let mut lanes = BTreeMap::new();
    let draw = |sketched: &SketchArc| {
        let lane = lanes.entry((sketched.tail, sketched.head)).or_insert(-0.5);
        *lane += 1.0;
        let mut curve = Curve::straight(nodes[sketched.tail], nodes[sketched.head], *lane * LANE);
        let (start, end) = (curve.points[0], curve.end());
        let beside = (start + end) * 0.5 + (end - start).unit().normal() * 11.0;
        curve.label = sketch.has_label(sketched).then_some(beside);
        curve
    };
    Layout {
        size: (nodes.iter()).fold(size, |most, frame| most.max(frame.centre + size * 0.5)),
        arcs: sketch.arcs.iter().map(draw).collect(),
        nodes,
    }
}
