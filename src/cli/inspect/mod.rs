//! The subcommands that look inside a solve.

mod convert;
mod report;
mod subject;
mod trace;

use anyhow::Result;

use super::status::Status;
pub use subject::SubjectFlags;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List each augmenting path of successive shortest paths
    Trace(trace::Arguments),
    /// Write one self-contained web page with the answer, its picture and its tables
    Report(report::Arguments),
    /// Write a problem's network, unsolved, for another solver
    Convert(convert::Arguments),
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
    }
}
