//! Runs a solve without the GIL, and stops it when a signal handler raises.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use queenflow::{Control, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Too short for a person to notice after Ctrl-C, and too long for other threads to miss the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Pools that no solve is using, each with the process that started it.
///
/// Rayon's global pool would hang in the child of a `fork`, which has none of its threads. With a
/// pool to itself, a short solve also never waits behind another thread's long one.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// Raised when a signal handler has.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn control(&self) -> Control {
        let stop = self.clone();
        Control::new().cancel_when(move || stop.is_raised())
    }

    pub fn options(&self) -> Options {
        Options::new().control(self.control())
    }
}

/// Runs `work` on a thread pool, while this thread waits and runs Python's signal handlers. If
/// one raises, this waits for the work to notice, since that may borrow.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let mut result = None;
    run_borrowing(py, Box::new(|stop| result = Some(work(stop))))?;
    Ok(result.expect("the work has ended"))
}

/// As [`run`], but after a signal it returns at once, and the work winds down alone. So Ctrl-C
/// does not wait for a step that asks nobody, such as unpacking a workbook.
pub fn run_owned<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let result = Arc::new(Mutex::new(None));
    let slot = Arc::clone(&result);
    run_owning(
        py,
        Box::new(move |stop| *slot.lock().unwrap() = Some(work(stop))),
    )?;
    Ok(result.lock().unwrap().take().expect("the work has ended"))
}

/// Raises `MemoryError` unless the machine has so many bytes to give. Rust would abort instead.
pub fn require_memory(py: Python<'_>, bytes: usize) -> PyResult<()> {
    let memory = py.import("queenflow._memory")?;
    memory.call_method1("require_memory", (bytes,)).map(drop)
}

type Work<'a> = Box<dyn FnOnce(&Stop) + Send + 'a>;
type Ending = Receiver<thread::Result<()>>;

fn run_borrowing(py: Python<'_>, work: Work<'_>) -> PyResult<()> {
    let (pool, stop) = (take_pool()?, Stop::default());
    let (job, ending) = job(work, stop.clone());
    let result = py.detach(|| {
        pool.in_place_scope(|scope| {
            scope.spawn(|_| job());
            wait(ending, &stop)
        })
    });
    give_back(pool);
    result
}

fn run_owning(py: Python<'_>, work: Work<'static>) -> PyResult<()> {
    let (pool, stop) = (take_pool()?, Stop::default());
    let (job, ending) = job(work, stop.clone());
    pool.spawn(job);
    // A pool that is dropped ends its threads once they are done.
    py.detach(|| wait(ending, &stop))?;
    give_back(pool);
    Ok(())
}

fn job(work: Work<'_>, stop: Stop) -> (impl FnOnce() + Send, Ending) {
    let (sender, receiver) = mpsc::channel();
    let job = move || drop(sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&stop)))));
    (job, receiver)
}

fn wait(ending: Ending, stop: &Stop) -> PyResult<()> {
    loop {
        match ending.recv_timeout(SIGNAL_INTERVAL) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(fault)) => panic::resume_unwind(fault),
            Err(RecvTimeoutError::Disconnected) => unreachable!("a job reports however it ends"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            stop.0.store(true, Relaxed);
            return Err(raised);
        }
    }
}

/// Call it with the GIL held, so that no `fork` can happen while the lock is.
fn take_pool() -> PyResult<ThreadPool> {
    while let Some((process, pool)) = IDLE_POOLS.lock().unwrap().pop() {
        if process == std::process::id() {
            return Ok(pool);
        }
        // Dropping it would wake threads that this process does not have.
        std::mem::forget(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    pool.map_err(|error| PyOSError::new_err(error.to_string()))
}

/// As for [`take_pool`], the GIL must be held.
fn give_back(pool: ThreadPool) {
    IDLE_POOLS.lock().unwrap().push((std::process::id(), pool));
}
