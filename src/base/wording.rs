//! Users' text, lists and counts, as messages show them.

/// The most names in a sentence.
pub(crate) const SHOWN: usize = 10;

/// A user's text as a message quotes it: short, and with no control character for a terminal to obey.
pub(crate) fn quoted(text: &(impl AsRef<[u8]> + ?Sized)) -> String {
    const LONGEST: usize = 32;
    let text = String::from_utf8_lossy(text.as_ref());
    let mut shown = String::from('"');
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let is_cut = text.chars().nth(LONGEST).is_some();
    shown + if is_cut { "...\"" } else { "\"" }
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
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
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
