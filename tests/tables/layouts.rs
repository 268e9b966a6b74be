//! What stands around the costs: labels, totals, notes and headers of several rows.

use queenflow::{Format, Question};

use crate::{COSTS, detected, labelled, solve};

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

/// The rows of costs, each with a cell after it.
fn followed_by(cells: [&str; 4]) -> String {
    let rows = COSTS.iter().zip(cells);
    rows.map(|(costs, cell)| format!("{costs},{cell}\n"))
        .collect()
}

#[test]
fn what_is_no_cost_is_left_out_by_name() {
    let numbered = ["0,Ann", "1,Bo", "2,Cy", "3,Di"];
    let twice = ["0,0", "1,1", "2,2", "3,3"];
    for (text, told) in [
        (labelled(",nurse,Till,Desk,Van,Oven", numbered), "column 1"),
        (
            labelled(",Unnamed: 0,Till,Desk,Van,Oven", twice),
            "column 1",
        ),
        (
            format!(
                "Till,Desk,Van,Oven,Remark\n{}",
                followed_by(["", "away", "", ""])
            ),
            "column 5",
        ),
        (followed_by(["117", "184", "91", "129"]), "totals \"5\""),
        (
            format!(
                "Job 1,Job 2,Job 3,Job 4,Moyenne\n{}",
                followed_by(["29.25", "46", "22.75", "32.25"])
            ),
            "totals \"Moyenne\"",
        ),
    ] {
        let (objective, summary) = detected(&text).unwrap();
        let is_told = summary.contains(&format!("left out: {told}"));
        assert!(objective == "74" && is_told, "{text}\n{summary}");
    }
}

#[test]
fn a_header_may_take_several_rows() {
    for (header, told) in [
        (",cost,,,\njob,Till,Desk,Van,Oven\nnurse,,,,", "Cy -> Desk"),
        (",cost,cost,cost,cost\njob,1,2,3,4\nnurse,,,,", "Cy -> 2"),
        (",Mon,Mon,Tue,Tue\n,am,pm,am,pm", "Cy -> Mon pm"),
        (",Till,Desk,Van,Oven\n,h,h,h,h", "Cy -> Desk h"),
        (",Ward,,,\n,11,12,13,14", "Cy -> 12"),
        (",EU,NA,SA,AF", "Cy -> NA"),
    ] {
        let (objective, summary) = detected(&labelled(header, NAMES)).unwrap();
        assert!(objective == "74" && summary.contains(told), "{summary}");
    }
}

#[test]
fn numbers_that_look_like_labels_are_asked_about() {
    let bare = |labels| labelled("", labels);
    for (text, flag) in [
        (bare(["4012", "1733", "2209", "9001"]), "`Labels::Rows`"),
        (bare(["7", "8", "9", "10"]), "`Labels::Rows`"),
        (
            "7,20,79,41,29\n8,29,90,9,25\n9,13,63,53,32\n".into(),
            "`Labels::Rows`",
        ),
        (
            labelled("0,1,2,3,4", ["1", "2", "3", "4"]),
            "`Labels::Both`",
        ),
        (
            "0,1,2\n4,9,5\n7,3,8\n2,6,1\n5,5,9\n".into(),
            "`Labels::Columns`",
        ),
        (
            "Kraft,Amt,Lohn\n909,384,6\n909,233,4\n331,384,1\n331,233,9\n".into(),
            "`Format::Pairs`",
        ),
        (
            ";Bath;Hull;Offre\nPerth;5;3;70\nTruro;4;7;140\nDemande;130;80;210\n".into(),
            "`Format::Transport`",
        ),
    ] {
        let error = detected(&text).unwrap_err();
        assert!(error.contains(flag), "{text}\n{error}");
    }
}

#[test]
fn costs_from_a_formula_are_not_asked_about() {
    for (text, objective) in [
        ("1,2,3\n4,5,6\n7,8,9\n", "15"),
        ("0,1,2\n3,4,5\n6,7,8\n9,10,11\n", "12"),
        ("1,2,3,4\n2,4,6,8\n3,6,9,12\n4,8,12,16\n", "20"),
        ("0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0\n", "0"),
    ] {
        assert_eq!(detected(text).unwrap().0, objective, "{text}");
    }
}

#[test]
fn the_columns_of_a_list_may_come_in_any_order() {
    let pairs = "cost,job,worker\n1,Van,Ann\n5,Till,Ann\n2,Till,Bo\n";
    assert_eq!(detected(pairs).unwrap().0, "3");
    for header in [
        "choice 2,choice 1,student",
        "Second choice,First choice,Name",
    ] {
        let text = format!("{header}\nVan,Till,Ann\nOven,Desk,Bo\n");
        let told = solve(text.as_bytes(), Some(Format::Choices), &Question::default());
        assert!(told.unwrap().1.contains("Ann -> Till"), "{header}");
    }
}
