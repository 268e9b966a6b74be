//! Turns a window of text into one byte for each number and line end, without branches.

pub(super) const LARGEST_WINDOW: usize = 1 << 13;
/// Lets a reader look at a whole case's worth of codes from any position.
const PADDING: usize = 128;

/// A number below 100 is its own code; these are the others.
pub(super) const NEWLINE: u8 = 0x7f;
const ODD: u8 = 0;
const NOTHING: u8 = 0x80;

/// For each set of bytes to drop from a word, the bytes that must move down by 1, then by 2, then
/// by 4 places. In that order no moving byte lands on one that is kept.
static MOVERS: [[u64; 3]; 256] = {
    let mut movers = [[0; 3]; 256];
    let mut index = 0;
    while index < 256 * 8 * 3 {
        let (dropped, byte, stage) = (index / 24, index / 3 % 8, index % 3);
        let distance = (dropped & ((1 << byte) - 1_usize)).count_ones() as usize;
        if dropped >> byte & 1 == 0 && distance >> stage & 1 == 1 {
            movers[dropped][stage] |= 0xff << (8 * (byte - distance % (1 << stage)));
        }
        index += 1;
    }
    movers
};

pub(super) struct Codes([u8; LARGEST_WINDOW + PADDING]);

impl Codes {
    pub(super) fn new() -> Self {
        Self([ODD; LARGEST_WINDOW + PADDING])
    }

    /// The codes, then one that is neither a column nor a line end, then padding.
    pub(super) fn padded(&self) -> &[u8] {
        &self.0
    }

    /// Encodes `window`, which starts and ends with a line end, leaving out the first. Gives the
    /// number of codes.
    pub(super) fn encode(&mut self, window: &[u8]) -> usize {
        let triples = window.iter().zip(&window[1..]).zip(&window[2..]);
        for (code, ((&before, &byte), &after)) in self.0.iter_mut().zip(triples) {
            *code = classify(before, byte, after);
        }
        let count = self.squeeze(window.len() - 2);
        (self.0[count], self.0[count + 1]) = (NEWLINE, ODD);
        count + 1
    }

    /// Drops every [`NOTHING`] from the first `length` codes, eight at a time, and gives the
    /// number left.
    fn squeeze(&mut self, length: usize) -> usize {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        self.0[length..][..8].fill(NOTHING);
        let mut count = 0;
        for start in (0..length).step_by(8) {
            let mut eight = [0; 8];
            eight.copy_from_slice(&self.0[start..start + 8]);
            let word = u64::from_le_bytes(eight);
            let flags = word >> 7 & ONES;
            // Each product gathers the eight flags in its top byte: as bits, and as their sum.
            let dropped = flags.wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let kept = 8 - (flags.wrapping_mul(ONES) >> 56) as usize;
            let mut word = word ^ flags << 7;
            for (stage, movers) in MOVERS[dropped as usize].iter().enumerate() {
                let moving = word & movers;
                word = word ^ moving | moving >> (8 << stage);
            }
            self.0[count..count + 8].copy_from_slice(&word.to_le_bytes());
            count += kept;
        }
        count
    }
}

/// The code for `byte`. A number's lands on its last digit.
#[inline]
fn classify(before: u8, byte: u8, after: u8) -> u8 {
    let [tens, units, next] = [before, byte, after].map(|byte| byte.wrapping_sub(b'0'));
    let pick = |condition: bool, yes: u8, no: u8| if condition { yes } else { no };
    let number = units.wrapping_add(pick(tens < 10, tens.wrapping_mul(10), 0));
    let of_digit = pick(next >= 10, number, pick(tens < 10, ODD, NOTHING));
    let is_gap = (byte == b' ') | (byte == b'\t') | (byte == b',');
    let of_other = pick(byte == b'\n', NEWLINE, pick(is_gap, NOTHING, ODD));
    pick(units < 10, of_digit, of_other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squeezing_keeps_the_rest_in_order_for_every_pattern() {
        for dropped in 0..256 {
            let eight = (0..8).map(|byte| {
                if dropped >> byte & 1 == 1 {
                    NOTHING
                } else {
                    byte + 1
                }
            });
            let mut codes = Codes::new();
            codes.0[..8].copy_from_slice(&Vec::from_iter(eight.clone()));
            let count = codes.squeeze(8);
            assert_eq!(
                codes.0[..count],
                Vec::from_iter(eight.filter(|&code| code != NOTHING))
            );
        }
    }
}
