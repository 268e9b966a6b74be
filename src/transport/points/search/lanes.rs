//! Eight doubles at a time, in plain loops that the compiler turns into vector code.

use std::ops::{Add, Mul, Sub};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, operation: impl Fn(f64) -> f64) -> Self {
        self.zip(self, |value, _| operation(value))
    }

    /// A bit for each lane that is below `other`'s.
    #[inline(always)]
    pub fn below(self, other: Self) -> u32 {
        let mut mask = 0;
        for lane in 0..LANES {
            mask |= u32::from(self.0[lane] < other.0[lane]) << lane;
        }
        mask
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f64::$method)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
