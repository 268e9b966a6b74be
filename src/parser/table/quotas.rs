//! How many pairs each row and column of an assignment may be in.

use super::headers::Vocabulary;
use super::side::{self, NODES};
use crate::base::{Decimal, Diagnostic, ParseError, quoted};
use crate::parser::Text;
use crate::parser::draft::is_infinite;
use crate::problem::{QuotaEntry, Quotas, Reading, Role};

#[rustfmt::skip]
const QUOTAS: [Vocabulary; 4] = [
    NODES[0],
    (Role::Min, "min minimum lower least atleast", "min minimum"),
    (Role::Max, "max maximum upper most atmost", "max maximum"),
    (Role::Capacity, "capacity cap limit quota places seats slots spots", "capacity quota places seats slots"),
];

impl Quotas {
    /// Reads a table of `name,min,max` or `name,capacity`, with or without that header. An empty
    /// minimum is 0, and an empty maximum is unlimited. Takes time linear in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, a bound is no whole number, or a name is given twice.
    pub fn read(text: Text<'_>, reading: &Reading) -> Result<Self, ParseError> {
        let unheaded =
            |title: Option<&str>, count| (title.is_none() && count <= 2).then(|| 3 - count);
        let mut quotas = Self::default();
        let take = |line, name, bounds| entry(line, name, bounds).map(|it| quotas.entries.push(it));
        (quotas.left_out, quotas.headers) = side::read(text, &QUOTAS, reading, unheaded, take)?;
        Ok(quotas)
    }
}

fn entry(
    line: u64,
    name: String,
    [_, least, most, capacity]: [Option<String>; 4],
) -> Result<QuotaEntry, Diagnostic> {
    let least = count(least)?.unwrap_or(0);
    match count(most)?.into_iter().chain(count(capacity)?).min() {
        Some(most) if most < least => {
            Err(format!("the maximum {most} is below the minimum {least}").into())
        }
        most => Ok(QuotaEntry {
            name,
            file: None,
            line: Some(line),
            least,
            most,
            group: None,
        }),
    }
}

fn count(text: Option<String>) -> Result<Option<u64>, Diagnostic> {
    let Some(text) = text.filter(|text| !is_infinite(text)) else {
        return Ok(None);
    };
    let units = Decimal::parse(&text).ok().and_then(|count| count.units(0));
    match units.and_then(|units| u64::try_from(units).ok()) {
        None => Err(format!("the quota {} is not a whole number of pairs", quoted(&text)).into()),
        count => Ok(count),
    }
}
