//! Opens a file or standard input, and names it in messages.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use queenflow::diagnostic::Kind;
use queenflow::{
    Blank, Diagnostic, Format, Hidden, Labels, NameMatching, ParseError, Question, Reading, Role,
    TablePart, Text,
};

use super::diagnostics::worded;
use super::flags::one_of;
use super::output::spare_input;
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
    /// node, supply, demand, min, max, group, choice, ignore
    #[arg(long, value_name = "ROLE=HEADER,...", value_parser = parse_columns)]
    columns: Vec<Pairs<Role>>,
    /// Say where the parts stand, and leave all other cells out. Parts: table, costs, capacities,
    /// supply, demand, rows, columns. A place is B4:E6, Sheet!B4:E6, a defined name or a file
    #[arg(long, value_name = "PART=PLACE,...", value_parser = parse_cells)]
    cells: Vec<Pairs<TablePart>>,
    /// Read words in cells as costs, such as Yes=0,Maybe=3,No=inf
    #[arg(long, value_name = "WORD=COST,...", allow_hyphen_values = true, value_parser = parse_values)]
    values: Vec<Pairs<String>>,
    /// Seek the least, though the numbers are headed like profits
    #[arg(long)]
    minimize: bool,
    /// Whether names that differ only in case, blanks or the spelling of a number are two or one
    #[arg(long, value_name = "MATCHING", ignore_case = true, value_parser = one_of(&[NameMatching::Exact, NameMatching::Loose]))]
    names: Option<NameMatching>,
    /// What to do with rows and columns that are hidden, filtered or commented out
    #[arg(long, value_name = "ACTION", ignore_case = true, value_parser = one_of(&[Hidden::Keep, Hidden::Skip]))]
    hidden: Option<Hidden>,
    /// The decimal mark of numbers such as 1,234 and 1.234
    #[arg(long, value_name = "MARK", value_parser = one_of(&['.', ',']))]
    decimal_mark: Option<char>,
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

/// What one use of a flag says of several things.
#[derive(Clone)]
struct Pairs<Key>(Vec<(Key, String)>);

/// Reads `KEY=VALUE,...`. A comma that no `KEY=` follows is part of a value.
fn parse_pairs<Key: Copy + ToString>(
    text: &str,
    keys: &[Key],
    form: &str,
) -> Result<Pairs<Key>, String> {
    let mut pairs: Vec<(Key, String)> = Vec::new();
    for piece in text.split(',') {
        let named = piece.split_once('=').map(|(name, value)| {
            let is_named = |key: &&Key| key.to_string().eq_ignore_ascii_case(name.trim());
            (keys.iter().find(is_named), value)
        });
        match (named, pairs.last_mut()) {
            (Some((Some(&key), value)), _) => pairs.push((key, value.to_owned())),
            (None, Some((_, value))) => *value += &format!(",{piece}"),
            _ => {
                let keys = Vec::from_iter(keys.iter().map(Key::to_string));
                return Err(format!("expected {form} are {}", keys.join(", ")));
            }
        }
    }
    Ok(Pairs(pairs))
}

fn parse_columns(text: &str) -> Result<Pairs<Role>, String> {
    parse_pairs(text, Role::ALL, "ROLE=HEADER; the roles")
}

fn parse_cells(text: &str) -> Result<Pairs<TablePart>, String> {
    parse_pairs(text, TablePart::ALL, "PART=PLACE; the parts")
}

/// Here a comma that no cost comes before is part of a word, as in `Yes, gladly=0`.
fn parse_values(text: &str) -> Result<Pairs<String>, String> {
    let (mut pairs, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (word, after) = rest
            .split_once('=')
            .ok_or("expected WORD=COST, such as Yes=0,No=inf")?;
        let (cost, more) = after.split_once(',').unwrap_or((after, ""));
        pairs.push((word.trim().to_owned(), cost.trim().to_owned()));
        rest = more;
    }
    Ok(Pairs(pairs))
}

fn all_of<Key: Clone>(uses: &[Pairs<Key>]) -> Vec<(Key, String)> {
    uses.iter().flat_map(|pairs| pairs.0.clone()).collect()
}

impl InputFlags {
    /// What the flags say about reading tables.
    pub fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        (reading.labels, reading.blank) = (self.labels, self.blank);
        (reading.columns, reading.cells) = (all_of(&self.columns), all_of(&self.cells));
        (reading.values, reading.minimize) = (all_of(&self.values), self.minimize);
        (reading.names, reading.hidden) = (self.names, self.hidden);
        reading.decimal_mark = self.decimal_mark;
        (reading.sheet, reading.encoding) = (self.sheet.clone(), self.encoding.clone());
        reading
    }

    /// Fails if writing to `output` would replace a file that `--cells` names.
    pub fn spare_places(&self, output: Option<&Path>) -> Result<()> {
        (all_of(&self.cells).iter())
            .try_for_each(|(_, place)| spare_input(output, Some(Path::new(place))))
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

/// As [`open_text`], in the encoding or at the sheet that `reading` names. The path may
/// end in `:SHEET`.
pub fn open_table(path: Option<&Path>, reading: &Reading) -> Result<(Origin, Text<'static>)> {
    let (file, reading) = reading.locate(path.unwrap_or(Path::new("-")));
    let (name, is_terminal, source): (_, _, Source) = match path {
        Some(path) if path != Path::new("-") => {
            let name = path.display().to_string();
            let file = File::open(file).with_context(|| format!("cannot open {name}"))?;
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
    Ok((origin, Text::with_reading(source, &reading)))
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
                    .is_some_and(|error| !error.names_a_setting() && error.kind() == Kind::Invalid);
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
