//! Side tables that are built in code, or joined from several files.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

use super::{NodeEntry, QuotaEntry, Quotas, Supplies};

/// Amounts are anything that displays as a decimal number. They are checked, and names are matched
/// to nodes, when the [`Problem`](crate::Problem) is made.
impl Supplies {
    /// A table with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the node a supply; a negative one is a demand.
    #[must_use]
    pub fn supply(self, name: &str, amount: impl Display) -> Self {
        self.with(name, |entry| entry.supply = Some(amount.to_string()))
    }

    /// Gives the node a demand.
    #[must_use]
    pub fn demand(self, name: &str, amount: impl Display) -> Self {
        self.with(name, |entry| entry.demand = Some(amount.to_string()))
    }

    /// Limits all that leaves the node by its arcs.
    #[must_use]
    pub fn capacity(self, name: &str, capacity: impl Display) -> Self {
        self.with(name, |entry| entry.capacity = Some(capacity.to_string()))
    }

    /// Prices each unit that leaves the node by its arcs.
    #[must_use]
    pub fn cost(self, name: &str, fee: impl Display) -> Self {
        self.with(name, |entry| entry.cost = Some(fee.to_string()))
    }

    /// Adds the rows of `other`, which messages call by the name of their `file`.
    #[must_use]
    pub fn join(mut self, other: Self, file: &str) -> Self {
        self.unnamed
            .extend(other.unnamed.iter().map(|_| file.to_owned()));
        let file = Some(file.into());
        let named = |entry| NodeEntry {
            file: Option::clone(&file),
            ..entry
        };
        self.entries.extend(other.entries.into_iter().map(named));
        self.left_out.extend(other.left_out);
        self.headers.extend(other.headers);
        self
    }

    fn with(mut self, name: &str, fill: impl FnOnce(&mut NodeEntry)) -> Self {
        let mut entry = NodeEntry {
            name: normal_name(name),
            ..NodeEntry::default()
        };
        fill(&mut entry);
        self.entries.push(entry);
        self
    }
}

impl Quotas {
    /// A table with no quotas.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a row or a column in `least` to `most` pairs; a `most` of `None` is unlimited.
    #[must_use]
    pub fn quota(mut self, name: &str, least: u64, most: impl Into<Option<u64>>) -> Self {
        let (name, most) = (normal_name(name), most.into());
        self.entries.push(QuotaEntry {
            name,
            least,
            most,
            ..QuotaEntry::default()
        });
        self
    }

    /// Puts the name that was last given a [`quota`](Self::quota) in a group. A quota under the
    /// group's name then bounds the pairs of all its members together.
    #[must_use]
    pub fn in_group(mut self, group: &str) -> Self {
        if let Some(entry) = self.entries.last_mut() {
            entry.group = Some(normal_name(group));
        }
        self
    }

    /// Adds the rows of `other`, which messages call by the name of their `file`.
    #[must_use]
    pub fn join(mut self, other: Self, file: &str) -> Self {
        let file = Some(file.into());
        let named = |entry| QuotaEntry {
            file: Option::clone(&file),
            ..entry
        };
        self.entries.extend(other.entries.into_iter().map(named));
        self.left_out.extend(other.left_out);
        self.headers.extend(other.headers);
        self
    }
}

/// A name as the readers would keep it.
pub(crate) fn normal_name(name: &str) -> String {
    name.trim().nfc().collect()
}
