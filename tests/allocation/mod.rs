//! The rules by which people are placed, and results that go back to a spreadsheet.

mod command;
mod mixtures;
mod places;
mod ranking;
mod saving;
mod sketch;

use queenflow::{Answer, Problem, Rejection, SavedAnswer, Text};
use serde_json::Value;

fn json(answer: &Answer) -> Value {
    let mut json = Vec::new();
    answer.write_json(&mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

fn saved(answers: &[Value]) -> Vec<SavedAnswer> {
    let lines = String::from_iter(answers.iter().map(|answer| format!("{answer}\n")));
    SavedAnswer::read_all(Text::new(lines.as_bytes())).unwrap()
}

fn verify(problem: &Problem, answer: &Value) -> Result<Answer, Rejection> {
    problem.verify(&saved(std::slice::from_ref(answer))[0])
}

/// `QUEENFLOW_ROUNDS` times the usual number of random cases.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("QUEENFLOW_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}
