//! The fast path: node and arc lines that hold nothing but whole numbers.
//!
//! It reports no errors. Any line that it does not take is read again by the general code.

use crate::base::Decimal;

/// The numbers of the line that starts `text` with `tag`, and the length of that line.
#[inline(always)]
pub(super) fn numbers<const FIELDS: usize>(tag: u8, text: &[u8]) -> Option<([i64; FIELDS], usize)> {
    let line = text.first_chunk().filter(|line| line[0] == tag)?;
    compact(line).or_else(|| spaced(text))
}

/// The usual line: single spaces, and up to eight digits a number. It is short enough to need no
/// bounds checks, and it is judged only at its end, so that its numbers stay in registers.
#[inline(always)]
fn compact<const FIELDS: usize>(line: &[u8; 64]) -> Option<([i64; FIELDS], usize)> {
    let (mut fields, mut at, mut is_compact) = ([0; FIELDS], 1, true);
    let mut take = |index: usize| {
        if let Some(field) = fields.get_mut(index) {
            is_compact &= line[at] == b' ';
            // As a branch, the rare minus does not delay the next load.
            let (value, length) = if line[at + 1] == b'-' {
                at += 1;
                Decimal::leading_digits(&line[at + 1..]).map(|(size, length)| (-size, length))?
            } else {
                Decimal::leading_digits(&line[at + 1..])?
            };
            is_compact &= length > 0;
            (*field, at) = (value, at + 1 + length);
        }
        Some(())
    };
    // Written out, since the compiler leaves a loop rolled.
    const { assert!(FIELDS <= 5) };
    take(0)?;
    take(1)?;
    take(2)?;
    take(3)?;
    take(4)?;
    (is_compact && line[at] == b'\n').then_some((fields, at + 1))
}

/// A line with any blanks, and up to 18 digits a number, which is below 2⁶³.
#[inline(never)]
fn spaced<const FIELDS: usize>(text: &[u8]) -> Option<([i64; FIELDS], usize)> {
    let (mut fields, mut at) = ([0; FIELDS], 1);
    for field in &mut fields {
        let start = skip_blanks(text, at).filter(|&start| start > at)?;
        let negative = text[start] == b'-';
        let start = start + usize::from(negative);
        let (mut size, length) =
            Decimal::leading_digits(&text[start..]).filter(|digits| digits.1 > 0)?;
        at = start + length;
        while let digit @ b'0'..=b'9' = *text.get(at)? {
            if at - start == 18 {
                return None;
            }
            (size, at) = (10 * size + i64::from(digit - b'0'), at + 1);
        }
        *field = if negative { -size } else { size };
    }
    at = skip_blanks(text, at)?;
    (text[at] == b'\n').then_some((fields, at + 1))
}

fn skip_blanks(text: &[u8], mut at: usize) -> Option<usize> {
    while matches!(text.get(at)?, b' ' | b'\t') {
        at += 1;
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_of_every_length_as_the_standard_library_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (1..=20).cycle().take(2000) {
            let digits: String = (0..length).map(|_| random.digit(10)).collect();
            let line = match random.bool() {
                true => format!("a {digits} -{digits}\n"),
                false => format!("a {digits}\t -{digits} \n"),
            };
            let expected = digits.parse::<i64>().ok().filter(|_| length <= 18);
            let expected = expected.map(|value| ([value, -value], line.len()));
            assert_eq!(
                numbers(b'a', format!("{line:200}").as_bytes()),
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
            "a 1 - 2\n",
            "a 1 --2\n",
            "a  1\n",
        ] {
            assert_eq!(
                numbers::<2>(b'a', format!("{line:200}").as_bytes()),
                None,
                "{line}"
            );
        }
    }
}
