//! `queenflow verify`: checks saved answers against their problem file.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use queenflow::{Format, Question, SavedAnswer};

use super::flags::ProblemFlags;
use super::input::InputFlags;
use super::input::{Input, open_text};
use super::output::Output;
use super::status::Status;
use super::{problems, replay};

const EXAMPLES: &str = "\
An answer records the flags it was solved with, and is checked against those. To check it against
a question of your own instead, give all of that question's flags here.

Examples:
  queenflow --json network.min > answer.json
  queenflow verify network.min answer.json
  queenflow plan --json --case 2 cases.txt | queenflow verify --case 2 cases.txt -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The problem file; - reads standard input
    #[arg(value_name = "PROBLEM")]
    file: PathBuf,
    /// What --json wrote for it; - reads standard input
    #[arg(value_name = "ANSWER.json")]
    answer: PathBuf,
    /// The answer is for only the Kth board or grid of the file, counted from 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

/// What the answers prove, or why they prove nothing, for a person.
pub type Verdict = Result<String, String>;

pub fn run(arguments: &Arguments) -> Result<Status> {
    if arguments.file == Path::new("-") && arguments.answer == Path::new("-") {
        bail!("the problem and the answer cannot both come from standard input");
    }
    let (origin, mut text) = open_text(Some(&arguments.answer))?;
    let mut input = arguments
        .problem
        .open(Some(&arguments.file), &arguments.input)?;
    let is_for_table =
        arguments.input.format.is_none() && names_table(origin.blame(text.fill_buf())?);
    let verdict = if matches!(input.format, Format::Baby | Format::Grid) && !is_for_table {
        replay::verify(input, origin, text, arguments.case)?
    } else {
        let answers = origin.blame(SavedAnswer::read_all(text))?;
        if answers.is_empty() {
            bail!("{origin}: there is no answer in it");
        }
        let recorded = answers.first().and_then(SavedAnswer::format);
        input.format = arguments.input.format.or(recorded).unwrap_or(input.format);
        input.refuse(&[("--case", arguments.case.is_some_and(|case| case > 1))])?;
        network(input, &arguments.problem, &answers)?
    };
    let mut output = Output::stdout();
    match &verdict {
        Ok(proven) => writeln!(output, "verified: {proven}")?,
        Err(reason) => writeln!(output, "rejected: {reason}")?,
    }
    output.finish()?;
    Ok(verdict.map_or(Status::NoSolution, |_| Status::Solved))
}

/// Whether the start of an answer records a CSV format, which outweighs what the file looks like.
fn names_table(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.contains(r#""format""#) && (head.contains(r#""matrix""#) || head.contains(r#""edges""#))
}

fn network(input: Input, flags: &ProblemFlags, answers: &[SavedAnswer]) -> Result<Verdict> {
    let [saved] = answers else {
        return Ok(Err(format!(
            "there is one problem, but {} answers",
            answers.len()
        )));
    };
    let recorded = match saved.question() {
        Ok(recorded) => recorded,
        Err(rejection) => return Ok(Err(rejection.to_string())),
    };
    // An answer may not add a limit or a rounding to the question that the caller asks.
    let mut question = problems::question(flags)?;
    if question == Question::default() {
        question = recorded;
    } else {
        question.curve = recorded.curve && (question.partial || question.source.is_some());
    }
    let (_, problem) = problems::read(input, &question)?;
    let proven = match problem.verify(saved) {
        Err(rejection) => return Ok(Err(rejection.to_string())),
        Ok(answer) => match answer.objective() {
            Some(objective) => format!("optimal, with objective {objective}"),
            None => format!("no optimum: {}", answer.reason().unwrap_or_default()),
        },
    };
    Ok(Ok(proven + &conditions(&question, flags)))
}

/// A second line that says which question was answered, unless it is the file's own.
fn conditions(question: &Question, flags: &ProblemFlags) -> String {
    let supplies = match &flags.supplies {
        Some(path) => path.display().to_string(),
        None => "as the answer records them".to_owned(),
    };
    let parts = [
        ("--source ", question.source.clone()),
        ("--sink ", question.sink.clone()),
        ("--flow-limit ", question.flow_limit.clone()),
        (
            "--decimals ",
            question.decimals.map(|places| places.to_string()),
        ),
        ("--partial", question.partial.then(String::new)),
        ("--maximize", question.maximize.then(String::new)),
        ("--curve", question.curve.then(String::new)),
        (
            "--supplies ",
            question.supplies.is_some().then_some(supplies),
        ),
    ];
    let given: String = (parts.into_iter())
        .filter_map(|(flag, value)| {
            Some(format!(" {flag}{}", value?.replace(char::is_control, " ")))
        })
        .collect();
    if given.is_empty() {
        given
    } else {
        format!("\nwith{given}")
    }
}
