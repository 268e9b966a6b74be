//! One saved answer, read in a single pass with its keys in any order.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::replay::Replay;
use crate::board::Scene;
use crate::schema::SavedAnswer;

#[derive(Default)]
pub(super) struct Record<'a> {
    pub(super) version: Option<u64>,
    pub(super) status: Option<String>,
    pub(super) objective: Option<i64>,
    /// What came of the `moves`.
    pub(super) replay: Option<Replay<'a>>,
    pub(super) assignment: Option<Vec<[i64; 4]>>,
    pub(super) flows: Option<Vec<i64>>,
    pub(super) potentials: Option<Vec<i64>>,
    pub(super) target_prices: Option<Vec<i64>>,
    pub(super) cut: Option<Vec<[i64; 2]>>,
}

/// Reads the record that answers this problem.
pub(super) struct RecordOf<'a>(pub(super) Scene<'a>);

impl<'de, 'a> DeserializeSeed<'de> for RecordOf<'a> {
    type Value = Record<'a>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Record<'a>, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de, 'a> Visitor<'de> for RecordOf<'a> {
    type Value = Record<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Record<'a>, A::Error> {
        let mut record = Record::default();
        while let Some(key) = members.next_key::<String>()? {
            match key.as_str() {
                "version" => record.version = members.next_value()?,
                // In a later version the other keys may have any shape.
                _ if SavedAnswer::check_version(record.version).is_err() => {
                    _ = members.next_value::<IgnoredAny>()?
                }
                "status" => record.status = members.next_value()?,
                "objective" => record.objective = members.next_value()?,
                "moves" if record.replay.is_some() => return Err(Error::duplicate_field("moves")),
                "moves" => members.next_value_seed(record.replay.insert(Replay::new(self.0)))?,
                "assignment" => record.assignment = members.next_value()?,
                "flows" => record.flows = members.next_value()?,
                "potentials" => record.potentials = members.next_value()?,
                "target_prices" => record.target_prices = members.next_value()?,
                "cut" => record.cut = members.next_value()?,
                _ => _ = members.next_value::<IgnoredAny>()?,
            }
        }
        Ok(record)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Replay<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Replay<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of [row, column, to_row, to_column]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut steps: A) -> Result<(), A::Error> {
        while let Some(step) = steps.next_element()? {
            self.take(step);
        }
        Ok(())
    }
}
