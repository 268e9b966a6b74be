//! Work that the threads of one solve share, such as a pass over all arcs.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::width::Integer;

/// The arcs that one thread takes at a time. Unit tests lower it, to have several blocks at all.
const BLOCK: usize = if cfg!(test) { 50 } else { 1 << 14 };
/// A pass over fewer arcs takes no longer than waking a thread: about 0.1 ms.
const LEAST_SHARED: usize = 6 * BLOCK;
/// Each lane has tables of its own, so more than this would cost more than they save.
const MOST_LANES: usize = 4;
/// A thread with nothing to do looks so often for more, about a millisecond, before it sleeps.
const LOOKS: usize = 3000;

type Task<'a> = &'a (dyn Fn(usize) + Sync);

pub(super) fn lock<Value>(slot: &Mutex<Value>) -> MutexGuard<'_, Value> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps this thread awake for the next loop, which often follows soon. That saves up to 5% of a
/// solve of 100,000 arcs. Any job of the pool ends the wait.
fn linger(caller: Option<usize>) {
    // A caller within the pool may take this job too, and has better things to do.
    if rayon::current_thread_index() == caller {
        return;
    }
    for _ in 0..LOOKS {
        if rayon::yield_now() != Some(rayon::Yield::Idle) {
            return;
        }
        std::thread::yield_now();
    }
}

/// Starts the tasks in order, each on the next thread that is free.
///
/// The caller is one of the threads. In `base::parallel` it sleeps meanwhile, and two wakings for
/// each of these short loops cost more than the second thread gains.
fn share(count: usize, is_shared: bool, work: Task<'_>) {
    if !is_shared || count < 2 {
        return (0..count).for_each(work);
    }
    // The first task is the caller's, whose cache and freed memory it then has.
    let (next, finished) = (AtomicUsize::new(1), AtomicUsize::new(1));
    let take_tasks = || {
        let tasks = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for task in tasks.take_while(|&task| task < count) {
            work(task);
            finished.fetch_add(1, Relaxed);
        }
    };
    let caller = rayon::current_thread_index();
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(count) {
            scope.spawn(|_| {
                take_tasks();
                rayon::spawn(move || linger(caller));
            });
        }
        work(0);
        take_tasks();
        for _ in (0..LOOKS).take_while(|_| finished.load(Relaxed) < count) {
            std::thread::yield_now();
        }
    });
}

/// The results of `work` for `0..count`, in order. `start` is given a function that runs one task.
fn gathered<Found: Send>(
    count: usize,
    work: &(dyn Fn(usize) -> Found + Sync),
    start: &dyn Fn(Task<'_>),
) -> Vec<Found> {
    let mut slots = Vec::new();
    slots.resize_with(count, || Mutex::new(None));
    start(&|task| *lock(&slots[task]) = Some(work(task)));
    let mut results = Vec::with_capacity(count);
    for slot in &slots {
        results.extend(lock(slot).take());
    }
    results
}

/// The results of `work` for each of the `turns`, which say in what order the tasks start.
pub(super) fn in_turns<Found: Send>(
    turns: &[u32],
    work: &(dyn Fn(usize) -> Found + Sync),
) -> Vec<Found> {
    gathered(turns.len(), work, &|run| {
        share(turns.len(), true, &|turn| run(turns[turn] as usize));
    })
}

/// What `work` makes of each of the `parts`, in order.
pub(super) fn consume<Part: Send, Found: Send>(
    parts: Vec<Part>,
    work: &(dyn Fn(Part) -> Found + Sync),
) -> Vec<Found> {
    let slots: Vec<_> = parts.into_iter().map(Some).map(Mutex::new).collect();
    let work = |task: usize| work(lock(&slots[task]).take().expect("a task runs once"));
    gathered(slots.len(), &work, &|run| {
        share(slots.len(), slots.len() > 1, run)
    })
}

/// What `work` makes of each block of `0..arcs`, in order.
pub(super) fn map<Found: Send>(
    arcs: usize,
    work: &(dyn Fn(Range<usize>) -> Found + Sync),
) -> Vec<Found> {
    let blocks = arcs.div_ceil(BLOCK);
    let work = |block: usize| work(block * BLOCK..arcs.min((block + 1) * BLOCK));
    gathered(blocks, &work, &|run| {
        share(blocks, arcs >= LEAST_SHARED, run)
    })
}

/// Runs both, side by side if they take as long as a pass over `effort` arcs and that pays.
pub(super) fn both(
    effort: usize,
    one: &mut (dyn FnMut() + Send),
    other: &mut (dyn FnMut() + Send),
) {
    let tasks: [Mutex<&mut (dyn FnMut() + Send)>; 2] = [Mutex::new(one), Mutex::new(other)];
    share(2, effort >= LEAST_SHARED, &|task| lock(&tasks[task])());
}

fn lane_count(effort: usize) -> usize {
    if effort < LEAST_SHARED {
        return 1;
    }
    rayon::current_num_threads().min(MOST_LANES)
}

/// Fills some values, given their range.
type Filler<'a, Value> = &'a (dyn Fn(Range<usize>, &mut [Value]) + Sync);

/// A value for each of so many `arcs`, which `work` must write. New memory takes longer to map than to
/// fill, and each thread maps its own range.
pub(super) fn filled<Value: Integer>(arcs: usize, work: Filler<'_, Value>) -> Vec<Value> {
    let (mut values, length) = (
        vec![Value::ZERO; arcs],
        arcs.div_ceil(lane_count(arcs)).max(1),
    );
    let lanes = (0..).step_by(length).zip(values.chunks_mut(length));
    consume(lanes.collect(), &|(start, lane)| {
        work(start..start + lane.len(), lane);
    });
    values
}

/// For work that needs tables of its own, and takes as long as a pass over `effort` arcs: what it makes
/// of one range of `0..count` for each thread. Where the cuts fall must not matter to the caller.
pub(super) fn lanes<Found: Send>(
    count: usize,
    effort: usize,
    work: &(dyn Fn(Range<usize>) -> Found + Sync),
) -> Vec<Found> {
    let lanes = lane_count(effort);
    let work = |lane: usize| work(count * lane / lanes..count * (lane + 1) / lanes);
    gathered(lanes, &work, &|run| share(lanes, lanes > 1, run))
}

/// The results of [`lanes`], joined in order.
pub(super) fn in_lanes<Found: Send>(
    count: usize,
    effort: usize,
    work: &(dyn Fn(Range<usize>) -> Found + Sync),
    join: &dyn Fn(&mut Found, Found),
) -> Found {
    let mut found = lanes(count, effort, work);
    let mut first = found.remove(0);
    found.into_iter().for_each(|next| join(&mut first, next));
    first
}
