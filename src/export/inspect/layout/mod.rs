//! Places the nodes, arcs and labels of a [`Sketch`], in points, with y growing downwards.

mod curve;
mod fixed;
mod layers;
mod order;
mod ranks;
mod sides;
mod springs;

use std::collections::VecDeque;

pub(crate) use curve::{Curve, Point};

use super::sketch::{Arrangement, Sketch, SketchArc, SketchNode};
use crate::base::order::sort_by_wide_key;

pub(crate) const NAME_SIZE: f64 = 13.0;
pub(crate) const SMALL_SIZE: f64 = 11.0;
pub(crate) const LINE_HEIGHT: f64 = 14.0;
const MARGIN: f64 = 8.0;
/// Between parts of a network that no arc joins.
const PART_GAP: Point = Point::new(36.0, 16.0);
/// Up to this many arcs, the unused ones too are led round nodes and labels. More would crowd out
/// the flow, so they run straight, behind everything else.
const MOST_ALL_ROUTED: usize = 64;
/// Parts are set one below the other while that stays within a screen's height.
const TALLEST_STACK: f64 = 520.0;

/// The way that the flow runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Right,
    Down,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub(crate) centre: Point,
    pub(crate) size: Point,
}

/// A frame for each node of a sketch, and a curve for each arc.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) size: Point,
    pub(crate) nodes: Vec<Frame>,
    pub(crate) arcs: Vec<Curve>,
}

/// Nodes that routed arcs join, with those arcs, as indices into the sketch.
#[derive(Default)]
struct Part {
    nodes: Vec<usize>,
    arcs: Vec<usize>,
}

impl Layout {
    /// Parts that no arc joins are set in rows of about `width`. The time grows with the square of
    /// the arcs that are not faint.
    pub(crate) fn new(sketch: &Sketch, direction: Direction, width: f64) -> Self {
        let mut layout = match &sketch.arrangement {
            Arrangement::Layers => Self::of_parts(sketch, direction, width),
            Arrangement::Sides(sides) => sides::arrange(sketch, sides, width),
            Arrangement::Board(size) => fixed::board(sketch, *size, width),
            Arrangement::Squares(squares) => fixed::squares(sketch, squares),
        };
        layout.shift(Point::new(MARGIN, MARGIN));
        layout.size = layout.size + Point::new(MARGIN, MARGIN) * 2.0;
        layout
    }

    fn of_parts(sketch: &Sketch, direction: Direction, width: f64) -> Self {
        let is_routed = routed(sketch);
        let mut parts: Vec<(Part, Self)> = (parts(sketch, &is_routed).into_iter())
            .map(|part| {
                let layout = layers::arrange(sketch, &part, direction);
                (part, layout)
            })
            .collect();
        sort_by_wide_key(&mut parts, |(part, _)| std::cmp::Reverse(part.arcs.len()));
        let sizes = || parts.iter().map(|(_, layout)| layout.size + PART_GAP);
        let is_stacked = sizes().map(|size| size.y).sum::<f64>() <= TALLEST_STACK;
        let width = sizes().fold(if is_stacked { 0.0 } else { width }, |most, size| {
            most.max(size.x)
        });

        let mut whole = Self {
            size: Point::default(),
            nodes: vec![Frame::default(); sketch.nodes.len()],
            arcs: vec![Curve::default(); sketch.arcs.len()],
        };
        let mut corner = Point::default();
        for (part, mut layout) in parts {
            if corner.x + layout.size.x > width {
                corner = Point::new(0.0, whole.size.y + PART_GAP.y);
            }
            layout.shift(corner);
            whole.size = whole.size.max(corner + layout.size);
            corner.x += layout.size.x + PART_GAP.x;
            for (node, frame) in part.nodes.into_iter().zip(layout.nodes) {
                whole.nodes[node] = frame;
            }
            for (arc, curve) in part.arcs.into_iter().zip(layout.arcs) {
                whole.arcs[arc] = curve;
            }
        }
        for ((sketched, curve), is_routed) in sketch.arcs.iter().zip(&mut whole.arcs).zip(is_routed)
        {
            if !is_routed {
                *curve =
                    Curve::straight(whole.nodes[sketched.tail], whole.nodes[sketched.head], 0.0);
            }
        }
        whole
    }

    fn shift(&mut self, by: Point) {
        for frame in &mut self.nodes {
            frame.centre = frame.centre + by;
        }
        for curve in &mut self.arcs {
            curve.map(|point| point + by);
        }
    }
}

/// Which arcs the layers must make space for. In a large network those are the ones that stand out,
/// and one faint arc for each node that they do not reach, to give it a position near a neighbour.
fn routed(sketch: &Sketch) -> Vec<bool> {
    let is_small = sketch.arcs.len() <= MOST_ALL_ROUTED;
    let mut is_routed: Vec<bool> = sketch
        .arcs
        .iter()
        .map(|sketched| is_small || !sketched.is_faint())
        .collect();
    let mut is_placed = vec![false; sketch.nodes.len()];
    let mut incident = vec![Vec::new(); sketch.nodes.len()];
    for (arc, sketched) in sketch.arcs.iter().enumerate() {
        for (end, other) in [
            (sketched.tail, sketched.head),
            (sketched.head, sketched.tail),
        ] {
            is_placed[end] |= is_routed[arc];
            incident[end].push((arc, other));
        }
    }
    let mut queue: VecDeque<usize> = (0..is_placed.len())
        .filter(|&node| is_placed[node])
        .collect();
    while let Some(node) =
        (queue.pop_front()).or_else(|| is_placed.iter().position(|&is_placed| !is_placed))
    {
        is_placed[node] = true;
        for &(arc, other) in &incident[node] {
            if !std::mem::replace(&mut is_placed[other], true) {
                is_routed[arc] = true;
                queue.push_back(other);
            }
        }
    }
    is_routed
}

fn parts(sketch: &Sketch, is_routed: &[bool]) -> Vec<Part> {
    let routed = || (sketch.arcs.iter().enumerate()).filter(|&(arc, _)| is_routed[arc]);
    let mut leaders: Vec<usize> = (0..sketch.nodes.len()).collect();
    for (_, sketched) in routed() {
        let [one, other] = [sketched.tail, sketched.head].map(|end| leaders[end]);
        for leader in leaders
            .iter_mut()
            .filter(|leader| **leader == one.max(other))
        {
            *leader = one.min(other);
        }
    }
    let mut parts: Vec<Part> = leaders.iter().map(|_| Part::default()).collect();
    for (node, &leader) in leaders.iter().enumerate() {
        parts[leader].nodes.push(node);
    }
    for (arc, sketched) in routed() {
        parts[leaders[sketched.tail]].arcs.push(arc);
    }
    parts.retain(|part| !part.nodes.is_empty());
    parts
}

/// The reader's font is not known, so these are the widths of DejaVu Sans, the widest common one.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    let width = |character: char| match character {
        ' ' | '.' | ',' | ':' | '/' | '(' | ')' | '-' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' => 0.35,
        '\u{2066}'..='\u{2069}' => 0.0,
        'm' | 'w' | 'M' | 'W' | '@' | '\u{2000}'.. => 1.0,
        _ if character.is_uppercase() => 0.72,
        _ => 0.63,
    };
    text.chars().map(width).sum::<f64>() * size
}

fn node_size(node: &SketchNode) -> Point {
    let notes = node.notes.iter().map(|note| text_width(note, SMALL_SIZE));
    let name = node.name.lines().map(|line| text_width(line, NAME_SIZE));
    let width = name.chain(notes).fold(0.0, f64::max);
    let lines = node.name.lines().count().max(1) + node.notes.len();
    Point::new(width.max(14.0) + 16.0, lines as f64 * LINE_HEIGHT + 12.0)
}

fn label_size(sketch: &Sketch, sketched: &SketchArc) -> Option<Point> {
    let widths = sketched
        .busiest_label
        .iter()
        .chain([&sketched.label])
        .map(|text| text_width(text, SMALL_SIZE));
    (sketch.has_label(sketched)).then(|| Point::new(widths.fold(0.0, f64::max), LINE_HEIGHT))
}
