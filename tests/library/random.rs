//! Doubles of the kinds that break other solvers, and their true values.

use fastrand::Rng;
use num_bigint::BigInt;
use num_traits::Float;
use queenflow::Exact;

pub const KINDS: u64 = 8;

pub fn cost(rng: &mut Rng, kind: u64) -> f64 {
    let unit = rng.f64();
    let choices = match kind % KINDS {
        0 => [unit, unit * 1e3, -unit],
        1 => [unit * 2e-16, unit * 1e3, 1.0],
        2 => [(-600.0 * unit).exp(); 3],
        3 => [f64::MAX, unit, -unit],
        4 => [i64::MAX as f64, -unit, unit * 1e-9],
        5 => [1e30 * f64::from(rng.i32(-1..3)), unit * 1e-300, 5e-324],
        6 => [0.1 * f64::from(rng.i32(-3..8)); 3],
        _ => [f64::from_bits(rng.u64(..) & !(1 << 52)); 3],
    };
    choices[rng.usize(..3)]
}

/// The double as a count of 2⁻¹⁰⁷⁵.
pub fn count(value: f64) -> BigInt {
    let (mantissa, exponent, sign) = value.integer_decode();
    (BigInt::from(mantissa) * sign) << (exponent + 1075)
}

/// The same, from the number's digits.
pub fn count_of(value: &Exact) -> BigInt {
    let text = value.to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let digits: BigInt = format!("{whole}{fraction}").parse().unwrap();
    let (scaled, divisor) = (digits << 1075, BigInt::from(10).pow(fraction.len() as u32));
    assert_eq!(&scaled % &divisor, BigInt::ZERO);
    scaled / divisor
}
