//! Gives the columns of a list their roles, and accounts for those that have none.

use super::List;
use crate::base::{Diagnostic, Setting, message, quoted};
use crate::parser::sheet::{EARLY, Numeral};
use crate::parser::table::Result;
use crate::parser::table::headers::{Vocabulary, candidates, is_named, is_same, key_of};
use crate::parser::table::matrix::counts_up;
use crate::parser::table::words::{AMOUNTS, has_word, shows_no_part};
use crate::problem::Role;

impl List<'_> {
    /// The setting that gives each column its role.
    pub(crate) fn naming(&self, roles: &[(Role, u32)]) -> Setting {
        let named = roles
            .iter()
            .map(|&(role, column)| format!("{role}={}", key_of(&self.titles, column)));
        Setting::COLUMNS.to(Vec::from_iter(named).join(","))
    }

    pub(super) fn offer(&self, cause: Diagnostic, role: Role, column: u32) -> Diagnostic {
        let title = self.title(column);
        let purpose = match role {
            Role::Ignore => format!("To leave column {title} out"),
            Role::From | Role::To => format!("To go {role} the nodes in column {title}"),
            _ => format!("To take the {role} from column {title}"),
        };
        cause.with_remedy(purpose, vec![self.naming(&[(role, column)])])
    }

    pub(super) fn is_named(&self, role: Role, column: u32) -> bool {
        is_named(
            self.table.reading(),
            role,
            &self.titles[column as usize],
            column,
        )
    }

    /// The column of each role. A second that could hold its numbers stops the run.
    pub(super) fn columns(&self, roles: &[Vocabulary]) -> Result<Vec<Option<u32>>> {
        let found = candidates(&self.titles, roles, self.table.reading());
        let mut columns = Vec::new();
        for (mut rivals, &Vocabulary { role, .. }) in found.into_iter().zip(roles) {
            let is_name = matches!(role, Role::From | Role::To | Role::Node | Role::Group);
            // "Currency of price" is no rival.
            if !is_name && rivals.iter().any(|rival| self.has_numbers(rival.column)) {
                let best = rivals[0];
                rivals.retain(|rival| *rival == best || self.has_numbers(rival.column));
            }
            if let [best, second, ..] = rivals[..]
                && (best.rank == second.rank || !is_name && self.has_numbers(second.column))
            {
                let (first, other) = (self.title(best.column), self.title(second.column));
                let cause = self
                    .fault(format!("both {first} and {other} could be the {role}"))
                    .at_column(u64::from(second.column) + 1);
                let cause = rivals
                    .iter()
                    .fold(cause, |cause, rival| self.offer(cause, role, rival.column));
                self.table.doubt(cause)?;
            }
            columns.push(rivals.first().map(|best| best.column));
        }
        Ok(columns)
    }

    /// The filled columns that are not `taken`, without the row numbers of R and pandas.
    pub(crate) fn spare(&self, taken: &[Option<u32>]) -> Vec<u32> {
        let left = self.early.iter().map(|row| row.lead().0).min().unwrap_or(0);
        let is_filled = |&column: &u32| self.early.iter().any(|row| !row.cell(column).is_empty());
        let columns = (left..self.titles.len() as u32).take(EARLY);
        let mut filled = Vec::from_iter(
            columns
                .filter(is_filled)
                .filter(|&column| !self.is_named(Role::Ignore, column)),
        );
        let is_index = |column: u32| match &*self.titles[column as usize] {
            "" | "Unnamed: 0" | "id" => self.has_numbers(column),
            title => title == "Timestamp",
        };
        while filled.len() > 3 && is_index(filled[0]) {
            filled.remove(0);
        }
        filled.retain(|&column| !taken.contains(&Some(column)));
        filled
    }

    /// The columns of numbers that have no role, and whose headers do not show that they need none.
    /// One that lost to another for any of `roles` is not among them.
    pub(super) fn unread(&self, taken: &[Option<u32>], roles: &[Vocabulary]) -> Vec<u32> {
        let usual = candidates(&self.titles, roles, &Default::default()).concat();
        let is_unread = |&column: &u32| {
            let title = &self.titles[column as usize];
            let is_first = column == self.early[0].lead().0;
            let counts = || {
                counts_up(&Vec::from_iter(
                    self.early.iter().map(|row| row.cell(column)),
                ))
            };
            let is_index = title.is_empty() && (is_first || counts())
                || is_first && self.header.is_some() && self.early.len() > 3 && counts();
            let has_lost = usual.iter().any(|rival| rival.column == column);
            self.has_numbers(column) && !shows_no_part(title) && !is_index && !has_lost
        };
        self.spare(taken).into_iter().filter(is_unread).collect()
    }

    /// Stops for the first of the `unread` columns, which could play any of the `open` roles.
    pub(super) fn doubt_unread(&self, unread: &[u32], open: &[Role]) -> Result<()> {
        let Some(&first) = unread.first() else {
            return Ok(());
        };
        let mut cause = self.fault(format!(
            "nothing says what the numbers in column {} are",
            self.title(first)
        ));
        let pairings = open
            .iter()
            .flat_map(|&role| unread.iter().map(move |&column| (role, column)));
        // Beyond an empty column stands another table.
        let is_apart = |column: u32| {
            (self.early[0].lead().0..column).any(|left| {
                self.titles[left as usize].is_empty()
                    && self.early.iter().all(|row| row.cell(left).is_empty())
            })
        };
        for (role, column) in pairings.filter(|&(_, column)| !is_apart(column)).take(3) {
            cause = self.offer(cause, role, column);
        }
        let all = Vec::from_iter(unread.iter().map(|&column| (Role::Ignore, column)));
        self.table.doubt(match unread {
            [_] => self.offer(cause, Role::Ignore, first),
            _ => cause.with_remedy("To leave all such columns out", vec![self.naming(&all)]),
        })
    }

    /// Stops if two `unread` columns could hold the supply of each row's first name, and the demand
    /// of its second.
    pub(super) fn doubt_amounts(&self, unread: &[u32]) -> Result<()> {
        let headed = AMOUNTS.map(|known| {
            unread
                .iter()
                .copied()
                .find(|&column| has_word(&self.titles[column as usize], known))
        });
        let [Some(supply), Some(demand)] = headed else {
            return Ok(());
        };
        if supply == demand || self.early.iter().any(|row| row.cell(supply).is_empty()) {
            return Ok(());
        }
        let (first, second) = (self.title(supply), self.title(demand));
        let cause = self.fault(format!(
            "nothing says whose amounts the columns {first} and {second} hold"
        ));
        let both = |roles: [Role; 2]| vec![self.naming(&[(roles[0], supply), (roles[1], demand)])];
        let cause = cause.with_remedy(
            "To give each row's origin its supply, and its destination its demand",
            both([Role::Supply, Role::Demand]),
        );
        Ok(self
            .table
            .reading()
            .doubt(cause.with_remedy("To leave them out", both([Role::Ignore; 2])))?)
    }

    /// Stops if a column that says which currency or unit a row is in names two.
    pub(super) fn doubt_column_of_units(&self, taken: &[Option<u32>]) -> Result<()> {
        let heads_units =
            |&column: &u32| has_word(&self.titles[column as usize], "currency unit units uom");
        for column in self.spare(taken).into_iter().filter(heads_units) {
            let rows = self.table.rows().filter(|row| row.index >= self.start);
            let mut units = rows
                .map(|row| (row, row.cell(column)))
                .filter(|cell| Numeral::is_unit(cell.1));
            let first = units.next().map_or("", |cell| cell.1);
            if let Some((row, second)) =
                units.find(|cell| !is_same(cell.1, first) && !Numeral::is_same_unit(cell.1, first))
            {
                let cause = message!(
                    "the rows are in {} and in {}; write all in one",
                    quoted(first),
                    quoted(second)
                );
                let cause = self.offer(
                    self.table.sheet.fault(row.address(column), cause),
                    Role::Ignore,
                    column,
                );
                self.table.reading().doubt(cause)?;
            }
        }
        Ok(())
    }
}
