//! A board: its queens, their targets, and an arrow for each pair.

use std::collections::BTreeSet;

use super::network::arrow;
use super::{Drawing, Figure, Group, disc, polyline, rectangle, square};
use crate::base::NodeId;
use crate::board::Board;
use crate::export::inspect::layout::{Curve, Point};
use crate::export::inspect::sketch::SketchArc;

/// Squares are this large while the board stays within the second size.
const SQUARE: f64 = 64.0;
const LARGEST: f64 = 400.0;
/// Smaller squares than this get no numbers and no chequering.
const LEAST_SQUARE: f64 = 14.0;
/// Holds the numbers of the rows and columns.
const MARGIN: f64 = 20.0;
/// A crown within a square of side 1 about the origin.
const CROWN: [(f64, f64); 7] = [
    (-0.4, 0.4),
    (-0.5, -0.3),
    (-0.2, 0.0),
    (0.0, -0.45),
    (0.2, 0.0),
    (0.5, -0.3),
    (0.4, 0.4),
];

/// Draws the `pairs`, whose ends are nodes of the board's network.
pub(in crate::export::report) fn board(board: &Board, pairs: &[SketchArc]) -> Figure {
    let size = board.size();
    let is_large = size as f64 * LEAST_SQUARE > LARGEST;
    let pitch = SQUARE.min(if is_large { 2.0 } else { 1.0 } * LARGEST / size as f64);
    let (side, piece) = (pitch * size as f64, pitch.max(6.0));
    let corner = Point::new(MARGIN, MARGIN);
    let at = |row: usize, column: usize| {
        corner + Point::new(column as f64 + 0.5, row as f64 + 0.5) * pitch
    };
    let centre = |node: usize| {
        let (row, columns) = (
            (node - 1) % size,
            [board.queens(), board.targets()][(node - 1) / size],
        );
        at(row, columns[row] as usize - 1)
    };

    let whole = square(corner + Point::new(side, side) * 0.5, side);
    let mut floor = Group::new("").path("floor", rectangle(whole, 0.0));
    if pitch >= LEAST_SQUARE {
        let mut dark = String::new();
        for line in 0..size {
            let (middle, number) = (at(line, line).x, (line + 1).to_string());
            floor = floor.text("coordinate", Point::new(middle, MARGIN / 2.0), &number);
            floor = floor.text("coordinate", Point::new(MARGIN / 2.0, middle), &number);
            for column in ((line + 1) % 2..size).step_by(2) {
                dark += &rectangle(square(at(line, column), pitch), 0.0);
            }
        }
        floor = floor.path("dark", dark);
    }
    let mut drawing = Drawing::new(
        "board",
        "The board",
        corner + Point::new(side + 4.0, side + 4.0),
    );
    drawing.groups.push(floor);

    let id = |node: usize| NodeId(node as u32);
    let named = |node: usize| Group::new("node").about(&[id(node)], board.node_name(id(node)));
    let ends: BTreeSet<usize> = pairs
        .iter()
        .flat_map(|pair| [pair.tail, pair.head])
        .collect();
    for &target in ends.range(size + 1..) {
        drawing
            .groups
            .push(named(target).path("goal", disc(centre(target), 0.37 * piece)));
    }
    for pair in pairs
        .iter()
        .filter(|pair| centre(pair.tail) != centre(pair.head))
    {
        let [from, to] = [(pair.tail, 0.4), (pair.head, 0.15)]
            .map(|(end, share)| square(centre(end), piece * share));
        let ends = [pair.tail, pair.head].map(id);
        let title = ends.map(|end| board.node_name(end)).join(" → ");
        drawing
            .groups
            .push(arrow(pair, &Curve::straight(from, to, 0.0), true).about(&ends, title));
    }
    for &queen in ends.range(..=size) {
        let corners = CROWN.map(|(x, y)| centre(queen) + Point::new(x, y) * (0.52 * piece));
        drawing
            .groups
            .push(named(queen).path("queen", polyline(&corners) + "z"));
    }
    drawing.figure(is_large)
}
