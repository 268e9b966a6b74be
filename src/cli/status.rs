//! Exit statuses, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::diagnostics::worded_error;
use super::{deadline, output, progress};

/// How a command that met no error ended. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Solved = 0,
    /// Infeasible, unbounded, no solution, or a rejected answer.
    NoSolution = 1,
}

pub const BAD_INPUT_OR_OUTPUT: u8 = 2;
const OUT_OF_TIME: u8 = 3;

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn tell(message: impl Display) {
    progress::clear();
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn warn(message: impl Display) {
    tell(format_args!("queenflow: warning: {message}"));
}

/// Tells the error, if there is one, and picks the exit status.
pub fn conclude(result: Result<Status>) -> ExitCode {
    progress::clear();
    let error = match result {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    if output::reader_has_left() {
        return ExitCode::SUCCESS;
    }
    tell(format_args!("queenflow: {}", worded_error(&error)));
    let is_late = deadline::has_cut_input()
        || error
            .chain()
            .any(|cause| cause.downcast_ref() == Some(&queenflow::Error::TimeLimit));
    ExitCode::from(if is_late {
        OUT_OF_TIME
    } else {
        BAD_INPUT_OR_OUTPUT
    })
}
