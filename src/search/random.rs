//! The random numbers behind seeded results.

/// SplitMix64. A seed promises the same result on every platform and in every release, which no
/// dependency's stream does, so this arithmetic must never change.
pub(crate) struct Random(u64);

impl Random {
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

    pub(crate) fn new(seed: u64) -> Self {
        // Mixed first, so that seeds a stride apart do not share a stream.
        Self(mix(seed))
    }

    /// A number in `0..bound`, uniform to within 2⁻⁶⁴.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(Self::STRIDE);
        ((u128::from(mix(self.0)) * bound as u128) >> 64) as usize
    }
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
