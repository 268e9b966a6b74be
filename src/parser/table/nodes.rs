//! Numbers names in the order of their first mention.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::rows::name;
use crate::base::{NodeId, quoted};
use crate::problem::{likeness, name_key};

#[derive(Default)]
pub(super) struct Nodes<'a> {
    /// Most names fit in two words, so that looking one up takes one miss of the cache.
    short: HashMap<[u64; 2], NodeId>,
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
        if key.len() > 16 {
            return *self.long.entry(key).or_insert_with(add);
        }
        // Text holds no NUL, so the bytes tell the length too.
        let word = |bytes: &[u8]| {
            bytes
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        let (first, second) = key.as_bytes().split_at(key.len().min(8));
        *self
            .short
            .entry([word(first), word(second)])
            .or_insert_with(add)
    }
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
