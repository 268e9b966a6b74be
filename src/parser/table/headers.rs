//! Finds columns by their usual headers. Known words are in lower case, with blanks between them.

use super::numbers::is_cost;
use crate::base::{ParseError, quoted};
use crate::problem::{Question, Reading, Role, suggestion};

/// A role, its whole headers, and the words that mark a longer one such as "Shipping cost (EUR)".
/// The most telling come first.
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
/// A header with one of the first at one end and one of the second at the other is that bound:
/// "Minimum load", `flow_max`.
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
    matches!(&words(header)[..], [noun, rest @ ..] if is_among(noun.trim_end_matches('s'), nouns)
        && rest.iter().all(|word| is_among(word, "id name number")))
}

/// Whether two labels are of one series: single letters, or the same word with a number.
pub(super) fn are_alike(first: &str, second: &str) -> bool {
    let [stem, other] = [first, second].map(|label| label.trim_end_matches(char::is_numeric));
    let is_letter = |label: &str| label.len() == 1 && label.contains(char::is_alphabetic);
    is_letter(first) && is_letter(second) || stem == other && ![first, second, ""].contains(&stem)
}

/// Whether a cell heads a row or column of sums or means.
pub(in crate::parser) fn is_total(cell: &str) -> bool {
    let known = "total totals grandtotal subtotal sum average mean";
    is_among(&words(cell).concat(), known)
}

/// The words of a header in lower case, without a unit in brackets. `unitCost` has two.
pub(super) fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for mark in header.chars().take_while(|mark| !"([".contains(*mark)) {
        let starts_word = mark.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if mark.is_alphanumeric() { mark } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The role that `header` names, and its rank among that role's headers: lower is more telling.
fn role_of(header: &str, roles: &[Vocabulary]) -> Option<(usize, usize)> {
    /// A word such as "cost" in a longer header outranks a vague whole one such as "time".
    const TELLING: usize = 5;
    let words = words(header);
    let is_bound = |bound, amount| is_among(bound, BOUNDS) && is_among(amount, BOUNDED);
    let whole = match &words[..] {
        [bound, .., amount] | [amount, .., bound] if is_bound(bound, amount) => bound.clone(),
        _ => words.concat(),
    };
    let strip = |stem, end| str::strip_suffix(stem, end).unwrap_or(stem);
    let stem = ["node", "id", "name"].into_iter().fold(&*whole, strip);
    let by_header = (0..roles.len()).find_map(|role| {
        let mut known = roles[role].1.split(' ');
        Some((
            role,
            1 + 2 * known.position(|it| it == whole || it == stem)?,
        ))
    });
    // Backwards, since "Cost to ship" is a cost.
    by_header.or((0..roles.len()).rev().find_map(|role| {
        let is_there = |known| words.iter().any(|word| word == known);
        let rank = roles[role].2.split(' ').position(is_there)?;
        Some((role, 2 * (TELLING + rank)))
    }))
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
    for (column, title) in titles.iter().enumerate() {
        let named = (0..COUNT).find(|&role| !title.is_empty() && is_named(role, title));
        let usual = role_of(title, roles).filter(|&(role, _)| !is_named(role, ""));
        if let Some((role, rank)) = named.map(|role| (role, 0)).or(usual) {
            found[role].push((rank, column));
        }
    }
    for rivals in &mut found {
        rivals.sort_unstable();
        rivals.dedup_by(|_, best| best.0 == 0);
    }
    found
}

fn is_same(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.to_lowercase()
}

/// Whether `cells` head one tail and one head. The columns of a matrix may be "Destination 1" and
/// "Destination 2", or run through the alphabet, and a row of data may join u to v.
pub(super) fn names_both_ends(cells: &[&str], reading: &Reading) -> bool {
    const MOST_COLUMNS: usize = 40;
    const MOST_LETTERS: usize = 6;
    let letters = cells.iter().filter(|cell| cell.len() == 1).count();
    if cells.len() > MOST_COLUMNS || letters > MOST_LETTERS {
        return false;
    }
    let [from, to, numbers @ ..] = candidates(cells, &EDGES, reading);
    let is_clear = |end: &[(usize, usize)]| end.len() == 1 || end.len() > 1 && end[0].0 < end[1].0;
    let has_role = numbers.iter().any(|rivals| !rivals.is_empty());
    is_clear(&from) && is_clear(&to) && (has_role || !cells.iter().any(|cell| is_cost(cell)))
}

/// Refuses a header that the question names and that is neither among `titles` nor in a side
/// table. The side tables of a saved answer have lost their headers, so they may have had any.
pub(in crate::parser) fn check_named(
    question: &Question,
    titles: &[String],
) -> Result<(), ParseError> {
    let supplies = question.supplies.iter().map(|side| &side.headers);
    let mut sides = supplies.chain(question.quotas.iter().map(|side| &side.headers));
    let known = sides.clone().flatten().chain(titles);
    let is_known = |header: &str| header.is_empty() || known.clone().any(|it| is_same(header, it));
    let mut named = question.reading.columns.iter().map(|(_, header)| header);
    match named.find(|header| !is_known(header)) {
        Some(header) if !sides.any(Vec::is_empty) => {
            let (hint, header) = (suggestion(known, header), quoted(header));
            let cause =
                format!("`Reading::columns` names {header}, which heads no column of a list");
            Err(ParseError::without_line(cause + &hint))
        }
        _ => Ok(()),
    }
}
