//! Edge lists and their supplies, as spreadsheets and programs save them.

use queenflow::{Format, Problem, Question, Supplies, Text};

use crate::problems::{between, read, record, warnings};

const EDGES: &str = "from,to,capacity,cost\ns,Zürich,3,1.5\nZürich,t,5,2\ns,t,1,7\n";

fn edges(text: &str) -> Result<Problem, String> {
    read(text, Format::Edges, &between("s", "t")).map_err(|error| error.to_string())
}

#[test]
fn every_form_of_an_edge_list_gives_its_answer() {
    let header = |header| EDGES.replace("from,to,capacity,cost", header);
    for text in [
        EDGES.replace(',', ";").replace('.', ","),
        EDGES.replace(',', "\t"),
        EDGES.replacen('ü', "u\u{308}", 1),
        format!("```csv\n{EDGES}```\n"),
        EDGES.replace(',', "   "),
        EDGES.replace(',', " , ").replace("Zürich", "\"Zürich\""),
        EDGES.replace("1.5", "\"1,5\""),
        format!("sep=|\n{}", EDGES.replace(',', "|")),
        format!("Plan; from May to June,,,\n,,,\n{EDGES},,,\n# checked\n"),
        format!("{EDGES}from,to,capacity,cost\n"),
        header("Source,Target,Cap,Weight"),
        header("from,to,max_qty,cost"),
        format!("# {EDGES}"),
        format!("# {}", EDGES.replace(',', " ")),
        format!("# from s to t at least cost\n{}", EDGES.replace(',', " ")),
        format!("{EDGES}# checked by Ana, in May\n"),
        "  from to capacity cost\n0 s Zürich 3 1.5\n1 Zürich t 5 2\n2 s t 1 7\n".into(),
        "from\tto\tcap\tcost\n\"1\"\ts\tZürich\t3\t1.5\n\"2\"\tZürich\tt\t5\t2\n\"3\"\ts\tt\t1\t7\n".into(),
        "|from|to|cap|cost|\n|---|---|--:|---|\n|s|Zürich|3|1.5|\n|Zürich|t|5|2|\n|s|t|1|7|\n".into(),
        "from, to, note, cap, cost\ns, Zürich, \"a, \"\"b\"\", c\", 3, 1.5\nZürich, t, , 5, 2\ns, t, , 1, 7\n".into(),
        header("from_node,toNode,Max capacity (t),Cost to ship [EUR]"),
        "cost,note,to,start,from,capacity\n1.5,a;b,Zürich,8,s,3\n2,\"c\nd;\",t,9,Zürich,\n7,;,t,9,s,1\n".into(),
    ] {
        let problem = edges(&text).unwrap();
        assert_eq!(record(&problem), record(&edges(EDGES).unwrap()), "{text}");
        assert_eq!(warnings(&problem), "", "{text}");
    }
}

#[test]
fn a_number_is_read_by_the_marks_of_its_file() {
    let cost = |delimiter: &str, cell: &str, other: &str| {
        let text = format!("from|to|capacity|cost\ns|t|1|\"{cell}\"\nt|s|0|\"{other}\"\n")
            .replace('|', delimiter);
        edges(&text).map(|problem| record(&problem)["objective"].as_f64().unwrap())
    };
    for (delimiter, cell, other, value) in [
        (",", "1.234", "1", 1.234),
        (",", "$1,234.50", "1", 1234.5),
        (",", "1,234", "0.5", 1234.0),
        (",", "1,234,567", "1", 1234567.0),
        (",", "(5)", "1", -5.0),
        (",", " $-  ", "1", 0.0),
        (";", "12,5 %", "1", 0.125),
        (";", "1,234", "1", 1.234),
        (";", "1.234", "0,5", 1234.0),
        (";", "1.234", "0.5", 1.234),
        (";", "\u{2212}1\u{a0}234,5 €", "1", -1234.5),
        (";", "1'234.5", "1", 1234.5),
        ("\t", "1,5E+3", "1", 1500.0),
    ] {
        assert_eq!(cost(delimiter, cell, other), Ok(value), "{cell}");
    }
    for (delimiter, cell) in [(",", "1,234"), ("\t", "1,234"), (";", "1.234")] {
        assert!(
            cost(delimiter, cell, "1")
                .unwrap_err()
                .contains(&format!("\"{cell}\" can be read in two ways"))
        );
    }
    for cell in ["1,2,3", "12 34", "5%%", "2-3", "--1"] {
        assert!(
            cost(",", cell, "1")
                .unwrap_err()
                .ends_with("is not a number"),
            "{cell}"
        );
    }
}

#[test]
fn faults_of_an_edge_list_are_told_with_their_place() {
    for (text, message) in [
        (
            EDGES.replace("1.5", "1,5"),
            "line 2, column 5: more cells than the first row's 4",
        ),
        (
            EDGES.replace("\ns,t,1,7", "\n\n\ns,t,1"),
            "line 6, column 4: the row ends before",
        ),
        (
            EDGES.replace(",2\n", ",\n"),
            "line 3, column 4: the cost is missing",
        ),
        (
            EDGES.replace("s,t", ",t"),
            "line 4, column 1: the from cell is empty",
        ),
        (
            EDGES.replace(",2\n", ",2,\"rail\n"),
            "line 3: a quotation mark is never closed",
        ),
        (
            EDGES.replace("cost", "cost,Cost").replace("1.5", "1.5,4"),
            "line 1, column 5: both \"cost\" and \"Cost\"",
        ),
        ("s,t,1,7\n".into(), "line 1: an edge list needs a header"),
        (
            "s,t,7\n".into(),
            "line 1: column 3 could hold capacities or costs",
        ),
        (
            "plant,shop,limit,cost\ns,t,1,1\n".into(),
            "line 1: an edge list needs a header",
        ),
        (
            "from to cap cost\n1 2 3 4 5\n1 3 3 4 5\n".into(),
            "line 2, column 5: more cells",
        ),
        (
            EDGES.replace(",5,", ",NA,"),
            "line 3, column 3: the capacity \"NA\" is not a number; for no limit, write inf",
        ),
        (
            "from,to\ns,t\n".into(),
            "line 1: the header needs a capacity or a cost",
        ),
        (
            EDGES.replace("\ns,", "\nS,"),
            "the source \"s\" is not a node of the file; did you mean \"S\"?",
        ),
    ] {
        let error = edges(&text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn likely_slips_in_an_edge_list_stop_the_run() {
    for (text, cause) in [
        (EDGES.replace("capacity", "capcity"), "\"capcity\""),
        (EDGES.replacen("Zürich", "zürich", 1), "one name or two"),
        (
            format!("{EDGES}#s,t,1,1\n"),
            "line 5: this row is commented",
        ),
        (
            format!("{EDGES}# s,t,1,1\n"),
            "line 5: this row is commented",
        ),
        (
            format!("{EDGES}7,7.0,1,1\n"),
            "\"7\" and \"7.0\" could be one",
        ),
        (
            format!("{EDGES}New York,New  York,1,1\n"),
            "one name or two",
        ),
        (EDGES.replace("cost", "Profit"), "`Question::maximize`"),
    ] {
        assert!(edges(&text).unwrap_err().contains(cause), "{text}");
    }
    let summed = edges(&format!("{EDGES}Total,,9,\n")).unwrap();
    assert_eq!(summed.left_out(), ["row \"Total\""]);
    let idle = read(EDGES, Format::Edges, &Question::default()).unwrap();
    let stop = idle.solve(&queenflow::Options::new()).unwrap_err();
    assert!(stop.to_string().starts_with("nothing asks for any flow"));
}

#[test]
fn a_lower_bound_is_found_by_its_longer_headers() {
    for title in ["Minimum load (t)", "lower capacity", "flow_min"] {
        let problem = edges(&format!("from,to,{title},cap,cost\ns,t,0,5,1\nt,s,2,5,1\n")).unwrap();
        assert_eq!(
            record(&problem)["flows"],
            serde_json::json!([5, 2]),
            "{title}"
        );
    }
}

#[test]
fn a_name_may_start_like_a_comment() {
    let problem = edges("from,to,cap\ns,#,1\n#,# 2,1\n\"# 2\",t,1\n").unwrap();
    assert_eq!(record(&problem)["objective"], 1);
}

fn with_supplies(text: &str) -> Result<Problem, String> {
    let mut question = Question::default();
    question.supplies = Some(
        Supplies::read(Text::new(text.as_bytes()), &queenflow::Reading::default())
            .map_err(|error| error.to_string())?,
    );
    read(EDGES, Format::Edges, &question).map_err(|error| error.to_string())
}

#[test]
fn every_form_of_the_supplies_gives_their_answer() {
    for text in [
        "node,supply\ns,2.5\nZürich,\nt,-2.5\n",
        "s,2.5\nt,-2.5\n",
        "May;\n;\nDemand;Depot\n-2,5;s\n2,5;t\n0;Total\n",
        "name,supply,demand\ns,3,0.5\nt,,2.5\n",
        "name,supply,demand\ns,2.5,-\nt,-,2.5\nTotal,2.5,2\n",
        "node,Supply (+) / Demand (-)\ns,2.5\n# mine, then port\nt,-2.5\n",
        "node supply\n1 s 2.5\n2 t -2.5\n",
    ] {
        assert_eq!(
            record(&with_supplies(text).unwrap())["objective"],
            8.75,
            "{text}"
        );
    }
    assert_eq!(
        with_supplies("s,1\nt,-1\ns,2\n").unwrap_err(),
        "line 3: \"s\" is given twice, first on line 1"
    );
    assert!(
        with_supplies("node,supply\ns,lots\n")
            .unwrap_err()
            .starts_with("line 2, column 2: ")
    );
    assert!(
        with_supplies("s,1\nt,1\n")
            .unwrap_err()
            .contains("has no demand")
    );
    assert!(
        with_supplies("s,1\nT,-1\n")
            .unwrap_err()
            .contains("did you mean \"t\"?")
    );
}
