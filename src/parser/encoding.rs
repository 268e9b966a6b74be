//! Bytes to UTF-8, by `encoding_rs_io` and `chardetng`.

use std::io::{Chain, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The bytes that a guess rests on, from the first that is not ASCII. Guessing is slow.
pub(super) const SAMPLE: usize = 1 << 14;
/// Enough of a file to hold any signature.
pub(super) const SIGNATURE_LENGTH: usize = 8;

/// Files that people hand over by mistake: their first bytes, and what to do instead.
#[rustfmt::skip]
const NOT_TEXT: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", "a gzip file; unpack it, or pipe it through `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "a zstd file; unpack it, or pipe it through `zstd -dc`"),
    (b"\xfd7zXZ", "an xz file; unpack it, or pipe it through `xz -dc`"),
    (b"BZh91AY", "a bzip2 file; unpack it, or pipe it through `bzip2 -dc`"),
    (b"%PDF-", "a PDF file; copy the data into a text file"),
    (b"{\\rtf", "a rich text file; save it as plain text"),
    (b"\x89PNG", "a picture"),
    (b"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"),
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
];

pub(super) type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Refuses a file that starts with `head`, if that is the signature of something other than text.
pub(super) fn check_signature(head: &[u8]) -> Result<(), String> {
    let known = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark));
    known.map_or(Ok(()), |(_, kind)| {
        Err(format!("this is not plain text but {kind}"))
    })
}

pub(super) fn guess(sample: &[u8], is_cut: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, !is_cut);
    // A few accented names fit many encodings. A Western domain makes Windows-1252 win the ties.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// Decodes `head` and then `rest`. A byte-order mark overrules `encoding`.
pub(super) fn decoder<R: Read>(head: Vec<u8>, rest: R, encoding: &'static Encoding) -> Decoder<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build(Cursor::new(head).chain(rest))
}
