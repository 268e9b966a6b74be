//! Tells in words, and in the file's names, why a problem has no optimum.

use super::{
    Aim, Answer, AtMost, Endless, Goal, ModelOutcome, Names, Problem, Shortfall, Side, Whole,
};
use crate::base::{
    ArcId, Message, NodeId, SHOWN, Setting, isolated, listed, message, plural, printable,
};

impl Answer {
    /// Why the problem is infeasible or unbounded, such as "A and B supply 9, but the arcs
    /// leaving them carry at most 7". The words may change between releases.
    pub fn reason(&self) -> Option<String> {
        let problem = &self.problem;
        if let Some((_, reason)) = &self.ruling.blockage {
            return Some(reason.clone());
        }
        if let Some(model) = problem.solver_model() {
            return model.explain(self);
        }
        Some(match &self.outcome {
            ModelOutcome::Optimal(_) => return None,
            ModelOutcome::Infeasible(shortfall) => (problem.explain_imbalance())
                .or_else(|| problem.explain_crowding(shortfall))
                .unwrap_or_else(|| problem.explain_cut(shortfall)),
            ModelOutcome::Unbounded(endless) => problem.explain_endless(endless),
        })
    }

    /// For an infeasible problem, the settings of a [`Question`](crate::Question) that ask for
    /// less, one sentence each. The words may change between releases.
    pub fn advice(&self) -> Vec<Message> {
        let model = &self.problem.model;
        // With lower bounds, even shipping nothing may be infeasible.
        let groups = model.rules.groups.iter().map(|group| group.least);
        let mut minima = model
            .network
            .lowers
            .iter()
            .chain(model.least_shares.iter())
            .chain(groups);
        let can_do_nothing = minima.all(|least| least == 0);
        let is_stated = self.problem.solver_model().is_some();
        if is_stated
            || !matches!(self.outcome, ModelOutcome::Infeasible(_))
            || model.aim != Aim::LeastCost
        {
            return Vec::new();
        }
        let [supply, demand] = Side::BOTH.map(|side| self.problem.range(side).0);
        let is_plain = !model.is_assignment
            && model.is_open == [false; 2]
            && supply.clone().min(demand.clone()) > Whole::ZERO;
        let choices = [
            (
                is_plain && supply > demand,
                AtMost::Supply.setting(),
                "meets every demand and leaves the rest in stock",
            ),
            (
                is_plain && supply < demand,
                AtMost::Demand.setting(),
                "ships every supply and leaves some demand unmet",
            ),
            (
                can_do_nothing && model.is_assignment,
                Setting::PARTIAL,
                "matches as much as possible",
            ),
            (
                self.problem.has_ranks() && model.rules.first_unlisted.is_none(),
                Setting::UNLISTED,
                "with a cost lets people have what they did not list",
            ),
            (
                can_do_nothing && !model.is_assignment,
                Setting::PARTIAL,
                "ships as much as possible",
            ),
        ];
        choices
            .into_iter()
            .filter(|choice| choice.0)
            .map(|(_, setting, effect)| message!("{} {effect}", setting))
            .collect()
    }
}

impl Problem {
    /// What the objective is.
    pub(crate) fn goal(&self) -> &'static str {
        if let Some(goal) = self.solver_goal() {
            return goal;
        }
        match (self.is_max_flow(), self.question.maximize) {
            (true, _) => "maximum flow",
            _ if self.model.rules.goal != Goal::Total => "total cost",
            (false, true) => "maximum cost",
            (false, false) => "minimum cost",
        }
    }

    /// A partial shipment's cut also takes in supplies and demands, so its arcs are not all of it.
    pub(crate) fn bottleneck_name(&self) -> &'static str {
        if self.question.partial {
            "held back by"
        } else {
            "minimum cut"
        }
    }

    /// What `count` rows, or columns, are called.
    pub(crate) fn noun(&self, side: Side, count: usize) -> String {
        match self.account.nouns[side as usize].as_str() {
            "person" if count != 1 => "people".to_owned(),
            noun if noun.ends_with('s') => printable(noun),
            noun => printable(noun) + plural(count),
        }
    }

    /// The nodes along consecutive `arcs`, with both ends.
    pub(crate) fn stops(&self, arcs: &[ArcId]) -> Vec<NodeId> {
        let network = &self.model.network;
        let start = arcs.first().map(|&arc| network.tail(arc));
        start
            .into_iter()
            .chain(arcs.iter().map(|&arc| network.head(arc)))
            .collect()
    }

    /// "A, B and C".
    pub(crate) fn list(&self, nodes: &[NodeId]) -> String {
        listed(nodes.iter().map(|&node| self.names.label(node).to_string()))
    }

    fn explain_endless(&self, endless: &Endless) -> String {
        let stops = self.stops(&endless.arcs);
        let name = |&node: &NodeId| isolated(&self.names.label(node).to_string());
        let mut shown: Vec<String> = stops.iter().take(SHOWN + 1).map(name).collect();
        if stops.len() > SHOWN + 1 {
            shown[SHOWN] = format!("({} more)", stops.len() - SHOWN - 1);
            shown.extend(stops.last().map(name));
        }
        let walk = shown.join(" -> ");
        let cost = self.price(
            endless
                .arcs
                .iter()
                .map(|&arc| self.model.cost_with_fee(arc))
                .sum::<Whole>(),
        );
        match (endless.is_path, &self.model.aim) {
            (true, Aim::BreakEven(_)) => format!(
                "the path {walk} has unlimited capacity, and each unit sent along it is worth sending at {cost}"
            ),
            (true, _) => format!("the path {walk} has unlimited capacity"),
            (false, _) => format!(
                "the cycle {walk} has unlimited capacity, and each unit sent round it costs {cost}"
            ),
        }
    }

    /// The least and the most that one side's supplies can add up to. Sources and sinks, which
    /// always agree, do not count.
    fn range(&self, side: Side) -> (Whole, Option<Whole>) {
        let (model, fixed) = (&self.model, self.model.fixed_total(side));
        let shares = model.shares().map(|(_, share)| share);
        let shares = shares.filter(|share| share.side == side && model.is_open[side as usize]);
        let most: Option<Whole> = shares.clone().map(|share| share.most).sum();
        let least: Whole = shares.map(|share| share.least).sum();
        (least + fixed.clone(), most.map(|most| most + fixed))
    }

    fn explain_imbalance(&self) -> Option<String> {
        let ranges = Side::BOTH.map(|side| self.range(side));
        let [long, short] = [[Side::Sender, Side::Taker], [Side::Taker, Side::Sender]]
            .into_iter()
            .find(|&[long, short]| {
                let most = ranges[short as usize].1.as_ref();
                most.is_some_and(|most| ranges[long as usize].0 > *most)
            })?;
        let needed = self.amount(ranges[long as usize].0.clone());
        let offered = self.amount(ranges[short as usize].1.clone()?);
        Some(match long {
            _ if self.model.is_assignment => format!(
                "the {} need at least {needed} pairs, but the {} allow at most {offered}",
                self.noun(long, 2),
                self.noun(short, 2)
            ),
            Side::Sender => format!("supplies total {needed}, but demands total {offered}"),
            Side::Taker => format!("supplies total {offered}, but demands total {needed}"),
        })
    }

    /// For rows and columns: some of one side need more than their partners have.
    fn explain_crowding(&self, shortfall: &Shortfall) -> Option<String> {
        let (model, is_row) = (&self.model, self.model.is_row.as_ref()?);
        if shortfall.has_pools {
            // Only the minima of quotas can keep a partial matching from being empty.
            return Some(match model.limit.filter(|_| shortfall.is_by_limit) {
                Some(limit) => format!(
                    "the quotas need at least {} pairs, but the limit is {limit}",
                    self.amount(shortfall.gap() + limit)
                ),
                None => "the minima of the quotas cannot all be met".to_owned(),
            });
        }
        let (crowd, partners): (Vec<NodeId>, Vec<NodeId>) =
            (shortfall.nodes.iter()).partition(|node| is_row[node.index()] == shortfall.is_surplus);
        let [side, other] = if shortfall.is_surplus {
            Side::BOTH
        } else {
            [Side::Taker, Side::Sender]
        };
        let subject = format!("{} {}", self.noun(side, crowd.len()), self.list(&crowd));
        if model.is_one_to_one() {
            return Some(match partners.len() {
                0 => format!(
                    "{subject} cannot be paired with any {}",
                    self.noun(other, 1)
                ),
                count => format!(
                    "{subject} share only {} {}",
                    self.noun(other, count),
                    self.list(&partners)
                ),
            });
        }
        let least = |&node: &NodeId| {
            model
                .share(node)
                .map_or(model.fixed(node).abs(), |share| share.least)
        };
        let needed: Whole = crowd.iter().map(least).sum();
        let offered = needed.clone() - shortfall.gap();
        let is_one = crowd.len() == 1;
        let (they, them, ending) = if is_one {
            ("it", "it", "s")
        } else {
            ("they", "them", "")
        };
        let pairs = if needed == 1.into() { "pair" } else { "pairs" };
        let (needed, offered) = (self.amount(needed), self.amount(offered));
        let subject_alone = if matches!(*self.names, Names::Table { .. })
            && !self.list(&crowd).starts_with(char::is_numeric)
        {
            self.list(&crowd)
        } else {
            subject.clone()
        };
        Some(match side {
            _ if model.is_assignment => format!(
                "{subject} need{ending} {needed} {pairs}, but the {} allowed for {them} can give {offered}",
                self.noun(other, 2)
            ),
            Side::Sender => format!(
                "{subject_alone} must ship {needed}, but {they} can deliver at most {offered}"
            ),
            Side::Taker => format!(
                "{subject_alone} need{ending} {needed}, but at most {offered} can reach {them}"
            ),
        })
    }

    /// Told for a set with too much supply; one with too much demand is its mirror image.
    fn explain_cut(&self, shortfall: &Shortfall) -> String {
        let Shortfall {
            nodes,
            load,
            crossing,
            ..
        } = shortfall;
        if let Some(overload) = self.explain_overload() {
            return overload;
        }
        let is_one = nodes.len() == 1;
        let pick = |surplus: &'static str, shortage| {
            if shortfall.is_surplus {
                surplus
            } else {
                shortage
            }
        };
        let (them, they) = if is_one {
            ("it", "it")
        } else {
            ("them", "they")
        };
        let subject = self.subject(nodes);
        if crossing.forced < Whole::ZERO || crossing.room < Whole::ZERO {
            return format!(
                "the net {} of {subject} is {}, but the bounds on the arcs let at most {} {}",
                pick("supply", "demand"),
                self.amount(load.clone()),
                self.amount(load.clone() - shortfall.gap()),
                pick("leave", "enter")
            );
        }
        let positive = |units: &Whole| (*units > Whole::ZERO).then(|| self.amount(units.clone()));
        let verb = if is_one {
            pick("supplies", "demands")
        } else {
            pick("supply", "demand")
        };
        let own = positive(load).map(|load| format!("{verb} {load}"));
        let bound = positive(&crossing.forced)
            .map(|least| format!("must {} at least {least}", pick("receive", "send")));
        let burden = own
            .into_iter()
            .chain(bound)
            .collect::<Vec<_>>()
            .join(" and ");
        let (way, room) = (
            pick("leaving", "entering"),
            self.amount(crossing.room.clone()),
        );
        let exit = match (crossing.arcs.len(), crossing.nodes.len()) {
            (0, 0) => format!("no arc {} {them}", pick("leaves", "enters")),
            (_, 0) => format!("the arcs {way} {them} carry at most {room}"),
            _ => format!(
                "the arcs {way} {them} carry at most {room} within the capacity of {}",
                self.subject(&crossing.nodes)
            ),
        };
        // What demands or a sink can take without using those arcs.
        let kept = shortfall.kept.clone() + (-load.clone()).max(Whole::ZERO);
        let rest = positive(&kept)
            .map(|kept| format!(" and {they} can {} at most {kept}", pick("keep", "supply")));
        format!("{subject} {burden}, but {exit}{}", rest.unwrap_or_default())
    }

    /// A node whose arcs must carry more than its own capacity.
    fn explain_overload(&self) -> Option<String> {
        let model = &self.model;
        let lowers = model.by_passage(|arc| model.network.spec(arc).lower);
        model
            .passages
            .iter()
            .zip(lowers)
            .find_map(|(passage, least)| {
                let capacity = passage
                    .capacity
                    .filter(|&capacity| least > capacity.into())?;
                Some(format!(
                    "the arcs leaving {} must carry at least {}, but its capacity is {}",
                    self.subject(&[passage.node]),
                    self.amount(least),
                    self.amount(capacity)
                ))
            })
    }

    fn subject(&self, nodes: &[NodeId]) -> String {
        match *self.names {
            Names::Numbers => format!("node{} {}", plural(nodes.len()), self.list(nodes)),
            _ => self.list(nodes),
        }
    }
}
