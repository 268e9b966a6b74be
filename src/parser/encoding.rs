//! Recognises an encoding, and turns it into UTF-8 with LF line ends, piece by piece.
//!
//! The result never depends on where the pieces are cut.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

const CONTROL_Z: u8 = 0x1a;

/// Files that people hand over by mistake: their first bytes, and what to do instead.
const NOT_TEXT: [(&[u8], &str); 11] = [
    (
        b"\x1f\x8b",
        "a gzip file; unpack it, or pipe it through `gzip -dc`",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "a zstd file; unpack it, or pipe it through `zstd -dc`",
    ),
    (
        b"\xfd7zXZ",
        "an xz file; unpack it, or pipe it through `xz -dc`",
    ),
    (
        b"BZh91AY",
        "a bzip2 file; unpack it, or pipe it through `bzip2 -dc`",
    ),
    (
        b"PK\x03\x04",
        "a spreadsheet (.xlsx, .ods) or a zip archive; save it as CSV, or unpack it",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office file (.xls, .doc); save it as CSV or plain text",
    ),
    (b"%PDF-", "a PDF file; copy the data into a text file"),
    (b"{\\rtf", "a rich text file; save it as plain text"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

/// Enough of a file to hold any signature.
pub(super) const SIGNATURE_LENGTH: usize = 8;

pub(super) struct Decoder {
    /// `None` is UTF-8, with each byte that is not UTF-8 read as Windows-1252.
    utf16: Option<encoding_rs::Decoder>,
    /// The start of a UTF-8 character whose end has not arrived.
    unfinished: Vec<u8>,
    /// The length of the run of CRs just passed. Its first has already ended a line.
    returns: usize,
}

impl Decoder {
    /// The decoder for a file that starts with `head`, or the reason why there is none.
    pub(super) fn for_head(head: &[u8]) -> Result<Self, String> {
        if let Some((_, kind)) = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark)) {
            return Err(format!("this is not plain text but {kind}"));
        }
        // Digits and line ends in UTF-16 put a zero in every other byte.
        let head = &head[..head.len().min(1024)];
        let zeros = |first| {
            head.iter()
                .skip(first)
                .step_by(2)
                .filter(|&&byte| byte == 0)
                .count()
        };
        let mostly = |first| zeros(first) * 8 > head.len() && zeros(first) > 4 * zeros(1 - first);
        let utf16 = match head {
            [0xff, 0xfe, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] => Some(UTF_16BE),
            _ if mostly(1) => Some(UTF_16LE),
            _ if mostly(0) => Some(UTF_16BE),
            _ => None,
        };
        Ok(Self {
            utf16: utf16.map(|encoding| encoding.new_decoder_without_bom_handling()),
            unfinished: Vec::new(),
            returns: 0,
        })
    }

    /// Whether decoding would leave `piece` as it is.
    pub(super) fn passes(&self, piece: &[u8]) -> bool {
        self.is_between_bytes() && self.returns == 0 && is_plain(piece, b'\r')
    }

    fn is_between_bytes(&self) -> bool {
        self.utf16.is_none() && self.unfinished.is_empty()
    }

    /// Appends the text of `piece` to `text`. An empty piece marks the end of the file.
    ///
    /// Fails at a NUL, having appended what came before it.
    pub(super) fn decode(&mut self, piece: &[u8], text: &mut Vec<u8>) -> Result<(), String> {
        if self.is_between_bytes() && is_plain(piece, 0) {
            self.unify_line_ends(piece, text);
            return Ok(());
        }
        let mut decoded = self.characters(piece);
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        decoded = decoded
            .replace('\u{feff}', "")
            .replace(char::from(CONTROL_Z), "\n");
        let nul = decoded.find('\0');
        self.unify_line_ends(&decoded.as_bytes()[..nul.unwrap_or(decoded.len())], text);
        match nul {
            Some(_) => Err("this is not plain text: it holds a NUL byte".to_owned()),
            None => Ok(()),
        }
    }

    fn characters(&mut self, piece: &[u8]) -> String {
        let is_last = piece.is_empty();
        // Two bytes of UTF-16, and two held back from the last piece, give at most three each.
        let mut decoded = String::with_capacity(2 * piece.len() + 16);
        if let Some(decoder) = &mut self.utf16 {
            let (_, read, _) = decoder.decode_to_string(piece, &mut decoded, is_last);
            debug_assert_eq!(read, piece.len());
            return decoded;
        }
        let mut bytes = std::mem::take(&mut self.unfinished);
        bytes.extend_from_slice(piece);
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            decoded.push_str(chunk.valid());
            let rest = chunk.invalid();
            let is_cut = str::from_utf8(rest).is_err_and(|error| error.error_len().is_none());
            if is_cut && !is_last && chunks.peek().is_none() {
                self.unfinished = rest.to_vec();
            } else {
                decoded.push_str(&WINDOWS_1252.decode_without_bom_handling(rest).0);
            }
        }
        decoded
    }

    /// A CR ends its line at once, without waiting for an LF that may never come. CRs before an
    /// LF count as one line end with it: converting a file twice leaves CR CR LF.
    fn unify_line_ends(&mut self, piece: &[u8], text: &mut Vec<u8>) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', piece).chain([piece.len()]) {
            match (&piece[start..end], self.returns) {
                ([], _) => {}
                (run, 0) | ([b'\n', run @ ..], _) => text.extend_from_slice(run),
                (run, returns) => {
                    text.resize(text.len() + returns - 1, b'\n');
                    text.extend_from_slice(run);
                }
            }
            if start < end {
                self.returns = 0;
            }
            if end < piece.len() {
                if self.returns == 0 {
                    text.push(b'\n');
                }
                self.returns += 1;
            }
            start = end + 1;
        }
    }
}

/// Whether `piece` is ASCII without NUL, Ctrl-Z or `unwanted`. No early exit, so it vectorises.
fn is_plain(piece: &[u8], unwanted: u8) -> bool {
    let is_odd = |byte: u8| (byte as i8 <= 0) | (byte == CONTROL_Z) | (byte == unwanted);
    piece
        .iter()
        .fold(0, |found, &byte| found | u8::from(is_odd(byte)))
        == 0
}
