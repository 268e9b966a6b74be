//! Signs that the cells left as costs are not what was meant. Each may guess, since it only stops.

use foldhash::HashSet;

use super::frame::Frame;
use super::labels::{counts_up, is_corner};
use crate::base::{Diagnostic, Setting, message, quoted};
use crate::parser::sheet::{EARLY, Row};
use crate::parser::table::words::{
    CHOICES, are_alike, has_word, heads_amounts, is_among, is_total, may_head_amounts, ordinal,
    speaks_of_totals, words,
};
use crate::parser::table::{COLUMNS, ROWS, Result, SIDES, on_row, sizes};
use crate::problem::{Format, Hidden, Labels, Question};

type Doubt<'a> = fn(&Frame<'a>) -> Option<Diagnostic>;

impl<'a> Frame<'a> {
    /// `has_amounts` says that the table or the reading gives supplies or demands.
    pub(super) fn doubt(&self, has_amounts: bool) -> Result<()> {
        let of_any_matrix: [Doubt<'a>; 7] = [
            Self::labels_all_over_again,
            Self::second_table_beside,
            Self::subtotal,
            Self::line_of_another_kind,
            Self::line_without_a_label,
            Self::numbered_rows,
            Self::amount_without_costs,
        ];
        let of_an_assignment: [Doubt<'a>; 7] = [
            Self::first_row_counts_the_rest,
            Self::headed_amounts,
            Self::margins_that_balance,
            Self::two_rows_of_amounts,
            Self::last_line_stands_out,
            Self::heading_among_the_rows,
            Self::columns_of_choices,
        ];
        // The format has the last word on a plain rectangle of numbers.
        let is_settled = has_amounts
            || self.format == Some(Format::Adjacency)
            || self.format.is_some() && self.is_plain_rectangle();
        let doubts = [Self::second_table_below as Doubt<'a>].into_iter();
        let doubts = doubts
            .chain(of_an_assignment.into_iter().filter(|_| !is_settled))
            .chain(of_any_matrix);
        let is_needed = !self.table.reading().is_saved && !self.matrix.size().contains(&0);
        if let Some(cause) = doubts
            .filter(|_| is_needed)
            .find_map(|doubt| doubt(self))
            .or_else(|| self.nodes_on_both_sides(has_amounts))
        {
            self.table.doubt(cause)?;
        }
        Ok(doubt_gains(self.word_of_gain(), self.table.question)?)
    }

    fn is_plain_rectangle(&self) -> bool {
        let ends = [self.matrix.rows.first(), self.matrix.rows.last()];
        let is_full = |row: &&Row| row.filled().count() == self.matrix.columns.len();
        !SIDES.iter().any(|&side| self.matrix.has_labels(side))
            && ends.iter().flatten().all(is_full)
    }

    /// About the row or column `index`.
    fn about(&self, side: usize, index: usize, cause: &str) -> Option<Diagnostic> {
        let (noun, address) = (["row", "column"][side], self.matrix.address(side, index, 0));
        let cause = match &*self.matrix.labels[side][index] {
            "" => message!("this {noun} {cause}"),
            label => message!("the {noun} {} {cause}", quoted(label)),
        };
        Some(self.table.sheet.fault(address, cause))
    }

    /// Whether the lines from `start` on, which an empty one sets apart, go on with those before.
    fn goes_on(&self, side: usize, start: usize) -> bool {
        let (before, after) = self.matrix.labels[side].split_at(start);
        let earlier = HashSet::from_iter(before);
        let last = before.iter().rfind(|label| !label.is_empty());
        let is_alone = after.len() == 1
            && !self.has_margins
            && !last.is_some_and(|last| are_alike(last, &after[0]));
        last.is_some()
            && !is_alone
            && !after
                .iter()
                .any(|label| !label.is_empty() && earlier.contains(label))
    }

    fn second_table_below(&self) -> Option<Diagnostic> {
        let rows = &self.matrix.rows;
        let gaps = Vec::from_iter((1..rows.len()).filter(|&index| rows[index].follows_gap));
        let is_spaced = gaps.len() + 1 == rows.len() && gaps.len() > 1;
        let is_excused = is_spaced
            || self.table.reading().hidden == Some(Hidden::Skip) && self.matrix.has_labels(ROWS);
        let ends = [gaps.first(), gaps.last()].into_iter().flatten();
        let start = ends
            .filter(|_| !is_excused)
            .find(|&&start| !self.goes_on(ROWS, start));
        // Without an empty row, a caption and the same labels again tell as much.
        let is_caption = |&index: &usize| {
            !self.has_value(rows[index]) && !self.goes_on(ROWS, index) && index + 2 < rows.len()
        };
        let caption = || {
            (1..rows.len().min(EARLY))
                .find(is_caption)
                .filter(|_| self.matrix.has_labels(ROWS))
        };
        let start = start.copied().or_else(caption)?;
        Some(on_row(
            rows[start],
            "a second table may start here, and nothing says which holds the costs",
        ))
    }

    fn second_table_beside(&self) -> Option<Diagnostic> {
        let (columns, empty) = (&self.matrix.columns, self.matrix.empty_columns());
        let is_spacer = |index: usize| {
            self.matrix.labels[COLUMNS][index].is_empty() && empty.binary_search(&index).is_ok()
        };
        let follows_gap = |&index: &usize| {
            !is_spacer(index) && (is_spacer(index - 1) || columns[index - 1] + 1 < columns[index])
        };
        let starts = Vec::from_iter((1..columns.len()).filter(follows_gap));
        let filled = (0..columns.len())
            .filter(|&index| !is_spacer(index))
            .count();
        let is_spaced = starts.len() + 1 == filled && filled > 2;
        let is_excused = is_spaced || self.table.reading().hidden == Some(Hidden::Skip);
        let has_costs_before = |start: usize| (0..start).any(|index| !is_spacer(index));
        let ends = [starts.first(), starts.last()].into_iter().flatten();
        let start = ends
            .filter(|&&start| !is_excused && has_costs_before(start))
            .find(|&&start| {
                !self.goes_on(COLUMNS, start)
                    || empty
                        .iter()
                        .any(|&index| index >= start && !is_spacer(index))
            })?;
        self.about(
            COLUMNS,
            *start,
            "stands apart, and may start a second table; fill an empty column with inf to keep it",
        )
    }

    /// A person who can take two jobs has two rows with the same costs. Other numbers are a plan.
    fn labels_all_over_again(&self) -> Option<Diagnostic> {
        SIDES.into_iter().find_map(|side| {
            let labels = &self.matrix.labels[side];
            let period = 1 + labels[1..]
                .iter()
                .position(|label| *label == labels[0] && !label.is_empty())?;
            let repeats = period > 1 && labels.get(period..2 * period) == Some(&labels[..period]);
            let is_stacked = side == COLUMNS
                && self
                    .titles
                    .last()
                    .is_some_and(|title| title.filled().count() > 1);
            let differs = || self.matrix.line(side, 0) != self.matrix.line(side, period);
            (repeats && !is_stacked && differs()).then(|| {
                self.about(
                    side,
                    period,
                    "starts all labels anew, and so may start a second table",
                )
            })?
        })
    }

    /// The first line whose label passes `test`, with its side.
    fn labelled(&self, test: &dyn Fn(&str) -> bool) -> Option<(usize, usize)> {
        let passes = |label: &String| !label.is_empty() && test(label);
        SIDES
            .into_iter()
            .find_map(|side| Some((side, self.matrix.labels[side].iter().position(passes)?)))
    }

    fn subtotal(&self) -> Option<Diagnostic> {
        let (side, index) =
            self.labelled(&|label| speaks_of_totals(label) || label.eq_ignore_ascii_case("sum"))?;
        self.about(side, index, "could hold totals or costs")
    }

    /// Such as a second row of demands, a fixed cost, or a number that only names a person.
    fn line_of_another_kind(&self) -> Option<Diagnostic> {
        let is_odd = |label: &str| {
            let is_amount = has_word(label, "supply demand capacity quota") && heads_amounts(label);
            let last = words(label).pop().unwrap_or_default();
            is_amount
                || is_among(
                    &last,
                    "cost price id index nr number code age latitude longitude min minimum penalty assigned chosen selected result solution",
                )
                || words(label).len() > 1 && last == "no"
        };
        SIDES.into_iter().find_map(|side| {
            let labels = &self.matrix.labels[side];
            let ends =
                (0..labels.len()).filter(|&index| index < EARLY || index + EARLY >= labels.len());
            let odd = Vec::from_iter(ends.filter(|&index| is_odd(&labels[index])));
            let &index = odd.first().filter(|_| 2 * odd.len() <= labels.len())?;
            self.about(side, index, "could hold something other than costs")
        })
    }

    fn line_without_a_label(&self) -> Option<Diagnostic> {
        let empty = self.matrix.empty_columns();
        SIDES
            .into_iter()
            .filter(|&side| self.matrix.has_labels(side))
            .find_map(|side| {
                let is_filled = |index: usize| side == ROWS || empty.binary_search(&index).is_err();
                let labels = &self.matrix.labels[side];
                let index = (0..labels.len())
                    .find(|&index| labels[index].is_empty() && is_filled(index))?;
                self.about(
                    side,
                    index,
                    "has no label where others have one, and could hold something other than costs",
                )
            })
    }

    /// Amounts that start a line too late make the first line of costs look like labels.
    fn amount_without_costs(&self) -> Option<Diagnostic> {
        SIDES
            .into_iter()
            .filter(|&side| {
                self.has_margins
                    && self.matrix.labels[side]
                        .last()
                        .is_some_and(String::is_empty)
            })
            .find_map(|side| {
                let last = self.matrix.size()[side] - 1;
                let is_empty = self
                    .matrix
                    .line(side, last)
                    .iter()
                    .all(|cell| cell.is_empty());
                is_empty
                    .then(|| self.about(side, last, "has an amount, but no label and no cost"))?
            })
    }

    /// A second column of labels, or the numbers of the rows under a header of their own.
    fn numbered_rows(&self) -> Option<Diagnostic> {
        let [first, second, ..] = &self.matrix.labels[COLUMNS][..] else {
            return None;
        };
        let cells = self.matrix.start_of_line(COLUMNS, 0, EARLY);
        let repeats = self.matrix.labels[ROWS]
            .windows(2)
            .all(|pair| pair[0] == pair[1]);
        let is_headed =
            !first.is_empty() && !are_alike(first, second) && first.parse::<u64>().is_err();
        let is_striking =
            cells.len() > 4 || repeats && self.matrix.has_labels(ROWS) || is_corner(first);
        let is_stated = self.table.reading().labels.is_some() && !self.matrix.has_labels(ROWS);
        (is_headed && is_striking && !is_stated && counts_up(&cells))
            .then(|| self.about(COLUMNS, 0, "could number the rows or hold costs"))?
    }

    fn first_row_counts_the_rest(&self) -> Option<Diagnostic> {
        let ([rows, columns], first) = (self.matrix.size(), self.matrix.rows[0]);
        let counts = sizes::counts(first)
            .filter(|_| self.titles.is_empty() && !self.matrix.has_labels(COLUMNS))?;
        let is_size = match counts[..] {
            [height] => columns > 1 && (1..=3).any(|more| rows.checked_sub(more) == Some(height)),
            [height, width] if columns > 2 => {
                (1..=3).any(|more| rows.checked_sub(more) == Some(height))
                    && columns.abs_diff(width) <= 1
            }
            [height, 2] => height > 2 && height == rows - 1,
            _ => false,
        };
        is_size.then(|| {
            on_row(
                first,
                "this row could give the size of the table, or hold costs",
            )
        })
    }

    /// Amounts for one side only, or under a word that is not sure.
    fn headed_amounts(&self) -> Option<Diagnostic> {
        let found = SIDES.map(|side| {
            let labels = &self.matrix.labels[side];
            let is_amount = |&index: &usize| {
                let is_of_series = labels
                    .iter()
                    .take(EARLY)
                    .filter(|other| are_alike(other, &labels[index]))
                    .count()
                    > 1;
                let is_brief = words(&labels[index]).len() == 1 || heads_amounts(&labels[index]);
                may_head_amounts(&labels[index]).contains(&true) && is_brief && !is_of_series
            };
            [labels.len() - 1, 0].into_iter().find(is_amount)
        });
        let label = |side: usize| found[side].map(|index| self.matrix.labels[side][index].as_str());
        // "Stock" and "Max" are a job and a name as well. Alone, only a surer word counts.
        let is_sure = |side: usize| {
            let is_name = |label: &str| {
                has_word(
                    label,
                    "stock production inventory orders order output max ai si bj dj dem cap",
                )
            };
            label(side).is_some_and(|label| !is_name(label))
        };
        let are_two = label(ROWS).is_some() && label(COLUMNS).is_some();
        let side = SIDES
            .into_iter()
            .find(|&side| is_sure(side) || are_two)
            .filter(|_| label(ROWS) != label(COLUMNS))?;
        let cause = self.about(side, found[side]?, "could hold amounts or costs")?;
        Some(self.offer_transport(cause, are_two))
    }

    pub(super) fn offer_transport(&self, cause: Diagnostic, is_likely: bool) -> Diagnostic {
        let is_last = |side: usize| !may_head_amounts(&self.matrix.labels[side][0]).contains(&true);
        match is_likely && is_last(ROWS) && is_last(COLUMNS) {
            true => cause.with_remedy(
                "To read the last column as supplies and the last row as demands",
                vec![Format::Transport.setting()],
            ),
            false => cause,
        }
    }

    /// In any language: the far corner is empty or a total, and the margins are full and balance,
    /// or stand out from the costs. Few or small numbers often do so by chance.
    fn margins_that_balance(&self) -> Option<Diagnostic> {
        const LARGE_TOTAL: f64 = 50.0;
        let (size, sum) = (self.matrix.size(), |line: &[f64]| line.iter().sum::<f64>());
        let mut demands = self.numbers(ROWS, size[ROWS] - 1);
        let corner = demands
            .pop()
            .filter(|_| size[ROWS].min(size[COLUMNS]) > 2)?;
        let is_demand = |total: f64| (total - sum(&demands)).abs() < 1e-9 * total.abs();
        let is_headed = SIDES.map(|side| self.last_label(side) > Some("")) == [true; 2];
        let is_blank = corner.is_nan() || corner == 0.0 && sum(&demands) > LARGE_TOTAL;
        let is_open = is_blank || is_headed || corner > LARGE_TOTAL && is_demand(corner);
        let [costs, supplies] = is_open.then(|| {
            [
                self.numbers(ROWS, 0),
                self.numbers(COLUMNS, size[COLUMNS] - 1),
            ]
        })?;
        let (costs, supplies) = (&costs[..size[COLUMNS] - 1], &supplies[..size[ROWS] - 1]);
        let mean = |line: &[f64]| {
            let finite = Vec::from_iter(line.iter().copied().filter(|number| number.is_finite()));
            sum(&finite).abs() / finite.len() as f64
        };
        let are_full = sum(supplies).is_finite() && sum(&demands).is_finite();
        let is_corner_free = is_blank || is_demand(corner) || corner == sum(supplies);
        let [larger, smaller] = [
            |own, costs| own > 2.0 * costs,
            |own: f64, costs: f64| 4.0 * own < costs,
        ]
        .map(|test| test(mean(supplies), mean(costs)) && test(mean(&demands), mean(costs)));
        let stand_out = (larger || smaller)
            && (size[ROWS] + size[COLUMNS] > 7
                || larger && is_headed && mean(supplies) > 4.0 * mean(costs));
        let balance = !costs[0].is_nan() && is_demand(sum(supplies));
        // The only empty cell, where two series of labels end in something else.
        let ends_series = |side: usize| matches!(&self.matrix.labels[side][..], [.., first, second, _] if are_alike(first, second));
        let is_odd_corner =
            corner.is_nan() && is_headed && ends_series(ROWS) && ends_series(COLUMNS);
        // In a table of distances, the corner is as empty as the rest of the diagonal. Single digits
        // also mirror each other by chance.
        let is_symmetric = supplies == demands
            && (corner.is_nan() == costs[0].is_nan()
                || supplies.iter().all(|&amount| amount < 10.0));
        // An assignment that is written as a transport table.
        let is_all_ones = corner.is_nan()
            && is_headed
            && supplies.iter().chain(&demands).all(|&amount| amount == 1.0);
        let cause = "could hold demands, and the last column supplies";
        let cause = self.about(ROWS, size[ROWS] - 1, cause).filter(|_| {
            are_full
                && (is_corner_free && !is_symmetric && (balance || stand_out)
                    || is_odd_corner
                    || is_all_ones)
        })?;
        let cause = self.offer_transport(cause, true);
        Some(match self.is_plain_rectangle() {
            true => cause.with_remedy(
                "To read every number as a cost",
                vec![Format::Matrix.setting()],
            ),
            false => cause,
        })
    }

    /// The first or the last two rows have a number for each other row, and one for each column.
    fn two_rows_of_amounts(&self) -> Option<Diagnostic> {
        let [height, width] = self.matrix.size();
        let rest = height.checked_sub(2).filter(|&rest| {
            rest.min(width) > 1 && rest <= width && !self.matrix.has_labels(ROWS)
        })?;
        let numbers = |index| {
            Vec::from_iter(
                self.numbers(ROWS, index)
                    .into_iter()
                    .take_while(|number| number.is_finite()),
            )
        };
        let mean = |line: &[f64]| line.iter().sum::<f64>() / line.len() as f64;
        [(0, 2), (rest, 0)].into_iter().find_map(|(start, other)| {
            let ([first, second], costs) = ([start, start + 1].map(numbers), numbers(other));
            let fit = [[rest, width], [width, rest]].contains(&[first.len(), second.len()]);
            let balance = first.iter().sum::<f64>() == second.iter().sum::<f64>()
                && mean(&first).min(mean(&second)) > mean(&costs).max(9.0);
            let stand_out = mean(&first).min(mean(&second)) > 3.0 * mean(&costs).max(3.0)
                && (width > 2 || rest < width);
            let cause = self.about(ROWS, start, "and the next could hold supplies and demands");
            cause.filter(|_| fit && (balance || stand_out))
        })
    }

    /// After "D1, D2, D3", a line under another label whose numbers dwarf all costs beside them.
    fn last_line_stands_out(&self) -> Option<Diagnostic> {
        SIDES.into_iter().find_map(|side| {
            let [.., first, second, _] = &self.matrix.labels[side][..] else {
                return None;
            };
            self.last_label(side)
                .filter(|label| are_alike(first, second) && !is_total(label))?;
            let last = self.matrix.size()[side] - 1;
            let largest = (last - 2..last)
                .flat_map(|index| self.numbers(side, index))
                .fold(0.0, f64::max);
            let stands_out = self
                .numbers(side, last)
                .iter()
                .all(|&number| number.is_finite() && number > 2.0 * largest);
            stands_out.then(|| self.about(side, last, "could hold amounts or costs"))?
        })
    }

    /// A row with a label and no cost would leave the problem without an answer. One that is set
    /// apart, is unlike the next, or is one of several may be no more than a heading.
    fn heading_among_the_rows(&self) -> Option<Diagnostic> {
        let (rows, labels, question) = (
            &self.matrix.rows,
            &self.matrix.labels[ROWS],
            self.table.question,
        );
        let is_empty = |&index: &usize| {
            rows[index]
                .filled()
                .all(|cell| cell.0 < self.matrix.columns[0])
        };
        let empty = Vec::from_iter((0..rows.len()).filter(is_empty));
        let is_meant =
            question.partial || question.unlisted.is_some() || !question.rank_costs.is_empty();
        let is_harmless =
            rows.len() - empty.len() >= self.matrix.size()[COLUMNS] && question.quotas.is_none();
        let is_heading = |&&index: &&usize| {
            let neighbour = &labels[if index + 1 < rows.len() {
                index + 1
            } else {
                index.saturating_sub(1)
            }];
            let is_unlike =
                words(&labels[index]).len() != words(neighbour).len() || empty.len() > 1;
            (rows[index].follows_gap || is_unlike) && !are_alike(&labels[index], neighbour)
        };
        let &index = empty
            .iter()
            .filter(|_| !is_meant && !is_harmless)
            .find(is_heading)?;
        self.about(
            ROWS,
            index,
            "is empty, and may be a heading; to forbid all of its pairs, fill it with inf",
        )
    }

    /// Options that go by numbers look like costs.
    fn columns_of_choices(&self) -> Option<Diagnostic> {
        let is_rank = |label: &String| {
            let word = label.trim_end_matches(char::is_numeric);
            !label.ends_with(']')
                && (ordinal(label).is_some() && words(label).len() == 1
                    || has_word(word, CHOICES)
                    || has_word(word, "rank"))
        };
        let labels = &self.matrix.labels[COLUMNS];
        let quotas = self
            .table
            .question
            .quotas
            .iter()
            .flat_map(|quotas| &quotas.entries);
        let options = HashSet::from_iter(quotas.map(|entry| entry.name.as_str()));
        let is_of_options = !labels.iter().any(|label| options.contains(&**label))
            && self.matrix.has_labels(ROWS)
            && self
                .matrix
                .line(ROWS, 0)
                .iter()
                .all(|cell| options.contains(cell));
        let is_open = is_of_options && self.format.is_none();
        let cause = self.about(
            COLUMNS,
            0,
            "could hold costs, or the option that each person chose",
        );
        let cause =
            cause.filter(|_| labels.len() > 1 && (is_open || labels.iter().all(is_rank)))?;
        let header = self
            .matrix
            .has_labels(COLUMNS)
            .then(|| Labels::Both.setting());
        let settings = [Format::Choices.setting()]
            .into_iter()
            .chain(header.filter(|_| is_open));
        Some(cause.with_remedy("To read each row as a person's choices", settings.collect()))
    }

    /// Flow that arrives at a column could go on from the row of the same name.
    fn nodes_on_both_sides(&self, has_amounts: bool) -> Option<Diagnostic> {
        let rows = HashSet::from_iter(&self.matrix.labels[ROWS]);
        let is_shared =
            |label: &String| rows.contains(label) && label.contains(char::is_alphabetic);
        let is_square =
            self.matrix.labels[ROWS] == self.matrix.labels[COLUMNS] && self.matrix.has_labels(ROWS);
        let index = self.matrix.labels[COLUMNS]
            .iter()
            .position(|label| is_shared(label) || is_square);
        let is_open =
            self.table.question.supplies.is_some() && !has_amounts && self.format.is_none();
        let cause = self.about(
            COLUMNS,
            index.filter(|_| is_open)?,
            "is a row too, so this could be a network or a transport table",
        )?;
        Some(
            (cause.with_remedy(
                "To read the cells as arcs, on which flow goes on from node to node",
                vec![Format::Adjacency.setting()],
            ))
            .with_remedy(
                "To ship only from rows to columns",
                vec![Format::Matrix.setting()],
            ),
        )
    }
}

/// Stops if a `caption` speaks of gains, and the question does not say which way it goes.
pub(crate) fn doubt_gains(caption: Option<&str>, question: &Question) -> Result<(), Diagnostic> {
    match caption.filter(|_| !question.maximize && !question.reading.minimize) {
        Some(caption) => question.reading.doubt(
            Diagnostic::from(message!(
                "{} heads the numbers, and nothing says whether to seek the most or the least",
                quoted(caption)
            ))
            .with_remedy("To seek the most", vec![Setting::MAXIMIZE])
            .with_remedy("To seek the least", vec![Setting::MINIMIZE]),
        ),
        None => Ok(()),
    }
}
