//! Gives the nodes of a file the amounts of a node table.

use std::collections::HashMap;

use crate::base::{NodeId, ParseWarning, quoted};
use crate::network::Column;
use crate::parser::contents::Contents;
use crate::parser::table::is_total;
use crate::problem::{Names, Supplies, suggestion};

impl Contents {
    pub(super) fn take_supplies(&mut self, supplies: &Supplies) -> Result<(), String> {
        let Names::Listed(names) = &mut self.names else {
            return Ok(());
        };
        let joined = names.len();
        let known: HashMap<String, NodeId> = names.iter().cloned().zip((0..).map(NodeId)).collect();
        for entry in &supplies.entries {
            let node = match known.get(&entry.name) {
                Some(&node) => node,
                None if is_total(&entry.name) => continue,
                None => {
                    names.push(entry.name.clone());
                    self.draft.network.add_node(0)
                }
            };
            (self
                .draft
                .number("supply", entry.supply.as_deref().unwrap_or("0")))
            .and_then(|supply| self.draft.set_supply(node, supply))
            .map_err(|cause| format!("--supplies, node {}: {cause}", quoted(&entry.name)))?;
        }
        let supplies = &self.draft.network.supplies;
        self.warnings
            .extend(stranded_supply(names, joined, supplies));
        self.warnings.extend(no_demand(supplies));
        Ok(())
    }
}

/// The first `joined` of the `names` have arcs.
fn stranded_supply(names: &[String], joined: usize, supplies: &Column) -> Option<ParseWarning> {
    let name = &names[(joined..names.len()).find(|&node| supplies.get(node) != 0)?];
    let hint = suggestion(&names[..joined], name);
    let cause = format!("{} has a supply or demand, but no arc{hint}", quoted(name));
    Some(ParseWarning::new(None, cause))
}

fn no_demand(supplies: &Column) -> Option<ParseWarning> {
    let cause = "--supplies has no demand; a demand is a negative supply, or a positive number under the header demand";
    (supplies.iter().any(|supply| supply > 0) && supplies.iter().all(|supply| supply >= 0))
        .then(|| ParseWarning::new(None, cause))
}
