//! Messages are values: a user's text in one stays as it was, and settings are spelled by the caller.

use std::fs::{self, File};

use queenflow::diagnostic::{Kind, Part};
use queenflow::{Format, Problem, Question, Text};

use crate::support::{command, run};

const LOOKS_LIKE_A_SETTING: &str = "p min 2 1\na 1 2 0 1 `Format::Foo`\n";

#[test]
fn a_cell_that_looks_like_a_setting_is_quoted_as_it_is() {
    let told = run(&[], LOOKS_LIKE_A_SETTING).exits(2);
    told.says("line 2: the cost \"`Format::Foo`\" is not a number");
}

#[test]
fn a_diagnostic_holds_its_place_and_the_users_text() {
    let text = Text::new(LOOKS_LIKE_A_SETTING.as_bytes());
    let error = Problem::read(text, Format::Dimacs, &Question::default()).unwrap_err();
    assert_eq!((error.kind(), error.line()), (Kind::Invalid, Some(2)));
    let cell = Part::Quoted("`Format::Foo`".into());
    assert!(error.cause().parts().contains(&cell));
    assert!(!error.names_a_setting());
}

#[test]
fn a_conflict_names_fields_in_the_library_and_flags_in_the_command() {
    let (matrix, mut question) = ("1,2\n3,4\n", Question::default());
    question.two_way = true;
    let error = Problem::read(Text::new(matrix.as_bytes()), Format::Matrix, &question).unwrap_err();
    assert_eq!(error.kind(), Kind::Conflict);
    assert_eq!(
        error.to_string(),
        "`Question::two_way` does not apply to an assignment, read as `Format::Matrix`"
    );
    let told = run(&["--two-way"], matrix).exits(2);
    told.says("--two-way does not apply to an assignment, read as --format matrix");
}

#[test]
fn no_output_replaces_the_file_on_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let (path, matrix) = (folder.path().join("costs"), "1,2\n3,4\n");
    fs::write(&path, matrix).unwrap();
    let name = path.to_str().unwrap();
    for arguments in [
        &["report", "-o", name][..],
        &["dot", "-", "-o", name],
        &["plan", "--svg", name],
        &["trace", "data/shipping.csv", "--supplies", "-", "-o", name],
        &["points", "-", "data/points-shops.csv", "--report", name],
    ] {
        let input = File::open(&path).unwrap();
        let output = command(arguments).stdin(input).output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        assert!(told.contains("it is the input"), "{arguments:?}: {told}");
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(fs::read_to_string(&path).unwrap(), matrix);
    }
}
