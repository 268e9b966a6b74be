//! A small allocation under a random mixture of rules, and every way to make it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use queenflow::{Format, Goal, Labels, Problem, Question, Quotas, Text};
use serde_json::Value;

/// Rows and columns are numbered together, the rows first.
pub type Pair = (usize, usize);
pub type Allocation = BTreeSet<Pair>;
type Bounds = (u64, Option<u64>);

/// With as many idle rows and columns, there are too many pairs for each to get an arc.
const PADDING: usize = 144;

#[derive(Clone, Debug)]
pub struct Sketch {
    pub rows: usize,
    /// By row and column.
    quotas: Vec<Bounds>,
    /// The first is within the second. Each has its members, all of one side.
    groups: Vec<(Vec<usize>, Bounds)>,
    /// What the file says of each pair that it lists: a cost, or a rank.
    pub cells: BTreeMap<Pair, i64>,
    rank_costs: Vec<i64>,
    unlisted: Option<i64>,
    required: Vec<Pair>,
    forbidden: Vec<Pair>,
    pub goal: Goal,
    maximize: bool,
    partial: bool,
    limit: Option<usize>,
    break_even: Option<i64>,
    seed: Option<u64>,
    format: Format,
    has_quotas: bool,
    pub is_padded: bool,
}

impl Sketch {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns, has_quotas) = (rng.usize(2..=4), rng.usize(2..=4), rng.u8(..5) > 0);
        let format = [Format::Choices, Format::Pairs, Format::Matrix][rng.usize(..3)];
        let has_ranks = format == Format::Choices || rng.u8(..4) == 0;
        let dearest = [3, 30][rng.usize(..2)];
        let mut cells = BTreeMap::new();
        for row in 0..rows {
            let mut wishes = Vec::from_iter(rows..rows + columns);
            rng.shuffle(&mut wishes);
            // Everyone lists something, and everything is listed.
            wishes.retain(|column| {
                column % rows == row || column % columns == row % columns || rng.u8(..3) > 0
            });
            for (rank, column) in (1..).zip(wishes) {
                cells.insert(
                    (row, column),
                    if has_ranks {
                        rank
                    } else {
                        rng.i64(-1..=dearest)
                    },
                );
            }
        }
        let bounds = |rng: &mut Rng, most| (u64::from(rng.u8(..6) == 0), Some(rng.u64(1..=most)));
        let mut quotas = vec![(0, Some(1)); rows + columns];
        let mut groups = Vec::new();
        if has_quotas {
            let most_of_a_row = rng.u64(1..=2);
            quotas = (0..rows + columns)
                .map(|node| bounds(rng, if node < rows { most_of_a_row } else { 3 }))
                .collect();
            if rng.u8(..5) == 0 {
                quotas[rows].1 = None;
            }
            let side = if rng.u8(..4) == 0 {
                0..rows
            } else {
                rows..rows + columns
            };
            for size in 2..2 + rng.usize(..=2) {
                groups.push((
                    side.clone().take(size).collect(),
                    bounds(rng, size as u64 + 1),
                ));
            }
        }
        let unlisted = rng.bool().then(|| rng.i64(0..=dearest.min(6)));
        let mut pairs = Vec::from_iter(cells.keys().copied());
        pairs.extend(
            unlisted
                .map(|_| (rng.usize(..rows), rows + rng.usize(..columns)))
                .filter(|pair| !cells.contains_key(pair)),
        );
        rng.shuffle(&mut pairs);
        let (goal, partial) = (Goal::ALL[rng.usize(..5)], rng.u8(..4) == 0);
        Self {
            rows,
            quotas,
            groups,
            cells,
            rank_costs: Vec::from_iter(
                (0..4)
                    .map(|_| rng.i64(0..9))
                    .filter(|_| has_ranks && (format != Format::Choices || seed.is_multiple_of(2))),
            ),
            unlisted,
            required: pairs
                .pop()
                .filter(|_| rng.u8(..3) == 0)
                .into_iter()
                .collect(),
            forbidden: pairs
                .pop()
                .filter(|_| rng.u8(..3) == 0)
                .into_iter()
                .collect(),
            goal,
            maximize: rng.u8(..4) == 0,
            partial,
            limit: (partial && rng.u8(..3) == 0).then(|| rng.usize(1..4)),
            break_even: (partial && goal == Goal::Total && rng.bool()).then(|| rng.i64(1..5)),
            seed: rng.bool().then_some(seed),
            format,
            has_quotas,
            is_padded: has_quotas && unlisted.is_some() && format == Format::Pairs,
        }
    }

    pub fn name(&self, node: usize) -> String {
        format!(
            "{}{node}",
            if node < self.rows { "Person" } else { "Option" }
        )
    }

    pub fn question(&self) -> Question {
        let mut question = Question::default();
        let pin = |&(row, column): &Pair| format!("{}={}", self.name(row), self.name(column));
        question.require = self.required.iter().map(pin).collect();
        question.forbid = self.forbidden.iter().map(pin).collect();
        question.rank_costs = self.rank_costs.iter().map(i64::to_string).collect();
        question.unlisted = self.unlisted.map(|cost| cost.to_string());
        question.flow_limit = self.limit.map(|limit| limit.to_string());
        question.break_even = self.break_even.map(|price| price.to_string());
        (question.goal, question.seed) = (self.goal, self.seed);
        (question.maximize, question.partial) = (self.maximize, self.partial);
        question.reading.labels = (self.format != Format::Pairs).then_some(Labels::Both);
        let mut quotas = Quotas::new();
        for (node, &(least, most)) in self.quotas.iter().enumerate() {
            quotas = quotas.quota(&self.name(node), least, most);
            if let Some(group) = self.groups.iter().position(|group| group.0.contains(&node)) {
                quotas = quotas.in_group(&format!("Group{group}"));
            }
        }
        for (group, &(_, (least, most))) in self.groups.iter().enumerate() {
            quotas = quotas.quota(&format!("Group{group}"), least, most);
            if group + 1 < self.groups.len() {
                quotas = quotas.in_group("Group1");
            }
        }
        for idle in (0..PADDING).filter(|_| self.is_padded) {
            quotas = quotas
                .quota(&format!("Idle{idle}"), 0, 0)
                .quota(&format!("Shut{idle}"), 0, 0);
        }
        question.quotas = self.has_quotas.then_some(quotas);
        question
    }

    pub fn problem(&self, question: &Question) -> Problem {
        let columns = self.rows..self.quotas.len();
        if self.format == Format::Pairs {
            let mut pairs = Vec::from_iter(
                self.cells
                    .iter()
                    .map(|(&(row, column), &cell)| (self.name(row), self.name(column), cell)),
            );
            // The idle columns fall among the others, so that the pool's runs have all lengths.
            let rng = &mut Rng::with_seed(self.cells.len() as u64);
            for idle in (0..PADDING).filter(|_| self.is_padded) {
                pairs.insert(
                    rng.usize(..=pairs.len()),
                    (format!("Idle{idle}"), format!("Shut{idle}"), 1),
                );
            }
            return Problem::from_pairs(pairs, question).unwrap();
        }
        let mut lines = vec![match self.format {
            Format::Choices => "student,choice 1,choice 2,choice 3,choice 4".to_owned(),
            _ => String::from_iter(
                columns
                    .clone()
                    .map(|column| format!(",{}", self.name(column))),
            ),
        }];
        for row in 0..self.rows {
            let cell = |column| self.cells.get(&(row, column));
            let ranked = |rank| columns.clone().find(|&column| cell(column) == Some(&rank));
            let cells: Vec<Option<String>> = match self.format {
                Format::Choices => (1..=4)
                    .map(|rank| ranked(rank).map(|column| self.name(column)))
                    .collect(),
                _ => columns
                    .clone()
                    .map(|column| cell(column).map(i64::to_string))
                    .collect(),
            };
            lines.push(cells.into_iter().fold(self.name(row), |line, cell| {
                line + "," + &cell.unwrap_or_default()
            }));
        }
        Problem::read(
            Text::new(lines.join("\n").as_bytes()),
            self.format,
            question,
        )
        .unwrap()
    }

    /// As the file's total counts it; `None` if the pair is not allowed.
    fn cost(&self, pair: &Pair) -> Option<i64> {
        match self.cells.get(pair) {
            _ if self.forbidden.contains(pair) => None,
            Some(&rank) if !self.rank_costs.is_empty() => Some(self.rank_costs[rank as usize - 1]),
            cell => cell.copied().or(self.unlisted),
        }
    }

    /// Less is more wanted.
    pub fn standing(&self, pair: &Pair) -> i64 {
        match self.cells.get(pair) {
            cell if self.format == Format::Choices || !self.rank_costs.is_empty() => {
                *cell.unwrap_or(&i64::MAX)
            }
            cell => cell.copied().or(self.unlisted).unwrap() * self.sign(),
        }
    }

    fn sign(&self) -> i64 {
        if self.maximize { -1 } else { 1 }
    }

    pub fn total(&self, pairs: &Allocation) -> i64 {
        pairs.iter().map(|pair| self.cost(pair).unwrap()).sum()
    }

    /// Less is better.
    pub fn score(&self, pairs: &Allocation) -> (Vec<i64>, i64) {
        let mut costs = Vec::from_iter(
            pairs
                .iter()
                .map(|pair| self.cost(pair).unwrap() * self.sign()),
        );
        costs.sort_unstable();
        let measure = match self.goal {
            Goal::Worst => costs.last().copied().into_iter().collect(),
            Goal::Fair => costs.iter().rev().copied().collect(),
            Goal::First => costs,
            Goal::Even => vec![
                (0..self.quotas.len())
                    .map(|node| load(pairs, &[node]).pow(2) as i64)
                    .sum(),
            ],
            _ => Vec::new(),
        };
        (
            measure,
            (self.total(pairs) - self.break_even.unwrap_or(0) * pairs.len() as i64) * self.sign(),
        )
    }

    /// Of equal scores, only the fewest pairs are worth making.
    pub fn merit(&self, pairs: &Allocation) -> ((Vec<i64>, i64), usize) {
        (self.score(pairs), pairs.len())
    }

    /// Every set of allowed pairs that keeps the maxima of the rows.
    pub fn candidates(&self) -> Vec<Allocation> {
        let mut all = vec![Allocation::new()];
        for row in 0..self.rows {
            for pair in (self.rows..self.quotas.len()).map(|column| (row, column)) {
                let has_room = |pairs: &&Allocation| {
                    self.cost(&pair).is_some() && Some(load(pairs, &[row])) < self.quotas[row].1
                };
                let more = Vec::from_iter(
                    all.iter()
                        .filter(has_room)
                        .map(|pairs| pairs.iter().copied().chain([pair]).collect()),
                );
                all.extend(more);
            }
        }
        all
    }

    /// Those that keep every rule, the best first.
    pub fn allocations(&self) -> Vec<Allocation> {
        let is_within =
            |load, (least, most): Bounds| least <= load && most.is_none_or(|most| load <= most);
        let mut all = self.candidates();
        all.retain(|pairs| {
            self.required.iter().all(|pair| pairs.contains(pair))
                && self.limit.is_none_or(|limit| pairs.len() <= limit)
                && (self.quotas.iter().enumerate())
                    .all(|(node, &bounds)| is_within(load(pairs, &[node]), bounds))
                && self
                    .groups
                    .iter()
                    .all(|(members, bounds)| is_within(load(pairs, members), *bounds))
        });
        let size = match self.partial {
            true => all.iter().map(Allocation::len).max().unwrap_or(0),
            false => self
                .room(0..self.rows)
                .min(self.room(self.rows..self.quotas.len())),
        };
        all.retain(|pairs| pairs.len() == size || self.break_even.is_some());
        all.sort_by_cached_key(|pairs| self.merit(pairs));
        all
    }

    fn room(&self, side: std::ops::Range<usize>) -> usize {
        let mut room = 0;
        for node in side {
            room += self.quotas[node].1.unwrap_or(99);
            for (_, (_, most)) in self
                .groups
                .iter()
                .filter(|group| group.0.last() == Some(&node))
            {
                room = room.min(most.unwrap());
            }
        }
        room as usize
    }

    pub fn node(&self, name: &Value) -> usize {
        name.as_str().unwrap()["Person".len()..].parse().unwrap()
    }

    pub fn allocation(&self, answer: &Value) -> Allocation {
        let pairs = answer["pairs"].as_array().unwrap().iter();
        pairs
            .map(|pair| (self.node(&pair["row"]), self.node(&pair["column"])))
            .collect()
    }
}

fn load(pairs: &Allocation, nodes: &[usize]) -> u64 {
    pairs
        .iter()
        .filter(|(row, column)| nodes.contains(row) || nodes.contains(column))
        .count() as u64
}
