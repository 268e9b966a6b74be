//! What the library has to tell a person, as values that each front end puts in its own words.
//!
//! A [`Diagnostic`] displays with its settings spelled as in Rust. A program with flags or
//! keywords of its own passes a [`Spelling`] instead.
//!
//! ```
//! # #[cfg(feature = "files")] {
//! use queenflow::{Format, Problem, Question, Text};
//!
//! let mut question = Question::default();
//! question.two_way = true;
//! let error = Problem::read(Text::new("1,2\n3,4".as_bytes()), Format::Matrix, &question).unwrap_err();
//! assert!(error.to_string().starts_with("`Question::two_way` does not apply"));
//! assert!(error.spelled(|setting| setting.name().to_uppercase()).starts_with("TWO_WAY does not apply"));
//! # }
//! ```

mod message;
mod parse_error;
mod setting;

use std::{fmt, io};

pub(crate) use message::{Composer, message};
pub use message::{Message, Part};
pub use parse_error::ParseError;
pub use setting::{Setting, Spelling};

/// A fault, a doubt or an oddity: its kind, its place, its cause, and the settings that would mend it.
///
/// It displays as `line 3, column 7: cause`, and then a line for each remedy. The caller adds the
/// name of the problem's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    kind: Kind,
    file: Option<String>,
    line: Option<u64>,
    column: Option<u64>,
    cause: Message,
    remedies: Vec<Remedy>,
}

/// What a [`Diagnostic`] is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The input states no problem, or is past a limit.
    #[default]
    Invalid,
    /// The input can be meant in more than one way, and a setting must say which.
    Ambiguous,
    /// A setting does not apply to the input, or cannot go with another.
    Conflict,
    /// The input could not be fetched from its source.
    Io,
    /// The input is odd, but was read all the same.
    Warning,
}

/// Settings to add to those already given, and what the problem would then be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// A phrase such as "To ship at the costs in B4:E6".
    pub purpose: Message,
    /// Each takes the place of the same setting, unless that can be given more than once.
    pub settings: Vec<Setting>,
}

impl Diagnostic {
    /// Something odd on `line`, counted from 1, or in the input as a whole.
    pub(crate) fn warning(line: impl Into<Option<u64>>, cause: impl Into<Self>) -> Self {
        cause.into().of_kind(Kind::Warning).on_line(line.into())
    }

    #[must_use]
    pub(crate) fn of_kind(mut self, kind: Kind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Places it in a file other than the problem's own.
    #[must_use]
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file = Some(file.to_owned());
        self
    }

    #[must_use]
    pub(crate) fn on_line(mut self, line: Option<u64>) -> Self {
        self.0.line = line;
        self
    }

    #[must_use]
    pub(crate) fn at_column(mut self, column: u64) -> Self {
        self.0.column = Some(column);
        self
    }

    /// Puts `subject` and a colon before the cause.
    #[must_use]
    pub(crate) fn about(mut self, subject: impl Into<Message>) -> Self {
        self.0.cause = message!("{}: {}", subject, self.0.cause);
        self
    }

    /// Goes on with the cause.
    #[must_use]
    pub(crate) fn followed_by(mut self, more: impl Into<Message>) -> Self {
        self.0.cause = message!("{}{}", self.0.cause, more);
        self
    }

    /// Offers a remedy, after the likelier ones.
    #[must_use]
    pub(crate) fn with_remedy(
        mut self,
        purpose: impl Into<Message>,
        settings: Vec<Setting>,
    ) -> Self {
        let purpose = purpose.into();
        self.0.remedies.push(Remedy { purpose, settings });
        self
    }

    /// Takes the remedies off, to be offered again among others.
    #[cfg(feature = "files")]
    pub(crate) fn take_remedies(&mut self) -> Vec<Remedy> {
        std::mem::take(&mut self.0.remedies)
    }

    /// What it is about.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The file, if it is not the problem's own: that of a side table, say.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, counted from 1; `None` for the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The character or cell within the line, counted from 1, where the format has a use for it.
    pub fn column(&self) -> Option<u64> {
        self.0.column
    }

    /// What is wrong, for a person. The words may change between releases.
    pub fn cause(&self) -> &Message {
        &self.0.cause
    }

    /// The ways on, the likeliest first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// Whether it names any setting, in its cause or in a remedy.
    pub fn names_a_setting(&self) -> bool {
        let mut parts = self.cause().parts().iter();
        !self.remedies().is_empty() || parts.any(|part| matches!(part, Part::Setting(_)))
    }

    /// The place and the cause, without the remedies.
    pub fn headline(&self, spelling: Spelling) -> String {
        let place = [
            self.file().map(super::printable),
            self.line().map(|line| format!("line {line}")),
            (self.line().and(self.column())).map(|column| format!("column {column}")),
        ];
        let place = Vec::from_iter(place.into_iter().flatten()).join(", ");
        let colon = if place.is_empty() { "" } else { ": " };
        place + colon + &self.cause().spelled(spelling)
    }

    /// The [`headline`](Self::headline), and then a line for each remedy.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let mut text = self.headline(spelling);
        for Remedy { purpose, settings } in self.remedies() {
            let settings = Vec::from_iter(settings.iter().map(spelling)).join(", ");
            text += &format!("\n{}: {settings}", purpose.spelled(spelling));
        }
        text
    }
}

impl<Cause: Into<Message>> From<Cause> for Diagnostic {
    #[cold]
    fn from(cause: Cause) -> Self {
        Self(Box::new(Details {
            cause: cause.into(),
            ..Details::default()
        }))
    }
}

/// A diagnostic can travel inside the error of a reader.
impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Self {
        (error.downcast()).unwrap_or_else(|other| Self::from(other.to_string()).of_kind(Kind::Io))
    }
}

impl From<super::Error> for Diagnostic {
    fn from(error: super::Error) -> Self {
        match error {
            super::Error::Invalid(diagnostic) => diagnostic,
            other => other.to_string().into(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spelled(Setting::to_string))
    }
}

impl std::error::Error for Diagnostic {}
