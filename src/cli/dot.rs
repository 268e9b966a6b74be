//! `queenflow dot`: hands the input to the code that draws its format.

use std::path::Path;

use anyhow::Result;
use queenflow::{Format, Options, Question};

use super::input::Input;
use super::output::Output;
use super::status::{self, Status};
use super::subject::SubjectFlags;
use super::{boards, grids, problems};

const EXAMPLES: &str = "\
A file of several problems gives a graph for each. For one picture, choose one with --case.

Examples:
  queenflow dot --case 1 data/sample.txt | dot -Tsvg > flow.svg
  queenflow dot --case 1 --step 3 data/sample.txt | dot -Tsvg > residual.svg
  queenflow dot --used-only -o flow.dot cases.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Leave out the arcs that carry no flow
    #[arg(long)]
    used_only: bool,
    /// Draw the residual network after K augmenting paths, with the next one stressed
    #[arg(long, value_name = "K")]
    step: Option<u64>,
    #[command(flatten)]
    subject: SubjectFlags,
}

/// What to draw.
pub struct Choice {
    pub case: Option<u64>,
    pub used_only: bool,
}

/// What the code for each format works with.
pub struct Job {
    pub arguments: Choice,
    pub options: Options,
    pub output: Output,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (flags, used_only) = (&arguments.subject, arguments.used_only);
    let status = match arguments.step {
        Some(step) => flags.inspect(
            |_| {},
            |subject, output| {
                subject
                    .inspector
                    .write_residual_dot(step, used_only, output)
            },
        )?,
        None => draw_answers(flags, used_only)?,
    };
    flags
        .output
        .as_deref()
        .inspect(|path| warn_if_named_as_picture(path));
    Ok(status)
}

fn draw_answers(flags: &SubjectFlags, used_only: bool) -> Result<Status> {
    let (options, question, input) = flags.open(|_| {})?;
    let mut job = Job {
        arguments: Choice {
            case: flags.case,
            used_only,
        },
        options,
        output: Output::create(flags.output.as_deref())?,
    };
    let status = match input.format {
        Format::Baby => boards::dot(input, &mut job)?,
        Format::Grid => grids::dot(input, &mut job)?,
        _ => draw_problem(input, &question, &mut job)?,
    };
    job.output.finish()?;
    Ok(status)
}

fn draw_problem(input: Input, question: &Question, job: &mut Job) -> Result<Status> {
    let (origin, problem) = problems::read(input, question)?;
    problems::tell_what_is_left_out(&origin, &problem);
    let answer = problems::answer(&origin, &problem, &job.options)?;
    answer.write_dot(&mut job.output, job.arguments.used_only)?;
    Ok(problems::status(&answer))
}

fn warn_if_named_as_picture(path: &Path) {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if let Some(kind @ ("svg" | "png" | "pdf" | "jpg")) = extension.to_str() {
        status::warn(format_args!(
            "{} holds DOT text; for a picture, pipe the text through Graphviz's `dot -T{kind}`",
            path.display()
        ));
    }
}
