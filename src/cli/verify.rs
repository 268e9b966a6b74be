//! `queenflow verify`: checks saved answers against their problem file.

use std::fmt::Display;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use queenflow::{Control, Format, Goal, Question, Reading, SavedAnswer, Text};

use super::flags::ProblemFlags;
use super::input::InputFlags;
use super::input::{Input, open_text};
use super::output::Output;
use super::status::Status;
use super::{points, problems, replay};

/// How much of an answer is searched for its format. One read of a decoder may give far less.
const HEAD_LENGTH: u64 = 1 << 17;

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
    /// The answer is of `points`: PROBLEM is the table of sources, and this that of targets
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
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
    if let Some(targets) = &arguments.targets {
        let (files, control) = ([arguments.file.as_path(), targets], Control::new());
        return points::verify(
            files,
            &arguments.answer,
            None,
            arguments.input.strict,
            &control,
        );
    }
    let (origin, mut text) = open_text(Some(&arguments.answer))?;
    let asked = arguments.problem.question(&arguments.input)?;
    let open = |question| {
        arguments
            .problem
            .open(Some(&arguments.file), &arguments.input, question)
    };
    // An answer that records its format also records how to open the file.
    let mut head = Vec::new();
    origin.blame(text.by_ref().take(HEAD_LENGTH).read_to_end(&mut head))?;
    let input = (!records_format(&head)).then(|| open(&asked)).transpose()?;
    let text = Text::new(Cursor::new(head).chain(text));
    let verdict = match input {
        Some(input) if matches!(input.format, Format::Baby | Format::Grid) => {
            replay::verify(input, origin, text, arguments.case)?
        }
        input => match &origin.blame(SavedAnswer::read_all(text))?[..] {
            [] => bail!("{origin}: there is no answer in it"),
            saved => network(arguments, input, asked, saved)?,
        },
    };
    let mut output = Output::stdout();
    match &verdict {
        Ok(proven) => writeln!(output, "verified: {proven}")?,
        Err(reason) => writeln!(output, "rejected: {reason}")?,
    }
    output.finish()?;
    Ok(verdict.map_or(Status::NoSolution, |_| Status::Solved))
}

/// Whether the start of an answer names the format of a network or a table, which outweighs what
/// the file looks like.
fn records_format(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let mut formats =
        (Format::ALL.iter()).filter(|format| !matches!(format, Format::Baby | Format::Grid));
    head.contains(r#""format""#) && formats.any(|format| head.contains(&format!("\"{format}\"")))
}

/// `opened` is the problem's file, if it had to be opened to tell what kind of answer this is.
fn network(
    arguments: &Arguments,
    opened: Option<Input>,
    asked: Question,
    answers: &[SavedAnswer],
) -> Result<Verdict> {
    let saved = &answers[0];
    let recorded = match saved.question() {
        Ok(recorded) => recorded,
        Err(rejection) => return Ok(Err(rejection.to_string())),
    };
    // An answer may not add a limit or a rounding to the question that the caller asks.
    let is_asked = arguments
        .problem
        .given()
        .iter()
        .any(|&(_, is_given)| is_given);
    let reading = match is_asked || asked.reading != Reading::default() {
        true => asked.reading.clone().in_place_of(&recorded.reading),
        false => recorded.reading.clone(),
    };
    let (has_curve, best, why) = (recorded.curve, recorded.best, recorded.why.clone());
    let mut question = if is_asked { asked } else { recorded };
    (question.reading, question.best, question.why) = (reading, best, why);
    question.curve = has_curve && (!is_asked || question.partial || !question.sources.is_empty());

    let format = arguments.input.format.or(saved.format());
    let mut input = match opened {
        Some(input) => input,
        None => Input::open_as(Some(&arguments.file), &arguments.input, format, &question)?,
    };
    input.format = format.unwrap_or(input.format);
    input.refuse(&[("--case", arguments.case.is_some_and(|case| case > 1))])?;
    let (_, problem) = problems::read(input, &question)?;
    let proven =
        match problem.verify_all(answers) {
            Err(rejection) => return Ok(Err(rejection.to_string())),
            Ok(answers) => Vec::from_iter(answers.iter().map(|answer| {
                match (answer.objective(), answer.rank()) {
                    (Some(objective), 1) => format!("optimal, with objective {objective}"),
                    (Some(objective), rank) => {
                        format!("answer {rank} of the best, with objective {objective}")
                    }
                    (None, _) => format!("no optimum: {}", answer.reason().unwrap_or_default()),
                }
            }))
            .join("\nverified: "),
        };
    Ok(Ok(proven + &conditions(&question, is_asked)))
}

/// A second line that says which question was answered, unless it is the file's own.
fn conditions(question: &Question, is_asked: bool) -> String {
    fn each<Value: Display>(flag: &str, values: impl IntoIterator<Item = Value>) -> String {
        let given = |value| {
            format!(" {flag} {value}")
                .trim_end()
                .replace(char::is_control, " ")
        };
        values.into_iter().map(given).collect()
    }
    let tables = if is_asked {
        "as given"
    } else {
        "as the answer records them"
    };
    let reading = &question.reading;
    let columns = (reading.columns.iter()).map(|(role, header)| format!("{role}={header}"));
    let given = [
        each("--source", &question.sources),
        each("--sink", &question.sinks),
        each("--flow-limit", &question.flow_limit),
        each("--break-even", &question.break_even),
        each("--at-most", question.at_most),
        each("--decimals", question.decimals),
        each("--two-way", question.two_way.then_some("")),
        each("--partial", question.partial.then_some("")),
        each("--maximize", question.maximize.then_some("")),
        each("--curve", question.curve.then_some("")),
        each(
            "--rank-costs",
            Some(question.rank_costs.join(",")).filter(|costs| !costs.is_empty()),
        ),
        each("--unlisted", &question.unlisted),
        each(
            "--goal",
            Some(question.goal).filter(|&goal| goal != Goal::Total),
        ),
        each("--require", &question.require),
        each("--forbid", &question.forbid),
        each("--labels", reading.labels),
        each("--columns", columns),
        each(
            "--cells",
            (reading.cells.iter()).map(|(part, place)| format!("{part}={place}")),
        ),
        each(
            "--values",
            (reading.values.iter()).map(|(word, cost)| format!("{word}={cost}")),
        ),
        each("--minimize", reading.minimize.then_some("")),
        each("--names", reading.names),
        each("--hidden", reading.hidden),
        each("--decimal-mark", reading.decimal_mark),
        each("--blank", reading.blank),
        each("--sheet", &reading.sheet),
        each("--encoding", &reading.encoding),
        each("--supplies", question.supplies.as_ref().map(|_| tables)),
        each("--quotas", question.quotas.as_ref().map(|_| tables)),
    ]
    .concat();
    if given.is_empty() {
        given
    } else {
        format!("\nwith{given}")
    }
}
