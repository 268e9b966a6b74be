//! Gives the nodes of a file the amounts, capacities and fees of a node table.

use std::collections::BTreeMap;

use super::Statement;
use super::lookup::{Lookup, in_side_table};
use crate::base::{Decimal, Diagnostic, NodeId, Setting, listed, message, quoted};
use crate::parser::table::{is_total, may_stand_for};
use crate::problem::{Format, Names, NodeEntry, Side, Supplies};
use crate::solve::membership;

/// All that the tables say of one node.
#[derive(Default)]
struct Facts<'a> {
    /// As a table names the node.
    name: &'a str,
    /// Of the entry that first does, so that nodes are recorded in the tables' order.
    order: usize,
    supply: Option<Decimal>,
    demand: Option<Decimal>,
    capacity: Option<Decimal>,
    fee: Option<Decimal>,
}

/// What is known so far.
struct Table<'a> {
    lookup: Lookup<'a>,
    nodes: BTreeMap<NodeId, Facts<'a>>,
}

impl<'a> Table<'a> {
    fn of(&mut self, node: NodeId, name: &'a str) -> &mut Facts<'a> {
        let order = self.nodes.len();
        self.nodes.entry(node).or_insert(Facts {
            name,
            order,
            ..Facts::default()
        })
    }
}

fn set_once(
    slot: &mut Option<Decimal>,
    value: Decimal,
    what: &str,
    name: &str,
) -> Result<(), Diagnostic> {
    match slot.replace(value) {
        // Tables that are joined often repeat a node with a 0 in the column that is not theirs.
        Some(before) if value.is_zero() && matches!(what, "supply" | "demand") => {
            *slot = Some(before)
        }
        Some(before) if !before.is_zero() || matches!(what, "capacity" | "cost") => {
            return Err(message!("the {what} of {} is given twice", quoted(name)).into());
        }
        _ => {}
    }
    Ok(())
}

impl Statement<'_> {
    pub(super) fn take_supplies(&mut self, supplies: &Supplies) -> Result<(), Diagnostic> {
        let lookup = self.lookup(supplies.entries.iter().map(|entry| &entry.name));
        let mut table = Table {
            lookup,
            nodes: BTreeMap::new(),
        };
        let mut left_out = supplies.left_out.clone();
        for entry in &supplies.entries {
            if !table.lookup.knows(&entry.name) && is_total(&entry.name) {
                left_out.push(format!("totals {}", quoted(&entry.name)));
                continue;
            }
            self.take_entry(entry, &mut table).map_err(|cause| {
                in_side_table(cause, Setting::SUPPLIES, entry.file.as_deref(), entry.line)
            })?;
        }
        let mut recorded = vec![NodeEntry::default(); table.nodes.len()];
        for (&node, facts) in &table.nodes {
            recorded[facts.order] = self.apply(node, facts)?;
        }
        self.recorded.supplies = Some(Supplies {
            entries: recorded,
            ..Supplies::default()
        });
        if self.model.is_row.is_some() && self.format != Format::Transport {
            self.check_both_sides(&table, supplies)?;
            self.describe("rows supply and columns demand");
        }
        if !left_out.is_empty() {
            self.describe(&format!(
                "left out of the supplies: {}",
                left_out.join(", ")
            ));
            self.account.left_out.extend(left_out);
        }
        self.doubt_idle_facts(supplies)
    }

    fn take_entry<'a>(
        &mut self,
        entry: &'a NodeEntry,
        table: &mut Table<'a>,
    ) -> Result<(), Diagnostic> {
        let name = entry.name.as_str();
        let draft = &mut self.draft;
        let mut number = |what, text: &Option<String>| {
            text.as_ref()
                .map(|text| draft.number(what, text.trim()))
                .transpose()
        };
        let (supply, demand, fee) = (
            number("supply", &entry.supply)?,
            number("demand", &entry.demand)?,
            number("cost", &entry.cost)?,
        );
        let capacity = entry
            .capacity
            .as_ref()
            .map(|text| draft.capacity(text.trim(), Decimal::default()));
        let capacity = capacity.transpose()?.flatten();
        if capacity.is_some_and(Decimal::is_negative) {
            return Err(message!("the capacity of {} is negative", quoted(name)).into());
        }

        // A row that says nothing cannot be a misspelling that matters.
        let says_nothing = capacity.is_none()
            && [supply, demand, fee]
                .iter()
                .flatten()
                .all(|number| number.is_zero());
        if !table.lookup.knows(name)
            && (says_nothing
                || self.question.allows_stranded_supplies && self.model.is_row.is_none())
        {
            let Names::Listed(names) = &mut self.names else {
                return Ok(());
            };
            names.push(name.to_owned());
            table.lookup.add(name, self.draft.network.add_node(0));
        }
        if self.model.is_row.is_none() {
            let facts = table.of(self.find(&table.lookup, name, None)?, name);
            let slots = [
                (&mut facts.supply, supply, "supply"),
                (&mut facts.demand, demand, "demand"),
            ];
            for (slot, amount, what) in slots {
                amount.map_or(Ok(()), |amount| set_once(slot, amount, what, name))?;
            }
        } else {
            for amount in supply
                .into_iter()
                .map(|supply| (supply, Side::Sender))
                .chain(demand.map(|demand| (demand, Side::Taker)))
            {
                self.take_margin(name, amount, table)?;
            }
        }
        if capacity.or(fee).is_some() {
            let facts = table.of(self.find(&table.lookup, name, Some(Side::Sender))?, name);
            capacity.map_or(Ok(()), |capacity| {
                set_once(&mut facts.capacity, capacity, "capacity", name)
            })?;
            fee.map_or(Ok(()), |fee| set_once(&mut facts.fee, fee, "cost", name))?;
        }
        Ok(())
    }

    /// Rows supply and columns demand. A negative supply is a demand, and so is any amount of a column.
    fn take_margin<'a>(
        &self,
        name: &'a str,
        (amount, side): (Decimal, Side),
        table: &mut Table<'a>,
    ) -> Result<(), Diagnostic> {
        let (size, side) = match side {
            Side::Sender if amount.is_negative() => (-amount, Side::Taker),
            _ if amount.is_negative() => {
                return Err(message!("the demand of {} is negative", quoted(name)).into());
            }
            _ => (amount, side),
        };
        let node = self.find(&table.lookup, name, Some(side))?;
        let is_row = self.side_of(node) == Some(Side::Sender);
        if self.format == Format::Transport && !size.is_zero() {
            return Err(message!(
                "the margins of the table already give the amount of {}",
                quoted(name)
            )
            .into());
        } else if is_row && side == Side::Taker && !size.is_zero() {
            return Err(message!(
                "{} has a demand, but it is a row, and rows supply; transpose the table",
                quoted(name)
            )
            .into());
        }
        let facts = table.of(node, name);
        match is_row {
            true => set_once(&mut facts.supply, size, "supply", name),
            false => set_once(&mut facts.demand, size, "demand", name),
        }
    }

    /// Puts the facts into the model, and gives the entry that records them.
    fn apply(&mut self, node: NodeId, facts: &Facts) -> Result<NodeEntry, Diagnostic> {
        let fault = |cause: Diagnostic| {
            cause.about(message!(
                "{}, node {}",
                Setting::SUPPLIES,
                quoted(facts.name)
            ))
        };
        let net = match (
            facts.supply.unwrap_or_default(),
            facts.demand.unwrap_or_default(),
        ) {
            (supply, demand) if demand.is_zero() => Some(supply),
            (supply, demand) if supply.is_zero() => Some(-demand),
            (supply, demand) => supply.minus(demand),
        };
        let net = net
            .ok_or_else(|| fault("the supply minus the demand does not fit in 128 bits".into()))?;
        if !net.is_zero() && self.draft.network.supplies.get(node.index()) != 0 {
            return Err(fault("the table already gives its amount".into()));
        } else if !net.is_zero() {
            self.draft.set_supply(node, net).map_err(fault)?;
        }
        let fee = facts.fee.filter(|fee| !fee.is_zero());
        if facts.capacity.or(fee).is_some() {
            self.passages
                .push((node, facts.capacity, fee.unwrap_or_default()));
            self.has_costs |= fee.is_some();
        }
        let text = |number: Option<Decimal>| number.map(|number| number.to_string());
        Ok(NodeEntry {
            name: facts.name.to_owned(),
            supply: text(Some(net)),
            capacity: text(facts.capacity),
            cost: text(fee),
            ..NodeEntry::default()
        })
    }

    /// A side without amounts is a forgotten file, and a single node without one may be a slip.
    fn check_both_sides(&mut self, table: &Table, supplies: &Supplies) -> Result<(), Diagnostic> {
        if self.question.allows_stranded_supplies {
            return Ok(());
        }
        for (side, nouns, amount) in [
            (Side::Sender, "rows", "supply"),
            (Side::Taker, "columns", "demand"),
        ] {
            let has_amount = |node: &NodeId| {
                let facts = table.nodes.get(node);
                facts.is_some_and(|facts| facts.supply.or(facts.demand).is_some())
                    || self.draft.network.supplies.get(node.index()) != 0
            };
            let nodes = self
                .draft
                .network
                .nodes()
                .filter(|&node| self.side_of(node) == Some(side));
            let (given, missing): (Vec<NodeId>, Vec<NodeId>) = nodes.partition(has_amount);
            if given.is_empty() && !missing.is_empty() {
                let cause = message!(
                    "{} gives none of the {nouns} a {amount}; add a table with a column headed {amount}",
                    Setting::SUPPLIES
                );
                return Err(offer_columns(cause.into(), amount, supplies));
            } else if !missing.is_empty() {
                let names = listed(missing.iter().map(|&node| self.names.name(node)));
                self.doubt(message!("no {amount} is given for {names}; in {}, give each a row, with 0 if it has none", Setting::SUPPLIES))?;
            }
        }
        Ok(())
    }

    fn doubt_idle_facts(&mut self, table: &Supplies) -> Result<(), Diagnostic> {
        let network = &self.draft.network;
        let has = |sign: i128| {
            network
                .supplies
                .iter()
                .any(|supply| supply.signum() == sign)
        };
        let is_one_sided = has(1) != has(-1) && self.question.sources.is_empty();
        let (lacks_demand, lacks_supply) = (is_one_sided && has(1), is_one_sided && has(-1));
        let tails = if self.passages.is_empty() {
            Vec::new()
        } else {
            membership(network, &network.tails)
        };
        let dead_ends = (self.passages.iter()).filter(|passage| !tails[passage.0.index()]);
        let dead_ends = Vec::from_iter(dead_ends.map(|passage| self.names.name(passage.0)));
        if lacks_demand {
            let cause = message!(
                "{} has no demand; a demand is a negative supply, or a positive number under the header demand",
                Setting::SUPPLIES
            );
            self.doubt(offer_columns(cause.into(), "demand", table))?;
        } else if lacks_supply {
            let cause = message!(
                "{} has no supply; a capacity only limits what passes through a node",
                Setting::SUPPLIES
            );
            self.doubt(offer_columns(cause.into(), "supply", table))?;
        }
        if !dead_ends.is_empty() {
            let names = listed(dead_ends.into_iter());
            self.doubt(message!(
                "a capacity or a cost counts only what leaves a node, and no arc leaves {names}; in {}, leave its cell empty",
                Setting::SUPPLIES
            ))?;
        }
        Ok(())
    }
}

/// Offers the columns that were read as something else, but could hold the missing `amount`.
fn offer_columns(cause: Diagnostic, amount: &str, table: &Supplies) -> Diagnostic {
    let mut headers = Vec::from_iter(
        table
            .headers
            .iter()
            .filter(|header| may_stand_for(amount, header)),
    );
    headers.dedup();
    headers.into_iter().fold(cause, |cause, header| {
        let purpose = message!("To take the {amount} from column {}", quoted(header));
        cause.with_remedy(
            purpose,
            vec![Setting::COLUMNS.to(format!("{amount}={header}"))],
        )
    })
}
