//! `verify` on plans and on the answers to boards and grids.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, run};

const GRID: &str = "oo.\n#.x\n";
const BOARD: &str = "2\n1 1\n2 1\n";

fn verify(problem: &str, answers: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, problem).unwrap();
    run(&["verify", file.path().to_str().unwrap(), "-"], answers)
}

#[track_caller]
fn assert_rejected(problem: &str, answer: &Value, reason: &str) {
    let out = verify(problem, &answer.to_string()).exits(1).out;
    assert!(
        out.starts_with("rejected: ") && out.contains(reason),
        "{out}"
    );
}

fn plan(moves: Value) -> Value {
    json!({"status": "optimal", "objective": moves.as_array().unwrap().len(), "moves": moves})
}

fn with(mut answer: Value, key: &str, value: Value) -> Value {
    answer[key] = value;
    answer
}

#[test]
fn answers_saved_by_the_first_release_still_verify() {
    for (problem, answers) in [
        ("grids", "grid-plans"),
        ("grids", "grid-answers"),
        ("boards", "board-plans"),
    ] {
        let [problem, answers] = [format!("{problem}.txt"), format!("{answers}.json")]
            .map(|name| format!("tests/plans/saved/{name}"));
        assert!(
            run(&["verify", &problem, &answers], "")
                .answer()
                .starts_with("verified: ")
        );
    }
}

#[test]
fn fresh_answers_verify() {
    for problem in ["data/sample.txt", "data/array.txt"] {
        for command in ["solve", "plan"] {
            let answers = run(&[command, "--json", problem], "").answer();
            assert!(
                run(&["verify", problem, "-"], answers)
                    .answer()
                    .starts_with("verified: ")
            );
        }
    }
    let second = run(&["plan", "--json", "--case", "2", "data/sample.txt"], "").answer();
    run(&["verify", "--case", "2", "data/sample.txt", "-"], second).answer();
}

#[test]
fn the_first_illegal_step_is_named() {
    for (moves, reason) in [
        (
            json!([[1, 1, 1, 2]]),
            "step 1, (1,1) -> (1,2), is illegal: another token stands on (1,2)",
        ),
        (
            json!([[1, 2, 1, 3], [1, 2, 2, 2], [9, 9, 9, 9]]),
            "step 2, (1,2) -> (2,2), is illegal: no token",
        ),
        (
            json!([[1, 2, 1, 3], [1, 1, 1, 2], [1, 2, 1, 3]]),
            "step 3, (1,2) -> (1,3), is illegal: another",
        ),
        (json!([[1, 1, 2, 1]]), "(2,1) is a wall"),
        (json!([[1, 2, 2, 3]]), "one square up, down, left or right"),
        (json!([[1, 2, 1, 2]]), "one square up, down, left or right"),
        (json!([[1, 2, 0, 2]]), "off the 2x3 grid"),
        (json!([[1, 2, 1, 3]]), "leaves the target at (2,3) empty"),
    ] {
        assert_rejected(GRID, &plan(moves), reason);
    }
    assert_rejected(
        BOARD,
        &plan(json!([[1, 1, 2, 1]])),
        "another queen stands on (2,1)",
    );
}

#[test]
fn a_legal_plan_must_also_be_shortest() {
    let shortest = plan(json!([[1, 2, 2, 2], [2, 2, 2, 3]]));
    verify(GRID, &format!("{shortest:#}")).answer();
    assert_rejected(
        GRID,
        &with(shortest.clone(), "objective", json!(1)),
        "the objective is 1",
    );
    assert_rejected(
        GRID,
        &with(shortest, "potentials", json!([0])),
        "1 potentials for 6 nodes",
    );

    let longer = plan(json!([[1, 2, 2, 2], [2, 2, 2, 3], [1, 1, 1, 2]]));
    assert_rejected(GRID, &longer, "it can be done in 2");
    let proof = |potentials| with(longer.clone(), "potentials", potentials);
    assert_rejected(
        GRID,
        &proof(json!([-1, 0, 1, 1, 2, 0])),
        "only prove that 2",
    );
    assert_rejected(
        GRID,
        &proof(json!([0, 0, 1, 1, 3, 0])),
        "differ by more than 1",
    );
    assert_rejected(
        BOARD,
        &plan(json!([[2, 1, 2, 2], [2, 2, 1, 2], [1, 1, 2, 1]])),
        "takes 3 moves",
    );
}

#[test]
fn false_flows_assignments_and_cuts_are_rejected() {
    let answer = run(&["--json"], "ox\n").records().remove(0);
    assert_rejected(
        "ox\n",
        &with(answer.clone(), "flows", json!([0, 0])),
        "do not balance at (1,1)",
    );
    assert_rejected(
        "ox\n",
        &with(answer, "flows", json!([0, -1])),
        "outside its arc's bounds",
    );

    let pairs = |pairs| json!({"status": "optimal", "objective": 1, "assignment": pairs});
    assert_rejected(BOARD, &pairs(json!([[1, 1, 1, 2]])), "1 pair for 2 queens");
    assert_rejected(
        BOARD,
        &pairs(json!([[1, 1, 2, 1], [2, 1, 2, 1]])),
        "paired twice",
    );
    assert_rejected(
        BOARD,
        &pairs(json!([[1, 2, 1, 2], [2, 1, 2, 1]])),
        "no queen at (1,2)",
    );

    let cut = |squares| json!({"status": "infeasible", "cut": squares});
    assert_rejected(
        "ox\n",
        &cut(json!([[1, 2]])),
        "can enter the cut from (1,1)",
    );
    assert_rejected(
        "ox\n",
        &cut(json!([[1, 1], [1, 2], [1, 2]])),
        "a token for each",
    );
    assert_rejected(BOARD, &cut(json!([])), "status cannot be");
}

#[test]
fn there_must_be_one_readable_answer_for_each_problem() {
    let answer = plan(json!([[1, 1, 1, 2]]));
    verify(
        "ox\n",
        &with(answer.clone(), "note", json!({"by": [1]})).to_string(),
    )
    .answer();
    assert_rejected("ox\n\nox\n", &answer, "case 2: there is no answer");
    assert!(
        verify("ox\n", &format!("{answer}{answer}"))
            .exits(1)
            .out
            .contains("more answers")
    );
    verify("ox\n", &answer.to_string()[..20])
        .exits(2)
        .says("not an answer");
    verify("ox\n", r#"{"version":2,"moves":"packed"}"#)
        .exits(2)
        .says("format version 2");
}

#[test]
fn prices_prove_the_answer_to_a_large_board() {
    let board = run(&["generate", "--size", "1001", "--seed", "1"], "").answer();
    for command in ["solve", "plan"] {
        let answer = run(&[command, "--json"], &board).records().remove(0);
        assert!(
            verify(&board, &answer.to_string())
                .answer()
                .starts_with("verified: ")
        );
        let zeros = with(answer.clone(), "target_prices", json!(vec![0; 1001]));
        assert_rejected(&board, &zeros, "its prices only prove that");
        let short = with(answer, "target_prices", json!([0, 0]));
        assert_rejected(&board, &short, "there are 2 prices for 1001 targets");
    }
}
