//! Looks for layouts that would account for the cells of a file that was not read, and offers them.
//!
//! All here is guesswork, and none of it reaches an answer: a proposal becomes a remedy only once
//! the reader has accepted it, and counts only if a person then gives its settings.

mod blocks;
mod lists;
mod merit;
mod survey;
mod tableaux;
mod values;

use super::book::Book;
use super::layout::Layout;
use super::{Stop, Table};
use crate::base::diagnostic::Kind;
use crate::base::{Diagnostic, Message, Setting, order};
use crate::problem::{AtMost, Format, Question, Role, TablePart};
use survey::Survey;

/// How many proposals are tried, and how many of them are offered.
const MOST_TRIALS: usize = 16;
const MOST_OFFERS: usize = 4;

/// Settings that might read the file, and what they would mean.
#[derive(Clone, Default, PartialEq)]
struct Proposal {
    purpose: String,
    /// The sum of the weights in [`merit`].
    merit: i32,
    format: Option<Format>,
    sheet: Option<String>,
    cells: Vec<(TablePart, String)>,
    columns: Vec<(Role, String)>,
    values: Vec<(String, String)>,
    at_most: Option<AtMost>,
    maximize: bool,
    /// Whether it sends one unit, and so finds a cheapest path.
    flow_limit: bool,
}

/// How a proposal fares with the reader.
#[derive(PartialEq, Eq)]
enum Trial {
    /// It gives a problem, or a further question that has its own remedies.
    Passes,
    /// The table is read, and then does not fit the rest of the question.
    Misfits,
    Fails,
}

/// The cause of a `stop`, with the blocks that the file has and the likeliest ways on.
pub(super) fn ways_on(
    book: &Book,
    question: &Question,
    format: Option<Format>,
    stop: Stop,
) -> Diagnostic {
    let Stop {
        mut cause,
        is_of_layout,
    } = stop;
    let is_pointed = question
        .reading
        .cells
        .iter()
        .any(|cell| cell.0 != TablePart::Table);
    let is_settled =
        !is_of_layout && (!cause.remedies().is_empty() || cause.kind() == Kind::Ambiguous);
    if is_settled || question.reading.is_saved {
        return cause;
    }
    let (survey, stop) = (Survey::of(book, question, &cause), cause.cause().clone());
    let mut proposals = values::proposals(&survey, format);
    // One block with a spoilt cell needs that cell mended, not a smaller range.
    let needs_ranges = !is_pointed
        && (is_of_layout || survey.has_several_blocks() || !question.sources.is_empty());
    if needs_ranges {
        let lines = survey.lines();
        proposals.extend(tableaux::proposals(&survey, &lines));
        proposals.extend(lists::proposals(&survey, &lines));
        cause = cause.followed_by(survey.outline());
    }
    order::sort_by_key(&mut proposals, |proposal| {
        (i64::from(i32::MAX) - i64::from(proposal.merit)) as u64
    });
    let (mut passed, mut misfits, mut tried) = (Vec::new(), Vec::new(), Vec::new());
    for proposal in proposals {
        let settings = proposal.settings();
        if tried.len() == MOST_TRIALS || passed.len() == MOST_OFFERS {
            break;
        } else if !tried.contains(&settings) {
            tried.push(settings);
            match proposal.trial(book, question, format, &stop) {
                Trial::Passes => passed.push(proposal),
                Trial::Misfits => misfits.push(proposal),
                Trial::Fails => {}
            }
        }
    }
    // What is well founded comes before the stop's own remedies, but leaves room for them.
    let own = cause.take_remedies();
    let strong = passed
        .iter()
        .take_while(|proposal| proposal.merit >= merit::WELL_FOUNDED)
        .count();
    let others = passed.split_off(strong.min(MOST_OFFERS.saturating_sub(own.len()).max(2)));
    let is_ambiguous = !own.is_empty() || !passed.is_empty() || !others.is_empty();
    let offer = |cause: Diagnostic, proposal: Proposal| {
        cause.with_remedy(proposal.purpose.clone(), proposal.settings())
    };
    let cause = passed.into_iter().fold(cause, offer);
    let cause = own.into_iter().fold(cause, |cause, remedy| {
        cause.with_remedy(remedy.purpose, remedy.settings)
    });
    let room = MOST_OFFERS.saturating_sub(cause.remedies().len());
    let cause = others
        .into_iter()
        .chain(misfits)
        .take(room)
        .fold(cause, offer);
    if is_ambiguous {
        cause.of_kind(Kind::Ambiguous)
    } else {
        cause
    }
}

impl Proposal {
    fn settings(&self) -> Vec<Setting> {
        fn pairs(setting: Setting, pairs: &[(impl std::fmt::Display, String)]) -> Option<Setting> {
            let pairs = Vec::from_iter(pairs.iter().map(|(key, value)| format!("{key}={value}")));
            (!pairs.is_empty()).then(|| setting.to(pairs.join(",")))
        }
        let settings = [
            self.format.map(Format::setting),
            self.sheet.as_ref().map(|sheet| Setting::SHEET.to(sheet)),
            pairs(Setting::CELLS, &self.cells),
            pairs(Setting::COLUMNS, &self.columns),
            pairs(Setting::VALUES, &self.values),
            self.at_most.map(AtMost::setting),
            self.maximize.then_some(Setting::MAXIMIZE),
            self.flow_limit.then(|| Setting::FLOW_LIMIT.to(1)),
        ];
        settings.into_iter().flatten().collect()
    }

    /// Takes as long as reading does. It fails if it leads back to the same `stop`.
    fn trial(
        &self,
        book: &Book,
        question: &Question,
        format: Option<Format>,
        stop: &Message,
    ) -> Trial {
        let mut question = question.clone();
        let reading = &mut question.reading;
        if !self.cells.is_empty() {
            reading.cells.clone_from(&self.cells);
        }
        reading.columns.extend(self.columns.iter().cloned());
        reading.values.extend(self.values.iter().cloned());
        (question.at_most, question.maximize) = (
            question.at_most.or(self.at_most),
            question.maximize || self.maximize,
        );
        question.flow_limit = question
            .flow_limit
            .take()
            .or(self.flow_limit.then(|| "1".into()));
        // The format that the stop came under may itself have been told from the wrong cells.
        let format = self
            .format
            .or(format.filter(|&format| self.cells.is_empty() || format == Format::Adjacency));
        let layout = match book
            .candidates()
            .into_iter()
            .find(|sheet| Some(sheet.name) == self.sheet.as_deref())
        {
            Some(sheet) => Layout::of_table(
                Table::whole(sheet, &question),
                format,
                Vec::new(),
                Default::default(),
            ),
            None => Layout::of(book, &question, format),
        };
        match layout
            .and_then(Layout::extract)
            .map(|extract| extract.into_problem(&question))
        {
            Ok(Ok(problem)) if problem.account.idleness.is_some() => Trial::Misfits,
            Ok(Ok(_)) => Trial::Passes,
            Err(Stop { cause, .. }) if cause.cause() == stop => Trial::Fails,
            Ok(Err(cause)) | Err(Stop { cause, .. }) if !cause.remedies().is_empty() => {
                Trial::Passes
            }
            Ok(Err(_)) => Trial::Misfits,
            Err(_) => Trial::Fails,
        }
    }
}
