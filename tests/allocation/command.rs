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
