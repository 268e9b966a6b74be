//! The parts of a known problem, scattered over a sheet among titles, notes and decoys.
//!
//! `SCATTERED_SHEETS` in the environment sets their number.

use std::collections::BTreeMap;

use fastrand::Rng;
use queenflow::{Options, Problem, Question, Supplies};

use super::asking::Asking;

const NAMES: [[&str; 5]; 6] = [
    ["Leeds", "Hull", "York", "Derby", "Stoke"],
    ["Bath", "Ely", "Rye", "Wells", "Truro"],
    ["Plant 1", "Plant 2", "Plant 3", "Plant 4", "Plant 5"],
    ["Shop 1", "Shop 2", "Shop 3", "Shop 4", "Shop 5"],
    ["S1", "S2", "S3", "S4", "S5"],
    ["D1", "D2", "D3", "D4", "D5"],
];
const HEADINGS: [[&str; 5]; 2] = [
    ["Supply", "Capacity", "Available", "Oferta", "Tarjonta"],
    ["Demand", "Required", "Orders", "Demanda", "Kysyntä"],
];

/// Seeds with a vector in line with a block that is not its own, a title over the second of two
/// columns, a block beside the header, margins that equal each other, and amounts out of step.
const TREACHEROUS: [u64; 11] = [
    192, 396, 491, 2287, 21995, 9991, 28517, 31596, 10745, 62221, 70163,
];

/// A rectangle of cells, and the corners of the parts in it.
#[derive(Default)]
struct Block {
    cells: Vec<Vec<String>>,
    parts: Vec<(&'static str, [[usize; 2]; 2])>,
}

impl Block {
    fn transposed(self) -> Self {
        let width = self.cells.iter().map(Vec::len).max().unwrap_or(0);
        let column = |index| {
            self.cells
                .iter()
                .map(|row| row.get(index).cloned().unwrap_or_default())
                .collect()
        };
        let flip = |(part, corners): &(&'static str, [[usize; 2]; 2])| {
            (*part, corners.map(|[row, column]| [column, row]))
        };
        Self {
            cells: (0..width).map(column).collect(),
            parts: self.parts.iter().map(flip).collect(),
        }
    }

    fn under(mut self, title: &str) -> Self {
        self.cells.insert(0, vec![title.into()]);
        self.parts
            .iter_mut()
            .flat_map(|part| &mut part.1)
            .for_each(|corner| corner[0] += 1);
        self
    }
}

struct Known {
    names: [Vec<String>; 2],
    costs: Vec<Vec<u32>>,
    /// Empty for an assignment.
    amounts: [Vec<u32>; 2],
    is_labelled: bool,
}

fn texts(numbers: &[u32]) -> Vec<String> {
    numbers.iter().map(u32::to_string).collect()
}

impl Known {
    fn draw(random: &mut Rng) -> Self {
        let (size, set) = (
            [random.usize(2..6), random.usize(2..6)],
            2 * random.usize(..3),
        );
        let most = random.choice([10, 30, 200]).unwrap();
        let mut table = |most: u32| {
            Vec::from_iter(
                (0..size[0]).map(|_| Vec::from_iter((0..size[1]).map(|_| random.u32(1..most)))),
            )
        };
        let (costs, flows) = (table(most), table(30));
        let supplies = flows.iter().map(|row| row.iter().sum()).collect();
        let demands = (0..size[1])
            .map(|column| flows.iter().map(|row| row[column]).sum())
            .collect();
        Self {
            names: [0, 1].map(|side| {
                NAMES[set + side][..size[side]]
                    .iter()
                    .map(|name| name.to_string())
                    .collect()
            }),
            costs,
            amounts: if random.u8(..5) == 0 {
                Default::default()
            } else {
                [supplies, demands]
            },
            is_labelled: random.u8(..4) > 0,
        }
    }

    /// By way of no reader.
    fn objective(&self) -> String {
        let ([rows, columns], mut question) = (&self.names, Question::default());
        if !self.amounts[0].is_empty() {
            let supplies = rows
                .iter()
                .zip(&self.amounts[0])
                .fold(Supplies::new(), |table, (name, amount)| {
                    table.supply(name, amount)
                });
            question.supplies = Some(
                columns
                    .iter()
                    .zip(&self.amounts[1])
                    .fold(supplies, |table, (name, amount)| table.demand(name, amount)),
            );
        }
        let pairs = rows.iter().zip(&self.costs).flat_map(|(row, costs)| {
            columns
                .iter()
                .zip(costs)
                .map(move |(column, cost)| (row, column, cost))
        });
        let answer = Problem::from_pairs(pairs, &question)
            .unwrap()
            .solve(&Options::new());
        answer.unwrap().objective().unwrap().to_string()
    }

    /// A matrix of `numbers` under a `caption`, with the amounts in its margins if it has `headings`.
    fn matrix(
        &self,
        random: &mut Rng,
        numbers: &[Vec<u32>],
        caption: &str,
        headings: Option<[&str; 2]>,
    ) -> Block {
        let (height, width, start) = (
            numbers.len(),
            numbers[0].len(),
            usize::from(self.is_labelled),
        );
        let mut block = Block {
            cells: numbers.iter().map(|row| texts(row)).collect(),
            parts: Vec::new(),
        };
        let mut names = self.names.clone();
        if let Some(headings) = headings {
            block
                .cells
                .iter_mut()
                .zip(&self.amounts[0])
                .for_each(|(row, supply)| row.push(supply.to_string()));
            block.cells.push(texts(&self.amounts[1]));
            block.parts.push((
                "supply",
                [[start, start + width], [start + height - 1, start + width]],
            ));
            block.parts.push((
                "demand",
                [[start + height, start], [start + height, start + width - 1]],
            ));
            names[0].push(headings[1].into());
            names[1].push(headings[0].into());
        }
        block.parts.push((
            "costs",
            [[start; 2], [start + height - 1, start + width - 1]],
        ));
        let is_in_corner = self.is_labelled && random.bool();
        if self.is_labelled {
            let [rows, columns] = names;
            block
                .cells
                .iter_mut()
                .zip(rows)
                .for_each(|(row, name)| row.insert(0, name));
            block.cells.insert(
                0,
                [
                    vec![if is_in_corner {
                        caption.into()
                    } else {
                        String::new()
                    }],
                    columns,
                ]
                .concat(),
            );
        }
        if is_in_corner || caption.is_empty() {
            block
        } else {
            block.under(caption)
        }
    }

    /// With labels it may be in any order.
    fn vector(&self, random: &mut Rng, side: usize, heading: &str) -> Block {
        let mut lines = Vec::from_iter(
            self.names[side]
                .iter()
                .cloned()
                .zip(texts(&self.amounts[side])),
        );
        let (is_labelled, is_headed) = (self.is_labelled && random.u8(..4) > 0, random.u8(..5) > 0);
        if is_labelled && random.bool() {
            random.shuffle(&mut lines);
        }
        let (top, left, count) = (
            usize::from(is_headed),
            usize::from(is_labelled),
            lines.len(),
        );
        let header = is_headed.then(|| ("Site".to_owned(), heading.to_owned()));
        let cells = header
            .into_iter()
            .chain(lines)
            .map(|(name, amount)| [name, amount][1 - left..].to_vec());
        let block = Block {
            cells: cells.collect(),
            parts: vec![(
                ["supply", "demand"][side],
                [[top, left], [top + count - 1, left]],
            )],
        };
        // Beside a square, a bare row of supplies could line up with the columns, and so be theirs.
        let must_stand = side == 0 && !is_labelled && count == self.names[1].len();
        if random.bool() && !must_stand {
            block.transposed()
        } else {
            block
        }
    }

    fn blocks(&self, random: &mut Rng) -> Vec<Block> {
        let language = random.usize(..5);
        let headings = HEADINGS.map(|words| words[language]);
        // The amounts stand beside the costs, beside the plan, or on their own.
        let home = Some(random.u8(..3)).filter(|_| !self.amounts[0].is_empty());
        let caption = random
            .choice(["", "Unit cost", "Cost per ton", "Distances", "Table"])
            .unwrap();
        let mut blocks = vec![self.matrix(
            random,
            &self.costs,
            caption,
            (home == Some(0)).then_some(headings),
        )];
        for is_plan in [true, false] {
            if is_plan && home == Some(1) || random.u8(..3) == 0 {
                let most = if is_plan {
                    random.choice([1, 2, 40]).unwrap()
                } else {
                    50
                };
                let mut number =
                    |_: &u32| random.u32(..most) * u32::from(!is_plan || random.bool());
                let numbers = Vec::from_iter(
                    self.costs
                        .iter()
                        .map(|row| row.iter().map(&mut number).collect()),
                );
                let caption = random
                    .choice(if is_plan {
                        ["Shipped", "Plan", ""]
                    } else {
                        ["Last year", "Emissions", ""]
                    })
                    .unwrap();
                let mut decoy = self.matrix(
                    random,
                    &numbers,
                    caption,
                    (is_plan && home == Some(1)).then_some(headings),
                );
                decoy.parts.retain(|part| part.0 != "costs");
                blocks.push(decoy);
            }
        }
        if home == Some(2) {
            blocks.extend([0, 1].map(|side| self.vector(random, side, headings[side])));
        }
        let notes: [&[&str]; 5] = [
            &["Weekly distribution"],
            &["Checked by finance"],
            &["Total cost", "1234"],
            &["Trucks", "7"],
            &["2024"],
        ];
        for note in notes
            .into_iter()
            .filter(|_| random.u8(..4) == 0)
            .collect::<Vec<_>>()
        {
            blocks.push(Block {
                cells: vec![note.iter().map(|cell| cell.to_string()).collect()],
                parts: Vec::new(),
            });
        }
        random.shuffle(&mut blocks);
        blocks
    }
}

/// The sheet as CSV, and where each part is.
fn scatter(random: &mut Rng, blocks: Vec<Block>) -> (String, String) {
    let (mut cells, mut places) = (BTreeMap::new(), Vec::new());
    let ([mut top, mut left], mut bottom) = ([random.usize(..3), random.usize(..3)], 0);
    for block in blocks {
        for (part, corners) in &block.parts {
            let [first, last] =
                corners.map(|[row, column]| format!("{}{}", letters(left + column), top + row + 1));
            places.push(format!("{part}={first}:{last}"));
        }
        bottom = bottom.max(top + block.cells.len());
        let width = block.cells.iter().map(Vec::len).max().unwrap();
        for (row, line) in (top..).zip(block.cells) {
            cells.extend(
                (left..)
                    .zip(line)
                    .map(|(column, cell)| ((row, column), cell)),
            );
        }
        match random.u8(..3) {
            0 => left += width + random.usize(1..3),
            _ => (top, left) = (bottom + random.usize(1..3), random.usize(..2)),
        }
    }
    let width = cells.keys().map(|place| place.1).max().unwrap() + 1;
    let cell = |row, column| cells.get(&(row, column)).map_or("", String::as_str);
    let line = |row| Vec::from_iter((0..width).map(|column| cell(row, column))).join(",") + "\n";
    ((0..bottom).map(line).collect(), places.join(","))
}

fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or(String::new(), letters) + &last.to_string()
}

#[test]
fn scattered_parts_are_never_answered_wrongly_and_are_mostly_found() {
    let count = std::env::var("SCATTERED_SHEETS").map_or(40, |count| count.parse().unwrap());
    let (mut at_once, mut reached, mut wrong) = (0, 0, Vec::new());
    for seed in (0..count).chain(TREACHEROUS.into_iter().filter(|&seed| seed >= count)) {
        let mut random = Rng::with_seed(seed);
        let known = Known::draw(&mut random);
        let blocks = known.blocks(&mut random);
        let ((sheet, places), objective) = (scatter(&mut random, blocks), known.objective());
        let asking = Asking::new(&sheet);
        match asking.solve() {
            Ok(found) if found == objective => at_once += 1,
            Ok(found) => wrong.push(format!("seed {seed}: {found}, not {objective}\n{sheet}")),
            Err(stop) => reached += u64::from(asking.leads_to(&stop, &objective, 2)),
        }
        let pointed = asking.with("cells", &places).solve();
        if pointed.as_ref() != Ok(&objective) {
            wrong.push(format!(
                "seed {seed}, at {places}: {pointed:?}, not {objective}\n{sheet}"
            ));
        }
    }
    println!("of {count} sheets, {at_once} were solved at once and {reached} by a remedy");
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(12)].join("\n")
    );
    assert!(10 * (at_once + reached) >= 9 * count);
}
