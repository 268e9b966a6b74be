//! What an organiser reports of an allocation, and why someone did not get more, in words.

use std::io::{self, Write};

use crate::base::{ArcId, NodeId, isolated, listed};
use crate::problem::{Answer, Goal, Load, Move, Problem, Side, Whole, Wish};

const ORDINALS: [&str; 5] = ["first choice", "second", "third", "fourth", "fifth"];

impl Problem {
    /// The rank of a pair, or that it has none.
    pub(crate) fn choice(&self, arc: ArcId) -> String {
        self.rank(arc)
            .map_or("unlisted".to_owned(), |rank| rank.to_string())
    }

    /// "Ana from Maps to Robots".
    pub(crate) fn describe_move(&self, step: &Move) -> String {
        let name = |node: NodeId| isolated(&self.names.name(node));
        match (name(step.row), step.from.map(name), step.to.map(name)) {
            (row, Some(from), Some(to)) => format!("{row} from {from} to {to}"),
            (row, Some(from), None) => format!("{row} out of {from}"),
            (row, None, to) => format!("{row} into {}", to.unwrap_or_default()),
        }
    }
}

impl Answer {
    /// What the goal has achieved, if it is not the total.
    pub(super) fn describe_goal(&self) -> Option<String> {
        let (problem, optimum) = (&self.problem, self.optimum()?);
        let worst = self.used_arcs(optimum).map(|arc| problem.model.cost(arc));
        let achieved = match problem.model.rules.goal {
            Goal::Total => return None,
            Goal::Worst | Goal::Fair => {
                format!("the worst cost is {}", problem.price(worst.max()?))
            }
            Goal::First => {
                let best = worst.clone().min()?;
                let count = worst.filter(|cost| *cost == best).count();
                format!("{count} at the cost {}", problem.price(best))
            }
            Goal::Even => {
                let loads = self.overview()?.loads;
                let loads = loads
                    .iter()
                    .filter_map(|load| load.column.map(|_| load.taken));
                let noun = problem.noun(Side::Taker, 2);
                format!(
                    "the {noun} have {} to {} each",
                    loads.clone().min()?,
                    loads.max()?
                )
            }
        };
        Some(format!("goal {}: {achieved}", problem.model.rules.goal))
    }

    /// "first choice: 6, second: 3, third: 1".
    pub(super) fn describe_choices(&self) -> Option<String> {
        let (rules, optimum) = (&self.problem.model.rules, self.optimum()?);
        let counts = self
            .choice_counts()
            .unwrap_or_default()
            .into_iter()
            .enumerate();
        let mut told =
            Vec::from_iter(counts.filter_map(|(rank, count)| match ORDINALS.get(rank) {
                Some(ordinal) => Some(format!("{ordinal}: {count}")),
                None => (count > 0).then(|| format!("choice {}: {count}", rank + 1)),
            }));
        if rules.first_unlisted.is_some() {
            let count = self
                .used_arcs(optimum)
                .filter(|&arc| !rules.is_listed(arc))
                .count();
            told.push(format!("unlisted: {count}"));
        }
        (!told.is_empty()).then(|| told.join(", "))
    }

    /// For choices or quotas: who is unplaced, and which options are at a limit. A line each.
    pub(in crate::export) fn describe_places(&self) -> Vec<String> {
        let problem = &self.problem;
        let is_told = problem.has_ranks() || problem.model.has_quotas;
        let Some(overview) = is_told.then(|| self.overview()).flatten() else {
            return Vec::new();
        };
        let names = |is_named: fn(&Load) -> bool| {
            let name = |load: &Load| match load.column {
                Some(_) => load.name.clone(),
                None => format!("the group {}", load.name),
            };
            Vec::from_iter(
                overview
                    .loads
                    .iter()
                    .filter(|load| is_named(load))
                    .map(name),
            )
        };
        let lists = [
            (
                "unplaced",
                Vec::from_iter(overview.unplaced.iter().map(|&row| problem.names.name(row))),
            ),
            ("full", names(Load::is_full)),
            ("at the minimum", names(Load::is_at_minimum)),
        ];
        let lists = lists.into_iter().filter(|list| !list.1.is_empty());
        Vec::from_iter(
            lists.map(|(title, names)| format!("{title}: {}", listed(names.into_iter()))),
        )
    }

    /// "Robots would add 2: Ana from Maps to Robots, Ben from Robots to Maps".
    pub(crate) fn describe_wish(&self, wish: &Wish) -> String {
        let problem = &self.problem;
        let option = isolated(&problem.names.name(problem.model.network.head(wish.arc)));
        let (extra, moves) = match &wish.outcome {
            Ok(change) => change,
            Err(obstacle) => return format!("{option} is impossible: {obstacle}"),
        };
        let effect = match problem.signed(extra.clone()) {
            Whole::ZERO => "leave the total as it is".to_owned(),
            rise if rise > Whole::ZERO => {
                format!("add {} to the total", problem.total(extra.clone()))
            }
            _ => format!("take {} off the total", problem.total(-extra.clone())),
        };
        let goal = match problem.model.rules.goal {
            Goal::Total => "",
            _ if wish.harms_goal => ", and do worse by the goal",
            _ => ", and do as well by the goal",
        };
        let moves = Vec::from_iter(moves.iter().map(|step| problem.describe_move(step)));
        format!("{option} would {effect}{goal}: {}", moves.join(", "))
    }

    /// The heading and the lines that answer `why`, if it was asked.
    pub(super) fn describe_wishes(&self) -> Option<(String, Vec<String>)> {
        let (problem, wishes) = (&self.problem, self.ruling.why.as_ref()?);
        let asker = isolated(&problem.names.name(problem.model.rules.asker?));
        let heading = match wishes.is_empty() {
            true => format!("{asker} prefers no other {}", problem.noun(Side::Taker, 1)),
            false => format!("what {asker} would rather have"),
        };
        Some((
            heading,
            wishes.iter().map(|wish| self.describe_wish(wish)).collect(),
        ))
    }

    pub(super) fn write_wishes(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some((heading, lines)) = self.describe_wishes() else {
            return Ok(());
        };
        writeln!(out, "{heading}{}", if lines.is_empty() { "" } else { ":" })?;
        lines.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }
}
