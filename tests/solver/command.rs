//! The command on a Solver workbook, and its filled copy.

use std::fs;

use calamine::Data;

use super::transport;
use super::workbook::{Workbook, part, saved_value};
use crate::support::{Run, run};

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(workbook: &Workbook) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("plan.xlsx"), workbook.bytes()).unwrap();
        Self(folder)
    }

    /// A word with a point is a file of the folder.
    fn run(&self, line: &str) -> Run {
        let word = |word: &str| match word.contains('.') {
            true => self.0.path().join(word).display().to_string(),
            false => word.to_owned(),
        };
        let words = Vec::from_iter(line.split(' ').map(word));
        run(&Vec::from_iter(words.iter().map(String::as_str)), "")
    }

    fn file(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }
}

#[test]
fn every_subcommand_takes_a_model() {
    let folder = Folder::with(
        &transport()
            .cells("B10", "=1000-SUMPRODUCT(B2:D3,B6:D7)")
            .set("typ", "1"),
    );
    folder
        .run("solve plan.xlsx --sensitivity --paths -o answer.json")
        .exits(0);
    folder.run("verify plan.xlsx answer.json").exits(0);
    for (line, words) in [
        ("plan.xlsx", "maximum 540"),
        ("plan.xlsx --sensitivity", "supply of Leeds (E6)"),
        ("plan.xlsx --sensitivity", "each limit, best first"),
        ("plan.xlsx --sensitivity --arc c6", "Leeds -> Ely (C6)"),
        (
            "plan.xlsx --sensitivity --arc Leeds->Ely",
            "Leeds -> Ely (C6)",
        ),
        ("plan.xlsx --json", r#""cells":[["B6",15],"#),
        ("plan.xlsx --output csv", "Leeds (E6),Bath (B8),15,-8,B6"),
        ("dot plan.xlsx", "Leeds (E6)"),
        ("dot plan.xlsx", "B6: 15/inf"),
        ("report plan.xlsx -o -", "Leeds (E6)"),
    ] {
        let out = folder.run(line).answer();
        assert!(out.contains(words), "{line}: {out}");
    }
}

#[test]
fn a_forged_cell_does_not_verify() {
    let folder = Folder::with(&transport());
    let forged = folder
        .run("plan.xlsx --json")
        .answer()
        .replace(r#"["B6",15]"#, r#"["B6",19]"#);
    fs::write(folder.0.path().join("answer.json"), forged).unwrap();
    folder.run("verify plan.xlsx answer.json").exits(1);
}

#[test]
fn several_models_need_a_sheet_and_a_format_passes_them_over() {
    let second = transport()
        .sheet("Other plan")
        .cells("A1", "1|2\n3|9")
        .maximize("A1", "A1")
        .subject_to("A1 <= B1");
    let folder = Folder::with(&second.sheet("Costs").cells("A1", "1|2\n3|9"));
    folder
        .run("plan.xlsx")
        .exits(2)
        .says("--sheet Model")
        .says("--sheet 'Other plan'");
    assert!(
        folder
            .run("plan.xlsx --sheet model")
            .answer()
            .contains("minimum 460")
    );
    assert!(
        folder
            .run("plan.xlsx --sheet Costs --format matrix")
            .answer()
            .contains("minimum cost 5")
    );
}

#[test]
fn a_model_in_another_kind_of_workbook_is_not_read_as_a_table() {
    let row = |costs: [u32; 2]| {
        let cells = costs.map(|cost| format!(r#"<table-cell value-type="float" value="{cost}"/>"#));
        format!("<table-row>{}</table-row>", cells.concat())
    };
    let sheet = |name| {
        format!(
            r#"<table name="{name}">{}{}</table>"#,
            row([1, 2]),
            row([3, 9])
        )
    };
    let content = format!(
        r#"<spreadsheet>{}{}<named-range name="solver_adj" cell-range-address="$Plan.$A$1:.$B$1"/></spreadsheet>"#,
        sheet("Plan"),
        sheet("Costs")
    );
    let mut workbook = Workbook::new();
    workbook.parts.insert("content.xml".into(), content);
    let folder = Folder::with(&workbook);
    (folder.run("plan.xlsx --sheet plan").exits(2)).says("holds a Solver model");
    folder.run("plan.xlsx --sheet Costs").exits(0);
    folder
        .run("plan.xlsx --sheet Plan --format matrix")
        .exits(0);
}

#[test]
fn a_sheet_is_filled_whatever_the_letter_case_of_its_link() {
    let (mut workbook, list) = (transport(), "xl/_rels/workbook.xml.rels");
    let links = part(&workbook.bytes(), list).replace("sheet0", "Sheet0");
    workbook.parts.insert(list.into(), links);
    let folder = Folder::with(&workbook);
    folder.run("plan.xlsx -o filled.xlsx").exits(0);
    let sheet = part(
        &folder.file("filled.xlsx").unwrap(),
        "xl/worksheets/sheet0.xml",
    );
    assert!(sheet.contains("<v>460</v>"), "{sheet}");
}

#[test]
fn the_copy_has_the_plan_and_its_totals_and_all_else_as_it_was() {
    let mut workbook = transport()
        .cells("J1", "=SQRT(B10) -> 0 | =SQRT(4) -> 2")
        .set("adj", "B6:D7,B20");
    workbook = workbook
        .sheet("Summary")
        .cells("A1", "=Model!B10*Model!B6 -> 0");
    workbook
        .parts
        .insert("xl/charts/chart1.xml".into(), "<chart/>".into());
    let folder = Folder::with(&workbook);
    folder.run("solve plan.xlsx -o filled.xlsx").exits(0);
    let copy = folder.file("filled.xlsx").unwrap();
    for (cell, value) in [
        ("B6", 15.0),
        ("C6", 0.0),
        ("B20", 0.0),
        ("E7", 30.0),
        ("B10", 460.0),
        ("K1", 2.0),
    ] {
        assert_eq!(
            saved_value(&copy, "Model", cell),
            Data::Float(value),
            "{cell}"
        );
    }
    assert_eq!(saved_value(&copy, "Summary", "A1"), Data::Float(6900.0));
    // A stale value would be shown as it is.
    assert!(part(&copy, "xl/worksheets/sheet0.xml").contains("<f>SQRT(B10)</f></c>"));
    assert!(
        part(&copy, "xl/workbook.xml").contains(r#"</definedNames><calcPr fullCalcOnLoad="1"/>"#)
    );
    assert_eq!(part(&copy, "xl/charts/chart1.xml"), "<chart/>");
    assert!(
        folder
            .run("filled.xlsx")
            .answer()
            .contains("optimal already")
    );
}

#[test]
fn no_copy_replaces_the_input_or_lacks_a_plan_or_cannot_be_opened() {
    let folder = Folder::with(&transport());
    folder
        .run("solve plan.xlsx -o plan.xlsx")
        .exits(2)
        .says("it is the input");
    assert_eq!(folder.file("plan.xlsx"), Some(transport().bytes()));

    let folder = Folder::with(&transport().cells("G6", "5"));
    folder
        .run("solve plan.xlsx -o filled.xlsx")
        .exits(1)
        .says("constraints conflict");
    assert_eq!(folder.file("filled.xlsx"), None);

    let mut macros = transport();
    let types = r#"<Types><Override ContentType="application/vnd.ms-excel.sheet.macroEnabled.main+xml"/></Types>"#;
    macros
        .parts
        .insert("[Content_Types].xml".into(), types.into());
    let folder = Folder::with(&macros);
    folder
        .run("solve plan.xlsx -o filled.xlsx")
        .exits(2)
        .says("filled.xlsm");
    folder.run("solve plan.xlsx -o filled.xlsm").exits(0);
}
