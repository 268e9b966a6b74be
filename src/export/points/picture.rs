//! Draws a plan in the plane of the first two axes.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use super::rounded;
use crate::export::inspect::markup::{Escaped, clipped};
use crate::export::report::Page;
use crate::problem::{PointLeg, PointTable};

/// The most room for the points, in pixels, and the margin round it for names and scales.
const ROOM: [f64; 2] = [760.0, 600.0];
const MARGIN: f64 = 80.0;
/// More room on the left, for the numbers of the upright axis.
const GUTTER: f64 = 40.0;
/// More lines would hide each other.
const MOST_LEGS: usize = 4000;
const MOST_NAMED: usize = 40;
const LONGEST_NAME: usize = 20;
/// The sources' and the targets'.
const COLOURS: [&str; 2] = ["var(--used)", "var(--next)"];

/// Where points go in the picture, at one scale on both axes.
struct Frame {
    /// Half of the least and of the greatest coordinates, so that no difference overflows.
    ranges: [(f64, f64); 2],
    /// The length, in those halves, that fills the wider of the two sides of [`ROOM`].
    span: f64,
}

impl Frame {
    fn new(places: impl Iterator<Item = [f64; 2]> + Clone) -> Self {
        let ranges = [0, 1].map(|axis| {
            let halves = places.clone().map(|place| place[axis] / 2.0);
            halves.fold((f64::MAX, f64::MIN), |(low, high), half| {
                (low.min(half), high.max(half))
            })
        });
        let [across, up] = ranges.map(|(low, high)| high - low);
        Self {
            ranges,
            span: across.max(up * (ROOM[0] / ROOM[1])).max(f64::MIN_POSITIVE),
        }
    }

    fn pixels(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x / 2.0 - self.ranges[0].0, self.ranges[1].1 - y / 2.0]
            .map(|length| MARGIN + length / self.span * ROOM[0])
    }

    /// The box round the points, with the coordinates of its sides.
    fn outline(&self, axes: &[String]) -> String {
        let [(left, right), (bottom, top)] = self.ranges.map(|(low, high)| (2.0 * low, 2.0 * high));
        let [end, base] = self.pixels([right, bottom]);
        let label = |x: f64, y: f64, anchor: &str, text: &str| {
            let text = clipped(text, LONGEST_NAME);
            format!(
                r#"<text class="ruler" x="{x:.0}" y="{y:.0}" style="text-anchor:{anchor}">{}</text>"#,
                Escaped(&text)
            )
        };
        let (width, height, under, beside) = (
            GUTTER + end + MARGIN,
            base + MARGIN,
            base + 42.0,
            MARGIN - 32.0,
        );
        let mut svg = format!(
            r#"<svg role="img" aria-label="The plan" width="{width:.0}" style="min-width:{:.0}px" viewBox="-{GUTTER} 40 {width:.0} {:.0}"><path d="M{:.0} {MARGIN}V{base:.0}M{MARGIN} {:.0}H{end:.0}" fill="none" stroke="var(--idle)"/>"#,
            0.7 * width,
            height - 60.0,
            beside + 4.0,
            under - 14.0
        );
        svg += &label(MARGIN, under, "start", &rounded(left));
        if end - MARGIN > 2.0 * MARGIN {
            svg += &label(end, under, "end", &rounded(right));
            svg += &label((MARGIN + end) / 2.0, under, "middle", &axes[0]);
        }
        if let Some(axis) = axes.get(1).filter(|_| base - MARGIN > MARGIN) {
            svg += &label(beside, base, "end", &rounded(bottom));
            svg += &label(beside, MARGIN + 8.0, "end", &rounded(top));
            svg += &label(beside, (MARGIN + base) / 2.0, "end", axis);
        }
        svg
    }
}

/// Adds the picture of `legs`, with its legend.
pub(super) fn draw(page: &mut Page, tables: &[PointTable; 2], legs: &[PointLeg]) {
    let axes = &tables[0].axes;
    let stride = legs.len().div_ceil(MOST_LEGS);
    let drawn: Vec<PointLeg> = legs.iter().copied().step_by(stride).collect();
    if stride > 1 {
        page.paragraph(&format!(
            "The picture shows one move in {stride}: {} of {}.",
            drawn.len(),
            legs.len()
        ));
    }
    match axes.len() {
        1 => page.paragraph(
            "The points lie on a line. The sources are drawn above it, and the targets below.",
        ),
        2 => {}
        count => page.paragraph(&format!(
            "The picture shows the first 2 of the {count} axes."
        )),
    }
    // The weight that each drawn point moves, by its side and index.
    let mut loads = BTreeMap::new();
    for leg in &drawn {
        for end in leg.ends.into_iter().enumerate() {
            *loads.entry(end).or_insert(0.0) += leg.amount;
        }
    }
    let along = Frame::new(
        loads
            .keys()
            .map(|&(side, index)| [tables[side].point(index)[0], 0.0]),
    );
    let place = |(side, index): (usize, usize)| match *tables[side].point(index) {
        [x, y, ..] => [x, y],
        ref line => [line[0], (1 - side) as f64 * along.span / 2.0],
    };
    let frame = Frame::new(loads.keys().copied().map(place));
    let mut svg = frame.outline(axes);

    // Marks shrink as they crowd, and their areas and widths follow the weights.
    let size = (90.0 / (loads.len() as f64).sqrt()).clamp(1.6, 10.0);
    let most = drawn.iter().fold(0.0, |most, leg| leg.amount.max(most));
    svg += r#"<g stroke="var(--idle)" stroke-linecap="round" opacity=".7">"#;
    for leg in &drawn {
        let [[x, y], [to_x, to_y]] = [0, 1].map(|side| frame.pixels(place((side, leg.ends[side]))));
        let width = size * (0.1 + 0.5 * leg.amount / most);
        _ = write!(
            svg,
            r#"<path d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" stroke-width="{width:.2}"/>"#
        );
    }
    svg += "</g>";
    let most = loads.values().fold(0.0, |most, load| load.max(most));
    for (&(side, index), load) in &loads {
        let ([x, y], radius) = (
            frame.pixels(place((side, index))),
            size * (load / most).sqrt().max(0.3),
        );
        svg += &mark(side, [x, y], radius);
        if loads.len() <= MOST_NAMED {
            // Above a source and below a target, since the two may share a place.
            let (name, y) = (
                tables[side].name(index),
                [y - radius - 4.0, y + radius + 12.0][side],
            );
            _ = write!(
                svg,
                r#"<text x="{x:.1}" y="{y:.1}" paint-order="stroke" stroke="var(--paper)" stroke-width="3">{}</text>"#,
                Escaped(&clipped(&name, LONGEST_NAME))
            );
        }
    }
    page.markup(format_args!("<figure>{svg}</svg></figure>"));
    let [source, target] = [0, 1].map(|side| {
        format!(
            r#"<svg width="14" height="14">{}</svg>"#,
            mark(side, [7.0; 2], 6.0)
        )
    });
    page.markup(format_args!(
        r#"<ul class="legend"><li>{source}source</li><li>{target}target</li><li>larger marks and wider lines carry more weight</li></ul>"#
    ));
}

/// A disc for a source, and a diamond for a target.
fn mark(side: usize, [x, y]: [f64; 2], radius: f64) -> String {
    let (colour, top) = (COLOURS[side], y - radius);
    match side {
        0 => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#),
        _ => format!(
            r#"<path d="M{x:.1} {top:.1}l{radius:.1} {radius:.1}-{radius:.1} {radius:.1}-{radius:.1}-{radius:.1}z" fill="{colour}"/>"#
        ),
    }
}
