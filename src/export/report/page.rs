//! The frame of a self-contained page: its head, style and script, sections and sortable tables.
//!
//! Every method takes plain text and escapes it, except [`Page::markup`].

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use crate::base::plural;
use crate::export::inspect::markup::{Escaped, clipped};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
/// A table ends at either limit. A report has at most ten, which keeps it under 5 MB.
const MOST_ROWS: usize = 2000;
const MOST_TABLE_BYTES: usize = 300_000;
const LONGEST_CELL: usize = 600;

/// A page that is being written.
pub(crate) struct Page {
    title: String,
    header: String,
    /// The anchor and heading of each section so far.
    sections: Vec<(&'static str, String)>,
    body: String,
}

/// The heading of a column, by what its cells hold.
#[derive(Clone, Copy)]
pub(crate) enum Heading<'a> {
    Text(&'a str),
    Number(&'a str),
}

impl Page {
    /// `status` is "optimal" or why there is no optimum; `facts` are the lines under the verdict.
    pub(crate) fn new(title: &str, status: &str, verdict: &str, facts: &[String]) -> Self {
        let (class, sign) = match status {
            "optimal" => ("good", '✓'),
            _ => ("bad", '✗'),
        };
        let mut header = format!(
            r#"<p class="file">{}</p><h1><span class="status {class}">{sign} {}</span> {}</h1>"#,
            Escaped(title),
            Escaped(status),
            Escaped(&clipped(verdict, LONGEST_CELL))
        );
        for fact in facts {
            _ = write!(header, "<p>{}</p>", Escaped(&clipped(fact, LONGEST_CELL)));
        }
        Self {
            title: title.to_owned(),
            header,
            sections: Vec::new(),
            body: String::new(),
        }
    }

    /// Ends the section before, and starts one that the page's contents link to.
    pub(crate) fn section(&mut self, anchor: &'static str, heading: &str) {
        let end = if self.sections.is_empty() {
            ""
        } else {
            "</section>\n"
        };
        self.markup(format_args!(
            r#"{end}<section id="{anchor}"><h2>{}</h2>"#,
            Escaped(heading)
        ));
        self.sections.push((anchor, heading.to_owned()));
    }

    pub(crate) fn subheading(&mut self, text: &str) {
        self.markup(format_args!("<h3>{}</h3>", Escaped(text)));
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.markup(format_args!("<p>{}</p>", Escaped(text)));
    }

    /// Adds HTML or SVG as it is. Users' text in it must have gone through [`Escaped`].
    pub(crate) fn markup(&mut self, markup: impl Display) {
        _ = writeln!(self.body, "{markup}");
    }

    /// Adds a table that sorts by a click on a heading; nothing if it has no rows. A long one shows
    /// its first rows and says so, so give the rows that matter most first.
    pub(crate) fn table(
        &mut self,
        headings: &[Heading<'_>],
        rows: impl ExactSizeIterator<Item = Vec<String>>,
    ) {
        let (count, start) = (rows.len(), self.body.len());
        if count == 0 {
            return;
        }
        self.body += r#"<div class="rows" tabindex="0"><table><thead><tr>"#;
        for heading in headings {
            let (Heading::Text(text) | Heading::Number(text)) = heading;
            _ = write!(self.body, "<th{}>{}</th>", heading.class(), Escaped(text));
        }
        self.body += "</tr></thead><tbody>\n";
        let mut shown = 0;
        for row in rows.take(MOST_ROWS) {
            self.body += "<tr>";
            for (heading, cell) in headings.iter().zip(row) {
                let cell = clipped(&cell, LONGEST_CELL);
                _ = write!(self.body, "<td{}>{}</td>", heading.class(), Escaped(&cell));
            }
            self.body += "</tr>\n";
            shown += 1;
            if self.body.len() - start > MOST_TABLE_BYTES {
                break;
            }
        }
        self.body += "</tbody></table></div>\n";
        if shown < count {
            let rows = plural(shown);
            self.markup(format_args!(
                r#"<p class="note">The table shows the first {shown} row{rows} of {count}.</p>"#
            ));
        }
    }

    pub(crate) fn finish(self, mut out: impl Write) -> io::Result<()> {
        let link = |(anchor, heading): &(_, String)| {
            format!(r##"<a href="#{anchor}">{}</a>"##, Escaped(heading))
        };
        let contents: String = self.sections.iter().map(link).collect();
        let end = if self.sections.is_empty() {
            ""
        } else {
            "</section>"
        };
        write!(
            out,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} · queenflow</title>
<style>
{STYLE}</style>
</head>
<body>
<header>{}<nav>{contents}</nav></header>
<main>
{}{end}
</main>
<footer>Written by queenflow {}.</footer>
<script>
{SCRIPT}</script>
</body>
</html>
"#,
            Escaped(&self.title),
            self.header,
            self.body,
            env!("CARGO_PKG_VERSION")
        )
    }
}

impl<'a> Heading<'a> {
    /// The headings of a table whose first column is text, and whose others are numbers.
    pub(crate) fn row(texts: &'a [impl AsRef<str>]) -> Vec<Self> {
        let heading = |(column, text): (usize, &'a str)| match column {
            0 => Self::Text(text),
            _ => Self::Number(text),
        };
        texts
            .iter()
            .map(AsRef::as_ref)
            .enumerate()
            .map(heading)
            .collect()
    }

    fn class(self) -> &'static str {
        match self {
            Self::Text(_) => "",
            Self::Number(_) => r#" class="n""#,
        }
    }
}
