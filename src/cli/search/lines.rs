//! The plain output that the searches share.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::output::Output;
use crate::cli::status::Status;

/// Writes `numbers` as one line.
pub fn write_line(output: &mut Output, numbers: &[u32]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            output.write_all(b" ")?;
        }
        // Long listings are mostly single digits, which need no copy of unknown length.
        if number < 10 {
            output.write_all(&[b'0' + number as u8])?;
        } else {
            output.write_all(digits.format(number).as_bytes())?;
        }
    }
    output.write_all(b"\n")
}

/// Prints a count, which is an answer even when it is 0.
pub fn print_count(count: u64) -> Result<Status> {
    let mut output = Output::stdout();
    writeln!(output, "{count}")?;
    output.finish()?;
    Ok(Status::Solved)
}
