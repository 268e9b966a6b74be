//! Opens a file or standard input, and names it in messages.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use queenflow::{Blank, Diagnostic, Format, Labels, ParseError, Question, Reading, Role, Text};

use super::diagnostics::worded;
use super::flags::one_of;
use super::{deadline, status};

pub type Source = Box<dyn Read + Send>;

/// How to read a file.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Read this format instead of detecting it
    #[arg(long, ignore_case = true, value_parser = one_of(Format::ALL))]
    pub format: Option<Format>,
    /// Refuse input that would get a warning, and BABY cases with n outside 4..16
    #[arg(long)]
    pub strict: bool,
    /// Which sides of a matrix carry labels; rows: the first column does
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = one_of(&[Labels::Both, Labels::Rows, Labels::Columns, Labels::None]))]
    labels: Option<Labels>,
    /// Name the columns of any of the problem's files. Roles: from, to, lower, capacity, cost,
    /// node, supply, demand, min, max
    #[arg(long, value_name = "ROLE=HEADER,...", value_parser = parse_columns)]
    columns: Vec<NamedColumns>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of the text, such as windows-1251 or utf-16le, instead of a guess
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// In a Solver model, whether an empty cell among the costs is 0 or closes its lane
    #[arg(long, value_name = "MEANING", ignore_case = true, value_parser = one_of(&[Blank::Free, Blank::Closed]))]
    blank: Option<Blank>,
}

#[derive(Clone)]
struct NamedColumns(Vec<(Role, String)>);

/// A comma that no `ROLE=` follows is part of a header.
fn parse_columns(text: &str) -> Result<NamedColumns, String> {
    let mut columns: Vec<(Role, String)> = Vec::new();
    for piece in text.split(',') {
        let named = piece.split_once('=').map(|(name, header)| {
            let is_named = |role: &&Role| role.to_string().eq_ignore_ascii_case(name.trim());
            (Role::ALL.iter().find(is_named), header)
        });
        match (named, columns.last_mut()) {
            (Some((Some(&role), header)), _) => columns.push((role, header.to_owned())),
            (None, Some((_, header))) => *header += &format!(",{piece}"),
            _ => {
                let roles: Vec<String> = Role::ALL.iter().map(Role::to_string).collect();
                return Err(format!(
                    "expected ROLE=HEADER; the roles are {}",
                    roles.join(", ")
                ));
            }
        }
    }
    Ok(NamedColumns(columns))
}

impl InputFlags {
    /// What the flags say about reading tables.
    pub fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        (reading.labels, reading.blank) = (self.labels, self.blank);
        reading.columns = self
            .columns
            .iter()
            .flat_map(|named| named.0.clone())
            .collect();
        (reading.sheet, reading.encoding) = (self.sheet.clone(), self.encoding.clone());
        reading
    }
}

/// An open problem file whose format is known.
pub struct Input {
    pub origin: Origin,
    pub format: Format,
    pub text: Text<'static>,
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
        let mut question = Question::default();
        question.reading = flags.reading();
        Self::open_as(path, flags, flags.format, &question)
    }

    /// Opens `path` under the reading of `question`, which also helps to detect a missing `format`.
    pub fn open_as(
        path: Option<&Path>,
        flags: &InputFlags,
        format: Option<Format>,
        question: &Question,
    ) -> Result<Self> {
        let (mut origin, mut text) = open_table(path, &question.reading)?;
        origin.is_strict = flags.strict;
        if origin.is_terminal {
            status::tell(waiting_notice(format));
        }
        let is_detected = format.is_none();
        let format = match format {
            Some(format) => format,
            None => origin.blame(Format::detect(&mut text, question))?,
        };
        origin.is_taken_for_matrix = is_detected && format == Format::Matrix;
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
pub fn open_text(path: Option<&Path>) -> Result<(Origin, Text<'static>)> {
    open_table(path, &Reading::default())
}

/// As [`open_text`], in the encoding or at the sheet that `reading` names.
pub fn open_table(path: Option<&Path>, reading: &Reading) -> Result<(Origin, Text<'static>)> {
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
    Ok((origin, Text::with_reading(source, reading)))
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
                    .is_some_and(|error| !error.names_a_setting());
            if may_be_misread {
                anyhow!("{self}: {error} (read as a cost matrix; --format names another format)")
            } else {
                error.context(self.name.clone())
            }
        })
    }

    /// Tells the warnings or, under `--strict`, fails with the first.
    pub fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) -> Result<()> {
        for warning in warnings {
            if self.is_strict {
                bail!("{self}: {}", worded(&warning));
            }
            status::warn(format_args!("{self}: {}", worded(&warning)));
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
