//! Holds reading to `--time-limit`. The library stops its own work, but a read that waits on a
//! stalled pipe cannot be interrupted, so it is left to a thread that can be abandoned.

use std::io::{self, Cursor, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::input::Source;

const PIECE: usize = 1 << 17;

static DEADLINE: OnceLock<Instant> = OnceLock::new();
static HAS_CUT_INPUT: AtomicBool = AtomicBool::new(false);

/// Ends all reading once `limit` has passed. A limit beyond the clock's range is never reached.
pub fn set(limit: Duration) {
    if let Some(deadline) = Instant::now().checked_add(limit) {
        DEADLINE.get_or_init(|| deadline);
    }
}

/// Whether a read failed for lack of time. The readers pass on only the words of such an error.
pub fn has_cut_input() -> bool {
    HAS_CUT_INPUT.load(Ordering::Relaxed)
}

/// `source`, failing from the deadline on if there is one.
pub fn guard(mut source: Source) -> io::Result<Source> {
    let Some(&deadline) = DEADLINE.get() else {
        return Ok(source);
    };
    let (sender, pieces) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; PIECE];
        loop {
            let piece = match source.read(&mut buffer) {
                Ok(0) => return,
                result => result.map(|length| buffer[..length].to_vec()),
            };
            if sender.send(piece).is_err() {
                return;
            }
        }
    })?;
    Ok(Box::new(Guarded {
        deadline,
        pieces,
        piece: Cursor::default(),
    }))
}

struct Guarded {
    deadline: Instant,
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Guarded {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = self.piece.read(target)?;
        if length > 0 || target.is_empty() {
            return Ok(length);
        }
        let time_left = self.deadline.checked_duration_since(Instant::now());
        match time_left.map(|time_left| self.pieces.recv_timeout(time_left)) {
            Some(Ok(piece)) => {
                self.piece = Cursor::new(piece?);
                self.piece.read(target)
            }
            Some(Err(RecvTimeoutError::Disconnected)) => Ok(0),
            Some(Err(RecvTimeoutError::Timeout)) | None => {
                HAS_CUT_INPUT.store(true, Ordering::Relaxed);
                Err(io::Error::other(queenflow::Error::TimeLimit))
            }
        }
    }
}
