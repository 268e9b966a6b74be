//! A run of cases, held so that the small ones can share vectors.

use super::Board;
use crate::base::Error;
use crate::mcmf::{Engine, Options};
use crate::transport::bipartite::Group;

/// Bounds a batch's memory and time. A case counts as n² plus a little.
const WORK_LIMIT: usize = 1 << 20;
const WORK_FOR_EACH_CASE: usize = 128;
/// Past this n a case needs enough memory and time to be solved with no other beside it.
const HEAVY_SIZE: usize = 10_000;

/// The columns of a small board's queens or targets, followed by anything.
pub(crate) type SmallRow = [u8; Group::MAX_SIZE];

/// Cases in the order of the input.
#[derive(Default)]
pub(crate) struct Batch {
    cases: Vec<Case>,
    /// For each small size, the indices of its cases.
    by_size: [Vec<u32>; Group::MAX_SIZE],
    work: usize,
}

enum Case {
    Small(SmallCase),
    Large(Board),
}

struct SmallCase {
    size: u8,
    queens: SmallRow,
    targets: SmallRow,
    moves: u16,
    target_indices: SmallRow,
}

/// A case and its pairing.
pub(crate) struct Answer<'a, T> {
    pub(crate) moves: u64,
    pub(crate) queens: &'a [T],
    pub(crate) targets: &'a [T],
    pub(crate) target_indices: &'a [T],
    pub(crate) target_prices: &'a [u64],
}

/// Takes the answers of a batch, in order.
pub(crate) trait Recipient {
    /// Whether [`Answer::target_indices`] will be read. If not, they may be left unset.
    fn wants_pairs(&self) -> bool;
    fn receive<T: Copy + Into<u32>>(&mut self, answer: Answer<'_, T>, engine: Engine);
}

impl Batch {
    pub(crate) fn clear(&mut self) {
        self.cases.clear();
        self.by_size.iter_mut().for_each(Vec::clear);
        self.work = 0;
    }

    pub(crate) fn len(&self) -> usize {
        self.cases.len()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.work >= WORK_LIMIT
    }

    /// Whether solving it takes about as long as starting a thread, or longer.
    pub(crate) fn is_substantial(&self) -> bool {
        self.work >= WORK_LIMIT / 8
    }

    pub(crate) fn is_heavy(&self) -> bool {
        matches!(self.cases.last(), Some(Case::Large(board)) if board.size() > HEAVY_SIZE)
    }

    /// Adds a case whose first `size` columns in each row are in 1..=size.
    #[inline]
    pub(crate) fn push_small(&mut self, size: usize, queens: SmallRow, targets: SmallRow) {
        self.by_size[size - 1].push(self.cases.len() as u32);
        self.work += size * size + WORK_FOR_EACH_CASE;
        self.cases.push(Case::Small(SmallCase {
            size: size as u8,
            queens,
            targets,
            moves: 0,
            target_indices: SmallRow::default(),
        }));
    }

    pub(crate) fn push(&mut self, board: Board) {
        let size = board.size();
        if (1..=Group::MAX_SIZE).contains(&size) {
            let narrow = |columns: &[u32]| {
                std::array::from_fn(|row| columns.get(row).map_or(0, |&column| column as u8))
            };
            self.push_small(size, narrow(board.queens()), narrow(board.targets()));
        } else {
            self.work = self.work.saturating_add(size.saturating_mul(size));
            self.cases.push(Case::Large(board));
        }
    }

    /// Solves the cases as [`Board::solve_with`] would. An error belongs to the case after the
    /// last one that `recipient` got.
    pub(crate) fn solve(
        &mut self,
        options: &Options,
        recipient: &mut impl Recipient,
    ) -> Result<(), Error> {
        let is_grouped = matches!(options.engine, Engine::Auto | Engine::Spfa);
        if is_grouped {
            self.solve_small_cases(recipient.wants_pairs());
        }
        for case in &self.cases {
            match case {
                Case::Small(case) if is_grouped => recipient.receive(case.answer(), Engine::Spfa),
                Case::Small(case) => solve_alone(&case.board(), options, recipient)?,
                Case::Large(board) => solve_alone(board, options, recipient)?,
            }
        }
        Ok(())
    }

    fn solve_small_cases(&mut self, wants_pairs: bool) {
        let mut group = Group::new();
        for (size, indices) in (1..).zip(&self.by_size) {
            for members in indices.chunks(Group::CAPACITY) {
                group.reset(size);
                for &index in members {
                    if let Case::Small(case) = &self.cases[index as usize] {
                        group.push(&case.queens[..size], &case.targets[..size]);
                    }
                }
                group.solve();
                for (lane, &index) in members.iter().enumerate() {
                    if let Case::Small(case) = &mut self.cases[index as usize] {
                        case.moves = group.moves(lane);
                        if wants_pairs {
                            group.copy_target_indices(lane, &mut case.target_indices);
                        }
                    }
                }
            }
        }
    }
}

impl SmallCase {
    fn answer(&self) -> Answer<'_, u8> {
        let size = usize::from(self.size);
        Answer {
            moves: self.moves.into(),
            queens: &self.queens[..size],
            targets: &self.targets[..size],
            target_indices: &self.target_indices[..size],
            target_prices: &[],
        }
    }

    fn board(&self) -> Board {
        let widen = |row: &SmallRow| {
            row[..self.size.into()]
                .iter()
                .map(|&column| column.into())
                .collect()
        };
        Board::from_checked(widen(&self.queens), widen(&self.targets))
    }
}

fn solve_alone(
    board: &Board,
    options: &Options,
    recipient: &mut impl Recipient,
) -> Result<(), Error> {
    let pairing = board.solve_with(options)?;
    let answer = Answer {
        moves: pairing.moves,
        queens: board.queens(),
        targets: board.targets(),
        target_indices: &pairing.target_indices,
        target_prices: &pairing.target_prices,
    };
    recipient.receive(answer, pairing.engine);
    Ok(())
}
