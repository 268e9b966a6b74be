//! The first pass over a matrix: it finds the range of the numbers, and any that are no costs.

use std::ops::Range;

use super::entries::{Entries, Entry, Values, load, with_values};
use super::passes::in_blocks;
use crate::base::{Control, Error};
use crate::transport::powers::magnitude;
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

/// The sizes of the entries that are finite and not zero.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// Infinite if there is no such entry.
    pub smallest: f64,
    pub largest: f64,
    /// The worst entry of all, with its sign turned for maximising.
    pub top: f64,
}

impl Sizes {
    const NONE: Self = Self {
        smallest: f64::INFINITY,
        largest: 0.0,
        top: f64::NEG_INFINITY,
    };

    /// Fails on NaN, and on the infinity that would be better than any number.
    pub fn survey(entries: &Entries<'_>, maximize: bool, control: &Control) -> Result<Self, Error> {
        let sign = if maximize { -1.0 } else { 1.0 };
        let found = Self::except(f64::INFINITY, entries, sign, control)?;
        found.ok_or_else(|| first_fault(entries, sign))
    }

    /// If the largest size is that of a cost that many pairs share, a "big M", the sizes of the rest.
    pub fn below_big_m(
        self,
        entries: &Entries<'_>,
        maximize: bool,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        const PROBES: usize = 32;
        let sign = if maximize { -1.0 } else { 1.0 };
        let count = entries.rows * entries.columns;
        // Long integers may differ where their doubles do not.
        let is_blurred = matches!(entries.values, Values::I64(_))
            && magnitude(self.largest) > f64::MANTISSA_DIGITS as i32;
        if is_blurred
            || self.largest < self.smallest * (entries.rows + entries.columns) as f64
            || count == 0
        {
            return Ok(None);
        }
        let positions = (0..count).step_by(count / PROBES + 1);
        let probes = with_values!(entries.values, values => {
            positions.filter(|&position| values[position].nearest_double() * sign == self.largest).count()
        });
        if probes < 2 {
            return Ok(None);
        }
        let rest = Self::except(self.largest, entries, sign, control)?;
        Ok(rest.filter(|rest| rest.largest < self.largest))
    }

    /// Leaves the cost `ignored` out of the largest size. `None` if an entry is no cost.
    fn except(
        ignored: f64,
        entries: &Entries<'_>,
        sign: f64,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let work = |positions: Range<usize>| {
            with_values!(entries.values, values => dispatch(Survey {
                values: &values[positions],
                sign,
                ignored,
            }))
        };
        let mut found = Some(Self::NONE);
        for sizes in in_blocks(entries.rows * entries.columns, 1, control, &work)? {
            found = found.zip(sizes).map(|(one, other)| one.with(other));
        }
        Ok(found)
    }

    fn with(self, other: Self) -> Self {
        Self {
            smallest: self.smallest.min(other.smallest),
            largest: self.largest.max(other.largest),
            top: self.top.max(other.top),
        }
    }
}

#[cold]
fn first_fault(entries: &Entries<'_>, sign: f64) -> Error {
    let mut faults = (0..entries.rows * entries.columns).filter_map(|position| {
        let (row, column) = (position / entries.columns, position % entries.columns);
        let value = entries.nearest_double(row, column);
        if value.is_nan() {
            Some(format!("the cost at row {row}, column {column} is NaN"))
        } else if value * sign == f64::NEG_INFINITY {
            Some(format!(
                "the cost at row {row}, column {column} is {value}, but only {} forbids a pair",
                -value
            ))
        } else {
            None
        }
    });
    Error::invalid(faults.next().unwrap_or_else(|| "a cost is NaN".to_owned()))
}

struct Survey<'a, T> {
    values: &'a [T],
    sign: f64,
    ignored: f64,
}

/// [`Sizes`] lane by lane.
#[derive(Clone, Copy)]
struct Tally<V> {
    smallest: V,
    largest: V,
    top: V,
    is_valid: V,
    ignored: V,
}

impl<V: Vector> Tally<V> {
    #[inline(always)]
    fn take(&mut self, costs: V) {
        let zero = V::splat(0.0);
        let size = costs.abs();
        self.is_valid = self.is_valid.and(V::splat(f64::NEG_INFINITY).less(costs));
        self.top = costs.max(self.top);
        // A set mask is a NaN, which `min` and `max` pass over.
        self.smallest = size.or(size.equal(zero)).min(self.smallest);
        self.largest = size.or(costs.equal(self.ignored)).max(self.largest);
    }
}

impl<T: Entry> Kernel for Survey<'_, T> {
    type Output = Option<Sizes>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Sizes> {
        let (sign, zero) = (V::splat(self.sign), V::splat(0.0));
        // Two tallies hide the latency of each.
        let mut tallies = [Tally {
            smallest: V::splat(f64::INFINITY),
            largest: zero,
            top: V::splat(f64::NEG_INFINITY),
            is_valid: zero.equal(zero),
            ignored: V::splat(self.ignored),
        }; 2];
        let (pairs, rest) = self.values.as_chunks::<{ 2 * LANES }>();
        for pair in pairs {
            tallies[0].take(load::<V, T>(pair) * sign);
            tallies[1].take(load::<V, T>(&pair[LANES..]) * sign);
        }
        for value in rest {
            tallies[0].take(V::splat(value.nearest_double()) * sign);
        }
        let [one, other] = tallies;
        let sizes = Sizes {
            smallest: one.smallest.min(other.smallest).least().lanes()[0],
            largest: (zero - one.largest.max(other.largest)).least().lanes()[0].abs(),
            top: -(zero - one.top.max(other.top)).least().lanes()[0],
        };
        (one.is_valid.and(other.is_valid).bits() == (1 << LANES) - 1).then_some(sizes)
    }
}
