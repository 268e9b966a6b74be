//! A [`Sketch`] as a drawing, with its legend.

use unicode_width::UnicodeWidthStr;

use super::{Drawing, Figure, Group, Key, LEAST_SCALE, polyline, rectangle, square};
use crate::base::clipped;
use crate::base::order::sort_by_wide_key;
use crate::base::{isolated, printable};
use crate::export::inspect::layout::{Curve, Direction, Frame, LINE_HEIGHT, Layout, Point};
use crate::export::inspect::sketch::{Arrangement, Look, Sketch, SketchArc, SketchNode};

/// The width that a picture has on a desk and on a phone.
const WIDE: f64 = 1100.0;
const NARROW: f64 = 340.0;
/// With more arcs than this, no layout fits a phone, so none is tried.
const MOST_ARCS_ON_A_PHONE: usize = 160;
/// A small picture is enlarged by up to this.
const MOST_SCALE: f64 = 1.25;
/// A name wraps at this many columns. One with more lines loses its middle.
const NAME_COLUMNS: usize = 20;
const MOST_NAME_LINES: usize = 5;
const LONGEST_TITLE: usize = 300;

impl Look {
    pub(in crate::export::report) fn class(self) -> &'static str {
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

/// The network, and a second drawing of it for phones if that fits them better.
pub(in crate::export::report) fn network(sketch: &Sketch) -> Figure {
    let mut wrapped = sketch.clone();
    wrapped.nodes.iter_mut().for_each(wrap_name);
    let lay_out = |direction, width| Layout::new(&wrapped, direction, width);
    let is_board = matches!(sketch.arrangement, Arrangement::Board(_));
    let mut wide = lay_out(Direction::Right, if is_board { 0.6 * WIDE } else { WIDE });
    let strong = sketch.arcs.iter().filter(|arc| !arc.is_faint()).count();
    let narrow = (wide.size.x > NARROW && strong <= MOST_ARCS_ON_A_PHONE).then(|| {
        let [right, down] =
            [Direction::Right, Direction::Down].map(|direction| lay_out(direction, NARROW));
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
    let draw = |layout: &Layout, class| draw(sketch, &wrapped.nodes, layout, class);
    Figure {
        is_zoomable: true,
        drawings: match narrow {
            Some(narrow) => vec![draw(&wide, "network wide"), draw(&narrow, "network narrow")],
            None => vec![draw(&wide, "network")],
        },
    }
}

/// Breaks the name into lines, after a blank or a mark where it can. A name that loses its middle
/// gets the number of its node, so that no two look alike.
fn wrap_name(node: &mut SketchNode) {
    let mut lines = vec![String::new()];
    for word in printable(&node.name).split_inclusive([' ', '-', '_', '/']) {
        let mut is_start = true;
        for character in word.chars() {
            let line = lines.last_mut().expect("there is a first line");
            let needed = if is_start {
                word.trim_end().width()
            } else {
                usize::from(character.is_alphanumeric())
            };
            match needed > 0 && !line.is_empty() && line.width() + needed > NAME_COLUMNS {
                true => lines.push(character.into()),
                false => line.push(character),
            }
            is_start = false;
        }
    }
    if lines.len() > MOST_NAME_LINES {
        lines.drain(2..lines.len() - 2);
        lines.insert(2, "…".to_owned());
        node.notes
            .insert(0, format!("node {}", node.id.index() + 1));
    }
    node.name = lines
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n");
}

fn draw(sketch: &Sketch, wrapped: &[SketchNode], layout: &Layout, class: &'static str) -> Drawing {
    let description = format!("The network: {}", clipped(&sketch.caption, LONGEST_TITLE));
    let mut drawing = Drawing::new(class, &description, layout.size);
    drawing.scales = [(600.0 / layout.size.y).clamp(1.0, MOST_SCALE), LEAST_SCALE];
    drawing.opacity = sketch.idle_opacity();
    let mut arcs: Vec<(&SketchArc, &Curve)> = sketch.arcs.iter().zip(&layout.arcs).collect();
    sort_by_wide_key(&mut arcs, |(arc, _)| (arc.look, !arc.is_faint()));
    let name = |node: usize| isolated(&clipped(&sketch.nodes[node].name, LONGEST_TITLE));
    for (arc, curve) in arcs {
        let mut title = format!("{} → {}", name(arc.tail), name(arc.head));
        title.extend(arc.tag.iter().map(|tag| format!(" ({tag})")));
        // Steps change the label of an arc that they touch.
        if arc.busiest_label.is_none() && !arc.label.is_empty() {
            title = format!("{title}: {}", arc.label);
        }
        let ends = [arc.tail, arc.head].map(|end| sketch.nodes[end].id);
        drawing
            .groups
            .push(arrow(arc, curve, !sketch.labels_all()).about(&ends, title));
    }
    for (index, (node, frame)) in wrapped.iter().zip(&layout.nodes).enumerate() {
        drawing
            .groups
            .push(labelled_box(node, *frame).about(&[node.id], name(index)));
    }
    drawing
}

/// An arc that `is_shy` shows its label only while it has flow.
pub(super) fn arrow(arc: &SketchArc, curve: &Curve, is_shy: bool) -> Group {
    let mut group = strokes(
        arc.look,
        curve,
        !arc.is_faint(),
        arc.busiest_label.is_some(),
    )
    .width(arc.line_width());
    group.arc = Some(arc.id.index() + 1);
    group.class.extend(is_shy.then_some(" shy"));
    match curve.label {
        Some(centre) => group.text("", centre, &arc.label),
        None => group,
    }
}

fn strokes(look: Look, curve: &Curve, is_bold: bool, may_reverse: bool) -> Group {
    let shaft = curve.shaft();
    let line = format!("M{}C{}", shaft[0], &polyline(&shaft[1..])[1..]);
    let tip = |curve: &Curve| {
        let (end, shaft) = (curve.end(), curve.shaft());
        let base = shaft[shaft.len() - 1];
        let side = (end - base).normal() * if is_bold { 0.5 } else { 0.3 };
        polyline(&[end, base + side, base - side]) + "z"
    };
    let mut group = Group::new(&format!("arc {}", look.class())).path("line", line.clone());
    group.paths.extend(is_bold.then_some(("over", line)));
    group.paths.push(("tip", tip(curve)));
    group
        .paths
        .extend(may_reverse.then(|| ("back", tip(&curve.clone().reversed()))));
    group
}

fn labelled_box(node: &SketchNode, frame: Frame) -> Group {
    let class = match (node.is_marked, node.is_end) {
        (true, _) => "node marked",
        (_, true) => "node end",
        _ if node.is_unused => "node unused",
        _ => "node",
    };
    let mut group = outline(class, frame, node.is_marked);
    let names = node.name.lines().map(|line| ("name", line));
    let lines: Vec<_> = names
        .chain(node.notes.iter().map(|note| ("", note.as_str())))
        .collect();
    for (index, (class, line)) in lines.iter().enumerate() {
        let drop = (index as f64 - (lines.len() - 1) as f64 / 2.0) * LINE_HEIGHT;
        group = group.text(class, frame.centre + Point::new(0.0, drop), &isolated(line));
    }
    group
}

fn outline(class: &str, frame: Frame, has_ring: bool) -> Group {
    let ring = Frame {
        size: frame.size + Point::new(6.0, 6.0),
        ..frame
    };
    let mut group = Group::new(class).path("box", rectangle(frame, 6.0));
    group
        .paths
        .extend(has_ring.then(|| ("ring", rectangle(ring, 8.0))));
    group
}

/// With the key to the labels of a step, it also explains what only a step shows.
pub(in crate::export::report) fn legend(sketch: &Sketch, step_key: Option<&str>) -> Vec<Key> {
    let end = |share: f64| square(Point::new(share * Key::CENTRE.x, Key::CENTRE.y), 2.0);
    let line = Curve::straight(end(0.0), end(2.0), 0.0);
    let mut keys = Vec::new();
    for &(look, meaning) in &sketch.meanings {
        let class = match (sketch.shows(look), look) {
            (true, Look::Marked) => "at-rest",
            (true, _) => "",
            (false, Look::Used | Look::Next | Look::NextReverse) if step_key.is_some() => {
                "while-stepping"
            }
            (false, _) => continue,
        };
        keys.push(Key {
            class,
            ..Key::new(Some(strokes(look, &line, true, true)), meaning)
        });
    }
    if sketch.nodes.iter().any(|node| node.is_marked) {
        let frame = Frame {
            centre: Key::CENTRE,
            size: Point::new(30.0, 13.0),
        };
        keys.push(Key::new(
            Some(outline("node marked", frame, true)),
            sketch.marked_nodes,
        ));
    }
    for (class, key) in [
        ("at-rest", Some(sketch.key.as_str())),
        ("while-stepping", step_key),
    ] {
        keys.extend(key.map(|key| Key {
            class,
            ..Key::new(None, &format!("labels: {key}"))
        }));
    }
    keys
}
