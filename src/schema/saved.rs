//! A saved JSON answer of any kind, with its numbers still exact.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Rejection;
use crate::base::{Decimal, ParseError};
use crate::problem::{Format, NodeEntry, Question, Supplies};

/// The newest format that this release reads. An answer without a `version` key is version 1.
const VERSION: u64 = 1;

/// One JSON answer as `--json` wrote it. Keys that it does not know are ignored.
#[derive(Clone, Debug)]
pub struct SavedAnswer {
    pub(crate) members: BTreeMap<String, Box<RawValue>>,
}

impl SavedAnswer {
    pub(crate) fn check_version(version: Option<u64>) -> Result<(), ParseError> {
        match version {
            Some(version) if version > VERSION => Err(ParseError::without_line(format!(
                "the answer is in format version {version}, and this release reads up to version {VERSION}; use a newer queenflow"
            ))),
            _ => Ok(()),
        }
    }

    /// The format of the problem file, if the answer records it.
    pub fn format(&self) -> Option<Format> {
        let name: String = self.optional("format").ok()??;
        [Format::Edges, Format::Matrix]
            .into_iter()
            .find(|format| format.to_string() == name)
    }

    /// The question that the answer records. An answer proves nothing about any other.
    ///
    /// # Errors
    /// If a part of the question is of the wrong type.
    pub fn question(&self) -> Result<Question, Rejection> {
        let supplies = self
            .optional::<Vec<(String, &RawValue)>>("supplies")?
            .map(|amounts| Supplies {
                entries: amounts
                    .into_iter()
                    .map(|(name, amount)| NodeEntry {
                        name,
                        supply: Some(amount.get().to_owned()),
                        ..NodeEntry::default()
                    })
                    .collect(),
                left_out: Vec::new(),
            });
        Ok(Question {
            source: self.optional("source")?,
            sink: self.optional("sink")?,
            flow_limit: self
                .optional::<&RawValue>("flow_limit")?
                .map(|limit| limit.get().to_owned()),
            supplies,
            partial: self.optional("partial")?.unwrap_or(false),
            maximize: self.optional("maximize")?.unwrap_or(false),
            curve: self.members.contains_key("curve"),
            skip_curve_proof: false,
            reading: Default::default(),
            decimals: self.optional("decimals")?,
        })
    }

    /// The value under `key`; `None` if it is absent or null.
    pub(crate) fn optional<'a, T: Deserialize<'a>>(
        &'a self,
        key: &str,
    ) -> Result<Option<T>, Rejection> {
        let Some(value) = self.members.get(key) else {
            return Ok(None);
        };
        serde_json::from_str(value.get())
            .map_err(|_| Rejection::new(format!("\"{key}\" does not hold what it should")))
    }

    pub(crate) fn required<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Result<T, Rejection> {
        self.optional(key)?
            .ok_or_else(|| Rejection::new(format!("the answer has no \"{key}\"")))
    }

    /// The first of `keys` that this answer has, but with another value than in `truth`.
    pub(crate) fn first_difference<'k>(&self, truth: &str, keys: &[&'k str]) -> Option<&'k str> {
        let truth: BTreeMap<String, &RawValue> = serde_json::from_str(truth).unwrap_or_default();
        keys.iter().copied().find(|&key| {
            let differs =
                |saved: &RawValue| !truth.get(key).is_some_and(|truth| is_same(truth, saved));
            self.members.get(key).is_some_and(|saved| differs(saved))
        })
    }
}

/// Whether `saved` says all that `truth` does, however it spells it. It recurses only as deep as
/// `truth` is nested.
fn is_same(truth: &RawValue, saved: &RawValue) -> bool {
    fn both<'a, T: Deserialize<'a>>(truth: &'a str, saved: &'a str) -> Option<(T, T)> {
        serde_json::from_str(truth)
            .ok()
            .zip(serde_json::from_str(saved).ok())
    }
    let (truth, saved) = (truth.get(), saved.get());
    match truth.as_bytes().first() {
        _ if truth == saved => true,
        Some(b'[') => both::<Vec<&RawValue>>(truth, saved).is_some_and(|(truth, saved)| {
            truth.len() == saved.len()
                && truth
                    .iter()
                    .zip(saved)
                    .all(|(truth, saved)| is_same(truth, saved))
        }),
        Some(b'{') => {
            both::<BTreeMap<String, &RawValue>>(truth, saved).is_some_and(|(truth, saved)| {
                truth
                    .iter()
                    .all(|(key, truth)| saved.get(key).is_some_and(|saved| is_same(truth, saved)))
            })
        }
        Some(b'"') => both::<String>(truth, saved).is_some_and(|(truth, saved)| truth == saved),
        _ => Decimal::parse(saved).is_ok_and(|saved| saved.to_string() == truth),
    }
}
