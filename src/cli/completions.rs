//! `queenflow completions`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use super::output::Output;
use super::status::Status;

const EXAMPLES: &str = "\
Examples:
  source <(queenflow completions bash)
  queenflow completions fish > ~/.config/fish/completions/queenflow.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // The generator panics on a failed write, so it gets a destination that cannot fail.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut super::Arguments::command(),
        "queenflow",
        &mut script,
    );
    let mut output = Output::stdout();
    output.write_all(&script)?;
    output.finish()?;
    Ok(Status::Solved)
}
