//! Finds columns by their usual headers. Known words are in lower case, with blanks between them.

use itertools::Itertools;

use super::is_cost;
use crate::base::{ParseError, Setting, message, quoted};
use crate::problem::{Question, Reading, Role, suggestion};

/// A role, its whole headers, and the words that mark a longer one such as "Shipping cost (EUR)".
/// The most telling come first.
pub(super) type Vocabulary = (Role, &'static str, &'static str);

#[rustfmt::skip]
pub const EDGES: [Vocabulary; 5] = [
    (Role::From, "from tail source src origin start startnodes u i node1 fromnodes tails", "from tail source origin"),
    (Role::To, "to head target destination dest dst sink end endnodes v j node2 tonodes heads", "to head target destination"),
    (Role::Lower, "lower lowerbound low lb min minimum minflow mincapacity mincap lowerbounds", "lower"),
    (Role::Capacity, "capacity capacities cap upper upperbound ub max maximum maxflow limit high upperbounds", "capacity cap upper"),
    (Role::Cost, "unitcost costperunit cost costs unitcosts weight price profit distance length time value", "cost costs price weight profit distance"),
];
/// Who is assigned, and to what.
pub const PEOPLE: &str = "row worker agent employee person staff driver student team reviewer";
pub const JOBS: &str = "column col job task machine project paper shift route";
/// What heads amounts that are supplied, and amounts that are demanded.
pub const AMOUNTS: [&str; 2] = [
    "supply supplies available availability capacity stock inventory production",
    "demand demands required requirement requirements needed need needs orders",
];

pub(super) fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').contains(&word)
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
pub(crate) fn is_total(cell: &str) -> bool {
    let known = "total totals grandtotal subtotal sum average mean";
    is_among(&words(cell).concat(), known)
}

/// The words of a header in lower case, without a unit in brackets. `unitCost` has two.
pub(super) fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for mark in header.chars().take_while(|mark| !"([".contains(*mark)) {
        spaced.extend((mark.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(if mark.is_alphanumeric() { mark } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The role that `header` names, and its rank among that role's headers: lower is more telling.
fn role_of(header: &str, roles: &[Vocabulary]) -> Option<(usize, usize)> {
    // "Minimum load" and `flow_max` are bounds.
    let bounds = "min minimum lower max maximum upper";
    let amounts = "flow capacity cap amount quantity qty units load volume shipment";
    let is_bound = |it, of| is_among(it, bounds) && is_among(of, amounts);
    let words = words(header);
    let whole = match &words[..] {
        [bound, .., amount] | [amount, .., bound] if is_bound(bound, amount) => bound.clone(),
        _ => words.concat(),
    };
    let strip = |stem, end| str::strip_suffix(stem, end).unwrap_or(stem);
    let stem = ["node", "id", "name"].into_iter().fold(&*whole, strip);
    let by_header = |known: &str| known.split(' ').position(|it| it == whole || it == stem);
    let by_word = |known: &str| known.split(' ').position(|it| words.contains(&it.into()));
    let roles = roles.iter().enumerate();
    let found = (roles.clone()).find_map(|(role, it)| Some((role, 1 + 2 * by_header(it.1)?)));
    // Backwards, since "Cost to ship" is a cost. Such a word outranks a vague header such as "time".
    found.or((roles.rev()).find_map(|(role, it)| Some((role, 10 + 2 * by_word(it.2)?))))
}

/// For each role, the columns that could play it with their ranks, the best first. A column that
/// `reading` names has rank 0 and no rival.
pub(super) fn candidates<const COUNT: usize>(
    titles: &[impl AsRef<str>],
    roles: &[Vocabulary; COUNT],
    reading: &Reading,
) -> [Vec<(usize, usize)>; COUNT] {
    let mut found = [const { Vec::new() }; COUNT];
    let named = |role: usize| (reading.columns.iter()).filter(move |it| it.0 == roles[role].0);
    for (column, title) in (0..).zip(titles.iter().map(AsRef::as_ref)) {
        let own = (0..COUNT).find(|&it| named(it).any(|it| is_same(&it.1, title)));
        let usual = role_of(title, roles).filter(|it| !named(it.0).any(|it| it.1.is_empty()));
        if let Some((role, rank)) = own.filter(|_| !title.is_empty()).zip(Some(0)).or(usual) {
            found[role].push((rank, column));
        }
    }
    found.map(|rivals| (rivals.into_iter().sorted().dedup_by(|best, _| best.0 == 0)).collect())
}

fn is_same(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.to_lowercase()
}

/// Whether `cells` head one tail and one head. The columns of a matrix may be many, be "Destination
/// 1" and "Destination 2", or run through the alphabet; and a row of data may join u to v.
pub(super) fn names_both_ends(cells: &[&str], reading: &Reading) -> bool {
    if cells.len() > 40 || cells.iter().filter(|it| it.len() == 1).count() > 6 {
        return false;
    }
    let [from, to, numbers @ ..] = candidates(cells, &EDGES, reading);
    let is_clear = |end: &[(usize, usize)]| end.len() == 1 || end.len() > 1 && end[0].0 < end[1].0;
    let is_header = !numbers.concat().is_empty() || !cells.iter().any(|cell| is_cost(cell));
    is_clear(&from) && is_clear(&to) && is_header
}

/// Refuses a header that the question names and that is neither among `titles` nor in a side
/// table. The side tables of a saved answer have lost their headers, so they may have had any.
pub(crate) fn check_named(question: &Question, titles: &[String]) -> Result<(), ParseError> {
    let supplies = question.supplies.iter().map(|side| &side.headers);
    let sides = supplies.chain(question.quotas.iter().map(|side| &side.headers));
    let known = sides.clone().flatten().chain(titles);
    let is_known = |header: &str| header.is_empty() || known.clone().any(|it| is_same(header, it));
    let mut named = (question.reading.columns.iter()).filter(|_| !sides.clone().any(Vec::is_empty));
    named.find(|it| !is_known(&it.1)).map_or(Ok(()), |(_, it)| {
        let (name, hint) = (quoted(it), suggestion(known.clone(), it));
        let cause = message!(
            "{} names {}, which heads no column of a list{}",
            Setting::COLUMNS,
            name,
            hint
        );
        Err(ParseError::without_line(cause))
    })
}
