//! Problems as people state them: transport tables, quotas, choices, node limits and prices.

mod command;
mod files;
mod forgery;
mod library;
mod mixtures;
mod sketch;

use queenflow::{Answer, Problem, Rejection, SavedAnswer, Text};

fn json(answer: &Answer) -> String {
    let mut json = Vec::new();
    answer.write_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

fn saved(json: &str) -> SavedAnswer {
    SavedAnswer::read_all(Text::new(json.as_bytes()))
        .unwrap()
        .remove(0)
}

fn verify(problem: &Problem, json: &str) -> Result<Answer, Rejection> {
    problem.verify(&saved(json))
}
