//! Where a table comes from: a path, bytes, or the cells of a frame.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyFloat, PyString};
use queenflow::{Reading, TableCell, Text};

use crate::running::Stop;

/// What `queenflow._files` makes of a file or a frame, beside its name.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Bytes(PyBackedBytes),
    /// The width, and the cells row by row: each is `None`, `str`, `float` or an `int` of 128 bits.
    Cells(usize, Vec<Bound<'py, PyAny>>),
    Path(PathBuf),
}

/// A source that is open, and needs the interpreter no more.
pub enum Source {
    Stream(Box<dyn Read + Send>, Box<Reading>),
    Cells(usize, Vec<TableCell>),
}

impl Source {
    pub fn open(py: Python<'_>, given: Given<'_>, reading: &Reading) -> PyResult<Self> {
        Ok(match given {
            Given::Bytes(bytes) => {
                Self::Stream(Box::new(Cursor::new(bytes)), reading.clone().into())
            }
            Given::Cells(width, cells) => {
                Self::Cells(width, cells.iter().map(cell).collect::<PyResult<_>>()?)
            }
            Given::Path(path) => {
                let (path, reading) = reading.locate(&path);
                // From the number, Python picks the subclass, such as `FileNotFoundError`.
                let file = py.detach(|| File::open(&path)).map_err(|error| {
                    let cause = (error.raw_os_error(), error.kind().to_string());
                    PyOSError::new_err((cause.0, cause.1, path.into_os_string()))
                })?;
                Self::Stream(Box::new(file), reading.into())
            }
        })
    }

    pub fn into_text(self, stop: &Stop) -> Text<'static> {
        match self {
            Self::Stream(stream, reading) => {
                Text::with_reading(Stoppable(stream, stop.clone()), &reading)
            }
            Self::Cells(width, cells) => Text::from_cells(width, &cells),
        }
    }
}

fn cell(value: &Bound<'_, PyAny>) -> PyResult<TableCell> {
    Ok(if value.is_none() {
        TableCell::Empty
    } else if value.is_instance_of::<PyFloat>() {
        TableCell::Float(value.extract()?)
    } else if value.is_instance_of::<PyString>() {
        TableCell::Text(value.extract()?)
    } else {
        TableCell::Integer(value.extract()?)
    })
}

/// A stream that fails after Ctrl-C, so that no reader goes on for long.
struct Stoppable(Box<dyn Read + Send>, Stop);

impl Read for Stoppable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_raised() {
            return Err(io::Error::other("the work was cancelled"));
        }
        self.0.read(buffer)
    }
}
