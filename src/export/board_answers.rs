//! The line that answers a BABY case.

use crate::board::batch::Answer;

/// How the answer to a BABY case is written. Either way it takes one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerStyle {
    /// The number of moves, as the judge wants it.
    Judge,
    /// A JSON object that also holds the assignment.
    Json,
}

impl AnswerStyle {
    #[inline]
    pub(crate) fn write<T: Copy + Into<u32>>(self, text: &mut Vec<u8>, answer: &Answer<'_, T>) {
        match self {
            Self::Judge => push_number(text, answer.moves),
            Self::Json => push_json(text, answer),
        }
        text.push(b'\n');
    }
}

/// A [`BoardAnswer`](crate::schema::BoardAnswer), by hand: at n = 16, serde takes 2.6 times as
/// long, which is about 2.6 µs more for each case. A test holds the two to the same bytes.
fn push_json<T: Copy + Into<u32>>(text: &mut Vec<u8>, answer: &Answer<'_, T>) {
    text.extend_from_slice(br#"{"status":"optimal","objective":"#);
    push_number(text, answer.moves);
    text.extend_from_slice(br#","flow_value":"#);
    push_number(text, answer.queens.len() as u64);
    text.extend_from_slice(br#","assignment":["#);
    for (row, (&column, &target)) in (1..).zip(answer.queens.iter().zip(answer.target_indices)) {
        if row > 1 {
            text.push(b',');
        }
        let target: u32 = target.into();
        let squares = [
            row,
            column.into(),
            target + 1,
            answer.targets[target as usize].into(),
        ];
        for (mark, number) in b"[,,,".iter().zip(squares) {
            text.push(*mark);
            push_number(text, number.into());
        }
        text.push(b']');
    }
    if let [first, others @ ..] = answer.target_prices {
        text.extend_from_slice(br#"],"target_prices":["#);
        push_number(text, *first);
        for &price in others {
            text.push(b',');
            push_number(text, price);
        }
    }
    text.extend_from_slice(b"]}");
}

/// `write!` would take a good part of the time that a small case does.
#[inline]
fn push_number(text: &mut Vec<u8>, number: u64) {
    if number < 100 {
        let (tens, units) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
        // Always two bytes, then cut: a branch on the length would be a coin toss.
        text.extend_from_slice(&[if number < 10 { units } else { tens }, units]);
        text.truncate(text.len() - usize::from(number < 10));
    } else {
        push_number(text, number / 10);
        text.push(b'0' + (number % 10) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{BoardAnswer, Count, LazyList};

    #[test]
    fn the_line_is_what_the_schema_would_write() {
        for target_prices in [&[][..], &[0, 1234]] {
            let mut text = Vec::new();
            let answer = Answer::<u32> {
                moves: 105,
                queens: &[1, 2],
                targets: &[2, 1],
                target_indices: &[1, 0],
                target_prices,
            };
            push_json(&mut text, &answer);
            let mut expected: BoardAnswer = BoardAnswer::optimal(105);
            expected.flow_value = Some(Count::Whole(2));
            expected.assignment = Some(LazyList::Read(vec![[1, 1, 2, 1], [2, 2, 1, 2]]));
            expected.set_target_prices(target_prices);
            assert_eq!(text, serde_json::to_vec(&expected).unwrap());
        }
    }
}
