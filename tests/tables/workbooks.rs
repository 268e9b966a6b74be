//! Workbooks of each kind, and the limit on their size.

use std::io::{Cursor, Write};

use queenflow::Question;
use zip::write::SimpleFileOptions;

use super::asking::Asking;
use crate::support::run;
use crate::tables::{solve, solve_listed};

#[test]
fn a_workbook_holds_its_own_side_table_and_hides_no_fault() {
    assert_eq!(
        solve_listed("book.xlsx", "--sheet lanes --supplies book.xlsx")
            .unwrap()
            .0,
        "17.5"
    );
    for (file, flags, cause) in [
        ("book.xlsx", "--sheet Lane", "did you mean \"Lanes\"?"),
        (
            "formula.xlsx",
            "-",
            "C2 of \"Sheet\": its formula was never computed",
        ),
        ("far.xlsx", "-", "table=A1:C3"),
        (
            "two_costs.csv",
            "--supplies amounts.csv --columns cost=pirce",
            "did you mean \"price\"?",
        ),
    ] {
        let error = solve_listed(file, flags).unwrap_err();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn old_and_open_workbooks_simply_open() {
    for file in ["matrix.xls", "matrix.ods"] {
        let (objective, told) = solve_listed(file, "-").unwrap();
        assert!(
            objective == "74" && told.contains("Crew4"),
            "{file}: {told}"
        );
    }
}

/// An `.ods` file of one sheet with these rows.
fn open_document(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Costs">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    zipped(&[("content.xml", content.as_bytes())])
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn block(rows: u64, columns: u64, value: &str) -> String {
    format!(
        r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" {value}/></table:table-row>"#
    )
}

#[test]
fn repeated_cells_count_towards_the_limit_and_empty_ones_do_not() {
    let seven = r#"office:value-type="float" office:value="7""#;
    let read = |rows: String| solve(&open_document(&rows)[..], None, &Question::default());
    let padded = block(3, 3, seven) + &block(1_000_000, 16_000, "");
    assert_eq!(read(padded).unwrap().0, "21");
    for rows in [
        block(90_000, 1000, seven),
        block(2_000_000, 2, seven),
        block(2, 20_000, seven),
    ] {
        assert!(read(rows).unwrap_err().contains("the limit of 512 MiB"));
    }
}

#[test]
fn an_archive_that_declares_too_much_is_not_unpacked() {
    let mut bytes = open_document("");
    let entry = bytes
        .windows(4)
        .rposition(|it| it == b"PK\x01\x02")
        .unwrap();
    // Its size once unpacked.
    bytes[entry + 24..][..4].copy_from_slice(&(600u32 << 20).to_le_bytes());
    let error = solve(&bytes[..], None, &Question::default()).unwrap_err();
    assert!(error.contains("the limit of 512 MiB"), "{error}");
}

fn file(name: &str) -> Asking {
    let mut bytes = Vec::new();
    std::io::copy(&mut super::open(name), &mut bytes).unwrap();
    Asking::new(bytes)
}

#[test]
fn each_kind_of_workbook_tells_what_is_merged_hidden_named_and_timed() {
    for name in ["kept.xlsx", "kept.xls", "kept.ods"] {
        let sheet = |sheet| file(name).with("sheet", sheet);
        sheet("Merged").gives("3");
        sheet("Hidden rows").stops("hidden or filtered", &["7", "4"]);
        sheet("Hidden columns").stops("hidden or filtered", &["7", "4"]);
        sheet("Durations").gives("9030");
        let shifts = sheet("Times").read().unwrap();
        assert_eq!(
            Vec::from_iter(shifts.node_names().skip(2)),
            ["08:00", "08:00:30"],
            "{name}"
        );
        sheet("Error").stops("cell B2", &[]);
        file(name).with("cells", "costs=Rates").gives("3");
    }
}

/// An `.xlsx` file of one sheet with these rows.
fn office_open_xml(rows: &str, settings: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook><sheets><sheet name="Costs" r:id="r1"/></sheets>{settings}</workbook>"#
    );
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    zipped(&[
        (
            "_rels/.rels",
            link("officeDocument", "xl/workbook.xml").as_bytes(),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            link("worksheet", "worksheets/sheet1.xml").as_bytes(),
        ),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ])
}

#[test]
fn a_stored_number_is_one_that_excel_has_computed() {
    let with = |cell: &str, settings: &str| {
        let rows = format!(
            "<row><c>{cell}</c><c><v>9</v></c></row><row><c><v>7</v></c><c><v>3</v></c></row>"
        );
        Asking::new(office_open_xml(&rows, settings))
    };
    with("<f>0.1*3</f><v>0.30000000000000004</v>", "").gives("3.3");
    with("<v>1e400</v>", "").stops("cell A1", &[]);
    with("<f>1-1</f><v>0</v>", "").gives("3");
    with("<f>1+1</f><v>0</v>", r#"<calcPr fullCalcOnLoad="1"/>"#).stops("never computed", &[]);
}

#[test]
fn an_answer_from_before_the_fifteen_digits_still_verifies() {
    let rows = "<row><c><v>0.30000000000000004</v></c><c><v>9</v></c></row><row><c><v>7</v></c><c><v>3</v></c></row>";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("costs.xlsx");
    std::fs::write(&path, office_open_xml(rows, "")).unwrap();
    let path = path.to_str().unwrap();
    let earlier = run(&["--json"], "0.30000000000000004,9\n7,3\n").answer();
    for answer in [earlier, run(&["--json", path], "").answer()] {
        run(&["verify", path, "-"], answer).exits(0);
    }
}

/// An `.xlsb` file of one sheet, whose last cell is the record of this type.
fn binary(is_hidden: bool, last_cell: u32) -> Vec<u8> {
    let record = |kind: u32, data: &[u8]| {
        let kind = if kind < 128 {
            vec![kind as u8]
        } else {
            vec![kind as u8 | 0x80, (kind >> 7) as u8]
        };
        [&kind[..], &[data.len() as u8], data].concat()
    };
    let text = |text: &str| {
        Vec::from_iter(
            (text.len() as u32)
                .to_le_bytes()
                .into_iter()
                .chain(text.bytes().flat_map(|letter| [letter, 0])),
        )
    };
    let entry = [vec![0; 8], text("r1"), text("Costs")].concat();
    let book = [record(156, &entry), record(144, &[]), record(132, &[])].concat();
    let mut sheet = [record(148, &[0; 16]), record(145, &[])].concat();
    for (row, costs) in (0..).zip([[1.0, 9.0], [4.0, 9.0], [7.0, 3.0f64]]) {
        let flags = if is_hidden && row == 0 { 0x10 } else { 0 };
        sheet.extend(record(0, &[row, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, flags, 0]));
        for (column, cost) in (0..).zip(costs) {
            let data = [[column, 0, 0, 0, 0, 0, 0, 0], cost.to_le_bytes()].concat();
            sheet.extend(record(if cost == 3.0 { last_cell } else { 5 }, &data));
        }
    }
    sheet.extend(record(146, &[]));
    let links = r#"<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.bin"/></Relationships>"#;
    zipped(&[
        ("xl/workbook.bin", &book),
        ("xl/_rels/workbook.bin.rels", links.as_bytes()),
        ("xl/worksheets/sheet1.bin", &sheet),
    ])
}

#[test]
fn a_binary_workbook_opens_and_hides_no_fault() {
    let (number, failed_formula) = (5, 11);
    Asking::new(binary(false, number)).gives("4");
    Asking::new(binary(true, number)).stops("hidden or filtered", &["4", "7"]);
    Asking::new(binary(false, failed_formula)).stops("cell B3", &[]);
}

#[test]
fn a_table_in_memory_is_read_as_a_sheet_is() {
    use queenflow::TableCell::{Empty, Float, Integer, Text};
    let name = |name: &str| Text(name.into());
    let cells = [
        Empty,
        name("Till"),
        name("\"Van\""),
        name("Ann"),
        Float(1.125),
        Float(f64::NAN),
        name("Bob"),
        Integer(1),
        Integer(3),
    ];
    let (mut table, question) = (queenflow::Text::from_cells(3, &cells), Question::default());
    let format = queenflow::Format::detect(&mut table, &question).unwrap();
    let problem = queenflow::Problem::read(table, format, &question).unwrap();
    assert_eq!(problem.node_names().last().unwrap(), "\"Van\"");
    let answer = problem.solve(&queenflow::Options::new()).unwrap();
    assert_eq!(answer.objective().unwrap().to_string(), "4.125");
}

#[test]
fn central_european_text_is_guessed() {
    let text = b",\xa3\xf3d\x9f,Krak\xf3w\nWa\xb3\xeasa,4,9\nB\xb3a\xbfej \x8cwi\xb9tek,7,3\n";
    let problem = Asking::new(text).read().unwrap();
    assert_eq!(problem.node_names().next().unwrap(), "Wałęsa");
}
