//! Numbers names in the order of their first mention.

use std::hash::BuildHasher;

use foldhash::HashMap;

use crate::base::{Diagnostic, NodeId, message, quoted};
use crate::network::Network;
use crate::parser::sheet::name;
use crate::problem::{NameMatching, Reading, likeness, name_key};

/// Both maps are keyed by the plainest cell that gives a name.
pub(super) struct Nodes<'a> {
    /// A short one lies in its slot, which saves a miss of the cache.
    short: HashMap<(u32, u32, u32), NodeId>,
    long: HashMap<Box<str>, NodeId>,
    names: Vec<String>,
    reading: &'a Reading,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(reading: &'a Reading) -> Self {
        Self {
            short: HashMap::default(),
            long: HashMap::default(),
            names: Vec::new(),
            reading,
        }
    }

    pub(super) fn of_cell(&mut self, cell: &str) -> NodeId {
        self.of_name(name(cell))
    }

    pub(super) fn of_name(&mut self, name: String) -> NodeId {
        let new = NodeId(self.names.len() as u32);
        let plainest = match self.reading.names {
            Some(NameMatching::Loose) => likeness(&name).replace('"', "\"\""),
            _ => name_key(&name).replace('"', "\"\""),
        };
        let node = match packed(&plainest) {
            Some(key) => *self.short.entry(key).or_insert(new),
            None => *self.long.entry(plainest.into()).or_insert(new),
        };
        self.names.extend((node == new).then_some(name));
        node
    }

    /// Gives the newest arcs their `ends`, in a loop so short that its misses of the cache overlap.
    pub(super) fn join(&mut self, ends: &mut Vec<[&str; 2]>, network: &mut Network) {
        let keys = Vec::from_iter(ends.iter().flatten().map(|&cell| packed(cell).ok_or(cell)));
        let known = Vec::from_iter(keys.iter().map(|key| match key {
            Ok(key) => self.short.get(key).copied(),
            Err(cell) => self.long.get(*cell).copied(),
        }));
        let arcs = network.arc_count() - ends.len()..;
        for ((arc, cells), known) in arcs.zip(ends.drain(..)).zip(known.chunks(2)) {
            let mut node = |end: usize| known[end].unwrap_or_else(|| self.of_cell(cells[end]));
            (network.tails[arc], network.heads[arc]) = (node(0), node(1));
        }
    }

    /// The names, unless two look alike and the reading does not say if they are one.
    pub(super) fn finish(self) -> Result<Vec<String>, Diagnostic> {
        let Self { names, reading, .. } = { self };
        let mut seen = HashMap::default();
        let twins = (names.iter().filter(|_| reading.names.is_none())).find_map(|name| {
            let key = likeness(name);
            let twin = seen.insert(seen.hasher().hash_one(&key), name)?;
            (likeness(twin) == key).then_some([twin, name])
        });
        if let Some([first, second]) = twins {
            let cause = message!(
                "{} and {} could be one name or two",
                quoted(first),
                quoted(second)
            );
            reading.doubt(
                Diagnostic::from(cause)
                    .with_remedy(
                        "To take names that look alike for one",
                        vec![NameMatching::Loose.setting()],
                    )
                    .with_remedy("To keep them apart", vec![NameMatching::Exact.setting()]),
            )?;
        }
        Ok(names)
    }
}

/// The bytes of a cell of up to 12. Text holds no NUL, so they tell its length too.
fn packed(cell: &str) -> Option<(u32, u32, u32)> {
    let key = (cell.bytes().take(12)).fold(0, |key, byte| key << 8 | u128::from(byte));
    (cell.len() <= 12).then_some((key as u32, (key >> 32) as u32, (key >> 64) as u32))
}
