//! A list that need not be in memory to be written.

use std::cell::RefCell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A JSON list. The flows of a large grid would take a gigabyte as a `Vec`.
pub(crate) enum LazyList<'a, Item> {
    Read(Vec<Item>),
    /// Writing uses it up.
    Streamed(RefCell<Box<dyn Iterator<Item = Item> + 'a>>),
}

impl<'a, Item> LazyList<'a, Item> {
    pub fn of(items: impl Iterator<Item = Item> + 'a) -> Self {
        Self::Streamed(RefCell::new(Box::new(items)))
    }

    pub fn into_vec(self) -> Vec<Item> {
        match self {
            Self::Read(items) => items,
            Self::Streamed(items) => items.into_inner().collect(),
        }
    }
}

impl<Item: Serialize> Serialize for LazyList<'_, Item> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Read(items) => items.serialize(json),
            Self::Streamed(items) => json.collect_seq(&mut *items.borrow_mut()),
        }
    }
}

impl<'de, Item: Deserialize<'de>> Deserialize<'de> for LazyList<'_, Item> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Vec::deserialize(json).map(Self::Read)
    }
}
