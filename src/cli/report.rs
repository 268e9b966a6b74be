//! `queenflow report`: one web page about the answer.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};

use super::status::Status;
use super::subject::SubjectFlags;

const EXAMPLES: &str = "\
The page needs no other file, no Graphviz and no network.

Examples:
  queenflow report --case 1 data/sample.txt -o board.html
  queenflow report data/shipping.csv --supplies data/shipping-supplies.csv -o plan.html";

/// The endings of files that other programs would be asked to open.
const OTHER_KINDS: &str = "csv doc docx dot gif gv gz jpeg jpg json md ods odt pdf png ppt pptx rtf \
    svg tsv txt webp xls xlsb xlsm xlsx xml zip";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Find the curve of cost against flow even for a large problem
    #[arg(long)]
    curve: bool,
    /// Find the sensitivity even for a large problem
    #[arg(long)]
    sensitivity: bool,
    /// Limit --sensitivity to these arcs: 7, 7-20 or 'Leeds->Derby'; repeat it for several
    #[arg(long, value_name = "ARC", requires = "sensitivity")]
    arc: Vec<String>,
    /// Tell what it would take to give NAME a better option, even in a large problem
    #[arg(long, value_name = "NAME")]
    why: Option<String>,
    #[command(flatten)]
    subject: SubjectFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    ensure!(
        arguments.subject.output.is_some() || !io::stdout().is_terminal(),
        "a report is a web page; name its file with -o PAGE.html"
    );
    check_name(arguments.subject.output.as_deref())?;
    arguments.subject.inspect(
        |question| {
            (question.curve, question.skip_curve_proof) = (arguments.curve, true);
            question.sensitivity = arguments.sensitivity;
            question.why.clone_from(&arguments.why);
            question.arcs.clone_from(&arguments.arc);
        },
        |subject, output| subject.inspector.write_report(&subject.title, output),
    )
}

/// Refuses a name that is plainly not a web page's.
pub fn check_name(path: Option<&Path>) -> Result<()> {
    let Some(path) = path else {
        return Ok(());
    };
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        !OTHER_KINDS.split(' ').any(|kind| ending == kind),
        "cannot write to {}: a report is a web page, so name it {}; `solve -o` writes .xlsx, .csv and .json",
        path.display(),
        path.with_extension("html").display()
    );
    Ok(())
}
