//! Counts an engine's work, so that the clock is read rarely and never decides anything.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::{Control, Error};

/// About a millisecond of work.
const INTERVAL: u64 = 1 << 18;

/// A count of elementary steps, such as looking at an arc.
pub(crate) struct Meter<'a> {
    control: &'a Control,
    steps: u64,
    next_checkpoint: u64,
    /// Set by another thread once the result is no longer wanted.
    is_needless: Option<&'a AtomicBool>,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control,
            steps: 0,
            next_checkpoint: 0,
            is_needless: None,
        }
    }

    /// A fresh count under the same control, whose work is cancelled once `is_needless` is set.
    pub fn branch<'b>(&'b self, is_needless: &'b AtomicBool) -> Meter<'b> {
        Meter {
            is_needless: Some(is_needless),
            ..Meter::new(self.control)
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
        if (self.is_needless).is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Error::Cancelled);
        }
        self.control.checkpoint(unit, done, total)
    }
}
