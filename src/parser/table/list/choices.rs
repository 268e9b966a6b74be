//! Ranked wishes: a person, then their choices in order. The cost is the rank, from 1.

use foldhash::{HashMap, HashSet};

use super::rows::Fields;
use super::{List, titles_of};
use crate::base::{Decimal, Diagnostic, Setting, listed, message, order, plural, quoted};
use crate::parser::contents::Kind;
use crate::parser::sheet::{EARLY, Row, is_number, is_word, name};
use crate::parser::table::headers::{Vocabulary, candidates, check_named, is_same, key_of};
use crate::parser::table::layout::Extract;
use crate::parser::table::nodes::Nodes;
use crate::parser::table::notes::Notes;
use crate::parser::table::numbers::{Numbers, refuse_error};
use crate::parser::table::words::{
    CHOICES, PEOPLE, are_alike, has_word, is_noun, ordinal, rank_of, shows_no_part, words,
};
use crate::parser::table::{Result, Stop, Table, on_row};
use crate::problem::{Format, Labels, Role};

const PERSON: [Vocabulary; 1] = [Vocabulary::new(
    Role::Node,
    "name student person fullname id email",
    "name student email",
)];
/// What people write where they make no choice.
const NO_CHOICE: [&str; 3] = ["-", "NA", "N/A"];

fn has_choice_word(title: &str, known: &str) -> bool {
    has_word(
        title.trim_end_matches(|mark: char| mark.is_ascii_digit()),
        known,
    )
}

/// Such as "Choice 2", "Rank 2" or "Second project", but not "First name".
fn may_head_a_choice(title: &str) -> bool {
    let is_ordinal = ordinal(title).is_some() && !has_word(title, "name names language year");
    has_choice_word(title, CHOICES) || has_choice_word(title, "rank") || is_ordinal
}

/// Whether `titles` say beyond doubt that they head choices.
pub(crate) fn heads_choices(titles: &[String]) -> bool {
    let choices = titles
        .iter()
        .filter(|title| has_choice_word(title, CHOICES) && !title.ends_with(']'));
    let has_person = titles
        .iter()
        .any(|title| !title.is_empty() && !has_choice_word(title, CHOICES));
    has_person && !titles.iter().any(|title| is_number(title)) && choices.count() > 1
}

/// The first of `rows` that heads choices. In a grid of "1st choice" and "2nd choice", all seem to.
pub(crate) fn first_header<'a>(rows: &[Row<'a>]) -> Option<Row<'a>> {
    let heads = |row: &Row| heads_choices(&titles_of(*row, EARLY));
    let first = rows.iter().position(heads)?;
    let is_under_a_header =
        first > 0 && rows[first - 1].filled().count() >= rows[first].filled().count();
    (!rows.get(first + 1).map_or(is_under_a_header, heads)).then_some(rows[first])
}

/// The column of the names, and that of the last names if they stand apart.
fn person(list: &List) -> (u32, Option<u32>) {
    let title = |column: u32| list.titles[column as usize].as_str();
    let is_free =
        |column: u32| !may_head_a_choice(title(column)) && !list.is_named(Role::Choice, column);
    // An anonymous form has a column of names all the same.
    let tells_apart = |column: u32| {
        list.early.len() < 2
            || list
                .early
                .iter()
                .any(|row| row.cell(column) != list.early[0].cell(column))
    };
    let rivals = candidates(&list.titles, &PERSON, list.table.reading()).concat();
    let named = rivals
        .iter()
        .find(|rival| rival.rank == 0 || is_free(rival.column) && tells_apart(rival.column));
    let headed = |known: &str| {
        (0..list.titles.len() as u32)
            .find(|&column| has_word(title(column), known) && has_word(title(column), "name"))
    };
    match (named, headed("first given"), headed("last family")) {
        (Some(named), Some(first), last @ Some(_))
            if named.rank > 0 && [Some(first), last].contains(&Some(named.column)) =>
        {
            (first, last)
        }
        (Some(named), ..) => (named.column, None),
        _ => (
            list.spare(&[])
                .into_iter()
                .find(|&column| title(column) != "Timestamp")
                .unwrap_or(0),
            None,
        ),
    }
}

/// The columns of the choices, the best first.
fn ranked_columns(list: &List, person: u32) -> Result<Vec<u32>> {
    let (reading, all) = (list.table.reading(), 0..list.titles.len() as u32);
    let title = |column: u32| list.titles[column as usize].as_str();
    let keys = reading
        .columns
        .iter()
        .filter(|named| named.0 == Role::Choice);
    let is_key =
        |key: &str, column: u32| is_same(key, title(column)) || key == key_of(&list.titles, column);
    let named =
        Vec::from_iter(keys.filter_map(|(_, key)| all.clone().find(|&column| is_key(key, column))));
    if !named.is_empty() {
        return Ok(named);
    }
    let is_free = |&column: &u32| column != person && !list.is_named(Role::Ignore, column);
    // A form has other columns too, so where some titles speak of choices, only those hold them.
    let mut ranked = Vec::from_iter(
        all.clone()
            .filter(is_free)
            .filter(|&column| may_head_a_choice(title(column))),
    );
    if ranked.len() < 2 {
        let end = list
            .table
            .rows()
            .map(Row::end)
            .max()
            .unwrap_or(0)
            .max(all.end);
        let is_aside =
            |column: u32| column < all.end && (!is_free(&column) || shows_no_part(title(column)));
        let others = Vec::from_iter((person + 1..end).filter(|&column| !is_aside(column)));
        let holds_lists =
            |&column: &u32| list.early.iter().any(|row| row.cell(column).contains(';'));
        let lists = Vec::from_iter(others.iter().copied().filter(holds_lists));
        let is_series = |pair: &[u32]| {
            pair[1] >= all.end
                || [title(pair[0]), title(pair[1])]
                    .iter()
                    .all(|title| is_number(title) || title.is_empty())
                || are_alike(title(pair[0]), title(pair[1]))
        };
        match (&ranked[..], &lists[..]) {
            (&[own], _) if lists.contains(&own) => return Ok(ranked),
            ([], [_]) => return Ok(lists),
            _ if !others.windows(2).all(is_series) && list.header.is_some() => {
                doubt_columns(list, &others, &overlapping(list, &others))?
            }
            _ => {}
        }
        return Ok(others);
    }
    let ranks = Vec::from_iter(ranked.iter().map(|&column| rank_of(title(column))));
    if !ranks.contains(&None) {
        order::sort_by_key(&mut ranked, |&column| {
            rank_of(title(column)).unwrap_or(0) as u64
        });
    }
    // Of several titles with one rank, the shortest asks for the choice, and the others about it.
    let is_shortest = |&column: &u32| {
        let rivals = ranked
            .iter()
            .filter(|&&other| rank_of(title(other)) == rank_of(title(column)));
        rank_of(title(column)).is_some()
            && rivals.min_by_key(|&&other| words(title(other)).len()) == Some(&column)
    };
    let mut likely = Vec::from_iter(ranked.iter().take(EARLY).copied().filter(is_shortest));
    order::sort_by_key(&mut likely, |&column| {
        rank_of(title(column)).unwrap_or(0) as u64
    });
    if likely.len() < 2 {
        likely = overlapping(list, &ranked);
    }
    if likely.len() < ranked.len().min(EARLY) {
        doubt_columns(list, &ranked, &likely)?;
    }
    Ok(ranked)
}

/// Those of `columns` that share an answer with another, as columns of choices do.
fn overlapping(list: &List, columns: &[u32]) -> Vec<u32> {
    let columns = &columns[..columns.len().min(EARLY)];
    let answers = |&column: &u32| {
        HashSet::from_iter(
            list.early
                .iter()
                .map(|row| row.cell(column))
                .filter(|cell| !cell.is_empty()),
        )
    };
    let answers = Vec::from_iter(columns.iter().map(answers));
    let shares = |&own: &usize| {
        (0..columns.len()).any(|other| other != own && !answers[own].is_disjoint(&answers[other]))
    };
    (0..columns.len())
        .filter(|own| shares(own) || answers[*own].is_empty())
        .map(|own| columns[own])
        .collect()
}

/// Stops unless the `likely` columns of choices are `all` that could be.
fn doubt_columns(list: &List, all: &[u32], likely: &[u32]) -> Result<()> {
    let all = Vec::from_iter(
        all.iter()
            .copied()
            .filter(|&column| (column as usize) < list.titles.len()),
    );
    let Some(&odd) = all
        .iter()
        .take(EARLY)
        .find(|column| !likely.contains(column))
    else {
        return Ok(());
    };
    let mut cause = list.fault(format!(
        "column {} could hold a choice, or something else",
        list.title(odd)
    ));
    for columns in [likely, &all]
        .into_iter()
        .filter(|columns| !columns.is_empty() && columns.iter().all(|own| all.contains(own)))
    {
        let titles = listed(columns.iter().map(|&column| list.title(column)));
        let roles = Vec::from_iter(columns.iter().map(|&column| (Role::Choice, column)));
        cause = cause.with_remedy(
            format!("To take the choices from {titles}"),
            vec![list.naming(&roles)],
        );
    }
    Ok(list.table.reading().doubt(cause)?)
}

pub(super) fn read(table: &Table, notes: Notes) -> Result<Extract> {
    let (question, reading) = (table.question, table.reading());
    let mut list = List {
        notes,
        ..List::below(table, header(table)?, 0)
    };
    check_named(question, &list.titles)?;
    if list.early.is_empty() {
        reading.doubt(list.fault("nobody has answered: there is no row of choices"))?;
    }
    let (person, last_name) = person(&list);
    let ranked = ranked_columns(&list, person)?;
    let ranks = HashMap::from_iter(ranked.iter().copied().zip(1..));
    let others = list
        .spare(&[Some(person), last_name])
        .into_iter()
        .filter(|column| !ranks.contains_key(column));
    let other_names = Vec::from_iter(
        others.map(|column| (list.title(column), list.naming(&[(Role::Node, column)]))),
    );

    let (mut people, mut options, mut numbers) = (
        Nodes::new(reading),
        Nodes::new(reading),
        Numbers::new(question),
    );
    // The line of each person, and the last person to choose each option.
    let (mut lines, mut choosers, mut repeat) = (Vec::new(), Vec::new(), None);
    let columns = Vec::from_iter([person].into_iter().chain(last_name));
    let fields = Fields {
        columns: &columns,
        names: &[Role::Node],
        further: &ranked,
    };
    list.read(fields, &mut |row, cells| {
        let own = name(cells.join(" ").trim_end());
        let chooser = people.of_name(own.clone());
        if let Some(line) = lines.get(chooser.index()) {
            let cause = on_row(
                row,
                message!("{} is given twice, first on line {line}", quoted(&own)),
            );
            let offer = |cause: Diagnostic, (title, naming): &(String, Setting)| {
                cause.with_remedy(
                    format!("If those are two people, to tell them apart by {title}"),
                    vec![naming.clone()],
                )
            };
            return Err(other_names.iter().rev().take(2).fold(cause, offer).into());
        }
        lines.push(row.index + 1);
        let mut choices = Vec::new();
        for (column, cell) in row.filled().filter(|cell| !NO_CHOICE.contains(&cell.1)) {
            let Some(&rank) = ranks.get(&column) else {
                continue;
            };
            refuse_error(cell).map_err(|cause| table.fault(row.address(column), cause))?;
            match ranked.len() {
                // A form that has people drag options into an order saves them in one cell.
                1 => choices.extend(
                    (1..).zip(
                        cell.split(';')
                            .map(str::trim)
                            .filter(|choice| !choice.is_empty()),
                    ),
                ),
                _ => choices.push((rank, cell)),
            }
        }
        order::sort_by_key(&mut choices, |choice| choice.0);
        for (rank, choice) in choices {
            let option = options.of_cell(choice);
            choosers.resize(choosers.len().max(option.index() + 1), None);
            if choosers[option.index()].replace(chooser) == Some(chooser) {
                repeat.get_or_insert((row.index, quoted(choice)));
            } else {
                let added = numbers
                    .draft
                    .add_pair([chooser, option], Decimal::new(rank.into(), 0));
                added.map_err(|cause| on_row(row, cause))?;
            }
        }
        Ok(())
    })?;
    let labels = [people.finish()?, options.finish()?];
    let size @ [people, options] = labels.each_ref().map(Vec::len);
    refuse_grid_of_ranks(&list, &ranked, &labels[1])?;
    if people > 0 && options == 0 {
        reading.doubt(list.fault("nobody has chosen anything"))?;
    }
    if let Some((row, choice)) = repeat {
        (list.notes).warn(
            row,
            message!(
                "{} is chosen twice; only a person's higher rank counts",
                choice
            ),
        );
    }
    let noun = list
        .titles
        .get(person as usize)
        .filter(|title| is_noun(title, PEOPLE));
    list.notes.account.nouns[0] = noun.cloned().unwrap_or_default();
    list.notes
        .clauses
        .extend(list.header.is_none().then(|| "no header".into()));
    list.notes.table = format!("{people} list{} of choices among {options}", plural(people));
    let (names, is_row) = numbers.draft.join_sides(size, labels)?;
    Extract::new(
        numbers,
        names,
        Kind::Pairs(is_row),
        Format::Choices,
        list.notes,
    )
}

/// A column for each option, with a rank in each cell, is a matrix.
fn refuse_grid_of_ranks(list: &List, ranked: &[u32], options: &[String]) -> Result<()> {
    let is_rank = |name: &String| {
        name.parse()
            .ok()
            .or(ordinal(name))
            .is_some_and(|rank: usize| rank <= ranked.len())
    };
    let heads_option = |&column: &u32| {
        let title = list
            .titles
            .get(column as usize)
            .filter(|title| is_word(title) && list.header.is_some());
        title.is_some_and(|title| title.ends_with(']') || !may_head_a_choice(title))
            && !list.is_named(Role::Choice, column)
    };
    if options.is_empty() || !options.iter().all(is_rank) || !ranked.iter().all(heads_option) {
        return Ok(());
    }
    let roles = Vec::from_iter(ranked.iter().map(|&column| (Role::Choice, column)));
    let mut matrix = vec![Format::Matrix.setting()];
    let worded = options
        .iter()
        .filter_map(|name| Some(format!("{name}={}", ordinal(name)?)));
    matrix.extend(
        Some(Vec::from_iter(worded).join(","))
            .filter(|values| !values.is_empty())
            .map(|values| Setting::VALUES.to(values)),
    );
    let cause = list.fault("the cells seem to rank what the headers name");
    let cause = cause.with_remedy("To read them as ranks", matrix);
    Err(Stop::from(cause.with_remedy(
        "To read them as options",
        vec![list.naming(&roles)],
    )))
}

/// The first row of several cells is a header if its words say so, or if it counts its titles and
/// nobody else chooses them.
fn header<'a>(table: &Table<'a>) -> Result<Option<Row<'a>>> {
    let is_varied = |row: &Row| row.filled().any(|cell| cell.1 != row.lead().1);
    let mut rows = table
        .rows()
        .filter(|row| !row.is_remark() && is_varied(row));
    let keys = Vec::from_iter(
        table
            .reading()
            .columns
            .iter()
            .filter(|named| named.0 == Role::Choice && !is_number(&named.1)),
    );
    let is_named = |row: &Row| {
        row.filled()
            .take(EARLY)
            .any(|cell| keys.iter().any(|key| is_same(&key.1, cell.1)))
    };
    let early = Vec::from_iter(rows.clone().take(EARLY));
    let named = early
        .iter()
        .copied()
        .find(is_named)
        .or_else(|| first_header(&early));
    let Some(first) = named.or(rows.next()) else {
        return Ok(None);
    };
    let titles = first.texts(EARLY);
    let is_worded = named.is_some()
        || is_noun(titles[0], PEOPLE)
        || has_word(titles[0], "name id timestamp")
        || may_head_a_choice(titles[1]);
    let is_chosen = |row: Row| {
        (row.filled()).any(|cell| titles[1..].contains(&cell.1) || are_alike(cell.1, titles[1]))
    };
    let is_data = || {
        rows.clone()
            .next()
            .is_none_or(|next| are_alike(next.cell(0), titles[0]))
            || rows.clone().any(is_chosen)
    };
    let counts = (1..)
        .zip(&titles[1..])
        .all(|(rank, title)| title.contains(&format!("{rank}")));
    match table.reading().labels {
        Some(given) => Ok(matches!(given, Labels::Both | Labels::Columns).then_some(first)),
        None if is_worded => Ok(Some(first)),
        None if is_data() => Ok(None),
        None if counts => Ok(Some(first)),
        None => {
            let cause = on_row(
                first,
                "nobody else chooses what this row does, so it could be a header or a person",
            );
            let cause = cause.with_remedy("To read it as a header", vec![Labels::Both.setting()]);
            Err(Stop::of_layout(cause.with_remedy(
                "To read it as a person",
                vec![Labels::Rows.setting()],
            )))
        }
    }
}
