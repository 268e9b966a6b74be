//! Decoding.

use std::io::{self, Read};

use queenflow::{Reading, Text};

use crate::boards::Trickle;

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_encoding_gives_the_same_text_however_it_is_cut() {
    let clean = "from,to\n\nZürich,€ 5\né\n";
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let forms = [
        clean.into(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace('\n', "\r\r\n").into_bytes(),
        marked.clone().into_bytes(),
        b"from,to\r\n\r\nZ\xfcrich,\x80 5\r\n\xe9\x1a".to_vec(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    for form in forms {
        for piece in [1, 2, 3, 7, 1000] {
            let text = io::read_to_string(Text::new(Trickle(&form, piece))).unwrap();
            assert_eq!(text, clean, "{} in pieces of {piece}", form.escape_ascii());
        }
    }
}

#[test]
fn a_first_accent_may_come_late() {
    let plain = "a,b\n".repeat(50_000);
    let file = [plain.as_bytes(), b"Z\xfcrich\n"].concat();
    assert!(io::read_to_string(Text::new(&file[..])).unwrap() == plain + "Zürich\n");
}

#[test]
fn utf16_without_a_mark_needs_its_label() {
    let (file, mut reading) = (utf16("4,é\n", u16::to_le_bytes), Reading::default());
    let error = io::read_to_string(Text::new(&file[..])).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with(r#"`Reading::encoding = "utf-16le"`"#)
    );
    reading.encoding = Some("utf-16le".into());
    let text = io::read_to_string(Text::with_reading(&file[..], &reading));
    assert_eq!(text.unwrap(), "4,é\n");
}

#[test]
fn the_last_byte_is_not_lost() {
    for (file, text) in [
        (&b""[..], ""),
        (b"a", "a"),
        (b"\xe9", "é"),
        (b"a long caf\xe9", "a long café"),
    ] {
        assert_eq!(io::read_to_string(Text::new(file)).unwrap(), text);
    }
}

#[test]
fn binary_files_are_named() {
    let files = [
        (&b"\x1f\x8b\x08\0\0\0\0\0\0\x03"[..], "gzip"),
        (b"PK\x03\x04\x14\0", "CSV"),
        (b"\x7fELF\x02\x01\x01\0\0\0", "NUL"),
    ];
    for (file, words) in files {
        let error = io::read_to_string(Text::new(file)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn text_before_a_fault_is_delivered() {
    let mut found = Vec::new();
    assert!(
        Text::new(&b"4\n1 2 3 4\n3 1 4 2\n\0"[..])
            .read_to_end(&mut found)
            .is_err()
    );
    assert_eq!(found, b"4\n1 2 3 4\n3 1 4 2\n");
}
