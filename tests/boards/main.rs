//! BABY boards and the frame of the command line.
#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

#[test]
fn the_sample_gives_the_statement_s_answers() {
    assert_eq!(
        support::run(&["data/sample.txt"], "").answer(),
        "6\n2\n0\n8\n"
    );
}
