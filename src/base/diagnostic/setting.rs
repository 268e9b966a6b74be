//! A setting as a message names it.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};

/// A setting, perhaps with a value to give it. It displays by its path in Rust.
///
/// Each is declared as a constant beside the type that holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: &'static str,
    value: Option<String>,
    in_rust: Cow<'static, str>,
    is_unset: bool,
}

/// How a front end writes a setting: as a flag, say, or as a keyword.
pub type Spelling = fn(&Setting) -> String;

impl Setting {
    /// The setting in the field at `path`, such as `Question::at_most`.
    pub(crate) const fn field(name: &'static str, path: &'static str) -> Self {
        Self {
            name,
            value: None,
            in_rust: Cow::Borrowed(path),
            is_unset: false,
        }
    }

    /// The setting `name` with a `variant` of the enum `owner`, which displays as a person types it.
    pub(crate) fn variant(name: &'static str, owner: &str, variant: impl Debug + Display) -> Self {
        Self {
            name,
            value: Some(variant.to_string()),
            in_rust: format!("{owner}::{variant:?}").into(),
            is_unset: false,
        }
    }

    /// The same setting with a value, as a person would type it.
    #[must_use]
    pub(crate) fn to(self, value: impl ToString) -> Self {
        let value = Some(value.to_string());
        let in_rust = format!("{} = {:?}", self.in_rust, value.as_deref().unwrap_or(""));
        Self {
            value,
            in_rust: in_rust.into(),
            ..self
        }
    }

    /// The same setting, to be taken away.
    #[cfg(feature = "files")]
    #[must_use]
    pub(crate) fn unset(self) -> Self {
        let in_rust = format!("{} = None", self.in_rust).into();
        Self {
            in_rust,
            is_unset: true,
            ..self
        }
    }

    /// Whether a remedy takes it away, with all the values that it was given.
    pub fn is_unset(&self) -> bool {
        self.is_unset
    }

    /// Its name in lower case, such as `at_most`. The command's flag is that with dashes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value to give it. `None` for a switch, or where a message only names the setting.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }
}

impl Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.in_rust)
    }
}
