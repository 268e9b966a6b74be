//! The question that a saved answer records: all that `verify` needs besides the problem's file.

use super::{Number, optional_keys};
use crate::problem::{AtMost, Goal, NodeEntry, Question, QuotaEntry, Quotas, Reading, Supplies};

type Amounts = Vec<(String, Number)>;

optional_keys! {
    /// The [`Reading`] stands beside it, under its own keys.
    struct SavedQuestion {
        source: String,
        sink: String,
        more_sources: Vec<String>,
        more_sinks: Vec<String>,
        flow_limit: Number,
        partial: bool,
        maximize: bool,
        decimals: u32,
        two_way: bool,
        at_most: AtMost,
        break_even: Number,
        supplies: Amounts,
        node_capacities: Amounts,
        node_costs: Amounts,
        quotas: Vec<(String, u64, Option<u64>)>,
        groups: Vec<Option<String>>,
        rank_costs: Vec<Number>,
        unlisted: Number,
        goal: Goal,
        require: Vec<String>,
        forbid: Vec<String>,
        seed: u64,
        best: u64,
        why_row: String,
    }
}

fn if_any<Item>(items: Vec<Item>) -> Option<Vec<Item>> {
    (!items.is_empty()).then_some(items)
}

impl SavedQuestion {
    /// `question` is a problem's own, so its numbers are plain digits and its supplies are net.
    pub(crate) fn new(question: &Question) -> Self {
        let number = |digits: &Option<String>| digits.clone().map(Number::from_digits);
        let column = |cell: fn(&NodeEntry) -> &Option<String>| {
            let entries = question.supplies.as_ref()?.entries.iter();
            Some(
                entries
                    .filter_map(|entry| Some((entry.name.clone(), number(cell(entry))?)))
                    .collect(),
            )
        };
        let quota = |entry: &QuotaEntry| (entry.name.clone(), entry.least, entry.most);
        Self {
            source: question.sources.first().cloned(),
            sink: question.sinks.first().cloned(),
            more_sources: if_any(question.sources.iter().skip(1).cloned().collect()),
            more_sinks: if_any(question.sinks.iter().skip(1).cloned().collect()),
            flow_limit: number(&question.flow_limit),
            partial: question.partial.then_some(true),
            maximize: question.maximize.then_some(true),
            decimals: question.decimals,
            two_way: question.two_way.then_some(true),
            at_most: question.at_most,
            break_even: number(&question.break_even),
            supplies: column(|entry| &entry.supply),
            node_capacities: column(|entry| &entry.capacity).and_then(if_any),
            node_costs: column(|entry| &entry.cost).and_then(if_any),
            quotas: (question.quotas.as_ref())
                .map(|quotas| quotas.entries.iter().map(quota).collect()),
            groups: (question.quotas.as_ref())
                .map(|quotas| {
                    Vec::from_iter(quotas.entries.iter().map(|entry| entry.group.clone()))
                })
                .filter(|groups| groups.iter().any(Option::is_some)),
            rank_costs: if_any(
                question
                    .rank_costs
                    .iter()
                    .cloned()
                    .map(Number::from_digits)
                    .collect(),
            ),
            unlisted: number(&question.unlisted),
            goal: Some(question.goal).filter(|&goal| goal != Goal::Total),
            require: if_any(question.require.clone()),
            forbid: if_any(question.forbid.clone()),
            seed: question.seed,
            best: question.best,
            why_row: question.why.clone(),
        }
    }

    pub(crate) fn into_question(self, reading: Reading, curve: bool) -> Question {
        type Add = fn(Supplies, &str, String) -> Supplies;
        let columns: [(Option<Amounts>, Add); 3] = [
            (self.supplies, |table, name, amount| {
                table.supply(name, amount)
            }),
            (self.node_capacities, |table, name, amount| {
                table.capacity(name, amount)
            }),
            (self.node_costs, |table, name, amount| {
                table.cost(name, amount)
            }),
        ];
        let mut supplies: Option<Supplies> = None;
        for (amounts, add) in columns {
            if let Some(amounts) = amounts {
                let add =
                    |table, (name, amount): (String, Number)| add(table, &name, amount.text());
                supplies = Some(amounts.into_iter().fold(supplies.unwrap_or_default(), add));
            }
        }
        let mut groups = self.groups.unwrap_or_default().into_iter();
        let add_quota = |table: Quotas, (name, least, most): (String, u64, Option<u64>)| {
            let group = groups.next().flatten();
            (group.iter()).fold(table.quota(&name, least, most), |table, group| {
                table.in_group(group)
            })
        };
        let all = |first: Option<String>, more: Option<Vec<String>>| {
            first.into_iter().chain(more.unwrap_or_default()).collect()
        };
        Question {
            sources: all(self.source, self.more_sources),
            sinks: all(self.sink, self.more_sinks),
            flow_limit: self.flow_limit.map(|limit| limit.text()),
            allows_stranded_supplies: supplies.is_some(),
            supplies,
            at_most: self.at_most,
            quotas: (self.quotas).map(|quotas| quotas.into_iter().fold(Quotas::new(), add_quota)),
            two_way: self.two_way.unwrap_or(false),
            partial: self.partial.unwrap_or(false),
            break_even: self.break_even.map(|price| price.text()),
            maximize: self.maximize.unwrap_or(false),
            rank_costs: self.rank_costs.iter().flatten().map(Number::text).collect(),
            unlisted: self.unlisted.map(|cost| cost.text()),
            goal: self.goal.unwrap_or_default(),
            require: self.require.unwrap_or_default(),
            forbid: self.forbid.unwrap_or_default(),
            seed: self.seed,
            best: self.best,
            why: self.why_row,
            curve,
            decimals: self.decimals,
            reading: reading.into_recorded(),
            ..Question::default()
        }
    }
}
