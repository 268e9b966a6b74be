//! BABY boards, and the frame of the command line.

mod answers;
mod command;
mod detection;
mod drawing;
mod oracles;
mod reading;
mod saving;
mod text;

use std::io::{self, Read};

use queenflow::Board;

/// Two random permutations.
fn shuffled_board(size: usize, random: &mut fastrand::Rng) -> Board {
    let [queens, targets] = [(); 2].map(|()| {
        let mut columns = Vec::from_iter(1..=size as u32);
        random.shuffle(&mut columns);
        columns
    });
    Board::new(queens, targets).unwrap()
}

fn file_of(boards: &[Board]) -> String {
    boards
        .iter()
        .map(|board| format!("{board}\n"))
        .collect::<String>()
        + "0\n"
}

/// Hands over at most this many bytes at a time, as a slow pipe would.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(target.len());
        self.0.read(&mut target[..length])
    }
}

/// A person who has typed this much so far. Asking for more would hang, so it panics.
struct Typist<'a>(&'a str);

impl Read for Typist<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let (line, rest) = self
            .0
            .split_at(self.0.find('\n').expect("waited for more than was typed") + 1);
        self.0 = rest;
        line.as_bytes().read(target)
    }
}
