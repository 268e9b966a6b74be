//! Users' text, lists and counts, as messages show them.

use super::diagnostic::Part;

/// The most names in a sentence.
pub(crate) const SHOWN: usize = 10;

/// A user's text, as a part of a message.
pub(crate) fn quoted(text: &(impl AsRef<[u8]> + ?Sized)) -> Part {
    Part::Quoted(String::from_utf8_lossy(text.as_ref()).into_owned())
}

/// `text` on one line, with control characters spelled out so that no terminal acts on them.
/// So are the two code points beyond them that XML forbids.
pub(crate) fn printable(text: impl ToString) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        match character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// "A, B and C", leaving out the end of a long list.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let count = items.len();
    let mut shown: Vec<String> = items.take(SHOWN).map(printable).collect();
    let last = if count > SHOWN {
        format!("{} more", count - SHOWN)
    } else {
        shown.pop().unwrap_or_default()
    };
    if shown.is_empty() {
        last
    } else {
        format!("{} and {last}", shown.join(", "))
    }
}

pub(crate) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
