//! Routes and sensitivity as tables for a person, on a terminal or on a page.

use std::io::{self, Write};

use crate::base::{ArcId, Exact, printable};
use crate::export::columns::write_columns;
use crate::problem::{Answer, ArcMargin, Arrows, MarginReport, Problem, Worth};
use crate::solve::{Leg, Route};

pub(in crate::export) const PLAIN_ARROWS: Arrows = ["->", "<-", "~"];

/// A sentence and the table that it leads to, of which the first column is text and the others
/// are numbers. There may be no rows.
pub(in crate::export) struct Table {
    pub(in crate::export) title: String,
    pub(in crate::export) headings: Vec<&'static str>,
    pub(in crate::export) rows: Vec<Vec<String>>,
}

impl Answer {
    /// Writes whichever of routes and sensitivity were asked for. Returns how many rows were cut.
    pub(crate) fn write_insight(&self, mut out: impl Write, most_rows: usize) -> io::Result<usize> {
        let (problem, insight) = (&self.problem, &self.insight);
        let routes =
            (insight.routes.iter()).map(|routes| problem.route_table(routes, PLAIN_ARROWS));
        let margins = insight.margins.iter().flat_map(|margins| {
            let is_listed = |arc| margins.is_chosen || self.flow_on(arc) != Some(0);
            problem.margin_tables(margins, is_listed, PLAIN_ARROWS)
        });
        let mut left_out = 0;
        for table in routes.chain(margins) {
            writeln!(
                out,
                "{}{}",
                table.title,
                if table.rows.is_empty() { "" } else { ":" }
            )?;
            let headings: Vec<String> = table.headings.into_iter().map(String::from).collect();
            left_out += write_columns(
                &mut out,
                [&headings].into_iter().chain(&table.rows),
                most_rows,
            )?;
        }
        Ok(left_out)
    }
}

impl Problem {
    /// The heaviest routes first, and cycles last.
    pub(in crate::export) fn route_table(&self, routes: &[Route], arrows: Arrows) -> Table {
        let network = &self.model.network;
        let mut routes: Vec<&Route> = routes.iter().collect();
        routes.sort_by_key(|route| (route.is_cycle(network), -route.amount));
        let has_costs = !self.is_max_flow();
        let row = |route: &&Route| {
            let mut names = route
                .stops(network)
                .map(|node| printable(self.names.name(node)));
            let mut text = names.next().unwrap_or_default();
            for (leg, name) in route.legs.iter().zip(names) {
                text += &format!(" {} {name}", arrows[usize::from(!leg.is_forward)]);
            }
            if route.is_cycle(network) {
                text += " (cycle)";
            }
            let cost = has_costs.then(|| self.unit_cost(&route.legs).to_string());
            [text, self.amount(route.amount).to_string()]
                .into_iter()
                .chain(cost)
                .collect()
        };
        Table {
            title: if routes.is_empty() {
                "no route carries flow"
            } else {
                "routes"
            }
            .to_owned(),
            headings: ["route", "flow"]
                .into_iter()
                .chain(has_costs.then_some("unit cost"))
                .collect(),
            rows: routes.iter().map(row).collect(),
        }
    }

    /// What binds, best first; what each fixed amount costs; and the ranges of the listed costs.
    pub(in crate::export) fn margin_tables(
        &self,
        margins: &MarginReport,
        is_listed: impl Fn(ArcId) -> bool,
        arrows: Arrows,
    ) -> Vec<Table> {
        // Both ways of a road have the same figures.
        let roads = self.model.network.arc_count() / if self.model.is_two_way { 2 } else { 1 };
        let arcs = margins
            .arcs
            .iter()
            .filter(|found| margins.is_chosen || found.arc.index() < roads);
        let joint = if self.model.is_two_way {
            "--"
        } else {
            arrows[0]
        };
        let road_name = |arc| {
            let [tail, head] = Leg::forward(arc)
                .ends(&self.model.network)
                .map(|end| self.names.name(end));
            printable(format_args!("{tail} {joint} {head}"))
        };
        let nodes = |is_fixed| {
            let nodes = margins
                .nodes
                .iter()
                .filter(move |found| found.is_fixed == is_fixed);
            nodes.map(|found| {
                let name = printable(self.names.name(found.node));
                (
                    format!("{} of {name}", found.limit.name(self)),
                    found.worth.as_ref(),
                )
            })
        };

        // A pair is used once by its nature, which is no limit that could be lifted.
        let widened = arcs
            .clone()
            .filter(|found| margins.is_chosen || found.worth.helps() && !self.model.is_assignment);
        let widened = widened.map(|found| (road_name(found.arc), Some(&found.worth)));
        let helpful = nodes(false).filter(|(_, worth)| worth.is_some_and(Worth::helps));
        let mut tables = vec![self.worth_table(
            "one more unit of each limit, best first",
            "limit",
            widened.chain(helpful),
        )];
        if tables[0].rows.is_empty() {
            tables[0].title =
                "no single limit binds: one more unit of any one would gain nothing".to_owned();
        }
        let fixed = self.worth_table("one more unit of each fixed amount", "amount", nodes(true));
        tables.extend((!fixed.rows.is_empty()).then_some(fixed));

        let is_ranged = |found: &&ArcMargin| {
            let back = ArcId((found.arc.index() + roads) as u32);
            !self.is_max_flow()
                && (is_listed(found.arc) || self.model.is_two_way && is_listed(back))
        };
        let range = |found: &ArcMargin| {
            let end = |side: usize| {
                found.range[side]
                    .as_ref()
                    .map_or(["-inf", "inf"][side].into(), Exact::to_string)
            };
            vec![
                road_name(found.arc),
                self.price(self.model.cost(found.arc)).to_string(),
                end(0),
                end(1),
            ]
        };
        let ranges = Table {
            title: "the plan stays optimal while any one cost stays within its range".to_owned(),
            headings: vec![
                if self.model.is_assignment {
                    "pair"
                } else {
                    "arc"
                },
                "cost",
                "lowest",
                "highest",
            ],
            rows: arcs.filter(is_ranged).map(range).collect(),
        };
        tables.extend((!ranges.rows.is_empty()).then_some(ranges));
        if self.model.is_one_to_one() && tables.len() > 1 {
            tables.remove(0);
        }
        tables
    }

    fn worth_table<'a>(
        &self,
        title: &str,
        heading: &'static str,
        worths: impl Iterator<Item = (String, Option<&'a Worth>)>,
    ) -> Table {
        let mut worths: Vec<_> = worths.collect();
        worths.sort_by_key(|(_, worth)| (worth.is_none(), worth.map(|worth| &worth.rank)));
        let signed =
            |change: &Exact| format!("{}{change}", if change.to_f64() > 0.0 { "+" } else { "" });
        let has_flow = self.trades_amount();
        let row = |(name, worth): (String, Option<&Worth>)| {
            let flow = worth
                .filter(|_| has_flow)
                .map(|worth| signed(&worth.amount));
            let change = worth.map_or("infeasible".to_owned(), |worth| signed(&worth.objective));
            [name].into_iter().chain(flow).chain([change]).collect()
        };
        let objective = if self.is_max_flow() {
            "change in flow"
        } else {
            "change in cost"
        };
        Table {
            title: title.to_owned(),
            headings: [heading]
                .into_iter()
                .chain(has_flow.then_some("change in flow"))
                .chain([objective])
                .collect(),
            rows: worths.into_iter().map(row).collect(),
        }
    }
}
