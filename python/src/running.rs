//! Runs a solve without the GIL, and stops it when a signal handler raises.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use queenflow::Control;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Too short for a person to notice after Ctrl-C, and too long for other threads to miss the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Pools that no solve is using, each with the process that started it.
///
/// Rayon's global pool would hang in the child of a `fork`, which has none of its threads. With a
/// pool to itself, a short solve also never waits behind another thread's long one.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// Runs `work` on a thread pool, while this thread waits and runs Python's signal handlers.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(Control) -> T + Send) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&stop);
    let control = Control::new().cancel_when(move || seen.load(Relaxed));
    let pool = take_pool()?;
    let result = py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(control))));
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(value) => return Some(Ok(value)),
                    Err(RecvTimeoutError::Disconnected) => return None,
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                    stop.store(true, Relaxed);
                    return Some(Err(raised));
                }
            }
        })
    });
    IDLE_POOLS.lock().unwrap().push((std::process::id(), pool));
    result.expect("work that sends nothing has panicked, and the scope passes that on")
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
