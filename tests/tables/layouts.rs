//! What stands around the costs: labels, totals, notes and headers of several rows.

use queenflow::{Format, Question, Quotas, Role, Supplies, Text};

use crate::tables::{COSTS, detected, labelled, solve};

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
        (followed_by(["117", "184", "91", "129"]), "totals 5"),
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
        (",Mon,Mon,Tue,Tue\n,am,pm,am,pm", "Cy -> pm"),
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
            "1,1,30\n1,2,38\n0,2,98\n1,0,81\n0,1,86\n0,0,86\n".into(),
            "`Format::Pairs`",
        ),
        (
            "8;3;170\n4;4;40\n2;7;260\n410;60;470\n".into(),
            "`Format::Transport`",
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
        (
            "11,17,12,16,14\n31,37,32,36,34\n21,27,22,26,24\n51,57,52,56,54\n41,47,42,46,44\n",
            "170",
        ),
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

#[test]
fn titles_comments_and_notes_change_no_cost() {
    for (text, objective) in [
        ("A,B,C\n4,1,3\n2,0,5\n3,2,2\n,,\nBest,5,\n", "5"),
        (",A,B\nAnn,4,5\nBob,2,7\n,,\nVersion,1,\n", "7"),
        (",Costs,\n,24,9\n,41,10\n,21,6\n", "30"),
        ("Cost matrix\n4 1 3\n2 0 5\n3 2 2\n", "5"),
        ("Graph\n,node A,node B\nx,1,2\ny,3,1\n", "2"),
        ("# A B C\n14 110  3\n12 150  1\n13 170  2\n", "124"),
        ("Ann,,,17\n\nBob,2,42,8\nCy,25,33,48\n", "52"),
        ("4,5 1,5 3,5\n2,5 0,5 5,5\n3,5 2,5 2,5\n", "6.5"),
        ("Name,Maths score,Art score\nAnn,1,2\nBob,3,1\n", "2"),
        ("Ann,X,4\nAnn,Y,1\nBob,X,2\nBob,Y,7\n", "3"),
        ("Room,Mon,Tue\n# 1,2,3.5\n# 2,4,1.5\n# 3,2,2.5\n", "3.5"),
        ("47,41,37\n48,24,44\n", "61"),
    ] {
        assert_eq!(detected(text).unwrap().0, objective, "{text}");
    }
}

#[test]
fn a_column_of_spoilt_costs_is_not_left_out() {
    for text in [
        "4 1 3;\n2 0 5;\n3 2 2;\n",
        "[4,1,3]\n[2,0,5]\n[3,2,2]\n",
        "4,1,3 h\n2,0,5 h\n3,2,2 h\n",
    ] {
        assert!(detected(text).is_err(), "{text}");
    }
}

#[test]
fn only_numbers_tell_the_delimiter_and_the_decimal_mark() {
    let mut question = Question::default();
    (question.sources, question.sinks) = (vec!["s".into()], vec!["t".into()]);
    for (text, objective) in [
        (
            "from,to,capacity,cost\ns,\"(0,1)\",1,1.000\n\"(0,1)\",t,1,1.414\n",
            "2.414",
        ),
        (
            "from,to,capacity,cost,lane number\ns,t,1,1.250,\"1,2\"\n",
            "1.25",
        ),
        (
            "from,to,capacity,cost,times\ns,a,4,1,10|20|30\na,t,3,2,15|25|35\n",
            "9",
        ),
    ] {
        let solved = solve(text.as_bytes(), None, &question);
        assert_eq!(solved.unwrap().0, objective, "{text}");
    }
    for top in ["id;1.1;1.2", "Stand;1.3\n;A;B"] {
        let text = format!("{top}\nAnn;1,250;2,500\nBob;3,125;1,750\n");
        assert_eq!(detected(&text).unwrap().0, "3", "{text}");
    }
}

#[test]
fn a_sparse_first_row_of_a_list_is_no_title() {
    let mut question = Question::default();
    question.quotas = Some(
        Quotas::read(
            Text::new(&b"Till,,2\nVan,0,1\n"[..]),
            &queenflow::Reading::default(),
        )
        .unwrap(),
    );
    let text = "Ann,Till,Van\nBo,Till,Van\nCy,Van\n";
    let solved = solve(text.as_bytes(), Some(Format::Choices), &question);
    assert_eq!(solved.unwrap().0, "3");
}

#[test]
fn names_may_come_last_and_amounts_are_found_anywhere() {
    let text = format!("Job 1,Job 2,Job 3,Job 4,\n{}", followed_by(NAMES));
    let told = detected(&text).unwrap().1;
    assert!(told.contains("left out: column 5") && told.contains("row 3 -> Job 2"));
    for (text, cause) in [
        (
            "Available,Ely,Bath,\n40,8,4,Leeds\n40,3,9,Hull\n,30,35,Required\n",
            "\"Available\" could hold amounts",
        ),
        (
            ",Capacity,Till,Van\nAnn,2,4,8\nBo,1,9,3\n",
            "\"Capacity\" could hold amounts",
        ),
    ] {
        assert!(detected(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_spacer_column_is_no_job_and_no_customer() {
    for (text, objective) in [
        (",,X,Y\nAnn,,4,9\nBob,,7,3\nCy,,5,6\n", "7"),
        (
            ",X,Y,,Supply\nA,4,9,,30\nB,7,3,,20\nDemand,25,25,,\n",
            "205",
        ),
    ] {
        assert_eq!(detected(text).unwrap().0, objective, "{text}");
    }
    let foreign = ",X,Y,,Angebot\nA,4,9,,30\nB,7,3,,20\nNachfrage,25,25,,\n";
    assert!(
        detected(foreign)
            .unwrap_err()
            .contains("`Format::Transport`")
    );
    // Saved answers have a node for a spacer that changes nothing.
    assert!(
        detected(",X,,Y\nAnn,4,,9\nBob,7,,3\n")
            .unwrap()
            .1
            .starts_with("2 × 3")
    );
}

#[test]
fn totals_stand_first_or_last() {
    for (rows, objective) in [
        ("Total,11,12,2\nAnn,4,9,1\nBob,7,3,1\n", "4"),
        ("Ann,4,9,8\nBob,7,3,8\nMean,5.5,6,8\nSum,11,12,16\n", "7"),
        ("Average,9,9,2\nPoor,4,9,8\nGood,7,3,8\n", "9"),
    ] {
        let solved = detected(&format!(",X,Y,Z\n{rows}"));
        assert_eq!(solved.unwrap().0, objective, "{rows}");
    }
}

#[test]
fn odd_labels_and_last_lines_change_no_reading() {
    for (text, objective, told) in [
        (
            ",1,2,Supply\n1,4,6,30\n2,5,3,20\nDemand,25,25,\n",
            "190",
            "transport",
        ),
        ("9 2 3\n4 1 6\n7 8 1\n# done, ok\n", "7", "3 × 3"),
        ("3,32,35\n40,5,13\n25,47,13\n\nBy finance\n", "21", "note"),
        (
            "| |A|B|\n|:-:|:-:|:-:|\n|Ann|9|2|\n|Bob|3|7|\n",
            "5",
            "Ann -> B",
        ),
        ("Ann,49,54\nBob,1,8\n", "55", "Ann"),
        (",EU,NA\nAnn,9,2\nBob,3,7\n", "5", "Ann -> NA"),
        (",Y,X\nAnn,9,2\nBob,3,7\n", "5", "Ann -> X"),
    ] {
        let (found, summary) = detected(text).unwrap();
        assert!(found == objective && summary.contains(told), "{summary}");
    }
}

#[test]
fn a_first_row_with_spoilt_costs_is_no_header() {
    for text in [
        "worker,job,cost\nAnn,Van,about 2\nAnn,Till,5\nBo,Till,2\n",
        "p,j,c\nAnn,Van,NaN\nAnn,Till,5\nBo,Till,2\n",
        ",X,Y\nAnn,NaN,NaN\nBob,1,2\n",
    ] {
        assert!(detected(text).unwrap_err().starts_with("line 2"), "{text}");
    }
}

#[test]
fn a_series_without_a_header_takes_its_sign_from_its_caption() {
    for series in [
        "Demand (t)\na,-5\nc,5\n",
        "# supplies\na,5\n# demands\nc,-5\n",
        "a    5\nc   -5\nName: supply, dtype: int64\n",
        "a   -5\nc    5\nName: demand, dtype: int64\n",
    ] {
        let mut question = Question::default();
        question.supplies = Some(
            Supplies::read(Text::new(series.as_bytes()), &queenflow::Reading::default()).unwrap(),
        );
        let solved = solve(&b"from,to,cost\na,c,1\nc,a,7\n"[..], None, &question);
        assert_eq!(solved.unwrap().0, "5", "{series}");
    }
}

#[test]
fn a_printed_frame_may_have_its_names_in_a_column() {
    let (objective, told) = detected("  name  X  Y\n0  Ann  4  9\n1  Bob  7  3\n").unwrap();
    assert!(objective == "7" && told.contains("Bob -> Y"), "{told}");
}

#[test]
fn a_row_of_arcs_is_no_header_because_it_holds_the_numbers_of_the_columns() {
    let mut question = Question::default();
    (question.sources, question.sinks) = (vec!["1".into()], vec!["3".into()]);
    let roles = [Role::From, Role::To, Role::Capacity, Role::Cost];
    question.reading.columns = Vec::from_iter(
        roles
            .into_iter()
            .zip(["1", "2", "3", "4"].map(String::from)),
    );
    let solved = solve(&b"1 2 30 3\n1 3 40 7\n2 3 30 9\n"[..], None, &question);
    assert_eq!(solved.unwrap().0, "640");
}
