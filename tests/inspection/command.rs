//! `trace`, `convert`, `dot --step` and `solve --case` as a person runs them.

use queenflow::{Board, Inspector};
use serde_json::{Value, json};

use crate::inspection::shipping;
use crate::support::run;

const SAMPLE: &str = "data/sample.txt";

#[test]
fn the_general_spfa_agrees_with_the_vector_form() {
    let mut random = fastrand::Rng::with_seed(11);
    for size in (1..=20).chain([33]) {
        let mut columns = || (0..size).map(|_| random.u32(1..=size)).collect::<Vec<_>>();
        let (board, mut lines) = (Board::new(columns(), columns()).unwrap(), Vec::new());
        Inspector::from(&board)
            .write_trace_json(&mut lines)
            .unwrap();
        let lines = String::from_utf8(lines).unwrap();
        let last: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
        assert_eq!(lines.lines().count(), size as usize);
        assert_eq!(last["objective"], board.solve().unwrap().moves());
    }
}

#[test]
fn one_case_gets_the_line_that_it_has_in_the_whole_file() {
    let all = run(&["--json", SAMPLE], "").answer();
    for (case, line) in (1..).zip(all.lines()) {
        let alone = run(&["--json", "--case", &case.to_string(), SAMPLE], "").answer();
        assert_eq!(alone.trim_end(), line);
    }
    run(&["--case", "5", SAMPLE], "")
        .exits(2)
        .says("the last is case 4");
    run(&["trace", SAMPLE], "").exits(0).says("--case");
}

#[test]
fn a_trace_says_what_was_settled_first() {
    let file = "p min 3 4\nn 1 2\nn 3 -2\na 1 2 1 5 3\na 2 3 0 4 1\na 3 2 0 1 -2\na 1 3 0 1 2\n";
    let text = run(&["trace"], file).answer();
    assert!(
        text.contains("1 lower bound is met first, at a cost of 3"),
        "{text}"
    );
    assert!(
        text.contains("cycle 2 -> 3 -> 2 is filled with 1 unit, at -1 each"),
        "{text}"
    );
    let records = run(&["trace", "--json"], file).records();
    assert_eq!(records[0]["flows"], json!([[1, 1], [2, 1], [3, 1]]));
    assert_eq!([&records[0]["objective"], &records[2]["objective"]], [2, 5]);
}

#[test]
fn a_max_flow_counts_flow_and_a_trace_without_optimum_says_why() {
    let records = run(&["trace", "--json", "data/pipes.max"], "").records();
    let answer = run(&["--json", "data/pipes.max"], "").records();
    assert_eq!(
        records[records.len() - 1]["objective"],
        answer[0]["objective"]
    );
    let stuck = run(&["trace", "tests/problems/cases/bottleneck.min"], "")
        .exits(1)
        .out;
    assert!(
        stuck.starts_with("step") && stuck.contains("\ninfeasible: "),
        "{stuck}"
    );
    let endless = "tests/problems/cases/inf_negative_cycle.edges.csv";
    assert!(
        run(&["trace", endless], "")
            .exits(1)
            .out
            .starts_with("unbounded: ")
    );
    run(&["dot", "--step", "0", endless], "")
        .exits(2)
        .says("unbounded");
}

#[test]
fn an_export_has_the_verdict_of_its_problem() {
    let between = ["--source", "s", "--sink", "t"];
    for (file, flags) in [
        ("from,to,capacity\ns,a,inf\na,t,3\ns,t,2\n", &between[..]),
        ("from,to,capacity\ns,a,inf\na,t,inf\n", &between),
        ("from,to,capacity,cost\ns,a,inf,1\na,t,inf,1\n", &between),
        (
            "from,to,lower,capacity,cost\ns,a,3,5,1\na,t,0,2,1\n",
            &between,
        ),
        ("from,to,capacity,cost\na,b,inf,-2\nb,a,inf,1\n", &[]),
        ("from,to,capacity,cost\na,b,inf,-2\nb,a,7,1\n", &[]),
        ("4,1,9\n2,inf,3\n", &[]),
        ("o.x\n.#.\nx.o\n", &[]),
    ] {
        let direct = run(&[&["--json"], flags].concat(), file)
            .records()
            .remove(0);
        let export = run(&[&["convert", "--to", "dimacs"], flags].concat(), file);
        if direct["status"] == "unbounded" {
            assert_eq!(export.exits(2).says("without end").out, "");
            continue;
        }
        let export = export.answer();
        let again = run(&["--json"], &export).records().remove(0);
        assert_eq!(
            [&again["status"], &again["objective"]],
            [&direct["status"], &direct["objective"]],
            "{export}"
        );
    }
}

#[test]
fn a_residual_network_reverses_the_used_arcs() {
    let dot = shipping(&["dot", "--step", "1"]).answer();
    assert!(
        dot.contains(r#"capacity="40" cost="-4.5" arc="-4""#) && !dot.contains(r#"arc="4""#),
        "{dot}"
    );
    assert_eq!(dot.matches("arrowhead=normalnormal").count(), 2);
    shipping(&["dot", "--step", "9"])
        .exits(2)
        .says("the last is step 4");
}

#[test]
fn a_person_is_shown_only_what_binds() {
    // Its potentials price Bristol -> London, but Bristol has no more to send.
    let text = shipping(&["--sensitivity"]).answer();
    assert!(text.contains("no single limit binds"), "{text}");
    let file = "p min 2 4\nn 1 9\nn 2 -9\na 1 2 0 1 4\na 1 2 0 1 1\na 1 2 0 9 6\na 1 2 0 9 7\n";
    let text = run(&["--sensitivity"], file).answer();
    let rows = text
        .lines()
        .skip_while(|line| !line.ends_with("best first:"))
        .skip(2);
    let rows = rows.take_while(|line| line.starts_with(' '));
    let changes: Vec<_> = rows.filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(changes, ["-5", "-2"]);
}

#[test]
fn a_large_problem_is_asked_which_arcs_are_meant() {
    let nodes = 32_000;
    let arcs: String = (1..nodes)
        .map(|node| format!("a {node} {} 0 1 1\n", node + 1))
        .collect();
    let file = format!("p min {nodes} {}\n{arcs}", nodes - 1);
    run(&["--sensitivity"], &file).exits(2).says("--arc");
    let chosen = run(&["--sensitivity", "--arc", "5->6", "--json"], &file).records();
    assert_eq!(chosen[0]["sensitivity_arcs"], json!([5]));
    shipping(&["--sensitivity", "--arc", "7"])
        .exits(2)
        .says("from 1 to 6");
}

#[test]
fn costs_beyond_128_bits_can_be_inspected() {
    let file = "from,to,capacity,cost\ns,t,1,1e-30\ns,t,5,1e30\n";
    let flags = [
        "--sensitivity",
        "--source",
        "s",
        "--sink",
        "t",
        "--flow-limit",
        "2",
    ];
    let saving = format!("-{0}.{0}", "9".repeat(30));
    assert!(run(&flags, file).answer().contains(&saving));
    let total = format!("1{}.{}1", "0".repeat(30), "0".repeat(29));
    for command in [&["trace"][..], &["dot", "--step", "2"], &["--curve"]] {
        assert!(
            run(&[command, &flags[1..]].concat(), file)
                .answer()
                .contains(&total)
        );
    }
    assert!(
        run(&[&["report"], &flags[1..]].concat(), file)
            .answer()
            .contains(&saving)
    );
}
