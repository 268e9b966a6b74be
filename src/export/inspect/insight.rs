//! Routes and sensitivity as tables for a person, on a terminal or on a page.

use std::io::{self, Write};

use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Exact};
use crate::export::table::Table;
use crate::problem::{Answer, ArcMargin, Arrows, MarginReport, Phrase, Problem, Worth};
use crate::solve::{Leg, Route};

pub(in crate::export) const PLAIN_ARROWS: Arrows = ["->", "<-", "~"];

/// What gets one more unit, and what that is worth; `None` if no flow could meet it.
type Gain<'a> = (Phrase, Option<&'a Worth>);

impl Answer {
    /// Writes whichever of routes and sensitivity were asked for. Returns how many rows were cut.
    pub(crate) fn write_insight(&self, out: &mut dyn Write, most_rows: usize) -> io::Result<usize> {
        let (problem, mut tables) = (&self.problem, Vec::new());
        if let Some(routes) = &self.insight.routes {
            tables.push(problem.route_table(
                &problem.ranked_routes(routes),
                PLAIN_ARROWS,
                most_rows,
                usize::MAX,
            ));
        }
        if let Some(margins) = &self.insight.margins {
            let is_listed = |arc| margins.is_chosen || self.flow_on(arc) != Some(0);
            tables.extend(problem.margin_tables(margins, &is_listed, PLAIN_ARROWS, most_rows));
        }
        let mut left_out = 0;
        for table in tables {
            table.write(problem, out)?;
            left_out += table.left_out;
        }
        Ok(left_out)
    }
}

impl Problem {
    /// The heaviest routes first, and cycles last.
    pub(in crate::export) fn ranked_routes<'r>(&self, routes: &'r [Route]) -> Vec<&'r Route> {
        let mut ranked: Vec<&Route> = routes.iter().collect();
        sort_by_wide_key(&mut ranked, |route| {
            (route.is_cycle(&self.model.network), -route.amount)
        });
        ranked
    }

    /// A route with more than `most_legs` loses its middle.
    pub(in crate::export) fn route_table(
        &self,
        routes: &[&Route],
        arrows: Arrows,
        most_rows: usize,
        most_legs: usize,
    ) -> Table {
        let network = &self.model.network;
        let follow = |mut path: Phrase, legs: &[Leg]| {
            for leg in legs {
                path = self.extend_path(
                    path,
                    arrows[usize::from(!leg.is_forward)],
                    leg.arc,
                    leg.ends(network)[1],
                );
            }
            path
        };
        let describe = |route: &Route| {
            let (legs, start) = (&route.legs[..], route.legs[0].ends(network)[0].into());
            let path = match legs.len().checked_sub(most_legs) {
                Some(hidden @ 2..) => {
                    let (first, rest) = legs.split_at(most_legs / 2);
                    let gap = format!(" {} ({hidden} more)", arrows[0]);
                    follow(follow(start, first).text(&gap), &rest[hidden..])
                }
                _ => follow(start, legs),
            };
            if route.is_cycle(network) {
                path.text(" (cycle)")
            } else {
                path
            }
        };
        let title = if routes.is_empty() {
            "no route carries flow"
        } else {
            "routes"
        };
        let mut table = Table::new(title, routes.len(), most_rows);
        table.text("route", &|row| describe(routes[row]));
        table.number("flow", &|row| self.amount(routes[row].amount).into());
        if !self.is_max_flow() {
            table.number(&self.vocabulary().unit_cost, &|row| {
                self.unit_cost(&routes[row].legs).into()
            });
        }
        table
    }

    /// What binds, best first; what each fixed amount costs; and the ranges of the listed costs.
    pub(in crate::export) fn margin_tables(
        &self,
        margins: &MarginReport,
        is_listed: &dyn Fn(ArcId) -> bool,
        arrows: Arrows,
        most_rows: usize,
    ) -> Vec<Table> {
        let model = &self.model;
        // Both ways of a road have the same figures.
        let roads = model.network.arc_count() / if model.is_two_way { 2 } else { 1 };
        let joint = if model.is_two_way { "--" } else { arrows[0] };
        let (mut limits, mut amounts, mut ranged) = (Vec::new(), Vec::new(), Vec::new());
        for found in margins
            .arcs
            .iter()
            .filter(|found| margins.is_chosen || found.arc.index() < roads)
        {
            // A pair is used once by its nature, which is no limit that could be lifted.
            if margins.is_chosen || found.worth.helps() && !model.is_assignment {
                limits.push((self.arc_phrase(found.arc, joint), Some(&found.worth)));
            }
            let back = ArcId((found.arc.index() + roads) as u32);
            if !self.is_max_flow() && (is_listed(found.arc) || model.is_two_way && is_listed(back))
            {
                ranged.push(found);
            }
        }
        for found in &margins.nodes {
            let name = Phrase::from(found.limit.name(self))
                .text(" of ")
                .name(found.node);
            if found.is_fixed {
                amounts.push((name, found.worth.as_ref()));
            } else if found.worth.as_ref().is_some_and(Worth::helps) {
                limits.push((name, found.worth.as_ref()));
            }
        }

        let title = match limits.is_empty() {
            true => "no single limit binds: one more unit of any one would gain nothing",
            false => "one more unit of each limit, best first",
        };
        let mut tables = Vec::new();
        if !model.is_one_to_one() || ranged.is_empty() {
            tables.push(self.gain_table(title, "limit", limits, most_rows));
        }
        if !amounts.is_empty() {
            tables.push(self.gain_table(
                "one more unit of each fixed amount",
                "amount",
                amounts,
                most_rows,
            ));
        }
        if !ranged.is_empty() {
            tables.push(self.range_table(&ranged, joint, most_rows));
        }
        tables
    }

    fn gain_table(
        &self,
        title: &str,
        heading: &str,
        mut gains: Vec<Gain<'_>>,
        most_rows: usize,
    ) -> Table {
        sort_by_wide_key(&mut gains, |gain| {
            (gain.1.is_none(), gain.1.map(|worth| &worth.rank))
        });
        let change = |row: usize, part: fn(&Worth) -> &Exact| match gains[row].1.map(part) {
            Some(change) => Phrase::change(change),
            None => "infeasible".into(),
        };
        let mut table = Table::new(title, gains.len(), most_rows);
        table.text(heading, &|row| gains[row].0.clone());
        if self.trades_amount() {
            table.number("change in flow", &|row| change(row, |worth| &worth.amount));
        }
        let heading = format!("change in {}", self.vocabulary().objective);
        table.number(&heading, &|row| change(row, |worth| &worth.objective));
        table
    }

    fn range_table(&self, arcs: &[&ArcMargin], joint: &str, most_rows: usize) -> Table {
        let cost = self.vocabulary().cost;
        let title = format!("the plan stays optimal while any one {cost} stays within its range");
        let mut table = Table::new(&title, arcs.len(), most_rows);
        let heading = if self.model.is_assignment {
            "pair"
        } else {
            "arc"
        };
        table.text(heading, &|row| self.arc_phrase(arcs[row].arc, joint));
        table.number(&cost, &|row| {
            self.price(self.model.cost(arcs[row].arc)).into()
        });
        for (side, (heading, endless)) in [("lowest", "-inf"), ("highest", "inf")]
            .into_iter()
            .enumerate()
        {
            table.number(heading, &|row| {
                arcs[row].range[side]
                    .clone()
                    .map_or(endless.into(), Phrase::from)
            });
        }
        table
    }
}
