//! What a reader tells a person about its file.

use std::fmt::Display;
use std::io::Read;

use crate::base::{ParseWarning, listed, plural, quoted};
use crate::parser::Text;
use crate::problem::Account;

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The size and kind of the table, which the clauses follow.
    pub(super) table: String,
    pub(super) clauses: Vec<String>,
    pub(super) left_out: Vec<String>,
    pub(super) account: Account,
}

impl Notes {
    pub(super) fn on(source: &Text<impl Read>, text: &str) -> Self {
        let mut notes = Self::default();
        let guess = source.guess.map(|guess| format!("in {}", guess.name()));
        notes.clauses.extend(guess);
        for sheet in source.sheet.iter().filter(|it| !it.others.is_empty()) {
            let name = quoted(&sheet.name);
            notes.clauses.push(format!("on sheet {name}"));
            notes.name_all("sheet", sheet.others.iter().map(quoted).collect());
        }
        if let Some(at) = (!source.is_ascii).then(|| text.find('\u{fffd}')).flatten() {
            let cause =
                "some bytes are no text in this encoding; `Reading::encoding` names another";
            notes.warn(1 + text[..at].matches('\n').count() as u64, cause);
        }
        notes
    }

    pub(super) fn warn(&mut self, line: impl Into<Option<u64>>, cause: impl Display) {
        self.account.warnings.push(ParseWarning::new(line, cause));
    }

    /// Leaves out something that a person may have meant as data, and so warns too.
    pub(super) fn leave_out(&mut self, line: u64, what: &str, text: &str) {
        self.warn(line, format!("the {what} {} is left out", quoted(text)));
        self.left_out.push(format!("{what} {}", quoted(text)));
    }

    /// Leaves out several things of a kind.
    pub(super) fn name_all(&mut self, what: &str, names: Vec<String>) {
        if let count @ 1.. = names.len() {
            let (ending, names) = (plural(count), listed(names.into_iter()));
            self.left_out.push(format!("{what}{ending} {names}"));
        }
    }

    /// How the table was read and what was left out, with the warnings.
    pub(super) fn finish(mut self) -> Account {
        self.clauses.insert(0, self.table);
        self.account.description = self.clauses.join(", ");
        self.left_out.dedup();
        if !self.left_out.is_empty() {
            let left_out = listed(self.left_out.into_iter());
            self.account.description += &format!("; left out: {left_out}");
        }
        self.account
    }
}
