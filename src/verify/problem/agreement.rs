//! Holds all that an answer says against what its proof implies, since someone may act on any of it.

use std::collections::BTreeMap;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::{RawValue, to_raw_value};

use super::require;
use crate::base::Exact;
use crate::problem::{Answer, Names};
use crate::schema::{Rejection, SavedOutcome};

/// A key that `said` lacks claims nothing.
pub(super) fn check(mut said: SavedOutcome, proven: &Answer) -> Result<(), Rejection> {
    let mut truth = proven.saved_outcome();
    truth.format = Some(proven.problem.format.to_string());
    // The words of a reason may change between releases; its cut or its cycle is what counts.
    if truth.reason.is_some() {
        said.reason = None;
    }
    // A set that was read as the proof may come in any order.
    if !matches!(*proven.problem.names, Names::Table { .. }) {
        said.cut = said.cut.filter(|_| truth.cut.is_none());
        said.min_cut = said.min_cut.filter(|_| truth.min_cut.is_none());
    }
    agree(&said, &truth)
}

/// Fails at the first key of `said` whose value is not that in `truth`.
pub(crate) fn agree<Part: serde::Serialize>(said: &Part, truth: &Part) -> Result<(), Rejection> {
    let [said, truth] = [said, truth].map(|part| to_raw_value(part).expect("an answer is JSON"));
    let (Members(said), Members(truth)) =
        both(said.get(), truth.get()).expect("a part is an object");
    said.iter().try_for_each(|(key, said)| {
        require(
            truth.get(key).is_some_and(|truth| is_same(truth, said)),
            || format!("\"{key}\" does not follow from the problem and the proof"),
        )
    })
}

fn both<'a, Value: Deserialize<'a>>(first: &'a str, second: &'a str) -> Option<(Value, Value)> {
    serde_json::from_str(first)
        .ok()
        .zip(serde_json::from_str(second).ok())
}

/// Whether `said` says all that `truth` does, however it spells it. It recurses only as deep as
/// `truth` is nested.
fn is_same(truth: &RawValue, said: &RawValue) -> bool {
    let (truth, said) = (truth.get(), said.get());
    match truth.as_bytes().first() {
        _ if truth == said => true,
        Some(b'[') => both::<Vec<&RawValue>>(truth, said).is_some_and(|(truth, said)| {
            truth.len() == said.len()
                && truth
                    .iter()
                    .zip(said)
                    .all(|(truth, said)| is_same(truth, said))
        }),
        Some(b'{') => both(truth, said).is_some_and(|(Members(truth), Members(said))| {
            truth
                .iter()
                .all(|(key, truth)| said.get(key).is_some_and(|said| is_same(truth, said)))
        }),
        Some(b'"') => both::<String>(truth, said).is_some_and(|(truth, said)| truth == said),
        _ => Exact::parse(said).is_some_and(|said| Some(said) == Exact::parse(truth)),
    }
}

/// A JSON object that repeats no key. Readers differ on which of two values they would take.
struct Members<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(BTreeMap::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(mut self, mut map: Map) -> Result<Self, Map::Error> {
        while let Some((key, value)) = map.next_entry()? {
            if self.0.insert(key, value).is_some() {
                return Err(serde::de::Error::custom("a key is repeated"));
            }
        }
        Ok(self)
    }
}
