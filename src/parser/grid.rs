//! The streaming reader of grids.

use std::io::{BufRead, Read};
use std::str::FromStr;

use super::Text;
use crate::base::quoted;
use crate::base::{Message, ParseError, message};
use crate::board::{Grid, Mark, counted};

/// Room for the widest grid with a separator after each mark.
const LONGEST_LINE: u64 = 2 * Grid::MAX_SQUARES as u64 + 2;
/// What a spreadsheet puts between its cells.
const DELIMITERS: [char; 3] = ['\t', ',', ';'];
const LEGEND: &str = "a grid has . floor, # wall, o token, x target and * token on a target";

/// Reads the grids of a file one at a time.
///
/// A grid is rows of `.#ox*` in either letter case, and blank lines separate grids. The rows of a
/// grid may be indented alike, and may have a space between every two marks, or be CSV with a mark
/// in each cell. The iterator ends after the first error.
///
/// ```
/// use queenflow::{GridReader, Text};
///
/// let mut grids = GridReader::new(Text::new("o.x\n\nO#\n?X\n".as_bytes()));
/// assert_eq!(grids.next().unwrap()?.columns(), 3);
/// assert_eq!(grids.next().unwrap().unwrap_err().line(), Some(4));
/// # Ok::<(), queenflow::ParseError>(())
/// ```
#[derive(Debug)]
pub struct GridReader<'a> {
    text: Text<'a>,
    line: u64,
    has_read_a_grid: bool,
    has_ended: bool,
}

/// The rows of the grid being read.
#[derive(Default)]
struct Draft {
    marks: Vec<Mark>,
    /// The line, indentation and number of marks of the first row.
    first_row: Option<(u64, usize, usize)>,
    /// The line and column of the first space between marks.
    first_space: Option<(u64, u64)>,
}

impl<'a> GridReader<'a> {
    /// A reader at the start of `text`.
    pub fn new(text: Text<'a>) -> Self {
        Self {
            text,
            line: 0,
            has_read_a_grid: false,
            has_ended: false,
        }
    }

    fn next_grid(&mut self) -> Result<Option<Grid>, ParseError> {
        let (mut draft, mut bytes) = (Draft::default(), Vec::new());
        while (&mut self.text)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)?
            > 0
        {
            self.line += 1;
            if bytes.len() as u64 == LONGEST_LINE {
                return Err(too_large(self.line));
            }
            let line = String::from_utf8_lossy(&bytes);
            let row = line.trim_end_matches(|end| is_blank(end) || DELIMITERS.contains(&end));
            if !row.is_empty() {
                draft.add_row(row, self.line)?;
            } else if draft.first_row.is_some() {
                break;
            }
            bytes.clear();
        }
        let grid = draft.finish()?;
        if !std::mem::replace(&mut self.has_read_a_grid, true) && grid.is_none() {
            return Err(ParseError::new(1, format!("no grid found; {LEGEND}")));
        }
        Ok(grid)
    }
}

impl Iterator for GridReader<'_> {
    type Item = Result<Grid, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.next_grid().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    /// Reads exactly one grid, as [`GridReader`] does.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut grids = GridReader::new(Text::new(text.as_bytes()));
        match (grids.next_grid()?, grids.line, grids.next_grid()?) {
            (Some(grid), _, None) => Ok(grid),
            (_, line, _) => Err(ParseError::new(
                line,
                "a second grid follows this blank line",
            )),
        }
    }
}

impl Draft {
    fn add_row(&mut self, row: &str, line: u64) -> Result<(), ParseError> {
        let fault = |index: usize, cause: Message| {
            Err(ParseError::new(line, cause).at_column(index as u64 + 1))
        };
        let body = row.trim_start_matches(is_blank);
        let indent = row[..row.len() - body.len()].chars().count();
        let spacing = Spacing::of(body);
        if spacing == Spacing::Spaces {
            self.first_space.get_or_insert((line, indent as u64 + 2));
        }
        let start = self.marks.len();
        // Where the row first departs from the first row's width, if it does.
        let mut departure = row.chars().count();
        let first_width = self.first_row.map(|(_, _, width)| width);
        for (count, (offset, character)) in spacing.squares(body).enumerate() {
            let Some(mark) = character.and_then(mark) else {
                return fault(indent + offset, no_mark(character, body));
            };
            if self.marks.len() == Grid::MAX_SQUARES {
                return Err(too_large(line));
            }
            if Some(count) == first_width {
                departure = indent + offset;
            }
            self.marks.push(mark);
        }
        let width = self.marks.len() - start;
        let (first_line, first_indent, first_width) =
            *self.first_row.get_or_insert((line, indent, width));
        if indent != first_indent {
            let cause =
                format!("this row is not indented like line {first_line}; write . for floor");
            return fault(indent.min(first_indent), cause.into());
        }
        if width != first_width {
            let squares = counted(width as u64, "square");
            let cause = format!(
                "this row has {squares} but line {first_line} has {first_width}; \
                 a grid is a rectangle, and a blank line starts a new one"
            );
            return fault(departure, cause.into());
        }
        Ok(())
    }

    fn finish(self) -> Result<Option<Grid>, ParseError> {
        let Some((line, _, columns)) = self.first_row else {
            return Ok(None);
        };
        if let Some((line, column)) = self.first_space
            && !self.marks.contains(&Mark::Floor)
        {
            let cause = "this space may be floor or a mere gap; write . for floor, or remove it";
            return Err(ParseError::new(line, cause).at_column(column));
        }
        let rows = self.marks.len() / columns;
        let mut marks = self.marks.into_iter();
        let grid = Grid::from_fn(rows as u32, columns as u32, |_| {
            marks.next().unwrap_or(Mark::Wall)
        });
        grid.map(Some).map_err(|error| ParseError::new(line, error))
    }
}

/// How the marks of a row are set apart.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    None,
    Spaces,
    Cells(char),
}

impl Spacing {
    /// A row that fits no spacing has none, so that its stray space or comma is an unknown mark.
    fn of(row: &str) -> Self {
        if let Some(delimiter) = row.chars().find(|found| DELIMITERS.contains(found)) {
            let is_short = |cell: &str| cell.trim_matches(is_padding).chars().nth(1).is_none();
            if row.split(delimiter).all(is_short) {
                return Self::Cells(delimiter);
            }
        }
        let mut gaps = row.chars().skip(1).step_by(2).peekable();
        if gaps.peek().is_some() && gaps.all(is_blank) {
            Self::Spaces
        } else {
            Self::None
        }
    }

    /// The character on each square of `row`, if any, and its place in the row.
    fn squares(self, row: &str) -> Box<dyn Iterator<Item = (usize, Option<char>)> + '_> {
        let characters = row.chars().map(Some).enumerate();
        match self {
            Self::None => Box::new(characters),
            Self::Spaces => Box::new(characters.step_by(2)),
            Self::Cells(delimiter) => Box::new(row.split(delimiter).scan(0, |next, cell| {
                let start = std::mem::replace(next, *next + cell.chars().count() + 1);
                let content = (start..).zip(cell.chars()).find(|&(_, c)| !is_padding(c));
                Some(content.map_or((start, None), |(place, found)| (place, Some(found))))
            })),
        }
    }
}

fn mark(character: char) -> Option<Mark> {
    match character {
        '.' => Some(Mark::Floor),
        '#' => Some(Mark::Wall),
        'o' | 'O' => Some(Mark::Token),
        'x' | 'X' => Some(Mark::Target),
        '*' => Some(Mark::TokenOnTarget),
        _ => None,
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{200b}'
}

fn is_padding(character: char) -> bool {
    is_blank(character) || character == '"'
}

/// Why a square of `row` that holds `character`, or nothing, has no mark.
fn no_mark(character: Option<char>, row: &str) -> Message {
    let Some(character) = character else {
        return "this cell is empty; write . for floor".into();
    };
    let strays = row
        .chars()
        .filter(|&c| c.is_alphanumeric() && mark(c).is_none());
    let is_prose = strays.count() > 2 && !row.contains("..");
    message!(
        "unknown mark {}; {LEGEND}{}",
        quoted(character.to_string().as_bytes()),
        if is_prose {
            ", and no title or comment"
        } else {
            ""
        }
    )
}

fn too_large(line: u64) -> ParseError {
    ParseError::new(
        line,
        format!("a grid is limited to {} squares", Grid::MAX_SQUARES),
    )
}
