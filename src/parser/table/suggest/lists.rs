//! Proposes a list among other cells, a network as contests state it, or a whole sheet.

use foldhash::HashSet;

use super::blocks::blocks;
use super::survey::{Line, Page, Survey};
use super::tableaux::{amounts_of_nodes, merit_of, side_in_excess};
use super::{Proposal, merit};
use crate::base::{Range, printable, quoted};
use crate::parser::sheet::{EARLY, Row, has_number, is_word, name};
use crate::parser::table::headers::{ARCS, candidates, key_of, names_both_ends};
use crate::parser::table::list::{choices, titles_of};
use crate::parser::table::sizes;
use crate::parser::table::vector::Known;
use crate::parser::table::words::{JOBS, PEOPLE, has_word, is_noun, is_total, speaks_of_totals};
use crate::problem::{Format, Role, TablePart};

/// Bounds on the work, and on the length of a command.
const MOST_BLOCKS: usize = 32;
const MOST_PIECES: usize = 12;

pub(super) fn proposals(survey: &Survey, lines: &[Line]) -> Vec<Proposal> {
    let (question, mut proposals) = (survey.question, Vec::new());
    let takes_amounts =
        question.supplies.is_none() && question.quotas.is_none() && question.sources.is_empty();
    let lines = if takes_amounts { lines } else { &[] };
    for page in &survey.pages {
        proposals.extend(bare_arcs(survey, page, lines));
        if !page.sheet.name.is_empty() && question.reading.sheet.is_none() {
            let purpose = format!("To read the sheet {} alone", quoted(page.sheet.name));
            proposals.push(Proposal {
                purpose,
                merit: merit::WHOLE_SHEET,
                sheet: Some(page.sheet.name.into()),
                ..Proposal::default()
            });
        }
        let blocks = blocks(&page.grid, &|_| true)
            .into_iter()
            .filter(|block| !block.size().contains(&1));
        for block in blocks.take(MOST_BLOCKS) {
            let rows = Vec::from_iter(
                page.grid
                    .across(block)
                    .iter()
                    .map(|row| row.within(block.first.column, block.last.column)),
            );
            let found =
                (0..rows.len().min(EARLY)).find_map(|header| Found::under(survey, &rows[header..]));
            if let Some(list) = &found {
                proposals.extend(list.proposals(survey, page, lines));
            }
            let merit = if found.is_some() {
                merit::WHOLE_SHEET
            } else {
                merit::ANY_BLOCK
            };
            proposals.push(Proposal {
                merit,
                ..table(survey, page, &[block])
            });
        }
        // Empty rows may only group the items of one list.
        let whole = page
            .grid
            .rows
            .iter()
            .map(|row| row.span())
            .reduce(Range::joined);
        if let Some(list) = (0..page.grid.rows.len().min(EARLY))
            .find_map(|header| Found::under(survey, &page.grid.rows[header..]))
        {
            proposals.extend(
                list.proposals(survey, page, &[])
                    .into_iter()
                    .map(|proposal| Proposal {
                        merit: merit::WHOLE_SHEET,
                        ..proposal
                    }),
            );
            proposals.extend(whole.map(|whole| Proposal {
                merit: merit::ANY_BLOCK,
                ..table(survey, page, &[whole])
            }));
        }
    }
    proposals
}

fn table(survey: &Survey, page: &Page, ranges: &[Range]) -> Proposal {
    let cells = Vec::from_iter(
        ranges
            .iter()
            .map(|&range| (TablePart::Table, survey.place(page.sheet, range))),
    );
    let places = Vec::from_iter(cells.iter().map(|cell| printable(&cell.1)));
    Proposal {
        purpose: format!("To read only the table in {}", places.join(" and ")),
        cells,
        ..Proposal::default()
    }
}

/// A list under a header that says so.
struct Found {
    /// With the header in the first.
    pieces: Vec<Range>,
    /// The names at both ends of its arcs.
    nodes: Vec<String>,
    /// What would else be asked next: which columns hold a plan, and which of two under one header
    /// holds an end.
    columns: Vec<(Role, String)>,
    /// Whether it is of people and what they may have, so that amounts are places.
    is_of_people: bool,
}

impl Found {
    /// The list that the first of `rows` heads.
    fn under(survey: &Survey, rows: &[Row]) -> Option<Self> {
        let (header, reading) = (rows[0], &survey.question.reading);
        let titles = titles_of(header, EARLY);
        let column_of = |nouns| {
            titles
                .iter()
                .position(|title| is_noun(title, nouns))
                .map(|column| column as u32)
        };
        let (found, is_of_people) = (
            candidates(&titles, &ARCS, reading),
            !names_both_ends(&titles, reading),
        );
        let ends = match is_of_people {
            false => [found[0][0].column, found[1][0].column],
            _ if choices::heads_choices(&titles) => [header.lead().0; 2],
            _ => column_of(PEOPLE)
                .zip(column_of(JOBS))
                .map(<[u32; 2]>::from)
                .or_else(|| two_names_and_a_number(rows))?,
        };
        // It ends at an empty column, or where a table of nodes begins.
        let is_empty = |column: u32| rows.iter().take(3).all(|row| row.cell(column).is_empty());
        let is_of_nodes = |column: u32| {
            titles
                .get(column as usize)
                .is_some_and(|title| is_noun(title, "node city location site"))
        };
        let left = (0..ends[0].min(ends[1]))
            .rev()
            .take_while(|&column| !is_empty(column))
            .last()
            .unwrap_or(ends[0].min(ends[1]));
        let right = (ends[0].max(ends[1])..header.end())
            .take_while(|&column| {
                !is_empty(column) && !is_of_nodes(column) || ends.contains(&column)
            })
            .last()?;
        let (mut pieces, mut nodes, mut is_open) = (
            vec![Range::new(header.address(left), header.address(right))],
            Vec::new(),
            true,
        );
        for row in &rows[1..] {
            let names = ends.map(|end| row.cell(end));
            let is_item = names
                .iter()
                .all(|name| !name.is_empty() && !is_total(name) && !speaks_of_totals(name))
                && names != ends.map(|end| header.cell(end));
            let own = Range::new(row.address(left), row.address(right));
            match pieces.last_mut() {
                _ if !is_item => {}
                Some(piece) if is_open => *piece = piece.joined(own),
                _ => pieces.push(own),
            }
            is_open = is_item;
            let named = row
                .within(left, right)
                .filled()
                .filter(|cell| is_item && (ends[0] == ends[1] || ends.contains(&cell.0)));
            nodes.extend(named.map(|cell| name(cell.1)));
        }
        let nodes = Vec::from_iter(HashSet::from_iter(nodes));
        let is_plan = |&column: &u32| {
            has_word(
                &titles[column as usize],
                "ship shipped flow sent route selected used",
            ) && found.iter().flatten().all(|rival| rival.column != column)
        };
        let plans = (left..=right)
            .filter(|_| !is_of_people)
            .filter(is_plan)
            .map(|column| (Role::Ignore, column));
        let twins = [Role::From, Role::To]
            .into_iter()
            .zip(&found)
            .filter(|(_, rivals)| rivals.len() > 1 && !is_of_people);
        let named = twins
            .map(|(role, rivals)| (role, rivals[0].column))
            .chain(plans);
        let columns = Vec::from_iter(named.map(|(role, column)| (role, key_of(&titles, column))));
        (!nodes.is_empty() && pieces.len() <= MOST_PIECES).then_some(Self {
            pieces,
            nodes,
            columns,
            is_of_people,
        })
    }

    fn proposals(&self, survey: &Survey, page: &Page, lines: &[Line]) -> Vec<Proposal> {
        let alone = Proposal {
            merit: merit::HEADED_AS_A_LIST,
            columns: self.columns.clone(),
            ..table(survey, page, &self.pieces)
        };
        let known = Known::new(&self.nodes);
        let fits = |line: &Line| {
            let is_inside = line.vector.sheet.name == page.sheet.name
                && self.pieces.iter().any(|piece| piece.overlaps(line.range));
            // Nobody may have chosen an option that has places.
            let is_of_options = |labels: &Vec<String>| {
                self.is_of_people
                    && 2 * labels.iter().filter_map(|label| known.find(label)).count()
                        > labels.len()
            };
            !is_inside
                && (line.vector.by_name(&known).is_some()
                    || line.vector.labels.iter().any(is_of_options))
        };
        let (mut proposals, mut choices) = (Vec::new(), amounts_of_nodes(lines, &fits));
        if self.is_of_people && choices.is_empty() {
            let places = lines
                .iter()
                .filter(|line| line.heads.contains(&true) && fits(line));
            choices.extend(
                places
                    .rev()
                    .max_by_key(|line| merit_of(line))
                    .map(|line| vec![(TablePart::Supply, line)]),
            );
        }
        for lines in choices {
            let mut proposal = alone.clone();
            for (part, line) in &lines {
                let place = survey.place(line.vector.sheet, line.range);
                proposal.purpose += &format!(", with the {part} in {}", printable(&place));
                proposal.cells.push((*part, place));
            }
            proposal.at_most =
                side_in_excess(survey, &lines).filter(|_| !self.is_of_people || lines.len() > 1);
            proposal.merit += 2 * (merit::HEADED_AS_AMOUNTS + merit::LABELS_MATCH);
            proposals.push(proposal);
        }
        proposals.push(alone);
        proposals
    }
}

/// The columns of the names, if `rows` start with three words over two and a number.
fn two_names_and_a_number(rows: &[Row]) -> Option<[u32; 2]> {
    let is_shaped = |row: &Row, is_header: bool| matches!(row.texts(4)[..], [first, second, third] if is_word(first) && is_word(second) && is_word(third) == is_header);
    let left = rows[0].lead().0;
    (is_shaped(&rows[0], true) && is_shaped(rows.get(1)?, false)).then_some([left, left + 1])
}

/// For lines of arcs with no header, among lines that count them or give the nodes' amounts.
fn bare_arcs(survey: &Survey, page: &Page, lines: &[Line]) -> Vec<Proposal> {
    use Role::{Capacity, Cost, From, Lower, To};
    let rows = Vec::from_iter(
        page.grid
            .rows
            .iter()
            .copied()
            .filter(|&row| has_number(row) && !row.is_remark()),
    );
    let stacks = rows.chunk_by(|upper, lower| upper.end() == lower.end());
    let Some(mut arcs) = stacks.max_by_key(|stack| stack.len()) else {
        return Vec::new();
    };
    let counts = sizes::counts_of_arcs(&mut rows.iter().copied());
    arcs = if counts.is_some() { &rows[1..] } else { arcs };
    let (range, width) = (
        arcs[0].span().joined(arcs[arcs.len() - 1].span()),
        arcs[0].filled().count(),
    );
    let ends = HashSet::from_iter(arcs.iter().flat_map(|row| row.texts(2)));
    let are_nodes = ends.len() <= arcs.len() + 1
        && ends.iter().all(|end| {
            is_word(end)
                || end
                    .parse()
                    .is_ok_and(|number: usize| number <= 2 * ends.len())
        });
    if !(3..=5).contains(&width) || arcs.len() == rows.len() || counts.is_none() && !are_nodes {
        return Vec::new();
    }
    let mut proposals = Vec::new();
    if counts.is_some_and(|counts| counts.len() != 3) && width < 5 {
        let purpose = format!(
            "To read arcs as from, to, capacity{}",
            if width == 4 { ", cost" } else { "" }
        );
        proposals.push(Proposal {
            purpose,
            merit: 2 * merit::COUNTED_ARCS,
            format: Some(Format::Contest),
            ..Proposal::default()
        });
    }
    let question = survey.question;
    if width == 3 && question.sources.is_empty() && question.supplies.is_none() {
        let mut pairs = table(survey, page, &[range]);
        pairs.purpose += ", as a pair and its cost on each row";
        (pairs.format, pairs.merit) = (Some(Format::Pairs), merit::WELL_FOUNDED);
        proposals.push(pairs);
    }
    let orders: [&[Role]; 2] = match width {
        3 if survey.question.sources.is_empty() => [&[From, To, Cost], &[From, To, Capacity]],
        3 => [&[From, To, Capacity], &[From, To, Cost]],
        4 => [&[From, To, Capacity, Cost], &[From, To, Cost, Capacity]],
        _ => [
            &[From, To, Lower, Capacity, Cost],
            &[From, To, Cost, Lower, Capacity],
        ],
    };
    let is_counted = rows
        .iter()
        .filter_map(|&row| sizes::counts(row))
        .take(3)
        .flatten()
        .any(|count| count == arcs.len());
    let is_net = |line: &&Line| {
        line.numbers.iter().sum::<f64>() == 0.0
            && line.numbers.iter().any(|&number| number < 0.0)
            && !line.range.overlaps(range)
    };
    let net = lines
        .iter()
        .filter(is_net)
        .max_by_key(|line| line.numbers.len());
    let is_taken = |order: &&[Role]| {
        proposals
            .iter()
            .any(|other| other.format == Some(Format::Contest))
            && order.get(2) == Some(&Capacity)
            && net.is_none()
    };
    let orders = Vec::from_iter(orders.into_iter().filter(|order| !is_taken(order)));
    for order in orders {
        let (roles, mut proposal) = (
            Vec::from_iter(order.iter().map(Role::to_string)),
            table(survey, page, &[range]),
        );
        proposal.purpose += &format!(", as {}", roles.join(", "));
        proposal
            .cells
            .extend(net.map(|net| (TablePart::Supply, survey.place(net.vector.sheet, net.range))));
        proposal.merit = if is_counted || net.is_some() {
            merit::COUNTED_ARCS
        } else {
            merit::WELL_FOUNDED
        };
        proposal.format = Some(Format::Edges);
        proposal.columns = order
            .iter()
            .zip(1..)
            .map(|(&role, column)| (role, format!("{column}")))
            .collect();
        proposals.push(proposal);
    }
    proposals
}
