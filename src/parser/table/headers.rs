//! Finds columns by their usual headers.

use super::rows::Row;
use crate::base::{ParseError, quoted};

/// The headers of one kind of column, in lower case without blanks, the most telling first.
pub(super) struct Role {
    pub(super) name: &'static str,
    /// Whole headers.
    headers: &'static str,
    /// Words that mark a longer header, such as "Shipping cost (EUR)".
    words: &'static str,
}

/// Tail, head, lower bound, capacity and cost.
pub(super) const EDGE_ROLES: [Role; 5] = [
    Role {
        name: "from",
        headers: "from tail source src origin start startnodes u i node1 fromnodes tails",
        words: "from tail source origin",
    },
    Role {
        name: "to",
        headers: "to head target destination dest dst sink end endnodes v j node2 tonodes heads",
        words: "to head target destination",
    },
    Role {
        name: "lower bound",
        headers: "lower lowerbound low lb min minimum minflow mincapacity mincap lowerbounds",
        words: "lower",
    },
    Role {
        name: "capacity",
        headers: "capacity capacities cap upper upperbound ub max maximum maxflow limit high upperbounds",
        words: "capacity cap upper",
    },
    Role {
        name: "cost",
        headers: "unitcost costperunit cost costs unitcosts weight price profit distance length time value",
        words: "cost costs price weight profit distance",
    },
];

/// Node, supply and demand.
pub(super) const SUPPLY_ROLES: [Role; 3] = [
    Role {
        name: "node",
        headers: "node name nodes id vertex location site city",
        words: "node name",
    },
    Role {
        name: "supply",
        headers: "supply supplies netsupply supplydemand supplyordemand balance b amount quantity qty value",
        words: "supply",
    },
    Role {
        name: "demand",
        headers: "demand demands",
        words: "demand",
    },
];

/// A header that starts with one of these and ends with one of `AMOUNTS`, or the other way round,
/// is that bound: "Minimum load", `flow_max`.
const BOUNDS: &str = "min minimum lower max maximum upper";
const AMOUNTS: &str = "flow capacity cap amount quantity qty units load volume shipment";

pub(super) fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| word == known)
}

/// The words of a header in lower case, without a unit in brackets. `unitCost` has two.
pub(super) fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in header.split(['(', '[']).next().unwrap_or("").chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() {
            character
        } else {
            ' '
        });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The role that `header` names, and its rank among that role's headers: lower is more telling.
fn role_of(header: &str, roles: &[Role]) -> Option<(usize, usize)> {
    /// A word such as "cost" in a longer header outranks a vague whole one such as "time".
    const TELLING: usize = 5;
    let words = words(header);
    let whole = match &words[..] {
        [bound, .., amount] | [amount, .., bound]
            if is_among(bound, BOUNDS) && is_among(amount, AMOUNTS) =>
        {
            bound.clone()
        }
        _ => words.concat(),
    };
    let stem = ["node", "id", "name"]
        .iter()
        .fold(whole.as_str(), |stem, end| {
            stem.strip_suffix(end).unwrap_or(stem)
        });
    let by_header = |role: &Role| {
        role.headers
            .split(' ')
            .position(|known| known == whole || known == stem)
            .map(|rank| 2 * rank)
    };
    let by_word = |role: &Role| {
        let rank = role
            .words
            .split(' ')
            .position(|known| words.iter().any(|word| word == known));
        rank.map(|rank| 2 * (TELLING + rank) - 1)
    };
    let numbered = || roles.iter().enumerate();
    // Backwards, since "Cost to ship" is a cost.
    (numbered().find_map(|(index, role)| Some((index, by_header(role)?)))).or_else(|| {
        numbered()
            .rev()
            .find_map(|(index, role)| Some((index, by_word(role)?)))
    })
}

/// For each role, whether one of `cells` heads a column of it.
pub(super) fn roles_in<'a, const COUNT: usize>(
    cells: impl Iterator<Item = &'a str>,
    roles: &[Role; COUNT],
) -> [bool; COUNT] {
    let mut found = [false; COUNT];
    let titles = cells.filter(|cell| cell.contains(char::is_alphabetic));
    for (role, _) in titles.filter_map(|title| role_of(title, roles)) {
        found[role] = true;
    }
    found
}

/// Whether `cells` head both the tail and the head of an edge list.
pub(in crate::parser) fn names_both_ends(cells: &[&str]) -> bool {
    matches!(
        roles_in(cells.iter().copied(), &EDGE_ROLES),
        [true, true, ..]
    )
}

/// The column of each role.
pub(super) fn find_columns<const COUNT: usize>(
    header: &Row,
    roles: &[Role; COUNT],
) -> Result<[Option<usize>; COUNT], ParseError> {
    let mut named: Vec<_> = header
        .filled()
        .filter_map(|(column, cell)| Some((role_of(cell, roles)?, column)))
        .collect();
    named.sort_unstable();
    let mut columns = [None; COUNT];
    for rivals in named.chunk_by(|(first, _), (second, _)| first.0 == second.0) {
        let (best @ (role, _), column) = rivals[0];
        if let Some(&(_, other)) = rivals.get(1).filter(|rival| rival.0 == best) {
            let [first, second] = [column, other].map(|column| quoted(header.cell(column)));
            let cause = format!(
                "both {first} and {second} could be the {} column; rename one",
                roles[role].name
            );
            return Err(header.error_at(other, cause));
        }
        columns[role] = Some(column);
    }
    Ok(columns)
}
