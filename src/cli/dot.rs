//! `queenflow dot`: hands the input to the code that draws its format.

use std::path::{Path, PathBuf};

use anyhow::Result;
use queenflow::{Format, Options};

use super::flags::{EngineFlags, ProblemFlags, from_one};
use super::input::InputFlags;
use super::output::Output;
use super::status::{self, Status};
use super::{boards, grids, problems};

const EXAMPLES: &str = "\
A file of several problems gives a graph for each. For one picture, choose one with --case.

Examples:
  queenflow dot --case 1 data/sample.txt | dot -Tsvg > flow.svg
  queenflow dot --used-only -o flow.dot cases.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The problem file; none, or -, reads standard input
    file: Option<PathBuf>,
    /// Draw only the Kth problem of the file, counted from 1 [default: a graph for each]
    #[arg(long, value_name = "K", value_parser = from_one)]
    pub case: Option<u64>,
    /// Leave out the arcs that carry no flow
    #[arg(long)]
    pub used_only: bool,
    /// Write the DOT text to this file, whole or not at all
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// What the code for each format works with.
pub struct Job<'a> {
    pub arguments: &'a Arguments,
    pub options: Options,
    pub output: Output,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let path = arguments.output.as_deref();
    arguments
        .problem
        .spare_inputs(path, arguments.file.as_deref())?;
    let options = arguments.engine.start()?;
    let question = arguments.problem.question(&arguments.input)?;
    let input = arguments
        .problem
        .open(arguments.file.as_deref(), &arguments.input, &question)?;
    let mut job = Job {
        arguments,
        options,
        output: Output::create(path)?,
    };
    let status = match input.format {
        Format::Baby => boards::dot(input, &mut job)?,
        Format::Grid => grids::dot(input, &mut job)?,
        _ => problems::dot(input, &question, &mut job)?,
    };
    job.output.finish()?;
    if let Some(path) = path {
        warn_if_named_as_picture(path);
    }
    Ok(status)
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
