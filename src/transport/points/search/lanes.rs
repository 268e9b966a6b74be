//! Eight doubles at a time: two vectors, which hide each other's latency.

use std::ops::{Add, Div, Mul, Sub};

use crate::transport::vector::{self, Vector};

pub(super) const LANES: usize = 2 * vector::LANES;

/// The lanes in memory, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Stored(pub [f64; LANES]);

#[derive(Clone, Copy)]
pub(super) struct Lanes<V>(V, V);

macro_rules! on_both_halves {
    ($visibility:vis $method:ident($($other:ident)?)) => {
        #[inline(always)]
        $visibility fn $method(self $(, $other: Self)?) -> Self {
            Self(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
        }
    };
}

impl<V: Vector> Lanes<V> {
    on_both_halves!(pub abs());
    on_both_halves!(pub sqrt());
    on_both_halves!(pub min(other));
    on_both_halves!(pub max(other));

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self(V::splat(value), V::splat(value))
    }

    #[inline(always)]
    pub fn load(&Stored([a, b, c, d, e, f, g, h]): &Stored) -> Self {
        Self(V::new([a, b, c, d]), V::new([e, f, g, h]))
    }

    #[inline(always)]
    pub fn store(self) -> Stored {
        let ([a, b, c, d], [e, f, g, h]) = (self.0.lanes(), self.1.lanes());
        Stored([a, b, c, d, e, f, g, h])
    }

    /// A bit for each lane that is below `other`'s.
    #[inline(always)]
    pub fn below(self, other: Self) -> u32 {
        self.0.less(other.0).bits() | self.1.less(other.1).bits() << vector::LANES
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident),*) => {$(
        impl<V: Vector> $name for Lanes<V> {
            type Output = Self;
            on_both_halves!($method(other));
        }
    )*};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div);
