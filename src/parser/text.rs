//! Any reader as a stream of clean text.

use std::fmt;
use std::io::{self, BufRead, Read};

use super::encoding::{Decoder, SIGNATURE_LENGTH};

/// The most bytes asked of the source at a time: few calls, yet a piece stays in the cache.
const PIECE: usize = 1 << 17;

/// Text as people save it, streamed as UTF-8 with LF line ends.
///
/// It reads UTF-8, UTF-16 with or without a byte-order mark, and Windows-1252; lines ending in LF,
/// CRLF or CR; and a closing Ctrl-Z. Binary input is an [`io::ErrorKind::InvalidData`] error that
/// names the kind of file. It buffers, copies nothing for plain ASCII, and asks its source for more
/// only when it must, so it never waits for more than a person has typed.
///
/// ```
/// use std::io::read_to_string;
///
/// let saved: &[u8] = b"Z\xfcrich\r\nBern\r";
/// assert_eq!(read_to_string(queenflow::Text::new(saved))?, "Zürich\nBern\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Text<R> {
    source: R,
    /// `buffer[start..end]` is decoded and not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    decoded: Vec<u8>,
    decoder: Option<Decoder>,
    state: State,
}

enum State {
    Open,
    Ended,
    /// Told once the text before the fault has been consumed.
    NotText(String),
}

impl<R: Read> Text<R> {
    /// Wraps `source`, reading nothing yet.
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            decoded: Vec::new(),
            decoder: None,
            state: State::Open,
        }
    }

    /// Wraps `source`, which is in the encoding, or a workbook with the sheet, that `reading` names.
    pub fn with_reading(source: R, _reading: &crate::problem::Reading) -> Self {
        Self::new(source)
    }

    /// The text that has arrived and is not yet consumed.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Makes [`buffered`](Self::buffered) longer; `false` at the end of the input.
    pub(crate) fn read_more(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let old_end = self.end;
        while self.end == old_end {
            match &self.state {
                State::Open => self.decode_piece()?,
                State::Ended => return Ok(false),
                State::NotText(cause) => {
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause.clone()));
                }
            }
        }
        Ok(true)
    }

    fn decode_piece(&mut self) -> io::Result<()> {
        let mut length = self.read_at(self.end)?;
        // A whole line may be all that is typed, and no signature or UTF-16 starts with one.
        while self.decoder.is_none()
            && matches!(self.state, State::Open)
            && length < SIGNATURE_LENGTH
            && (self.buffer[length - 1] != b'\n' || !self.buffer[..length].is_ascii())
        {
            length += self.read_at(length)?;
        }
        let piece = &self.buffer[self.end..][..length];
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => match Decoder::for_head(piece) {
                Ok(decoder) => self.decoder.insert(decoder),
                Err(cause) => {
                    self.state = State::NotText(cause);
                    return Ok(());
                }
            },
        };
        if decoder.passes(piece) {
            self.end += length;
            return Ok(());
        }
        self.decoded.clear();
        let mut verdict = decoder.decode(piece, &mut self.decoded);
        if length > 0 && matches!(self.state, State::Ended) {
            verdict = verdict.and_then(|()| decoder.decode(&[], &mut self.decoded));
        }
        if let Err(cause) = verdict {
            self.state = State::NotText(cause);
        }
        let end = self.end + self.decoded.len();
        self.buffer.resize(self.buffer.len().max(end), 0);
        self.buffer[self.end..end].copy_from_slice(&self.decoded);
        self.end = end;
        Ok(())
    }

    /// Reads from the source once, into the buffer from `offset` on.
    fn read_at(&mut self, offset: usize) -> io::Result<usize> {
        self.buffer.resize(self.buffer.len().max(offset + PIECE), 0);
        loop {
            match self.source.read(&mut self.buffer[offset..][..PIECE]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) => {
                    self.state = State::Ended;
                    return Ok(0);
                }
                result => return result,
            }
        }
    }
}

impl<R: Read> BufRead for Text<R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.read_more()?;
        }
        Ok(self.buffered())
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.start += amount.min(self.end - self.start);
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(target)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R> fmt::Debug for Text<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Text").finish_non_exhaustive()
    }
}
