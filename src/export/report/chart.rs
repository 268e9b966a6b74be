//! The curve of cost against flow, as SVG.

use std::fmt::Write;

use super::network::text;
use crate::export::inspect::layout::{Point, text_width};

const PLOT: Point = Point::new(400.0, 220.0);
/// More breakpoints than this get no dots, and more than there are pixels are thinned out.
const MOST_DOTS: usize = 60;
const MOST_CORNERS: usize = 1000;

/// Round numbers, a step apart, from below the least value to above the greatest.
struct Axis {
    ticks: Vec<f64>,
    places: usize,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone) -> Self {
        let least = values.clone().fold(0.0, f64::min);
        let most = values.fold(0.0, f64::max);
        let rough = if most > least {
            (most - least) / 5.0
        } else {
            1.0
        };
        let power = rough.log10().floor();
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * 10f64.powf(power));
        let step = steps
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(rough);
        let first = (least / step).floor() as i32;
        let last = ((most / step).ceil() as i32).max(first + 1);
        Self {
            ticks: (first..=last).map(|tick| f64::from(tick) * step).collect(),
            places: (-step.log10().floor()).max(0.0) as usize,
        }
    }

    /// How far along the axis `value` is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - self.ticks[0]) / (self.ticks[self.ticks.len() - 1] - self.ticks[0])
    }

    fn label(&self, tick: f64) -> String {
        match format!("{tick:.*}", self.places) {
            plain if plain.len() <= 9 => plain,
            _ => format!("{tick:.1e}"),
        }
    }
}

/// `points` are the breakpoints, as `[flow, cost]` in decimal digits. Nothing if floats cannot
/// hold them.
pub(super) fn figure(points: &[[String; 2]]) -> Option<String> {
    let number = |text: &String| {
        text.parse()
            .ok()
            .filter(|number: &f64| number.abs() < 1e300)
    };
    let points = (points.iter())
        .map(|[flow, cost]| Some(Point::new(number(flow)?, number(cost)?)))
        .collect::<Option<Vec<_>>>()?;
    let flows = Axis::new(points.iter().map(|point| point.x));
    let costs = Axis::new(points.iter().map(|point| point.y));
    let widths = costs
        .ticks
        .iter()
        .map(|&tick| text_width(&costs.label(tick), 12.0));
    let corner = Point::new(widths.fold(24.0, f64::max) + 12.0, 28.0);
    let at = |flow, cost| {
        corner
            + Point::new(
                flows.share(flow) * PLOT.x,
                (1.0 - costs.share(cost)) * PLOT.y,
            )
    };
    let size = corner + PLOT + Point::new(30.0, 42.0);
    let mut svg = format!(
        r#"<figure><svg class="chart" role="img" aria-label="Cost against flow" viewBox="0 0 {0:.0} {1:.0}" width="{0:.0}">"#,
        size.x, size.y
    );
    for &tick in &costs.ticks {
        let start = at(flows.ticks[0], tick);
        _ = write!(svg, r#"<path class="grid" d="M{start}h{}"/>"#, PLOT.x);
        svg += &text("left", start - Point::new(8.0, 0.0), &costs.label(tick));
    }
    for &tick in &flows.ticks {
        let foot = at(tick, costs.ticks[0]);
        _ = write!(svg, r#"<path class="grid" d="M{foot}v-{}"/>"#, PLOT.y);
        svg += &text("", foot + Point::new(0.0, 13.0), &flows.label(tick));
    }
    svg += &text("left", corner - Point::new(8.0, 20.0), "cost");
    svg += &text("", corner + Point::new(PLOT.x / 2.0, PLOT.y + 32.0), "flow");
    let corners = (points.iter().step_by(points.len() / MOST_CORNERS + 1)).chain(points.last());
    let line: Vec<String> = (corners.map(|point| at(point.x, point.y).to_string())).collect();
    _ = write!(svg, r#"<path class="curve" d="M{}"/>"#, line.join(" "));
    for point in points.iter().filter(|_| points.len() <= MOST_DOTS) {
        let Point { x, y } = at(point.x, point.y);
        _ = write!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5"/>"#);
    }
    Some(svg + "</svg></figure>")
}
