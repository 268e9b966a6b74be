//! Problem files and frames, read and solved as the command does.

use pyo3::prelude::*;
use queenflow::diagnostic::Kind;
use queenflow::{AnswerStyle, BabyReader, Diagnostic, Format, GridReader, Labels};
use queenflow::{Problem, Question, Quotas, StreamError, Supplies, Text};

use crate::answers::{Solved, written};
use crate::errors::{Worded, worded};
use crate::running::{Stop, require_memory, run_owned};
use crate::settings::{Settings, side_with_labels};
use crate::sources::{Given, Source};

/// About what a solve and its answer keep for each node.
const BYTES_PER_NODE: usize = 100;

/// A side table's keyword and name, and the table.
type Table<Contents> = (String, String, Contents);

/// A diagnostic, and the side table that it is about, if any.
struct Fault(Diagnostic, Option<String>);

impl<Cause: Into<Diagnostic>> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self(cause.into(), None)
    }
}

/// Boards and grids are solved as they are read, to a line of JSON for each.
enum Opened {
    Problem(Problem),
    Cases(String),
}

#[derive(IntoPyObject)]
pub enum Ending {
    Answers {
        answers: Vec<Solved>,
        warnings: Vec<Worded>,
    },
    Cases {
        cases: String,
        warnings: Vec<Worded>,
    },
    Fault {
        fault: Worded,
        is_io: bool,
    },
}

/// `labels` are those that a frame is known to have, should it be a matrix.
#[pyfunction]
pub fn solve_file(
    py: Python<'_>,
    file: (String, Given<'_>),
    labels: Option<String>,
    settings: Vec<(String, Vec<String>)>,
    tables: Vec<Table<Given<'_>>>,
) -> PyResult<Ending> {
    let ((name, file), settings) = (file, Settings::new(settings)?);
    let labels = labels.and_then(|word| side_with_labels(&word).ok());
    let reading = &settings.question.reading;
    let file = Source::open(py, file, reading)?;
    let mut sources = Vec::new();
    for (keyword, name, table) in tables {
        sources.push((keyword, name, Source::open(py, table, reading)?));
    }
    let refusal = |Fault(fault, table)| Ending::Fault {
        fault: worded(&fault, table.as_ref().unwrap_or(&name)),
        is_io: fault.kind() == Kind::Io,
    };
    let read = move |stop: &Stop| read(file, labels, settings, sources, stop);
    let (opened, warnings) = match run_owned(py, read)? {
        Ok(opened) => opened,
        Err(fault) => return Ok(refusal(fault)),
    };
    let warnings = Vec::from_iter(warnings.iter().map(|warning| worded(warning, &name)));
    let problem = match opened {
        Opened::Problem(problem) => problem,
        Opened::Cases(cases) => return Ok(Ending::Cases { cases, warnings }),
    };
    // A DIMACS header may declare nodes that take no room in the file.
    require_memory(py, problem.node_names().len() * BYTES_PER_NODE)?;
    let answers = run_owned(py, move |stop| solve(&problem, stop))?;
    Ok(answers.map_or_else(refusal, |answers| Ending::Answers { answers, warnings }))
}

fn read(
    file: Source,
    labels: Option<Labels>,
    mut settings: Settings,
    tables: Vec<Table<Source>>,
    stop: &Stop,
) -> Result<(Opened, Vec<Diagnostic>), Fault> {
    let question = &mut settings.question;
    for (keyword, name, table) in tables {
        let (text, reading) = (table.into_text(stop), &question.reading);
        let blame = |error| Fault(Diagnostic::from(error), Some(name.clone()));
        if keyword == "supplies" {
            let more = Supplies::read(text, reading).map_err(blame)?;
            let earlier = question.supplies.take().unwrap_or_default();
            question.supplies = Some(earlier.join(more, &name));
        } else {
            let more = Quotas::read(text, reading).map_err(blame)?;
            let earlier = question.quotas.take().unwrap_or_default();
            question.quotas = Some(earlier.join(more, &name));
        }
    }
    let mut text = file.into_text(stop);
    let format = (settings.format).map_or_else(|| Format::detect(&mut text, question), Ok)?;
    if matches!(
        format,
        Format::Matrix | Format::Transport | Format::Adjacency
    ) {
        question.reading.labels = question.reading.labels.or(labels);
    }
    let (opened, warnings) = if matches!(format, Format::Baby | Format::Grid) {
        solve_cases(text, format, &settings, stop)?
    } else {
        let problem = Problem::read(text, format, question)?;
        let warnings = problem.warnings().to_vec();
        (Opened::Problem(problem), warnings)
    };
    match warnings.first().filter(|_| settings.is_strict) {
        Some(warning) => Err(warning.clone().into()),
        None => Ok((opened, warnings)),
    }
}

fn solve_cases(
    text: Text<'_>,
    format: Format,
    settings: &Settings,
    stop: &Stop,
) -> Result<(Opened, Vec<Diagnostic>), Fault> {
    let mut plain = Question::default();
    plain.reading.clone_from(&settings.question.reading);
    if settings.question != plain {
        return Err(format!("the keywords of a model do not apply to {format} input").into());
    }
    let options = stop.options();
    let (mut json, mut warning) = (Vec::new(), None);
    if format == Format::Baby {
        let mut boards = BabyReader::new(text).strict(settings.is_strict);
        match boards.answer_all(&options, AnswerStyle::Json, &mut json) {
            Ok(_) => warning = boards.warning(),
            Err(StreamError::Parse(error)) => return Err(error.into()),
            Err(StreamError::Solve { case, source, .. }) => {
                return Err(format!("case {case}: {source}").into());
            }
            Err(error) => return Err(error.to_string().into()),
        }
    } else {
        for grid in GridReader::new(text) {
            grid?.solve_with(&options)?.write_json(&mut json)?;
        }
    }
    Ok((Opened::Cases(written(json)), Vec::from_iter(warning)))
}

fn solve(problem: &Problem, stop: &Stop) -> Result<Vec<Solved>, Fault> {
    let answers = problem.answers(&stop.options());
    answers.map(|answer| Ok(Solved::new(answer?)?)).collect()
}
