//! Users' text in HTML, SVG and Graphviz's HTML-like labels.

use std::fmt::{self, Write};

use crate::base::printable;

/// Shows as text in an element or a quoted attribute, whatever it holds.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0)
            .chars()
            .try_for_each(|character| match character {
                '&' => formatter.write_str("&amp;"),
                '<' => formatter.write_str("&lt;"),
                '>' => formatter.write_str("&gt;"),
                '"' => formatter.write_str("&quot;"),
                // Graphviz would read `\N` and the like as names.
                '\\' => formatter.write_str("&#92;"),
                _ => formatter.write_char(character),
            })
    }
}

/// The first `most` characters, and an ellipsis if there were more.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
