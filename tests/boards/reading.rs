//! The BABY reader: the forms that people save, and bad input.

use queenflow::{AnswerStyle, BabyReader, Options, Text};

use crate::boards::{Trickle, Typist, file_of};
use crate::support::run;

const PLAIN: &str = "4\n1 2 3 4\n3 1 4 2\n5\n1 5 2 4 3\n3 1 4 2 5\n0\n";

#[test]
fn saved_forms_give_the_clean_result() {
    let forms = [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', " \n\n  "),
        PLAIN.replace('\n', " "),
        PLAIN.replace(['\n', ' '], ","),
        PLAIN.replace(' ', "\n"),
        PLAIN.replace(' ', "\t"),
        PLAIN.replace(' ', ", "),
        PLAIN.replace(' ', ";"),
        PLAIN.replace(' ', "\u{a0}"),
        PLAIN.replace('\n', " # remark\n"),
        PLAIN.replace("1 2 3 4\n3 1 4 2", "(1, 2, 3, 4)\n{3, 1, 4, 2}"),
        PLAIN.replace('4', "4.0"),
        PLAIN.replace('4', "4.000000000000000000e+00"),
        PLAIN.replace('1', "１").replace('\n', " "),
        PLAIN.replace("1 5 2 4 3", "1 5 2\n4 3"),
        PLAIN.replace("3 1 4 2\n", "3 1 4\n2\n"),
        PLAIN.replace("1 5 2 4 3", "1\n5 2 4 3"),
        PLAIN.replace("4\n3 1", "4 3 1"),
        PLAIN.replace("0\n", ""),
        PLAIN.replace("0\n", "0 0 end of data\nThank you\n"),
        format!("\u{feff}{PLAIN}\x1a"),
        format!("2007 Kanpur\nSample input, part 1\n=====\n{PLAIN}"),
        "4 1 2 3 4\n3 1 4 2\n5 1 5 2 4 3\n3 1 4 2 5".to_owned(),
        "4 1 2 3 4 3 1 4 2\n5 1 5 2 4 3 3 1 4 2 5\n".to_owned(),
        "4 1 2 3 4 3 1 4 2 5 1\n5 2 4 3 3 1 4 2\n5 0".to_owned(),
        "4 1 2\n3 4 3\n1 4 2\n5 1 5\n2 4 3\n3 1 4\n2 5 0".to_owned(),
        "4,,,,\n1,2,3,4,\n3,1,4,2,\n5,,,,\n1,5,2,4,3\n3,1,4,2,5\n0,,,,\n".to_owned(),
    ];
    for form in forms {
        let run = run(&[], &form);
        assert_eq!(
            (run.status, &*run.out, &*run.err),
            (0, "6\n8\n", ""),
            "{form:?}"
        );
    }
}

#[test]
fn faults_name_line_case_and_cause_and_keep_earlier_answers() {
    let faults = [
        (
            "4\n1 2 3\n2 4 1 3\n0\n",
            5,
            "the baby's row is too short: 3 columns where n is 4",
        ),
        (
            "4\n1 2 3 4\n2 4 1\n0\n",
            6,
            "the solution's row is too short: 3 columns",
        ),
        // The next n would complete the row, even as a valid solution.
        (
            "5\n1 2 3 4 5\n3 1 4 2\n5\n1 2 3 4 5\n3 1 4 2 5\n",
            6,
            "too short: 4 columns",
        ),
        (
            "4\n1 2 3 4\n4\n1 2 3 4\n2 4 1 3\n",
            6,
            "too short: 1 column ",
        ),
        // The whole next case would do for the missing row.
        (
            "9\n1 2 3 4 5 6 7 8 9\n4\n1 2 3 4\n2 4 1 3\n",
            6,
            "too short: 1 column ",
        ),
        (
            "5 1 2 3 4\n5 3 1 4 2\n5 1 2 3 4 5\n",
            4,
            "too short: 4 columns",
        ),
        ("4 1 2 3 2 4 1 3\n4 1 2 3 4 2 4 1 3\n", 4, "too short"),
        (
            "4\n1 2 3 4 4\n2 4 1 3\n",
            5,
            "the baby's row is too long: 5 columns",
        ),
        ("4\n1 2 3 4 5 6\n2 4 1 3\n", 5, "too long: 6 columns"),
        (
            "4\n1 2 3 4\n2 4 1 3 3\n0\n",
            6,
            "the solution's row is too long: 5 columns",
        ),
        (
            "4\n1 2 3 9\n2 4 1 3\n",
            5,
            "column 9 in the baby's row is outside 1..4",
        ),
        ("4\n1 2 3 104\n2 4 1 3\n", 5, "column 104"),
        ("4\n1 0 3 2\n1 3 0 2\n", 5, "seem to count from 0"),
        (
            "4\n1 2 3 4\n2 4 l 3\n",
            6,
            "\"l\" in the solution's row is not a column",
        ),
        ("4\n1 2 3 4\n2 4 1.5 3\n", 6, "\"1.5\""),
        ("4\n1 2 3 4\n2 4", 6, "cut off"),
        ("4\n1 2 3 4\n0\n", 6, "cut off"),
        ("4\n1 2 3 4.00000000000000000001\n", 5, "is not a column"),
        ("4\n1234\n3142\n", 5, "put spaces between the columns"),
        ("-4\n", 4, "expected n"),
        ("END\n", 4, "end the cases with a line 0"),
        ("1000001\n", 4, "past the limit of 1000000"),
        ("99999999999999999999999\n", 4, "past the limit"),
    ];
    for (case, line, cause) in faults {
        let run = run(&[], format!("4\n1 2 3 4\n3 1 4 2\n{case}")).exits(2);
        let run = run
            .says(&format!("standard input: line {line}: case 2: "))
            .says(cause);
        assert_eq!(run.out, "6\n", "{case:?}");
    }
    for empty in ["", "0\n", "0\n4\n1 2\n", "nothing to solve here\n"] {
        run(&[], empty).exits(2).says("no case found");
    }
    run(&[], format!("4 l 2 3 4 3 1 4 2\n{PLAIN}"))
        .exits(2)
        .says("line 1: case 1: words");
}

#[test]
fn a_leading_count_of_cases_is_pointed_out() {
    for count in [1, 2, 4, 5, 9, 100] {
        let file = format!("{count}\n") + &"4\n1 2 3 4\n3 1 4 2\n".repeat(count);
        assert_eq!(run(&[], file).exits(2).says("number of cases").out, "");
    }
    for file in ["4\n1234\n3142\n", "4\n1 2 3 4\n9\n"] {
        assert!(!run(&[], file).exits(2).err.contains("number of cases"));
    }
}

#[test]
fn an_error_does_not_hide_the_warning_on_the_cases_before_it() {
    run(&[], "4\n1 2 3 4\n1 2 3 4\n4\n1 2")
        .exits(2)
        .says("attack each other in case 1")
        .says("cut off");
}

#[test]
fn a_source_that_fails_after_the_closing_zero_is_an_error() {
    run(&[], format!("{PLAIN}4\n1 2\0")).exits(2).says("NUL");
}

#[test]
fn oddities_get_one_warning_or_are_refused_when_strict() {
    let oddities = [
        (
            "4\n1 1 3 4\n3 1 4 2\n",
            "5\n",
            "a repeated column",
            "line 2",
        ),
        (
            "4\n1 2 3 4\n1 2 3 4\n",
            "0\n",
            "attack each other",
            "line 3",
        ),
    ];
    for (case, answer, words, line) in oddities {
        let lenient = run(&[], case.repeat(3))
            .exits(0)
            .says(words)
            .says("3 cases")
            .says(line);
        assert_eq!(
            (lenient.out, lenient.err.lines().count()),
            (answer.repeat(3), 1)
        );
        assert_eq!(run(&["--strict"], case).exits(2).says(line).out, "");
    }
    let joined = PLAIN.repeat(2);
    assert_eq!(
        run(&[], &joined).exits(0).says("after the closing 0").out,
        "6\n8\n6\n8\n"
    );
    assert_eq!(
        run(&["--strict"], &joined).exits(2).says("line 8").out,
        "6\n8\n"
    );
    let pasted = format!("{PLAIN}Sample output\n6\n8\n");
    assert_eq!(
        run(&[], pasted).exits(0).says("ignored line 9").out,
        "6\n8\n"
    );

    let tiny = "4\n1 2 3 4\n3 1 4 2\n1\n1\n1\n";
    assert_eq!(run(&[], tiny).answer(), "6\n0\n");
    run(&["--strict"], tiny)
        .exits(2)
        .says("line 4")
        .says("4..16");
}

#[test]
fn a_typed_case_is_complete_at_its_third_line() {
    let mut reader = BabyReader::new(Text::new(Typist("4\n1 2 3 4\n3 1 4 2\n")));
    assert_eq!(reader.next().unwrap().unwrap().size(), 4);
    assert_eq!(
        BabyReader::new(Text::new(Typist(PLAIN)))
            .stop_at_zero(true)
            .count(),
        2
    );
}

/// The iterator never takes the fast path, so it is that path's oracle.
#[test]
fn mutated_files_read_the_same_in_batches_as_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = [4, 9, 1, 16, 10, 32, 33, 5, 5];
    let boards = sizes.map(|size| queenflow::random_boards(size, 1).unwrap().next().unwrap());
    for _ in 0..3000 {
        let mut file = file_of(&boards).into_bytes();
        for _ in 0..random.u8(..4) {
            let (place, byte) = (
                random.usize(..file.len()),
                random.choice(*b"01239  \n\n\r,x#-\xa0\0").unwrap(),
            );
            match random.u8(..3) {
                0 => file[place] = byte,
                1 => file.insert(place, byte),
                _ => drop(file.remove(place)),
            }
        }
        let (is_strict, piece) = (random.u8(..8) == 0, random.choice([50, 10_000]).unwrap());
        let reader = || BabyReader::new(Text::new(Trickle(&file, piece))).strict(is_strict);
        let (mut single, mut expected, mut fault) = (reader(), String::new(), None);
        for board in single.by_ref() {
            match board {
                Ok(board) => expected += &format!("{}\n", board.solve().unwrap().moves()),
                Err(error) => fault = Some(error.to_string()),
            }
        }
        let (mut batched, mut found) = (reader(), Vec::new());
        let verdict = batched.answer_all(&Options::new(), AnswerStyle::Judge, &mut found);
        assert_eq!(
            (
                found,
                verdict.err().map(|error| error.to_string()),
                batched.warning()
            ),
            (expected.into_bytes(), fault, single.warning()),
            "{}",
            file.escape_ascii()
        );
    }
}
