//! The library's errors as Python exceptions.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::{PyErr, import_exception};
use queenflow::Error;

import_exception!(queenflow._errors, InfeasibleError);
import_exception!(queenflow._errors, UnboundedError);

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Overflow => PyOverflowError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
