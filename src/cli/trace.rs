//! `queenflow trace`: the augmenting paths, one a line.

use anyhow::Result;

use super::status::Status;
use super::subject::SubjectFlags;

const EXAMPLES: &str = "\
Examples:
  queenflow trace --case 1 data/sample.txt
  queenflow trace data/shipping.csv --supplies data/shipping-supplies.csv --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write one JSON object a line, one for each path
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: SubjectFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    arguments.subject.inspect(
        |_| {},
        |subject, output| match arguments.json {
            true => subject.inspector.write_trace_json(output),
            false => subject.inspector.write_trace(output),
        },
    )
}
