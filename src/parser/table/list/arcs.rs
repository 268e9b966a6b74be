//! Lists of arcs between named nodes.

use foldhash::HashMap;

use super::List;
use super::rows::Fields;
use crate::base::{Decimal, Diagnostic, NodeId, Setting, message, plural, quoted};
use crate::network::Column;
use crate::parser::contents::Kind;
use crate::parser::sheet::{Row, is_number};
use crate::parser::table::headers::{ARCS, candidates, check_named, is_disclaimed};
use crate::parser::table::layout::Extract;
use crate::parser::table::matrix::doubt_gains;
use crate::parser::table::nodes::Nodes;
use crate::parser::table::notes::Notes;
use crate::parser::table::numbers::{DecimalMark, Numbers};
use crate::parser::table::vector::{Known, Vector};
use crate::parser::table::words::{
    JOBS, PEOPLE, has_word, is_noun, shows_no_part, speaks_of_gains, speaks_of_totals,
};
use crate::parser::table::{Result, Stop, Table, on_row};
use crate::problem::{Format, Names, Role};

/// The places of the roles in [`ARCS`].
pub(super) const LOWER: usize = 2;
pub(super) const CAPACITY: usize = 3;
pub(super) const COST: usize = 4;

/// The column of each role of [`ARCS`].
type Columns = Vec<Option<u32>>;

/// How many arcs wait to have their names looked up together.
const BATCH: usize = 256;

pub(crate) fn find<'a>(table: &'a Table<'a>) -> List<'a> {
    List::find(table, &|titles| {
        let found = candidates(titles, &ARCS, table.reading());
        // Only pandas heads the ends with numbers.
        let is_title = |cell: &str| !is_number(cell) || titles.concat().starts_with("01");
        let has_from = found[0]
            .iter()
            .any(|rival| is_title(&titles[rival.column as usize]));
        let filled = Vec::from_iter(titles.iter().filter(|title| !title.is_empty()));
        has_from
            && !found[1].is_empty()
            && (!found[LOWER..].concat().is_empty()
                || filled.len() > 2 && !filled.iter().any(|title| is_number(title)))
            || matches!(filled[..], [row, column, _] if is_noun(row, PEOPLE) && is_noun(column, JOBS))
    })
}

/// The usual orders of the columns of a list whose header does not name its ends, each with what it
/// would mean.
pub(crate) fn namings(list: &List) -> Vec<(String, Setting)> {
    use Role::{Capacity, Cost, From, Lower, To};
    let found = candidates(&list.titles, &ARCS, list.table.reading());
    let known = Vec::from_iter(
        found
            .iter()
            .map(|rivals| rivals.first().map(|best| best.column)),
    );
    let mut spare = list.spare(&known).into_iter();
    let is_full = |&column: &u32| list.early.iter().all(|row| !row.cell(column).is_empty());
    let ends = [From, To]
        .into_iter()
        .zip(&known)
        .filter(|(_, column)| column.is_none());
    let Some(ends): Option<Vec<_>> = ends
        .map(|(role, _)| Some((role, spare.next().filter(is_full)?)))
        .collect()
    else {
        return Vec::new();
    };
    let numbers = Vec::from_iter(spare.filter(|&column| list.has_numbers(column)));
    let has_terminals = !list.table.question.sources.is_empty();
    let orders: &[&[Role]] = match (
        numbers.len(),
        known[CAPACITY].is_some(),
        known[COST].is_some(),
    ) {
        (1, false, false) if has_terminals => &[&[Capacity], &[Cost]],
        (1, false, false) => &[&[Cost], &[Capacity]],
        (2, false, false) => &[&[Capacity, Cost], &[Cost, Capacity]],
        (3, false, false) => &[
            &[Lower, Capacity, Cost],
            &[Cost, Lower, Capacity],
            &[Capacity, Cost, Lower],
        ],
        _ => &[&[]],
    };
    let naming = |order: &&[Role]| {
        let roles = [
            ends.clone(),
            order.iter().copied().zip(numbers.iter().copied()).collect(),
        ]
        .concat();
        let words = Vec::from_iter(
            roles
                .iter()
                .map(|(role, column)| format!("{role} in {}", list.title(*column))),
        );
        (!roles.is_empty()).then(|| {
            (
                format!("To read arcs, with {}", words.join(", ")),
                list.naming(&roles),
            )
        })
    };
    orders.iter().filter_map(naming).collect()
}

fn with_namings(list: &List, cause: &str) -> Stop {
    let remedies = namings(list).into_iter();
    Stop::of_layout(
        remedies.fold(list.fault(cause), |cause, (purpose, columns)| {
            cause.with_remedy(purpose, vec![columns])
        }),
    )
}

/// Gives the ends that no header names the first spare columns, if that `is_expected`.
pub(super) fn place_ends(
    list: &List,
    columns: &mut [Option<u32>],
    is_expected: bool,
) -> Result<()> {
    let spare = list.spare(columns);
    let is_of_names =
        |&column: &u32| !list.has_numbers(column) && !shows_no_part(&list.titles[column as usize]);
    if let (true, [None, None], &[first, second, third, ..]) =
        (is_expected, [columns[0], columns[1]], &spare[..])
        && is_of_names(&third)
    {
        let offer = |cause: Diagnostic, [from, to]: [u32; 2]| {
            let purpose = format!(
                "To pair column {} with {}",
                list.title(from),
                list.title(to)
            );
            cause.with_remedy(
                purpose,
                vec![list.naming(&[(Role::From, from), (Role::To, to)])],
            )
        };
        let cause = list.fault("three columns hold names, and nothing says which two make a pair");
        list.table.doubt(
            [[first, second], [second, third], [first, third]]
                .into_iter()
                .fold(cause, offer),
        )?;
    }
    let mut spare = spare.into_iter();
    for end in &mut columns[..2] {
        *end = end.or_else(|| spare.next().filter(|_| is_expected));
    }
    match columns[..2].contains(&None) {
        true => Err(with_namings(
            list,
            "an edge list needs a header that names its columns, such as from,to,capacity,cost",
        )),
        false => Ok(()),
    }
}

/// Names each column whose header is not its role, and stops for a cost that is headed as a gain.
pub(super) fn tell_columns(
    list: &mut List,
    columns: &[Option<u32>],
    told: std::ops::Range<usize>,
) -> Result<()> {
    for (index, column) in (0..ARCS.len()).filter_map(|index| Some((index, columns[index]?))) {
        let (role, title) = (ARCS[index].role, list.titles[column as usize].clone());
        if told.contains(&index) && !title.eq_ignore_ascii_case(&role.to_string()) {
            list.notes
                .clauses
                .push(format!("{role} = column {}", list.title(column)));
        }
        let gain =
            Some(title.as_str()).filter(|title| role == Role::Cost && speaks_of_gains(title));
        doubt_gains(gain, list.table.question).map_err(|cause| list.fault(cause))?;
        list.notes
            .account
            .headers
            .extend(list.header.map(|_| (role, title)));
    }
    Ok(())
}

/// The columns of the arcs, and those of the tails' supplies and the heads' demands.
fn columns(list: &List) -> Result<(Columns, [Option<u32>; 2])> {
    let (question, reading) = (list.table.question, list.table.reading());
    check_named(question, &list.titles)?;
    let mut columns = list.columns(&ARCS)?;
    let named = |role| (0..list.titles.len() as u32).find(|&column| list.is_named(role, column));
    let amounts =
        [Role::Supply, Role::Demand].map(|role| named(role).filter(|_| list.header.is_some()));
    // One alone is meant for a side table that has the same header.
    let amounts = if amounts.contains(&None) {
        [None; 2]
    } else {
        amounts
    };
    columns
        .iter_mut()
        .for_each(|column| *column = column.filter(|_| !amounts.contains(column)));
    place_ends(list, &mut columns, list.spare(&amounts).len() == 3)?;
    let unread = list.unread(&[&columns[..], &amounts].concat(), &ARCS);
    if columns[LOWER..] == [None; 3] {
        let is_plain = list.header.is_none() || reading.is_saved;
        match unread[..] {
            [] => {
                return Err(Stop::of_layout(
                    list.fault("the header needs a capacity or a cost column"),
                ));
            }
            // Between a source and a sink, a lone number is as likely a capacity.
            [cost] if is_plain && question.sources.is_empty() => columns[COST] = Some(cost),
            [first, ..] => {
                return Err(with_namings(
                    list,
                    &format!(
                        "column {} could hold capacities or costs",
                        list.title(first)
                    ),
                ));
            }
        }
        return Ok((columns, amounts));
    }
    list.doubt_amounts(&unread)?;
    let is_open =
        |&index: &usize| columns[index].is_none() && !is_disclaimed(reading, ARCS[index].role);
    let mut open = Vec::from_iter(
        [COST, CAPACITY]
            .into_iter()
            .filter(is_open)
            .map(|index| ARCS[index].role),
    );
    // Whoever names the cost has looked at the other columns.
    if !open.is_empty()
        || !(is_disclaimed(reading, Role::Cost)
            || columns[COST].is_some_and(|cost| list.is_named(Role::Cost, cost)))
    {
        open.extend(columns[LOWER].is_none().then_some(Role::Lower));
        open.extend(columns[COST].map(|_| Role::Cost));
        list.doubt_unread(&unread, &open)?;
    }
    list.doubt_column_of_units(&columns)?;
    doubt_weights(list, &columns)?;
    Ok((columns, amounts))
}

/// With no limit on any arc, a flow from a source has no end, and a weight is more likely the limit.
fn doubt_weights(list: &List, columns: &[Option<u32>]) -> Result<()> {
    let question = list.table.question;
    let is_endless = !question.sources.is_empty()
        && question.flow_limit.is_none()
        && question.break_even.is_none()
        && question.supplies.is_none();
    let is_vague = |&column: &u32| {
        has_word(&list.titles[column as usize], "weight value")
            && !list.is_named(Role::Cost, column)
    };
    let Some(column) = columns[COST]
        .filter(|_| is_endless && columns[CAPACITY].is_none())
        .filter(is_vague)
    else {
        return Ok(());
    };
    let cause = list.fault(format!(
        "column {} could hold capacities or costs",
        list.title(column)
    ));
    let cause = list.offer(cause, Role::Capacity, column);
    Ok(question
        .reading
        .doubt(cause.with_remedy("To find the cheapest path", vec![Setting::FLOW_LIMIT.to(1)]))?)
}

pub(super) fn read(table: &Table, amounts: &[Vector], notes: Notes) -> Result<Extract> {
    let mut list = List {
        notes,
        ..find(table)
    };
    let (columns, own_amounts) = columns(&list)?;
    tell_columns(&mut list, &columns, 0..ARCS.len())?;
    let mut numbers = Numbers::new(table.question);
    let names = read_arcs(&mut list, &columns, &own_amounts, &mut numbers)?;
    doubt_totals(&list, &names)?;
    let known = Known::new(if amounts.is_empty() { &[] } else { &names });
    for vector in amounts {
        let owners = vector.owners(&known, &in_order_of_numbers(&names))?;
        vector.add_to(&mut numbers, &owners, table.reading())?;
    }
    let kind = columns[COST].map_or(Kind::Capacities([None; 2]), |_| Kind::Costs);
    Extract::new(
        numbers,
        Names::Listed(names),
        kind,
        Format::Edges,
        list.notes,
    )
}

/// The nodes by their numbers, if those run from 0 or 1 without a gap.
fn in_order_of_numbers(names: &[String]) -> Vec<usize> {
    let first = usize::from(!names.iter().any(|name| name == "0"));
    let mut order = vec![None; names.len()];
    for (node, name) in names.iter().enumerate() {
        let place = name
            .parse()
            .ok()
            .and_then(|number: usize| order.get_mut(number.checked_sub(first)?));
        place.into_iter().for_each(|place| *place = Some(node));
    }
    order.into_iter().collect::<Option<_>>().unwrap_or_default()
}

/// A row of subtotals that names both of its ends would pass for an item.
pub(super) fn doubt_totals(list: &List, names: &[String]) -> Result<()> {
    match names
        .iter()
        .find(|name| speaks_of_totals(name))
        .filter(|_| !list.table.is_pointed_at())
    {
        Some(name) => list.table.doubt(message!(
            "{} could be a name, or head a row of totals",
            quoted(name)
        )),
        None => Ok(()),
    }
}

/// Reads the arcs in `columns` into the draft, and gives the names of their nodes.
pub(super) fn read_arcs(
    list: &mut List,
    columns: &[Option<u32>],
    amounts: &[Option<u32>; 2],
    numbers: &mut Numbers,
) -> Result<Vec<String>> {
    let (table, all) = (list.table, [columns, amounts].concat());
    let used = Vec::from_iter(all.iter().copied().flatten());
    // The place among the cells of each role that has a column.
    let slots = Vec::from_iter(
        (0..all.len()).map(|role| all[role].map(|_| all[..role].iter().flatten().count())),
    );
    let mark = list.decimal_mark(used[2..].to_vec());
    let (mut nodes, mut waiting, mut given) =
        (Nodes::new(table.reading()), Vec::new(), HashMap::default());
    let last = if columns[CAPACITY] > columns[COST] {
        CAPACITY
    } else {
        COST
    };
    let too_short = format!(
        "the row ends before its {} cell",
        list.title(columns[last].unwrap_or(0))
    );
    // Until its names are looked up, with those of the next arcs, an arc is a loop at one node.
    numbers.draft.network.supplies = Column::Zeros(1);
    let fields = Fields {
        columns: &used,
        names: &[Role::From, Role::To],
        further: &[],
    };
    list.read(fields, &mut |row, cells| {
        let cell = |role: usize| slots[role].map_or("", |slot| cells[slot]);
        let at =
            |role: usize| move |cause| table.fault(row.address(columns[role].unwrap_or(0)), cause);
        // A cell too few shifts the numbers into the wrong columns.
        if cell(last).is_empty() && columns[last].is_some_and(|column| row.written() <= column) {
            return Err(at(last)(too_short.as_str().into()));
        }
        let lower = match cell(LOWER) {
            "" => Decimal::default(),
            lower => numbers
                .amount("lower bound", lower, &mark)
                .map_err(at(LOWER))?,
        };
        let mut capacity = numbers
            .capacity(cell(CAPACITY), &mark)
            .map_err(at(CAPACITY))?;
        if capacity.is_some_and(|capacity| capacity.is_negative() && capacity.units(0) == Some(-1))
            && !lower.is_negative()
        {
            let cause = "the capacity -1 could mean no limit or no arc; write inf or 0";
            table.reading().doubt(cause).map_err(at(CAPACITY))?;
            capacity = None;
        }
        let cost = slots[COST].map_or(Ok(Decimal::default()), |slot| {
            numbers.cost(cells[slot], &mark)
        });
        let cost = cost.map_err(at(COST))?;
        if amounts != &[None; 2] {
            note_amounts(
                table,
                row,
                [0, 1].map(|end| (cells[end], amounts[end], cell(ARCS.len() + end))),
                numbers,
                &mark,
                &mut given,
            )?;
        }
        if waiting.len() == BATCH {
            nodes.join(&mut waiting, &mut numbers.draft.network);
        }
        waiting.push([cells[0], cells[1]]);
        Ok(
            (numbers.draft.add_arc([NodeId(0); 2], lower, capacity, cost))
                .map_err(|cause| on_row(row, cause))?,
        )
    })?;
    nodes.join(&mut waiting, &mut numbers.draft.network);
    let given = Vec::from_iter(given.into_iter().map(|((end, name), amount)| {
        (nodes.of_cell(name), if end == 0 { amount } else { -amount })
    }));
    let (names, arcs) = (nodes.finish()?, numbers.draft.network.arc_count());
    numbers.draft.network.supplies = Column::Zeros(names.len());
    for (node, amount) in given {
        numbers.draft.add_supply(node, amount)?;
    }
    list.notes.table = format!("list of {arcs} arc{}", plural(arcs));
    Ok(names)
}

/// Notes the supply of a row's tail and the demand of its head, which each of their rows may repeat.
/// `ends` has the name of each, and the column and the cell of its amount.
fn note_amounts<'a>(
    table: &Table,
    row: Row,
    ends: [(&'a str, Option<u32>, &str); 2],
    numbers: &mut Numbers,
    mark: &DecimalMark,
    given: &mut HashMap<(usize, &'a str), Decimal>,
) -> Result<()> {
    for (end, (name, column, cell)) in ends
        .into_iter()
        .enumerate()
        .filter(|(_, own)| !own.2.is_empty())
    {
        let (what, place) = (["supply", "demand"][end], row.address(column.unwrap_or(0)));
        let amount = numbers
            .amount(what, cell, mark)
            .map_err(|cause| table.fault(place, cause))?;
        let before = given.insert((end, name), amount);
        if amount.is_negative()
            || before.is_some_and(|before| !before.minus(amount).is_some_and(Decimal::is_zero))
        {
            return Err(table.fault(
                place,
                message!(
                    "the {what} of {} must be one number, with no sign, on all of its rows",
                    quoted(name)
                ),
            ));
        }
    }
    Ok(())
}
