//! Numbers names in the order of their first mention.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::rows::{bytes_equal_to, name};
use crate::base::{NodeId, quoted};
use crate::problem::{likeness, name_key};

#[derive(Default)]
pub(super) struct Nodes<'a> {
    /// Most names fit in two words, so that looking one up takes one miss of the cache.
    short: HashMap<(u64, u64), NodeId>,
    long: HashMap<Cow<'a, str>, NodeId>,
    pub(super) names: Vec<String>,
}

impl<'a> Nodes<'a> {
    #[inline]
    pub(super) fn find(&mut self, cell: &'a str) -> NodeId {
        let key = match name(cell) {
            Cow::Borrowed(name) => name_key(name),
            owned => owned,
        };
        let add = || {
            self.names.push(name(cell).into_owned());
            NodeId(self.names.len() as u32 - 1)
        };
        match packed(&key) {
            Some(words) => *self.short.entry(words).or_insert_with(add),
            None => *self.long.entry(key).or_insert_with(add),
        }
    }

    /// Finds many names. Those already known are looked up in a loop so short that their misses of
    /// the cache overlap.
    pub(super) fn find_all(&mut self, cells: &[&'a str]) -> Vec<NodeId> {
        // A cell whose name is spelt otherwise must not meet the name that has its spelling.
        let is_plain = |&(first, second): &(u64, u64)| {
            bytes_equal_to(b'"', first) | bytes_equal_to(b'"', second) == 0
        };
        let keys = Vec::from_iter(cells.iter().map(|cell| packed(cell).filter(is_plain)));
        let known = Vec::from_iter(
            keys.iter()
                .map(|key| self.short.get(key.as_ref()?).copied()),
        );
        let nodes = known.into_iter().zip(cells);
        nodes
            .map(|(node, cell)| node.unwrap_or_else(|| self.find(cell)))
            .collect()
    }
}

/// The bytes of a name of up to 16. Text holds no NUL, so they tell its length too.
#[inline]
fn packed(name: &str) -> Option<(u64, u64)> {
    let (bytes, length) = (name.as_bytes(), name.len() as u32);
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    let half = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    // The first and the last bytes may overlap.
    Some(match length {
        ..4 => (
            bytes
                .iter()
                .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
            0,
        ),
        4..=8 => (
            half(bytes.first_chunk()?) | half(bytes.last_chunk()?) << (8 * (length - 4)),
            0,
        ),
        9..=16 => (
            word(bytes.first_chunk()?),
            word(bytes.last_chunk()?) >> (8 * (16 - length)),
        ),
        _ => return None,
    })
}

/// The first two names that look alike. Single letters often differ only in case on purpose.
pub(super) fn near_twins(names: &[String]) -> Option<String> {
    let mut seen = HashSet::with_capacity_and_hasher(names.len(), Default::default());
    let hasher = foldhash::fast::RandomState::default();
    names.iter().find_map(|name| {
        let look = likeness(name);
        let is_by_letter = || name.chars().filter(|mark| mark.is_alphabetic()).count() == 1;
        if seen.insert(std::hash::BuildHasher::hash_one(&hasher, &look))
            || is_by_letter() && name.to_lowercase() == look
        {
            return None;
        }
        let twin = names
            .iter()
            .find(|twin| *twin != name && likeness(twin) == look)?;
        Some(format!(
            "{} and {} are read as two nodes",
            quoted(twin),
            quoted(name)
        ))
    })
}
