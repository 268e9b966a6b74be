//! A double or an integer taken apart, with no allocation.

/// The number `mantissa · 2^exponent`. The mantissa is odd, or both are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Binary {
    pub(crate) mantissa: i128,
    pub(crate) exponent: i32,
}

impl Binary {
    #[inline]
    pub(crate) fn new(mantissa: i128, exponent: i32) -> Self {
        if mantissa == 0 {
            return Self {
                mantissa,
                exponent: 0,
            };
        }
        let zeros = mantissa.trailing_zeros();
        Self {
            mantissa: mantissa >> zeros,
            exponent: exponent + zeros as i32,
        }
    }

    /// `None` for NaN and the infinities.
    #[inline]
    pub(crate) fn from_f64(value: f64) -> Option<Self> {
        let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
        let mantissa = i128::from(mantissa as i64 * i64::from(sign));
        value
            .is_finite()
            .then(|| Self::new(mantissa, exponent.into()))
    }

    /// The exponent of the lowest set bit; `None` for 0.
    #[inline]
    pub(crate) fn lowest_bit(self) -> Option<i32> {
        (self.mantissa != 0).then_some(self.exponent)
    }

    /// The number as a count of `2^unit`, if that is whole and below `2^bits` in size, where
    /// `bits` is at most 127.
    pub(crate) fn in_units(self, unit: i32, bits: u32) -> Option<i128> {
        let Some(highest) = self.mantissa.unsigned_abs().checked_ilog2() else {
            return Some(0);
        };
        let shift = u32::try_from(self.exponent - unit).ok()?;
        (highest + shift < bits).then(|| self.mantissa << shift)
    }
}
