//! Points, and the lines of arcs.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use super::Frame;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Point {
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub(super) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// Of length 1, unless it is zero.
    pub(crate) fn unit(self) -> Self {
        self * (1.0 / (self.x * self.x + self.y * self.y).sqrt().max(f64::EPSILON))
    }

    /// Turned by a right angle.
    pub(crate) fn normal(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// As both SVG and DOT write a point.
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.x, self.y].map(|length| (length * 10.0).round() / 10.0);
        write!(formatter, "{x},{y}")
    }
}

/// Cubic Bézier pieces from an arc's tail to its head.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve {
    /// The start, then three points for each piece.
    pub(crate) points: Vec<Point>,
    /// The centre of its label.
    pub(crate) label: Option<Point>,
}

impl Curve {
    /// The length of an arrowhead. A curve's first and last pieces are straight, and no shorter.
    pub(crate) const TIP: f64 = 9.0;

    pub(super) fn starting_at(start: Point) -> Self {
        Self {
            points: vec![start],
            label: None,
        }
    }

    /// From border to border, `aside` to the left of the line between the centres.
    pub(crate) fn straight(tail: Frame, head: Frame, aside: f64) -> Self {
        let heading = (head.centre - tail.centre).unit();
        let border = |frame: Frame, heading: Point| {
            let reach = (frame.size.x / heading.x.abs()).min(frame.size.y / heading.y.abs()) / 2.0;
            frame.centre + heading * reach.min(frame.size.x + frame.size.y)
        };
        let mut curve = Self::starting_at(border(tail, heading) + heading.normal() * aside);
        curve.line_to(border(head, heading * -1.0) + heading.normal() * aside);
        curve
    }

    pub(crate) fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub(super) fn line_to(&mut self, end: Point) {
        let start = self.end();
        // Graphviz needs distinct handles to draw a double line.
        let third = (end - start) * (1.0 / 3.0);
        self.points.extend([start + third, end - third, end]);
    }

    /// Level at both ends, leaving with `lead` to the right and arriving with `trail` to the left.
    pub(super) fn bend_to(&mut self, end: Point, lead: f64, trail: f64) {
        let start = self.end();
        let handles = [start + Point::new(lead, 0.0), end - Point::new(trail, 0.0)];
        self.points.extend(handles.into_iter().chain([end]));
    }

    /// Level at both ends.
    pub(super) fn slope_to(&mut self, end: Point) {
        let half = (end.x - self.end().x) / 2.0;
        self.bend_to(end, half, half);
    }

    pub(crate) fn map(&mut self, change: impl Fn(Point) -> Point) {
        for point in self.points.iter_mut().chain(&mut self.label) {
            *point = change(*point);
        }
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.points.reverse();
        self
    }

    /// The points of the line that ends where the arrowhead begins.
    pub(crate) fn shaft(&self) -> Vec<Point> {
        let mut shaft = Self {
            points: self.points[..self.points.len() - 3].to_vec(),
            label: None,
        };
        shaft.line_to(self.end() - (self.end() - shaft.end()).unit() * Self::TIP);
        shaft.points
    }
}
