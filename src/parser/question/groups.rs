//! Settles the groups of the quotas: limits on several rows, or several columns, together.

use foldhash::HashMap;

use super::Statement;
use super::lookup::{Lookup, in_side_table};
use crate::base::{Diagnostic, NodeId, Setting, listed, message, quoted};
use crate::problem::{Group, QuotaEntry, Quotas, Side, likeness};

/// The place of each group by its name, in the order of first mention.
pub(super) type Places<'a> = HashMap<&'a str, usize>;

fn at(entry: &QuotaEntry, fault: impl Into<Diagnostic>) -> Diagnostic {
    in_side_table(
        fault.into(),
        Setting::QUOTAS,
        entry.file.as_deref(),
        entry.line,
    )
}

impl Statement<'_> {
    /// Makes a group of each name that an entry is put in, with the bounds of the entry of that name.
    pub(super) fn take_groups<'a>(
        &mut self,
        quotas: &'a Quotas,
        lookup: &Lookup,
    ) -> Result<Places<'a>, Diagnostic> {
        let (mut places, groups) = (Places::default(), &mut self.model.rules.groups);
        for name in quotas
            .entries
            .iter()
            .filter_map(|entry| entry.group.as_deref())
        {
            places.entry(name).or_insert_with(|| {
                groups.push(Group {
                    name: name.to_owned(),
                    side: Side::Taker,
                    least: 0,
                    most: None,
                    parent: None,
                });
                groups.len() - 1
            });
        }
        // Each spelling would be a group of its own, or else an option that nobody chose.
        let mut spellings: HashMap<String, &str> = HashMap::default();
        let mut has_bounds = vec![false; groups.len()];
        let unknown = quotas
            .entries
            .iter()
            .filter(|entry| !lookup.knows(&entry.name));
        let mentions = quotas
            .entries
            .iter()
            .filter_map(|entry| Some((entry, entry.group.as_ref()?)));
        for (entry, name) in mentions.chain(unknown.map(|entry| (entry, &entry.name))) {
            let first = *spellings
                .entry(likeness(name).replace(['.', ' '], ""))
                .or_insert(name);
            if first != name && places.contains_key(first) {
                return Err(at(
                    entry,
                    message!(
                        "{} looks like the group {}; spell them alike, or tell them apart",
                        quoted(name),
                        quoted(first)
                    ),
                ));
            }
        }
        for entry in &quotas.entries {
            let (Some(&place), name) = (places.get(entry.name.as_str()), quoted(&entry.name))
            else {
                continue;
            };
            if lookup.knows(&entry.name) {
                return Err(at(
                    entry,
                    message!(
                        "{} is both a group and a row or column; rename the group",
                        name
                    ),
                ));
            } else if std::mem::replace(&mut has_bounds[place], true) {
                return Err(at(entry, message!("the quota of {} is given twice", name)));
            } else if entry.most.is_some_and(|most| most < entry.least) {
                return Err(at(
                    entry,
                    message!("the maximum of {} is below its minimum", name),
                ));
            }
            let group = &mut groups[place];
            (group.least, group.most) = (entry.least.into(), entry.most.map(i128::from));
            // A table sorted by group may well have the group's own row in it.
            group.parent = entry
                .group
                .as_deref()
                .map(|name| places[name])
                .filter(|&parent| parent != place);
        }
        let unbounded = groups.iter().zip(&has_bounds).filter(|group| !group.1);
        let unbounded = Vec::from_iter(unbounded.map(|(group, _)| group.name.clone()));
        let is_stray = |entry: &&QuotaEntry| {
            entry.group.is_none()
                && !lookup.knows(&entry.name)
                && !places.contains_key(entry.name.as_str())
        };
        if let (Some(group), Some(entry)) =
            (unbounded.first(), quotas.entries.iter().find(is_stray))
        {
            let cause = message!(
                "{} is not in the problem, and no row is named as the group {}; mend the spelling, or give that group a row, with no maximum if it has none",
                quoted(&entry.name),
                quoted(group)
            );
            return Err(at(entry, cause));
        } else if !unbounded.is_empty() {
            let names = listed(unbounded.into_iter());
            self.account.left_out.push(format!("the groups {names}"));
            self.describe(&format!("no row of the quotas limits the group of {names}"));
        }
        Ok(places)
    }

    /// Puts the `members` in their groups, which then belong to their side.
    pub(super) fn fill_groups(&mut self, members: &[(NodeId, usize)]) -> Result<(), Diagnostic> {
        let count = self.model.rules.groups.len();
        let mut sides = vec![None; count];
        self.model.rules.group_of = vec![
            None;
            if count > 0 {
                self.draft.network.node_count()
            } else {
                0
            }
        ];
        let fault = |group: &Group, words: &str| {
            Diagnostic::from(message!("the group {} {words}", quoted(&group.name)))
                .about(Setting::QUOTAS)
        };
        for &(node, group) in members {
            let side = self.side_of(node);
            let rules = &mut self.model.rules;
            rules.group_of[node.index()] = Some(group);
            for (depth, group) in rules.groups_of(node).enumerate() {
                if depth == count {
                    return Err(fault(&rules.groups[group], "is within itself"));
                } else if *sides[group].get_or_insert(side) != side {
                    return Err(fault(&rules.groups[group], "has both rows and columns"));
                }
            }
        }
        for (group, side) in self.model.rules.groups.iter_mut().zip(sides) {
            group.side = side
                .flatten()
                .ok_or_else(|| fault(group, "has no row or column in it"))?;
        }
        Ok(())
    }

    /// The most pairs that the quotas let a side be in; `i128::MAX` for no limit.
    pub(super) fn room_of(&self, side: Side) -> i128 {
        let (model, network, groups) = (&self.model, &self.draft.network, &self.model.rules.groups);
        // The side as a whole comes after the groups.
        let (mut rooms, whole) = (vec![0i128; groups.len() + 1], groups.len());
        for node in network
            .nodes()
            .filter(|&node| self.side_of(node) == Some(side))
        {
            let is_limited = model.unlimited_shares.binary_search(&node).is_err();
            let room = &mut rooms[model.rules.groups_of(node).next().unwrap_or(whole)];
            *room = room.saturating_add(if is_limited {
                network.supply(node).abs()
            } else {
                i128::MAX
            });
        }
        let mut waiting = vec![0; whole + 1];
        groups
            .iter()
            .for_each(|group| waiting[group.parent.unwrap_or(whole)] += 1);
        let mut ready = Vec::from_iter((0..whole).filter(|&group| waiting[group] == 0));
        while let Some(place) = ready.pop() {
            let outer = groups[place].parent.unwrap_or(whole);
            rooms[outer] = rooms[outer]
                .saturating_add(rooms[place].min(groups[place].most.unwrap_or(i128::MAX)));
            waiting[outer] -= 1;
            ready.extend((outer < whole && waiting[outer] == 0).then_some(outer));
        }
        rooms[whole]
    }
}
