//! General problems: their readers, reductions, writers and proofs.

mod brute_force;
mod cases;
mod command;
mod dimacs;
mod edges;
mod library;
mod matrices;
mod mutation;
mod pairs;
mod proofs;
mod reductions;

use queenflow::{Format, Options, ParseError, Problem, Question, Rejection, SavedAnswer, Text};
use serde_json::Value;

fn read(
    text: impl AsRef<[u8]>,
    format: Format,
    question: &Question,
) -> Result<Problem, ParseError> {
    Problem::read(Text::new(text.as_ref()), format, question)
}

fn between(source: &str, sink: &str) -> Question {
    let mut question = Question::default();
    (question.sources, question.sinks) = (vec![source.into()], vec![sink.into()]);
    question
}

fn json_with(problem: &Problem, options: &Options) -> String {
    let mut json = Vec::new();
    problem
        .solve(options)
        .unwrap()
        .write_json(&mut json)
        .unwrap();
    String::from_utf8(json).unwrap()
}

fn record(problem: &Problem) -> Value {
    serde_json::from_str(&json_with(problem, &Options::new())).unwrap()
}

/// The objective that `json` proves, if it proves an optimum.
fn verify(problem: &Problem, json: &str) -> Result<Option<String>, Rejection> {
    let saved = SavedAnswer::read_all(Text::new(json.as_bytes())).unwrap();
    Ok(problem
        .verify(&saved[0])?
        .objective()
        .map(|total| total.to_string()))
}

fn warnings(problem: &Problem) -> String {
    problem
        .warnings()
        .iter()
        .map(|warning| format!("{warning}\n"))
        .collect()
}
