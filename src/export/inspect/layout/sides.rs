//! Rows on the left and columns on the right, with each label beside its row.

use super::order::{self, Neighbours};
use super::{Curve, Frame, LINE_HEIGHT, Layout, Point, label_size, node_size};
use crate::base::order::sort_by_wide_key;
use crate::export::inspect::sketch::{Sketch, SketchArc};

/// The space for an arc where it meets a row, which holds a label, and where it meets a column.
const PORT_PITCH: [f64; 2] = [LINE_HEIGHT + 7.0, 9.0];
const NODE_GAP: f64 = 10.0;
/// The least space for the arcs to cross in. It grows with the picture's height.
const LEAST_CROSSING: f64 = 70.0;

/// `sides` has 0 for each row and 1 for each column. The picture spreads as far as `width` allows.
pub(super) fn arrange(sketch: &Sketch, sides: &[usize], width: f64) -> Layout {
    let ends = |sketched: &SketchArc| match sides[sketched.tail] {
        0 => [sketched.tail, sketched.head],
        _ => [sketched.head, sketched.tail],
    };
    // Only labelled arcs have ports of their own; the others share the middle one.
    let mut ports = vec![Vec::new(); sides.len()];
    let mut neighbours = vec![Neighbours::default(); sides.len()];
    for (arc, sketched) in sketch.arcs.iter().enumerate() {
        let [row, column] = ends(sketched);
        for (node, other) in [(row, column), (column, row)] {
            ports[node].extend(sketch.has_label(sketched).then_some((arc, other)));
            neighbours[node][sides[other]].extend((!sketched.is_faint()).then_some((other, 1)));
        }
    }
    // The file's order is worth a few crossings.
    let mut layers = order::untangle(sides, &neighbours, false);
    layers.resize(2, Vec::new());

    let sizes: Vec<Point> = sketch.nodes.iter().map(node_size).collect();
    let height =
        |node: usize| (sizes[node].y).max(PORT_PITCH[sides[node]] * ports[node].len() as f64);
    let [widths, heights] = [
        [0, 1].map(|side| {
            layers[side]
                .iter()
                .map(|&node| sizes[node].x)
                .fold(0.0, f64::max)
        }),
        [0, 1].map(|side| {
            layers[side]
                .iter()
                .map(|&node| height(node) + NODE_GAP)
                .sum()
        }),
    ];
    let tallest = heights[0].max(heights[1]);
    let labels = sketch
        .arcs
        .iter()
        .filter_map(|sketched| label_size(sketch, sketched));
    let stubs = [
        labels.fold(0.0, |most, size| size.x.max(most)) + 16.0,
        Curve::TIP + 1.0,
    ];
    let fixed = widths[0] + stubs[0] + stubs[1] + widths[1];
    let crossing = (width - fixed).clamp(LEAST_CROSSING, LEAST_CROSSING + tallest / 3.0);

    let mut nodes = vec![Frame::default(); sides.len()];
    for (side, x) in [
        (0, widths[0] / 2.0),
        (1, fixed + crossing - widths[1] / 2.0),
    ] {
        // The shorter side is spread over the height of the taller.
        let gap = NODE_GAP + (tallest - heights[side]) / layers[side].len() as f64;
        let mut top = gap / 2.0;
        for &node in &layers[side] {
            let size = Point::new(widths[side], height(node));
            let centre = Point::new(x, top + size.y / 2.0);
            (nodes[node], top) = (Frame { centre, size }, top + size.y + gap);
        }
    }
    let level = |node: usize| nodes[node].centre.y;
    let port = |node: usize, position: usize, count: usize| {
        let steps = position as f64 - count.saturating_sub(1) as f64 / 2.0;
        level(node) + steps * PORT_PITCH[sides[node]]
    };
    let middle = |node: usize| port(node, ports[node].len() / 2, ports[node].len());
    let mut levels: Vec<[f64; 2]> = sketch
        .arcs
        .iter()
        .map(|sketched| ends(sketched).map(middle))
        .collect();
    for (node, ports) in ports.iter_mut().enumerate() {
        sort_by_wide_key(ports, |port| level(port.1));
        for (position, &(arc, _)) in ports.iter().enumerate() {
            levels[arc][sides[node]] = port(node, position, ports.len());
        }
    }

    let draw = |(sketched, [from, to]): (&SketchArc, [f64; 2])| {
        let bend = widths[0] + stubs[0];
        let mut curve = Curve::starting_at(Point::new(widths[0], from));
        curve.line_to(Point::new(bend, from));
        curve.slope_to(Point::new(bend + crossing, to));
        curve.line_to(Point::new(bend + crossing + stubs[1], to));
        let label = Point::new(bend - stubs[0] / 2.0 + 2.0, from - LINE_HEIGHT / 2.0 - 3.5);
        curve.label = sketch.has_label(sketched).then_some(label);
        if sides[sketched.tail] == 0 {
            curve
        } else {
            curve.reversed()
        }
    };
    Layout {
        size: Point::new(fixed + crossing, tallest),
        arcs: sketch.arcs.iter().zip(levels).map(draw).collect(),
        nodes,
    }
}
