//! What the binary says about models, and what it refuses.

use crate::support::{Run, run};

/// Runs `line`, whose files are cases. A word `SIDE` is a file that holds `side`.
fn with_side(line: &str, side: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("side.csv");
    std::fs::write(&path, side).unwrap();
    let words = Vec::from_iter(line.split(' ').map(|word| match word {
        "SIDE" => path.display().to_string(),
        _ if word.ends_with(".csv") => format!("tests/models/cases/{word}"),
        _ => word.to_owned(),
    }));
    run(&Vec::from_iter(words.iter().map(String::as_str)), "")
}

fn solve(line: &str) -> Run {
    with_side(line, "")
}

#[track_caller]
fn assert_shows(run: Run, words: &[&str]) {
    assert!(
        words.iter().all(|words| run.out.contains(words)),
        "{run:#?}"
    );
}

#[test]
fn a_transport_table_comes_back_as_a_table() {
    let table = solve("surplus.csv --at-most supply --output csv").answer();
    assert!(
        table.starts_with(",Bath,Ely,Rye,Wells\nLeeds,20,,") && table.lines().count() == 4,
        "{table}"
    );
    assert_shows(
        solve("surplus.csv --at-most supply"),
        &["75 shipped", "spare stock: 45"],
    );
    assert_shows(
        solve("shortage.csv --at-most demand"),
        &["unmet demand: 20"],
    );
}

#[test]
fn a_table_with_its_supplies_in_the_last_row_ships_from_its_columns() {
    let table = ",Leeds,Hull,Demand\nBath,4,9,20\nEly,8,3,15\nRye,5,7,30\nSupply,40,25,\n";
    let plan = run(&["--output", "csv"], table).answer();
    assert_eq!(plan, ",Bath,Ely,Rye\nLeeds,20,0,20\nHull,0,15,10\n");
}

#[test]
fn the_first_line_starts_with_the_reading_and_ends_with_the_objective() {
    let out = solve("transport_1.csv").answer();
    let first = out.lines().next().unwrap();
    assert!(
        first.starts_with("3 × 4 transport table") && first.ends_with(" 425"),
        "{first}"
    );
}

#[test]
fn an_infeasible_model_says_why_in_its_own_terms() {
    assert_shows(
        solve("surplus.csv").exits(1),
        &[
            "supplies total 120, but demands total 75",
            "--at-most supply",
        ],
    );
    assert_shows(solve("shortage.csv").exits(1), &["--at-most demand"]);
    assert_shows(
        solve("reviews.csv --quotas heavy_loads.csv").exits(1),
        &["need at least 16 pairs", "at most 6"],
    );
    let loads = "name,min,max\nCrew1,0,9\nCrew2,0,9\nCrew3,0,9\nCrew4,0,9\npaper1,5,5\n";
    assert_shows(
        with_side("reviews.csv --quotas SIDE", loads).exits(1),
        &["paper1 needs 5 pairs", "can give 4"],
    );
    let limits = "node,supply,capacity\nLeeds,35,10\nBath,-35,\n";
    assert_shows(
        with_side("roads.csv --supplies SIDE", limits).exits(1),
        &["at most 10 within the capacity of Leeds"],
    );
}

#[test]
fn choices_are_counted_and_a_project_that_nobody_chose_keeps_its_places() {
    let line = "wishes.csv --format choices --quotas SIDE";
    let places = include_str!("cases/places.csv");
    assert_shows(
        with_side(line, places),
        &["first choice: ", "unfilled places: 2"],
    );
    assert_shows(
        with_side(line, &format!("{places}Cellar,4\n")),
        &["nobody chose Cellar", "unfilled places: 6"],
    );
    with_side(line, &places.replace("Stock", "Stokc"))
        .exits(2)
        .says("did you mean \"Stock\"");
    assert_shows(
        with_side(line, &places.replace('3', "2")),
        &["8 pairs matched", "unmatched student"],
    );
}

#[test]
fn a_side_table_that_does_not_fit_is_refused_with_its_file_and_line() {
    for (line, side, cause) in [
        (
            "roads.csv --supplies SIDE",
            "node,supply\nLeeds,5\nBaht,-5\n",
            "side.csv, line 3: \"Baht\" is no node of the problem; did you mean \"Bath\"?",
        ),
        (
            "roads.csv --supplies SIDE",
            "node,supply,capacity\nDerbi,0,5\n",
            "did you mean \"Derby\"?",
        ),
        (
            "rates.csv --supplies stock.csv --supplies SIDE",
            "plant,supply\nHull,3\n",
            "the supply of \"Hull\" is given twice",
        ),
        (
            "rates.csv --supplies stock.csv",
            "",
            "none of the columns a demand",
        ),
        (
            "rates.csv --supplies SIDE",
            "shop,demand\nHull,3\n",
            "rows supply",
        ),
        (
            "transport_1.csv --supplies stock.csv",
            "",
            "margins of the table already",
        ),
        (
            "numbered_pairs.csv --format pairs --quotas SIDE",
            "name,min,max\n1,0,2\n",
            "write \"row 1\" or \"column 1\"",
        ),
    ] {
        with_side(line, side).exits(2).says(cause);
    }
    with_side(
        "numbered_pairs.csv --format pairs --quotas SIDE",
        "name,min,max\nworker 1,0,2\n",
    )
    .exits(0);
}

#[test]
fn flags_that_cannot_go_together_are_both_named() {
    for (line, flags) in [
        (
            "surplus.csv --at-most supply --partial",
            ["--at-most", "--partial"],
        ),
        (
            "surplus.csv --at-most supply --break-even 3",
            ["--at-most", "--break-even"],
        ),
        (
            "pipes.csv --source Leeds --sink Bath --at-most demand",
            ["--at-most", "--source"],
        ),
        (
            "reviews.csv --quotas loads.csv --supplies stock.csv",
            ["--quotas", "--supplies"],
        ),
        ("gate.csv --two-way", ["--two-way", "--format matrix"]),
        ("gate.csv --break-even 3", ["--break-even", "--partial"]),
        ("gate.csv --at-most supply", ["--at-most", "--supplies"]),
        (
            "wishes.csv --format choices --supplies stock.csv",
            ["--supplies", "--format choices"],
        ),
    ] {
        solve(line).exits(2).says(flags[0]).says(flags[1]);
    }
}

#[test]
fn a_unit_that_costs_just_the_break_even_price_is_not_sent() {
    let sent = |price: &str| {
        let flags = [
            "--json",
            "--source",
            "s",
            "--sink",
            "t",
            "--break-even",
            price,
        ];
        run(&flags, "from,to,capacity,cost\ns,t,2,3\ns,t,4,5\n").records()[0]["flow_value"].clone()
    };
    assert_eq!(["3", "3.001", "5", "5.5"].map(sent), [0, 2, 2, 6]);
}

#[test]
fn an_answer_whose_supplies_name_a_node_without_arcs_still_verifies() {
    let answer = r#"{"status":"infeasible","format":"edges","cut":["Mars"],"supplies":[["Mars",4],["Leeds",-4],["Total",0]]}"#;
    run(&["verify", "tests/models/cases/roads.csv", "-"], answer).exits(0);
}

#[test]
fn an_answer_cannot_give_a_supply_to_a_row_that_the_table_lacks() {
    let answer = solve("rates.csv --supplies stock.csv --supplies orders.csv --json").out;
    let forgery = answer.replace(r#"["Leeds",35]"#, r#"["Nowhere",35]"#);
    run(&["verify", "tests/models/cases/rates.csv", "-"], forgery)
        .exits(2)
        .says("Nowhere");
}

#[test]
fn a_spreadsheet_takes_no_name_for_a_formula_or_for_two_cells() {
    for (name, cell) in [("＝1", "'＝1"), ("a;b", "\"a;b\""), ("c\td", "\"c\td\"")] {
        let edges = format!("from,to,capacity\ns,\"{name}\",1\n\"{name}\",t,1\n");
        let table = run(&["--source", "s", "--sink", "t", "--output", "csv"], edges).answer();
        assert!(table.contains(&format!("\n{cell},")), "{table}");
    }
}

/// Runs the binary with little address space.
#[cfg(target_os = "linux")]
fn within_megabytes(megabytes: u32, input: &str) -> std::process::Output {
    let script = format!(
        "ulimit -v {}; printf '{input}' | \"$0\" --threads 1",
        megabytes * 1024
    );
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_queenflow")])
        .output()
        .unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn nodes_that_no_line_mentions_take_little_memory_and_too_little_is_told() {
    for input in ["p min 2000000 0\\n", "p asn 2000000 1\\nn 1\\na 1 2 5\\n"] {
        assert!(within_megabytes(150, input).status.success(), "{input}");
    }
    let starved = within_megabytes(60, "p min 10000000 0\\nn 1 1e30\\n");
    assert_eq!(starved.status.code(), Some(2), "{starved:?}");
    assert!(
        String::from_utf8_lossy(&starved.stderr).contains("too large for this machine's memory")
    );
}
