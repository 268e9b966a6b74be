//! Ranked wishes: a person, then their choices in order. The cost is the rank, from 1.

use foldhash::HashMap;

use super::headers::{PEOPLE, Vocabulary, are_alike, candidates, check_named, has_word, is_noun};
use super::list::List;
use super::nodes::Nodes;
use super::numbers::{Numbers, is_cost, is_word};
use super::rows::Row;
use super::{EARLY, Table};
use crate::base::{Decimal, ParseError, message, plural, quoted};
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Labels, Role};

const CHOICE_WORDS: &str = "choice choices preference preferences pref wish wishes";
const ORDINALS: &str = "first second third fourth fifth 1st 2nd 3rd 4th 5th rank";
const PERSON: [Vocabulary; 1] = [(
    Role::Node,
    "name student person fullname id email",
    "name student email",
)];

fn has_choice_word(title: &str, known: &str) -> bool {
    has_word(
        title.trim_end_matches(|mark: char| mark.is_ascii_digit()),
        known,
    )
}

/// The rank that a title such as "Choice 2" or "Second choice" states.
fn rank_of(title: &str) -> Option<usize> {
    let mut numbers = title.split(|mark: char| !mark.is_ascii_digit());
    let place = ORDINALS
        .split(' ')
        .take(5)
        .position(|known| has_word(title, known));
    (place.map(|place| place + 1)).or_else(|| numbers.find_map(|number| number.parse().ok()))
}

/// Whether `titles` say beyond doubt that they head choices.
pub(super) fn heads_choices(titles: &[&str]) -> bool {
    let choices = titles
        .iter()
        .filter(|title| has_choice_word(title, CHOICE_WORDS));
    !titles[0].is_empty() && !titles.iter().any(|title| is_cost(title)) && choices.count() > 1
}

pub(crate) fn read(table: &Table) -> Result<Contents, ParseError> {
    let question = table.question;
    let mut list = List::below(table, header(table, question.reading.labels)?, 1);
    let headers = list.titles.clone();
    let titles = Vec::from_iter(headers.iter().map(String::as_str));
    let mut numbers = Numbers::new(list.table, list.start, &[]);
    check_named(question, &list.titles)?;
    let is_choice = |&column: &usize| {
        [CHOICE_WORDS, ORDINALS]
            .iter()
            .any(|known| has_choice_word(titles[column], known))
    };
    let [named] = candidates(&titles, &PERSON, &question.reading);
    let named = named
        .iter()
        .find(|(rank, column)| *rank == 0 || !is_choice(column))
        .map(|best| best.1);
    let person = named
        .or(list
            .spare(&[])
            .into_iter()
            .find(|&it| titles[it] != "Timestamp"))
        .unwrap_or(0);
    // A form has other columns too, so where some titles speak of choices, only those hold them.
    let mut ranked: Vec<usize> = (0..titles.len())
        .filter(|column| *column != person && is_choice(column))
        .collect();
    if ranked
        .iter()
        .all(|&column| rank_of(titles[column]).is_some())
    {
        ranked.sort_by_key(|&column| rank_of(titles[column]));
    }
    if ranked.len() < 2 {
        ranked = (person + 1..table.rows().map(Row::len).max().unwrap_or(0)).collect();
    }

    let (mut people, mut projects) = (Nodes::default(), Nodes::default());
    // The line of each person, and the last person to choose each project.
    let (mut lines, mut choosers, mut repeat) = (Vec::new(), Vec::new(), None);
    let ranks = HashMap::from_iter(ranked.iter().copied().zip(1..));
    let used = [&[person], &ranked[..]].concat();
    list.read(&used, &[Role::Node], |row, cells| {
        let chooser = people.find(cells[person]);
        if let Some(line) = lines.get(chooser.index()) {
            let name = quoted(cells[person]);
            return Err(row.error(format!("{name} is given twice, first on line {line}")));
        }
        lines.push(row.line);
        let ranked = |(column, &cell)| Some((*ranks.get(&column)?, cell));
        let present = cells.iter().take(row.len());
        let mut choices = Vec::from_iter(present.enumerate().filter_map(ranked));
        choices.retain(|(_, cell)| !["", "-", "NA", "N/A"].contains(cell));
        choices.sort_unstable();
        for (rank, choice) in choices {
            let project = projects.find(choice);
            choosers.resize(choosers.len().max(project.index() + 1), None);
            if choosers[project.index()].replace(chooser) == Some(chooser) {
                repeat.get_or_insert((row.line, quoted(choice)));
            } else {
                let added = numbers
                    .draft
                    .add_pair([chooser, project], Decimal::new(rank, 0));
                added.map_err(|cause| row.error(cause))?;
            }
        }
        Ok(())
    })?;
    let labels = [people, projects].map(|side| side.finish(&mut list.notes));
    let size @ [people, projects] = labels.each_ref().map(Vec::len);
    let is_rank = |name: &String| name.parse().is_ok_and(|rank: usize| rank <= ranked.len());
    let heads_option = |column: &usize| {
        titles.get(*column).is_some_and(|title| is_word(title)) && !is_choice(column)
    };
    if projects > 0 && labels[1].iter().all(is_rank) && ranked.iter().all(heads_option) {
        return Err(list.error(message!("the cells seem to rank what the headers name; give {} for that, or head the columns choice 1, choice 2 and so on", crate::problem::Format::Matrix.setting())));
    }
    let mut notes = list.notes;
    if let Some((line, choice)) = repeat {
        let cause = format!("{choice} is chosen twice; only a person's higher rank counts");
        notes.warn(line, cause);
    }
    let noun = titles.get(person).filter(|title| is_noun(title, PEOPLE));
    notes.account.nouns[0] = noun.copied().unwrap_or("").into();
    if list.header.is_none() {
        notes.clauses.push("no header".into());
    }
    notes.table = format!(
        "{people} list{} of choices among {projects}",
        plural(people)
    );
    let (names, is_row) = numbers.draft.join_sides(size, labels)?;
    Ok(notes.contents(numbers, names, Kind::Pairs(is_row)))
}

/// The first row of several cells is a header if its words say so, or if it counts its titles and
/// nobody else chooses them.
fn header<'a>(table: &'a Table, given: Option<Labels>) -> Result<Option<Row<'a>>, ParseError> {
    let mut rows = table
        .rows()
        .filter(|row| !row.is_remark() && row.filled().count() > 1);
    let named = rows
        .clone()
        .take(EARLY)
        .find(|row| heads_choices(&Vec::from_iter(row.cells())));
    let Some(first) = named.or(rows.next()) else {
        return Ok(None);
    };
    let titles: Vec<&str> = first.filled().map(|(_, cell)| cell).take(EARLY).collect();
    let is_worded = named.is_some()
        || is_noun(titles[0], PEOPLE)
        || has_word(titles[0], "name id")
        || [CHOICE_WORDS, ORDINALS]
            .iter()
            .any(|known| has_choice_word(titles[1], known));
    let is_chosen = |row: Row| {
        row.cells()
            .any(|cell| titles[1..].contains(&cell) || are_alike(cell, titles[1]))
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
    match given {
        Some(given) => Ok(matches!(given, Labels::Both | Labels::Columns).then_some(first)),
        None if is_worded => Ok(Some(first)),
        None if is_data() => Ok(None),
        None if counts => Ok(Some(first)),
        None => Err(first.error(message!("nobody else chooses what this row does, so it could be a header or a person; give {} for a header, or {} for a person", Labels::Both.setting(), Labels::Rows.setting()))),
    }
}
