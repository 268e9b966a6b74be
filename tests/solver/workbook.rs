//! Writes workbooks with a Solver model, and reads their cells back with `calamine`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use queenflow::{Answer, Format, Options, Problem, Question, SavedAnswer, Text};

/// The XML of each cell, by row and column.
type Cells = BTreeMap<(usize, usize), String>;

#[derive(Clone, Default)]
pub struct Workbook {
    sheets: Vec<(String, Cells)>,
    /// By sheet, or `None` for the whole workbook.
    names: BTreeMap<(Option<usize>, String), String>,
    constraints: usize,
    /// Further parts, or others in the place of the usual ones.
    pub parts: BTreeMap<String, String>,
    pub calculation: &'static str,
}

/// From 0.
pub fn address(row: usize, column: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    match column / 26 {
        0 => format!("{}{}", letter(column), row + 1),
        first => format!("{}{}{}", letter(first - 1), letter(column % 26), row + 1),
    }
}

fn position(address: &str) -> (usize, usize) {
    let (letters, digits) = address.split_at(address.find(char::is_numeric).unwrap());
    let column = (letters.bytes()).fold(0, |sum, letter| 26 * sum + usize::from(letter - b'A') + 1);
    (digits.parse::<usize>().unwrap() - 1, column - 1)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// `B4:E6` as a name holds it, with `$`. Other text stays as it is.
fn anchored(formula: &str) -> String {
    let pieces = formula.split_inclusive([':', ',', '!', '+', '-', '*', '/', '(', ')']);
    let anchor = |piece: &str| match piece.find(char::is_numeric) {
        Some(row @ 1..=3) if piece[..row].bytes().all(|mark| mark.is_ascii_uppercase()) => {
            format!("${}${}", &piece[..row], &piece[row..])
        }
        _ => piece.to_owned(),
    };
    pieces.map(anchor).collect()
}

impl Workbook {
    pub fn new() -> Self {
        Self::default().sheet("Model")
    }

    /// Adds a sheet, on which all that follows is put.
    pub fn sheet(mut self, name: &str) -> Self {
        self.sheets.push((name.to_owned(), BTreeMap::new()));
        self.constraints = 0;
        self
    }

    /// Puts lines of cells, separated by `|`, from `corner` on. `=A1 -> 5` is a formula with its
    /// saved value, `{=A1}` an array formula, and `<f ...` or `<v ...` raw XML.
    pub fn cells(mut self, corner: &str, lines: &str) -> Self {
        let (top, left) = position(corner);
        for (row, line) in (top..).zip(lines.lines()) {
            for (column, text) in (left..).zip(line.split('|').map(str::trim)) {
                let place = address(row, column);
                let (kind, content) = match text.split_once(" -> ").unwrap_or((text, "")) {
                    ("", _) => {
                        self.sheets.last_mut().unwrap().1.remove(&(row, column));
                        continue;
                    }
                    _ if text.starts_with("<f") || text.starts_with("<v") => ("n", text.to_owned()),
                    (formula, saved) if formula.len() > 1 && formula.starts_with('=') => (
                        "n",
                        format!("<f>{}</f><v>{saved}</v>", escaped(&formula[1..])),
                    ),
                    _ if text.starts_with("{=") => {
                        let formula = escaped(&text[2..text.len() - 1]);
                        ("n", format!(r#"<f t="array" ref="{place}">{formula}</f>"#))
                    }
                    _ if text.starts_with('#') => ("e", format!("<v>{text}</v>")),
                    _ if text.parse::<f64>().is_ok() => ("n", format!("<v>{text}</v>")),
                    _ => (
                        "inlineStr",
                        format!("<is><t>{}</t></is>", escaped(text.trim_start_matches('\''))),
                    ),
                };
                let cell = format!(r#"<c r="{place}" t="{kind}">{content}</c>"#);
                self.sheets
                    .last_mut()
                    .unwrap()
                    .1
                    .insert((row, column), cell);
            }
        }
        self
    }

    /// A name for the whole workbook.
    pub fn name(mut self, name: &str, formula: &str) -> Self {
        self.names
            .insert((None, name.to_owned()), anchored(formula));
        self
    }

    /// Sets `solver_KEY`, or with no value removes it.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        let name = (Some(self.sheets.len() - 1), format!("solver_{key}"));
        match value {
            "" => self.names.remove(&name),
            _ => self.names.insert(name, anchored(value)),
        };
        self
    }

    pub fn minimize(self, objective: &str, changing: &str) -> Self {
        (self.set("opt", objective).set("adj", changing))
            .set("typ", "2")
            .set("neg", "1")
    }

    pub fn maximize(self, objective: &str, changing: &str) -> Self {
        self.minimize(objective, changing).set("typ", "1")
    }

    /// Adds `F9:F11 <= H9:H11`, `B9:E11 int`, and the like.
    pub fn subject_to(mut self, constraint: &str) -> Self {
        let words = Vec::from_iter(constraint.split(' '));
        let relation = ["<=", "=", ">=", "int", "bin", "dif"]
            .iter()
            .position(|sign| *sign == words[1]);
        self.constraints += 1;
        let number = self.constraints;
        self.set(&format!("lhs{number}"), words[0])
            .set(
                &format!("rel{number}"),
                &(relation.unwrap() + 1).to_string(),
            )
            .set(&format!("rhs{number}"), words.get(2).unwrap_or(&"integer"))
            .set("num", &number.to_string())
    }

    pub fn bytes(&self) -> Vec<u8> {
        const SPACE: &str = "http://schemas.openxmlformats.org";
        let link = |id: usize, kind: &str, target: &str| {
            format!(
                r#"<Relationship Id="r{id}" Type="{SPACE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
            )
        };
        let (mut parts, mut sheets, mut links) = (BTreeMap::new(), String::new(), String::new());
        for (index, (name, cells)) in self.sheets.iter().enumerate() {
            sheets += &format!(
                r#"<sheet name="{}" sheetId="{}" r:id="r{index}"/>"#,
                escaped(name),
                index + 1
            );
            links += &link(index, "worksheet", &format!("worksheets/sheet{index}.xml"));
            let mut rows = String::new();
            for row in Vec::from_iter(cells).chunk_by(|one, other| one.0.0 == other.0.0) {
                let cells = String::from_iter(row.iter().map(|cell| cell.1.as_str()));
                rows += &format!(r#"<row r="{}">{cells}</row>"#, row[0].0.0 + 1);
            }
            let sheet = format!(
                r#"<worksheet xmlns="{SPACE}/spreadsheetml/2006/main"><sheetData>{rows}</sheetData></worksheet>"#
            );
            parts.insert(format!("xl/worksheets/sheet{index}.xml"), sheet);
        }
        let names = String::from_iter(self.names.iter().map(|((sheet, name), formula)| {
            let scope = sheet.map_or(String::new(), |sheet| {
                format!(r#" localSheetId="{sheet}" hidden="1""#)
            });
            format!(
                r#"<definedName name="{name}"{scope}>{}</definedName>"#,
                escaped(formula)
            )
        }));
        let main = format!(
            r#"<workbook xmlns="{SPACE}/spreadsheetml/2006/main" xmlns:r="{SPACE}/officeDocument/2006/relationships"><sheets>{sheets}</sheets><definedNames>{names}</definedNames>{}</workbook>"#,
            self.calculation
        );
        parts.insert("xl/workbook.xml".into(), main);
        for (part, links) in [
            ("_rels/.rels", link(0, "officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", links),
        ] {
            parts.insert(
                part.into(),
                format!("<Relationships>{links}</Relationships>"),
            );
        }
        parts.extend(self.parts.clone());
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in parts {
            let options = zip::write::SimpleFileOptions::DEFAULT
                .compression_method(zip::CompressionMethod::Stored);
            archive.start_file(name, options).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    /// The answer, whose saved form has been verified; or the message.
    pub fn ask(&self, question: &Question) -> Result<Answer, String> {
        let bytes = self.bytes();
        let mut text = Text::with_reading(&bytes[..], &question.reading);
        assert_eq!(Format::detect(&mut text, question).unwrap(), Format::Solver);
        let problem =
            Problem::read(text, Format::Solver, question).map_err(|error| error.to_string())?;
        let answer = problem
            .solve(&Options::new())
            .map_err(|error| error.to_string())?;
        let mut json = Vec::new();
        answer.write_json(&mut json).unwrap();
        problem
            .verify(&SavedAnswer::read_all(Text::new(&json[..])).unwrap()[0])
            .unwrap();
        Ok(answer)
    }

    #[track_caller]
    pub fn answer(&self) -> Answer {
        self.ask(&Question::default()).unwrap()
    }

    #[track_caller]
    pub fn comes_to(&self, objective: &str) {
        let answer = self.answer();
        let found = answer.objective().map(|value| value.to_string());
        assert_eq!(
            found.unwrap_or(answer.status().to_string()),
            objective,
            "{}",
            self.summary()
        );
    }

    #[track_caller]
    pub fn summary(&self) -> String {
        let mut text = Vec::new();
        self.answer().write_summary(&mut text, usize::MAX).unwrap();
        String::from_utf8(text).unwrap()
    }

    /// Asserts that the answer for a person holds `words`.
    #[track_caller]
    pub fn tells(&self, words: &str) -> &Self {
        let summary = self.summary();
        assert!(summary.contains(words), "no {words:?} in {summary}");
        self
    }

    #[track_caller]
    pub fn is_refused(&self, words: &str) {
        let message = self
            .ask(&Question::default())
            .map(|answer| answer.objective())
            .unwrap_err();
        assert!(message.contains(words), "no {words:?} in {message}");
    }
}

/// The value that `cell` shows without being computed anew.
pub fn saved_value(file: &[u8], sheet: &str, cell: &str) -> Data {
    let cells = Xlsx::new(Cursor::new(file))
        .unwrap()
        .worksheet_range(sheet)
        .unwrap();
    let (row, column) = position(cell);
    cells
        .get_value((row as u32, column as u32))
        .cloned()
        .unwrap_or_default()
}

pub fn part(file: &[u8], name: &str) -> String {
    let (mut archive, mut text) = (
        zip::ZipArchive::new(Cursor::new(file)).unwrap(),
        String::new(),
    );
    archive
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}
