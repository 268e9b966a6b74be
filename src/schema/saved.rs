//! A saved JSON answer of any kind, with its numbers still exact.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Rejection, SavedQuestion};
use crate::base::{ParseError, printable};
use crate::problem::{Format, Question};

/// The newest format that this release reads. An answer without a `version` key is version 1.
const VERSION: u64 = 1;

/// One JSON answer as [`Answer::write_json`](crate::Answer::write_json) wrote it. Keys that it does not know are ignored.
#[derive(Clone, Debug)]
pub struct SavedAnswer {
    json: Box<RawValue>,
}

impl SavedAnswer {
    /// # Errors
    /// If `json` is no object, or is of a later format version.
    pub(crate) fn new(json: Box<RawValue>) -> Result<Self, ParseError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u64>,
        }
        if !json.get().starts_with('{') {
            return Err(ParseError::without_line(
                "not an answer: an answer is a JSON object",
            ));
        }
        let answer = Self { json };
        let Versioned { version } = answer
            .part()
            .map_err(|rejection| ParseError::without_line(rejection.to_string()))?;
        Self::check_version(version).map(|()| answer)
    }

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
        #[derive(Deserialize)]
        struct Formatted {
            format: String,
        }
        Format::from_name(&self.part::<Formatted>().ok()?.format)
    }

    /// The question that the answer records. An answer proves nothing about any other.
    ///
    /// # Errors
    /// If a part of the question is of the wrong type, or is given twice.
    pub fn question(&self) -> Result<Question, Rejection> {
        #[derive(Deserialize)]
        struct Curved {
            curve: Option<IgnoredAny>,
        }
        let has_curve = self.part::<Curved>()?.curve.is_some();
        Ok(self
            .part::<SavedQuestion>()?
            .into_question(self.part()?, has_curve))
    }

    /// The keys that `Part` knows.
    pub(crate) fn part<'a, Part: Deserialize<'a>>(&'a self) -> Result<Part, Rejection> {
        serde_json::from_str(self.json.get()).map_err(|error| {
            Rejection::new(format!("the answer is malformed: {}", printable(error)))
        })
    }
}
