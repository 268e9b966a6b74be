//! A [`Sketch`] as SVG, with its legend. The page's style gives the colours and lines.

use std::fmt::Write;

use crate::export::inspect::layout::{Curve, Direction, Frame, LINE_HEIGHT, Layout, Point};
use crate::export::inspect::markup::{Escaped, clipped};
use crate::export::inspect::sketch::{Arrangement, Link, Look, Sketch, Stop};

/// The room for a picture on a desk and on a phone.
const WIDE: f64 = 1100.0;
const NARROW: f64 = 340.0;
/// Shrunk further than this, labels cannot be read, so the picture scrolls instead.
const LEAST_SCALE: f64 = 0.72;
/// A small picture is enlarged by up to this.
const MOST_SCALE: f64 = 1.25;
const LONGEST_NAME: usize = 28;

impl Look {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Used | Self::Reverse => "used",
            Self::Full => "full",
            Self::Marked => "marked",
            Self::Next => "next",
            Self::NextReverse => "undo",
        }
    }
}

/// The network, and a second picture of it for phones if that fits them better.
pub(super) fn figure(sketch: &Sketch) -> String {
    let mut short = sketch.clone();
    for stop in &mut short.nodes {
        stop.name = clipped(&stop.name, LONGEST_NAME);
    }
    let lay_out = |direction, width| Layout::new(&short, direction, width);
    let is_board = matches!(sketch.arrangement, Arrangement::Board(_));
    let mut wide = lay_out(Direction::Right, if is_board { 0.6 * WIDE } else { WIDE });
    let narrow = (wide.size.x > NARROW).then(|| {
        let [right, down] = [Direction::Right, Direction::Down].map(|way| lay_out(way, NARROW));
        let fits = right.size.x * LEAST_SCALE <= NARROW;
        if fits || right.size.x <= down.size.x {
            right
        } else {
            down
        }
    });
    let mut narrow = narrow.filter(|narrow| narrow.size.x < wide.size.x);
    if wide.size.x * LEAST_SCALE > WIDE {
        wide = narrow.take().unwrap_or(wide);
    }
    let pictures = match narrow {
        Some(narrow) => svg(sketch, &wide, "wide") + &svg(sketch, &narrow, "narrow"),
        None => svg(sketch, &wide, ""),
    };
    format!(r#"<figure class="grows">{pictures}</figure>"#)
}

fn svg(sketch: &Sketch, layout: &Layout, class: &str) -> String {
    let Point {
        x: width,
        y: height,
    } = layout.size;
    let scale = (600.0 / height).clamp(1.0, MOST_SCALE);
    let mut svg = format!(
        r#"<svg class="{class}" role="img" aria-label="The network: {}" viewBox="0 0 {width:.0} {height:.0}" width="{:.0}" style="min-width:{:.0}px;--faint:{:.2}">"#,
        Escaped(&clipped(&sketch.caption, 200)),
        width * scale,
        width * LEAST_SCALE,
        sketch.idle_opacity()
    );
    let mut arcs: Vec<(&Link, &Curve)> = sketch.arcs.iter().zip(&layout.arcs).collect();
    arcs.sort_by_key(|(link, _)| (link.look, !link.is_faint()));
    let name = |node: usize| clipped(&sketch.nodes[node].name, 2 * LONGEST_NAME);
    for (link, curve) in arcs {
        let title = format!("{} → {}", name(link.tail), name(link.head));
        // An arc that a step gives flow has a place for its label, and shows it only then.
        let is_shy = !sketch.labels_all();
        let title = if link.busiest_label.is_none() {
            format!("{title}: {}", link.label)
        } else {
            title
        };
        svg += &arc(link, curve, is_shy, &title);
    }
    for (stop, frame) in sketch.nodes.iter().zip(&layout.nodes) {
        svg += &node(stop, *frame);
    }
    svg + "</svg>"
}

pub(super) fn arc(link: &Link, curve: &Curve, is_shy: bool, title: &str) -> String {
    let mut svg = format!(
        r#"<g class="arc {}{}" data-arc="{}" style="--width:{:.1}"><title>{}</title>"#,
        link.look.class(),
        if is_shy { " shy" } else { "" },
        link.arc.index() + 1,
        link.line_width(),
        Escaped(title)
    );
    svg += &strokes(curve, !link.is_faint(), link.busiest_label.is_some());
    if let Some(centre) = curve.label {
        svg += &text("", centre, &link.label);
    }
    svg + "</g>\n"
}

fn strokes(curve: &Curve, is_bold: bool, may_reverse: bool) -> String {
    let shaft = curve.shaft();
    let rest: Vec<String> = shaft[1..].iter().map(Point::to_string).collect();
    let line = format!("M{}C{}", shaft[0], rest.join(" "));
    let tip = |class: &str, curve: &Curve| {
        let (end, shaft) = (curve.end(), curve.shaft());
        let base = shaft[shaft.len() - 1];
        let side = (end - base).normal() * if is_bold { 0.5 } else { 0.3 };
        format!(
            r#"<path class="{class}" d="M{end} {} {}z"/>"#,
            base + side,
            base - side
        )
    };
    let mut svg = format!(r#"<path class="line" d="{line}"/>"#);
    if is_bold {
        _ = write!(svg, r#"<path class="over" d="{line}"/>"#);
    }
    svg += &tip("tip", curve);
    if may_reverse {
        svg += &tip("back", &curve.clone().reversed());
    }
    svg
}

pub(super) fn text(class: &str, centre: Point, text: &str) -> String {
    // A baseline this far below the centre suits the sizes of the page.
    let (x, y, text) = (centre.x, centre.y + 4.2, Escaped(text));
    format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#)
}

fn node(stop: &Stop, Frame { centre, size }: Frame) -> String {
    let outline = |class: &str, size: Point| {
        let Point { x, y } = centre - size * 0.5;
        format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" rx="6"/>"#,
            size.x, size.y
        )
    };
    let class = match (stop.is_marked, stop.is_end) {
        (true, _) => " marked",
        (_, true) => " end",
        _ if stop.is_unused => " unused",
        _ => "",
    };
    let title = clipped(&stop.name, 10 * LONGEST_NAME);
    let mut svg = format!(
        r#"<g class="node{class}"><title>{}</title>"#,
        Escaped(&title)
    );
    svg += &outline("", size);
    if stop.is_marked {
        svg += &outline("ring", size + Point::new(6.0, 6.0));
    }
    let line = |index: usize| {
        centre
            + Point::new(
                0.0,
                (index as f64 - stop.notes.len() as f64 / 2.0) * LINE_HEIGHT,
            )
    };
    svg += &text("name", line(0), &clipped(&stop.name, LONGEST_NAME));
    for (index, note) in stop.notes.iter().enumerate() {
        svg += &text("", line(index + 1), note);
    }
    svg + "</g>\n"
}

/// With the key to the labels of a step, it also explains what only a step shows.
pub(super) fn legend(sketch: &Sketch, step_key: Option<&str>) -> String {
    let item = |class: &str, sample: &str, meaning: &str| {
        let meaning = Escaped(meaning);
        format!(
            r#"<li class="{class}"><svg width="46" height="22" aria-hidden="true">{sample}</svg>{meaning}</li>"#
        )
    };
    let end = |x| Frame {
        centre: Point::new(x, 11.0),
        size: Point::new(2.0, 2.0),
    };
    let line = strokes(&Curve::straight(end(0.0), end(46.0), 0.0), true, true);
    let mut list = String::new();
    for (look, meaning) in &sketch.meanings {
        let class = match (sketch.shows(*look), look) {
            (true, Look::Marked) => "at-rest",
            (true, _) => "",
            (false, Look::Used | Look::Next | Look::NextReverse) if step_key.is_some() => {
                "while-stepping"
            }
            (false, _) => continue,
        };
        list += &item(
            class,
            &format!(r#"<g class="arc {}">{line}</g>"#, look.class()),
            meaning,
        );
    }
    if sketch.nodes.iter().any(|stop| stop.is_marked) {
        let stop = Stop {
            is_marked: true,
            ..Stop::default()
        };
        let frame = Frame {
            size: Point::new(30.0, 13.0),
            ..end(23.0)
        };
        list += &item("", &node(&stop, frame), sketch.marked_nodes);
    }
    for (class, key) in [("at-rest", Some(sketch.key)), ("while-stepping", step_key)] {
        list.extend(key.map(|key| format!(r#"<li class="{class}">labels: {key}</li>"#)));
    }
    format!(r#"<ul class="legend">{list}</ul>"#)
}
