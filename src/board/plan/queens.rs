//! The order of moves on a board.
//!
//! Each queen's journey is a path with one turn. If others stand on it, the one nearest the target
//! goes there, the next takes its place, and so on: the same steps, and the same squares occupied
//! in the end. So between journeys queens stand only on starts and targets, two squares a row.

use super::Trip;
use crate::board::{Board, Pairing, Square};

pub(super) fn queen(board: &Board, row: usize) -> Square {
    Square::new(row as u32 + 1, board.queens()[row])
}

pub(super) fn target(board: &Board, row: usize) -> Square {
    Square::new(row as u32 + 1, board.targets()[row])
}

/// The indices of each queen that must move and of its target, in O(n) in all.
///
/// A queen that starts on a target stays, and whoever was bound there takes over its journey. That
/// is no longer, so no square is both the start of one journey and the end of another.
pub(super) fn journeys(board: &Board, pairing: &Pairing) -> impl Iterator<Item = (usize, usize)> {
    let is_home = |row| queen(board, row) == target(board, row);
    (0..board.size())
        .filter(move |&row| !is_home(row))
        .map(move |row| {
            let mut to = pairing.target_indices()[row] as usize;
            while is_home(to) {
                to = pairing.target_indices()[to] as usize;
            }
            (row, to)
        })
}

pub(super) struct QueenTrips<'a> {
    board: &'a Board,
    journeys: std::vec::IntoIter<(usize, usize)>,
    /// For each row, whether a finished journey has started there, and whether one has ended there.
    has_left: Vec<bool>,
    has_arrived: Vec<bool>,
    /// The trips of the present journey that are still to come, last first. There are at most 2n.
    pending: Vec<Trip>,
}

impl<'a> QueenTrips<'a> {
    pub(super) fn new(board: &'a Board, pairing: &Pairing) -> Self {
        Self {
            board,
            journeys: journeys(board, pairing).collect::<Vec<_>>().into_iter(),
            has_left: vec![false; board.size()],
            has_arrived: vec![false; board.size()],
            pending: Vec::new(),
        }
    }

    fn is_occupied(&self, square: Square) -> bool {
        let row = square.row as usize - 1;
        queen(self.board, row) == square && !self.has_left[row]
            || target(self.board, row) == square && self.has_arrived[row]
    }

    /// The path from `start` by way of `turn` to `end`, cut at every queen that stands on it.
    fn cut_path(&self, start: Square, turn: Square, end: Square) -> Vec<Trip> {
        let (mut trips, mut corners, mut square) = (Vec::new(), vec![start], start);
        for goal in [turn, end] {
            while square != goal {
                square = square.towards(goal);
                if square == end || self.is_occupied(square) {
                    corners.push(square);
                    trips.push(Trip {
                        corners: std::mem::replace(&mut corners, vec![square]),
                    });
                } else if square == turn {
                    corners.push(square);
                }
            }
        }
        trips
    }
}

impl Iterator for QueenTrips<'_> {
    type Item = Trip;

    fn next(&mut self) -> Option<Trip> {
        if self.pending.is_empty() {
            let (from, to) = self.journeys.next()?;
            let (start, end) = (queen(self.board, from), target(self.board, to));
            self.pending = self.cut_path(start, Square::new(start.row, end.column), end);
            if self.pending.len() > 1 {
                let other_way = self.cut_path(start, Square::new(end.row, start.column), end);
                if other_way.len() < self.pending.len() {
                    self.pending = other_way;
                }
            }
            (self.has_left[from], self.has_arrived[to]) = (true, true);
        }
        self.pending.pop()
    }
}
