//! Runs attempts side by side, with the result that running them in turn would give.
//!
//! Each attempt decides from its own count of steps whether to give up. The first in the list that
//! does not give up wins, whichever finishes first by the clock. A second thread only gives the
//! later attempts a head start.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::base::{Error, parallel};
use crate::mcmf::meter::Meter;

/// Runs the attempt of this number.
type Runner<'a, Prize> = &'a (dyn Fn(usize, &mut Meter<'_>) -> Result<Option<Prize>, Error> + Sync);

/// The result of the first of the `attempts` for which `run` does not return `None`. Two run at a time
/// if `is_paired`. `meter` gains the steps of the winner and of those before it.
pub(super) fn first_result<Prize: Send + Sync>(
    attempts: usize,
    is_paired: bool,
    meter: &mut Meter<'_>,
    run: Runner<'_, Prize>,
) -> Result<Option<Prize>, Error> {
    let is_needless: Vec<_> = (0..attempts).map(|_| AtomicBool::new(false)).collect();
    let results: Vec<_> = (0..attempts).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let lane = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(flag) = is_needless.get(index).filter(|flag| !flag.load(Relaxed)) else {
                return;
            };
            let meter = &mut meter.branch(flag);
            let result = run(index, meter);
            if !matches!(result, Ok(None)) {
                is_needless[index + 1..]
                    .iter()
                    .for_each(|flag| flag.store(true, Relaxed));
            }
            results[index].get_or_init(|| (result, meter.steps()));
        }
    };
    if is_paired {
        parallel::join(&mut { lane }, &mut { lane });
    } else {
        lane();
    }
    for (result, steps) in results.into_iter().map_while(OnceLock::into_inner) {
        meter.count(steps as usize);
        if !matches!(result, Ok(None)) {
            return result;
        }
    }
    Ok(None)
}
