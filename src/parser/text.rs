//! Any reader as a stream of clean text.

use std::io::{self, BufRead, Read};
use std::{fmt, mem};

use encoding_rs::{Encoding, UTF_8};

use super::encoding::{self, Decoder, SAMPLE, SIGNATURE_LENGTH};
use super::line_ends::LineEnds;
use super::workbook::{self, Choice, Fits};
use crate::base::{Diagnostic, Setting, message, quoted};
use crate::problem::Reading;

/// The most bytes asked of the source at a time: few calls, yet a piece stays in the cache.
const PIECE: usize = 1 << 17;

/// Text as people save it, streamed as UTF-8 with LF line ends.
///
/// It reads UTF-8, UTF-16 with a byte-order mark, and legacy encodings such as Windows-1252, which
/// it guesses; lines ending in LF, CRLF or CR; and a closing Ctrl-Z. A sheet of an `.xlsx`, `.xls`
/// or `.ods` workbook comes as CSV. Other binary input is an [`io::ErrorKind::InvalidData`] error
/// that names the kind of file. It buffers, copies nothing for plain ASCII, and asks its source for
/// more only when it must, so it never waits for more than a person has typed.
///
/// ```
/// use std::io::read_to_string;
///
/// let saved: &[u8] = b"Z\xfcrich\r\nBern\r";
/// assert_eq!(read_to_string(queenflow::Text::new(saved))?, "Zürich\nBern\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Text<'a> {
    source: Source<'a>,
    /// `buffer[start..end]` is decoded and not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line_ends: LineEnds,
    cleaned: Vec<u8>,
    reading: Reading,
    /// The legacy encoding, if one was guessed.
    pub(super) guess: Option<&'static Encoding>,
    pub(super) sheet: Option<Choice>,
    /// Whether all so far is known to be ASCII.
    pub(super) is_ascii: bool,
}

enum Source<'a> {
    Unopened(Fused<'a>),
    /// All has been ASCII so far, which needs no decoding and tells nothing of the encoding.
    Ascii(Fused<'a>),
    Decoded(Box<Decoder<Fused<'a>>>),
    /// All of a workbook, of which no sheet has been chosen yet.
    Workbook(Vec<u8>),
    Ended,
    /// Told once the text before the fault has been consumed.
    NotText(Diagnostic),
}

/// A source that stays ended. A terminal would wait for more after Ctrl-D.
struct Fused<'a>(Option<Box<dyn Read + Send + 'a>>);

impl Read for Fused<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = self
            .0
            .as_mut()
            .map_or(Ok(0), |source| source.read(target))?;
        self.0.take_if(|_| length == 0 && !target.is_empty());
        Ok(length)
    }
}

impl<'a> Text<'a> {
    /// Wraps `source`, reading nothing yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::with_reading(source, &Reading::default())
    }

    /// As [`new`](Self::new), in the encoding or at the sheet that `reading` names.
    pub fn with_reading(source: impl Read + Send + 'a, reading: &Reading) -> Self {
        Self {
            source: Source::Unopened(Fused(Some(Box::new(source)))),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line_ends: LineEnds::default(),
            cleaned: Vec::new(),
            reading: reading.clone(),
            guess: None,
            sheet: None,
            is_ascii: false,
        }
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
            match &self.source {
                Source::Ended => return Ok(false),
                Source::NotText(cause) => {
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause.clone()));
                }
                Source::Unopened(_) => self.open()?,
                Source::Workbook(_) => self.take_sheet(None),
                Source::Ascii(_) | Source::Decoded(_) => {
                    let length = self.read_at(self.end)?;
                    self.take_piece(length)?;
                }
            }
        }
        Ok(true)
    }

    /// Buffers all of the text. Of a workbook that is not yet open, takes the sheet that `fits`.
    pub(super) fn read_all(&mut self, fits: Option<Fits>) -> io::Result<()> {
        self.workbook_bytes()?;
        self.take_sheet(fits);
        while self.read_more()? {}
        Ok(())
    }

    /// The whole input, if it is a workbook of which no sheet has been read as text.
    pub(super) fn workbook_bytes(&mut self) -> io::Result<Option<&[u8]>> {
        if let Source::Unopened(_) = self.source {
            self.open()?;
        }
        Ok(match &self.source {
            Source::Workbook(bytes) => Some(bytes),
            _ => None,
        })
    }

    fn take_sheet(&mut self, fits: Option<Fits>) {
        let Source::Workbook(bytes) = &self.source else {
            return;
        };
        self.source = match workbook::read(bytes, self.reading.sheet.as_deref(), fits) {
            Ok((sheet, text)) => {
                (self.sheet, self.end, self.buffer) = (Some(sheet), text.len(), text.into());
                Source::Ended
            }
            Err(cause) => Source::NotText(cause),
        };
    }

    fn open(&mut self) -> io::Result<()> {
        // A whole line may be all that is typed, and no signature starts with one.
        let length = self.read_until_enough(0, |head| {
            head.len() >= SIGNATURE_LENGTH || head.ends_with(b"\n")
        })?;
        let head = &self.buffer[..length];
        let Source::Unopened(source) = mem::replace(&mut self.source, Source::Ended) else {
            return Ok(());
        };
        if workbook::has_signature(head) {
            let bytes = workbook::fetch(&mut head.chain(source));
            self.source = bytes.map_or_else(Source::NotText, Source::Workbook);
        } else if let Err(cause) = encoding::check_signature(head) {
            self.source = Source::NotText(cause.into());
        } else if let Some(label) = &self.reading.encoding {
            self.source = match Encoding::for_label_no_replacement(label.as_bytes()) {
                Some(named) => {
                    Source::Decoded(encoding::decoder(head.into(), source, named).into())
                }
                None => Source::NotText(
                    message!(
                        "{} {} is unknown; it takes labels such as utf-16le and windows-1251",
                        Setting::ENCODING,
                        quoted(label)
                    )
                    .into(),
                ),
            };
        } else {
            (self.source, self.is_ascii) = (Source::Ascii(source), true);
            self.take_piece(length)?;
        }
        Ok(())
    }

    /// Takes the `length` bytes that were read to the end of the text.
    fn take_piece(&mut self, length: usize) -> io::Result<()> {
        let piece = &self.buffer[self.end..][..length];
        if length == 0 {
            self.source = Source::Ended;
        } else if self.line_ends.passes(piece) {
            self.end += length;
        } else if matches!(self.source, Source::Ascii(_)) && !piece.is_ascii() {
            self.start_decoding(length)?;
        } else {
            let nul = memchr::memchr(0, piece);
            if nul.is_some() {
                let cause = message!(
                    "this is not plain text: it holds a NUL byte; for UTF-16 without a byte-order mark, give {}",
                    Setting::ENCODING.to("utf-16le")
                );
                self.source = Source::NotText(cause.into());
            }
            self.cleaned.clear();
            self.line_ends
                .append(&piece[..nul.unwrap_or(length)], &mut self.cleaned);
            let end = self.end + self.cleaned.len();
            self.buffer.resize(self.buffer.len().max(end), 0);
            self.buffer[self.end..end].copy_from_slice(&self.cleaned);
            self.end = end;
        }
        Ok(())
    }

    /// Hands the source to a decoder, with the piece of `length` bytes that is not all ASCII.
    fn start_decoding(&mut self, length: usize) -> io::Result<()> {
        self.is_ascii = false;
        let first = Encoding::ascii_valid_up_to(&self.buffer[self.end..][..length]);
        // A line of UTF-8 may be all that is typed.
        let length = self.read_until_enough(length, |piece| {
            piece.len() >= first + SAMPLE || piece.ends_with(b"\n") && str::from_utf8(piece).is_ok()
        })?;
        let piece = &self.buffer[self.end..][..length];
        let guess = encoding::guess(
            &piece[..length.min(first + SAMPLE)],
            length >= first + SAMPLE,
        );
        self.guess = (guess != UTF_8 && Encoding::for_bom(piece).is_none()).then_some(guess);
        if let Source::Ascii(source) = mem::replace(&mut self.source, Source::Ended) {
            self.source = Source::Decoded(encoding::decoder(piece.into(), source, guess).into());
        }
        Ok(())
    }

    /// Lengthens the piece at the end of the text until it `is_enough` or the source ends.
    fn read_until_enough(
        &mut self,
        mut length: usize,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> io::Result<usize> {
        while !is_enough(&self.buffer[self.end..][..length]) {
            match self.read_at(self.end + length)? {
                0 => break,
                more => length += more,
            }
        }
        Ok(length)
    }

    /// Reads from the source once, into the buffer from `offset` on.
    fn read_at(&mut self, offset: usize) -> io::Result<usize> {
        self.buffer.resize(self.buffer.len().max(offset + PIECE), 0);
        let target = &mut self.buffer[offset..][..PIECE];
        loop {
            let result = match &mut self.source {
                Source::Unopened(source) | Source::Ascii(source) => source.read(target),
                Source::Decoded(decoder) => decoder.read(target),
                Source::Workbook(_) | Source::Ended | Source::NotText(_) => Ok(0),
            };
            if !matches!(&result, Err(error) if error.kind() == io::ErrorKind::Interrupted) {
                return result;
            }
        }
    }
}

impl BufRead for Text<'_> {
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

impl Read for Text<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(target)?;
        self.consume(length);
        Ok(length)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Text").finish_non_exhaustive()
    }
}
