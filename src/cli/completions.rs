//! `queenflow completions`.

use std::io::Write;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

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
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // The generator panics on a failed write, so it gets a destination that cannot fail.
    let (mut command, mut script) = (super::Arguments::command(), Vec::new());
    clap_complete::generate(arguments.shell, &mut command, "queenflow", &mut script);
    let mut script = String::from_utf8(script)?;
    if arguments.shell == Shell::Zsh {
        script = put_command_first(&script, &command);
    }
    let mut output = Output::stdout();
    output.write_all(script.as_bytes())?;
    output.finish()?;
    Ok(Status::Solved)
}

/// The generated zsh script expects a file and then a command, so it completes nothing after a
/// command. This makes the first word either, and takes a file to mean `solve`.
fn put_command_first(script: &str, command: &Command) -> String {
    let names = Vec::from_iter(command.get_subcommands().map(Command::get_name)).join("|");
    let lines = script.split_inclusive('\n');
    String::from_iter(lines.filter(|line| !line.starts_with("'::files ")))
        .replace(":_queenflow_commands\"", ":{_queenflow_commands; _files}\"")
        .replace(
            "$line[2]",
            &format!("${{${{(M)line[1]:#({names})}}:-solve}}"),
        )
}
