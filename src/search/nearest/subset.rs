//! The dearest set of diagonals that a solution could use.
//!
//! A solution's diagonals in one direction are all different, and their numbers have a known sum,
//! since its rows and its columns do. Heeding that sum matters. With 16 queens on the main diagonal,
//! a bound without it sends seven and a half to each side, for 64 moves where whole queens need 72.

use std::ops::Range;

use crate::search::ones;

/// Far below any total of values, and far from overflow.
const IMPOSSIBLE: i32 = i32::MIN / 2;

/// A knapsack table, kept between calls to save allocation.
#[derive(Default)]
pub(super) struct Subsets {
    /// One for each number of candidates seen and each number taken.
    states: Vec<State>,
    totals: Vec<i32>,
}

/// The sums that can still lead to the goal, and where the best total for each is stored.
#[derive(Clone, Default)]
struct State {
    sums: Range<usize>,
    offset: usize,
}

impl Subsets {
    /// Among the sets of `count` positions from the mask `candidates` that add up to `sum`, one with
    /// the largest total of `values`. O(`count`⁴) for about twice as many candidates.
    pub(super) fn dearest(
        &mut self,
        candidates: u64,
        values: &[i32],
        count: usize,
        sum: usize,
    ) -> Option<u64> {
        let available = candidates.count_ones() as usize;
        let spare = available.checked_sub(count)?;
        // `lowest[k]` is the sum of the first k candidates.
        let mut lowest = [0; 65];
        for (index, position) in ones(candidates).enumerate() {
            lowest[index + 1] = lowest[index] + position;
        }
        let run = |first: usize, len: usize| lowest[first + len] - lowest[first];
        if !(run(0, count)..=run(spare, count)).contains(&sum) {
            return None;
        }
        let index = |skipped: usize, taken: usize| skipped * (count + 1) + taken;
        self.states.clear();
        self.totals.clear();
        for skipped in 0..=spare {
            for taken in 0..=count {
                let (seen, missing) = (skipped + taken, count - taken);
                let least =
                    run(0, taken).max(sum.saturating_sub(run(available - missing, missing)));
                let end =
                    (run(skipped, taken) + 1).min((sum + 1).saturating_sub(run(seen, missing)));
                let state = State {
                    sums: least..end.max(least),
                    offset: self.totals.len(),
                };
                self.totals.resize(
                    state.offset + state.sums.len(),
                    if seen == 0 { 0 } else { IMPOSSIBLE },
                );
                if skipped > 0 {
                    self.improve(&state, index(skipped - 1, taken), 0, 0);
                }
                if taken > 0 {
                    let position = run(seen - 1, 1);
                    self.improve(
                        &state,
                        index(skipped, taken - 1),
                        position,
                        values[position],
                    );
                }
                self.states.push(state);
            }
        }

        let (mut skipped, mut taken, mut sum, mut chosen) = (spare, count, sum, 0);
        self.total(index(skipped, taken), sum)
            .filter(|&total| total > IMPOSSIBLE / 2)?;
        while taken > 0 {
            if skipped > 0
                && self.total(index(skipped - 1, taken), sum)
                    == self.total(index(skipped, taken), sum)
            {
                skipped -= 1;
            } else {
                taken -= 1;
                let position = run(skipped + taken, 1);
                sum -= position;
                chosen |= 1 << position;
            }
        }
        Some(chosen)
    }

    /// Offers `state` each set of the state `source`, grown by `position` and its `value`.
    #[inline(always)]
    fn improve(&mut self, state: &State, source: usize, position: usize, value: i32) {
        let source = &self.states[source];
        let first = state.sums.start.max(source.sums.start + position);
        let end = state.sums.end.min(source.sums.end + position);
        if first < end {
            let (old, new) = self.totals.split_at_mut(state.offset);
            let old = &old[source.offset + first - position - source.sums.start..];
            for (new, old) in new[first - state.sums.start..end - state.sums.start]
                .iter_mut()
                .zip(old)
            {
                *new = (*new).max(old + value);
            }
        }
    }

    fn total(&self, state: usize, sum: usize) -> Option<i32> {
        let State { sums, offset } = &self.states[state];
        sums.contains(&sum)
            .then(|| self.totals[offset + sum - sums.start])
    }
}
