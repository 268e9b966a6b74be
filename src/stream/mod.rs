//! Answers a whole stream of BABY cases. Threads take turns to read a batch, solve their batches
//! side by side, and hand the answers to an [`Outlet`] that restores the order.

mod outlet;

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use self::outlet::{Outlet, Piece};
use crate::base::{Error, ParseError};
use crate::board::batch::{Answer, Batch, Recipient};
use crate::export::AnswerStyle;
use crate::mcmf::{Engine, Options};
use crate::parser::BabyReader;

/// Why a stream of cases was not answered to its end. The answers before the fault are written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// A case could not be read.
    #[error(transparent)]
    Parse(ParseError),
    /// A case could not be solved.
    #[error("case {case}")]
    #[non_exhaustive]
    Solve {
        /// Its number, from 1.
        case: u64,
        /// The reason.
        source: Error,
    },
    /// The answers could not be written.
    #[error(transparent)]
    Write(io::Error),
}

/// What answering a stream took. Times are summed over the threads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Effort {
    /// The time spent reading cases.
    pub reading: Duration,
    /// The time spent solving them.
    pub solving: Duration,
    /// The engines that solved them, in the order of first use.
    pub engines: Vec<Engine>,
}

impl Effort {
    fn add(&mut self, other: &Self) {
        self.reading += other.reading;
        self.solving += other.solving;
        other.engines.iter().for_each(|&engine| self.used(engine));
    }

    #[inline]
    fn used(&mut self, engine: Engine) {
        if self.engines.last() != Some(&engine) && !self.engines.contains(&engine) {
            self.engines.push(engine);
        }
    }
}

impl BabyReader<'_> {
    /// Solves every remaining case and writes a line for each, in order.
    ///
    /// The answers are those of [`Board::solve_with`](crate::Board::solve_with), but come many
    /// times faster: cases up to n = 32 are solved 32 to a vector, on as many threads as the
    /// current rayon pool has. Answers are flushed without waiting for further input, and memory
    /// does not grow with the number of cases.
    ///
    /// ```
    /// use queenflow::{AnswerStyle, BabyReader, Options, Text};
    ///
    /// let file = "4\n1 2 3 4\n3 1 4 2\n4\n3 2 4 1\n3 1 4 2\n0\n";
    /// let mut answers = Vec::new();
    /// let mut reader = BabyReader::new(Text::new(file.as_bytes()));
    /// reader.answer_all(&Options::new(), AnswerStyle::Judge, &mut answers)?;
    /// assert_eq!(answers, b"6\n2\n");
    /// # Ok::<(), queenflow::StreamError>(())
    /// ```
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or when writing fails.
    pub fn answer_all(
        &mut self,
        options: &Options,
        style: AnswerStyle,
        mut output: impl Write + Send,
    ) -> Result<Effort, StreamError> {
        self.answer_into(options, style, &mut output)
    }

    fn answer_into(
        &mut self,
        options: &Options,
        style: AnswerStyle,
        output: &mut (dyn Write + Send),
    ) -> Result<Effort, StreamError> {
        let stream = Stream {
            intake: Mutex::new(Intake {
                reader: self,
                next_ticket: 0,
                is_closed: false,
            }),
            outlet: Outlet::new(output),
            options,
            style,
        };
        // Plain threads, not rayon's: these block on input and on each other, and an engine that
        // waited inside the pool could be handed one of them to run.
        thread::scope(|scope| {
            let mut has_helpers = false;
            stream.work(&mut || {
                if !std::mem::replace(&mut has_helpers, true) {
                    for _ in 1..rayon::current_num_threads() {
                        // With fewer threads the answers are the same.
                        let _ =
                            thread::Builder::new().spawn_scoped(scope, || stream.work(&mut || ()));
                    }
                }
            });
        });
        stream.outlet.finish()
    }
}

struct Stream<'a, 'text> {
    intake: Mutex<Intake<'a, 'text>>,
    outlet: Outlet<'a>,
    options: &'a Options,
    style: AnswerStyle,
}

struct Intake<'a, 'text> {
    reader: &'a mut BabyReader<'text>,
    next_ticket: u64,
    is_closed: bool,
}

impl Stream<'_, '_> {
    /// Answers batches until there are no more, calling `ask_for_help` when they are worth sharing.
    fn work(&self, ask_for_help: &mut dyn FnMut()) {
        let mut batch = Batch::default();
        loop {
            let mut intake = lock(&self.intake);
            if intake.is_closed {
                return;
            }
            let (ticket, cases_before, start) = (
                intake.next_ticket,
                intake.reader.cases_read(),
                Instant::now(),
            );
            let fault = intake.reader.read_batch(&mut batch).err();
            let reading = start.elapsed();
            intake.next_ticket += 1;
            intake.is_closed = intake.reader.has_ended();
            if batch.is_substantial() && !batch.is_heavy() && !intake.is_closed {
                ask_for_help();
            }
            // Holding on to the intake keeps the other threads from starting on another.
            let turn = batch.is_heavy().then_some(intake);
            let mut piece = self.solve(&mut batch, cases_before);
            drop(turn);
            piece.effort.reading = reading;
            piece.error = piece.error.or(fault.map(StreamError::Parse));
            if !self.outlet.deliver(ticket, piece) {
                return;
            }
        }
    }

    fn solve(&self, batch: &mut Batch, cases_before: u64) -> Piece {
        let start = Instant::now();
        let mut lines = Lines {
            style: self.style,
            text: Vec::with_capacity(4 * batch.len()),
            count: 0,
            effort: Effort::default(),
        };
        let verdict = match batch.len() {
            0 => Ok(()),
            _ => (self.options.control.checkpoint("cases", cases_before, None))
                .and_then(|()| batch.solve(self.options, &mut lines)),
        };
        let case = cases_before + lines.count + 1;
        Piece {
            text: lines.text,
            effort: Effort {
                solving: start.elapsed(),
                ..lines.effort
            },
            error: verdict
                .err()
                .map(|source| StreamError::Solve { case, source }),
        }
    }
}

struct Lines {
    style: AnswerStyle,
    text: Vec<u8>,
    count: u64,
    effort: Effort,
}

impl Recipient for Lines {
    fn wants_pairs(&self) -> bool {
        self.style != AnswerStyle::Judge
    }

    #[inline]
    fn receive<T: Copy + Into<u32>>(&mut self, answer: Answer<'_, T>, engine: Engine) {
        self.style.write(&mut self.text, &answer);
        self.effort.used(engine);
        self.count += 1;
    }
}

/// A poisoned lock means that a thread has panicked, which the scope passes on in any case.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
