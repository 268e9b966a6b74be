//! A board as SVG: its queens, their targets, and an arrow for each pair.

use std::fmt::Write;

use super::network::{arc, text};
use crate::board::Board;
use crate::export::inspect::layout::{Curve, Frame, Point};
use crate::export::inspect::sketch::Link;

/// Squares are this large while the board stays within the second size.
const SQUARE: f64 = 64.0;
const LARGEST: f64 = 400.0;
/// Smaller squares than this get no numbers and no chequering.
const LEAST_SQUARE: f64 = 14.0;
const RULER: f64 = 20.0;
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

/// Draws the `pairs`, whose tails are queens' rows and whose heads are targets' rows, from 0.
pub(super) fn figure(board: &Board, pairs: &[Link]) -> String {
    let size = board.size();
    let largest = if size as f64 * LEAST_SQUARE > LARGEST {
        2.0 * LARGEST
    } else {
        LARGEST
    };
    let square = SQUARE.min(largest / size as f64);
    let (side, piece) = (square * size as f64, square.max(6.0));
    let at = |row: usize, column: u32| {
        let steps = Point::new(f64::from(column) - 0.5, row as f64 + 0.5);
        Point::new(RULER, RULER) + steps * square
    };
    let queen = |row: usize| at(row, board.queens()[row]);
    let target = |row: usize| at(row, board.targets()[row]);

    let full = side + RULER + 4.0;
    let mut svg = format!(
        r#"<figure><svg class="board" role="img" aria-label="The board" viewBox="0 0 {full:.0} {full:.0}" width="{full:.0}"><rect class="floor" x="{RULER}" y="{RULER}" width="{side:.1}" height="{side:.1}"/>"#
    );
    if square >= LEAST_SQUARE {
        let mut dark = String::new();
        for line in 0..size {
            let (middle, number) = (at(line, line as u32 + 1).x, (line + 1).to_string());
            svg += &text("ruler", Point::new(middle, RULER / 2.0), &number);
            svg += &text("ruler", Point::new(RULER / 2.0, middle), &number);
            for column in (1 + (line + 1) % 2..=size).step_by(2) {
                let corner = at(line, column as u32) - Point::new(square, square) * 0.5;
                _ = write!(dark, "M{corner}h{square:.1}v{square:.1}h-{square:.1}z");
            }
        }
        _ = write!(svg, r#"<path class="dark" d="{dark}"/>"#);
    }
    let rows = |row: fn(&Link) -> usize| {
        let mut rows: Vec<usize> = pairs.iter().map(row).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    };
    for Point { x, y } in rows(|link| link.head).into_iter().map(target) {
        let radius = 0.37 * piece;
        _ = write!(
            svg,
            r#"<circle class="target" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#
        );
    }
    for link in pairs {
        let frame = |centre, share: f64| Frame {
            centre,
            size: Point::new(piece, piece) * share,
        };
        let (from, to) = (queen(link.tail), target(link.head));
        if from != to {
            let curve = Curve::straight(frame(from, 0.4), frame(to, 0.15), 0.0);
            svg += &arc(link, &curve, true, &link.label);
        }
    }
    for centre in rows(|link| link.tail).into_iter().map(queen) {
        let corners = CROWN.map(|(x, y)| (centre + Point::new(x, y) * (0.52 * piece)).to_string());
        _ = write!(svg, r#"<path class="queen" d="M{}z"/>"#, corners.join(" "));
    }
    svg + "</svg></figure>"
}
