//! A number for each of several boards, so that one instruction works on them all.

/// Small integers side by side. A mask has all bits set in the lanes where it holds.
pub(super) trait Lanes: Copy {
    /// Larger than any label.
    const FAR: i16;

    /// `value` in every lane; it must fit.
    fn splat(value: i16) -> Self;
    /// Saturates, so that [`FAR`](Self::FAR) plus a cost stays far.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The absolute difference.
    fn gap(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn is_below(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// For a mask: `yes` where it holds, `no` elsewhere.
    fn choose(self, yes: Self, no: Self) -> Self;
    /// For a mask: whether it holds in any lane.
    fn any(self) -> bool;
}

/// One board. The compiler then vectorises along the targets instead.
impl Lanes for i16 {
    const FAR: i16 = i16::MAX;

    #[inline(always)]
    fn splat(value: i16) -> Self {
        value
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn gap(self, other: Self) -> Self {
        (self - other).abs()
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn is_below(self, other: Self) -> Self {
        -Self::from(self < other)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        -Self::from(self == other)
    }
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        if self < 0 { yes } else { no }
    }
    #[inline(always)]
    fn any(self) -> bool {
        self < 0
    }
}

/// The number of boards in [`Bytes`].
pub(super) const WIDTH: usize = 32;

/// A byte for each of [`WIDTH`] boards: the portable twin of the AVX2 lanes.
pub(super) type Bytes = [i8; WIDTH];

/// Not inlined by force, so that its loop is turned into vector code once, and not at every use.
#[inline]
fn zip(mut one: Bytes, other: Bytes, operation: impl Fn(i8, i8) -> i8) -> Bytes {
    for lane in 0..WIDTH {
        one[lane] = operation(one[lane], other[lane]);
    }
    one
}

impl Lanes for Bytes {
    const FAR: i16 = i8::MAX as i16;

    #[inline(always)]
    fn splat(value: i16) -> Self {
        [value as i8; WIDTH]
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        zip(self, other, i8::saturating_add)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        zip(self, other, |one, other| one - other)
    }
    #[inline(always)]
    fn gap(self, other: Self) -> Self {
        zip(self, other, |one, other| (one - other).abs())
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        zip(self, other, i8::min)
    }
    #[inline(always)]
    fn is_below(self, other: Self) -> Self {
        zip(self, other, |one, other| -i8::from(one < other))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        zip(self, other, |one, other| -i8::from(one == other))
    }
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        let set = zip(self, yes, |mask, yes| mask & yes);
        let clear = zip(self, no, |mask, no| !mask & no);
        zip(set, clear, |set, clear| set | clear)
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.iter().fold(0, |found, lane| found | lane) != 0
    }
}
