//! Splits BABY text into numbers, keeping track of lines.

use std::io::{self, BufRead, Read};

use crate::parser::error::quoted;
use crate::parser::{ParseError, Text};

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
pub(super) struct Tokens<R> {
    pub(super) text: Text<R>,
    /// The line that the next byte of `text` is on.
    pub(super) line: u64,
    word: Vec<u8>,
}

impl<R: Read> Tokens<R> {
    pub(super) fn new(text: Text<R>) -> Self {
        Self {
            text,
            line: 1,
            word: Vec::new(),
        }
    }

    /// The last token, as a message shows it.
    pub(super) fn shown(&self) -> String {
        quoted(&self.word)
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
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '[' | ']' | '\u{200b}')
}

fn classify(word: &[u8]) -> Token {
    let unsigned = word.strip_prefix(b"+").unwrap_or(word);
    let (digits, rest) = unsigned.split_at(
        unsigned
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count(),
    );
    // Spreadsheets write whole numbers as 4.0.
    let is_whole = match rest {
        [] => true,
        [b'.', zeros @ ..] => zeros.iter().all(|&digit| digit == b'0'),
        _ => false,
    };
    if is_whole && !digits.is_empty() {
        let append = |value: u64, digit: &u8| {
            value
                .saturating_mul(10)
                .saturating_add(u64::from(digit - b'0'))
        };
        let is_cut = word.len() >= LONGEST_WORD;
        return Token::Whole(if is_cut {
            u64::MAX
        } else {
            digits.iter().fold(0, append)
        });
    }
    match String::from_utf8_lossy(word).parse::<f64>() {
        Ok(number) if number.is_finite() => Token::OtherNumber,
        _ => Token::Word,
    }
}
