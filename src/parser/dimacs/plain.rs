//! The fast path: node and arc lines that hold nothing but whole numbers.
//!
//! It reports no errors. Any line that it does not take is read again by the general code.

/// The numbers of the line that starts `text` with `tag`, and the length of that line.
#[inline]
pub(super) fn numbers<const FIELDS: usize>(tag: u8, text: &[u8]) -> Option<([i64; FIELDS], usize)> {
    if *text.first()? != tag {
        return None;
    }
    let (mut fields, mut at) = ([0; FIELDS], 1);
    for field in &mut fields {
        if !is_blank(*text.get(at)?) {
            return None;
        }
        at = skip_blanks(text, at + 1)?;
        let negative = text[at] == b'-';
        let (size, end) = digits(text, at + usize::from(negative))?;
        (*field, at) = (if negative { -size } else { size }, end);
    }
    at = skip_blanks(text, at)?;
    (text[at] == b'\n').then_some((fields, at + 1))
}

#[inline]
fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

#[inline]
fn skip_blanks(text: &[u8], mut at: usize) -> Option<usize> {
    while is_blank(*text.get(at)?) {
        at += 1;
    }
    Some(at)
}

/// The value and the end of a run of 1 to 18 digits, which is below 2⁶³.
///
/// The first eight bytes are read as one word, so a short number costs no branch on its length.
#[inline]
fn digits(text: &[u8], start: usize) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let word = u64::from_le_bytes(*text.get(start..)?.first_chunk()?) ^ (EACH_BYTE * 0x30);
    // A digit is now 0 to 9. Only a byte that is no digit can carry into the next.
    let others = (word | word.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
    let length = others.trailing_zeros() as usize / 8;
    if length == 0 {
        return None;
    }
    // Joins neighbours into pairs, the pairs into fours, and the fours into eight digits.
    let word = word << (64 - 8 * length);
    let pairs = (word.wrapping_mul(10) + (word >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let mut value = ((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff) as i64;
    let mut end = start + length;
    if length == 8 {
        while let digit @ b'0'..=b'9' = *text.get(end)? {
            if end - start == 18 {
                return None;
            }
            (value, end) = (10 * value + i64::from(digit - b'0'), end + 1);
        }
    }
    Some((value, end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_of_every_length_as_the_standard_library_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (1..=20).cycle().take(2000) {
            let digits: String = (0..length).map(|_| random.digit(10)).collect();
            let line = format!("a {digits}\t -{digits} \n");
            let expected = digits.parse::<i64>().ok().filter(|_| length <= 18);
            let expected = expected.map(|value| ([value, -value], line.len()));
            assert_eq!(
                numbers(b'a', format!("{line}c padding").as_bytes()),
                expected,
                "{line}"
            );
        }
    }

    #[test]
    fn leaves_every_other_line_alone() {
        for line in [
            "a 1\n2",
            "a 1 2 3\n",
            "a 1 2.5\n",
            "a 1-2\n",
            "a1 2\n",
            "a 1 -\n",
            "a 1 2:\n",
            "a 1 2/\n",
            "a 1 2é\n",
        ] {
            assert_eq!(
                numbers::<2>(b'a', format!("{line}\nc padding").as_bytes()),
                None,
                "{line}"
            );
        }
    }
}
