//! Random problems, and judges that know nothing of flows.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use queenflow::{Board, Grid, Mark, Plan, Square};

/// A board or grid as plain sets.
pub struct Puzzle {
    floor: BTreeSet<Square>,
    tokens: BTreeSet<Square>,
    targets: BTreeSet<Square>,
}

fn squares(rows: u32, columns: u32) -> impl Iterator<Item = Square> {
    (1..=rows).flat_map(move |row| (1..=columns).map(move |column| Square::new(row, column)))
}

fn neighbours(Square { row, column }: Square) -> [Square; 4] {
    [
        (row - 1, column),
        (row + 1, column),
        (row, column - 1),
        (row, column + 1),
    ]
    .map(|(row, column)| Square::new(row, column))
}

impl Puzzle {
    pub fn of_grid(grid: &Grid) -> Self {
        let with = |marks: &[Mark]| {
            squares(grid.rows(), grid.columns())
                .filter(|&square| marks.contains(&grid.mark(square)))
                .collect()
        };
        Self {
            floor: with(&[Mark::Floor, Mark::Token, Mark::Target, Mark::TokenOnTarget]),
            tokens: with(&[Mark::Token, Mark::TokenOnTarget]),
            targets: with(&[Mark::Target, Mark::TokenOnTarget]),
        }
    }

    pub fn of_board(board: &Board) -> Self {
        let placed = |columns: &[u32]| {
            (1..)
                .zip(columns)
                .map(|(row, &column)| Square::new(row, column))
                .collect()
        };
        let size = board.size() as u32;
        Self {
            floor: squares(size, size).collect(),
            tokens: placed(board.queens()),
            targets: placed(board.targets()),
        }
    }

    /// Asserts that the plan is legal, covers the targets, and is as long as it says.
    pub fn replay(&self, plan: &Plan) {
        let (mut tokens, mut count) = (self.tokens.clone(), 0);
        for step in plan.steps() {
            assert!(
                neighbours(step.from).contains(&step.to) && self.floor.contains(&step.to),
                "{step:?}"
            );
            assert!(
                tokens.remove(&step.from) && tokens.insert(step.to),
                "{step:?}"
            );
            count += 1;
        }
        assert!(self.targets.is_subset(&tokens));
        assert_eq!(count, plan.moves());
    }

    /// The fewest moves, by breadth-first search over whole positions. At most 32 squares.
    pub fn fewest_moves(&self) -> Option<u64> {
        let bit = |square: &Square| {
            self.floor
                .iter()
                .position(|other| other == square)
                .map(|index| 1_u32 << index)
        };
        let steps: Vec<(u32, u32)> = (self.floor.iter())
            .flat_map(|from| neighbours(*from).map(|to| bit(from).zip(bit(&to))))
            .flatten()
            .collect();
        let [start, goal] =
            [&self.tokens, &self.targets].map(|set| set.iter().filter_map(bit).sum::<u32>());
        let (mut seen, mut layer, mut moves) = (HashSet::from([start]), vec![start], 0);
        while !layer.is_empty() {
            if layer.iter().any(|position| position & goal == goal) {
                return Some(moves);
            }
            let after = |position: u32| {
                let legal = steps
                    .iter()
                    .filter(move |&&(from, to)| position & (from | to) == from);
                legal.map(move |(from, to)| position ^ from ^ to)
            };
            layer = layer
                .into_iter()
                .flat_map(after)
                .filter(|&next| seen.insert(next))
                .collect();
            moves += 1;
        }
        None
    }
}

/// Any mix of walls, spare tokens and crowding, with the targets scattered or bunched to one side.
pub fn random_grid(random: &mut Rng, rows: u32, columns: u32) -> Grid {
    let walls = random.choice([0.0, 0.05, 0.15, 0.35]).unwrap();
    let is_wall: HashSet<Square> = squares(rows, columns)
        .filter(|_| random.f64() < walls)
        .collect();
    let mut floor: Vec<Square> = squares(rows, columns)
        .filter(|square| !is_wall.contains(square))
        .collect();
    random.shuffle(&mut floor);
    let tokens: HashSet<Square> = floor[..random.usize(..=floor.len())]
        .iter()
        .copied()
        .collect();
    random.shuffle(&mut floor);
    if random.bool() {
        floor.sort_by_key(|square| square.row + 2 * square.column);
    }
    let spare = random.choice([0, 0, 1, tokens.len() / 2]).unwrap();
    let targets: HashSet<Square> = floor[..tokens.len().saturating_sub(spare)]
        .iter()
        .copied()
        .collect();
    let mark = |square| match (tokens.contains(&square), targets.contains(&square)) {
        _ if is_wall.contains(&square) => Mark::Wall,
        (false, false) => Mark::Floor,
        (true, false) => Mark::Token,
        (false, true) => Mark::Target,
        (true, true) => Mark::TokenOnTarget,
    };
    Grid::from_fn(rows, columns, mark).unwrap()
}

/// Columns repeat, and are sometimes crowded into a few, so that queens stand in each other's way.
pub fn random_board(random: &mut Rng, size: u32) -> Board {
    let widest = if random.bool() { size } else { size.min(3) };
    let mut columns = || {
        (0..size)
            .map(|_| random.u32(1..=widest))
            .collect::<Vec<_>>()
    };
    Board::new(columns(), columns()).unwrap()
}
