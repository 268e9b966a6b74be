//! What a reader tells a person about its file.

use std::io::Read;

use crate::base::{ParseWarning, listed, plural, quoted};
use crate::parser::Text;
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::Draft;
use crate::problem::Names;

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// Clauses that follow the kind of table.
    pub(super) clauses: Vec<String>,
    pub(super) left_out: Vec<String>,
    pub(super) warnings: Vec<ParseWarning>,
    pub(super) nouns: [Option<String>; 2],
}

impl Notes {
    pub(super) fn on(source: &Text<impl Read>, text: &str) -> Self {
        let mut notes = Self::default();
        notes
            .clauses
            .extend(source.guess.map(|guess| format!("in {}", guess.name())));
        if let Some(sheet) = source
            .sheet
            .as_ref()
            .filter(|sheet| !sheet.others.is_empty())
        {
            notes
                .clauses
                .push(format!("on sheet {}", quoted(&sheet.name)));
            notes.name_all("sheet", sheet.others.iter().map(quoted).collect());
        }
        if let Some(at) = memchr::memmem::find(text.as_bytes(), "\u{fffd}".as_bytes()) {
            let cause =
                "some bytes are no text in this encoding; `Reading::encoding` names another";
            notes.warn(1 + text[..at].matches('\n').count() as u64, cause);
        }
        notes
    }

    pub(super) fn warn(&mut self, line: impl Into<Option<u64>>, cause: impl std::fmt::Display) {
        self.warnings.push(ParseWarning::new(line, cause));
    }

    /// Leaves out something that a person may have meant as data, and so warns too.
    pub(super) fn leave_out(&mut self, line: u64, what: &str, text: &str) {
        self.warn(line, format!("the {what} {} is left out", quoted(text)));
        self.left_out.push(format!("{what} {}", quoted(text)));
    }

    /// Leaves out several things of a kind.
    pub(super) fn name_all(&mut self, what: &str, names: Vec<String>) {
        if !names.is_empty() {
            let ending = plural(names.len());
            self.left_out
                .push(format!("{what}{ending} {}", listed(names.into_iter())));
        }
    }

    /// How the `table` was read and what was left out, and the warnings.
    pub(super) fn describe(mut self, table: String) -> (String, Vec<ParseWarning>) {
        self.clauses.insert(0, table);
        let mut description = self.clauses.join(", ");
        self.left_out.dedup();
        if !self.left_out.is_empty() {
            description += &format!("; left out: {}", listed(self.left_out.into_iter()));
        }
        (description, self.warnings)
    }

    pub(super) fn finish(
        mut self,
        table: String,
        draft: Draft,
        names: Names,
        kind: Kind,
    ) -> Contents {
        let nouns = std::mem::take(&mut self.nouns);
        let (description, warnings) = self.describe(table);
        Contents {
            draft,
            names,
            kind,
            description,
            nouns,
            warnings,
        }
    }
}
