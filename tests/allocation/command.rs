//! The rules as flags: what is refused, and what is said.

use tempfile::TempDir;

use super::saving::sheet;
use crate::support::{Run, run};

fn wishes(flags: &str) -> Run {
    let given = [
        "data/wishes.csv",
        "--format",
        "choices",
        "--quotas",
        "data/places.csv",
    ];
    run(
        &Vec::from_iter(given.into_iter().chain(flags.split(' '))),
        "",
    )
}

#[test]
fn a_rule_that_does_not_fit_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--rank-costs 0,1", "ranks go up to 3"),
        ("--rank-costs 0,x,2", "not a number"),
        ("--unlisted inf", "must be finite"),
        ("--require S1=Robbots", "did you mean \"Robots\""),
        ("--require S3=Music", "--unlisted"),
        ("--require S1=Maps --forbid Maps=S1", "forbidden too"),
        ("--forbid S1", "two names"),
        ("--forbid S1=S2", "a pair is one"),
        ("--why Robots", "--why takes"),
        (
            "--goal fair --partial --break-even 2",
            "--goal does not apply with --break-even",
        ),
        (
            "--goal fair --sensitivity",
            "--goal does not apply with --sensitivity",
        ),
    ] {
        wishes(flags).exits(2).says(cause);
    }
    let roads = |flags: &[&str]| {
        run(
            &[
                &["data/shipping.csv", "--source", "Leeds", "--sink", "London"],
                flags,
            ]
            .concat(),
            "",
        )
        .exits(2)
    };
    roads(&["--goal", "fair"]).says("does not apply to a network");
    roads(&["--best", "2"]).says("flows of 0 or 1");
    roads(&["--forbid", "London=Leeds"]).says("no arc");
    run(&["data/staff.csv", "--rank-costs", "1,2"], "")
        .exits(2)
        .says("must hold ranks");
    run(&["data/sample.txt", "--seed", "1"], "")
        .exits(2)
        .says("--seed does not apply");
    run(
        &[
            "convert",
            "--to",
            "dimacs",
            "data/staff.csv",
            "--goal",
            "worst",
        ],
        "",
    )
    .exits(2)
    .says("--goal worst");
}

#[test]
fn what_cannot_be_done_names_the_places_and_the_rules() {
    let crowded = wishes("--require S1=Robots --require S2=Robots --require S3=Robots")
        .exits(1)
        .out;
    assert!(
        crowded.contains("the required pairs S1 -> Robots, S2") && crowded.contains("room for 2"),
        "{crowded}"
    );
    let why = wishes("--require S1=Robots --require S2=Robots --forbid S5=Maps --why S5").answer();
    let lines = [
        "Robots is impossible: Robots is full; S1 -> Robots and S2 -> Robots are required",
        "Maps is impossible: S5 -> Maps is forbidden",
    ];
    assert!(lines.iter().all(|line| why.contains(line)), "{why}");
}

#[test]
fn a_name_may_hold_the_sign_of_a_pin() {
    let arguments = ["--labels", "both", "--json", "--require", "@home==1+1"];
    assert_eq!(
        run(&arguments, "worker,=1+1,007\n@home,9,1\nZoë,1,9\n").records()[0]["objective"],
        18
    );
}

#[test]
fn the_best_answers_share_one_table() {
    let table = wishes("--best 2 --output csv").answer();
    let ranks = String::from_iter(table.lines().skip(1).map(|line| &line[..1]));
    assert!(
        table.starts_with("answer,row,column,cost\n") && ranks == "1111122222",
        "{table}"
    );
}

#[test]
fn a_workbook_lists_people_and_options() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.xlsx");
    let pins = "--require S1=Robots --require S3=Music --require S4=Maps --require S5=Robots";
    wishes(&format!(
        "--rank-costs 0,1.5,9 --unlisted 4 {pins} -o {}",
        path.display()
    ))
    .answer();
    assert_eq!(
        sheet(&path, "By person")[2..4],
        ["'S2'|'Music'|2|1.5", "'S3'|'Music'|'unlisted'|4"]
    );
    assert_eq!(sheet(&path, "By option")[3], "'Maps'|1|0|2|'S4'|1|0");
    let summary = sheet(&path, "Summary");
    assert!(
        ["'choice 1'|3", "'unlisted'|1", "'unplaced'|0"]
            .iter()
            .all(|row| summary.contains(&row.to_string())),
        "{summary:?}"
    );
}

#[test]
fn a_full_group_leaves_its_members_no_places() {
    let answer = run(&["data/electives.csv", "--quotas", "data/workshop.csv"], "").answer();
    assert!(
        answer.contains("the group Workshop") && !answer.contains("unfilled"),
        "{answer}"
    );
}

#[test]
fn groups_that_cannot_be_meant_are_refused() {
    let options = "project,max,group\nMaps,2,\nMusic,2,\n";
    for (rows, cause) in [
        (
            "Robots,1,Dr Who\nGames,2,Dr Who\nDr. Who,1,\n",
            "looks like the group",
        ),
        (
            "Robots,1,Smith\nGames,2,Smith\nSmiht,1,\n",
            "no row is named as the group",
        ),
        (
            "Robots,1,Games\nGames,2,\n",
            "both a group and a row or column",
        ),
        ("Robots,1,A\nGames,2,\nA,1,B\nB,1,A\n", "within itself"),
        (
            "Robots,1,A\nGames,2,\nAna,1,A\nA,1,\n",
            "both rows and columns",
        ),
    ] {
        run(
            &["data/electives.csv", "--quotas", "-"],
            format!("{options}{rows}"),
        )
        .exits(2)
        .says(cause);
    }
}

/// A pool goes round a forbidden pair by an arc that is closed, which no engine may take for open.
#[test]
fn a_cost_for_unlisted_pairs_does_not_place_a_row_that_forbids_all() {
    for barred in [0, 149] {
        let line =
            |row| format!("\nP{row}") + &[",1", ",inf"][usize::from(row == barred)].repeat(150);
        let header = String::from_iter((0..150).map(|column| format!(",J{column}")));
        let matrix = header + &String::from_iter((0..150).map(line));
        let answer = run(&["--labels", "both", "--unlisted", "2", "--json"], matrix);
        assert_eq!(answer.exits(1).records()[0]["status"], "infeasible");
    }
}

/// Each row must take the one column that it neither lists nor forbids, with arcs or through a pool.
#[test]
fn a_cost_for_unlisted_pairs_opens_blank_cells_and_no_forbidden_one() {
    for size in [3, 150] {
        let cell = |row: usize, column: usize| match (column + size - row) % size {
            0 => "9",
            1 => "",
            _ => "inf",
        };
        let line = |row| {
            (0..size).fold(format!("\nP{row}"), |line, column| {
                line + "," + cell(row, column)
            })
        };
        let header = String::from_iter((0..size).map(|column| format!(",J{column}")));
        let matrix = header + &String::from_iter((0..size).map(line));
        let answer = run(&["--labels", "both", "--unlisted", "2", "--json"], matrix)
            .records()
            .remove(0);
        let pairs = answer["pairs"].as_array().unwrap();
        let is_next = |(row, pair): (usize, &serde_json::Value)| {
            pair["column"] == format!("J{}", (row + 1) % size)
        };
        assert!(
            pairs.len() == size && pairs.iter().enumerate().all(is_next),
            "{pairs:?}"
        );
    }
}
