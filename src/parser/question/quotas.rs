//! Settles how many pairs each row and column of an assignment is in.

use std::collections::HashSet;

use super::Statement;
use super::lookup::{Lookup, in_side_table};
use crate::base::{Diagnostic, NodeId, Setting, listed, message, quoted};
use crate::network::Column;
use crate::problem::{Format, Names, QuotaEntry, Quotas, Side};

impl Statement<'_> {
    /// Everyone is in 0 to 1 pairs, unless the question has quotas. The side whose maxima add up to
    /// less is filled, and the other stays open.
    pub(super) fn take_quotas(&mut self) -> Result<(), Diagnostic> {
        let sign = |node| self.side_of(node).map_or(0, Side::sign);
        self.draft.network.supplies = self.draft.network.nodes().map(sign).collect();
        if let Some(quotas) = &self.question.quotas {
            self.take_table(quotas)?;
        }
        let [rows, columns] = Side::BOTH.map(|side| self.room_of(side));
        if rows.min(columns) == i128::MAX && !self.question.partial {
            return Err(message!("both sides have unlimited quotas, so neither can be filled; {} matches as many as possible", Setting::PARTIAL).into());
        }
        self.model.is_open = [rows > columns, columns > rows];
        for group in self
            .model
            .rules
            .groups
            .iter()
            .filter(|_| !self.question.partial)
        {
            // Its members share the group's room, so none has a fixed number of pairs.
            self.model.is_open[group.side as usize] = true;
            self.model.rules.filled = rows.min(columns);
        }
        Ok(())
    }

    fn take_table(&mut self, quotas: &Quotas) -> Result<(), Diagnostic> {
        self.refuse_repeated_pairs(Setting::QUOTAS)?;
        let mut lookup = self.lookup(quotas.entries.iter().map(|entry| &entry.name));
        let groups = self.take_groups(quotas, &lookup)?;
        let is_member = |entry: &&QuotaEntry| !groups.contains_key(entry.name.as_str());
        let entries = Vec::from_iter(quotas.entries.iter().filter(is_member));
        self.add_unchosen(&entries, &mut lookup);
        let network = &mut self.draft.network;
        network.rooms = Column::Narrow(vec![1; network.arc_count()]);
        self.model.least_shares = Column::Zeros(network.node_count());
        self.model.has_quotas = true;
        let (mut named, mut members) = (HashSet::new(), Vec::new());
        for entry in entries {
            let node = self
                .take_quota(entry, &lookup, &mut named)
                .map_err(|cause| {
                    in_side_table(cause, Setting::QUOTAS, entry.file.as_deref(), entry.line)
                })?;
            members.extend(entry.group.as_deref().map(|group| (node, groups[group])));
        }
        self.fill_groups(&members)?;
        self.model.unlimited_shares.sort_unstable();
        self.recorded.quotas = Some(quotas.clone());
        if !quotas.left_out.is_empty() {
            self.describe(&format!(
                "left out of the quotas: {}",
                quotas.left_out.join(", ")
            ));
            self.account.left_out.extend_from_slice(&quotas.left_out);
        }
        Ok(())
    }

    fn take_quota(
        &mut self,
        entry: &QuotaEntry,
        lookup: &Lookup,
        named: &mut HashSet<NodeId>,
    ) -> Result<NodeId, Diagnostic> {
        // In a list of choices, places belong to what is chosen.
        let preferred = (self.format == Format::Choices).then_some(Side::Taker);
        let node = self.find(lookup, &entry.name, preferred)?;
        let name = quoted(&entry.name);
        if !named.insert(node) {
            return Err(message!("the quota of {} is given twice", name).into());
        }
        let most = match entry.most {
            Some(most) if most < entry.least => {
                return Err(message!(
                    "the maximum {most} of {} is below its minimum {}",
                    quoted(&entry.name),
                    entry.least.to_string()
                )
                .into());
            }
            Some(most) => most,
            None => {
                self.model.unlimited_shares.push(node);
                1
            }
        };
        let sign = self.side_of(node).map_or(0, Side::sign);
        self.draft
            .network
            .supplies
            .set(node.index(), sign * i128::from(most));
        self.model
            .least_shares
            .set(node.index(), entry.least.into());
        Ok(node)
    }

    /// A list of choices does not say what is chosen, but the first header of its quotas may. A saved
    /// answer has no headers, so this comes after all names are looked up.
    pub(super) fn name_options(&mut self) {
        const NO_NOUNS: &str = "name id node key code title group min minimum max maximum capacity quota limit places seats slots";
        let header = (self.question.quotas.as_ref()).and_then(|quotas| quotas.headers.first());
        let noun = header.map_or(String::new(), |header| header.to_lowercase());
        let is_noun = noun.chars().all(char::is_alphabetic)
            && !NO_NOUNS.split(' ').chain([""]).any(|word| word == noun);
        if self.format == Format::Choices
            && is_noun
            && !noun.eq_ignore_ascii_case(&self.account.nouns[0])
        {
            self.account.nouns[1] = noun;
        }
    }

    /// Something that nobody chose is in the quotas alone. Its name can be no misspelling once all
    /// that was chosen has a quota.
    fn add_unchosen(&mut self, entries: &[&QuotaEntry], lookup: &mut Lookup) {
        let found = |entry: &&QuotaEntry| {
            lookup
                .knows(&entry.name)
                .then(|| self.find(lookup, &entry.name, Some(Side::Taker)).ok())?
        };
        let covered: HashSet<NodeId> = entries.iter().filter_map(found).collect();
        let is_covered =
            |node: NodeId| covered.contains(&node) == (self.side_of(node) == Some(Side::Taker));
        if self.format != Format::Choices || !self.draft.network.nodes().all(is_covered) {
            return;
        }
        let (Names::Table { column_labels, .. }, Some(is_row)) =
            (&mut self.names, &mut self.model.is_row)
        else {
            return;
        };
        let chosen = column_labels.len();
        for entry in entries {
            if !lookup.knows(&entry.name) {
                lookup.add(&entry.name, self.draft.network.add_node(-1));
                column_labels.push(entry.name.clone());
                is_row.push(false);
            }
        }
        if column_labels.len() > chosen {
            let names = listed(column_labels[chosen..].iter().cloned());
            self.describe(&format!("nobody chose {names}"));
        }
    }

    /// Two arcs between one row and one column would let their pair be used twice.
    pub(super) fn refuse_repeated_pairs(&self, setting: Setting) -> Result<(), Diagnostic> {
        let network = &self.draft.network;
        let pairs = || {
            network
                .tails
                .iter()
                .copied()
                .zip(network.heads.iter().copied())
        };
        if pairs().is_sorted_by(|first, second| first < second) {
            return Ok(());
        }
        let mut sorted: Vec<(NodeId, NodeId)> = pairs().collect();
        sorted.sort_unstable();
        match sorted.windows(2).find(|twins| twins[0] == twins[1]) {
            Some(&[(row, column), _]) => Err(message!(
                "the pair of {} and {} is listed twice, and {} lets it be used once",
                quoted(&self.names.name(row)),
                quoted(&self.names.name(column)),
                setting
            )
            .into()),
            _ => Ok(()),
        }
    }
}
