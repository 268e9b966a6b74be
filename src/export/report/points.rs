//! The page about a plan between two point sets. It draws the plane of the first two axes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::page::{MOST_ROWS, Page};
use super::picture::{Group, Key, Plot, polyline};
use crate::base::clipped;
use crate::base::order::sort_by_wide_key;
use crate::base::{Exact, NodeId, isolated};
use crate::export::inspect::layout::Point;
use crate::export::points::{HEADINGS, rounded};
use crate::export::table::Table;
use crate::problem::{PointAnswer, PointLeg, PointTable, SIDES, double};
use crate::transport::Metric;

const PLOT_SIZE: Point = Point::new(560.0, 520.0);
/// More lines would hide each other.
const MOST_LEGS: usize = 4000;
/// More names would too, so only the pointer and the search show them.
const MOST_NAMED: usize = 40;
const LONGEST_NAME: usize = 20;
/// The digits of the total cost in the table.
const DIGITS: f64 = 9.0;

/// A side, and the index of a point in its table.
type End = (usize, usize);

/// The page numbers the targets after the sources.
fn node(tables: &[PointTable; 2], (side, index): End) -> NodeId {
    NodeId((side * tables[0].len() + index) as u32)
}

pub(in crate::export) fn write_point_report(
    answer: &PointAnswer<'_>,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let tables = &answer.problem.tables;
    let mut facts = vec![answer.extent() + "."];
    for (table, side) in tables.iter().zip(["Sources", "Targets"]) {
        facts.push(format!("{side}: {}.", table.description()));
        facts.extend(
            table
                .warnings()
                .iter()
                .map(|warning| format!("Warning: {warning}")),
        );
    }
    let name = |node: NodeId| {
        let (side, index) = node
            .index()
            .checked_sub(tables[0].len())
            .map_or((0, node.index()), |index| (1, index));
        match tables[side].names {
            Some(_) => tables[side].name(index).into_owned(),
            None => format!("{} {}", SIDES[side], index + 1),
        }
    };
    let verdict = format!("Minimum cost {}", double(answer.objective()));
    let mut page = Page::new(title, "optimal", &verdict, facts, &name);
    let mut legs: Vec<PointLeg> = answer.legs().collect();
    page.section("picture", "The plan");
    let is_map = answer.problem.question.metric == Metric::Haversine;
    draw(&mut page, tables, is_map, &legs, &name);
    page.section("plan", "Moves, the costliest first");
    sort_by_wide_key(&mut legs, |leg| -leg.amount * leg.distance);
    page.table(moves(tables, &legs, answer.objective()));
    page.write(out)
}

fn moves(tables: &[PointTable; 2], legs: &[PointLeg], objective: f64) -> Table {
    // The running total is rounded, and not each cost, so that the costs add up.
    let places = if objective > 0.0 {
        (DIGITS - 1.0 - objective.log10().floor()).max(0.0) as usize
    } else {
        0
    };
    let exact = |value: f64| {
        Exact::parse(&format!("{value:.places$}")).expect("a finite double is a decimal number")
    };
    let mut totals = vec![0.0];
    for leg in legs {
        totals.push((totals[totals.len() - 1] + leg.amount * leg.distance).min(objective));
    }
    totals[legs.len()] = objective;
    let mut table = Table::new("The numbers are rounded", legs.len(), MOST_ROWS);
    for side in [0, 1] {
        table.text(HEADINGS[side], &|row| {
            node(tables, (side, legs[row].ends[side])).into()
        });
    }
    table.number(HEADINGS[2], &|row| rounded(legs[row].amount).into());
    table.number(HEADINGS[3], &|row| rounded(legs[row].distance).into());
    table.number(HEADINGS[4], &|row| {
        (exact(totals[row + 1]) - exact(totals[row])).into()
    });
    table.total = Some(exact(objective));
    table
}

/// On a map the first axis, the latitude, is upright.
fn draw(
    page: &mut Page<'_>,
    tables: &[PointTable; 2],
    is_map: bool,
    legs: &[PointLeg],
    name: &dyn Fn(NodeId) -> String,
) {
    let stride = legs.len().div_ceil(MOST_LEGS).max(1);
    let drawn: Vec<PointLeg> = legs.iter().copied().step_by(stride).collect();
    if stride > 1 {
        page.paragraph(&format!(
            "The picture shows one move in {stride}: {} of {}.",
            drawn.len(),
            legs.len()
        ));
    }
    let mut axes: Vec<String> = tables[0]
        .axes
        .iter()
        .map(|axis| isolated(&clipped(axis, LONGEST_NAME)))
        .collect();
    axes.rotate_left(usize::from(is_map));
    match axes.len() {
        1 => page.paragraph(
            "The points lie on a line. The sources are drawn above it, and the targets below.",
        ),
        2 => {}
        count => page.paragraph(&format!(
            "The picture shows the first 2 of the {count} axes."
        )),
    }
    // The weight that each drawn point moves.
    let mut loads: BTreeMap<End, f64> = BTreeMap::new();
    for leg in &drawn {
        for end in leg.ends.into_iter().enumerate() {
            *loads.entry(end).or_default() += leg.amount;
        }
    }
    let values = |(side, index): End| {
        let point = tables[side].point(index);
        match is_map {
            true => Point::new(point[1], point[0]),
            false => Point::new(point[0], point.get(1).copied().unwrap_or((1 - side) as f64)),
        }
    };
    let all: Vec<Point> = loads.keys().copied().map(values).collect();
    let size = if axes.len() == 1 {
        Point::new(PLOT_SIZE.x, PLOT_SIZE.y / 3.0)
    } else {
        PLOT_SIZE
    };
    let Some(plot) = Plot::new(&all, size, axes.len() > 1) else {
        return page.paragraph("The coordinates are too large to draw.");
    };
    let upright = axes
        .get(1)
        .map_or("", |axis| if axis.is_empty() { "y" } else { axis });
    let mut drawing = plot.drawing("The plan", [&axes[0], upright]);

    // Dots shrink as they crowd, and their areas and the widths of lines follow the weights.
    let radius = (80.0 / (loads.len() as f64).sqrt()).clamp(1.6, 9.0);
    let heaviest = drawn.iter().fold(0.0, |most, leg| leg.amount.max(most));
    for leg in &drawn {
        let ends = [0, 1].map(|side| (side, leg.ends[side]));
        let nodes = ends.map(|end| node(tables, end));
        let title = nodes.map(|node| isolated(&name(node))).join(" → ");
        let line = Group::new("move").about(&nodes, format!("{title}: {}", rounded(leg.amount)));
        let line = line.width(radius * (0.1 + 0.5 * leg.amount / heaviest));
        drawing
            .groups
            .push(line.path("", polyline(&ends.map(|end| plot.at(values(end))))));
    }
    let heaviest = loads.values().fold(0.0, |most, load| load.max(most));
    for (&end, load) in &loads {
        let (id, centre, radius) = (
            node(tables, end),
            plot.at(values(end)),
            radius * (load / heaviest).sqrt().max(0.3),
        );
        let mut group = dot(end.0, centre, radius).about(&[id], isolated(&name(id)));
        if loads.len() <= MOST_NAMED {
            // Above a source and below a target, since the two may coincide.
            let beside = centre + Point::new(0.0, [-1.0, 1.0][end.0] * (radius + 9.0));
            group = group.text("name", beside, &isolated(&clipped(&name(id), LONGEST_NAME)));
        }
        drawing.groups.push(group);
    }
    page.figures(vec![drawing.figure(true)]);
    let mut keys: Vec<Key> = [0, 1]
        .map(|side| Key::new(Some(dot(side, Key::CENTRE, 6.0)), SIDES[side]))
        .into();
    keys.push(Key::new(
        None,
        "larger marks and wider lines carry more weight",
    ));
    page.legend(keys);
}

/// Round for a source, and square for a target.
fn dot(side: usize, centre: Point, radius: f64) -> Group {
    let (class, width) = [("node source", 2.0), ("node target", 1.7)][side];
    Group::new(class)
        .width(width * radius)
        .path("dot", format!("M{centre}h0"))
}
