//! The frame of the command line: streams, flags and exit statuses.

use std::io::{BufRead, BufReader, Write};

use crate::boards::{file_of, shuffled_board};
use crate::support::{command, run};

const SAMPLE: &str = "data/sample.txt";
const ANSWERS: &str = "6\n2\n0\n8\n";

#[test]
fn files_and_standard_input_are_answered_in_order() {
    assert_eq!(run(&[SAMPLE], "").answer(), ANSWERS);
    assert_eq!(
        run(&["solve", SAMPLE, "-", SAMPLE], "1\n1\n1\n").answer(),
        format!("{ANSWERS}0\n{ANSWERS}")
    );
    assert_eq!(
        run(&[SAMPLE, "no-such-file"], "")
            .exits(2)
            .says("cannot open no-such-file")
            .out,
        ANSWERS
    );
}

#[test]
fn json_holds_the_assignment() {
    assert_eq!(
        run(&["--json"], "4\n3 2 4 1\n3 1 4 2\n").answer(),
        r#"{"status":"optimal","objective":2,"flow_value":4,"assignment":[[1,3,1,3],[2,2,2,1],[3,4,3,4],[4,1,4,2]]}"#.to_owned() + "\n"
    );
}

#[test]
fn stats_end_standard_error() {
    let run = run(&["--stats"], "4\n1 2 3 4\n1 2 3 4\n")
        .exits(0)
        .says("warning");
    let stats: serde_json::Value = serde_json::from_str(run.err.lines().last().unwrap()).unwrap();
    assert_eq!(stats["engine"], "spfa");
    assert!(stats["read_seconds"].is_number() && stats["solve_seconds"].is_number());
}

#[test]
fn threads_change_neither_answers_nor_messages() {
    let mut random = fastrand::Rng::with_seed(1);
    let boards =
        Vec::from_iter((0..20_000).map(|index| shuffled_board(1 + index % 35, &mut random)));
    let file = file_of(&boards).replace("\n0\n", "\n4\n1 2 3\n");
    let [one, many] =
        ["1", "5"].map(|threads| run(&["--json", "--threads", threads], &file).exits(2));
    assert_eq!(one.out.lines().count(), boards.len());
    assert!(one.out == many.out && one.err == many.err);
    one.says("line 60002: case 20001");
}

#[test]
fn each_answer_comes_before_the_next_case_is_sent() {
    let mut child = command(&[]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, answer) in [
        ("4\n1 2 3 4\n3 1 4 2\n4\n3 2", "6"),
        (" 4 1\r3 1 4 2\r", "2"),
    ] {
        input.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for arguments in [&[][..], &["dot"], &["generate", "--cases", "1000000000"]] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let _ = child
            .stdin
            .take()
            .unwrap()
            .write_all(b"4\n1 2 3 4\n3 1 4 2\n");
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in [
        &[SAMPLE][..],
        &["dot", SAMPLE],
        &["generate"],
        &["--help"],
        &["--version"],
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        let message = b"queenflow: cannot write to standard output";
        assert!(output.stderr.starts_with(message));
    }
}

#[test]
fn the_time_limit_ends_a_wait_for_input() {
    for name in ["solve", "dot", "plan"] {
        let mut child = command(&[name, "--time-limit", "0.1"]).spawn().unwrap();
        let _stalled = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(output.stderr.ends_with(b"the time limit ran out\n"));
    }
}

#[test]
fn a_time_limit_that_is_not_reached_changes_nothing() {
    let file = "4\n1 2 3 4\n3 1 4 2\n".repeat(30_000);
    for limit in ["1e3", "inf"] {
        assert!(run(&["--time-limit", limit], &file).answer() == "6\n".repeat(30_000));
    }
}

#[test]
fn the_time_limit_exits_3() {
    for name in ["solve", "dot", "plan"] {
        run(&[name, "--time-limit", "0", SAMPLE], "")
            .exits(3)
            .says("time limit");
    }
}

#[test]
fn bad_usage_exits_2() {
    run(&["--maximize", SAMPLE], "")
        .exits(2)
        .says("--maximize does not apply to baby input");
    for flags in [
        ["--threads", "0"],
        ["--time-limit", "-1"],
        ["--time-limit", "nan"],
        ["--engine", "quick"],
    ] {
        run(&flags, "").exits(2).says(flags[0]);
    }
    run(&["generat"], "").exits(2).says("generate");
    run(&["--json", "plan", SAMPLE], "")
        .exits(2)
        .says("before its flags");
    assert_eq!(
        run(&[SAMPLE, "dot"], "")
            .exits(2)
            .says("`dot` must come before")
            .out,
        ""
    );
    run(&["dot", "--case", "0"], "").exits(2).says("1 or more");
}

#[test]
fn generated_cases_are_valid_and_fixed_by_their_seed() {
    let generate = |size, cases, seed| {
        run(
            &["generate", "--size", size, "--cases", cases, "--seed", seed],
            "",
        )
    };
    assert_eq!(
        run(&["--strict"], generate("16", "200", "7").answer())
            .answer()
            .lines()
            .count(),
        200
    );
    assert_eq!(
        generate("6", "2", "7").answer(),
        "6\n3 2 1 6 5 4\n4 1 5 2 6 3\n6\n4 6 3 1 5 2\n2 4 6 1 3 5\n0\n"
    );
    assert_ne!(generate("6", "2", "7").out, generate("6", "2", "8").out);
    generate("3", "1", "1").exits(2).says("attacking");
    generate("1000001", "1", "1").exits(2).says("1000000");
}

#[test]
fn the_command_describes_itself() {
    assert!(run(&["--help"], "").answer().contains("Exit status:"));
    for name in [
        "solve",
        "dot",
        "plan",
        "verify",
        "generate",
        "search",
        "completions",
    ] {
        let help = run(&[name, "--help"], "").answer();
        let (_, examples) = help.split_once("Examples:").expect(name);
        assert!(examples.contains(&format!("queenflow {name} ")), "{help}");
    }
    assert!(
        run(&["--version"], "")
            .answer()
            .contains(env!("CARGO_PKG_VERSION"))
    );
    assert!(
        run(&["completions", "bash"], "")
            .answer()
            .contains("--used-only")
    );
}

#[test]
fn zsh_looks_for_the_command_in_the_first_word() {
    let script = run(&["completions", "zsh"], "").answer();
    assert!(script.contains("case ${${(M)line[1]:#(solve|dot|"));
    assert!(script.contains("{_queenflow_commands; _files}"));
    assert!(!script.contains("line[2]") && !script.contains("'::files "));
}

#[test]
fn stats_name_no_engine_where_none_ran() {
    run(&["--stats"], "o#x\n")
        .exits(1)
        .says(r#""engine":"none""#);
}
