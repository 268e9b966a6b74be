//! Draws one connected part in layers. Everything here runs to the right, and is transposed at the
//! end if it should run down.
//!
//! Nodes stand in the even layers. An arc has an item in each layer that it passes, and one of
//! those makes clearance for its label. Lines are level within a layer and bend only between two, so
//! none crosses a node or a label.

use super::order::{self, Neighbours};
use super::ranks::{self, Tie};
use super::springs::Springs;
use super::{Curve, Direction, Frame, Layout, Part, Point, label_size, node_size};
use crate::base::order::sort_by_wide_key;
use crate::export::inspect::sketch::Sketch;

/// The clearance for each arc along the side of a node, which grows to give it, up to the limit.
const PORT_PITCH: f64 = 9.0;
const LONGEST_SIDE: f64 = 110.0;
/// The least and the most between two layers. Steep lines get more, or they would run together.
const LAYER_GAP: [f64; 2] = [14.0, 110.0];
const GAP_PER_RISE: f64 = 0.25;
/// A line is charged again for each of these rises that it passes, which centres a node among its
/// neighbours where a flat rate would leave it level with one.
const RISES: [i64; 4] = [0, 14, 40, 100];

/// A node, or an arc where it passes a layer.
#[derive(Clone, Copy)]
struct Item {
    layer: usize,
    width: f64,
    /// The clearance that it needs above and below its line.
    clearance: [f64; 2],
}

/// The items that an arc passes, with both its nodes, from left to right where it leads anywhere.
struct Chain {
    items: Vec<usize>,
    is_reversed: bool,
    /// The item with its label, and how far below the line the label's centre is.
    label: Option<(usize, f64)>,
}

struct Drawing {
    items: Vec<Item>,
    sizes: Vec<Point>,
    chains: Vec<Chain>,
    neighbours: Vec<Neighbours>,
}

pub(super) fn arrange(sketch: &Sketch, part: &Part, direction: Direction) -> Layout {
    let turn = |point: Point| match direction {
        Direction::Right => point,
        Direction::Down => point.transposed(),
    };
    let arcs = || part.arcs.iter().map(|&arc| &sketch.arcs[arc]);
    let local = |node| part.nodes.partition_point(|&other| other < node);
    let ties: Vec<Tie> = arcs()
        .map(|sketched| Tie {
            ends: match sketched.is_reverse() {
                true => [sketched.head, sketched.tail].map(local),
                false => [sketched.tail, sketched.head].map(local),
            },
            is_faint: sketched.is_faint() && !sketch.labels_all(),
        })
        .collect();
    let sizes = (part.nodes.iter()).map(|&node| turn(node_size(&sketch.nodes[node])));
    let mut drawing = Drawing::new(&ranks::assign(part.nodes.len(), &ties), sizes.collect());
    for (sketched, tie) in arcs().zip(&ties) {
        let label = label_size(sketch, sketched).map(turn);
        drawing.add_arc(
            [sketched.tail, sketched.head].map(local),
            *tie,
            label,
            direction,
        );
    }
    drawing.widen_nodes();
    let mut layout = drawing.lay_out();
    layout.size = turn(layout.size);
    for frame in &mut layout.nodes {
        (frame.centre, frame.size) = (turn(frame.centre), turn(frame.size));
    }
    layout.arcs.iter_mut().for_each(|curve| curve.map(turn));
    layout
}

impl Drawing {
    fn new(ranks: &[usize], sizes: Vec<Point>) -> Self {
        let item = |(rank, size): (&usize, &Point)| Item {
            layer: 2 * rank,
            width: size.x,
            clearance: [0.0; 2],
        };
        Self {
            items: ranks.iter().zip(&sizes).map(item).collect(),
            neighbours: vec![Neighbours::default(); sizes.len()],
            sizes,
            chains: Vec::new(),
        }
    }

    fn add_arc(
        &mut self,
        mut ends: [usize; 2],
        tie: Tie,
        label: Option<Point>,
        direction: Direction,
    ) {
        let is_reversed = self.items[ends[0]].layer > self.items[ends[1]].layer;
        sort_by_wide_key(&mut ends, |&end| self.items[end].layer);
        let [first, last] = ends.map(|end| self.items[end].layer);
        // An arc within a layer goes out to the next, and turns back.
        let passed = first + 1..last.max(first + 2);
        let mut chain = Chain {
            items: vec![ends[0]],
            is_reversed,
            label: None,
        };
        for layer in passed {
            let mut item = Item {
                layer,
                width: 0.0,
                clearance: [if tie.is_faint { 2.5 } else { 6.0 }; 2],
            };
            if let Some(size) = label.filter(|_| layer == first + 1) {
                // Labels go above a level line, and to the right of an upright one.
                let (side, sign) = [(0, -1.0), (1, 1.0)][usize::from(direction == Direction::Down)];
                (item.width, item.clearance) = (size.x, [7.0; 2]);
                item.clearance[side] += size.y;
                chain.label = Some((self.items.len(), sign * (size.y / 2.0 + 5.5)));
            }
            chain.items.push(self.items.len());
            self.items.push(item);
            self.neighbours.push(Neighbours::default());
        }
        chain.items.push(ends[1]);
        for pair in chain.items.windows(2) {
            let mut pair = [pair[0], pair[1]];
            sort_by_wide_key(&mut pair, |&item| self.items[item].layer);
            self.neighbours[pair[0]][1].push((pair[1], tie.weight()));
            self.neighbours[pair[1]][0].push((pair[0], tie.weight()));
        }
        self.chains.push(chain);
    }

    fn widen_nodes(&mut self) {
        for (node, size) in self.sizes.iter_mut().enumerate() {
            let ports = self.neighbours[node].iter().map(Vec::len).max();
            let side = (ports.unwrap_or(0) + 1) as f64 * PORT_PITCH;
            size.y = size.y.max(side.min(LONGEST_SIDE));
            self.items[node].clearance = [size.y / 2.0 + 7.0; 2];
        }
    }

    /// The height of each item's line.
    fn levels(&self, layers: &[Vec<usize>]) -> Vec<f64> {
        let mut springs = Springs::new(self.items.len());
        for pair in layers.iter().flat_map(|layer| layer.windows(2)) {
            let gap = self.items[pair[0]].clearance[1] + self.items[pair[1]].clearance[0];
            springs.separate(pair[0], pair[1], gap.ceil() as i64);
        }
        for (item, [_, onward]) in self.neighbours.iter().enumerate() {
            for &(next, weight) in onward {
                // A long arc is easiest to follow if it is level between its ends.
                let is_inner = item.min(next) >= self.sizes.len();
                for rise in RISES {
                    let weight = weight * if is_inner && rise == 0 { 6 } else { 1 };
                    springs.pull(item, next, [-rise, rise], weight);
                }
            }
        }
        let levels: Vec<f64> = (springs.settle().iter().map(|&level| level as f64)).collect();
        let tops = levels.iter().zip(&self.items);
        let top = tops.fold(f64::MAX, |top, (level, item)| {
            top.min(level - item.clearance[0])
        });
        levels.iter().map(|level| level - top).collect()
    }

    /// Where each layer starts and ends.
    fn bands(&self, layers: &[Vec<usize>], levels: &[f64]) -> Vec<[f64; 2]> {
        let mut left = 0.0;
        let band = |(index, layer): (usize, &Vec<usize>)| {
            let mut width = (layer.iter().map(|&item| self.items[item].width)).fold(0.0, f64::max);
            if index % 2 == 0 {
                width += 2.0 * (Curve::TIP + 1.0);
            }
            let rises = layer.iter().flat_map(|&item| {
                let onward = self.neighbours[item][1].iter();
                onward.map(move |next| (levels[item] - levels[next.0]).abs())
            });
            let gap = LAYER_GAP[0] + GAP_PER_RISE * rises.fold(0.0, f64::max);
            let band = [left, left + width];
            left += width + gap.min(LAYER_GAP[1]);
            band
        };
        layers.iter().enumerate().map(band).collect()
    }

    /// The height at which each chain leaves its first node and meets its last.
    fn ports(&self, levels: &[f64]) -> Vec<[f64; 2]> {
        let mut sides = vec![[Vec::new(), Vec::new()]; self.sizes.len()];
        for (index, Chain { items, .. }) in self.chains.iter().enumerate() {
            let last = items.len() - 1;
            for (end, node, next) in [(0, items[0], items[1]), (1, items[last], items[last - 1])] {
                let side = usize::from(self.items[next].layer > self.items[node].layer);
                sides[node][side].push((levels[next], index, end));
            }
        }
        let mut ports = vec![[0.0; 2]; self.chains.len()];
        for (node, sides) in sides.iter_mut().enumerate() {
            for side in sides {
                sort_by_wide_key(side, |port| port.0);
                let pitch = (self.sizes[node].y / (side.len() + 1) as f64).min(1.5 * PORT_PITCH);
                let first = levels[node] - pitch * (side.len() as f64 - 1.0) / 2.0;
                for (position, &(_, chain, end)) in side.iter().enumerate() {
                    ports[chain][end] = first + pitch * position as f64;
                }
            }
        }
        ports
    }

    fn lay_out(&self) -> Layout {
        let layer_of: Vec<usize> = self.items.iter().map(|item| item.layer).collect();
        let layers = order::untangle(&layer_of, &self.neighbours, true);
        let levels = self.levels(&layers);
        let bands = self.bands(&layers, &levels);
        let band = |item: usize| bands[layer_of[item]];
        let centre = |item: usize| Point::new((band(item)[0] + band(item)[1]) / 2.0, levels[item]);
        let border = |node: usize, sign: f64| centre(node).x + sign * self.sizes[node].x / 2.0;

        let draw = |(chain, [start, end]): (&Chain, [f64; 2])| {
            let [first, ref passed @ .., last] = chain.items[..] else {
                unreachable!("a chain has two ends");
            };
            let mut curve = Curve::starting_at(Point::new(border(first, 1.0), start));
            curve.line_to(Point::new(band(first)[1], start));
            let mut label_shift = Point::default();
            if layer_of[first] == layer_of[last] {
                // It turns at the near side of the next layer, and its label stands beyond.
                let turn = Point::new(band(passed[0])[0] - 3.0, levels[passed[0]]);
                let (reach, back) = (turn.x - band(first)[1], Point::new(band(first)[1], end));
                let towards = |level: f64| Point::new(turn.x, (turn.y + 2.0 * level) / 3.0);
                let lead = Point::new(reach / 2.0, 0.0);
                let from = curve.end();
                (curve.points).extend([from + lead, towards(start), turn]);
                (curve.points).extend([towards(end), back + lead, back]);
                curve.line_to(Point::new(border(last, 1.0), end));
                label_shift.y = -chain.label.map_or(0.0, |label| label.1.signum() * 4.0);
            } else {
                for &item in passed {
                    curve.slope_to(Point::new(band(item)[0], levels[item]));
                    curve.line_to(Point::new(band(item)[1], levels[item]));
                }
                curve.slope_to(Point::new(band(last)[0], end));
                curve.line_to(Point::new(border(last, -1.0), end));
            }
            let label = |(item, below)| centre(item) + Point::new(0.0, below) + label_shift;
            curve.label = chain.label.map(label);
            match chain.is_reversed {
                true => curve.reversed(),
                false => curve,
            }
        };
        let bottoms = levels.iter().zip(&self.items);
        Layout {
            size: Point::new(
                bands.last().map_or(0.0, |band| band[1]),
                bottoms.fold(0.0, |most, (level, item)| {
                    item.clearance[1].max(most - level) + level
                }),
            ),
            nodes: (self.sizes.iter().enumerate())
                .map(|(node, &size)| Frame {
                    centre: centre(node),
                    size,
                })
                .collect(),
            arcs: (self.chains.iter().zip(self.ports(&levels)).map(draw)).collect(),
        }
    }
}
