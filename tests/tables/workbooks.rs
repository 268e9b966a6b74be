//! Workbooks of each kind, and the limit on their size.

use std::io::{Cursor, Write};

use queenflow::Question;
use zip::write::SimpleFileOptions;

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
        ("formula.xlsx", "-", "\"=1+1\" is not a number"),
        ("far.xlsx", "-", "the limit of 512 MiB"),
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
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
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
        block(1, 1000, seven) + &block(90_000, 1, "") + &block(1, 1, seven),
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
