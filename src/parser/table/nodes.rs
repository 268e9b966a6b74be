//! Numbers names in the order of their first mention.

use std::hash::BuildHasher;

use foldhash::HashMap;

use super::{Notes, name};
use crate::base::{NodeId, quoted};
use crate::network::Network;
use crate::problem::{likeness, name_key};

/// Both maps are keyed by the plainest cell that gives a name.
#[derive(Default)]
pub(super) struct Nodes {
    /// A short one lies in its slot, which saves a miss of the cache.
    short: HashMap<(u32, u32, u32), NodeId>,
    long: HashMap<Box<str>, NodeId>,
    names: Vec<String>,
}

impl Nodes {
    pub(super) fn find(&mut self, cell: &str) -> NodeId {
        let (name, new) = (name(cell), NodeId(self.names.len() as u32));
        let plainest = name_key(&name).replace('"', "\"\"");
        let node = match packed(&plainest) {
            Some(key) => *self.short.entry(key).or_insert(new),
            None => *self.long.entry(plainest.into()).or_insert(new),
        };
        self.names.extend((node == new).then_some(name));
        node
    }

    /// Gives the newest arcs their `ends`, in a loop so short that its misses of the cache overlap.
    pub(super) fn join(&mut self, ends: &mut Vec<[&str; 2]>, network: &mut Network) {
        let keys = Vec::from_iter(ends.iter().flatten().map(|&it| packed(it).ok_or(it)));
        let known = Vec::from_iter(keys.iter().map(|key| match key {
            Ok(key) => self.short.get(key).copied(),
            Err(cell) => self.long.get(*cell).copied(),
        }));
        let arcs = network.arc_count() - ends.len()..;
        for ((arc, cells), known) in arcs.zip(ends.drain(..)).zip(known.chunks(2)) {
            let mut node = |end: usize| known[end].unwrap_or_else(|| self.find(cells[end]));
            (network.tails[arc], network.heads[arc]) = (node(0), node(1));
        }
    }

    /// The names, with a warning if two look alike. Single letters may differ in case on purpose.
    pub(super) fn finish(self, notes: &mut Notes) -> Vec<String> {
        let (names, mut seen) = ({ self }.names, HashMap::default());
        let twins = names.iter().find_map(|name| {
            let twin = seen.insert(seen.hasher().hash_one(likeness(name)), name)?;
            let is_letter = name.matches(char::is_alphabetic).count() == 1;
            (!is_letter || name.to_lowercase() != twin.to_lowercase()).then_some([twin, name])
        });
        let twins = twins.map(|twins| twins.map(|name| quoted(name).to_string()).join(" and "));
        twins.inspect(|twins| notes.warn(None, format!("{twins} are read as two nodes")));
        names
    }
}

/// The bytes of a cell of up to 12. Text holds no NUL, so they tell its length too.
fn packed(cell: &str) -> Option<(u32, u32, u32)> {
    let key = (cell.bytes().take(12)).fold(0, |key, byte| key << 8 | u128::from(byte));
    (cell.len() <= 12).then_some((key as u32, (key >> 32) as u32, (key >> 64) as u32))
}
