//! The saved plan between two point sets.

use std::io::Read;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::base::ParseError;
use crate::problem::{AtMost, PointAnswer, PointQuestion, Reading};

/// What [`PointAnswer::write_json`] wrote. [`PointProblem::verify`](crate::PointProblem::verify)
/// checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPointAnswer {
    pub(crate) status: String,
    pub(crate) objective: Double,
    pub(crate) flow_value: Double,
    metric: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    axes: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    normalize: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_most: Option<AtMost>,
    #[serde(default, skip_serializing_if = "is_plain")]
    reading: Reading,
    pub(crate) plan: Vec<SavedMove>,
    /// The potentials are whole numbers of 2 to this power. They are text, as the `units` are,
    /// because most programs would round them as numbers.
    pub(crate) potential_exponent: i32,
    pub(crate) source_potentials: Vec<String>,
    pub(crate) target_potentials: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedMove {
    /// Counted from 1.
    pub source: u32,
    pub target: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    amount: Double,
    pub units: String,
}

/// A number that reads back as the double that was written; `serde_json`'s own may be one off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Double(pub f64);

impl<'de> Deserialize<'de> for Double {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        let text = Box::<RawValue>::deserialize(source)?;
        text.get()
            .parse()
            .map(Self)
            .map_err(|_| Source::Error::custom("expected a number"))
    }
}

fn is_plain(reading: &Reading) -> bool {
    *reading == Reading::default()
}

impl SavedPointAnswer {
    /// Reads one JSON object.
    ///
    /// # Errors
    /// If it is no plan between point sets, or has a key that none has.
    pub fn read(source: impl Read) -> Result<Self, ParseError> {
        serde_json::from_reader(std::io::BufReader::new(source)).map_err(|error| {
            ParseError::without_line(format!("no saved plan between point sets: {error}"))
        })
    }

    /// The question that it answers.
    ///
    /// # Errors
    /// If its metric is unknown.
    pub fn question(&self) -> Result<PointQuestion, ParseError> {
        Ok(PointQuestion {
            metric: self.metric.parse().map_err(ParseError::without_line)?,
            axes: self.axes.clone(),
            normalize: self.normalize,
            at_most: self.at_most,
            reading: self.reading.clone().into_recorded(),
        })
    }

    pub(crate) fn of(answer: &PointAnswer<'_>) -> Self {
        let (problem, proof) = (answer.problem, &answer.plan.proof);
        let name = |side: usize, index: u32| {
            Some(problem.tables[side].names.as_ref()?[index as usize].clone())
        };
        let plan = proof
            .moves
            .iter()
            .zip(answer.legs())
            .map(|(step, leg)| SavedMove {
                source: step.source + 1,
                target: step.target + 1,
                from: name(0, step.source),
                to: name(1, step.target),
                amount: Double(leg.amount),
                units: step.mass.to_string(),
            });
        let [source_potentials, target_potentials] = proof
            .prices
            .each_ref()
            .map(|side| side.iter().map(ToString::to_string).collect());
        Self {
            status: "optimal".into(),
            objective: Double(answer.objective()),
            flow_value: Double(problem.total_weight()),
            metric: problem.question.metric.to_string(),
            axes: problem.question.axes.clone(),
            normalize: problem.question.normalize,
            at_most: problem.question.at_most,
            reading: problem.question.reading.as_stated(),
            plan: plan.collect(),
            potential_exponent: proof.exponent,
            source_potentials,
            target_potentials,
        }
    }
}
