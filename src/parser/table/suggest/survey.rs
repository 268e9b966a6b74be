//! The blocks of numbers in a file, and the lines of them that could be amounts.

use super::blocks::{blocks, runs};
use crate::base::{Address, Diagnostic, Message, Range, SHOWN, message, printable, quoted};
use crate::parser::sheet::{
    CellKind, EARLY, EVERYTHING, Grid, Numeral, Row, Sheet, is_error, is_word,
};
use crate::parser::table::book::Book;
use crate::parser::table::headers::names_both_ends;
use crate::parser::table::list::titles_of;
use crate::parser::table::numbers::kind_of;
use crate::parser::table::vector::{Vector, bounds, cells_before, is_label};
use crate::parser::table::words::{has_word, is_mark, may_head_amounts};
use crate::parser::table::{COLUMNS, ROWS, SIDES};
use crate::problem::{Question, Role};

/// Bounds on the work. A longer sheet is a list, whose stops have remedies of their own.
const MOST_ROWS: usize = 200_000;
const MOST_BLOCKS: usize = 64;
/// How many lines at each end of a block may be amounts.
const OUTER_LINES: u32 = 3;

pub(super) struct Survey<'a> {
    pub(super) book: &'a Book<'a>,
    pub(super) question: &'a Question,
    pub(super) pages: Vec<Page<'a>>,
    /// The cell that the stop was about.
    pub(super) blamed: Option<Address>,
}

/// A sheet, and the blocks of its numbers.
pub(super) struct Page<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) grid: Grid<'a>,
    pub(super) blocks: Vec<Range>,
    /// Parts of blocks whose rows have one length, as in a file that gives its vectors and its
    /// matrix one after the other.
    pub(super) stacks: Vec<Range>,
    question: &'a Question,
}

/// A run of numbers in a row or a column.
#[derive(Clone)]
pub(super) struct Line<'a> {
    pub(super) vector: Vector<'a>,
    pub(super) range: Range,
    pub(super) numbers: Vec<f64>,
    pub(super) heading: String,
    /// Whether its heading could be that of supplies, and of demands.
    pub(super) heads: [bool; 2],
    pub(super) is_a_block: bool,
    pub(super) is_cut_short: bool,
    pub(super) holds_sums: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn of(book: &'a Book<'a>, question: &'a Question, stop: &Diagnostic) -> Self {
        let mut pages = Vec::new();
        for sheet in book.candidates().into_iter().take(MOST_BLOCKS) {
            if sheet.rows(EVERYTHING).nth(MOST_ROWS).is_some() {
                continue;
            }
            let mut page = Page {
                sheet,
                grid: Grid::new(sheet.rows(EVERYTHING)),
                blocks: Vec::new(),
                stacks: Vec::new(),
                question,
            };
            let mut found = blocks(&page.grid, &|cell| page.is_among_numbers(cell));
            found.retain(|&block| page.sample(block).iter().any(|cell| page.is_number(cell)));
            // Lone numbers are the first to go.
            if found.len() > MOST_BLOCKS {
                found.retain(|block| block.first != block.last);
                found.truncate(MOST_BLOCKS);
            }
            page.blocks = found;
            page.stacks = page.find_stacks();
            pages.push(page);
        }
        let blamed = (stop.line().zip(stop.column()))
            .map(|(line, column)| Address::new(line as u32 - 1, column as u32 - 1));
        Self {
            book,
            question,
            pages,
            blamed,
        }
    }

    /// Also if one block has rows of several lengths.
    pub(super) fn has_several_blocks(&self) -> bool {
        let is_ragged = |page: &Page| {
            page.grid
                .rows
                .windows(2)
                .any(|pair| pair[0].written() != pair[1].written())
        };
        self.pages
            .iter()
            .map(|page| page.blocks.len())
            .sum::<usize>()
            > 1
            || self.pages.iter().any(is_ragged)
    }

    pub(super) fn place(&self, sheet: &Sheet, range: Range) -> String {
        self.book.place(sheet, range)
    }

    /// A line for each block, if there are several.
    pub(super) fn outline(&self) -> Message {
        let all = self
            .pages
            .iter()
            .flat_map(|page| page.blocks.iter().map(move |&block| (page, block)));
        let all = Vec::from_iter(
            all.map(|(page, block)| (page, block, printable(self.place(page.sheet, block)))),
        );
        let width = all
            .iter()
            .take(SHOWN)
            .map(|block| block.2.chars().count())
            .max()
            .unwrap_or(0);
        let mut outline = Message::default();
        for (page, block, place) in all.iter().take(SHOWN).filter(|_| all.len() > 1) {
            let is_zeros = page
                .sample(*block)
                .iter()
                .all(|cell| page.roughly(cell) == 0.0);
            let what = match (block.size(), is_zeros) {
                ([1, 1], _) => "1 number".to_owned(),
                ([rows, columns], _) => format!(
                    "{rows} × {columns} {}",
                    if is_zeros { "zeros" } else { "numbers" }
                ),
            };
            let side = block
                .size()
                .iter()
                .position(|&count| count == 1)
                .map(|single| 1 - single);
            let heading = side
                .map(|side| page.heading(block.first, side))
                .filter(|heading| !heading.is_empty());
            let caption = || {
                page.grid
                    .captions(*block)
                    .first()
                    .map(|caption| caption.to_string())
            };
            let heading = heading.or_else(caption);
            let heading = heading.map_or_else(Message::default, |heading| {
                message!(" headed {}", quoted(&heading))
            });
            outline = message!("{}\n  {place:width$}   {what}{}", outline, heading);
        }
        match all.len().saturating_sub(SHOWN) {
            0 => outline,
            more => message!("{}\n  and {more} more", outline),
        }
    }

    /// The runs of numbers in the outer rows and columns of every block.
    pub(super) fn lines(&self) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for (page, &block) in self.pages.iter().flat_map(|page| {
            page.blocks
                .iter()
                .chain(&page.stacks)
                .map(move |block| (page, block))
        }) {
            for side in SIDES {
                let count = block.size()[1 - side];
                let is_outer = |&index: &u32| index < OUTER_LINES || index + OUTER_LINES >= count;
                for index in (0..count).filter(is_outer) {
                    page.add_lines(block, line_of(block, 1 - side, index), side, &mut lines);
                }
            }
        }
        self.pages
            .iter()
            .for_each(|page| page.add_headed_lines(&mut lines));
        lines
    }
}

/// The row or column `index` of `block`.
pub(super) fn line_of(mut block: Range, side: usize, index: u32) -> Range {
    match side {
        ROWS => {
            (block.first.row, block.last.row) = (block.first.row + index, block.first.row + index)
        }
        _ => {
            (block.first.column, block.last.column) =
                (block.first.column + index, block.first.column + index)
        }
    }
    block
}

impl<'a> Page<'a> {
    fn find_stacks(&self) -> Vec<Range> {
        /// How many stacks may stand side by side.
        const ABREAST: usize = 16;
        let mut stacks: Vec<Range> = Vec::new();
        for run in runs(&self.grid, &|cell| self.is_among_numbers(cell)) {
            let next_row = |stack: &Range| {
                Range::new(
                    Address::new(stack.last.row + 1, stack.first.column),
                    Address::new(stack.last.row + 1, stack.last.column),
                )
            };
            match stacks
                .iter_mut()
                .rev()
                .take(ABREAST)
                .find(|stack| next_row(stack) == run)
            {
                Some(stack) => *stack = stack.joined(run),
                None => stacks.push(run),
            }
        }
        // Under labels, a shorter row has only forbidden its last pairs.
        let is_bare = self.sheet.delimiter() == b' '
            || self
                .grid
                .rows
                .iter()
                .all(|row| self.is_number(row.lead().1));
        let is_top = |stack: &Range| {
            self.blocks.iter().any(|block| {
                stack.size()[COLUMNS] == block.size()[COLUMNS] && stack.first == block.first
            })
        };
        stacks.retain(|stack| {
            !stack.size().contains(&1) && !self.blocks.contains(stack) && (is_bare || is_top(stack))
        });
        stacks.truncate(MOST_BLOCKS);
        stacks
    }

    pub(super) fn is_number(&self, cell: &str) -> bool {
        kind_of(cell, &self.question.reading).is_numeric()
    }

    /// A mark for a forbidden pair stands among numbers too.
    pub(super) fn is_among_numbers(&self, cell: &str) -> bool {
        match kind_of(cell, &self.question.reading) {
            CellKind::Word => is_mark(cell) && !["X", "M"].contains(&cell),
            CellKind::Missing => !is_error(cell),
            kind => kind.is_numeric(),
        }
    }

    pub(super) fn roughly(&self, cell: &str) -> f64 {
        Numeral::roughly(cell, self.sheet.delimiter())
    }

    /// The filled cells of the top left of `block`.
    pub(super) fn sample(&self, mut block: Range) -> Vec<&'a str> {
        const REACH: u32 = 30;
        block.last.row = block.last.row.min(block.first.row + REACH);
        block.last.column = block.last.column.min(block.first.column + REACH);
        self.grid
            .filled(block)
            .into_iter()
            .map(|cell| cell.1)
            .collect()
    }

    /// The words just before `start`: above it for a line with a cell for each row, which is `side`
    /// 0, and left of it for the other. A heading may take two cells.
    pub(super) fn heading(&self, start: Address, side: usize) -> String {
        let before = cells_before(&self.grid, start, 1 - side);
        // Beyond an empty cell, most words belong to a neighbour.
        let is_reached = before
            .first()
            .is_some_and(|cell| cell.0 == 1 || may_head_amounts(cell.1).contains(&true));
        let near = before
            .iter()
            .take_while(|cell| is_reached && cell.0 <= 2 && is_word(cell.1))
            .filter(|cell| is_label(cell.1));
        let mut words = Vec::from_iter(near.map(|cell| cell.1));
        words.dedup();
        words.reverse();
        words.join(" ")
    }

    /// Adds the runs of numbers in one `line` of `block`, whole and without their last.
    fn add_lines(&self, block: Range, line: Range, side: usize, lines: &mut Vec<Line<'a>>) {
        const MOST_RUNS: usize = 3;
        let along = |address: Address| [address.row, address.column][side];
        let mut cells = self.grid.filled(line);
        cells.retain(|cell| self.is_number(cell.1));
        for run in cells
            .chunk_by(|one, next| along(one.0) + 1 == along(next.0))
            .take(MOST_RUNS)
        {
            let numbers = Vec::from_iter(run.iter().map(|cell| self.roughly(cell.1)));
            let (last, count) = (numbers[run.len() - 1], run.len());
            let is_total =
                |total: f64, others: &[f64]| total == 0.0 || is_near(total, others.iter().sum());
            let pieces = [
                (0..count, false),
                (0..count - 1, !is_total(last, &numbers[..count - 1])),
                (1..count, true),
            ];
            for (piece, is_cut_short) in pieces.into_iter().filter(|piece| !piece.0.is_empty()) {
                let range = Range::new(run[piece.start].0, run[piece.end - 1].0);
                let is_a_block =
                    block.size()[1 - side] == 1 || self.stands_out(block, side, run.len());
                let heading =
                    self.heading_of_line(run[0].0, range, side, block.size()[1 - side] <= 2);
                lines.push(Line {
                    vector: Vector::at(Role::Supply, self.sheet, &self.grid, range, &[]),
                    holds_sums: self.holds_sums(block, range, side, &numbers[piece.clone()]),
                    numbers: numbers[piece].to_vec(),
                    heads: may_head_amounts(&heading),
                    range,
                    heading,
                    is_a_block,
                    is_cut_short,
                });
            }
        }
    }

    /// Adds what stands below and right of each word for amounts, up to the end of its block. The
    /// amounts of a network's nodes have gaps.
    fn add_headed_lines(&self, lines: &mut Vec<Line<'a>>) {
        for frame in blocks(&self.grid, &|_| true).into_iter().take(MOST_BLOCKS) {
            let edges = SIDES.map(|side| {
                line_of(frame, side, 0).joined(line_of(
                    frame,
                    side,
                    frame.size()[side].min(OUTER_LINES) - 1,
                ))
            });
            let words = edges
                .iter()
                .flat_map(|&edge| self.grid.filled(edge))
                .filter(|cell| is_word(cell.1));
            for (start, heading) in words
                .filter(|cell| may_head_amounts(cell.1).contains(&true))
                .take(2 * MOST_BLOCKS)
            {
                for end in [
                    Address::new(frame.last.row, start.column),
                    Address::new(start.row, frame.last.column),
                ] {
                    let cells = self.grid.filled(Range::new(start, end));
                    let cells = Vec::from_iter(
                        cells
                            .into_iter()
                            .skip(1)
                            .take_while(|cell| self.is_number(cell.1)),
                    );
                    let Some(range) = bounds(&Vec::from_iter(cells.iter().map(|cell| cell.0)))
                    else {
                        continue;
                    };
                    let has_gaps =
                        cells.len() < range.size()[ROWS].max(range.size()[COLUMNS]) as usize;
                    let distance = start.row.abs_diff(range.first.row)
                        + start.column.abs_diff(range.first.column);
                    if has_gaps || distance > 1 {
                        // Its own heading outweighs a neighbour's.
                        lines.retain(|line| {
                            line.range != range || line.vector.sheet.name != self.sheet.name
                        });
                        lines.push(Line {
                            vector: Vector::at(Role::Supply, self.sheet, &self.grid, range, &[]),
                            numbers: Vec::from_iter(cells.iter().map(|cell| self.roughly(cell.1))),
                            heads: may_head_amounts(heading),
                            heading: heading.to_owned(),
                            range,
                            is_a_block: true,
                            is_cut_short: false,
                            holds_sums: false,
                        });
                    }
                }
            }
        }
    }

    /// Whether a run is shorter or longer than the line in the middle of its block, as a margin is.
    fn stands_out(&self, block: Range, side: usize, length: usize) -> bool {
        let middle = line_of(block, 1 - side, (block.size()[1 - side] - 1) / 2);
        self.grid.filled(middle).len() != length
    }

    pub(super) fn is_under_a_header_of_arcs(&self, range: Range) -> bool {
        let above = Range::new(
            Address::new(range.first.row.saturating_sub(2), 0),
            range.first,
        );
        let heads_arcs = |row: &Row| {
            names_both_ends(
                &titles_of(row.within(0, range.last.column), EARLY),
                &self.question.reading,
            )
        };
        self.grid
            .across(above)
            .iter()
            .any(|row| row.filled().nth(2).is_some() && heads_arcs(row))
    }

    /// A line that is nearly all of its block may also go by a caption, or by the name of its sheet.
    fn heading_of_line(&self, start: Address, range: Range, side: usize, is_alone: bool) -> String {
        let own = self.heading(start, side);
        let says_amounts = |text: &&str| may_head_amounts(text).contains(&true);
        let is_vague = own.is_empty()
            || side == COLUMNS && !has_word(&own, "total")
            || has_word(&own, "amount quantity qty units value tons");
        let mut captions = self
            .grid
            .captions(range)
            .into_iter()
            .take(2)
            .chain([self.sheet.name]);
        match captions
            .find(says_amounts)
            .filter(|_| is_alone && is_vague && !says_amounts(&&*own))
        {
            Some(caption) => caption.to_owned(),
            None => own,
        }
    }

    /// Whether the first `numbers` of a line are the sums of what stands before them in `block`.
    fn holds_sums(&self, block: Range, range: Range, side: usize, numbers: &[f64]) -> bool {
        let is_sum = |(index, &total): (u32, &f64)| {
            let own = line_of(range, side, index).first;
            let start = [
                Address::new(own.row, block.first.column),
                Address::new(block.first.row, own.column),
            ][side];
            let cells = self.grid.filled(Range::new(start, own));
            let sum: f64 = cells
                .iter()
                .map(|cell| self.roughly(cell.1))
                .filter(|number| number.is_finite())
                .sum();
            cells.len() > 1 && is_near(sum, 2.0 * total)
        };
        (0..).zip(numbers).take(4).all(is_sum)
    }
}

pub(super) fn is_near(first: f64, second: f64) -> bool {
    (first - second).abs() <= 1e-9 * first.abs()
}
