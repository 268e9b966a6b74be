//! Long lists of pairs and of choices, which have an engine of their own.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use queenflow::{Engine, Format, Options, Question};
use serde_json::Value;

use crate::problems::{json_with, read, verify};

/// Up to five pairs for each row, in no order. Unless `is_feasible`, three rows share one column.
fn pairs(rng: &mut Rng, (rows, columns): (usize, usize), is_feasible: bool) -> String {
    let mut lines = Vec::new();
    for row in 0..rows {
        let mut own = BTreeSet::from([row % columns, row / 2]);
        own.extend([(); 3].map(|()| rng.usize(..columns)));
        if !is_feasible && row < 3 {
            own = BTreeSet::from([0]);
        }
        for column in own {
            let cost = f64::from(rng.i32(-500..5000)) / 4.0;
            lines.push(format!("w{row},j{column},{cost}\n"));
        }
    }
    rng.shuffle(&mut lines);
    format!("worker,job,cost\n{}", lines.concat())
}

fn choices(rng: &mut Rng, people: usize) -> String {
    let mut text = "student,first,second,third,fourth\n".to_owned();
    for person in 0..people {
        let [first, second, third] = [0, 1, 2].map(|rank| 3 * rng.usize(..people / 4) + rank);
        let options = format!("room{first},room{second},room{third},own{person}");
        writeln!(text, "s{person},{options}").unwrap();
    }
    text
}

#[test]
fn long_lists_agree_with_the_simplex_and_have_a_proof() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (text, format) = match seed / 4 {
            0 => (pairs(&mut rng, (280, 280), true), Format::Pairs),
            1 => (pairs(&mut rng, (280, 290), true), Format::Pairs),
            2 => (pairs(&mut rng, (290, 280), true), Format::Pairs),
            3 => (pairs(&mut rng, (280, 280), false), Format::Pairs),
            _ => (choices(&mut rng, 280), Format::Choices),
        };
        let mut question = Question::default();
        question.maximize = seed % 2 == 1 && format == Format::Pairs;
        question.partial = seed % 4 > 1;
        let problem = read(text, format, &question).unwrap();
        let [own, general] = [Engine::Auto, Engine::Simplex].map(|engine| {
            let json = json_with(&problem, &Options::new().engine(engine));
            let record: Value = serde_json::from_str(&json).unwrap();
            let fields = ["status", "flow_value", "min_cut"].map(|name| record[name].clone());
            (fields, verify(&problem, &json).unwrap())
        });
        assert_eq!(own, general, "seed {seed}");
        let engine = problem.solve(&Options::new()).unwrap().engine();
        let is_infeasible = seed / 4 == 3 && !question.partial;
        assert_eq!(own.1.is_none(), is_infeasible, "seed {seed}");
        assert!(own.1.is_none() || engine == Some(Engine::Auto));
    }
}
