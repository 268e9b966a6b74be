//! Any reader as a stream of clean text.

use std::fmt;
use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::encoding::{self, SAMPLE, SIGNATURE_LENGTH};
use super::line_ends::LineEnds;
use super::sheet::{Stored, TableCell};
use super::table;
use super::workbook::{self, Request, Workbook};
use crate::base::{Diagnostic, Setting, message};
use crate::problem::Reading;

/// The most bytes asked of the source at a time: few calls, yet a piece stays in the cache.
const PIECE: usize = 1 << 17;

/// Text as people save it, streamed as UTF-8 with LF line ends.
///
/// It reads UTF-8, UTF-16 with a byte-order mark, and legacy encodings such as Windows-1252, which
/// it guesses; lines ending in LF, CRLF or CR; and a closing Ctrl-Z. The filled cells of a
/// workbook's sheet come as CSV. Other binary input is an [`io::ErrorKind::InvalidData`] error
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
    /// `None` once it has ended: a terminal would wait for more after Ctrl-D.
    source: Option<Box<dyn Read + Send + 'a>>,
    is_open: bool,
    /// `None` while all has been ASCII, which needs no decoding and tells nothing of the encoding.
    decoder: Option<Decoder>,
    /// `buffer[start..end]` is decoded and not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line_ends: LineEnds,
    /// Told once the text before it has been consumed.
    fault: Option<Diagnostic>,
    reading: Reading,
    /// The bytes of a workbook, and the cells of one as far as they were asked for.
    packed: Option<Vec<u8>>,
    workbook: Option<Workbook>,
}

/// All that a file holds.
pub(super) enum Loaded<'a> {
    /// With the name of its legacy encoding, if one was guessed.
    Text(&'a str, Option<&'static str>),
    Workbook(&'a Workbook),
}

impl<'a> Text<'a> {
    /// Wraps `source`, reading nothing yet.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::with_reading(source, &Reading::default())
    }

    /// As [`new`](Self::new), in the encoding or at the sheet that `reading` names.
    pub fn with_reading(source: impl Read + Send + 'a, reading: &Reading) -> Self {
        Self::of(Some(Box::new(source)), reading)
    }

    /// A table that is in memory: its rows of `width` cells, one after the other. It is read by the
    /// same rules as a sheet of a workbook.
    ///
    /// ```
    /// use queenflow::{Format, Problem, Question, TableCell, Text};
    ///
    /// let header = ["from", "to", "cost"].map(|title| TableCell::Text(title.into()));
    /// let arc = [TableCell::Integer(1), TableCell::Integer(2), TableCell::Float(0.5)];
    /// let table = Text::from_cells(3, &[header, arc].concat());
    /// assert_eq!(Problem::read(table, Format::Edges, &Question::default())?.node_names().len(), 2);
    /// # Ok::<(), queenflow::ParseError>(())
    /// ```
    pub fn from_cells(width: usize, cells: &[TableCell]) -> Self {
        let workbook = Some(Workbook::of_one(Stored::of_cells(width, cells)));
        Self {
            workbook,
            ..Self::of(None, &Reading::default())
        }
    }

    fn of(source: Option<Box<dyn Read + Send + 'a>>, reading: &Reading) -> Self {
        Self {
            is_open: source.is_none(),
            // The allocator zeroes far faster than `resize` does in a build for tests.
            buffer: vec![0; if source.is_some() { PIECE } else { 0 }],
            source,
            decoder: None,
            start: 0,
            end: 0,
            line_ends: LineEnds::default(),
            fault: None,
            reading: reading.clone(),
            packed: None,
            workbook: None,
        }
    }

    pub(super) fn reading(&self) -> &Reading {
        &self.reading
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
            if let Some(fault) = &self.fault {
                return Err(io::Error::new(io::ErrorKind::InvalidData, fault.clone()));
            } else if !self.is_open {
                self.open()?;
            } else if self.is_workbook()? {
                let reading = self.reading.clone();
                match table::as_csv(self, &reading, usize::MAX) {
                    Ok(text) => (self.end, self.buffer) = (text.len(), text.into()),
                    Err(fault) => self.fault = Some(fault),
                }
                (self.packed, self.workbook) = (None, None);
            } else if self.source.is_some() {
                let length = self.read_at(self.end)?;
                self.take_piece(length)?;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it holds cells that have not been read as text.
    pub(super) fn is_workbook(&mut self) -> io::Result<bool> {
        Ok(self.workbook_bytes()?.is_some() || self.workbook.is_some())
    }

    /// The whole input, if it is a workbook of which no sheet has been read as text.
    pub(super) fn workbook_bytes(&mut self) -> io::Result<Option<&[u8]>> {
        if !self.is_open {
            self.open()?;
        }
        Ok(self.packed.as_deref())
    }

    /// Reads to the end, and consumes nothing. Of a workbook, `only` one sheet may be needed.
    pub(super) fn load(
        &mut self,
        only: Option<&str>,
        keeps_noise: bool,
    ) -> Result<Loaded<'_>, Diagnostic> {
        if !self.is_workbook()? {
            while self.read_more()? {}
            let encoding = self.decoder.as_ref().map(Decoder::encoding);
            let guess = encoding
                .filter(|&own| own.output_encoding() != UTF_8 && self.reading.encoding.is_none());
            let whole = str::from_utf8(self.buffered()).map_err(|error| error.to_string())?;
            return Ok(Loaded::Text(whole, guess.map(Encoding::name)));
        }
        let request = Request {
            only: only.map(str::to_lowercase),
            keeps_noise,
        };
        let is_read = self
            .workbook
            .as_ref()
            .is_some_and(|workbook| workbook.request == request);
        if let Some(bytes) = self.packed.as_deref().filter(|_| !is_read) {
            self.workbook = Some(Workbook::read(bytes, request)?);
        }
        Ok(Loaded::Workbook(self.workbook.get_or_insert_default()))
    }

    fn open(&mut self) -> io::Result<()> {
        // A whole line may be all that is typed, and no signature starts with one.
        let length = self.read_until(0, &|head| {
            head.len() >= SIGNATURE_LENGTH || head.ends_with(b"\n")
        })?;
        let head = &self.buffer[..length];
        self.is_open = true;
        if workbook::has_signature(head) {
            let rest = self.source.take().unwrap_or_else(|| Box::new(io::empty()));
            match workbook::fetch(&mut head.chain(rest)) {
                Ok(bytes) => self.packed = Some(bytes),
                Err(fault) => self.fault = Some(fault),
            }
            return Ok(());
        }
        match encoding::check_signature(head).and_then(|()| encoding::named(&self.reading)) {
            Ok(named) => self.decoder = named.map(Encoding::new_decoder),
            Err(fault) => {
                self.fault = Some(fault);
                return Ok(());
            }
        }
        self.take_piece(length)
    }

    /// Takes the `length` bytes that were read to the end of the text.
    fn take_piece(&mut self, mut length: usize) -> io::Result<()> {
        let piece = &self.buffer[self.end..][..length];
        if self.decoder.is_none() && self.line_ends.passes(piece) {
            self.end += length;
            return Ok(());
        } else if self.decoder.is_none() && !piece.is_ascii() {
            let enough = Encoding::ascii_valid_up_to(piece) + SAMPLE;
            // A line of UTF-8 may be all that is typed.
            let is_line = |piece: &[u8]| piece.ends_with(b"\n") && str::from_utf8(piece).is_ok();
            length = self.read_until(length, &|piece| piece.len() >= enough || is_line(piece))?;
            let sample = &self.buffer[self.end..][..length.min(enough)];
            self.decoder = Some(encoding::guess(sample, length >= enough).new_decoder());
        }
        let (mut piece, mut decoded) = (&self.buffer[self.end..][..length], String::new());
        if let Some(decoder) = &mut self.decoder {
            decoded.reserve(decoder.max_utf8_buffer_length(length).unwrap_or(0));
            let _ = decoder.decode_to_string(piece, &mut decoded, self.source.is_none());
            piece = decoded.as_bytes();
        }
        let (nul, mut cleaned) = (memchr::memchr(0, piece), Vec::with_capacity(piece.len()));
        self.line_ends
            .append(&piece[..nul.unwrap_or(piece.len())], &mut cleaned);
        self.fault = nul.map(|_| {
            let setting = Setting::ENCODING.to("utf-16le");
            message!("this is not plain text: it holds a NUL byte; for UTF-16 without a byte-order mark, give {}", setting).into()
        });
        let start = self.end;
        self.end += cleaned.len();
        self.buffer.resize(self.buffer.len().max(self.end), 0);
        self.buffer[start..self.end].copy_from_slice(&cleaned);
        Ok(())
    }

    /// Lengthens the piece at the end of the text until it `is_enough` or the source ends.
    fn read_until(
        &mut self,
        mut length: usize,
        is_enough: &dyn Fn(&[u8]) -> bool,
    ) -> io::Result<usize> {
        while self.source.is_some() && !is_enough(&self.buffer[self.end..][..length]) {
            length += self.read_at(self.end + length)?;
        }
        Ok(length)
    }

    /// Reads from the source once, into the buffer from `offset` on.
    fn read_at(&mut self, offset: usize) -> io::Result<usize> {
        self.buffer.resize(self.buffer.len().max(offset + PIECE), 0);
        while let Some(source) = &mut self.source {
            match source.read(&mut self.buffer[offset..][..PIECE]) {
                Ok(0) => self.source = None,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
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
