//! The sheets of a problem's file, and the other files that its places name.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use super::headers::is_same;
use super::notes::Notes;
use super::{Result, Stop};
use crate::base::{Diagnostic, Range, Setting, listed, message, quoted, split_sheet};
use crate::parser::Text;
use crate::parser::sheet::{EVERYTHING, Sheet, has_number, is_number};
use crate::parser::text::Loaded;
use crate::problem::{Hidden, Question, Reading, suggestion};

/// The most that a saved answer is made to hold of a sheet in another workbook.
const MOST_COPIED_BYTES: usize = 512 << 20;

pub(super) struct Book<'a> {
    /// A text file is one sheet with no name.
    sheets: Vec<Sheet<'a>>,
    is_visible: Vec<bool>,
    defined_names: &'a [(String, String)],
    /// The name and the text of each file that a place names.
    files: Vec<(String, String)>,
    other_sheets: Vec<Sheet<'a>>,
    /// The sheet that was asked for, and whether that was for this file alone.
    wanted: Option<(String, bool)>,
    is_rounded: bool,
    /// What there is to say of the encoding.
    notes: Notes,
}

impl<'a> Book<'a> {
    /// Reads to the end of `text`, and consumes nothing.
    pub(super) fn open(text: &'a mut Text, reading: &'a Reading) -> Result<Self, Diagnostic> {
        let mut book = Self::open_alone(text, reading, true)?;
        for (_, place) in &reading.cells {
            if book.range_at(place).is_none() && !book.files.iter().any(|file| file.0 == *place) {
                let recorded = reading.files.iter().find(|file| file.0 == *place);
                let text = recorded
                    .map_or_else(|| text_of_file(place, reading), |file| Ok(file.1.clone()))?;
                book.other_sheets.push(Sheet::of_file(place, &text)?);
                book.files.push((place.clone(), text));
            }
        }
        Ok(book)
    }

    /// Without the other files. Unless it `needs_one` sheet only, all are read.
    pub(super) fn open_alone(
        text: &'a mut Text,
        reading: &Reading,
        needs_one: bool,
    ) -> Result<Self, Diagnostic> {
        reading.check()?;
        let own = text.reading();
        let wanted = (own.sheet.clone().map(|sheet| (sheet, own.is_sheet_of_file)))
            .or(reading.sheet.clone().map(|sheet| (sheet, false)));
        let is_encoding_stated = own.encoding.is_some();
        let only = wanted
            .as_ref()
            .filter(|wanted| reading.cells.is_empty() && (needs_one || wanted.1))
            .map(|wanted| wanted.0.as_str());
        let mut book = Self {
            sheets: Vec::new(),
            is_visible: Vec::new(),
            defined_names: &[],
            files: Vec::new(),
            other_sheets: Vec::new(),
            wanted: None,
            is_rounded: false,
            notes: Notes::default(),
        };
        match text.load(only, reading.is_saved && !reading.fifteen_digits)? {
            Loaded::Text(whole, guess) => {
                book.notes
                    .clauses
                    .extend(guess.map(|encoding| format!("in {encoding}")));
                if let Some(start) = memchr::memmem::find(whole.as_bytes(), "\u{fffd}".as_bytes()) {
                    let row = whole[..start].matches('\n').count() as u32;
                    let cause = message!(
                        "some bytes do not fit the encoding, so two names may look the same; {} names it",
                        Setting::ENCODING
                    );
                    let stop = Diagnostic::from(cause.clone()).on_line(Some(u64::from(row) + 1));
                    if !is_encoding_stated {
                        let remedy = |label: &str| vec![Setting::ENCODING.to(label)];
                        reading.doubt(
                            stop.with_remedy("To read it as Western text", remedy("windows-1252"))
                                .with_remedy("To read it as UTF-8 all the same", remedy("utf-8")),
                        )?;
                    }
                    book.notes.warn(row, cause);
                }
                book.sheets.push(Sheet::of_text(whole)?);
                book.is_visible.push(true);
            }
            Loaded::Workbook(workbook) => {
                for sheet in &workbook.sheets {
                    let cells = match reading.hidden {
                        Some(Hidden::Skip) => Cow::Owned(sheet.cells.visible()),
                        _ => Cow::Borrowed(&sheet.cells),
                    };
                    book.sheets.push(Sheet::of_stored(&sheet.name, cells));
                    book.is_visible.push(sheet.is_visible);
                }
                (book.defined_names, book.is_rounded) = (&workbook.names, workbook.is_rounded);
            }
        }
        book.wanted = wanted;
        Ok(book)
    }

    /// Only from an `.xlsx` or `.xlsm` file is a Solver model read, and its table may not be all of it.
    pub(super) fn doubt_model(&self, reading: &Reading) -> Result<(), Stop> {
        let is_meant = |cells: &str| {
            let home = split_sheet(cells.split_inclusive('!').next().unwrap_or_default()).0;
            (reading.sheet.as_ref())
                .is_none_or(|sheet| home.is_some_and(|home| is_same(&home, sheet)))
        };
        let is_model =
            |(name, cells): &(String, String)| is_same(name, "solver_adj") && is_meant(cells);
        match reading.cells.is_empty() && self.defined_names.iter().any(is_model) {
            true => reading
                .doubt("the workbook holds a Solver model; save it as .xlsx to solve that")
                .map_err(Stop::of_layout),
            false => Ok(()),
        }
    }

    fn is_workbook(&self) -> bool {
        self.sheets
            .first()
            .is_none_or(|sheet| !sheet.name.is_empty())
    }

    fn sheet_named(&self, name: &str) -> Result<&Sheet<'a>, Diagnostic> {
        let found = self.sheets.iter().find(|sheet| is_same(sheet.name, name));
        found.ok_or_else(|| {
            let names = Vec::from_iter(self.sheets.iter().map(|sheet| sheet.name.to_owned()));
            let (all, hint) = (listed(names.iter().map(quoted)), suggestion(&names, name));
            match self.is_workbook() {
                true => message!("there is no sheet {}, only {all}{}", quoted(name), hint).into(),
                false => message!("{} needs a workbook, and this is text", Setting::SHEET).into(),
            }
        })
    }

    /// The visible sheets that hold a number, or failing those two cells in a row, or failing
    /// those anything.
    fn sheets_with_tables(&self) -> Vec<&Sheet<'a>> {
        let visible = self
            .sheets
            .iter()
            .zip(&self.is_visible)
            .filter(|sheet| *sheet.1);
        let mut sheets = Vec::from_iter(visible.map(|sheet| sheet.0));
        narrow(&mut sheets, &|sheet| {
            sheet.rows(EVERYTHING).next().is_some()
        });
        narrow(&mut sheets, &|sheet| {
            sheet
                .rows(EVERYTHING)
                .any(|row| has_number(row) || row.filled().nth(1).is_some())
        });
        sheets
    }

    /// The sheet that was asked for, or else the only one with a table.
    pub(super) fn main_sheet(&self, question: &Question) -> Result<&Sheet<'a>> {
        let may_be_for_a_side_table = question.supplies.is_some() || question.quotas.is_some();
        match &self.wanted {
            Some((_, false)) if !self.is_workbook() && may_be_for_a_side_table => {}
            Some((name, _)) => return Ok(self.sheet_named(name)?),
            None => {}
        }
        let mut sheets = self.sheets_with_tables();
        if question.reading.is_saved {
            narrow(&mut sheets, &|sheet| {
                sheet
                    .rows(EVERYTHING)
                    .any(|row| row.filled().nth(1).is_some())
            });
        }
        match sheets[..] {
            [] => Err("the workbook shows no sheet".into()),
            [sheet] => Ok(sheet),
            _ if sheets[0].rows(EVERYTHING).next().is_none() => Err("the workbook is empty".into()),
            _ => {
                let names = listed(sheets.iter().map(|sheet| quoted(sheet.name)));
                let cause = message!(
                    "the sheets {names} each hold a table; {} chooses one",
                    Setting::SHEET
                );
                Err(Stop::of_layout(cause))
            }
        }
    }

    /// The sheet of a side table: the one named with its file, or else the only one that `fits`.
    /// A sheet that was asked for in general may be meant for the problem's own file.
    pub(super) fn side_sheet(
        &self,
        fits: &dyn Fn(&Sheet) -> bool,
    ) -> Result<&Sheet<'a>, Diagnostic> {
        if let Some((name, true)) = &self.wanted {
            return self.sheet_named(name);
        }
        let mut sheets = self.sheets_with_tables();
        let wanted = self
            .wanted
            .as_ref()
            .and_then(|wanted| self.sheet_named(&wanted.0).ok());
        sheets
            .extend(wanted.filter(|wanted| !sheets.iter().any(|sheet| sheet.name == wanted.name)));
        narrow(&mut sheets, fits);
        narrow(&mut sheets, &|sheet| {
            wanted.is_some_and(|wanted| wanted.name == sheet.name)
        });
        match sheets[..] {
            [] => Err("the workbook shows no sheet".into()),
            [sheet] => Ok(sheet),
            _ => {
                let names = listed(sheets.iter().map(|sheet| quoted(sheet.name)));
                Err(format!("the sheets {names} could each hold this table; name each that does as FILE:SHEET").into())
            }
        }
    }

    /// The name of the sheet, if it has one, and the range of `place`, unless that is a file.
    fn range_at(&self, place: &str) -> Option<(Option<String>, Range)> {
        let parse = |reference: &str| {
            let (sheet, range) = split_sheet(reference.trim());
            Some((sheet, Range::parse(range.trim())?))
        };
        let defined = self
            .defined_names
            .iter()
            .filter(|(name, _)| is_same(name, place));
        let mut defined = Vec::from_iter(defined.filter_map(|(_, reference)| parse(reference)));
        // Each sheet may have a name of its own.
        if let (Some((wanted, _)), 2..) = (&self.wanted, defined.len()) {
            defined.retain(|(sheet, _)| sheet.as_ref().is_some_and(|sheet| is_same(sheet, wanted)));
        }
        match defined.len() {
            1 => defined.pop(),
            _ => parse(place),
        }
    }

    /// The sheet and the range of `place`.
    pub(super) fn find(&self, place: &str, question: &Question) -> Result<(&Sheet<'a>, Range)> {
        Ok(match self.range_at(place) {
            Some((Some(sheet), range)) => (self.sheet_named(&sheet)?, range),
            Some((None, range)) => (self.main_sheet(question)?, range),
            None => {
                let file = self.other_sheets.iter().find(|sheet| sheet.name == place);
                (
                    file.expect("each place that is no range was opened"),
                    EVERYTHING,
                )
            }
        })
    }

    /// How a place names `range` of `sheet`.
    pub(super) fn place(&self, sheet: &Sheet, range: Range) -> String {
        match self.wanted.is_none() && self.sheets_with_tables().len() > 1 {
            true => format!("{}!{range}", sheet.name),
            false => range.to_string(),
        }
    }

    /// The sheets on which the problem may stand.
    pub(super) fn candidates(&self) -> Vec<&Sheet<'a>> {
        let wanted = self
            .wanted
            .as_ref()
            .and_then(|wanted| self.sheet_named(&wanted.0).ok());
        wanted.map_or_else(|| self.sheets_with_tables(), |sheet| vec![sheet])
    }

    /// Starts the notes on a problem that is read from the sheets `used`.
    pub(super) fn notes(&self, used: &[&str]) -> Notes {
        let mut notes = self.notes.clone();
        let (read, unread): (Vec<_>, Vec<_>) = self
            .sheets
            .iter()
            .partition(|sheet| used.contains(&sheet.name));
        let names = |sheets: &[&Sheet]| {
            Vec::from_iter(sheets.iter().map(|sheet| quoted(sheet.name).to_string()))
        };
        if self.is_workbook() && !unread.is_empty() {
            notes
                .clauses
                .push(format!("on sheet {}", listed(names(&read).iter())));
            notes.leave_out("sheet", &names(&unread));
        }
        notes
    }

    /// The question with all that a saved answer needs to read these cells again.
    pub(super) fn recorded<'b>(&self, question: &'b Question) -> Cow<'b, Question> {
        let mut question = Cow::Borrowed(question);
        if self.is_rounded || !self.files.is_empty() {
            let reading = &mut question.to_mut().reading;
            (reading.fifteen_digits, reading.files) = (self.is_rounded, self.files.clone());
        }
        question
    }
}

/// Keeps the sheets that pass, unless none does.
fn narrow(sheets: &mut Vec<&Sheet>, passes: &dyn Fn(&Sheet) -> bool) {
    if sheets.len() > 1 && sheets.iter().any(|sheet| passes(sheet)) {
        sheets.retain(|sheet| passes(sheet));
    }
}

/// Stops if a filled cell of `range` is hidden, and the reading does not say what to do with it.
pub(super) fn doubt_hidden(
    sheet: &Sheet,
    range: Range,
    reading: &Reading,
) -> Result<(), Diagnostic> {
    match reading
        .hidden
        .is_none()
        .then(|| sheet.first_hidden(range))
        .flatten()
    {
        Some(address) => reading.doubt(with_hidden_remedies(
            sheet.fault(address, "it is hidden or filtered out"),
        )),
        None => Ok(()),
    }
}

pub(super) fn with_hidden_remedies(cause: Diagnostic) -> Diagnostic {
    (cause.with_remedy("To leave all such cells out", vec![Hidden::Skip.setting()]))
        .with_remedy("To read them too", vec![Hidden::Keep.setting()])
}

/// The table in the file that `place` names, as text that a saved answer can hold.
fn text_of_file(place: &str, reading: &Reading) -> Result<String, Diagnostic> {
    let unknown = |why: String| {
        let cause = message!(
            "{} names {}, which is no range such as B4:E6, no defined name of one range, and no file{why}",
            Setting::CELLS,
            quoted(place)
        );
        Diagnostic::from(cause)
    };
    // An answer does not get to choose which files are opened.
    if reading.is_recorded {
        return Err(unknown(" that the answer records".into()));
    }
    let (path, own) = reading.locate(Path::new(place));
    let file = File::open(path).map_err(|error| unknown(format!(" that opens: {error}")))?;
    let mut text = Text::with_reading(file, &own);
    let copy = |text: &mut Text| {
        if let Loaded::Text(whole, _) = text.load(None, false)? {
            return Ok(whole.to_owned());
        }
        let book = Book::open_alone(text, reading, false)?;
        let sheet = book.side_sheet(&|_| true)?;
        doubt_hidden(sheet, EVERYTHING, reading)?;
        with_tabs(sheet)
    };
    copy(&mut text).map_err(|cause| cause.in_file(place))
}

fn with_tabs(sheet: &Sheet) -> Result<String, Diagnostic> {
    let mut text = String::from("sep=\t\n");
    for row in sheet.rows(EVERYTHING) {
        let mut tabs = 0;
        for (column, cell) in row.filled() {
            let quote = if is_number(cell) { "" } else { "\"" };
            text.extend([&"\t".repeat((column - tabs) as usize), quote, cell, quote]);
            tabs = column;
        }
        text.push('\n');
        if text.len() > MOST_COPIED_BYTES {
            return Err(format!(
                "as text, the sheet is past the limit of {} MiB",
                MOST_COPIED_BYTES >> 20
            )
            .into());
        }
    }
    Ok(text)
}
