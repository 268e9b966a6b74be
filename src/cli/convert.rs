//! `queenflow convert`: the network of any problem, unsolved.

use anyhow::Result;

use super::status::Status;
use super::subject::SubjectFlags;

const EXAMPLES: &str = "\
Numbers are scaled to whole ones. Comment lines give the scale and the names of the nodes.

Examples:
  queenflow convert --to dimacs --case 1 data/sample.txt
  queenflow convert --to dimacs data/staff.csv -o staff.min";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// p min, or p max for a plain maximum flow
    Dimacs,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The format to write
    #[arg(
        long,
        value_name = "FORMAT",
        ignore_case = true,
        default_value = "dimacs"
    )]
    to: Target,
    #[command(flatten)]
    subject: SubjectFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Target::Dimacs = arguments.to;
    arguments.subject.inspect(
        |_| {},
        // Any network can be written, whether it has an optimum or not.
        |subject, output| {
            (subject.inspector.write_dimacs(output)).map(|()| queenflow::Status::Optimal)
        },
    )
}
