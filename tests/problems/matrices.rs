//! Cost matrices, as spreadsheets and programs save them.

use queenflow::{Format, Problem, Question};
use serde_json::json;

use crate::problems::{read, record, warnings};

const STAFF: &str = ",X,Y,Z\nA,4,1.5,\nB,2,inf,8\n";

fn matrix(text: &str) -> Result<Problem, String> {
    read(text, Format::Matrix, &Question::default()).map_err(|error| error.to_string())
}

#[test]
fn labels_are_found_on_either_side_of_a_matrix() {
    let (rows, columns) = (["row 1", "row 2"], ["column 1", "column 2", "column 3"]);
    let labelled = (["A", "B"], ["X", "Y", "Z"]);
    for (text, (rows, columns)) in [
        (STAFF.to_owned(), labelled),
        (format!("Who{STAFF}"), labelled),
        (STAFF[1..].to_owned(), labelled),
        (
            format!("Rota, May\n\n{}", STAFF.replace(',', ";").replace('.', ",")),
            labelled,
        ),
        (format!("Rota,,,\n,,,\n{STAFF},,,\n"), labelled),
        (",,X,Y,Z,\n,A,4,1.5,,\n,B,2,inf,8,\n".into(), labelled),
        ("4,1.5,\n2,inf,8\n".into(), (rows, columns)),
        ("# costs\n4  1.5 inf\n2  inf 8\n".into(), (rows, columns)),
        ("[[4, 1.5, inf], [2, inf, 8]]".into(), (rows, columns)),
        ("[[4.  1.5 inf]\n [2.  inf 8. ]]\n".into(), (rows, columns)),
        (
            "[\n [4,\n 1.5, inf],\n [2, inf, 8],\n]\n".into(),
            (rows, columns),
        ),
        ("2 3\n4 1.5 inf\n2 inf 8\n".into(), (rows, columns)),
        (
            "| |X|Y|Z|\n|--|--|--|--|\n|A|4|1.5| |\n|B|2|inf|8|\n".into(),
            labelled,
        ),
        (",X,Y,Z\nA,400%,150%,\nB,200%,inf,800%\n".into(), labelled),
        (
            "Unnamed: 0,X,Y,Z\n0,4,1.5,\n1,2,inf,8\n".into(),
            (["0", "1"], ["X", "Y", "Z"]),
        ),
        (
            "nurse_id,X,Y,Z\n7,4,1.5,\n9,2,inf,8\n".into(),
            (["7", "9"], ["X", "Y", "Z"]),
        ),
        ("A,4,1.5,\nB,2,inf,8\n".into(), (["A", "B"], columns)),
        ("X,Y,Z\n4,1.5,\n2,inf,8\n".into(), (rows, ["X", "Y", "Z"])),
        (
            ",0,1,2\n0,4,1.5,\n1,2,inf,8\n".into(),
            (["0", "1"], ["0", "1", "2"]),
        ),
        (
            "id,X,Y,Z\n7,4,1.5,\n9,2,inf,8\n".into(),
            (["7", "9"], ["X", "Y", "Z"]),
        ),
        (
            ",8,9,10\nA,4,1.5,\nB,2,inf,8\n".into(),
            (["A", "B"], ["8", "9", "10"]),
        ),
    ] {
        let problem = matrix(&text).unwrap();
        let record = record(&problem);
        assert_eq!(
            (&record["objective"], &record["nodes"]),
            (&json!(3.5), &json!([&rows[..], &columns].concat())),
            "{text}"
        );
        assert_eq!(warnings(&problem), "", "{text}");
    }
}

#[test]
fn an_empty_diagonal_is_not_taken_for_labels() {
    let distances = ",7,2\n7,,3\n2,3,\n";
    assert_eq!(record(&matrix(distances).unwrap())["objective"], 12);
    assert!(
        matrix(",1,2\n1,,3\n2,3,\n")
            .unwrap_err()
            .contains("`Labels::None`")
    );
}

#[test]
fn what_a_matrix_leaves_out_is_named() {
    for (text, left_out) in [
        (format!("{STAFF}Total,6,1.5,8\n"), "totals \"Total\""),
        (",X,Y,Sum\nA,4,1.5,5.5\nB,2,9,11\n".into(), "totals \"Sum\""),
        (format!("{STAFF},,,\nIn hours,,,\n"), "note \"In hours\""),
    ] {
        let problem = matrix(&text).unwrap();
        assert_eq!(problem.left_out(), [left_out], "{text}");
        assert_eq!(record(&problem)["objective"], 3.5, "{text}");
    }
}

#[test]
fn a_row_that_can_be_read_in_two_ways_stops_the_run() {
    for (text, cause) in [
        ("Nurse,1,2,3\nA,4,5,6\n", "first row could be labels"),
        ("Nurse,101,102,103\nA,4,5,6\n", "first row could be labels"),
        ("0,1,2,3,4\n9,5,6,7,3\n", "first row could be labels"),
        (
            "Nurse,X,Y\n11,4,5\n12,6,7\n13,1,1\n",
            "first column could be labels",
        ),
        (
            ",101,205\n17,4,1\n33,2,3\n",
            "first row and column could be labels",
        ),
        ("A,,\nB,4,5\n", "could be a title"),
        ("4,1.5\n,\n2,9\n", "line 3: a second table"),
    ] {
        assert!(matrix(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_bad_cell_is_never_taken_for_a_label() {
    for (text, message) in [
        (
            "NaN,4\nnan,2\n",
            "line 1, column 1: the cost \"NaN\" is not a number",
        ),
        ("1,x,3\n4,5,6\n", "line 1, column 2: the cost \"x\""),
        ("x,2\n4,5\n", "line 1, column 1: the cost \"x\""),
        ("A,1,x\nB,4,5\n", "line 1, column 3: the cost \"x\""),
        ("1,#DIV/0!\n4,5\n", "line 1, column 2: "),
        (
            "1,-inf\n4,5\n",
            "line 1, column 2: the cost \"-inf\" must be finite",
        ),
        (
            "1,2,3\n4,5\n",
            "line 2: this row ends at cell 2, and another at cell 3",
        ),
        (",X,Y\nA,x,x\nB,4,5\n", "line 2, column 2: the cost \"x\""),
        (
            ",X,Y,Supply\nA,4,1,20\nB,2,3,30\nDemand,25,25,\n",
            "line 4, column 2: a table with supplies and demands",
        ),
    ] {
        let error = matrix(text).unwrap_err();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}
