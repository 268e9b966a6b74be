//! What a reader tells a person about its file.

use super::Numbers;
use crate::base::{Diagnostic, Setting, listed, message, plural, quoted};
use crate::parser::{Text, contents::Contents, contents::Kind};
use crate::problem::{Account, Names};

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The size and kind of the table, which the clauses follow.
    pub(super) table: String,
    pub(super) clauses: Vec<String>,
    pub(super) left_out: Vec<String>,
    pub(super) account: Account,
}

impl Notes {
    pub(super) fn on(source: &Text<'_>, text: &str) -> Self {
        let mut notes = Self::default();
        (notes.clauses).extend(source.guess.map(|it| format!("in {}", it.name())));
        for sheet in source.sheet.iter().filter(|it| !it.others.is_empty()) {
            (notes.clauses).push(format!("on sheet {}", quoted(&sheet.name)));
            notes.name_all("sheet", sheet.others.iter().map(quoted).collect());
        }
        if let Some(at) = (!source.is_ascii).then(|| text.find('\u{fffd}')).flatten() {
            let cause = message!(
                "some bytes do not fit this encoding; {} names another",
                Setting::ENCODING
            );
            notes.warn(1 + text[..at].matches('\n').count() as u64, cause);
        }
        notes
    }

    pub(super) fn warn(&mut self, line: impl Into<Option<u64>>, cause: impl Into<Diagnostic>) {
        self.account.warnings.push(Diagnostic::warning(line, cause));
    }

    /// Leaves out something that a person may have meant as data, and so warns too.
    pub(super) fn leave_out(&mut self, line: u64, what: &str, text: &str) {
        self.warn(line, format!("the {what} {} is left out", quoted(text)));
        self.left_out.push(format!("{what} {}", quoted(text)));
    }

    /// Leaves out several things of a kind.
    pub(super) fn name_all(&mut self, what: &str, names: Vec<impl ToString>) {
        if let count @ 1.. = names.len() {
            let (ending, names) = (plural(count), listed(names.into_iter()));
            self.left_out.push(format!("{what}{ending} {names}"));
        }
    }

    /// How the table was read and what was left out, with the warnings.
    pub(super) fn finish(mut self) -> Account {
        let joint = self.left_out.first().map_or("", |_| "; left out: ");
        let reading = [vec![self.table], self.clauses].concat().join(", ");
        self.account.description = reading + joint + &listed(self.left_out.iter());
        self.account.left_out = self.left_out;
        self.account
    }

    pub(super) fn contents(mut self, numbers: Numbers, names: Names, kind: Kind) -> Contents {
        if let [first, second, ..] = numbers.currencies[..] {
            let mix = format!("{first} and {second}");
            self.warn(None, format!("the numbers mix {mix}, which count as equal"));
            self.clauses.push(format!("{mix} taken as equal"));
        }
        Contents {
            draft: numbers.draft,
            names,
            kind,
            account: self.finish(),
        }
    }
}
