//! What a reader tells a person about its file.

use crate::base::{Diagnostic, listed, plural};
use crate::problem::Account;

#[derive(Clone, Default)]
pub(super) struct Notes {
    /// The size and kind of the table, which the clauses follow.
    pub(super) table: String,
    pub(super) clauses: Vec<String>,
    pub(super) account: Account,
}

impl Notes {
    /// For an oddity that leaves the answer right whichever way it was meant.
    pub(super) fn warn(&mut self, row: u32, cause: impl Into<Diagnostic>) {
        let warning = Diagnostic::warning(u64::from(row) + 1, cause);
        self.account.warnings.push(warning);
    }

    /// Leaves out things of a kind, if there are any.
    pub(super) fn leave_out(&mut self, what: &str, names: &[String]) {
        if !names.is_empty() {
            let ending = plural(names.len());
            (self.account.left_out).push(format!("{what}{ending} {}", listed(names.iter())));
        }
    }

    /// How the table was read and what was left out, with the warnings.
    pub(super) fn finish(mut self) -> Account {
        self.account.is_of_a_table = true;
        self.clauses.insert(0, self.table);
        self.account.description = self.clauses.join(", ");
        if !self.account.left_out.is_empty() {
            self.account.description += "; left out: ";
            self.account.description += &listed(self.account.left_out.iter());
        }
        self.account
    }
}
