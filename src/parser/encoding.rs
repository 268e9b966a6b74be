//! Which encoding a file has. `encoding_rs` decodes it, and lets a byte-order mark overrule that.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::base::{Diagnostic, Setting, message, quoted};
use crate::problem::Reading;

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

/// Refuses a file that starts with `head`, if that is the signature of something other than text.
pub(super) fn check_signature(head: &[u8]) -> Result<(), Diagnostic> {
    let known = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark));
    known.map_or(Ok(()), |(_, kind)| {
        Err(format!("this is not plain text but {kind}").into())
    })
}

pub(super) fn guess(sample: &[u8], is_cut: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, !is_cut);
    detector.guess(None, Utf8Detection::Allow)
}

/// The encoding that `reading` names, if it names one.
pub(super) fn named(reading: &Reading) -> Result<Option<&'static Encoding>, Diagnostic> {
    let known = |label: &String| {
        let unknown = || {
            message!(
                "{} {} is unknown; it takes labels such as utf-16le and windows-1251",
                Setting::ENCODING,
                quoted(label)
            )
        };
        Ok(Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?)
    };
    reading.encoding.as_ref().map(known).transpose()
}
