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

/// [`printable`] text that cannot reorder what stands beside it. Between two right-to-left names an
/// arrow would seem reversed, so such text is put between Unicode's isolates (UAX #9). Text whose
/// right-to-left parts are isolated already stays as it is.
pub(crate) fn isolated(text: &str) -> String {
    const START: char = '\u{2068}';
    const END: char = '\u{2069}';
    let (mut shown, mut depth, mut has_direction) = (String::new(), 0, false);
    for character in printable(text).chars() {
        match character {
            '\u{2066}'..=START => depth += 1,
            END if depth > 0 => depth -= 1,
            END => {
                shown.extend(character.escape_default());
                continue;
            }
            // The blocks of right-to-left scripts, and the marks and overrides of direction.
            '\u{590}'..='\u{8ff}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefe}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}' => has_direction |= depth == 0,
            _ => {}
        }
        shown.push(character);
    }
    shown.extend(std::iter::repeat_n(END, depth));
    if has_direction {
        format!("{START}{shown}{END}")
    } else {
        shown
    }
}

/// "A, B and C", leaving out the end of a long list.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let count = items.len();
    let mut shown: Vec<String> = items
        .take(SHOWN)
        .map(|item| isolated(&item.to_string()))
        .collect();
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

/// The first `most` characters, and an ellipsis if there were more.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
