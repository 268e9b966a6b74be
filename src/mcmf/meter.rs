//! Counts an engine's work, so that the clock is read rarely and never decides anything.

use crate::base::{Control, Error};

/// About a millisecond of work.
const INTERVAL: u64 = 1 << 18;

/// A count of elementary steps, such as looking at an arc.
pub(crate) struct Meter<'a> {
    control: &'a Control,
    steps: u64,
    next_checkpoint: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control,
            steps: 0,
            next_checkpoint: 0,
        }
    }

    /// A fresh count under the same control, for the task of this `number`. Their first checkpoints are
    /// spread by the golden ratio, so many short tasks reach as many as one long task would.
    pub fn branch(&self, number: usize) -> Self {
        Self {
            next_checkpoint: number as u64 * (INTERVAL * 618 / 1000) % INTERVAL,
            ..Self::new(self.control)
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline(always)]
    pub fn count(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// Reports progress and checks the time limit, if enough steps have passed.
    #[inline(always)]
    pub fn poll(&mut self, unit: &'static str, done: u64, total: Option<u64>) -> Result<(), Error> {
        if self.steps < self.next_checkpoint {
            return Ok(());
        }
        self.next_checkpoint = self.steps + INTERVAL;
        self.control.checkpoint(unit, done, total)
    }
}
