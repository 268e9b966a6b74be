//! Writes the answers of batches in the order of the input, whichever thread finishes first.

use std::io::Write;
use std::sync::{Condvar, Mutex};

use super::{Effort, StreamError, lock};

/// How many finished batches may wait behind a slow one. It bounds the memory.
const MOST_WAITING: usize = 16;

/// The answers of one batch, and the error that follows them, if any.
pub(super) struct Piece {
    pub(super) text: Vec<u8>,
    pub(super) effort: Effort,
    pub(super) error: Option<StreamError>,
}

pub(super) struct Outlet<'a> {
    state: Mutex<State<'a>>,
    has_advanced: Condvar,
}

struct State<'a> {
    output: &'a mut (dyn Write + Send),
    next_ticket: u64,
    waiting: Vec<(u64, Piece)>,
    effort: Effort,
    error: Option<StreamError>,
}

impl<'a> Outlet<'a> {
    pub(super) fn new(output: &'a mut (dyn Write + Send)) -> Self {
        let state = State {
            output,
            next_ticket: 0,
            waiting: Vec::new(),
            effort: Effort::default(),
            error: None,
        };
        Self {
            state: Mutex::new(state),
            has_advanced: Condvar::new(),
        }
    }

    /// Hands in the piece with this ticket, and writes all whose turn has come. The thread that
    /// reads next may wait for a person, so nothing is left for it to flush.
    ///
    /// `false` once an error has ended the stream.
    pub(super) fn deliver(&self, ticket: u64, piece: Piece) -> bool {
        let mut guard = lock(&self.state);
        let state = &mut *guard;
        state.waiting.push((ticket, piece));
        while state.error.is_none()
            && let Some(next) = state
                .waiting
                .iter()
                .position(|&(ticket, _)| ticket == state.next_ticket)
        {
            let (_, piece) = state.waiting.swap_remove(next);
            let written = state
                .output
                .write_all(&piece.text)
                .and_then(|()| state.output.flush());
            state.error = written.err().map(StreamError::Write).or(piece.error);
            state.effort.add(&piece.effort);
            state.next_ticket += 1;
        }
        self.has_advanced.notify_all();
        let is_crowded =
            |state: &mut State<'_>| state.error.is_none() && state.waiting.len() > MOST_WAITING;
        self.has_advanced
            .wait_while(guard, is_crowded)
            .is_ok_and(|state| state.error.is_none())
    }

    pub(super) fn finish(&self) -> Result<Effort, StreamError> {
        let mut state = lock(&self.state);
        match state.error.take() {
            Some(error) => Err(error),
            None => Ok(state.effort.clone()),
        }
    }
}
