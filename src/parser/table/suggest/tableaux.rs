//! Proposes ranges of costs, and lines of amounts that fit them.

use foldhash::HashSet;

use super::blocks::blocks;
use super::survey::{Line, Page, Survey, is_near, line_of};
use super::{Proposal, merit, values};
use crate::base::{Address, Range, listed, order, printable};
use crate::parser::sheet::{EVERYTHING, Row, has_number, is_number};
use crate::parser::table::matrix::{Matrix, counts_up};
use crate::parser::table::vector::{Known, bounds, cells_before, is_label};
use crate::parser::table::words::{
    COSTS, are_alike, has_word, is_total, may_head_amounts, shows_no_part, speaks_of_gains,
    speaks_of_totals, words,
};
use crate::parser::table::{COLUMNS, ROWS, SIDES, sizes};
use crate::problem::{AtMost, Format, TablePart};

const PLANS: &str = "shipped shipment shipments plan decision decisions variables flow flows quantity quantities \
    allocation allocations assignments solution result results sent amount amounts";
/// Bounds on the work, for each sheet.
const MOST_BASES: usize = 16;
const MOST_STAGES: usize = 4;

/// A range that could hold the costs.
#[derive(Clone)]
struct Costs<'a> {
    page: &'a Page<'a>,
    /// More than one where subtotals come between.
    ranges: Vec<Range>,
    labels: [Vec<String>; 2],
    merit: i32,
    /// The lines that were cut off on trial, to serve as amounts.
    cut_off: Vec<Range>,
    is_gains: bool,
    is_capacities: bool,
}

pub(super) fn proposals(survey: &Survey, lines: &[Line]) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    let all = Vec::from_iter(survey.pages.iter().flat_map(|page| candidates(page)));
    let whole = Vec::from_iter(all.iter().filter(|costs| costs.cut_off.is_empty()));
    let has_side_table = survey.question.supplies.is_some() || survey.question.quotas.is_some();
    let takes_amounts = !has_side_table && survey.question.sources.is_empty();
    let lines = if takes_amounts { lines } else { &[] };
    for costs in &all {
        let amounts = SIDES.map(|side| fitting(costs, side, lines));
        let capacities = whole.iter().copied().find(|other| {
            other.is_capacities && !costs.is_capacities && other.has_the_lines_of(costs)
        });
        if survey.question.sources.is_empty() {
            proposals.extend(transports(survey, costs, &amounts, capacities));
            proposals.extend(assignments(survey, costs, &amounts));
        }
        if costs.cut_off.is_empty() {
            proposals.extend(networks(survey, costs, lines, capacities));
            proposals.extend(stages(survey, costs, &whole, lines));
        }
    }
    proposals.extend(
        survey
            .pages
            .iter()
            .filter(|_| takes_amounts)
            .flat_map(|page| counted(survey, page)),
    );
    proposals
}

/// The rectangles of numbers, in several ways of seeing them. The largest come first.
fn bases(page: &Page) -> Vec<Range> {
    let mut bases = page.blocks.clone();
    bases.extend(&page.stacks);
    // All numbers under one set of labels, though a row or column of them is empty; and all of the sheet.
    let frames = blocks(&page.grid, &|_| true);
    for frame in frames.into_iter().take(4 * MOST_BASES).chain([EVERYTHING]) {
        let numbers = page
            .blocks
            .iter()
            .copied()
            .filter(|block| frame.overlaps(*block))
            .reduce(Range::joined);
        bases.extend(
            numbers
                .filter(|_| frame != EVERYTHING)
                .and_then(|numbers| within_labels(page, frame, numbers)),
        );
        // A stray number far off is no part of a matrix.
        bases.extend(numbers.filter(|&numbers| {
            area(numbers) <= 4 * page.blocks.iter().copied().map(area).sum::<u64>()
        }));
    }
    let mut seen = HashSet::default();
    bases.retain(|&base| base.size()[ROWS].min(base.size()[COLUMNS]) > 1 && seen.insert(base));
    order::sort_by_key(&mut bases, |base| u64::MAX - area(*base));
    bases.truncate(MOST_BASES);
    bases
}

fn area(range: Range) -> u64 {
    u64::from(range.size()[ROWS]) * u64::from(range.size()[COLUMNS])
}

/// All of `frame` that lies right of the labels of its `numbers`, and below them.
fn within_labels(page: &Page, frame: Range, numbers: Range) -> Option<Range> {
    let [left, top] = SIDES.map(|side| {
        let own = [numbers.first.column, numbers.first.row][side];
        let label = cells_before(&page.grid, numbers.first, side)
            .into_iter()
            .find(|cell| is_label(cell.1))?;
        Some(own - label.0 + 1)
    });
    let first = Address::new(top?, left?);
    frame.contains(first).then(|| Range::new(first, frame.last))
}

/// `range` without `counts` of its first and last lines on `side`, if two are left.
fn trimmed(range: Range, side: usize, [first, last]: [u32; 2]) -> Option<Range> {
    let end = range.size()[side]
        .checked_sub(last + 1)
        .filter(|&end| end > first)?;
    Some(line_of(range, side, first).joined(line_of(range, side, end)))
}

/// Whether the line `index` of `range` is headed or filled as something other than costs.
fn is_foreign(page: &Page, range: Range, side: usize, index: u32) -> bool {
    let line = line_of(range, side, index);
    let cells = page.sample(line);
    let inner = page
        .grid
        .filled(line)
        .into_iter()
        .take(2)
        .find(|cell| !page.is_among_numbers(cell.1))
        .map(|cell| cell.1.to_owned());
    let heading = inner.unwrap_or_else(|| page.heading(line.first, 1 - side));
    let numbers = Vec::from_iter(cells.iter().copied().filter(|cell| page.is_number(cell)));
    let is_short = |heading: &str| words(heading).len() <= 4;
    let is_amounts =
        may_head_amounts(&heading).contains(&true) && !heading.ends_with(char::is_numeric);
    is_short(&heading)
        && (is_amounts
            || is_total(&heading)
            || speaks_of_totals(&heading)
            || shows_no_part(&heading))
        || index == 0
            && counts_up(&numbers)
            && (numbers.len() > 2 || numbers.len() < range.size()[1 - side] as usize)
        || !cells.is_empty() && cells.iter().all(|cell| !page.is_among_numbers(cell))
}

/// `range` without the foreign lines at its edges.
fn core(page: &Page, mut range: Range) -> Range {
    // What lies beyond a margin, such as prices or penalties, goes with it.
    for (side, beyond) in [(ROWS, 2), (ROWS, 1), (COLUMNS, 2), (COLUMNS, 1)] {
        let inner = trimmed(range, side, [0, beyond + 1]);
        let heading =
            |inner: Range| page.heading(line_of(range, side, inner.size()[side]).first, 1 - side);
        range = inner
            .filter(|&inner| has_word(&heading(inner), "supply demand"))
            .unwrap_or(range);
    }
    for _ in 0..4 {
        for (side, counts) in [
            (ROWS, [0, 1]),
            (COLUMNS, [0, 1]),
            (ROWS, [1, 0]),
            (COLUMNS, [1, 0]),
        ] {
            let index = if counts[0] == 1 {
                0
            } else {
                range.size()[side] - 1
            };
            range = trimmed(range, side, counts)
                .filter(|_| is_foreign(page, range, side, index))
                .unwrap_or(range);
        }
    }
    range
}

fn candidates<'a>(page: &'a Page<'a>) -> Vec<Costs<'a>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::default());
    for base in bases(page) {
        let core = core(page, base);
        found.extend(seen.insert(core).then(|| Costs::at(page, core)));
        found.extend(between_subtotals(page, core));
        found.extend(before_labels_repeat(page, core));
        found.extend(seen.insert(base).then(|| Costs::at(page, base)));
        found.extend(
            with_lines_cut_off(page, core)
                .into_iter()
                .filter(|costs| !seen.contains(&costs.ranges[0])),
        );
    }
    found
}

/// `core` without one or two of its outer lines, unless their labels go on a series.
fn with_lines_cut_off<'a>(page: &'a Page<'a>, core: Range) -> Vec<Costs<'a>> {
    let labels = Matrix::at(page.sheet, &page.grid, core, &[]).labels;
    let cuts = SIDES.map(|side| {
        let is_series = |pair: Option<&[String; 2]>| {
            pair.is_some_and(|[first, second]| are_alike(first, second))
        };
        let is_bare = labels[side].concat().is_empty();
        let mut cuts = vec![[0, 0]];
        cuts.extend((!is_series(labels[side].last_chunk())).then_some([0, 1]));
        cuts.extend((!is_series(labels[side].first_chunk())).then_some([1, 0]));
        cuts.extend(
            [[0, 2], [2, 0], [1, 1]]
                .into_iter()
                .filter(|_| side == ROWS && is_bare),
        );
        cuts
    });
    let ends = |side: usize, [first, last]: [u32; 2]| {
        let count = core.size()[side];
        (0..first)
            .chain(count - last..count)
            .map(move |index| line_of(core, side, index))
    };
    let mut found = Vec::new();
    for (&rows, &columns) in cuts[ROWS]
        .iter()
        .flat_map(|rows| cuts[COLUMNS].iter().map(move |columns| (rows, columns)))
    {
        let range = trimmed(core, ROWS, rows).and_then(|range| trimmed(range, COLUMNS, columns));
        if let Some(range) =
            range.filter(|_| (1..=2).contains(&[rows, columns].concat().iter().sum::<u32>()))
        {
            let cut_off = ends(ROWS, rows).chain(ends(COLUMNS, columns)).collect();
            found.push(Costs {
                cut_off,
                ..Costs::at(page, range)
            });
        }
    }
    found
}

/// The part of `range` before its labels start anew, if they do.
fn before_labels_repeat<'a>(page: &'a Page<'a>, range: Range) -> Option<Costs<'a>> {
    let matrix = Matrix::at(page.sheet, &page.grid, range, &[]);
    SIDES.into_iter().find_map(|side| {
        let (first, others) = matrix.labels[side].split_first()?;
        let last = others
            .iter()
            .position(|label| label == first && !label.is_empty())
            .filter(|&last| last > 0)?;
        let end = matrix.address(side, last, matrix.size()[1 - side].checked_sub(1)?);
        let mut costs = Costs::at(page, Range::new(range.first, end));
        costs.merit -= merit::FOREIGN_LINE;
        Some(costs)
    })
}

/// The pieces of `range` between its lines of subtotals, if it has any.
fn between_subtotals<'a>(page: &'a Page<'a>, range: Range) -> Option<Costs<'a>> {
    let mut costs = Costs::at(page, range);
    let is_subtotal = |label: &String| speaks_of_totals(label) || is_total(label);
    let side = SIDES
        .into_iter()
        .find(|&side| costs.labels[side].iter().any(is_subtotal))?;
    let places = Matrix::at(page.sheet, &page.grid, range, &[]).places(side);
    let lines = Vec::from_iter(
        places
            .into_iter()
            .zip(&costs.labels[side])
            .map(|(place, label)| (place, is_subtotal(label))),
    );
    let line = |place: u32| {
        line_of(
            range,
            side,
            place - [range.first.row, range.first.column][side],
        )
    };
    let pieces = lines.split(|line| line.1).filter(|piece| !piece.is_empty());
    costs.ranges = pieces
        .map(|piece| line(piece[0].0).joined(line(piece[piece.len() - 1].0)))
        .collect();
    costs.labels[side].retain(|label| !is_subtotal(label));
    costs.merit -= 2 * merit::FOREIGN_LINE;
    Some(costs).filter(|costs| !costs.ranges.is_empty())
}

impl<'a> Costs<'a> {
    fn at(page: &'a Page<'a>, range: Range) -> Self {
        let labels = Matrix::at(page.sheet, &page.grid, range, &[]).labels;
        let mut captions = page.grid.captions(range);
        captions.push(page.sheet.name);
        // The nearest caption that says anything counts.
        let says = |caption: &&str| {
            [
                has_word(caption, COSTS),
                speaks_of_gains(caption),
                has_word(caption, PLANS),
                has_word(caption, "capacity capacities limit limits"),
            ]
        };
        let [is_costs, is_gains, is_plan, is_capacities] = captions
            .iter()
            .map(says)
            .find(|said| said.contains(&true))
            .unwrap_or_default();
        let numbers = Vec::from_iter(
            page.sample(range)
                .into_iter()
                .map(|cell| page.roughly(cell))
                .filter(|number| !number.is_nan()),
        );
        let zeros = numbers.iter().filter(|&&number| number == 0.0).count();
        let is_like_a_plan = numbers.iter().all(|number| [0.0, 1.0].contains(number))
            || 5 * zeros > 2 * numbers.len();
        let edges = SIDES.iter().flat_map(|&side| {
            [0, range.size()[side] - 1].map(|index| is_foreign(page, range, side, index))
        });
        let subtotals = labels.iter().flatten().any(|label| speaks_of_totals(label));
        let stated = page
            .grid
            .rows
            .iter()
            .copied()
            .find(|&row| has_number(row))
            .and_then(sizes::counts);
        let size = labels.each_ref().map(Vec::len);
        let signs = [
            (is_costs || is_gains, merit::HEADED_AS_COSTS),
            (
                !is_costs && !is_gains && (is_plan || is_capacities),
                merit::HEADED_AS_A_PLAN,
            ),
            (is_like_a_plan, merit::FILLED_LIKE_A_PLAN),
            (
                labels
                    .iter()
                    .all(|side| side.iter().all(|label| !label.is_empty())),
                merit::LABELLED,
            ),
            (
                stated.is_some_and(|stated| {
                    stated == size || stated == size[..1] && size[0] == size[1]
                }),
                merit::OF_THE_STATED_SIZE,
            ),
            (subtotals, merit::FOREIGN_LINE),
            (page.is_under_a_header_of_arcs(range), merit::PART_OF_A_LIST),
        ];
        let merit = weigh(&signs)
            + merit::FOREIGN_LINE * edges.filter(|&is_foreign| is_foreign).count() as i32;
        Self {
            page,
            ranges: vec![range],
            labels,
            merit,
            cut_off: Vec::new(),
            is_gains,
            is_capacities: is_capacities && !is_costs,
        }
    }

    fn overlaps(&self, sheet: &str, range: Range) -> bool {
        self.page.sheet.name == sheet && self.ranges.iter().any(|own| own.overlaps(range))
    }

    fn uses_all_that_is_cut_off(&self, lines: &[&Line]) -> bool {
        let is_in = |line: &Line, cut: Range| {
            line.vector.sheet.name == self.page.sheet.name && line.range.joined(cut) == cut
        };
        self.cut_off
            .iter()
            .all(|&cut| lines.iter().any(|line| is_in(line, cut)))
    }

    fn has_the_lines_of(&self, other: &Self) -> bool {
        self.labels == other.labels
            && self.ranges.len() == 1
            && !other.overlaps(self.page.sheet.name, self.ranges[0])
    }

    /// The proposal of these costs as `part`, with `lines` for amounts.
    fn proposal(&self, survey: &Survey, part: TablePart, lines: &[(TablePart, &Line)]) -> Proposal {
        let question = survey.question;
        let mut cells = Vec::from_iter(
            self.ranges
                .iter()
                .map(|&range| (part, survey.place(self.page.sheet, range))),
        );
        cells.extend(
            lines
                .iter()
                .map(|(part, line)| (*part, survey.place(line.vector.sheet, line.range))),
        );
        let is_whole =
            self.uses_all_that_is_cut_off(&Vec::from_iter(lines.iter().map(|line| line.1)));
        let total = |part| {
            lines
                .iter()
                .filter(|line| line.0 == part)
                .flat_map(|line| &line.1.numbers)
                .sum::<f64>()
        };
        let (supply, demand) = (total(TablePart::Supply), total(TablePart::Demand));
        let may_limit = lines.len() > 1
            && !is_near(supply, demand)
            && question.at_most.is_none()
            && !question.partial;
        Proposal {
            merit: self.merit
                + weigh(&[
                    (!is_whole, merit::LOST_LINE),
                    (lines.len() > 1 && is_near(supply, demand), merit::BALANCED),
                ]),
            values: values::marks_among(&self.page.sample(self.ranges[0]), question),
            at_most: may_limit.then_some(if supply > demand {
                AtMost::Supply
            } else {
                AtMost::Demand
            }),
            maximize: self.is_gains && !question.maximize && !question.reading.minimize,
            cells,
            ..Proposal::default()
        }
    }
}

fn weigh(signs: &[(bool, i32)]) -> i32 {
    signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum()
}

impl Proposal {
    /// Says what it would mean, starting with a `verb` such as "To ship".
    fn worded(mut self, verb: &str) -> Self {
        let places = |part: TablePart| {
            listed(
                Vec::from_iter(
                    self.cells
                        .iter()
                        .filter(|cell| cell.0 == part)
                        .map(|cell| printable(&cell.1)),
                )
                .iter(),
            )
        };
        let has = |part: &TablePart| self.cells.iter().any(|cell| cell.0 == *part);
        let numbers = if self.maximize {
            "for the most at the gains"
        } else {
            "at the costs"
        };
        let mut purpose = match has(&TablePart::Costs) {
            true => format!("{verb} {numbers} in {}", places(TablePart::Costs)),
            false => verb.to_owned(),
        };
        let parts = [TablePart::Capacities, TablePart::Supply, TablePart::Demand]
            .into_iter()
            .filter(has);
        let parts = Vec::from_iter(parts.map(|part| format!("the {part} in {}", places(part))));
        if !parts.is_empty() {
            purpose += &format!(", with {}", listed(parts.iter()));
        }
        purpose += match self.at_most {
            Some(AtMost::Supply) => "; some supply stays",
            Some(AtMost::Demand) => "; some demand goes unmet",
            None => "",
        };
        self.purpose = purpose;
        self
    }
}

/// What speaks for `line` as amounts, whoever's they are.
pub(super) fn merit_of(line: &Line) -> i32 {
    let is_headed = line.heads.contains(&true);
    let is_other = has_word(&line.heading, COSTS)
        || !is_headed && (has_word(&line.heading, PLANS) || shows_no_part(&line.heading));
    weigh(&[
        (is_headed, merit::HEADED_AS_AMOUNTS),
        (is_other, merit::HEADED_AS_SOMETHING_ELSE),
        (line.holds_sums, merit::HOLDS_SUMS),
        (line.is_a_block, merit::STANDS_APART),
        (line.is_cut_short, merit::CUT_SHORT),
    ])
}

/// The best few of `lines` that have a number for each line of `side`, each with its merit.
fn fitting<'a, 'b>(costs: &Costs, side: usize, lines: &'b [Line<'a>]) -> Vec<(i32, &'b Line<'a>)> {
    const MOST: usize = 3;
    let [own, other] = [side, 1 - side].map(|side| {
        Known::new(if lines.is_empty() {
            &[]
        } else {
            &costs.labels[side]
        })
    });
    let has_labels = costs.labels[side].iter().any(|label| !label.is_empty());
    let mut found = Vec::new();
    for line in lines
        .iter()
        .filter(|line| line.numbers.len() == costs.labels[side].len())
    {
        let are_amounts = line.numbers.iter().all(|&number| number >= 0.0)
            && line.numbers.iter().any(|&number| number > 0.0);
        if !are_amounts || costs.overlaps(line.vector.sheet.name, line.range) {
            continue;
        }
        let is_matched = line.vector.by_name(&own).is_some();
        let is_margin = line.vector.sheet.name == costs.page.sheet.name && {
            let whole = costs.ranges[0].joined(line.range).size();
            whole[side] == costs.ranges[0].size()[side]
                && whole[1 - side] <= costs.ranges[0].size()[1 - side] + 2
        };
        let is_headed = line.heads.contains(&true);
        let is_index =
            counts_up(&Vec::from_iter(line.vector.cells.iter().map(|cell| cell.1))) && !is_headed;
        let is_cut_off = line.vector.sheet.name == costs.page.sheet.name
            && costs.cut_off.iter().any(|cut| cut.overlaps(line.range));
        let is_of_series = costs.labels[1 - side]
            .first()
            .is_some_and(|label| are_alike(label, &line.heading));
        let signs = [
            (is_matched && !is_cut_off, merit::LABELS_MATCH),
            (
                !is_matched
                    && has_labels
                    && line.vector.touching > 0
                    && line.vector.by_name(&other).is_some(),
                2 * merit::LABELS_DIFFER,
            ),
            (
                !is_matched && has_labels && line.vector.touching > 0,
                merit::LABELS_DIFFER,
            ),
            (
                is_margin && !is_cut_off && line.is_a_block,
                merit::STANDS_APART,
            ),
            (
                !is_cut_off && !line.is_a_block && line.heading.is_empty(),
                merit::AMONG_OTHER_NUMBERS,
            ),
            (is_index || is_of_series, merit::HEADED_AS_SOMETHING_ELSE),
            (
                other.find(&line.heading).is_some(),
                merit::HEADED_AS_SOMETHING_ELSE - merit::HEADED_AS_AMOUNTS,
            ),
        ];
        found.push((merit_of(line) + weigh(&signs), line));
    }
    order::sort_by_key(&mut found, |line| (1000 - line.0) as u64);
    found.truncate(MOST);
    found
}

fn transports(
    survey: &Survey,
    costs: &Costs,
    amounts: &[Vec<(i32, &Line)>; 2],
    capacities: Option<&Costs>,
) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (&(first_merit, of_rows), &(second_merit, of_columns)) in amounts[ROWS]
        .iter()
        .flat_map(|rows| amounts[COLUMNS].iter().map(move |columns| (rows, columns)))
    {
        if of_rows.vector.sheet.name == of_columns.vector.sheet.name
            && of_rows.range.overlaps(of_columns.range)
        {
            continue;
        }
        let is_transposed = (of_rows.heads == [false, true] || of_columns.heads == [true, false])
            && !of_rows.heads[0]
            && !of_columns.heads[1];
        let [supply, demand] = if is_transposed {
            [of_columns, of_rows]
        } else {
            [of_rows, of_columns]
        };
        let mut proposal = costs.proposal(
            survey,
            TablePart::Costs,
            &[(TablePart::Supply, supply), (TablePart::Demand, demand)],
        );
        let is_contrary = supply.heads == [false, true] || demand.heads == [true, false];
        // Of a square's two bare vectors, the supplies come first.
        let is_backwards =
            !supply.heads[0] && supply.range.size()[ROWS] == 1 && demand.range < supply.range;
        let corner = Address::new(of_columns.range.first.row, of_rows.range.first.column);
        let is_tableau = costs.cut_off.len() == 2
            && costs.cut_off[0].overlaps(costs.cut_off[1])
            && ["", "0"].contains(&costs.page.grid.cell(corner));
        proposal.merit += first_merit
            + second_merit
            + weigh(&[
                (is_tableau, merit::EMPTY_CORNER),
                (is_contrary, merit::HEADED_AS_SOMETHING_ELSE),
                (is_backwards, -merit::STANDS_APART),
            ]);
        // A line of costs is not taken for amounts only because the other line is well headed.
        let is_idle_cut = |merit: i32, line: &Line| {
            merit <= 0 && costs.cut_off.iter().any(|cut| cut.overlaps(line.range))
        };
        let is_forced = proposal.at_most.is_some()
            && !is_tableau
            && (is_idle_cut(first_merit, of_rows) || is_idle_cut(second_merit, of_columns));
        if is_forced
            || proposal.merit <= costs.merit
            || !costs.uses_all_that_is_cut_off(&[supply, demand])
        {
            continue;
        }
        if let Some(capacities) = capacities {
            let mut limited = proposal.clone();
            limited.cells.push((
                TablePart::Capacities,
                survey.place(capacities.page.sheet, capacities.ranges[0]),
            ));
            proposals.push(limited.worded("To ship"));
        }
        proposals.push(proposal.worded("To ship"));
    }
    // One range of costs must not take all the room.
    order::sort_by_key(&mut proposals, |proposal| (1000 - proposal.merit) as u64);
    let best = proposals.first().map_or(0, |best| best.merit);
    proposals.retain(|proposal| proposal.merit + merit::HEADED_AS_AMOUNTS > best);
    proposals.truncate(2);
    proposals
}

/// With no amounts, or with places for one side.
fn assignments(survey: &Survey, costs: &Costs, amounts: &[Vec<(i32, &Line)>; 2]) -> Vec<Proposal> {
    let verb = if survey.question.supplies.is_some() {
        "To ship"
    } else {
        "To assign"
    };
    let headed = SIDES.map(|side| {
        amounts[side]
            .iter()
            .find(|line| line.1.heads.contains(&true))
    });
    // A line is left out for no other reason than that the stop was about it.
    let is_whole = match costs.cut_off[..] {
        [line] => survey.blamed.is_some_and(|address| line.contains(address)),
        _ => costs.cut_off.is_empty(),
    };
    let mut proposals = Vec::from_iter(
        is_whole.then(|| costs.proposal(survey, TablePart::Costs, &[]).worded(verb)),
    );
    if let [Some((merit, line)), None] | [None, Some((merit, line))] = headed
        && costs.uses_all_that_is_cut_off(&[line])
    {
        let part = if line.heads[0] {
            TablePart::Supply
        } else {
            TablePart::Demand
        };
        let mut proposal = costs
            .proposal(survey, TablePart::Costs, &[(part, line)])
            .worded(verb);
        proposal.merit += merit;
        proposal.purpose += " as the most pairs that each may be in";
        proposals.push(proposal);
    }
    proposals
}

/// The best of `lines` for the supplies of the named nodes, and the best for their demands.
pub(super) fn amounts_of_nodes<'a, 'b>(
    lines: &'b [Line<'a>],
    fits: &dyn Fn(&Line) -> bool,
) -> Vec<Vec<(TablePart, &'b Line<'a>)>> {
    let is_signed = |line: &Line| {
        line.numbers.iter().any(|&number| number < 0.0)
            && line.numbers.iter().any(|&number| number > 0.0)
    };
    let best = |heads: &dyn Fn(&Line) -> bool| {
        let fitting = lines.iter().filter(|line| {
            heads(line) && line.numbers.iter().any(|&number| number != 0.0) && fits(line)
        });
        // The earliest of the best, and of those the longest.
        fitting
            .rev()
            .max_by_key(|line| (merit_of(line), line.numbers.len()))
    };
    let mut choices = Vec::new();
    if let Some(net) =
        best(&|line| is_signed(line) && !has_word(&line.heading, COSTS) && !line.is_cut_short)
    {
        let mut parts = [TablePart::Supply, TablePart::Demand];
        if net.heads == [false, true] {
            parts.reverse();
        }
        choices.extend(
            parts
                .into_iter()
                .take(if net.heads[0] == net.heads[1] { 2 } else { 1 })
                .map(|part| vec![(part, net)]),
        );
    }
    let [supply, demand] = [[true, false], [false, true]]
        .map(|heads| best(&|line| line.heads == heads && !is_signed(line)));
    if let Some((supply, demand)) = supply
        .zip(demand)
        .filter(|(supply, demand)| supply.range != demand.range)
    {
        let is_negative = demand.numbers.iter().all(|&number| number <= 0.0);
        choices.insert(
            0,
            vec![
                (TablePart::Supply, supply),
                (
                    if is_negative {
                        TablePart::Supply
                    } else {
                        TablePart::Demand
                    },
                    demand,
                ),
            ],
        );
    }
    choices
}

/// The side whose amounts cannot all be met, if the `lines` do not balance.
pub(super) fn side_in_excess(survey: &Survey, lines: &[(TablePart, &Line)]) -> Option<AtMost> {
    let net = lines.iter().flat_map(|(part, line)| {
        line.numbers.iter().map(move |number| {
            if *part == TablePart::Supply {
                *number
            } else {
                -number
            }
        })
    });
    let (supply, demand) = net.fold((0.0, 0.0), |(supply, demand), net: f64| {
        (supply + net.max(0.0), demand - net.min(0.0))
    });
    let may_limit =
        !is_near(supply, demand) && survey.question.at_most.is_none() && !survey.question.partial;
    may_limit.then_some(if supply > demand {
        AtMost::Supply
    } else {
        AtMost::Demand
    })
}

fn networks(
    survey: &Survey,
    costs: &Costs,
    lines: &[Line],
    capacities: Option<&Costs>,
) -> Vec<Proposal> {
    let question = survey.question;
    let ([rows, columns], names) = (&costs.labels, costs.labels.concat());
    let own = HashSet::from_iter(rows.iter().filter(|label| !label.is_empty()));
    let shares_names = columns.iter().any(|label| own.contains(label));
    let is_asked_for = !question.sources.is_empty() || question.supplies.is_some() && shares_names;
    if !(shares_names || is_asked_for) || question.quotas.is_some() {
        return Vec::new();
    }
    let distinct = Vec::from_iter(HashSet::from_iter(names));
    let known = Known::new(&distinct);
    let fits = |line: &Line| {
        !costs.overlaps(line.vector.sheet.name, line.range)
            && (line.vector.by_name(&known).is_some()
                || line.numbers.len() == rows.len() && rows == columns)
    };
    let choices = if is_asked_for {
        vec![Vec::new()]
    } else {
        amounts_of_nodes(lines, &fits)
    };
    let has_zeros = costs
        .page
        .sample(costs.ranges[0])
        .iter()
        .filter(|cell| costs.page.roughly(cell) == 0.0)
        .count()
        > rows.len();
    let mut proposals = Vec::new();
    for lines in choices {
        let mut proposal = costs.proposal(survey, TablePart::Costs, &lines);
        // Zeros are usual here, and so is a block that is headed as capacities.
        proposal.merit = proposal.merit.max(0)
            + proposal.merit.min(0) / 4
            + merit::NETWORK
            + weigh(&[(rows == columns, merit::LABELS_MATCH)])
            + lines.iter().map(|line| merit_of(line.1)).sum::<i32>();
        (proposal.format, proposal.at_most) =
            (Some(Format::Adjacency), side_in_excess(survey, &lines));
        if let Some(capacities) = capacities {
            proposal.cells.push((
                TablePart::Capacities,
                survey.place(capacities.page.sheet, capacities.ranges[0]),
            ));
            proposal.merit += merit::HEADED_AS_COSTS;
        } else if !question.sources.is_empty() && question.flow_limit.is_none()
            || costs.is_capacities
        {
            let mut limits = Proposal {
                maximize: false,
                values: Vec::new(),
                ..proposal.clone()
            };
            limits.cells[0].0 = TablePart::Capacities;
            limits.merit += if costs.is_capacities {
                merit::HEADED_AS_COSTS
            } else {
                0
            };
            proposals.push(limits.worded("To send along a matrix of arcs"));
            proposal.flow_limit = !question.sources.is_empty() && question.flow_limit.is_none();
        }
        let verb = if proposal.flow_limit {
            "To find the cheapest path in a matrix of arcs,"
        } else {
            "To send along a matrix of arcs,"
        };
        if has_zeros && capacities.is_none() && question.reading.value_of("0").is_none() {
            let mut sparse = proposal.clone().worded(verb);
            sparse.values.push(("0".into(), "inf".into()));
            sparse.purpose += "; a 0 is no arc";
            proposals.push(sparse);
        } else {
            proposals.push(proposal.worded(verb));
        }
    }
    proposals
}

/// From `first` on, the blocks whose rows are the columns of the one before.
fn stages(survey: &Survey, first: &Costs, all: &[&Costs], lines: &[Line]) -> Option<Proposal> {
    let mut chain = vec![first];
    while chain.len() < MOST_STAGES {
        let hubs = Known::new(&chain[chain.len() - 1].labels[COLUMNS]);
        let is_next = |next: &&&Costs| {
            let is_new = chain.iter().all(|stage| {
                stage.labels != next.labels && !stage.overlaps(next.page.sheet.name, next.ranges[0])
            });
            is_new
                && next.labels[ROWS]
                    .iter()
                    .all(|label| label.contains(char::is_alphabetic) && hubs.find(label).is_some())
        };
        match all
            .iter()
            .filter(is_next)
            .rev()
            .max_by_key(|next| next.merit)
        {
            Some(next) => chain.push(next),
            None => break,
        }
    }
    let last = *chain[1..].last()?;
    // Some goods may pass the hubs by.
    let is_direct = |other: &&&Costs| {
        other.labels[ROWS] == first.labels[ROWS] && other.labels[COLUMNS] == last.labels[COLUMNS]
    };
    chain.extend(
        all.iter()
            .filter(is_direct)
            .max_by_key(|direct| direct.merit)
            .filter(|direct| direct.merit >= first.merit),
    );
    let best = |costs: &Costs, side: usize| {
        fitting(costs, side, lines).into_iter().find(|line| {
            !chain
                .iter()
                .any(|stage| stage.overlaps(line.1.vector.sheet.name, line.1.range))
        })
    };
    let amounts = best(first, ROWS).zip(best(last, COLUMNS));
    let lines = amounts.map_or(Vec::new(), |(supply, demand)| {
        vec![(TablePart::Supply, supply.1), (TablePart::Demand, demand.1)]
    });
    let mut proposal = first.proposal(survey, TablePart::Costs, &lines);
    let later = chain[1..].iter().flat_map(|stage| {
        stage
            .ranges
            .iter()
            .map(|&range| (TablePart::Costs, survey.place(stage.page.sheet, range)))
    });
    proposal
        .cells
        .splice(first.ranges.len()..first.ranges.len(), later);
    proposal.merit += merit::FURTHER_STAGE
        + last.merit.min(0)
        + amounts.map_or(0, |(supply, demand)| supply.0 + demand.0);
    Some(proposal.worded("To ship in stages"))
}

/// For text that is its size and then just as many numbers, in lines of any length.
fn counted(survey: &Survey, page: &Page) -> Vec<Proposal> {
    let rows = page
        .grid
        .rows
        .iter()
        .copied()
        .filter(|&row| has_number(row) && !row.is_remark());
    let cells = rows.flat_map(|row: Row| {
        row.filled()
            .filter(|cell| is_number(cell.1))
            .map(move |cell| (row.address(cell.0), cell.1))
    });
    let (addresses, texts): (Vec<Address>, Vec<&str>) = cells.unzip();
    let Some((skipped, [rows, columns])) = sizes::size_of_transport(&texts) else {
        return Vec::new();
    };
    let parts = [
        (TablePart::Supply, rows),
        (TablePart::Demand, columns),
        (TablePart::Costs, rows * columns),
    ];
    let propose = |order: [usize; 3]| {
        let (mut proposal, mut start, mut totals) = (Proposal::default(), skipped, [0.0; 3]);
        for index in order {
            let (part, count) = parts[index];
            let range = bounds(&addresses[start..start + count])?;
            (addresses
                .iter()
                .filter(|&&address| range.contains(address))
                .count()
                == count)
                .then_some(())?;
            totals[index] = texts[start..start + count]
                .iter()
                .map(|cell| page.roughly(cell))
                .sum();
            proposal.cells.insert(
                if index == 2 { 0 } else { proposal.cells.len() },
                (part, survey.place(page.sheet, range)),
            );
            start += count;
        }
        let is_balanced = is_near(totals[0], totals[1]);
        let may_limit =
            !is_balanced && survey.question.at_most.is_none() && !survey.question.partial;
        proposal.at_most = may_limit.then_some(if totals[0] > totals[1] {
            AtMost::Supply
        } else {
            AtMost::Demand
        });
        proposal.merit =
            2 * merit::OF_THE_STATED_SIZE + weigh(&[(is_balanced, 2 * merit::BALANCED)]);
        Some(proposal.worded("To ship"))
    };
    [[0, 1, 2], [2, 0, 1]]
        .into_iter()
        .filter_map(propose)
        .collect()
}
