//! An answer, in the plain values that `queenflow._answers` is made of. Numbers are decimal text.

use std::io;

use pyo3::prelude::*;
use queenflow::diagnostic::Message;
use queenflow::{Answer, Cell, Exact};

use crate::errors::as_keyword;

#[derive(IntoPyObject)]
pub struct Solved {
    status: String,
    objective: Option<String>,
    flow_value: Option<String>,
    flows: Vec<(String, String, String, String)>,
    spare: Vec<(String, String)>,
    unmet: Vec<(String, String)>,
    cells: Vec<(String, String)>,
    reason: Option<String>,
    description: String,
    json: String,
    summary: String,
    plan: Plan,
}

/// What is worked out only for a caller who asks, or with the interpreter's help.
#[pyclass(frozen, module = "queenflow._native")]
pub struct Plan {
    answer: Answer,
    advice: Vec<Message>,
}

/// A number comes in a tuple, to tell it from text.
#[derive(IntoPyObject)]
enum Value {
    Text(String),
    Number((String,)),
}

#[pymethods]
impl Plan {
    fn advice(&self) -> Vec<String> {
        Vec::from_iter(self.advice.iter().map(|advice| advice.spelled(as_keyword)))
    }

    /// The table of `--output csv`, the header first.
    fn rows(&self) -> PyResult<Vec<Vec<Option<Value>>>> {
        let value = |cell: &Cell| match cell {
            Cell::Empty => None,
            Cell::Text(text) => Some(Value::Text(text.clone())),
            Cell::Number(number) => Some(Value::Number((number.to_string(),))),
        };
        let mut rows = Vec::new();
        self.answer.for_each_row(&mut |cells| {
            rows.push(cells.iter().map(value).collect());
            Ok(())
        })?;
        Ok(rows)
    }
}

impl Solved {
    pub fn new(answer: Answer) -> io::Result<Self> {
        let (mut json, mut summary) = (Vec::new(), Vec::new());
        answer.write_json(&mut json)?;
        answer.write_summary(&mut summary, usize::MAX)?;
        let named = |(name, amount): (String, Exact)| (name, amount.to_string());
        let used = answer.flows().filter(|arc| !arc.flow.is_zero());
        let flows = used.map(|arc| (arc.from, arc.to, arc.flow.to_string(), arc.cost.to_string()));
        Ok(Self {
            status: answer.status().to_string(),
            objective: answer.objective().map(|value| value.to_string()),
            flow_value: answer.flow_value().map(|value| value.to_string()),
            flows: flows.collect(),
            spare: answer.spare().map(named).collect(),
            unmet: answer.unmet().map(named).collect(),
            cells: answer.cells().map(named).collect(),
            reason: answer.reason(),
            description: answer.problem().description().to_owned(),
            json: written(json),
            summary: written(summary),
            plan: Plan {
                advice: answer.advice(),
                answer,
            },
        })
    }
}

pub fn written(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("the library writes UTF-8")
}
