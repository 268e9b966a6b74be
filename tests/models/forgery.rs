//! Changes each field of each kind of answer in turn. `verify` must vouch for all that it accepts.

use std::collections::BTreeSet;

use fastrand::Rng;
use queenflow::{Answer, Options};
use serde_json::{Value, json};

use crate::models::sketch::Sketch;
use crate::models::{json, saved, verify};

/// A problem has many proofs, so a changed one may still hold.
const PROOFS: [&str; 9] = [
    "flows",
    "potentials",
    "tolls",
    "min_cut",
    "cut",
    "cycle",
    "feasible_flows",
    "curve_proof",
    "reason",
];
/// A changed question is another problem, which the answer may solve too.
const QUESTIONS: [&str; 14] = [
    "source",
    "sink",
    "more_sources",
    "more_sinks",
    "flow_limit",
    "partial",
    "maximize",
    "two_way",
    "at_most",
    "break_even",
    "supplies",
    "node_capacities",
    "node_costs",
    "quotas",
];

/// The value with one of its parts changed, in every way.
fn changes(value: &Value) -> Vec<Value> {
    let replaced = |place: &dyn serde_json::value::Index, part: Value| {
        let mut whole = value.clone();
        whole[place] = part;
        whole
    };
    match value {
        Value::Null => vec![json!(0)],
        Value::Bool(truth) => vec![json!(!truth)],
        Value::Number(number) => match number.as_i64() {
            Some(whole) => vec![json!(whole + 1), json!(whole.to_string())],
            None => vec![json!(number.as_f64().unwrap() + 1.0)],
        },
        Value::String(text) => vec![
            json!(format!("{text}x")),
            json!(if text == "n0" { "n1" } else { "n0" }),
        ],
        Value::Array(items) if items.is_empty() => vec![json!([1]), json!(["n0"])],
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, item)| {
                changes(item)
                    .into_iter()
                    .map(move |part| replaced(&index, part))
            })
            .chain([json!(items[1..])])
            .collect(),
        Value::Object(members) => (members.iter())
            .flat_map(|(key, item)| {
                changes(item)
                    .into_iter()
                    .map(move |part| replaced(key, part))
            })
            .collect(),
    }
}

fn gist(answer: &Answer) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        answer.status(),
        answer.objective(),
        answer.flow_value(),
        answer.curve().map(Vec::from_iter),
    )
}

#[test]
fn no_changed_field_is_accepted_unless_it_is_still_true() {
    let mut rejected = BTreeSet::new();
    for seed in 0..150 {
        let mut sketch = Sketch::random(&mut Rng::with_seed(seed));
        if seed % 2 == 0 {
            sketch = sketch.widened(seed, None);
        }
        if sketch.exponent != 0 {
            continue;
        }
        let truth: Value =
            serde_json::from_str(&json(&sketch.problem().solve(&Options::new()).unwrap())).unwrap();
        for (key, value) in truth.as_object().unwrap() {
            for change in changes(value) {
                let mut forgery = truth.clone();
                forgery[key] = change;
                let forgery = saved(&forgery.to_string());
                let problem = forgery
                    .question()
                    .ok()
                    .and_then(|question| sketch.problem_for(&question).ok());
                let Some(proven) = problem
                    .as_ref()
                    .and_then(|problem| problem.verify(&forgery).ok())
                else {
                    rejected.insert(key.clone());
                    continue;
                };
                assert!(
                    PROOFS.contains(&key.as_str()) || QUESTIONS.contains(&key.as_str()),
                    "seed {seed}: {forgery:?}"
                );
                assert_eq!(
                    gist(&proven),
                    gist(&problem.unwrap().solve(&Options::new()).unwrap()),
                    "seed {seed}: {forgery:?}"
                );
            }
        }
    }
    for key in [
        "objective",
        "pairs",
        "shipments",
        "spare",
        "unmet",
        "tolls",
        "unbounded",
        "cycle_nodes",
        "cut_numbers",
        "curve",
    ] {
        assert!(rejected.contains(key), "no {key} was tried");
    }
}

#[test]
fn a_key_may_not_be_repeated_or_come_from_another_kind_of_answer() {
    let answers = (0..60).map(|seed| {
        let problem = Sketch::random(&mut Rng::with_seed(seed))
            .widened(seed, None)
            .problem();
        let text = json(&problem.solve(&Options::new()).unwrap());
        (problem, text)
    });
    for (problem, text) in answers {
        let truth: Value = serde_json::from_str(&text).unwrap();
        let with =
            |member: String| verify(&problem, &text.replacen('{', &format!("{{{member},"), 1));
        for (key, value) in truth.as_object().unwrap() {
            assert!(
                with(format!("\"{key}\":{value}")).is_err(),
                "{key} twice in {text}"
            );
        }
        let strangers = [
            ("objective", "1"),
            ("reason", "\"none\""),
            ("unbounded", "\"cost\""),
            ("cut", "[]"),
            ("flows", "[]"),
            ("tolls", "[]"),
        ];
        for (key, value) in strangers
            .into_iter()
            .filter(|(key, _)| truth.get(key).is_none())
        {
            assert!(
                with(format!("\"{key}\":{value}")).is_err(),
                "{key} in {text}"
            );
        }
    }
}
