//! The pictures of a page. Each is a [`Drawing`] of paths and texts, which one template writes as
//! SVG, and to which the page's style gives colours and lines.

mod board;
mod matrix;
mod network;
mod plot;

use std::fmt::Write;

pub(super) use board::board;
pub(super) use matrix::heat_map;
pub(super) use network::{legend, network};
pub(super) use plot::Plot;

use crate::base::NodeId;
use crate::export::inspect::layout::{Frame, Point};

/// Shrunk further than this, labels cannot be read, so a picture scrolls instead.
const LEAST_SCALE: f64 = 0.72;

/// Drawings of one thing, of which the width of the screen picks one.
pub(super) struct Figure {
    pub(super) is_zoomable: bool,
    pub(super) drawings: Vec<Drawing>,
}

pub(super) struct Drawing {
    pub(super) class: &'static str,
    /// For those who cannot see it.
    pub(super) description: String,
    pub(super) size: Point,
    /// How far it is enlarged where there is space, and how far it may shrink where there is not.
    pub(super) scales: [f64; 2],
    /// Of unused arcs.
    pub(super) opacity: f64,
    pub(super) groups: Vec<Group>,
}

/// The shapes that stand for one thing, such as a node or an arc.
#[derive(Default)]
pub(super) struct Group {
    pub(super) class: String,
    /// The node that it is, or those that it joins.
    pub(super) nodes: Vec<NodeId>,
    /// The number of the arc, if steps may change it.
    pub(super) arc: Option<usize>,
    /// Of its line.
    pub(super) width: Option<f64>,
    /// What pointing at it tells.
    pub(super) title: String,
    /// Each with its class.
    pub(super) paths: Vec<(&'static str, String)>,
    /// Each with its class and the middle of its baseline.
    pub(super) texts: Vec<(&'static str, Point, String)>,
}

/// A line of a legend.
pub(super) struct Key {
    /// Says whether it is shown only with the answer, or only with a step.
    pub(super) class: &'static str,
    pub(super) sample: Option<Group>,
    pub(super) meaning: String,
}

impl Drawing {
    fn new(class: &'static str, description: &str, size: Point) -> Self {
        Self {
            class,
            description: description.to_owned(),
            size,
            scales: [1.0, 0.0],
            opacity: 1.0,
            groups: Vec::new(),
        }
    }

    pub(super) fn figure(self, is_zoomable: bool) -> Figure {
        Figure {
            is_zoomable,
            drawings: vec![self],
        }
    }
}

impl Key {
    /// Where a sample has its middle.
    pub(super) const CENTRE: Point = Point::new(23.0, 11.0);

    pub(super) fn new(sample: Option<Group>, meaning: &str) -> Self {
        Self {
            class: "",
            sample,
            meaning: meaning.to_owned(),
        }
    }
}

impl Group {
    pub(super) fn new(class: &str) -> Self {
        Self {
            class: class.to_owned(),
            ..Self::default()
        }
    }

    /// Lets a search find it, and the pointer name it.
    pub(super) fn about(mut self, nodes: &[NodeId], title: String) -> Self {
        (self.nodes, self.title) = (nodes.to_vec(), title);
        self
    }

    pub(super) fn width(mut self, width: f64) -> Self {
        self.width = Some(width);
        self
    }

    pub(super) fn path(mut self, class: &'static str, commands: String) -> Self {
        self.paths.push((class, commands));
        self
    }

    pub(super) fn text(mut self, class: &'static str, centre: Point, text: &str) -> Self {
        // A baseline this far below the centre suits the sizes of the page.
        self.texts
            .push((class, centre + Point::new(0.0, 4.2), text.to_owned()));
        self
    }
}

/// Straight lines through `points`.
pub(super) fn polyline(points: &[Point]) -> String {
    let mut commands = String::from("M");
    for point in points {
        _ = write!(commands, "{point} ");
    }
    commands.pop();
    commands
}

/// The outline of `frame`, with corners of that `radius`.
fn rectangle(Frame { centre, size }: Frame, radius: f64) -> String {
    let start = centre - size * 0.5 + Point::new(radius, 0.0);
    let Point { x: across, y: down } = size - Point::new(radius, radius) * 2.0;
    if radius == 0.0 {
        return format!("M{start}h{across:.1}v{down:.1}h-{across:.1}z");
    }
    let corner = |x: f64, y: f64| {
        format!(
            "a{radius:.1},{radius:.1} 0 0 1 {}",
            Point::new(x, y) * radius
        )
    };
    let [first, second, third, fourth] = [
        corner(1.0, 1.0),
        corner(-1.0, 1.0),
        corner(-1.0, -1.0),
        corner(1.0, -1.0),
    ];
    format!("M{start}h{across:.1}{first}v{down:.1}{second}h-{across:.1}{third}v-{down:.1}{fourth}z")
}

fn square(centre: Point, side: f64) -> Frame {
    Frame {
        centre,
        size: Point::new(side, side),
    }
}

fn disc(centre: Point, radius: f64) -> String {
    rectangle(square(centre, 2.0 * radius), radius)
}
