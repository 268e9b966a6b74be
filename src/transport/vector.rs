//! Compiles a kernel twice, with AVX2 and without, and gives it four doubles at a time.
//!
//! Both forms do the same IEEE operations, so no answer depends on the processor. `pulp` would
//! spare the `unsafe` at the same speed, but it brings ten crates, too many for the core.

#![allow(unsafe_code)]

use std::ops::{Add, Div, Mul, Sub};

pub(super) const LANES: usize = 4;
/// The bytes that [`Vector::sums_equal`] takes.
pub(super) const BYTES: usize = 64;

/// A comparison gives a mask: a vector whose lanes have all bits set or none.
pub(super) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Whether most processors of this architecture use it. If not, special cases are not worth
    /// compiling for it.
    const IS_USUAL: bool;

    fn new(lanes: [f64; LANES]) -> Self;
    fn lanes(self) -> [f64; LANES];
    /// Gives `other` if either is NaN, as does `max`.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self;
    fn equal(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// By this mask, `set` or else `clear`.
    fn select(self, set: Self, clear: Self) -> Self;
    /// One bit for each lane of this mask.
    fn bits(self) -> u32;
    /// The least lane, in every lane.
    fn least(self) -> Self;
    fn sqrt(self) -> Self;
    /// One bit for each position where two bytes add up to `sum`. Sums stop at 255.
    fn sums_equal(one: &[u8; BYTES], other: &[u8; BYTES], sum: u8) -> u64;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self::new([value; LANES])
    }

    /// The first lanes of `values`.
    #[inline(always)]
    fn load(values: &[f64]) -> Self {
        Self::new([values[0], values[1], values[2], values[3]])
    }

    #[inline(always)]
    fn store(self, values: &mut [f64]) {
        values[..LANES].copy_from_slice(&self.lanes());
    }

    /// The mask that has these [`bits`](Self::bits). Higher ones are ignored.
    #[inline(always)]
    fn mask(bits: u32) -> Self {
        static MASKS: [[f64; LANES]; 1 << LANES] = {
            let (mut masks, mut position) = ([[0.0; LANES]; 1 << LANES], 0);
            while position < LANES << LANES {
                let (bits, lane) = (position / LANES, position % LANES);
                masks[bits][lane] = mask(bits >> lane & 1 == 1);
                position += 1;
            }
            masks
        };
        Self::new(MASKS[bits as usize % MASKS.len()])
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.and(Self::splat(f64::from_bits(u64::MAX >> 1)))
    }
}

/// Work written once for any [`Vector`]. `run` must be `#[inline(always)]`, so that it is compiled
/// with the vector's instructions.
pub(super) trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `kernel` with the best vectors of this processor.
#[inline]
pub(super) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(test)]
    if FORCE_PORTABLE.get() {
        return run_portable(kernel);
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: both features were detected.
        return unsafe { avx2::run(kernel) };
    }
    run_portable(kernel)
}

#[cfg(test)]
thread_local! {
    static FORCE_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// What `work` gives with this thread's kernels portable, and with the best vectors.
#[cfg(test)]
pub(super) fn in_both_forms<R>(work: impl Fn() -> R) -> [R; 2] {
    [true, false].map(|is_forced| {
        FORCE_PORTABLE.set(is_forced);
        work()
    })
}

#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([f64; LANES]);

#[inline(always)]
const fn mask(is_set: bool) -> f64 {
    f64::from_bits((is_set as u64).wrapping_neg())
}

macro_rules! lane_by_lane {
    ($($name:ident($one:ident, $other:ident) => $lane:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let lane = |$one: f64, $other: f64| $lane;
            let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
            Self([lane(a, e), lane(b, f), lane(c, g), lane(d, h)])
        }
    )*};
}

impl Add for Portable {
    type Output = Self;
    lane_by_lane! { add(x, y) => x + y; }
}

impl Sub for Portable {
    type Output = Self;
    lane_by_lane! { sub(x, y) => x - y; }
}

impl Mul for Portable {
    type Output = Self;
    lane_by_lane! { mul(x, y) => x * y; }
}

impl Div for Portable {
    type Output = Self;
    lane_by_lane! { div(x, y) => x / y; }
}

impl Vector for Portable {
    const IS_USUAL: bool = !cfg!(target_arch = "x86_64");

    lane_by_lane! {
        min(x, y) => if x < y { x } else { y };
        max(x, y) => if x > y { x } else { y };
        less(x, y) => mask(x < y);
        equal(x, y) => mask(x == y);
        and(x, y) => f64::from_bits(x.to_bits() & y.to_bits());
        or(x, y) => f64::from_bits(x.to_bits() | y.to_bits());
    }

    #[inline(always)]
    fn new(lanes: [f64; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [f64; LANES] {
        self.0
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let inverse = Self(self.0.map(|mask| f64::from_bits(!mask.to_bits())));
        self.and(set).or(inverse.and(clear))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.sqrt(), b.sqrt(), c.sqrt(), d.sqrt()])
    }

    #[inline(always)]
    fn sums_equal(one: &[u8; BYTES], other: &[u8; BYTES], sum: u8) -> u64 {
        // This factor moves the last bit of each byte into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags: [u8; BYTES] = std::array::from_fn(|position| {
            u8::from(one[position].saturating_add(other[position]) == sum)
        });
        flags.as_chunks().0.iter().rfold(0, |bits, &flags| {
            bits << 8 | u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56
        })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        let bit = |lane: usize| u32::from(self.0[lane].is_sign_negative()) << lane;
        bit(0) | bit(1) | bit(2) | bit(3)
    }

    #[inline(always)]
    fn least(self) -> Self {
        let [a, b, c, d] = self.0;
        let halves = self.min(Self([c, d, a, b]));
        let [a, b, c, d] = halves.0;
        halves.min(Self([b, a, d, c]))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::ops::{Add, Div, Mul, Sub};

    use super::{BYTES, Kernel, LANES, Vector};

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    /// Private, so that only kernels under [`run`] can use it.
    #[derive(Clone, Copy)]
    struct Avx2(__m256d);

    macro_rules! by_intrinsic {
        ($($name:ident => $intrinsic:expr;)*) => {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: this type is used only under `run`, which has AVX2.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        )*};
    }

    impl Add for Avx2 {
        type Output = Self;
        by_intrinsic! { add => _mm256_add_pd; }
    }

    impl Sub for Avx2 {
        type Output = Self;
        by_intrinsic! { sub => _mm256_sub_pd; }
    }

    impl Mul for Avx2 {
        type Output = Self;
        by_intrinsic! { mul => _mm256_mul_pd; }
    }

    impl Div for Avx2 {
        type Output = Self;
        by_intrinsic! { div => _mm256_div_pd; }
    }

    impl Vector for Avx2 {
        const IS_USUAL: bool = true;

        by_intrinsic! {
            min => _mm256_min_pd;
            max => _mm256_max_pd;
            less => _mm256_cmp_pd::<_CMP_LT_OQ>;
            equal => _mm256_cmp_pd::<_CMP_EQ_OQ>;
            and => _mm256_and_pd;
            or => _mm256_or_pd;
        }

        #[inline(always)]
        fn new(lanes: [f64; LANES]) -> Self {
            // SAFETY: both types are four doubles.
            Self(unsafe { std::mem::transmute::<[f64; LANES], __m256d>(lanes) })
        }

        #[inline(always)]
        fn lanes(self) -> [f64; LANES] {
            // SAFETY: both types are four doubles.
            unsafe { std::mem::transmute::<__m256d, [f64; LANES]>(self.0) }
        }

        #[inline(always)]
        fn select(self, set: Self, clear: Self) -> Self {
            // SAFETY: this type is used only under `run`, which has AVX2.
            Self(unsafe { _mm256_blendv_pd(clear.0, set.0, self.0) })
        }

        #[inline(always)]
        fn sqrt(self) -> Self {
            // SAFETY: this type is used only under `run`, which has AVX2.
            Self(unsafe { _mm256_sqrt_pd(self.0) })
        }

        #[inline(always)]
        fn sums_equal(one: &[u8; BYTES], other: &[u8; BYTES], sum: u8) -> u64 {
            // SAFETY: both types are 64 bytes, and this type is used only under `run`.
            unsafe {
                let one = std::mem::transmute::<[u8; BYTES], [__m256i; 2]>(*one);
                let other = std::mem::transmute::<[u8; BYTES], [__m256i; 2]>(*other);
                let mut bits = 0;
                for half in 0..2 {
                    let sums = _mm256_adds_epu8(one[half], other[half]);
                    let flags = _mm256_cmpeq_epi8(sums, _mm256_set1_epi8(sum as i8));
                    bits |= u64::from(_mm256_movemask_epi8(flags) as u32) << (32 * half);
                }
                bits
            }
        }

        #[inline(always)]
        fn bits(self) -> u32 {
            // SAFETY: this type is used only under `run`, which has AVX2.
            unsafe { _mm256_movemask_pd(self.0) as u32 }
        }

        #[inline(always)]
        fn least(self) -> Self {
            // SAFETY: this type is used only under `run`, which has AVX2.
            unsafe {
                let halves = _mm256_min_pd(self.0, _mm256_permute2f128_pd::<1>(self.0, self.0));
                Self(_mm256_min_pd(halves, _mm256_permute_pd::<0b0101>(halves)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::in_both_forms;
    use crate::transport::dense::{CostMatrix, MatrixTask};

    #[test]
    fn portable_vectors_give_the_same_answers() {
        let mut rng = fastrand::Rng::with_seed(0);
        // Below the size at which other threads, which would not be forced, take part.
        let (fine, whole) = (1 << 30, 1.0);
        for (rows, columns, digits, divisor) in [
            (5, 7, fine, 7.0),
            (13, 13, 3, 7.0),
            (70, 70, 40, whole),
            (270, 270, fine, 7.0),
            (300, 41, 9, 7.0),
            (1700, 41, fine, 7.0),
        ] {
            let costs = (0..rows * columns).map(|_| f64::from(rng.u32(..digits)) / divisor);
            let costs = Vec::from_iter(costs);
            let matrix = CostMatrix::row_major(&costs, rows, columns).unwrap();
            let matrix = matrix.with_potentials(true);
            let (supplies, demands) = (vec![columns as u64; rows], vec![rows as u64; columns]);
            for task in [
                MatrixTask::Assign,
                MatrixTask::TransportUnits(&supplies, &demands),
            ] {
                let [portable, best] = in_both_forms(|| matrix.solve(task).unwrap());
                assert_eq!(portable, best);
            }
        }
    }
}
