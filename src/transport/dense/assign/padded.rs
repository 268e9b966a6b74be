//! Copies a small matrix's estimates into rows of whole vectors.

use crate::transport::dense::costs::Costs;
use crate::transport::dense::entries::{Entry, load, with_values};
use crate::transport::powers::times_power_of_two;
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

/// Rows start `width` doubles apart, and each one's last estimate fills its last vector. Returns
/// false if one is NaN or too low, which only [unsurveyed](Costs::unsurveyed) ones can be.
pub(super) fn copy(costs: &Costs<'_>, padded: &mut [f64], width: usize) -> bool {
    with_values!(costs.entries.values, entries => dispatch(Estimate {
        costs,
        entries,
        padded,
        width,
    }))
}

struct Estimate<'a, T> {
    costs: &'a Costs<'a>,
    entries: &'a [T],
    padded: &'a mut [f64],
    width: usize,
}

impl<T: Entry> Kernel for Estimate<'_, T> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let (costs, step) = (self.costs, self.costs.entries.column_step);
        let (factor, cap) = (V::splat(costs.factor), V::splat(costs.cap));
        let floor = V::splat(-times_power_of_two(1.0, costs.highest_bit - costs.shrink));
        let (last, mut is_fit) = (costs.columns - 1, V::mask(u32::MAX));
        let whole = if step == 1 { costs.columns / LANES } else { 0 };
        let mut estimate = |entries: V| {
            // In this order, `min` keeps a NaN.
            let estimates = cap.min(entries * factor);
            is_fit = is_fit.and(floor.less(estimates));
            estimates.lanes()
        };
        for row in 0..costs.rows {
            let entries = &self.entries[costs.entries.position(row, 0)..][..=last * step];
            let padded = &mut self.padded[row * self.width..][..=last | (LANES - 1)];
            let (first, rest) = padded.as_chunks_mut::<LANES>().0.split_at_mut(whole);
            for (estimates, entries) in first.iter_mut().zip(entries.as_chunks::<LANES>().0) {
                *estimates = estimate(load::<V, T>(entries));
            }
            for (at, estimates) in (whole..).zip(rest) {
                let entry = |lane: usize| entries[last.min(at * LANES + lane) * step];
                *estimates = estimate(load::<V, T>(&[entry(0), entry(1), entry(2), entry(3)]));
            }
        }
        is_fit.bits() == (1 << LANES) - 1
    }
}
