//! The time limit, cancelling and progress reports of long work.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::base::Error;

type Observer = dyn Fn(Progress) + Send + Sync;
type Condition = dyn Fn() -> bool + Send + Sync;

/// Stops long work at a time limit or on request, and tells the caller how it is going.
///
/// None of this changes an answer: work either finishes as it always does, or ends in
/// [`Error::TimeLimit`] or [`Error::Cancelled`]. Clones share the deadline.
#[derive(Clone, Default)]
pub struct Control {
    deadline: Option<Instant>,
    observer: Option<Arc<Observer>>,
    is_cancelled: Option<Arc<Condition>>,
}

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, for a person: "pivots", say. The words may change between releases.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, where that is known.
    pub total: Option<u64>,
}

impl Control {
    /// No time limit and no reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        // A limit beyond the clock's range is never reached.
        self.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Calls `observer` often while work goes on, possibly from several threads.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Ends the work in [`Error::Cancelled`] once `condition` is true. It is asked about once a
    /// millisecond, possibly from several threads.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    ///
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let seen = Arc::clone(&stop);
    /// let control = queenflow::Control::new().cancel_when(move || seen.load(Relaxed));
    /// // Later, from any thread:
    /// stop.store(true, Relaxed);
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.is_cancelled = Some(Arc::new(condition));
        self
    }

    /// Reports progress and checks whether to stop. It reads the clock, so hot loops count
    /// their work and call it about once a millisecond.
    pub(crate) fn checkpoint(
        &self,
        unit: &'static str,
        done: u64,
        total: Option<u64>,
    ) -> Result<(), Error> {
        if let Some(observer) = &self.observer {
            observer(Progress { unit, done, total });
        }
        if self.is_cancelled.as_ref().is_some_and(|ask| ask()) {
            return Err(Error::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimeLimit),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Control")
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}
