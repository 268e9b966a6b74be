//! Finds the nodes that the rows of a side table name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use super::Statement;
use crate::base::{Diagnostic, NodeId, Setting, message, quoted};
use crate::problem::{Side, name_key, suggestion};

/// For each name of a side table, the nodes that answer to it.
pub(super) struct Lookup<'a>(HashMap<Cow<'a, str>, Vec<NodeId>>);

/// Places a fault of a side table's row: "stock.csv, line 3", or else by the table's `setting`.
pub(super) fn in_side_table(
    fault: Diagnostic,
    setting: Setting,
    file: Option<&str>,
    line: Option<u64>,
) -> Diagnostic {
    match (file, line) {
        (Some(file), _) => fault.in_file(file).on_line(line),
        (None, Some(line)) => fault.about(message!("{}, line {line}", setting)),
        (None, None) => fault.about(setting),
    }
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
    ) -> Result<NodeId, Diagnostic> {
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
                Err(message!(
                    "{} is {what} of the problem{}",
                    quoted(name),
                    suggestion(&known, name)
                )
                .into())
            }
            [first, .., last] if self.side_of(first) == self.side_of(last) => {
                let noun = if self.side_of(first) == Some(Side::Sender) {
                    "rows"
                } else {
                    "columns"
                };
                Err(message!(
                    "{} is the label of {} {noun}",
                    quoted(name),
                    nodes.len().to_string()
                )
                .into())
            }
            _ => Err(message!(
                "{} names both a row and a column; write {} or {}",
                quoted(name),
                quoted(&format!("row {name}")),
                quoted(&format!("column {name}"))
            )
            .into()),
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
