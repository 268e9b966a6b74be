//! Takes the rules of an allocation: the costs of ranks and of unlisted pairs, and what is asked of it.

use super::Statement;
use crate::base::{Decimal, Diagnostic, NodeId, Setting, diagnostic, message, quoted};
use crate::mcmf::Adjacency;
use crate::network::Column;
use crate::problem::{Format, Side};

/// Up to this many pairs, each unlisted one gets an arc, so that the problem can be drawn and
/// inspected like any other. Saved answers number the arcs, so this is part of their format.
const FEW_PAIRS: usize = 20_000;
/// The most arcs that are built for unlisted pairs where a pool cannot stand for them.
const MOST_UNLISTED_ARCS: usize = 50_000_000;

impl Statement<'_> {
    /// Keeps the ranks, and gives each pair the cost of its own.
    pub(super) fn take_ranks(&mut self) -> Result<(), Diagnostic> {
        let texts = &self.question.rank_costs;
        if self.format == Format::Choices || !texts.is_empty() {
            self.model.rules.ranks = Some(self.draft.network.costs.clone());
        }
        if texts.is_empty() {
            return Ok(());
        }
        let fault = |cause: Diagnostic| cause.about(Setting::RANK_COSTS);
        let costs = texts
            .iter()
            .map(|text| self.draft.number("cost", text.trim()));
        let costs: Vec<Decimal> = costs.collect::<Result<_, _>>().map_err(fault)?;
        self.recorded.rank_costs = costs.iter().map(Decimal::to_string).collect();
        let places = costs.iter().map(|cost| cost.places()).max().unwrap_or(0);
        let units: Option<Vec<i128>> = costs.iter().map(|cost| cost.units(places)).collect();
        let units =
            units.ok_or_else(|| fault("they do not fit in 128 bits at one scale".into()))?;
        let ranks = &self.draft.network.costs;
        if self.draft.scale.costs > 0
            || self.draft.wide_costs.is_some()
            || ranks.iter().any(|rank| rank < 1)
        {
            return Err(fault(
                "the file must hold ranks, which are whole numbers from 1".into(),
            ));
        }
        let (last, count) = (ranks.iter().max().unwrap_or(0), units.len());
        if last > count as i128 {
            return Err(fault(
                format!("the ranks go up to {last}, and the costs only to rank {count}").into(),
            ));
        }
        self.draft.network.costs = ranks.iter().map(|rank| units[rank as usize - 1]).collect();
        self.draft.scale.costs = places;
        Ok(())
    }

    /// The cost of a pair that the file does not list, if such pairs are allowed. Every arc from
    /// here on is one.
    pub(super) fn take_unlisted_cost(&mut self) -> Result<Option<Decimal>, Diagnostic> {
        let Some(text) = &self.question.unlisted else {
            return Ok(None);
        };
        let cost = self.draft.number("cost", text.trim());
        let cost = cost.map_err(|cause| cause.about(Setting::UNLISTED))?;
        self.recorded.unlisted = Some(cost.to_string());
        self.model.rules.first_unlisted = Some(self.draft.network.arc_count());
        Ok(Some(cost))
    }

    pub(super) fn add_unlisted_arc(
        &mut self,
        pair: [NodeId; 2],
        cost: Decimal,
    ) -> Result<(), Diagnostic> {
        let capacity = self.model.has_quotas.then(|| Decimal::new(1, 0));
        self.draft.add_arc(pair, Decimal::default(), capacity, cost)
    }

    /// Opens the pairs that have no arc yet, and returns the rows that do so by a pool.
    ///
    /// A pool cannot keep a row from taking one column twice, nor tell its pairs apart as a list
    /// of the best answers must. Those rows get arcs.
    pub(super) fn open_unlisted(&mut self, cost: Decimal) -> Result<Vec<NodeId>, Diagnostic> {
        let network = &self.draft.network;
        let (rows, columns): (Vec<NodeId>, Vec<NodeId>) =
            (network.nodes()).partition(|&node| self.side_of(node) == Some(Side::Sender));
        let may_pool =
            self.question.best.is_none() && rows.len().saturating_mul(columns.len()) > FEW_PAIRS;
        let is_pooled = |row: &NodeId| {
            may_pool
                && network.supply(*row) <= 1
                && self.model.unlimited_shares.binary_search(row).is_err()
        };
        let pooled = Vec::from_iter(rows.iter().copied().filter(is_pooled));
        if (rows.len() - pooled.len()).saturating_mul(columns.len()) > MOST_UNLISTED_ARCS {
            let cause = message!(
                "{} is limited to {MOST_UNLISTED_ARCS} pairs with {}, or for rows that may be in several pairs",
                Setting::UNLISTED,
                Setting::BEST
            );
            return Err(cause.into());
        }
        let listed = network
            .arcs()
            .map(|arc| (network.tail(arc).index(), network.head(arc)));
        let listed = Adjacency::new(network.node_count(), listed);
        let barred = self
            .draft
            .barred
            .iter()
            .map(|&[row, column]| (row.index(), column));
        let barred = Adjacency::new(network.node_count(), barred);
        // For each column, the last row that has an arc to it or may have none.
        let mut settled_for = vec![None; network.node_count()];
        for row in rows {
            let is_pooled = pooled.binary_search(&row).is_ok();
            for column in listed.of(row.index()) {
                settled_for[column.index()] = Some(row);
            }
            for &column in barred.of(row.index()) {
                // The pool goes round a closed arc.
                if settled_for[column.index()].replace(row) != Some(row) && is_pooled {
                    let none = Decimal::default();
                    self.draft.add_arc([row, column], none, Some(none), cost)?;
                }
            }
            for &column in columns.iter().take_while(|_| !is_pooled) {
                if settled_for[column.index()] != Some(row) {
                    self.add_unlisted_arc([row, column], cost)?;
                }
            }
        }
        Ok(pooled)
    }

    /// Takes the settings that leave the arcs as they are. It comes when those are settled.
    pub(super) fn take_wishes(&mut self) -> Result<(), Diagnostic> {
        let question = self.question;
        (self.model.rules.goal, self.model.rules.seed) = (question.goal, question.seed);
        if let Some(name) = &question.why {
            let found = self.find(&self.lookup([name].into_iter()), name, Some(Side::Sender));
            let row = found.map_err(|cause| cause.about(Setting::WHY))?;
            if self.side_of(row) != Some(Side::Sender) {
                let [rows, columns] = &self.account.nouns;
                let cause = message!(
                    "{} takes a {rows}, and {} is on the side of each {columns}",
                    Setting::WHY,
                    quoted(name)
                );
                return Err(cause.into());
            }
            self.model.rules.asker = Some(row);
        }
        match question.best {
            None => Ok(()),
            Some(0) => Err(message!("{} must be 1 or more", Setting::BEST).into()),
            Some(_) if self.model.is_assignment => self.refuse_repeated_pairs(Setting::BEST),
            Some(_) if self.has_unit_flows() => Ok(()),
            Some(_) => {
                let cause = message!(
                    "{} needs flows of 0 or 1: an assignment, capacities of 1, or one unit to send",
                    Setting::BEST
                );
                Err(Diagnostic::from(cause).of_kind(diagnostic::Kind::Conflict))
            }
        }
    }

    fn has_unit_flows(&self) -> bool {
        let (model, network) = (&self.model, &self.draft.network);
        let sent = |supplies: &Column, sign: i128| {
            supplies.iter().fold(0i128, |sum, supply| {
                sum.saturating_add((supply * sign).max(0))
            })
        };
        let is_one_unit = match model.terminals[0].is_empty() {
            true => {
                model.limit == Some(1)
                    || sent(&network.supplies, 1).min(sent(&network.supplies, -1)) == 1
            }
            false => model.limit == Some(1) && sent(&network.supplies, 1) == 0,
        };
        let is_unit = |arc| {
            let (spec, ends) = (network.spec(arc), [network.tail(arc), network.head(arc)]);
            let has_unit_end =
                model.is_row.is_some() && ends.iter().any(|&end| network.supply(end).abs() <= 1);
            (0..=1).contains(&spec.lower)
                && (is_one_unit || has_unit_end || spec.capacity.is_some_and(|most| most <= 1))
        };
        self.draft.scale.amounts == 0 && network.arcs().all(is_unit)
    }
}
