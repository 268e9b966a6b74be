//! DIMACS `p min`, `p max` and `p asn`, streamed straight into a network.

mod batch;
mod lines;
mod node_set;
mod plain;
mod syntax;

use std::io::BufRead;

use super::Text;
use crate::base::ParseError;
use crate::parser::contents::Contents;
use lines::Reader;

pub(super) fn read(mut text: Text<'_>, decimals: Option<u32>) -> Result<Contents, ParseError> {
    let mut reader = Reader::new(decimals);
    let mut line = Vec::new();
    loop {
        let taken = reader.take_plain_lines(text.fill_buf()?);
        text.consume(taken);
        line.clear();
        if text.read_until(b'\n', &mut line)? == 0 {
            return reader.finish();
        }
        reader.take_line(&String::from_utf8_lossy(&line))?;
    }
}
