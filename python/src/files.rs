//! Problem files, read and solved as the command does.

use std::io::{self, Read};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use queenflow::diagnostic::Message;
use queenflow::{Answer, AnswerStyle, BabyReader, Diagnostic, Exact, Format, GridReader, Options};
use queenflow::{Problem, Question, Quotas, Reading, StreamError, Supplies, Text};

use crate::errors::{as_keyword, worded};
use crate::running::{Stop, run_owned};
use crate::settings::Settings;

/// A file's name and its bytes.
type File = (String, PyBackedBytes);

/// A diagnostic, and the side table that it is about, if any.
struct Fault(Diagnostic, Option<String>);

impl<Cause: Into<Diagnostic>> From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self(cause.into(), None)
    }
}

/// What `queenflow._answers` makes an `Answer` of. Numbers are decimal text.
#[derive(Default, IntoPyObject)]
struct Solved {
    /// A line for each board or grid. The other formats have one, and fill the fields below.
    json: String,
    has_cases: bool,
    status: String,
    objective: Option<String>,
    flow_value: Option<String>,
    flows: Vec<(String, String, String, String)>,
    spare: Vec<(String, String)>,
    unmet: Vec<(String, String)>,
    reason: Option<String>,
    description: String,
    summary: String,
}

/// Boards and grids are solved as they are read.
enum Opened {
    Problem(Problem),
    Cases(Box<Solved>),
}

/// The fields of `Solved` with the "warnings" and the "advice", or else the "fault".
#[pyfunction]
pub fn solve_file<'py>(
    py: Python<'py>,
    file: File,
    settings: Vec<(String, Vec<String>)>,
    tables: Vec<(String, File)>,
) -> PyResult<Bound<'py, PyDict>> {
    let (name, settings) = (file.0.clone(), Settings::new(settings)?);
    let refusal = |Fault(fault, table)| {
        let fields = PyDict::new(py);
        fields.set_item("fault", worded(&fault, table.as_ref().unwrap_or(&name)))?;
        Ok(fields)
    };
    let (opened, warnings) = match run_owned(py, move |stop| open(&file, settings, &tables, stop))?
    {
        Ok(opened) => opened,
        Err(fault) => return refusal(fault),
    };
    let (solved, advice) = match opened {
        Opened::Cases(solved) => (*solved, Vec::new()),
        Opened::Problem(problem) => {
            // A DIMACS header may declare nodes that take no room in the file.
            let sizes = (problem.node_names().len(), 0);
            (py.import("queenflow._memory")?).call_method1("require_network", sizes)?;
            match run_owned(py, move |stop| solve(&problem, stop))? {
                Ok(solved) => solved,
                Err(fault) => return refusal(fault),
            }
        }
    };
    let fields = solved.into_pyobject(py)?;
    let warnings = warnings.iter().map(|warning| worded(warning, &name));
    fields.set_item("warnings", Vec::from_iter(warnings))?;
    let advice = advice.iter().map(|advice| advice.spelled(as_keyword));
    fields.set_item("advice", Vec::from_iter(advice))?;
    Ok(fields)
}

/// Bytes that end in an error after Ctrl-C, so that no reader goes on for long.
struct Stoppable<'a>(&'a [u8], &'a Stop);

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_raised() {
            return Err(io::Error::other("the work was cancelled"));
        }
        self.0.read(buffer)
    }
}

fn text_of<'a>(file: &'a File, reading: &Reading, stop: &'a Stop) -> Text<'a> {
    Text::with_reading(Stoppable(&file.1, stop), reading)
}

fn open(
    file: &File,
    mut settings: Settings,
    tables: &[(String, File)],
    stop: &Stop,
) -> Result<(Opened, Vec<Diagnostic>), Fault> {
    let question = &mut settings.question;
    for (keyword, table) in tables {
        let (name, reading) = (&table.0, &question.reading);
        let text = text_of(table, reading, stop);
        let blame = |error| Fault(Diagnostic::from(error), Some(name.clone()));
        if keyword == "supplies" {
            let more = Supplies::read(text, reading).map_err(blame)?;
            question.supplies = Some(
                question
                    .supplies
                    .take()
                    .unwrap_or_default()
                    .join(more, name),
            );
        } else {
            let more = Quotas::read(text, reading).map_err(blame)?;
            question.quotas = Some(question.quotas.take().unwrap_or_default().join(more, name));
        }
    }
    let mut text = text_of(file, &question.reading, stop);
    let format = (settings.format).map_or_else(|| Format::detect(&mut text, question), Ok)?;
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
    let options = Options::new().control(stop.control());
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
    let solved = Solved {
        json: written(json),
        has_cases: true,
        ..Solved::default()
    };
    Ok((Opened::Cases(solved.into()), Vec::from_iter(warning)))
}

fn solve(problem: &Problem, stop: &Stop) -> Result<(Solved, Vec<Message>), Fault> {
    let answer = problem.solve(&Options::new().control(stop.control()))?;
    Ok((Solved::new(&answer)?, answer.advice()))
}

impl Solved {
    fn new(answer: &Answer) -> io::Result<Self> {
        let (mut json, mut summary) = (Vec::new(), Vec::new());
        answer.write_json(&mut json)?;
        answer.write_summary(&mut summary, usize::MAX)?;
        let named = |(name, amount): (String, Exact)| (name, amount.to_string());
        let used = answer.flows().filter(|arc| !arc.flow.is_zero());
        Ok(Self {
            json: written(json),
            has_cases: false,
            status: answer.status().to_string(),
            objective: answer.objective().map(|value| value.to_string()),
            flow_value: answer.flow_value().map(|value| value.to_string()),
            flows: (used.map(|arc| (arc.from, arc.to, arc.flow.to_string(), arc.cost.to_string())))
                .collect(),
            spare: answer.spare().map(named).collect(),
            unmet: answer.unmet().map(named).collect(),
            reason: answer.reason(),
            description: answer.problem().description().to_owned(),
            summary: written(summary),
        })
    }
}

fn written(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("the library writes UTF-8")
}
