//! Holds the names in a question, and in its side tables, against those of the table.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::base::{Diagnostic, Message, SHOWN, Setting, listed, message, quoted};
use crate::problem::{Format, NameMatching, Question, likeness, name_key, suggestion};

/// A name in a side table, with the other name of its row, and its file and line.
type Mention<'a> = (
    &'a mut String,
    &'a Option<String>,
    &'a Option<Arc<str>>,
    Option<u64>,
);

/// `question` with its names as the table has them: by their ids if that is how it names them, and
/// under loose matching in its spelling. Takes time linear in the names.
pub(super) fn joined<'a>(
    question: &'a Question,
    labels: [&[String]; 2],
    format: Format,
) -> Result<Cow<'a, Question>, Diagnostic> {
    refuse_unnamed(question)?;
    let is_loose = question.reading.names == Some(NameMatching::Loose);
    if question.supplies.is_none() && question.quotas.is_none() && !is_loose {
        return Ok(Cow::Borrowed(question));
    }
    let all = || labels[0].iter().chain(labels[1]);
    let known = HashSet::from_iter(all().map(|label| name_key(label)));
    let mut joined = question.clone();
    let supplies = joined
        .supplies
        .iter_mut()
        .flat_map(|table| &mut table.entries);
    let quotas = joined
        .quotas
        .iter_mut()
        .flat_map(|table| &mut table.entries);
    let mut mentions: Vec<Mention> = Vec::from_iter(
        supplies.map(|entry| (&mut entry.name, &entry.alias, &entry.file, entry.line)),
    );
    mentions.extend(quotas.map(|entry| (&mut entry.name, &entry.alias, &entry.file, entry.line)));
    for file in mentions.chunk_by_mut(|first, second| first.2 == second.2) {
        let is_known = |name: &String| known.contains(&name_key(name));
        if !file.iter().any(|mention| is_known(mention.0))
            && file.iter().any(|mention| mention.1.iter().any(is_known))
        {
            file.iter_mut().for_each(|(name, alias, ..)| {
                name.clone_from(alias.as_ref().unwrap_or(&String::new()))
            });
        }
    }
    let terminals = joined
        .sources
        .iter_mut()
        .chain(&mut joined.sinks)
        .filter(|_| is_loose);
    mentions.extend(terminals.map(|name| (name, &None, &None, None)));
    mentions.retain(|mention| !known.contains(&name_key(mention.0)));
    let alike = HashMap::from_iter(
        all()
            .rev()
            .filter(|_| !mentions.is_empty())
            .map(|label| (likeness(label), label)),
    );
    for (name, _, file, line) in mentions {
        match (alike.get(&likeness(name)), question.reading.names) {
            (Some(&label), Some(NameMatching::Loose)) => name.clone_from(label),
            (Some(&label), None) => question
                .reading
                .doubt(look_alike(name, label, file, line))?,
            _ => {}
        }
    }
    if format == Format::Choices {
        doubt_options_without_quota(&joined, labels)?;
    }
    Ok(Cow::Owned(joined))
}

fn look_alike(name: &str, label: &str, file: &Option<Arc<str>>, line: Option<u64>) -> Diagnostic {
    let cause = Diagnostic::from(message!(
        "{} is no name of the problem; did you mean {}?",
        quoted(name),
        quoted(label)
    ));
    let cause = match file {
        Some(file) => cause.in_file(file).on_line(line),
        None => cause,
    };
    cause.with_remedy(
        "To take names that look alike for one",
        vec![NameMatching::Loose.setting()],
    )
}

/// Bare numbers are parts of the table, which `cells` places by their order.
fn refuse_unnamed(question: &Question) -> Result<(), Diagnostic> {
    let files = question
        .supplies
        .as_ref()
        .map_or(&[][..], |table| &table.unnamed);
    if files.is_empty() {
        return Ok(());
    }
    let mut cause = Diagnostic::from(message!(
        "{} needs a name beside each number; {} takes bare ones in their order",
        Setting::SUPPLIES,
        Setting::CELLS
    ));
    let has_names = question
        .supplies
        .iter()
        .any(|table| !table.entries.is_empty());
    let orders: &[&[&str]] = match files.len() {
        1 if !has_names => &[&["supply"], &["demand"]],
        2 if !has_names => &[&["supply", "demand"], &["demand", "supply"]],
        _ => &[],
    };
    for parts in orders {
        let places = |joint: &str| {
            Vec::from_iter(
                parts
                    .iter()
                    .zip(files)
                    .map(|(part, file)| format!("{part}{joint}{file}")),
            )
        };
        let purpose = format!("To take the {}", listed(places(" from ").iter()));
        let stated = question
            .reading
            .cells
            .iter()
            .map(|(part, place)| format!("{part}={place}"));
        let cells = Vec::from_iter(stated.chain(places("="))).join(",");
        cause = cause.with_remedy(
            purpose,
            vec![Setting::SUPPLIES.unset(), Setting::CELLS.to(cells)],
        );
    }
    Err(cause)
}

/// An option with no quota would have one place, which is hardly meant where others have theirs.
fn doubt_options_without_quota(
    question: &Question,
    [people, options]: [&[String]; 2],
) -> Result<(), Diagnostic> {
    let entries = question.quotas.iter().flat_map(|table| &table.entries);
    let named = HashSet::from_iter(entries.map(|entry| {
        name_key(
            entry
                .name
                .strip_prefix("column ")
                .or(entry.name.strip_prefix("option "))
                .unwrap_or(&entry.name),
        )
    }));
    let lacking = Vec::from_iter(
        options
            .iter()
            .filter(|option| !named.contains(&name_key(option))),
    );
    let is_read = question
        .quotas
        .iter()
        .any(|table| !table.headers.is_empty() || !question.reading.cells.is_empty());
    if lacking.is_empty() || lacking.len() == options.len() || !is_read {
        return Ok(());
    }
    // A misspelt row is told by its line.
    let people = HashSet::from_iter(people);
    let groups = HashSet::from_iter(
        question
            .quotas
            .iter()
            .flat_map(|table| &table.entries)
            .flat_map(|entry| &entry.group),
    );
    let (known, strangers) = (
        HashSet::from_iter(options),
        question.quotas.iter().flat_map(|table| &table.entries),
    );
    let is_misspelt = |name: &String| {
        !known.contains(name)
            && !people.contains(name)
            && suggestion(lacking.iter().copied().take(SHOWN), name) != Message::default()
    };
    if strangers
        .filter(|entry| !groups.contains(&entry.name))
        .any(|entry| is_misspelt(&entry.name))
    {
        return Ok(());
    }
    let names = listed(lacking.iter().map(quoted));
    question.reading.doubt(message!("somebody chose {names}, which {} does not list; give each a row, with 0 places if it has none", Setting::QUOTAS))
}
