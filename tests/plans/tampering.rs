//! Changes each field of each kind of answer in turn. Whatever still verifies must still be true.

use fastrand::Rng;
use queenflow::{AnswerStyle, BabyReader, Board, Grid, GridOutcome, Options, PlanVerifier, Text};
use serde_json::{Value, json};

enum Problem {
    Board(Board),
    Grid(Grid),
}

impl Problem {
    fn random(rng: &mut Rng) -> Self {
        let size = rng.u32(2..5);
        if rng.bool() {
            let [queens, targets] =
                [(); 2].map(|()| Vec::from_iter((0..size).map(|_| rng.u32(1..=size))));
            return Self::Board(Board::new(queens, targets).unwrap());
        }
        let mut mark = || char::from(b"...#oox*"[rng.usize(..8)]);
        let row: String = (0..size).map(|_| mark()).collect();
        let other: String = (0..size).map(|_| mark()).collect();
        Self::Grid(format!("o{row}\n{other}x").parse().unwrap())
    }

    /// The plain answer and, if there is a plan, the plan and the two merged.
    fn answers(&self) -> Vec<Value> {
        let (mut text, options) = (Vec::new(), Options::new());
        match self {
            Self::Board(board) => {
                let file = format!("{board}\n");
                let mut cases = BabyReader::new(Text::new(file.as_bytes()));
                cases
                    .answer_all(&options, AnswerStyle::Json, &mut text)
                    .unwrap();
                let pairing = board.solve().unwrap();
                board
                    .plan(&pairing)
                    .unwrap()
                    .write_json(&mut text, &options)
                    .unwrap();
            }
            Self::Grid(grid) => {
                let outcome = grid.solve().unwrap();
                outcome.write_json(&mut text).unwrap();
                if let GridOutcome::Optimal(solution) = outcome {
                    solution.plan().write_json(&mut text, &options).unwrap();
                }
            }
        }
        let values = serde_json::Deserializer::from_slice(&text).into_iter::<Value>();
        let mut answers: Vec<Value> = values.map(Result::unwrap).collect();
        if let [plain, plan] = &answers[..] {
            let mut both = plain.clone();
            both["moves"] = plan["moves"].clone();
            answers.push(both);
        }
        answers
    }

    fn accepts(&self, answer: &str) -> bool {
        let mut verifier = PlanVerifier::new(Text::new(answer.as_bytes()));
        let checked = match self {
            Self::Board(board) => verifier.check_board(board),
            Self::Grid(grid) => verifier.check_grid(grid),
        };
        matches!(checked, Ok(Ok(_)))
    }
}

/// Every value that differs from `value` in one number, one text, or the length of one list.
fn changes(value: &Value, by: i64) -> Vec<Value> {
    match value {
        Value::Array(items) => {
            let mut changed = vec![json!([&items[..], &[json!([9, 9])]].concat())];
            changed.extend(items.split_last().map(|(_, rest)| json!(rest)));
            for (index, item) in items.iter().enumerate() {
                for item in changes(item, by) {
                    changed.push(value.clone());
                    changed.last_mut().unwrap()[index] = item;
                }
            }
            changed
        }
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            vec![
                json!(number + by),
                json!(number - by),
                json!(number as f64 + 0.5),
            ]
        }
        _ => ["optimal", "infeasible", "unbounded"]
            .map(|text| json!(text))
            .into_iter()
            .filter(|text| text != value)
            .collect(),
    }
}

#[test]
fn a_change_to_any_field_is_rejected() {
    let mut keys_seen = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let problem = Problem::random(&mut Rng::with_seed(seed));
        for answer in problem.answers() {
            let text = answer.to_string();
            assert!(problem.accepts(&text), "{text}");
            for (key, value) in answer.as_object().unwrap() {
                keys_seen.insert(key.clone());
                let repeated = format!("{{\"{key}\":{value},{}", &text[1..]);
                assert!(!problem.accepts(&repeated), "{repeated}");
                // Potentials have some freedom, which the next test bounds.
                for value in changes(value, 1)
                    .into_iter()
                    .filter(|_| key != "potentials")
                {
                    let mut changed = answer.clone();
                    changed[key] = value;
                    assert!(
                        !problem.accepts(&changed.to_string()),
                        "{text} as {changed}"
                    );
                }
            }
            for (key, value) in [
                ("objective", json!(99)),
                ("flow_value", json!(99)),
                ("moves", json!([[9, 9, 9, 9]])),
                ("assignment", json!([])),
                ("flows", json!([99])),
                ("potentials", json!([99])),
                ("target_prices", json!([99])),
                ("reason", json!("none")),
                ("cut", json!([])),
            ] {
                let mut changed = answer.clone();
                changed[key] = value;
                assert!(!problem.accepts(&changed.to_string()), "{changed}");
            }
        }
    }
    assert_eq!(keys_seen.len(), 9, "{keys_seen:?}");
}

#[test]
fn every_potential_counts_and_the_drains_too() {
    // One token moves and one is spare, so the drain must lie between them.
    let problem = Problem::Grid("oo.x".parse().unwrap());
    for mut answer in problem.answers() {
        for potentials in changes(&answer["potentials"].clone(), 3) {
            answer["potentials"] = potentials;
            assert!(!problem.accepts(&answer.to_string()), "{answer}");
        }
    }
}

#[test]
fn a_count_may_be_spelled_in_any_exact_way() {
    let problem = Problem::Grid("o.x".parse().unwrap());
    let answer = |count| format!(r#"{{"status":"optimal","objective":{count},"flows":[1,1,0,0]}}"#);
    for count in ["2", "2.0", "2e0", "0.20E+1"] {
        assert!(problem.accepts(&answer(count)), "{count}");
    }
    for count in ["2.0000000000000000001", "-2", "2e400", "\"2\"", "[2]"] {
        assert!(!problem.accepts(&answer(count)), "{count}");
    }
}
