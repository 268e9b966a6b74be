//! Telling the formats apart.

use queenflow::{Format, Text};

use crate::boards::{Trickle, Typist};
use crate::support::run;

#[track_caller]
fn all_are(format: Format, files: &[&str]) {
    for file in files {
        for piece in [1, 1000] {
            let mut text = Text::new(Trickle(file.as_bytes(), piece));
            assert_eq!(
                Format::detect(&mut text, &queenflow::Question::default()),
                Ok(format),
                "{file:?}"
            );
            assert_eq!(
                &std::io::read_to_string(text).unwrap(),
                file,
                "detection consumed text"
            );
        }
    }
}

#[test]
fn baby() {
    all_are(
        Format::Baby,
        &[
            "",
            "Moves from start to end\n4\n1 2 3 4\n3 1 4 2\n",
            "######\n# Kanpur, 2007\n######\n4\n",
            "Exported,2024\nVersion,2\n4\n1,2,3,4\n3,1,4,2\n",
            "4,,,\n1,2,3,4\n3,1,4,2\n0,,,\n",
            "4,,,\n1,2,3,9\n3,1,4,2\n0,,,\n",
            "4.00E+00,,,\n1,2,3,4\n3,1,4,2\n",
            "4,1,2,3,4,3,1,4,2,0",
            "4 1 2 3 9 3 1 4 2 0",
            "4 1 1 3 4 3 1 4 2\n4 1 2 3 4 3 1 4 2\n",
            "4,1,2,3,4,3,1\n4,2,4,3,2,4,1\n3,1,4,2\n",
            "4,\n1,2\n3,4\n3,1\n4,2\n",
            "4 1 2 3 4\n3 1 4 2\n",
            "-4\n1 2 3 4\n",
            "4,1,1,3,4,3,1,4,2,0",
            "4,0,1,2,3,2,0,3,1,0",
            "4,1,2,3,9,3,1,4,2\n0\n",
            "4 1 1 3 4 3 1 4 2\n4 2 2 3 1 3 1 4 2\n",
            "# n, start, target\n# by row\n4\n1 2 3 4\n3 1 4 2\n",
            "Queens: source, target\n4\n",
            "# xxx\n4\n",
            "3\n1 2 3\n2 1 3\n1 1 1\n",
            "4\n1 1 1 1\n2 2 2 2\n3\n1 2 3\n3 2 1\n0\n",
        ],
    );
}

#[test]
fn matrix() {
    all_are(
        Format::Matrix,
        &[
            "1,2\n3,4\n",
            "4,1,2,3,4\n1,2,3,4,4\n",
            "8 3 9\n4 2 8\n",
            "1.5e+00 2.0e+00\n1 2\n",
            "inf,4\n3,inf\n",
            "5,,,\n2,,,\n1,7,4,6\n",
            "1,5;2\n3;4,5\n",
            "7,8,9\n",
            ",o,p,q,r,s,t,u,v,w\no,1,2,3,4,5,6,7,8,9\n",
            "Staff plan\n,cook,wash\nAnn,3,4\nBo,2,5\n",
            "from/to,1,2\n1,0,5\n2,5,0\n",
            "\tx\to\na\t1\t2\nc\t3\t4\n",
            "\tA\tB\nc\t1\t2\nd\t3\t4\n",
            "Job,Source,Wash\nAnn,3,4\nBo,2,5\n",
        ],
    );
}

#[test]
fn edges() {
    all_are(
        Format::Edges,
        &[
            "from,to,capacity,cost\n1,2,3,4\n",
            "Plan,,,\n,,,\nCost;Note;\"To\";From\n",
            "source_id\ttarget_id\tweight\n",
            "From city,To city,km\n1,2,3\n",
            "from to capacity cost\ns t 1 2\n",
            "s,a,3,4\na,t,2,1\n",
        ],
    );
}

#[test]
fn dimacs() {
    all_are(
        Format::Dimacs,
        &[
            "p min 2 1\n",
            "C FROM, TO, CAPACITY\nC\n\nP\tMAX\t2\t1\n",
            "c 1 2 3\np asn 2 1\n",
            "c only a comment\n",
            "n 1 4\na 1 2 0 3 1\n",
        ],
    );
}

#[test]
fn grid() {
    all_are(
        Format::Grid,
        &[
            "o**.x",
            "####\n#O.X\n",
            "Floor plan\no.\n.x\n",
            "o.?\n..x\n",
            "**\n**\n",
            "o.?.x\n",
        ],
    );
}

#[test]
fn typing_is_not_awaited() {
    for (typed, format) in [
        ("4\n", Format::Baby),
        ("4 1 2 3 4 3 1 4 2\n", Format::Baby),
        ("4 1 2 3 4\n3 1 4 2\n0\n", Format::Baby),
        ("o.x\n", Format::Grid),
    ] {
        assert_eq!(
            Format::detect(
                &mut Text::new(Typist(typed)),
                &queenflow::Question::default()
            ),
            Ok(format)
        );
    }
}

#[test]
fn answers_given_as_problems_are_named() {
    for (command, kind) in [("--json", "this is JSON"), ("dot", "this is DOT")] {
        let answers = run(&[command, "data/sample.txt"], "").answer();
        run(&[], answers).exits(2).says(kind);
    }
}

#[test]
fn an_error_in_a_guessed_matrix_owns_up_to_the_guess() {
    let file = "8 2 3 4\n3 1 4 2y\n";
    run(&[], file).exits(2).says("read as a cost matrix");
    let named = run(&["--format", "matrix"], file).exits(2);
    assert!(!named.err.contains("read as"));
}
