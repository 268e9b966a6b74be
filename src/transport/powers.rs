//! Doubles and powers of two.

/// The least `k` with |`value`| < 2ᵏ; 0 for zero. `value` must be finite.
pub(crate) fn magnitude(value: f64) -> i32 {
    let (mantissa, exponent, _) = num_traits::Float::integer_decode(value);
    let top_bit = mantissa.checked_ilog2();
    top_bit.map_or(0, |bit| i32::from(exponent) + bit as i32 + 1)
}

/// `value` times 2 to any power. It is exact unless the result leaves the range of normal doubles.
#[inline]
pub(crate) fn times_power_of_two(mut value: f64, mut exponent: i32) -> f64 {
    loop {
        let step = exponent.clamp(-1022, 1023);
        value *= f64::from_bits(((step + 1023) as u64) << 52);
        exponent -= step;
        if exponent == 0 {
            return value;
        }
    }
}
