//! Shares work among the threads of the current rayon pool.
//!
//! Each use of a parallel iterator compiles to thousands of lines, so all go through the one here.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Error;

/// The results of `work` for `0..count`, in order. No task starts once one has failed. Unless
/// `is_shared`, all run on this thread.
pub(crate) fn map<R: Send>(
    count: usize,
    is_shared: bool,
    work: &(dyn Fn(usize) -> Result<R, Error> + Sync),
) -> Result<Vec<R>, Error> {
    let mut slots = Vec::new();
    slots.resize_with(count, || Mutex::new(None));
    for_each(count, is_shared, &|task| {
        let result = work(task)?;
        *slots[task].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        Ok(())
    })?;
    let mut results = Vec::with_capacity(count);
    for slot in slots {
        results.extend(slot.into_inner().unwrap_or_else(PoisonError::into_inner));
    }
    Ok(results)
}

/// As [`map`], for work with no result.
pub(crate) fn for_each(
    count: usize,
    is_shared: bool,
    work: &(dyn Fn(usize) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    if is_shared {
        (0..count).into_par_iter().try_for_each(work)
    } else {
        (0..count).try_for_each(work)
    }
}

/// Runs both, side by side if a thread is free.
pub(crate) fn join(one: &mut (dyn FnMut() + Send), other: &mut (dyn FnMut() + Send)) {
    rayon::join(one, other);
}
