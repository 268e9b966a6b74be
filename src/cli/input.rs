//! Opens a file or standard input, and names it in messages.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use queenflow::{Format, ParseError, ParseWarning, Text};

use super::flags::one_of;
use super::{deadline, status};

pub type Source = Box<dyn Read + Send>;

/// How to read a file.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Read this format instead of detecting it
    #[arg(long, ignore_case = true, value_parser = one_of(&[Format::Baby, Format::Dimacs, Format::Edges, Format::Matrix, Format::Grid]))]
    pub format: Option<Format>,
    /// Refuse input that would get a warning, and BABY cases with n outside 4..16
    #[arg(long)]
    pub strict: bool,
}

/// An open problem file whose format is known.
pub struct Input {
    pub origin: Origin,
    pub format: Format,
    pub text: Text<Source>,
}

/// Where input comes from. It displays as the name that messages start with.
#[derive(Clone)]
pub struct Origin {
    name: String,
    /// Whether a person is typing it.
    pub is_terminal: bool,
    pub is_strict: bool,
    /// Whether detection settled on a matrix, as it does for any rows of numbers that it cannot place.
    pub is_taken_for_matrix: bool,
}

impl Input {
    /// Opens `path`; standard input for `-` or no path.
    pub fn open(path: Option<&Path>, flags: &InputFlags) -> Result<Self> {
        let (mut origin, mut text) = open_text(path)?;
        origin.is_strict = flags.strict;
        if origin.is_terminal {
            status::tell(waiting_notice(flags.format));
        }
        let format = match flags.format {
            Some(format) => format,
            None => origin.blame(Format::detect(&mut text))?,
        };
        origin.is_taken_for_matrix = flags.format.is_none() && format == Format::Matrix;
        Ok(Self {
            origin,
            format,
            text,
        })
    }

    /// Fails if any of these flags is given: they do not apply to this input's format.
    pub fn refuse(&self, flags: &[(&str, bool)]) -> Result<()> {
        if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
            let (origin, format) = (&self.origin, self.format);
            bail!(
                "{origin}: {flag} does not apply to {format} input; if this is another format, name it with --format"
            );
        }
        Ok(())
    }
}

/// Opens any text file; standard input for `-` or no path.
pub fn open_text(path: Option<&Path>) -> Result<(Origin, Text<Source>)> {
    let (name, is_terminal, source): (_, _, Source) = match path {
        Some(path) if path != Path::new("-") => {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            (name, file.is_terminal(), Box::new(file))
        }
        _ => (
            "standard input".to_owned(),
            io::stdin().is_terminal(),
            Box::new(io::stdin()),
        ),
    };
    let origin = Origin {
        name,
        is_terminal,
        is_strict: false,
        is_taken_for_matrix: false,
    };
    let source = origin.blame(deadline::guard(source))?;
    Ok((origin, Text::new(source)))
}

impl Origin {
    /// Puts this input's name before an error.
    pub fn blame<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> Result<T> {
        result.map_err(|error| {
            let error = error.into();
            // A cause that names a flag already says what to do.
            let may_be_misread = self.is_taken_for_matrix
                && !deadline::has_cut_input()
                && (error.downcast_ref::<ParseError>())
                    .is_some_and(|error| !error.cause().contains("--"));
            if may_be_misread {
                anyhow!("{self}: {error} (read as a cost matrix; --format names another format)")
            } else {
                error.context(self.name.clone())
            }
        })
    }

    /// Tells the warnings or, under `--strict`, fails with the first.
    pub fn warn(&self, warnings: impl IntoIterator<Item = ParseWarning>) -> Result<()> {
        for warning in warnings {
            if self.is_strict {
                bail!("{self}: {warning}");
            }
            status::warn(format_args!("{self}: {warning}"));
        }
        Ok(())
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

fn waiting_notice(format: Option<Format>) -> String {
    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
    match format {
        None | Some(Format::Baby) => format!(
            "queenflow: waiting for input. Type a case as three lines: n, the baby's n columns, the\n\
             solution's n columns. End with 0 or {end}. For files, grids and networks see --help."
        ),
        Some(format) => format!("queenflow: waiting for {format} input. End it with {end}."),
    }
}
