//! A self-contained page: sections of text, tables and pictures.
//!
//! Without its script the page shows the pictures and the first rows of each table. The script has
//! all rows as JSON, so a long table costs the browser little until it is asked for.

mod templates;

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use horrorshow::{Template, html};

use super::capitalized;
use super::picture::{Figure, Key};
use crate::base::clipped;
use crate::base::{Exact, NodeId, isolated, printable};
use crate::export::table::{Kind, Table};
use crate::problem::{Phrase, Piece};

/// The most rows of a table that a page holds, and how many of them it shows at first.
pub(super) const MOST_ROWS: usize = 200_000;
const FIRST_ROWS: usize = 200;
/// A row with no more bytes than this is easy to read in half the width of a desk.
const SHORT_ROW: usize = 70;
const LONGEST_TEXT: usize = 600;

pub(super) struct Page<'a> {
    title: String,
    status: String,
    verdict: String,
    facts: Vec<String>,
    sections: Vec<Section>,
    /// Those that the search knows.
    names: BTreeMap<NodeId, String>,
    name_of: &'a dyn Fn(NodeId) -> String,
}

struct Section {
    anchor: &'static str,
    heading: String,
    blocks: Vec<Block>,
}

enum Block {
    Subheading(String),
    Paragraph(String),
    Table(ShownTable),
    Figures(Vec<Figure>),
    Legend(Vec<Key>),
    Stepper { frames: String, ending: String },
}

struct ShownTable {
    class: &'static str,
    headings: Vec<(Kind, String)>,
    first_rows: Vec<Vec<Phrase>>,
    /// All `count` rows, as `tables.js` describes them.
    json: String,
    count: usize,
    /// Of the last column: what the other rows add to the first, and the total.
    sums: Option<[String; 2]>,
    /// Says so if even the JSON lacks rows.
    omission: String,
}

impl<'a> Page<'a> {
    /// `status` is "optimal" or why there is no optimum; `facts` are the lines under the verdict.
    pub(super) fn new(
        title: &str,
        status: &str,
        verdict: &str,
        facts: Vec<String>,
        name_of: &'a dyn Fn(NodeId) -> String,
    ) -> Self {
        Self {
            title: printable(title),
            status: status.to_owned(),
            verdict: shortened(verdict),
            facts: facts.iter().map(|fact| shortened(fact)).collect(),
            sections: Vec::new(),
            names: BTreeMap::new(),
            name_of,
        }
    }

    /// Starts a section that the page's contents link to.
    pub(super) fn section(&mut self, anchor: &'static str, heading: &str) {
        self.sections.push(Section {
            anchor,
            heading: shortened(heading),
            blocks: Vec::new(),
        });
    }

    fn add(&mut self, block: Block) {
        let section = self
            .sections
            .last_mut()
            .expect("a page starts with a section");
        section.blocks.push(block);
    }

    pub(super) fn subheading(&mut self, text: &str) {
        self.add(Block::Subheading(shortened(text)));
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        self.add(Block::Paragraph(shortened(text)));
    }

    pub(super) fn figures(&mut self, figures: Vec<Figure>) {
        for drawing in figures.iter().flat_map(|figure| &figure.drawings) {
            for group in &drawing.groups {
                group.nodes.iter().for_each(|&node| self.introduce(node));
            }
        }
        self.add(Block::Figures(figures));
    }

    pub(super) fn legend(&mut self, keys: Vec<Key>) {
        self.add(Block::Legend(keys));
    }

    /// The buttons that step through `frames`, which are JSON.
    pub(super) fn stepper(&mut self, frames: String, ending: String) {
        self.add(Block::Stepper { frames, ending });
    }

    /// Lets the search find `node`.
    pub(super) fn introduce(&mut self, node: NodeId) {
        self.names
            .entry(node)
            .or_insert_with(|| shortened(&(self.name_of)(node)));
    }

    /// Adds the table's title, and the table if it has rows.
    pub(super) fn table(&mut self, mut table: Table) {
        let count = table.rows.len();
        if !table.title.is_empty() {
            self.paragraph(&(capitalized(&table.title) + if count == 0 { "." } else { ":" }));
        }
        if count == 0 {
            return;
        }
        let json = self.rows_json(&table.rows);
        table.rows.truncate(FIRST_ROWS);
        let sums = table.total.take().map(|total| {
            let mut rest = total.clone();
            for piece in table.rows.iter().flat_map(|row| &row[row.len() - 1].0) {
                if let Piece::Text(digits) = piece {
                    rest =
                        rest - Exact::parse(digits).expect("a column with a total holds numbers");
                }
            }
            [rest.to_string(), total.to_string()]
        });
        let class = self.class_of(&table);
        self.add(Block::Table(ShownTable {
            class,
            headings: (table.headings.iter())
                .map(|(kind, heading)| (*kind, isolated(heading)))
                .collect(),
            first_rows: table.rows,
            json,
            count,
            sums,
            omission: match (table.is_partial, table.left_out) {
                (true, _) => "There are more rows than the page can hold.".to_owned(),
                (_, 0) => String::new(),
                (_, more) => format!("There are {more} more rows than the page can hold."),
            },
        }));
    }

    /// A "broad" table needs the whole width of a desk. On a phone, a "stacked" one gives the names
    /// of a row a line of their own, so that its numbers stay in sight.
    fn class_of(&self, table: &Table) -> &'static str {
        let (mut longest, mut has_names) = (0, false);
        for row in &table.rows {
            let mut length = 0;
            for piece in row.iter().flat_map(|cell| &cell.0) {
                length += match piece {
                    Piece::Name(node) => self.names[node].len(),
                    Piece::Text(text) => text.len(),
                };
                has_names |= matches!(piece, Piece::Name(_));
            }
            longest = longest.max(length);
        }
        let columns = table.headings.len();
        let texts = table
            .headings
            .iter()
            .filter(|heading| heading.0 == Kind::Text);
        let is_long = longest > SHORT_ROW || texts.count() >= 3;
        let is_stacked = has_names && (columns >= 5 || columns >= 3 && is_long);
        match (is_stacked, columns >= 7 || is_long) {
            (true, true) => "table stacked broad",
            (true, false) => "table stacked",
            (false, true) => "table broad",
            (false, false) => "table",
        }
    }

    fn rows_json(&mut self, rows: &[Vec<Phrase>]) -> String {
        let mut json = String::from("[");
        for row in rows {
            json.push('[');
            for Phrase(pieces) in row {
                let [open, close] = if pieces.len() == 1 {
                    ["", ""]
                } else {
                    ["[", "]"]
                };
                json += open;
                for piece in pieces {
                    match piece {
                        Piece::Name(node) => {
                            self.introduce(*node);
                            _ = write!(json, "{},", node.index());
                        }
                        Piece::Text(text) => json.extend([&json_text(text), ","]),
                    }
                }
                end_list(&mut json, close);
            }
            end_list(&mut json, "]");
        }
        json.pop();
        json + "]"
    }

    fn names_json(&self) -> String {
        let entries: Vec<String> = (self.names.iter())
            .map(|(node, name)| format!("[{},{}]", node.index(), json_text(name)))
            .collect();
        format!("[{}]", entries.join(","))
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let page = html! { |out| templates::document(out, self); }.into_string();
        writeln!(
            out,
            "{}",
            page.map_err(|error| io::Error::other(error.to_string()))?
        )
    }
}

/// Puts `close` before the comma that follows the last item of a list, if it has items.
fn end_list(json: &mut String, close: &str) {
    if json.ends_with(',') {
        json.pop();
    }
    json.extend([close, ","]);
}

/// `text` as a JSON string that cannot end the `script` element that holds it.
pub(super) fn json_text(text: &str) -> String {
    serde_json::to_string(text)
        .expect("a string is JSON")
        .replace('<', "\\u003c")
}

fn shortened(text: &str) -> String {
    clipped(&printable(text), LONGEST_TEXT)
}
