//! Proposes costs for the few words that a grid holds in their place.

use foldhash::HashMap;

use super::survey::Survey;
use super::{Proposal, merit};
use crate::base::{order, printable};
use crate::parser::sheet::{CellKind, EARLY, Row, has_number, is_error, name};
use crate::parser::table::numbers::kind_of;
use crate::parser::table::words::{CHOICES, has_word, is_mark, ordinal, rank_of};
use crate::problem::{Format, Question};

/// A grid with more words than these holds names.
const MOST_WORDS: usize = 12;
/// Answers, from the most welcome on, and the cost that is offered for each.
const SCALE: [(&str, &str); 4] = [
    ("yes|y|available|preferred|prefer|eager|true|ok|high|✓", "0"),
    ("willing|medium", "1"),
    (
        "maybe|if need be|if needed|ifneedbe|(ok)|in a pinch|perhaps|low|?",
        "2",
    ),
    (
        "no|n|false|unavailable|not available|not willing|conflict|never|closed|blocked|forbidden|none|null|nan|na|-|–|—",
        "inf",
    ),
];

/// The cost that `word` is likely to stand for.
fn likely_cost(word: &str) -> Option<String> {
    let lower = word.to_lowercase();
    let scaled = SCALE
        .iter()
        .find(|step| step.0.split('|').any(|known| known == lower));
    let rank = ordinal(word)
        .or_else(|| rank_of(word).filter(|_| has_word(word, CHOICES) || has_word(word, "rank")));
    let scaled = scaled.map(|step| step.1).or(is_mark(word).then_some("inf"));
    scaled
        .map(String::from)
        .or(rank.map(|rank| rank.to_string()))
}

fn is_open_word(cell: &str, question: &Question) -> bool {
    let is_read = ["NA", "N/A", "n/a", "<NA>"].contains(&cell) || is_error(cell);
    matches!(
        kind_of(cell, &question.reading),
        CellKind::Word | CellKind::Missing
    ) && !is_read
}

/// The marks for a forbidden pair among the `cells` of a range of costs.
pub(super) fn marks_among(cells: &[&str], question: &Question) -> Vec<(String, String)> {
    let mut marks = Vec::new();
    for cell in cells.iter().filter(|cell| is_open_word(cell, question)) {
        let mark = (name(cell), "inf".to_owned());
        if likely_cost(cell).as_ref() == Some(&mark.1) && !marks.contains(&mark) {
            marks.push(mark);
        }
    }
    marks
}

/// For a table that holds words where it has no labels. A word that is not known must stand in two
/// columns, or it is more likely a name or a slip.
pub(super) fn proposals(survey: &Survey, format: Option<Format>) -> Vec<Proposal> {
    let ([page], question) = (&survey.pages[..], survey.question) else {
        return Vec::new();
    };
    let rows = &page.grid.rows[..page.grid.rows.len().min(10 * EARLY)];
    let has_header = rows.first().is_some_and(|&row| !has_number(row));
    let has_numbers = rows
        .iter()
        .skip(1)
        .any(|&row| row.filled().skip(1).any(|cell| page.is_number(cell.1)));
    // Each word with its first column, and whether it has another.
    let (mut words, mut places) = (Vec::<(&str, u32, bool)>::new(), HashMap::default());
    let has_labels = !rows
        .iter()
        .take(EARLY)
        .any(|row| page.is_number(row.lead().1) && row.lead().0 == 0);
    let is_cost = |row: &Row, column: u32| column > row.lead().0 || !has_labels;
    for row in &rows[usize::from(has_header)..] {
        for (column, cell) in row
            .filled()
            .take(10 * EARLY)
            .filter(|cell| is_open_word(cell.1, question) && is_cost(row, cell.0))
        {
            let place = *places.entry(cell.to_lowercase()).or_insert(words.len());
            words.extend((place == words.len()).then_some((cell, column, false)));
            words[place].2 |= words[place].1 != column;
        }
    }
    words.retain(|word| {
        likely_cost(word.0).is_some() || word.2 && !word.0.contains(char::is_numeric)
    });
    let are_known = words.iter().all(|word| likely_cost(word.0).is_some());
    let mut proposals = Vec::new();
    if !has_numbers && format.is_none() && (!are_known || words.len() < 2) {
        let purpose = "To read each row as a person and their choices, in order".into();
        proposals.push(Proposal {
            purpose,
            format: Some(Format::Choices),
            ..Proposal::default()
        });
    }
    let is_listable = |word: &(&str, u32, bool)| !word.0.contains('=');
    if words.is_empty()
        || words.len() > MOST_WORDS
        || !words.iter().all(is_listable)
        || format.is_some_and(|format| matches!(format, Format::Choices | Format::Contest))
    {
        return proposals;
    }
    // Among numbers an unknown word forbids a pair. Among words, nothing tells their order.
    let cost = |(word, index): (&(&str, u32, bool), usize)| match likely_cost(word.0) {
        Some(cost) if cost == "inf" && words.len() == 1 && !has_numbers => "0".to_owned(),
        Some(cost) => cost,
        None if has_numbers => "inf".to_owned(),
        None => index.to_string(),
    };
    let mut values = Vec::from_iter(
        words
            .iter()
            .zip(1..)
            .map(|word| (name(word.0.0), cost(word))),
    );
    order::sort_by_key(&mut values, |value| value.1.parse().unwrap_or(u64::MAX));
    let shown = Vec::from_iter(values.iter().map(|value| printable(&value.0)));
    let purpose = match values.iter().all(|value| value.1 == "inf") {
        true => format!("To forbid the pairs that say {}", shown.join(" or ")),
        false => "To read the words as costs, which are yours to change".into(),
    };
    let merit = if are_known {
        merit::KNOWN_WORDS
    } else {
        merit::OTHER_WORDS
    };
    proposals.push(Proposal {
        purpose,
        merit,
        values,
        ..Proposal::default()
    });
    proposals
}
