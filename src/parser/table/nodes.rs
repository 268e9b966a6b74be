//! Numbers names in the order of their first mention.

use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::{HashMap, HashSet, fast::RandomState};

use super::notes::Notes;
use super::rows::name;
use crate::base::{NodeId, quoted};
use crate::network::Network;
use crate::problem::{likeness, name_key};

/// Names are looked up this many at a time, so that their misses of the cache overlap.
pub(super) const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Nodes<'a> {
    /// Short names by linear probing: the [`key`], and the node in the low 32 bits. A `HashMap`
    /// takes two misses of the cache where this takes one, and cannot be made to fetch ahead.
    slots: Vec<u128>,
    hasher: RandomState,
    others: HashMap<String, NodeId>,
    names: Vec<String>,
    /// The ends of the newest arcs.
    pub(super) waiting: Vec<[&'a str; 2]>,
}

impl Nodes<'_> {
    pub(super) fn find(&mut self, cell: &str) -> NodeId {
        if 3 * self.names.len() >= 2 * self.slots.len() {
            let more = vec![0; 2 * self.slots.len().max(2)];
            for slot in std::mem::replace(&mut self.slots, more) {
                *self.slot(slot >> 32, self.home(slot >> 32)) |= slot;
            }
        }
        let (name, new) = (name(cell), NodeId(self.names.len() as u32));
        let spelling = name_key(&name);
        // A name with a quotation mark is not spelt as its cell is.
        let node = match key(&spelling) {
            key @ 1.. if !name.contains('"') => match self.slot(key, self.home(key)) {
                free @ 0 => {
                    *free = key << 32 | u128::from(new.0);
                    new
                }
                known => NodeId(*known as u32),
            },
            _ => *self.others.entry(spelling.into()).or_insert(new),
        };
        self.names.extend((node == new).then_some(name));
        node
    }

    fn home(&self, key: u128) -> usize {
        self.hasher.hash_one(key) as usize & (self.slots.len() - 1)
    }

    /// The slot from `index` on that holds `key`, or else the free one that would.
    fn slot(&mut self, key: u128, mut index: usize) -> &mut u128 {
        while self.slots[index] >> 32 != key && self.slots[index] != 0 {
            index = (index + 1) & (self.slots.len() - 1);
        }
        &mut self.slots[index]
    }

    /// Gives the newest arcs their ends.
    pub(super) fn look_up(&mut self, network: &mut Network) {
        let arcs = std::mem::replace(&mut self.waiting, Vec::with_capacity(BATCH));
        // There must be slots to look in.
        if let Some([first, _]) = arcs.first() {
            self.find(first);
        }
        let start = |cell: &&str| (key(cell), self.home(key(cell)));
        let starts = Vec::from_iter(arcs.as_flattened().iter().map(start));
        // So short a loop that its misses overlap.
        black_box((starts.iter()).fold(0, |all, start| all | self.slots[start.1] as u64));
        let first = network.arc_count() - arcs.len();
        for ((arc, cells), starts) in (first..).zip(arcs).zip(starts.as_chunks::<2>().0) {
            let mut node = |end: usize| match *self.slot(starts[end].0, starts[end].1) {
                0 => self.find(cells[end]),
                known => NodeId(known as u32),
            };
            (network.tails[arc], network.heads[arc]) = (node(0), node(1));
        }
    }

    /// The names, with a warning if two look alike. Single letters may differ in case on purpose.
    pub(super) fn finish(self, notes: &mut Notes) -> Vec<String> {
        let (names, hasher) = ({ self }.names, RandomState::default());
        let mut seen = HashSet::with_capacity_and_hasher(names.len(), hasher.clone());
        let twins = names.iter().find_map(|name| {
            let look = likeness(name);
            let is_letter = || name.matches(char::is_alphabetic).count() == 1;
            if seen.insert(hasher.hash_one(&look)) || is_letter() && name.to_lowercase() == look {
                return None;
            }
            let twin = names.iter().find(|it| *it != name && likeness(it) == look);
            Some([twin?, name].map(quoted).join(" and "))
        });
        twins.inspect(|twins| notes.warn(None, format!("{twins} are read as two nodes")));
        names
    }
}

/// The bytes of a name of up to 12, and 0 for any other. Text holds no NUL, so they tell its length.
#[inline(always)]
fn key(name: &str) -> u128 {
    let (bytes, length) = (name.as_bytes(), name.len());
    let word = |four: &[u8; 4]| u64::from(u32::from_le_bytes(*four));
    let four = |at: usize| bytes[at..].first_chunk().map_or(0, word);
    // The last four bytes may overlap those before them.
    match length {
        ..4 => (bytes.iter()).rfold(0, |key, &byte| key << 8 | u128::from(byte)),
        4..=8 => (four(0) | four(length - 4) << (8 * length - 32)).into(),
        9..=12 => {
            let high = four(length - 4) >> (96 - 8 * length);
            u128::from(four(0) | four(4) << 32) | u128::from(high) << 64
        }
        _ => 0,
    }
}
