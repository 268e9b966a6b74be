use std::io::{BufRead, BufReader};

use crate::search::oracle::{assert_tour, is_peaceful};
use crate::support::{self, Run};

fn arguments(line: &str) -> Vec<&str> {
    ["search"].into_iter().chain(line.split(' ')).collect()
}

fn search(line: &str) -> Run {
    support::run(&arguments(line), "")
}

fn numbers(line: &str) -> Vec<u32> {
    line.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn each_search_prints_its_answer() {
    for (line, expected) in [
        ("queens 4", "2 4 1 3\n"),
        ("queens 8 --seed 1", "6 2 7 1 4 8 5 3\n"),
        ("queens 4 --all", "2 4 1 3\n3 1 4 2\n"),
        (
            "queens 4 --all --unique --board",
            ". Q . .\n. . . Q\nQ . . .\n. . Q .\n",
        ),
        ("queens 8 --count", "92\n"),
        ("queens 8 --count --unique --threads 1", "12\n"),
        ("queens 3 --count", "0\n"),
        ("nearest 2 4 1 4", "1\n2 4 1 3\n"),
        ("nearest 2,4, 1,4", "1\n2 4 1 3\n"),
        ("permutations 2", "1 2\n2 1\n"),
        (
            "permutations 3 --order swap",
            "1 2 3\n1 3 2\n2 1 3\n2 3 1\n3 2 1\n3 1 2\n",
        ),
        ("combinations 3 2", "1 2\n1 3\n2 3\n"),
        ("combinations 3 0", "\n"),
        ("tour 1", "+---+\n| 1 |\n+---+\n"),
        ("tour 5 --count", "12400\n"),
    ] {
        assert_eq!(search(line).answer(), expected, "{line}");
    }
}

#[test]
fn a_tour_is_drawn_in_an_aligned_box() {
    let drawing = search("tour 10 --closed --start 3,7").answer();
    let lines: Vec<_> = drawing.lines().collect();
    assert!(lines.iter().all(|line| line.len() == 43));
    let grid: Vec<_> = lines[1..lines.len() - 1]
        .iter()
        .map(|line| numbers(line))
        .collect();
    assert_tour(&grid, 10, true);
    assert_eq!(grid[2][6], 1);
}

#[test]
fn no_solution_exits_1_and_says_so() {
    for line in [
        "queens 2",
        "queens 3 --all",
        "queens 3 --seed 1",
        "nearest 1 2 3",
        "combinations 3 4",
        "tour 2",
        "tour 4",
        "tour 1 --closed",
    ] {
        assert_eq!(search(line).exits(1).says("no solution").out, "");
    }
}

#[test]
fn bad_requests_exit_2_and_name_the_cause() {
    for (line, cause) in [
        ("queens 0", "1 or more"),
        ("queens -4", "whole number"),
        ("queens 1000001", "limited to 1000000"),
        ("queens 1001 --board", "limited to 1000"),
        ("queens 33 --all", "limited to 32"),
        ("queens 28 --count", "limited to 27"),
        ("queens 8 --unique", "--all"),
        ("queens 8 --unique --seed 1", "--seed"),
        ("queens 8 --all --count", "--count"),
        ("queens 8 --all --seed 1", "--seed"),
        ("queens 8 --count --board", "--board"),
        ("nearest 1 2 3 5", "row 4"),
        ("nearest 1 2 x 4", "\"x\" is not a column"),
        ("nearest ,", "no columns"),
        (&format!("nearest{}", " 1".repeat(33)), "limited to 32"),
        ("permutations 1000001", "limited to 1000000"),
        ("combinations 1000001 1", "limited to 1000000"),
        ("tour 1001", "limited to 1000"),
        ("tour 7 --count", "limited to 6"),
        ("tour 5 --start 0,1", "off the grid"),
        ("tour 5 --start 1,6", "off the grid"),
        ("tour 5 --start 3", "a row and a column"),
    ] {
        assert_eq!(search(line).exits(2).says(cause).out, "");
    }
}

#[test]
fn long_searches_obey_the_time_limit() {
    for line in [
        "queens 20 --count",
        "queens 32 --all",
        "nearest 1 2 3 4 5 6",
        "permutations 20",
        "combinations 60 30",
        "tour 1000",
        "tour 6 --count",
    ] {
        let run = search(&format!("{line} --time-limit 0"))
            .exits(3)
            .says("time limit");
        assert!(run.out.is_empty() || run.out.ends_with('\n'));
    }
}

#[test]
fn an_endless_listing_ends_quietly_on_a_closed_pipe() {
    for line in ["queens 17 --all", "queens 19 --all"] {
        let mut child = support::command(&arguments(line)).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(is_peaceful(&numbers(&first.unwrap().unwrap())));
        let end = child.wait_with_output().unwrap();
        assert!(end.status.success() && end.stderr.is_empty());
    }
}
