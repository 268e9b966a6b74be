//! The library's errors as Python exceptions, and its messages with keywords for settings.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use queenflow::diagnostic::Setting;
use queenflow::{Diagnostic, Error};

import_exception!(queenflow._errors, InfeasibleError);

/// A setting's name, its value, and whether it is to be taken away.
type Change = (&'static str, Option<String>, bool);
/// A diagnostic's headline, and each remedy's purpose with its changes.
pub type Worded = (String, Vec<(String, Vec<Change>)>);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Overflow => PyOverflowError::new_err(error.to_string()),
        _ => PyValueError::new_err(Diagnostic::from(error).spelled(as_keyword)),
    }
}

/// `at_most='supply'`. Python knows which keywords take lists, and how to quote their values.
pub fn as_keyword(setting: &Setting) -> String {
    let spelled = Python::attach(|py| {
        let words = (setting.name(), setting.value());
        let settings = py.import("queenflow._settings")?;
        settings.call_method1("keyword", words)?.extract()
    });
    spelled.unwrap_or_else(|_: PyErr| setting.name().to_owned())
}

/// `file` is the place of a diagnostic that names no other.
pub fn worded(diagnostic: &Diagnostic, file: &str) -> Worded {
    let plain = |setting: &Setting| {
        let value = setting.value().map(str::to_owned);
        (setting.name(), value, setting.is_unset())
    };
    let remedies = diagnostic.remedies().iter().map(|remedy| {
        let settings = remedy.settings.iter().map(plain).collect();
        (remedy.purpose.spelled(as_keyword), settings)
    });
    let headline = diagnostic.headline(as_keyword);
    match diagnostic.file() {
        Some(_) => (headline, remedies.collect()),
        None => (format!("{file}: {headline}"), remedies.collect()),
    }
}
