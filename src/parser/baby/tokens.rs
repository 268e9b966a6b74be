//! Splits BABY text into numbers, keeping track of lines.

use std::io::{self, BufRead};

use crate::base::{ParseError, diagnostic::Part, quoted};
use crate::parser::Text;

/// Longer words are cut here, so that memory stays bounded; no number needs as much.
const LONGEST_WORD: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A whole number of 0 or more; `u64::MAX` stands for all larger ones.
    Whole(u64),
    /// A negative number or a fraction.
    OtherNumber,
    Word,
}

#[derive(Debug)]
pub(super) struct Tokens<'a> {
    pub(super) text: Text<'a>,
    /// The line that the next byte of `text` is on.
    pub(super) line: u64,
    word: Vec<u8>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self {
            text,
            line: 1,
            word: Vec::new(),
        }
    }

    /// The last token, as a message shows it.
    pub(super) fn shown(&self) -> Part {
        quoted(&self.word)
    }

    /// The same for a token that is a number, which needs no quotes.
    pub(super) fn shown_number(&self) -> String {
        self.shown().to_string().trim_matches('"').to_owned()
    }

    /// The next token, on this line or a later one.
    pub(super) fn next(&mut self) -> Result<Option<Token>, ParseError> {
        while self.at_line_end()? {
            if self.text.buffered().is_empty() {
                return Ok(None);
            }
            self.text.consume(1);
            self.line += 1;
        }
        self.word.clear();
        while let Some((character, length)) = self.peek()? {
            if character == '#' || is_separator(character) {
                break;
            }
            if self.word.len() < LONGEST_WORD {
                self.word.extend_from_slice(&self.text.buffered()[..length]);
            }
            self.text.consume(length);
        }
        Ok(Some(classify(&self.word)))
    }

    /// Appends columns in 1..=size, until there are `size`, for as long as this line goes on with
    /// one blank and a plain number. It only saves time: [`next`](Self::next) would find the same.
    pub(super) fn take_plain_columns(&mut self, columns: &mut Vec<u32>, size: usize) {
        let text = self.text.buffered();
        let mut used = 0;
        while columns.len() < size
            && let Some([b' ' | b'\t' | b',', word @ ..]) = text[used..].first_chunk::<9>()
        {
            let (mut column, mut length) = (0, 0);
            while length < word.len() - 1 && word[length].is_ascii_digit() {
                column = 10 * column + u32::from(word[length] - b'0');
                length += 1;
            }
            if !matches!(word[length], b' ' | b'\t' | b',' | b'\n')
                || !(1..=size).contains(&(column as usize))
            {
                break;
            }
            columns.push(column);
            used += 1 + length;
        }
        self.text.consume(used);
    }

    /// Whether the next token on this line starts with a letter.
    pub(super) fn at_letter(&mut self) -> Result<bool, ParseError> {
        Ok(!self.at_line_end()?
            && self
                .peek()?
                .is_some_and(|(character, _)| character.is_alphabetic()))
    }

    /// Whether this line holds no more tokens. It never waits for the next line.
    pub(super) fn at_line_end(&mut self) -> Result<bool, ParseError> {
        loop {
            match self.peek()? {
                None | Some(('\n', _)) => return Ok(true),
                Some(('#', _)) => self.skip_line()?,
                Some((character, length)) if is_separator(character) => self.text.consume(length),
                Some(_) => return Ok(false),
            }
        }
    }

    /// Skips to the end of this line.
    pub(super) fn skip_line(&mut self) -> Result<(), ParseError> {
        while self.peek()?.is_some_and(|(character, _)| character != '\n') {
            let rest = self.text.buffered();
            self.text
                .consume(memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
        }
        Ok(())
    }

    /// Skips and counts the tokens left on this line.
    pub(super) fn count_rest_of_line(&mut self) -> Result<usize, ParseError> {
        let mut count = 0;
        while !self.at_line_end()? {
            self.next()?;
            count += 1;
        }
        Ok(count)
    }

    /// The next character and its length in bytes. [`Text`] never buffers part of a character.
    #[inline]
    fn peek(&mut self) -> Result<Option<(char, usize)>, ParseError> {
        let line = self.line;
        let located = |error: io::Error| match line {
            1 => ParseError::from(error),
            _ => ParseError::new(line, error),
        };
        Ok(match self.text.fill_buf().map_err(located)? {
            [] => None,
            &[byte, ..] if byte.is_ascii() => Some((char::from(byte), 1)),
            rest => {
                let head = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
                head.chars()
                    .next()
                    .map(|first| (first, first.len_utf8().min(rest.len())))
            }
        })
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '|' | '"' | '\u{200b}')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
}

fn classify(word: &[u8]) -> Token {
    if word.len() < LONGEST_WORD && word.iter().all(u8::is_ascii_digit) {
        let append = |value: u64, digit: &u8| {
            value
                .saturating_mul(10)
                .saturating_add(u64::from(digit - b'0'))
        };
        return Token::Whole(word.iter().fold(0, append));
    }
    let word = String::from_utf8_lossy(word);
    match whole_number(&word) {
        Some(number) if word.len() < LONGEST_WORD => Token::Whole(number),
        _ if word.parse().is_ok_and(f64::is_finite) => Token::OtherNumber,
        _ => Token::Word,
    }
}

/// The value of a whole number of 0 or more, however a spreadsheet or a keyboard spells it: `4.0`,
/// `4.00E+00`, `４`. It saturates.
pub(in crate::parser) fn whole_number(word: &str) -> Option<u64> {
    let narrow = |character| match character {
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        _ => character,
    };
    let word: String = word.chars().map(narrow).collect();
    let digits = word.split(['e', 'E']).next()?.replace(['.', '+'], "");
    // Up to 15 digits, a fraction never rounds to a whole `f64`, unless it underflows.
    let significant = digits.trim_matches('0').len();
    let number: f64 = word.parse().ok()?;
    let is_whole =
        number.fract() == 0.0 && number.is_sign_positive() && (number > 0.0 || significant == 0);
    (is_whole && significant <= 15).then_some(number as u64)
}
