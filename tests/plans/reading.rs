//! Grid files, clean and as people write them.

use queenflow::{Grid, GridReader, Text};

use crate::support::run;

#[test]
fn other_spellings_give_the_same_grid() {
    let clean = "o.#\n*.x\n";
    for text in [
        clean,
        "O.#\n*.X",
        "\u{feff}o.#\r\n*.x\r\n",
        "\n\n  o.#  \n  *.x\t\n \n",
        "o . #\n* . x\n",
        "o,.,#,\n*,.,x,\n,,,\n",
        "o, ., #\n*, ., x\n",
        "o\u{a0}.\u{a0}#\n*\u{a0}.\u{a0}x\n",
        "o\t.\t#\n*\t.\tx\n",
    ] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), clean, "{text:?}");
        assert_eq!(run(&[], text).answer(), "3\n", "{text:?}");
    }
}

#[test]
fn cells_may_be_quoted() {
    assert_eq!(r#""o";".";"x""#.parse::<Grid>(), "o.x".parse());
}

#[test]
fn faults_have_a_line_and_a_column() {
    for (text, line, column, cause) in [
        ("o..\n.?.\n..x", 2, 2, "unknown mark \"?\""),
        ("o.é.x", 1, 3, "unknown mark \"é\""),
        (
            "o..\n..\n..x",
            2,
            3,
            "this row has 2 squares but line 1 has 3",
        ),
        (
            "\no..\n...x",
            3,
            4,
            "this row has 4 squares but line 2 has 3",
        ),
        ("o..\n .x", 2, 1, "not indented like line 1"),
        ("o .x", 1, 2, "unknown mark \" \""),
        ("#o  x#", 1, 3, "unknown mark \" \""),
        ("o x", 1, 2, "may be floor"),
        ("o,.,x\n#,,.", 2, 3, "this cell is empty"),
        ("o, ., x\n#, ?, .", 2, 4, "unknown mark \"?\""),
        ("o . x\n. . . .", 2, 7, "this row has 4 squares"),
        ("o.,.x", 1, 3, "unknown mark \",\""),
        ("Level 1\no.x", 1, 1, "no title or comment"),
    ] {
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{text:?}"
        );
        assert!(error.cause().to_string().contains(cause), "{error}");
    }
}

#[test]
fn blank_lines_separate_grids_of_any_shape() {
    let text = "ox\n\n\n#\n \no\n.\nx\n";
    let grids = GridReader::new(Text::new(text.as_bytes())).map(Result::unwrap);
    let shapes: Vec<_> = grids.map(|grid| (grid.rows(), grid.columns())).collect();
    assert_eq!(shapes, [(1, 2), (1, 1), (3, 1)]);
    assert!(text.parse::<Grid>().is_err());
    assert!(" \n".parse::<Grid>().is_err());
}

#[test]
fn a_fault_loses_no_earlier_answer() {
    let failed = run(&[], "o.x\n\no?x\n").exits(2).says("line 3, column 2");
    assert_eq!(failed.out, "2\n");
}
