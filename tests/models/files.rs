//! The files in `cases`, whose manifest has the answers of an LP solver.

use crate::support::run;

const FOLDER: &str = "tests/models/cases";

#[test]
fn each_case_gives_its_answer_which_verifies_with_no_flags() {
    for line in include_str!("cases/manifest.tsv").lines().skip(1) {
        let [file, flags, objective, flow_value, ..] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let placed = |word: &str| {
            if word.ends_with(".csv") {
                format!("{FOLDER}/{word}")
            } else {
                word.to_owned()
            }
        };
        let words = Vec::from_iter(
            [file]
                .into_iter()
                .chain(flags.split(' ').filter(|&word| word != "-"))
                .map(placed),
        );
        let arguments = Vec::from_iter(words.iter().map(String::as_str));
        let solved = run(&[&["--json"], &arguments[..]].concat(), "");
        let record = &solved.records()[0];
        let found = record
            .get("objective")
            .unwrap_or(&record["status"])
            .to_string();
        assert_eq!(found.trim_matches('"'), objective, "{line}");
        assert!(
            flow_value == "-" || record["flow_value"] == flow_value.parse::<u64>().unwrap(),
            "{line}"
        );
        run(&["verify", arguments[0], "-"], &solved.out).exits(0);
        run(&[&["verify"], &arguments[..], &["-"]].concat(), &solved.out).exits(0);
    }
}
