//! Finds columns by their usual headers.

use super::numbers::is_cost;
use crate::base::{ParseError, quoted};
use crate::problem::{Question, Reading, Role, suggestion};

/// A role, its whole headers, and the words that mark a longer one such as "Shipping cost (EUR)".
/// They are in lower case without blanks, the most telling first.
pub(super) type Vocabulary = (Role, &'static str, &'static str);

#[rustfmt::skip]
pub(super) const EDGES: [Vocabulary; 5] = [
    (Role::From, "from tail source src origin start startnodes u i node1 fromnodes tails", "from tail source origin"),
    (Role::To, "to head target destination dest dst sink end endnodes v j node2 tonodes heads", "to head target destination"),
    (Role::Lower, "lower lowerbound low lb min minimum minflow mincapacity mincap lowerbounds", "lower"),
    (Role::Capacity, "capacity capacities cap upper upperbound ub max maximum maxflow limit high upperbounds", "capacity cap upper"),
    (Role::Cost, "unitcost costperunit cost costs unitcosts weight price profit distance length time value", "cost costs price weight profit distance"),
];
/// Who is assigned, and to what.
pub(super) const PEOPLE: &str =
    "row worker agent employee person staff driver student team reviewer";
pub(super) const JOBS: &str = "column col job task machine project paper shift";
/// What heads amounts that are supplied, and amounts that are demanded.
pub(super) const AMOUNTS: [&str; 2] = [
    "supply supplies available availability capacity stock inventory production",
    "demand demands required requirement requirements needed need needs orders",
];

/// A header that starts with one of these and ends with one of `BOUNDED`, or the other way round,
/// is that bound: "Minimum load", `flow_max`.
const BOUNDS: &str = "min minimum lower max maximum upper";
const BOUNDED: &str = "flow capacity cap amount quantity qty units load volume shipment";

pub(super) fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| word == known)
}

pub(super) fn has_word(header: &str, known: &str) -> bool {
    words(header).iter().any(|word| is_among(word, known))
}

/// Whether `header` names a kind of thing, as "Worker ID" does, and not one of them.
pub(super) fn is_noun(header: &str, nouns: &str) -> bool {
    matches!(&words(header)[..], [noun, rest @ ..] if is_among(noun.trim_end_matches('s'), nouns) && rest.iter().all(|word| is_among(word, "id name number")))
}

/// Whether a cell heads a row or column of sums or means.
pub(in crate::parser) fn is_total(cell: &str) -> bool {
    is_among(
        &words(cell).concat(),
        "total totals grandtotal subtotal sum average mean",
    )
}

/// The words of a header in lower case, without a unit in brackets. `unitCost` has two.
pub(super) fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in header.split(['(', '[']).next().unwrap_or("").chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let words = spaced.split(|mark: char| !mark.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The role that `header` names, and its rank among that role's headers: lower is more telling.
pub(super) fn role_of(header: &str, roles: &[Vocabulary]) -> Option<(usize, usize)> {
    /// A word such as "cost" in a longer header outranks a vague whole one such as "time".
    const TELLING: usize = 5;
    let words = words(Some(header).filter(|header| !is_cost(header))?);
    let whole = match &words[..] {
        [bound, .., amount] | [amount, .., bound]
            if is_among(bound, BOUNDS) && is_among(amount, BOUNDED) =>
        {
            bound.clone()
        }
        _ => words.concat(),
    };
    let stem = (["node", "id", "name"].iter()).fold(whole.as_str(), |stem, end| {
        stem.strip_suffix(end).unwrap_or(stem)
    });
    let by_header = roles
        .iter()
        .enumerate()
        .find_map(|(role, (_, headers, _))| {
            let rank = headers
                .split(' ')
                .position(|known| known == whole || known == stem)?;
            Some((role, 2 * rank + 1))
        });
    // Backwards, since "Cost to ship" is a cost.
    by_header.or_else(|| {
        roles
            .iter()
            .enumerate()
            .rev()
            .find_map(|(role, (.., marks))| {
                let rank = marks
                    .split(' ')
                    .position(|known| words.iter().any(|word| word == known))?;
                Some((role, 2 * (TELLING + rank)))
            })
    })
}

/// For each role, the columns that could play it with their ranks, the best first. A column that
/// `reading` names has rank 0 and no rival.
pub(super) fn candidates<const COUNT: usize>(
    titles: &[&str],
    roles: &[Vocabulary; COUNT],
    reading: &Reading,
) -> [Vec<(usize, usize)>; COUNT] {
    let mut found = [const { Vec::new() }; COUNT];
    let is_named = |role: usize, title: &str| {
        (reading.columns.iter()).any(|named| named.0 == roles[role].0 && is_same(&named.1, title))
    };
    for (column, title) in titles
        .iter()
        .enumerate()
        .filter(|(_, title)| !title.is_empty())
    {
        let named = (0..COUNT)
            .find(|&role| is_named(role, title))
            .map(|role| (role, 0));
        let usual = || role_of(title, roles).filter(|&(role, _)| !is_named(role, ""));
        if let Some((role, rank)) = named.or_else(usual) {
            found[role].push((rank, column));
        }
    }
    found.map(|mut rivals| {
        rivals.sort_unstable();
        rivals.dedup_by(|_, best| best.0 == 0);
        rivals
    })
}

fn is_same(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.to_lowercase()
}

/// Whether `cells` head one tail and one head. The columns of a matrix may be "Destination 1" and
/// "Destination 2", or run through the alphabet, and a row of data may join u to v.
pub(in crate::parser) fn names_both_ends(cells: &[&str], reading: &Reading) -> bool {
    const MOST_COLUMNS: usize = 40;
    const MOST_LETTERS: usize = 6;
    if cells.len() > MOST_COLUMNS
        || cells.iter().filter(|cell| cell.len() == 1).count() > MOST_LETTERS
    {
        return false;
    }
    let [from, to, numbers @ ..] = candidates(cells, &EDGES, reading);
    let is_clear = |end: &[(usize, usize)]| end.len() == 1 || end.len() > 1 && end[0].0 < end[1].0;
    let has_role = numbers.iter().any(|rivals| !rivals.is_empty());
    is_clear(&from) && is_clear(&to) && (has_role || !cells.iter().any(|cell| is_cost(cell)))
}

/// Refuses a header that the question names and that is neither among `titles` nor in a side
/// table. The side tables of a saved answer have lost their headers, so they may have had any.
pub(in crate::parser) fn check_named_columns(
    question: &Question,
    titles: &[&str],
) -> Result<(), ParseError> {
    let mut known: Vec<String> = titles.iter().map(|&title| title.into()).collect();
    let supplies = question.supplies.iter().map(|side| &side.headers);
    for headers in supplies.chain(question.quotas.iter().map(|side| &side.headers)) {
        if headers.is_empty() {
            return Ok(());
        }
        known.extend_from_slice(headers);
    }
    let mut named = question.reading.columns.iter().map(|(_, header)| header);
    match named
        .find(|header| !header.is_empty() && !known.iter().any(|title| is_same(header, title)))
    {
        Some(header) => Err(ParseError::without_line(format!(
            "`Reading::columns` names {}, which heads no column of a list{}",
            quoted(header),
            suggestion(&known, header)
        ))),
        None => Ok(()),
    }
}
