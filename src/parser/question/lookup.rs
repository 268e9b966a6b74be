//! Finds the nodes that the rows of a side table name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use super::Statement;
use crate::base::{NodeId, printable, quoted};
use crate::problem::{Side, name_key, suggestion};

/// For each name of a side table, the nodes that answer to it.
pub(super) struct Lookup<'a>(HashMap<Cow<'a, str>, Vec<NodeId>>);

/// Where a side table's row stands, as a message starts: "stock.csv, line 3".
pub(super) fn place(setting: &str, file: Option<&str>, line: Option<u64>) -> String {
    let file = file.map_or_else(|| setting.to_owned(), printable);
    line.map_or_else(|| file.clone(), |line| format!("{file}, line {line}"))
}

impl Statement<'_> {
    /// A node answers to its label. A row or a column also answers to "row 7" or "worker 7", which
    /// settles a label that both sides have.
    pub(super) fn lookup<'a>(&self, names: impl Iterator<Item = &'a String>) -> Lookup<'a> {
        let mut found: HashMap<Cow<str>, Vec<NodeId>> =
            names.map(|name| (name_key(name), Vec::new())).collect();
        let mut text = String::new();
        for node in self.draft.network.nodes() {
            let mut offer = |words: std::fmt::Arguments| {
                text.clear();
                text.write_fmt(words).expect("a string takes any text");
                if let Some(nodes) = found
                    .get_mut(name_key(&text).as_ref())
                    .filter(|nodes| nodes.last() != Some(&node))
                {
                    nodes.push(node);
                }
            };
            let label = self.names.label(node);
            offer(format_args!("{label}"));
            if let Some(side) = self.side_of(node) {
                offer(format_args!("{} {label}", ["row", "column"][side as usize]));
                offer(format_args!(
                    "{} {label}",
                    self.account.nouns[side as usize]
                ));
            }
        }
        Lookup(found)
    }

    /// The one node of that name, on the `preferred` side if it has any.
    pub(super) fn find(
        &self,
        lookup: &Lookup,
        name: &str,
        preferred: Option<Side>,
    ) -> Result<NodeId, String> {
        let mut nodes = lookup.0[name_key(name).as_ref()].clone();
        let is_preferred = |node: &NodeId| self.side_of(*node) == preferred;
        if nodes.iter().any(is_preferred) {
            nodes.retain(is_preferred);
        }
        match nodes[..] {
            [node] => Ok(node),
            [] => {
                let network = &self.draft.network;
                let known: Vec<String> = network
                    .nodes()
                    .map(|node| self.names.label(node).to_string())
                    .collect();
                let what = if self.model.is_row.is_some() {
                    "no row or column"
                } else {
                    "no node"
                };
                Err(format!(
                    "{} is {what} of the problem{}",
                    quoted(name),
                    suggestion(&known, name)
                ))
            }
            [first, .., last] if self.side_of(first) == self.side_of(last) => {
                let noun = if self.side_of(first) == Some(Side::Sender) {
                    "rows"
                } else {
                    "columns"
                };
                Err(format!(
                    "{} is the label of {} {noun}",
                    quoted(name),
                    nodes.len()
                ))
            }
            _ => Err(format!(
                "{} names both a row and a column; write {} or {}",
                quoted(name),
                quoted(&format!("row {name}")),
                quoted(&format!("column {name}"))
            )),
        }
    }
}

impl Lookup<'_> {
    pub(super) fn knows(&self, name: &str) -> bool {
        !self.0[name_key(name).as_ref()].is_empty()
    }

    /// Notes a node that was added for `name`.
    pub(super) fn add(&mut self, name: &str, node: NodeId) {
        self.0
            .get_mut(name_key(name).as_ref())
            .into_iter()
            .for_each(|nodes| nodes.push(node));
    }
}
