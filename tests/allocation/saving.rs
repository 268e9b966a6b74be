//! `solve -o`, with workbooks read back by another library.

use std::fs;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, open_workbook};
use tempfile::TempDir;

use crate::support::{Run, run};

const NAMES: &str = "worker,=1+1,007\n@home,1.5,9\nZoë & <_x0041_>,9,2\n";

fn save(folder: &TempDir, name: &str, arguments: &[&str], input: &str) -> Run {
    let path = folder.path().join(name);
    run(
        &[arguments, &["-o", path.to_str().unwrap()]].concat(),
        input,
    )
}

/// Each row with `|` between its cells, and text in quotes.
pub fn sheet(path: &Path, name: &str) -> Vec<String> {
    let mut workbook: Xlsx<_> = open_workbook(path).unwrap();
    let shown = |cell: &Data| match cell {
        Data::String(text) => format!("'{text}'"),
        other => other.to_string(),
    };
    let range = workbook.worksheet_range(name).unwrap();
    range
        .rows()
        .map(|row| Vec::from_iter(row.iter().map(shown)).join("|"))
        .collect()
}

#[test]
fn a_workbook_keeps_names_as_text_and_numbers_as_numbers() {
    let folder = TempDir::new().unwrap();
    assert_eq!(
        save(&folder, "a.XLSX", &["--labels", "both"], NAMES).answer(),
        ""
    );
    let path = folder.path().join("a.XLSX");
    let plan = [
        "'row'|'column'|'cost'",
        "'@home'|'=1+1'|1.5",
        "'Zoë & <_x0041_>'|'007'|2",
    ];
    assert_eq!(sheet(&path, "Plan"), plan);
    assert!(sheet(&path, "Summary")[1].starts_with("'minimum cost'|3.5"));
}

#[test]
fn a_number_that_a_double_would_round_keeps_its_digits() {
    let folder = TempDir::new().unwrap();
    save(
        &folder,
        "a.xlsx",
        &["--format", "pairs"],
        "a,b,9007199254740993\n",
    )
    .answer();
    assert_eq!(
        sheet(&folder.path().join("a.xlsx"), "Plan")[1],
        "'a'|'b'|'9007199254740993'"
    );
}

#[test]
fn a_csv_file_gets_a_byte_order_mark_if_excel_needs_one() {
    let folder = TempDir::new().unwrap();
    let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    save(&folder, "names.csv", &["--labels", "both"], NAMES).answer();
    let piped = run(&["--labels", "both", "--output", "csv"], NAMES).answer();
    assert_eq!(text("names.csv"), format!("\u{feff}{piped}"));
    save(&folder, "plain.csv", &["data/staff.csv"], "").answer();
    assert!(text("plain.csv").starts_with("row,column,cost\n"));
}

#[test]
fn the_costs_of_a_csv_add_up_to_the_objective_with_fees() {
    let arguments = [
        "data/shipping.csv",
        "--supplies",
        "data/shipping-hub.csv",
        "--output",
        "csv",
    ];
    let cost = |line: &str| {
        line.split(',')
            .skip(2)
            .map(|cell| cell.parse::<f64>().unwrap())
            .product::<f64>()
    };
    assert_eq!(
        run(&arguments, "")
            .answer()
            .lines()
            .skip(1)
            .map(cost)
            .sum::<f64>(),
        641.25
    );
}

#[test]
fn every_kind_of_problem_is_saved_in_every_format() {
    let folder = TempDir::new().unwrap();
    let kinds: [&[&str]; 6] = [
        &["data/sample.txt"],
        &["data/warehouse.txt"],
        &["data/pipes.max"],
        &["data/depots.csv"],
        &["data/staff.csv"],
        &["points", "data/points-depots.csv", "data/points-shops.csv"],
    ];
    for arguments in kinds {
        for name in ["a.json", "a.csv", "a.xlsx"] {
            assert_eq!(save(&folder, name, arguments, "").exits(0).out, "");
        }
        let text = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            text("a.json"),
            run(&[arguments, &["--json"]].concat(), "").out
        );
        let table = if arguments[0].ends_with(".txt") {
            "Summary"
        } else {
            "Plan"
        };
        let cells = sheet(&folder.path().join("a.xlsx"), table).join("\n");
        assert_eq!(
            cells.replace('\'', "").replace('|', ",") + "\n",
            text("a.csv")
        );
    }
}

#[test]
fn no_input_is_overwritten_and_no_file_is_left_half_written() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("in.csv");
    let name = path.to_str().unwrap();
    fs::write(&path, "project,capacity\nRobots,2\n").unwrap();
    save(&folder, "in.csv", &[name], "")
        .exits(2)
        .says("it is the input");
    save(
        &folder,
        "in.csv",
        &["data/wishes.csv", "--quotas", name],
        "",
    )
    .exits(2)
    .says("it is the input");
    save(&folder, "in.csv", &[], "p min 1").exits(2);
    save(
        &folder,
        "in.csv",
        &["data/staff.csv", "data/depots.csv"],
        "",
    )
    .exits(2)
    .says("one input");
    save(&folder, "in.csv", &["data/staff.csv", "--json"], "")
        .exits(2)
        .says("another format");
    save(&folder, "out.ods", &["data/staff.csv"], "")
        .exits(2)
        .says(".xlsx, .csv or .json");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "project,capacity\nRobots,2\n"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn dimacs_has_only_numbers_that_other_solvers_read_rightly() {
    let convert = |arcs: &str| {
        run(
            &["convert", "--to", "dimacs"],
            format!("p min 2 2\nn 1 3\nn 2 -3\n{arcs}"),
        )
    };
    // The cycle has an arc that gains, but does not gain as a whole.
    let export = convert("a 1 2 0 inf -1\na 2 1 0 1e30 5\n").answer();
    assert!(export.ends_with("a 1 2 0 4 -1\na 2 1 0 4 5\n"), "{export}");
    assert_eq!(
        convert("a 1 2 0 3 1e19\na 2 1 0 1 1\n")
            .exits(2)
            .says("beyond 2^53")
            .out,
        ""
    );
    let answer = run(
        &["--output", "dimacs"],
        "p min 2 1\nn 1 3\nn 2 -3\na 1 2 0 3 4e18\n",
    );
    assert_eq!(answer.exits(2).says("beyond 64 bits").out, "");
}
