//! Finds the columns of a list by their headers.

use super::words::{is_among, words};
use crate::base::{Diagnostic, Setting, message, quoted};
use crate::parser::sheet::is_number;
use crate::problem::{Question, Reading, Role, suggestion};

/// How the header of a role reads. In each list the most telling come first.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    pub(super) role: Role,
    /// Whole headers, without their blanks.
    headers: &'static str,
    /// The words that mark a longer header, such as "Shipping cost (EUR)".
    marks: &'static str,
}

impl Vocabulary {
    pub(super) const fn new(role: Role, headers: &'static str, marks: &'static str) -> Self {
        Self {
            role,
            headers,
            marks,
        }
    }
}

#[rustfmt::skip]
pub(super) const ARCS: [Vocabulary; 5] = [
    Vocabulary::new(Role::From, "from tail source src origin start startnodes u i node1 fromnodes tails orig", "from tail source origin"),
    Vocabulary::new(Role::To, "to head target destination dest dst sink end endnodes v j node2 tonodes heads", "to head target destination"),
    Vocabulary::new(Role::Lower, "lower lowerbound low lb min minimum minflow mincapacity mincap lowerbounds", "lower"),
    Vocabulary::new(Role::Capacity, "capacity capacities cap upper upperbound ub max maximum maxflow limit high upperbounds", "capacity cap upper"),
    Vocabulary::new(Role::Cost, "unitcost costperunit cost costs unitcosts weight price profit distance length time value duration km miles hours minutes", "cost costs price weight profit distance"),
];

/// A column that could play a role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// Lower is more telling. 0 is a column that the reading names.
    pub(super) rank: usize,
    pub(super) column: u32,
}

/// The index of the role that `header` names, and its rank among that role's headers.
fn role_of(header: &str, roles: &[Vocabulary]) -> Option<(usize, usize)> {
    // "Minimum load" and `flow_max` are bounds.
    let is_bound = |bound: &str, amount: &str| {
        is_among(bound, "min minimum lower max maximum upper")
            && is_among(
                amount,
                "flow capacity cap amount quantity qty units load volume shipment",
            )
    };
    let words = words(header);
    let whole = match &words[..] {
        [bound, .., amount] if is_bound(bound, amount) => bound.clone(),
        [amount, .., bound] if is_bound(bound, amount) => bound.clone(),
        _ => words.concat(),
    };
    let stem = (["node", "id", "name"].iter())
        .fold(&*whole, |stem, end| stem.strip_suffix(end).unwrap_or(stem));
    let by_header = |(index, role): (usize, &Vocabulary)| {
        let place = role
            .headers
            .split(' ')
            .position(|known| known == whole || known == stem)?;
        Some((index, 1 + 2 * place))
    };
    // Such a word ranks after the first five headers, and so before a vague one such as "time".
    let by_mark = |(index, role): (usize, &Vocabulary)| {
        let place = role
            .marks
            .split(' ')
            .position(|known| words.iter().any(|word| word == known))?;
        Some((index, 10 + 2 * place))
    };
    // Backwards, since "Cost to ship" is a cost.
    (roles.iter().enumerate().find_map(by_header))
        .or_else(|| roles.iter().enumerate().rev().find_map(by_mark))
}

pub(super) fn is_same(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.trim().to_lowercase()
}

/// What the reading calls the column: its header, or if that does not tell it apart, `#` and its
/// number.
pub(super) fn key_of(titles: &[String], column: u32) -> String {
    let title = &titles[column as usize];
    match !title.is_empty() && titles.iter().filter(|other| is_same(other, title)).count() == 1 {
        true => title.clone(),
        false => format!("#{}", column + 1),
    }
}

fn is_key(key: &str, title: &str, column: u32) -> bool {
    !key.is_empty() && is_same(key, title)
        || key
            .strip_prefix('#')
            .is_some_and(|number| number.parse() == Ok(column + 1))
}

/// Whether the reading gives the column with this `title` the `role`.
pub(super) fn is_named(reading: &Reading, role: Role, title: &str, column: u32) -> bool {
    (reading.columns.iter()).any(|(own, key)| *own == role && is_key(key, title, column))
}

/// Whether the reading says that no column plays the `role`.
pub(super) fn is_disclaimed(reading: &Reading, role: Role) -> bool {
    (reading.columns.iter()).any(|(own, key)| *own == role && key.is_empty())
}

/// For each role, the columns that could play it, the best first. One that `reading` names has no
/// rival.
pub(super) fn candidates(
    titles: &[String],
    roles: &[Vocabulary],
    reading: &Reading,
) -> Vec<Vec<Candidate>> {
    let mut found = vec![Vec::new(); roles.len()];
    for (column, title) in (0..).zip(titles) {
        let is_named = |role| is_named(reading, role, title, column);
        let named = roles.iter().position(|own| is_named(own.role));
        let usual = || {
            let is_free = !title.is_empty() && !is_named(Role::Ignore);
            let role = is_free.then(|| role_of(title, roles))?;
            role.filter(|&(index, _)| !is_disclaimed(reading, roles[index].role))
        };
        if let Some((index, rank)) = named.map(|index| (index, 0)).or_else(usual) {
            let (rivals, candidate): (&mut Vec<Candidate>, _) =
                (&mut found[index], Candidate { rank, column });
            rivals.insert(
                rivals.partition_point(|rival| *rival < candidate),
                candidate,
            );
            rivals.truncate(if rivals[0].rank == 0 { 1 } else { MOST_RIVALS });
        }
    }
    found
}

/// More could not all be offered.
const MOST_RIVALS: usize = 4;

/// Whether `titles` head one tail and one head. The columns of a matrix may be many, be "Destination
/// 1" and "Destination 2", or run through the alphabet; and a row of data may join u to v.
pub(super) fn names_both_ends(titles: &[String], reading: &Reading) -> bool {
    let filled = || titles.iter().filter(|title| !title.is_empty());
    if filled().count() > 40 || filled().filter(|title| title.len() == 1).count() > 6 {
        return false;
    }
    let found = candidates(titles, &ARCS, reading);
    let title = |rival: &Candidate| &titles[rival.column as usize];
    let is_clear = |end: &[Candidate]| match end {
        [best, next, ..] => best.rank < next.rank || !title(best).contains(char::is_numeric),
        _ => !end.is_empty(),
    };
    let is_header = !found[2..].concat().is_empty() || !filled().any(|title| is_number(title));
    is_clear(&found[0]) && is_clear(&found[1]) && is_header
}

/// Refuses a header that the question names and that is neither among `titles` nor in a side
/// table. The side tables of a saved answer have lost their headers, so they may have had any.
pub(crate) fn check_named(question: &Question, titles: &[String]) -> Result<(), Diagnostic> {
    let supplies = question.supplies.iter().map(|side| &side.headers);
    let sides = supplies.chain(question.quotas.iter().map(|side| &side.headers));
    if sides.clone().any(Vec::is_empty) {
        return Ok(());
    }
    let known = Vec::from_iter(sides.flatten().chain(titles));
    for (_, key) in &question.reading.columns {
        let is_known = (0..)
            .zip(&known)
            .any(|(column, title)| is_key(key, title, column));
        if !is_known && !key.is_empty() {
            let hint = suggestion(known.iter().copied(), key);
            let cause = message!(
                "{} names {}, which heads no column of a list{}",
                Setting::COLUMNS,
                quoted(key),
                hint
            );
            return Err(cause.into());
        }
    }
    Ok(())
}
