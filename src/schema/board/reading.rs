//! Reads a [`BoardAnswer`] in one pass, handing on its steps as they come: they can run to gigabytes.

use std::collections::HashSet;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{BoardAnswer, TwoSquares};
use crate::schema::SavedAnswer;

/// Reads one answer, and gives each of its `moves` to the closure.
pub(crate) struct ReadBoardAnswer<Take>(pub Take);

pub(crate) struct BoardReading {
    pub answer: BoardAnswer<'static>,
    pub version: Option<u64>,
    /// The first key that comes twice. Programs disagree on which value then counts.
    pub repeated_key: Option<String>,
}

impl<'de, Take: FnMut(TwoSquares)> DeserializeSeed<'de> for ReadBoardAnswer<Take> {
    type Value = BoardReading;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<BoardReading, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de, Take: FnMut(TwoSquares)> Visitor<'de> for ReadBoardAnswer<Take> {
    type Value = BoardReading;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<BoardReading, A::Error> {
        let mut sieve = Sieve {
            members,
            steps: Steps(self.0),
            seen: HashSet::new(),
            version: None,
            repeated_key: None,
        };
        let mut answer = BoardAnswer::deserialize(MapAccessDeserializer::new(&mut sieve))?;
        answer.moves = sieve.seen.contains("moves").then_some(());
        Ok(BoardReading {
            answer,
            version: sieve.version,
            repeated_key: sieve.repeated_key,
        })
    }
}

/// The members of an answer, less those that it deals with itself.
struct Sieve<Members, Take> {
    members: Members,
    steps: Steps<Take>,
    seen: HashSet<String>,
    version: Option<u64>,
    repeated_key: Option<String>,
}

impl<'de, Members: MapAccess<'de>, Take: FnMut(TwoSquares)> MapAccess<'de>
    for Sieve<Members, Take>
{
    type Error = Members::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Self::Error> {
        while let Some(key) = self.members.next_key::<String>()? {
            let is_new = self.seen.insert(key.clone());
            if !is_new {
                self.repeated_key.get_or_insert_with(|| key.clone());
            }
            // In a later version the other keys may have any shape.
            let is_readable = is_new && SavedAnswer::check_version(self.version).is_ok();
            match key.as_str() {
                _ if !is_readable => _ = self.members.next_value::<IgnoredAny>()?,
                "version" => self.version = self.members.next_value()?,
                "moves" => self.members.next_value_seed(&mut self.steps)?,
                _ => return seed.deserialize(key.into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, Self::Error> {
        self.members.next_value_seed(seed)
    }
}

struct Steps<Take>(Take);

impl<'de, Take: FnMut(TwoSquares)> DeserializeSeed<'de> for &mut Steps<Take> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de, Take: FnMut(TwoSquares)> Visitor<'de> for &mut Steps<Take> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of [row, column, to_row, to_column]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut steps: A) -> Result<(), A::Error> {
        while let Some(step) = steps.next_element()? {
            (self.0)(step);
        }
        Ok(())
    }
}
