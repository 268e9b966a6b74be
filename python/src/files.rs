//! Problem files, read and solved as the command does.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use queenflow::{Exact, Answer, AnswerStyle, AtMost, BabyReader, Format, GridReader, Labels, Options};
use queenflow::{Problem,  Question, Quotas, Role, Supplies, Text};

use crate::running::run;

/// A file's name and its bytes.
type File = (String, PyBackedBytes);

/// The keywords of `solve_file`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    format: Option<String>,
    source: Vec<String>,
    sink: Vec<String>,
    supplies: Vec<File>,
    quotas: Vec<File>,
    at_most: Option<String>,
    two_way: bool,
    break_even: Option<String>,
    flow_limit: Option<String>,
    partial: bool,
    maximize: bool,
    decimals: Option<u32>,
    curve: bool,
    paths: bool,
    sensitivity: bool,
    arcs: Vec<String>,
    labels: Option<String>,
    columns: Vec<(String, String)>,
    sheet: Option<String>,
    encoding: Option<String>,
    strict: bool,
}

/// What `Answer` of `queenflow._files` is made of. Numbers are decimal text.
#[derive(Default, IntoPyObject)]
pub struct Solved {
    /// A line for each board or grid. The other formats have one, and fill the fields below.
    json: String,
    warnings: Vec<String>,
    has_cases: bool,
    status: String,
    objective: Option<String>,
    flow_value: Option<String>,
    flows: Vec<(String, String, String, String)>,
    spare: Vec<(String, String)>,
    unmet: Vec<(String, String)>,
    reason: Option<String>,
    advice: Vec<&'static str>,
    description: String,
    summary: String,
}

#[pyfunction]
pub fn solve_file(py: Python<'_>, file: File, settings: Settings) -> PyResult<Solved> {
    run(py, |control| {
        let (options, question) = (Options::new().control(control), settings.question()?);
        let format = choose("format", &settings.format, Format::ALL)?;
        let solved = solve(&file.1, format, &question, settings.strict, &options);
        blame(&file, solved)
    })?
}

fn solve(
    bytes: &[u8],
    format: Option<Format>,
    question: &Question,
    is_strict: bool,
    options: &Options,
) -> Result<Solved, Box<dyn std::error::Error>> {
    let mut text = Text::with_reading(bytes, &question.reading);
    let format = format.map_or_else(|| Format::detect_for(&mut text, question), Ok)?;
    if !matches!(format, Format::Baby | Format::Grid) {
        let problem = Problem::read(text, format, question)?;
        if let Some(warning) = problem.warnings().first().filter(|_| is_strict) {
            return Err(warning.to_string().into());
        }
        return Ok(Solved::new(&problem.solve(options)?)?);
    }
    let mut plain = Question::default();
    plain.reading.clone_from(&question.reading);
    if *question != plain {
        return Err(format!("the keywords of a model do not apply to {format} input").into());
    }
    let (mut json, mut warning) = (Vec::new(), None);
    if format == Format::Baby {
        let mut boards = BabyReader::new(text).strict(is_strict);
        boards.answer_all(options, AnswerStyle::Json, &mut json)?;
        warning = boards.warning().map(|warning| warning.to_string());
    } else {
        for grid in GridReader::new(text) {
            grid?.solve_with(options)?.write_json(&mut json)?;
        }
    }
    if let Some(warning) = warning.take_if(|_| is_strict) {
        return Err(warning.into());
    }
    Ok(Solved {
        json: String::from_utf8(json)?,
        warnings: warning.into_iter().collect(),
        has_cases: true,
        ..Solved::default()
    })
}

impl Solved {
    fn new(answer: &Answer<'_>) -> io::Result<Self> {
        let (mut json, mut summary) = (Vec::new(), Vec::new());
        answer.write_json(&mut json)?;
        answer.write_summary(&mut summary)?;
        let named = |(name, amount): (String, Exact)| (name, amount.to_string());
        let used = answer.flows().filter(|arc| !arc.flow.is_zero());
        let problem = answer.problem();
        Ok(Self {
            json: String::from_utf8(json).map_err(io::Error::other)?,
            warnings: problem.warnings().iter().map(ToString::to_string).collect(),
            has_cases: false,
            status: answer.status().to_string(),
            objective: answer.objective(),
            flow_value: answer.flow_value().map(|value| value.to_string()),
            flows: (used.map(|arc| (arc.from, arc.to, arc.flow.to_string(), arc.cost.to_string())))
                .collect(),
            spare: answer.spare().map(named).collect(),
            unmet: answer.unmet().map(named).collect(),
            reason: answer.reason(),
            advice: answer.advice(),
            description: problem.description().to_owned(),
            summary: String::from_utf8(summary).map_err(io::Error::other)?,
        })
    }
}

impl Settings {
    fn question(&self) -> PyResult<Question> {
        let mut question = Question::default();
        let reading = &mut question.reading;
        let sides = [Labels::Both, Labels::Rows, Labels::Columns, Labels::None];
        reading.labels = choose("labels", &self.labels, &sides)?;
        for (role, header) in &self.columns {
            let role = choose("a role in columns", &Some(role.clone()), Role::ALL)?;
            reading
                .columns
                .extend(role.map(|role| (role, header.clone())));
        }
        (reading.sheet, reading.encoding) = (self.sheet.clone(), self.encoding.clone());

        let reading = &question.reading;
        for file in &self.supplies {
            let table = Supplies::read_with(Text::with_reading(&*file.1, reading), reading);
            let earlier = question.supplies.unwrap_or_default();
            question.supplies = Some(earlier.join(blame(file, table)?, &file.0));
        }
        for file in &self.quotas {
            let table = Quotas::read_with(Text::with_reading(&*file.1, reading), reading);
            let earlier = question.quotas.unwrap_or_default();
            question.quotas = Some(earlier.join(blame(file, table)?, &file.0));
        }

        let first_and_more = |names: &[String]| {
            let mut names = names.iter().cloned();
            (names.next(), names.collect())
        };
        (question.source, question.more_sources) = first_and_more(&self.source);
        (question.sink, question.more_sinks) = first_and_more(&self.sink);
        question.at_most = choose("at_most", &self.at_most, &[AtMost::Supply, AtMost::Demand])?;
        question.break_even.clone_from(&self.break_even);
        question.flow_limit.clone_from(&self.flow_limit);
        question.arcs.clone_from(&self.arcs);
        (question.two_way, question.decimals) = (self.two_way, self.decimals);
        (question.partial, question.maximize) = (self.partial, self.maximize);
        (question.curve, question.paths) = (self.curve, self.paths);
        question.sensitivity = self.sensitivity;
        Ok(question)
    }
}

/// The choice that displays as `name`.
fn choose<T: Display + Copy>(
    keyword: &str,
    name: &Option<String>,
    choices: &[T],
) -> PyResult<Option<T>> {
    let Some(name) = name else { return Ok(None) };
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|known| known == name) {
        Some(index) => Ok(Some(choices[index])),
        None => Err(PyValueError::new_err(format!(
            "{keyword} must be one of {}, not {name:?}",
            names.join(", ")
        ))),
    }
}

fn blame<T>((name, _): &File, result: Result<T, impl Display>) -> PyResult<T> {
    result.map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}
