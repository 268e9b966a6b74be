//! The vector loops of a scan.

use super::{GROUPS, lower};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::entries::{Entry, load};
use crate::transport::vector::{Kernel, LANES, Vector};

/// Writes each estimate less its price, and the minimum of each group.
pub(super) struct Reduce<'a, T> {
    pub costs: &'a Costs<'a>,
    pub entries: &'a [T],
    pub step: usize,
    pub prices: &'a [f64],
    pub values: &'a mut [f64],
    pub minima: &'a mut [f64; GROUPS],
}

impl<T: Entry> Kernel for Reduce<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (factor, cap) = (V::splat(self.costs.factor), V::splat(self.costs.cap));
        let step = self.step;
        let mut minima = [V::splat(f64::INFINITY); GROUPS / LANES];
        let (values, last_values) = self.values.as_chunks_mut::<GROUPS>();
        let (prices, last_prices) = self.prices.as_chunks::<GROUPS>();
        let done = values.len() * GROUPS;
        if step == 1 {
            let entries = self.entries.as_chunks::<GROUPS>().0;
            for ((values, prices), entries) in values.iter_mut().zip(prices).zip(entries) {
                for (part, minimum) in minima.iter_mut().enumerate() {
                    let at = part * LANES;
                    let cost = (load::<V, T>(&entries[at..]) * factor).min(cap);
                    let value = cost - V::load(&prices[at..]);
                    value.store(&mut values[at..]);
                    *minimum = minimum.min(value);
                }
            }
        } else {
            for (chunk, (values, prices)) in values.iter_mut().zip(prices).enumerate() {
                for (part, minimum) in minima.iter_mut().enumerate() {
                    let at = part * LANES;
                    let entries = &self.entries[(chunk * GROUPS + at) * step..];
                    let entries = [0, step, 2 * step, 3 * step].map(|position| entries[position]);
                    let cost = (load::<V, T>(&entries) * factor).min(cap);
                    let value = cost - V::load(&prices[at..]);
                    value.store(&mut values[at..]);
                    *minimum = minimum.min(value);
                }
            }
        }
        for (part, minimum) in minima.iter().enumerate() {
            minimum.store(&mut self.minima[part * LANES..]);
        }
        let last = last_values.iter_mut().zip(last_prices).zip(self.minima);
        for (position, ((value, price), minimum)) in (done..).zip(last) {
            let entry = self.entries[position * step].nearest_double();
            *value = self.costs.estimate_of(entry) - price;
            *minimum = lower(*value, *minimum);
        }
    }
}

/// A value with at least `2 * depth - 1` others at or below it, and usually about `4 * depth`:
/// each lane gives its minimum of rank `depth`, and the second least of those is taken.
pub(super) struct Threshold<'a> {
    pub minima: &'a [f64; GROUPS],
    pub depth: usize,
}

impl Kernel for Threshold<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector>(self) -> f64 {
        let mut lowest = [V::splat(f64::INFINITY); 5];
        for minima in self.minima.as_chunks::<LANES>().0 {
            let mut rest = V::new(*minima);
            for low in &mut lowest {
                (*low, rest) = (rest.min(*low), rest.max(*low));
            }
        }
        let [a, b, c, d] = lowest[self.depth - 1].lanes();
        let higher = |one: f64, other: f64| if one > other { one } else { other };
        lower(
            higher(lower(a, b), lower(c, d)),
            lower(higher(a, b), higher(c, d)),
        )
    }
}

/// Lists the positions of the values below the threshold, or with `TIES` of those on it.
pub(super) struct Pick<'a, const TIES: bool> {
    pub values: &'a [f64],
    pub threshold: f64,
    pub first_group: usize,
    /// It may stop once the list is this long.
    pub enough: usize,
    pub picked: &'a mut Vec<u32>,
}

impl<const TIES: bool> Kernel for Pick<'_, TIES> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let threshold = V::splat(self.threshold);
        let chunks = self.values.as_chunks::<GROUPS>().0;
        let mut count = self.picked.len();
        for part in [self.first_group..chunks.len(), 0..self.first_group] {
            for chunk in part {
                let mut hits = 0;
                for part in 0..GROUPS / LANES {
                    let values = V::load(&chunks[chunk][part * LANES..]);
                    let hit = if TIES {
                        values.equal(threshold)
                    } else {
                        values.less(threshold)
                    };
                    hits |= hit.bits() << (part * LANES);
                }
                if self.picked.len() < count + GROUPS {
                    self.picked.resize(count + 2 * GROUPS, 0);
                }
                // Two positions are written whether or not there are hits, which spares the branches.
                let mut positions = self.picked[count..count + GROUPS]
                    .as_chunks_mut::<2>()
                    .0
                    .iter_mut();
                count += hits.count_ones() as usize;
                for pair in &mut positions {
                    for position in pair {
                        *position = (chunk * GROUPS) as u32 + hits.trailing_zeros();
                        hits &= hits.wrapping_sub(1);
                    }
                    if hits == 0 {
                        break;
                    }
                }
                if TIES && count >= self.enough {
                    return self.picked.truncate(count);
                }
            }
        }
        self.picked.truncate(count);
    }
}
