//! `verify` accepts no false claim, and goes on accepting the answers of earlier releases.

use fastrand::Rng;
use queenflow::{Format, Options, Problem, Question};
use serde_json::{Value, json};

use crate::problems::brute_force::{Sketch, matrix_problem, random_matrix, random_question};
use crate::problems::{between, json_with, read, record, verify};
use crate::support::run;

const ROADS: &str = "p min 3 3\nn 1 4\nn 3 -4\na 1 2 0 3 1\na 2 3 0 5 2\na 1 3 0 5 7\n";

/// What an answer claims, without its proof.
fn claim(record: &Value) -> [Value; 4] {
    ["status", "objective", "flow_value", "curve"].map(|key| record[key].clone())
}

/// Changes, drops or repeats one part, at any depth.
fn corrupt(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Object(members) => {
            let index = random.usize(..members.len());
            corrupt(members.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            match (random.u8(..6), random.usize(..items.len())) {
                (0, index) => drop(items.remove(index)),
                (1, index) => items.push(items[index].clone()),
                (_, index) => corrupt(&mut items[index], random),
            }
        }
        Value::Number(number) if random.u8(..8) > 0 => {
            *value = json!(number.as_f64().unwrap() as i64 + [-1, 1, 5][random.usize(..3)])
        }
        _ => {
            let others = [
                json!("optimal"),
                json!("infeasible"),
                json!("unbounded"),
                json!("flow"),
                json!(1.7e38),
                json!(-1.7e38),
                json!(0.5),
                json!([0]),
            ];
            *value = random.choice(others).unwrap();
        }
    }
}

/// A problem, and one that differs from it in one number.
fn neighbours(random: &mut Rng) -> [Problem; 2] {
    if random.u8(..3) == 0 {
        let (mut matrix, is_open) = (random_matrix(random), random.bool());
        let question = random_question(random, Question::default(), is_open);
        let first = matrix_problem(&matrix, &question);
        matrix[0][0] = matrix[0][0].map(|cost| cost + random.i64(-9..9));
        return [first, matrix_problem(&matrix, &question)];
    }
    let mut sketch = Sketch::random(random, true);
    let first = sketch.problem();
    match (sketch.arcs.first_mut(), random.u8(..3)) {
        (Some(arc), 0) => arc.cost += random.i64(-9..9),
        (Some(arc), 1) => arc.capacity = Some(arc.lower + random.i64(0..5)),
        _ if sketch.question.curve => sketch.question.flow_limit = Some(random.u8(..3).to_string()),
        _ => sketch.supplies.swap(0, 1),
    }
    [first, sketch.problem()]
}

#[test]
fn no_corrupted_answer_proves_a_false_claim() {
    let mut rejected = 0;
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let [problem, neighbour] = neighbours(random);
        let truth = record(&problem);
        let mut forgeries = vec![truth.clone(); 6];
        forgeries
            .iter_mut()
            .for_each(|forgery| corrupt(forgery, random));
        for forgery in forgeries.into_iter().chain([record(&neighbour)]) {
            match verify(&problem, &forgery.to_string()) {
                Ok(_) => assert_eq!(claim(&forgery), claim(&truth), "seed {seed}: {forgery}"),
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(rejected > 6000, "{rejected}");
}

#[track_caller]
fn assert_rejected(problem: &Problem, changes: Value, reason: &str) {
    let mut forgery = record(problem);
    forgery
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    let rejection = verify(problem, &forgery.to_string())
        .unwrap_err()
        .to_string();
    assert!(rejection.contains(reason), "{rejection}");
}

#[test]
fn a_rejection_names_the_fault() {
    let roads = read(ROADS, Format::Dimacs, &Question::default()).unwrap();
    assert_rejected(
        &roads,
        json!({"flows": [0, 0, 4], "objective": 28}),
        "do not prove the flow optimal",
    );
    assert_rejected(
        &roads,
        json!({"flows": [4, 4, 0]}),
        "arc 1 (1 -> 2) is outside its bounds",
    );
    assert_rejected(
        &roads,
        json!({"flows": [3, 3, 0]}),
        "node 1 do not meet its supply",
    );
    assert_rejected(
        &roads,
        json!({"flows": [3, 3]}),
        "has 2 numbers, but the problem has 3 arcs",
    );
    assert_rejected(
        &roads,
        json!({"objective": 15}),
        "not the cost of the flows",
    );
    assert_rejected(&roads, json!({"potentials": null}), "no \"potentials\"");
    assert_rejected(
        &roads,
        json!({"status": "infeasible", "cut": [1]}),
        "can cross its boundary",
    );
    assert_rejected(
        &roads,
        json!({"status": "unbounded", "cycle": [], "feasible_flows": [3, 3, 1]}),
        "does not improve",
    );

    let pipe = read(
        "from,to,capacity\ns,t,3\n",
        Format::Edges,
        &between("s", "t"),
    )
    .unwrap();
    let smaller = json!({"flows": [2], "objective": 2, "flow_value": 2, "potentials": [0, 0]});
    assert_rejected(&pipe, smaller, "not proven largest");
    assert_rejected(
        &pipe,
        json!({"objective": 4}),
        "\"objective\" does not follow",
    );
    assert_rejected(&pipe, json!({"min_cut": null}), "no \"min_cut\"");

    let staff = read(",X,Y\nA,1,5\nB,5,1\n", Format::Matrix, &Question::default()).unwrap();
    let swapped =
        json!([{"row": "A", "column": "Y", "cost": 1}, {"row": "B", "column": "X", "cost": 1}]);
    assert_rejected(
        &staff,
        json!({"pairs": swapped}),
        "\"pairs\" does not follow",
    );
}

#[test]
fn an_answer_may_be_laid_out_anew_and_gain_keys() {
    let roads = read(ROADS, Format::Dimacs, &Question::default()).unwrap();
    let json = json_with(&roads, &Options::new())
        .replace(":16,", ": 1.60e1,\n\"note\": [null], \"version\": 1,");
    assert_eq!(verify(&roads, &json), Ok(Some("16".into())));
}

#[test]
fn saved_answers_still_verify() {
    for (problem, answer) in [
        ("data/shipping.csv", "shipping"),
        ("data/staff.csv", "staff"),
        ("data/pipes.max", "pipes"),
        ("tests/problems/cases/equal_slope.edges.csv", "curve"),
        ("tests/problems/cases/bottleneck.min", "cut"),
        ("tests/problems/cases/inf_negative_cycle.edges.csv", "cycle"),
        ("tests/problems/cases/hall_violation.matrix.csv", "crowded"),
        ("tests/problems/cases/hall_violation.matrix.csv", "partial"),
    ] {
        let said = run(
            &[
                "verify",
                problem,
                &format!("tests/problems/saved/{answer}.json"),
            ],
            "",
        )
        .answer();
        assert!(said.starts_with("verified: "), "{said}");
    }
}

#[test]
fn an_answer_with_accents_still_tells_the_format_of_its_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "Köln,Zürich,1\nKöln,Genève,2\nZürich,Genève,3\n").unwrap();
    let path = file.path().to_str().unwrap();
    run(&[path], "").exits(2);
    let answer = run(&["--json", "--format", "pairs", path], "").answer();
    run(&["verify", path, "-"], &answer).exits(0);
}

#[test]
fn the_command_tells_a_false_answer_from_an_unreadable_one() {
    let check = |flags: &[&str], answer: &str| {
        run(
            &[&["verify", "data/staff.csv", "-"], flags].concat(),
            answer,
        )
    };
    let answer = run(&["--json", "data/staff.csv"], "").answer();
    check(&[], &answer).exits(0);
    assert!(
        check(&["--maximize"], &answer)
            .exits(1)
            .out
            .starts_with("rejected: ")
    );
    check(&[], &answer.repeat(2)).exits(1);
    check(&[], "").exits(2).says("no answer");
    check(&[], &answer[..40]).exits(2).says("not an answer");
    check(&[], &answer.replacen('{', "{\"version\":2,", 1))
        .exits(2)
        .says("format version 2");
    check(
        &[],
        &answer.replacen('{', "{\"source\":\"Ana\",\"sink\":\"Till\",", 1),
    )
    .exits(2)
    .says("--source");

    let highest = run(&["--json", "--maximize", "data/staff.csv"], "").answer();
    assert!(check(&[], &highest).answer().ends_with("with --maximize\n"));
}

#[test]
fn an_answer_cannot_add_to_the_question_that_verify_is_given() {
    let asked = ["data/shipping.csv", "--source", "Leeds", "--sink", "London"];
    let check = |extra: &[&str]| {
        let answer = run(&[&asked[..], &["--json"], extra].concat(), "").out;
        run(&[&["verify"], &asked[..], &["-"]].concat(), answer)
    };
    check(&["--curve"]).exits(0);
    check(&["--flow-limit", "inf"]).exits(0);
    check(&["--flow-limit", "1"]).exits(1);
    check(&["--decimals", "0"]).exits(1);
}

#[test]
fn a_long_answer_tells_verify_the_format_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("column");
    std::fs::write(&path, "4\n".repeat(20_000)).unwrap();
    let path = path.to_str().unwrap();
    let answer = run(&["--json", "--format", "matrix", path], "").answer();
    run(&["verify", path, "-"], answer).exits(0);
}
