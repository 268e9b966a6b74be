//! The files in `owners`, as people keep them. Each is solved rightly, or stops with a command
//! that does, or is refused by name.

use std::process::{Command, Output};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables/owners");

/// The words of a command, some of them in single quotes.
fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('\'').enumerate();
    let split =
        pieces.flat_map(|(index, piece)| piece.split(move |mark| mark == ' ' && index % 2 == 0));
    split.filter(|word| !word.is_empty()).collect()
}

fn run(words: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queenflow"));
    command.args(words).current_dir(FOLDER).output().unwrap()
}

fn objective(done: &Output) -> Option<String> {
    let answer: serde_json::Value = serde_json::from_slice(&done.stdout).ok()?;
    Some(answer["objective"].to_string())
}

/// The answer with the `wanted` objective that the commands of a stop lead to.
fn follow(done: Output, wanted: &str, rounds: usize) -> Option<Output> {
    if objective(&done).is_some() || rounds == 0 {
        return Some(done).filter(|done| objective(done).as_deref() == Some(wanted));
    }
    let told = String::from_utf8(done.stderr).unwrap();
    let mut commands = told
        .lines()
        .filter_map(|line| line.strip_prefix("  queenflow "));
    commands.find_map(|command| follow(run(&words(command)), wanted, rounds - 1))
}

#[test]
fn each_file_is_solved_or_leads_to_its_answer_which_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("answer.json");
    for line in include_str!("owners/manifest.tsv").lines().skip(1) {
        let [file, flags, wanted, way, says] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let flags = if flags == "-" {
            Vec::new()
        } else {
            words(flags)
        };
        let done = run(&[&["solve", "--json", file], &flags[..]].concat());
        let told = String::from_utf8_lossy(&done.stderr).into_owned();
        if way == "refused" {
            assert!(
                done.status.code() == Some(2) && told.contains(says.trim_matches(['\\', 'b'])),
                "{line}: {told}"
            );
            continue;
        }
        let answer = follow(done, wanted, if way == "once" { 0 } else { 2 });
        std::fs::write(
            &saved,
            answer.unwrap_or_else(|| panic!("{line}: {told}")).stdout,
        )
        .unwrap();
        assert!(
            run(&["verify", file, saved.to_str().unwrap()])
                .status
                .success(),
            "{line}"
        );
    }
}

#[test]
fn no_file_that_is_read_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let [book, supply] = ["three_sheets.xlsx", "bare_supply.csv"].map(|name| {
        let copy = folder.path().join(name);
        std::fs::copy(format!("{FOLDER}/{name}"), &copy).unwrap();
        copy.to_str().unwrap().to_owned()
    });
    for flags in [
        ["--supplies", &format!("{book}:Supply"), "-o", &book],
        ["--cells", &format!("supply={supply}"), "-o", &supply],
    ] {
        let done = run(&[&["solve", "rates.csv"], &flags[..]].concat());
        assert!(String::from_utf8_lossy(&done.stderr).contains("it is the input"));
    }
}

#[test]
fn a_saved_answer_holds_the_files_of_its_places_and_opens_none() {
    let places = "supply=bare_supply.csv,demand=bare_demand.csv";
    let done = run(&["solve", "--json", "bare_costs.csv", "--cells", places]);
    let mut answer: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("answer.json");
    assert!(answer.as_object_mut().unwrap().remove("files").is_some());
    std::fs::write(&saved, answer.to_string()).unwrap();
    let verdict = run(&["verify", "bare_costs.csv", saved.to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&verdict.stderr).contains("no file that the answer records"));
}
