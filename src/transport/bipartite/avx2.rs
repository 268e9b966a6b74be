//! The AVX2 form of a group of boards, and all of its `unsafe`.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Group;
use super::lanes::{Bytes, Lanes};

/// Proof that this processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn solve_group(self, group: &mut Group) {
        #[target_feature(enable = "avx2")]
        fn solve(group: &mut Group) {
            group.solve_in::<Vector>();
        }
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { solve(group) }
    }
}

/// Private, and named only by code that an [`Avx2`] has let run.
#[derive(Clone, Copy)]
struct Vector(__m256i);

macro_rules! with_avx2 {
    ($instruction:expr) => {
        // SAFETY: methods of `Vector` run only under an `Avx2`, and touch no memory.
        unsafe { $instruction }
    };
}

impl From<Bytes> for Vector {
    #[inline(always)]
    fn from(bytes: Bytes) -> Self {
        // SAFETY: both types are 32 bytes, valid with any bits.
        Self(unsafe { std::mem::transmute::<Bytes, __m256i>(bytes) })
    }
}

impl From<Vector> for Bytes {
    #[inline(always)]
    fn from(vector: Vector) -> Self {
        // SAFETY: both types are 32 bytes, valid with any bits.
        unsafe { std::mem::transmute::<__m256i, Bytes>(vector.0) }
    }
}

impl Lanes for Vector {
    const FAR: i16 = Bytes::FAR;

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self(with_avx2!(_mm256_set1_epi8(value as i8)))
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_adds_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_sub_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn gap(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_abs_epi8(self.minus(other).0)))
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_min_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn is_below(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_cmpgt_epi8(other.0, self.0)))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_cmpeq_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        Self(with_avx2!(_mm256_blendv_epi8(no.0, yes.0, self.0)))
    }
    #[inline(always)]
    fn any(self) -> bool {
        with_avx2!(_mm256_movemask_epi8(self.0)) != 0
    }
}
