//! Sentences in which the library's words, the user's text and settings stay apart.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use super::{Setting, Spelling};

/// A sentence for a person. It displays with its settings spelled as in Rust.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// A stretch of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The library's own words.
    Words(String),
    /// The user's text, whole. It is shown in quotation marks, cut short, and with no control
    /// character for a terminal to obey.
    Quoted(String),
    /// A setting, which each front end spells in its own way.
    Setting(Setting),
}

/// As `format!`, for a [`Message`]. What a `{name}` captures becomes words. Each positional
/// argument is anything that turns into a message, and keeps its parts.
macro_rules! message {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        let composer = $crate::base::Composer::default();
        composer.compose(format_args!($template $(, composer.slot($part.into()))*))
    }};
}
pub(crate) use message;

impl Message {
    /// Its parts, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// The sentence, with each setting as `spelling` has it.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let spell = |part: &Part| match part {
            Part::Setting(setting) => spelling(setting),
            _ => part.to_string(),
        };
        self.0.iter().map(spell).collect()
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| part.fmt(formatter))
    }
}

impl Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_QUOTE: usize = 32;
        let text = match self {
            Self::Words(words) => return formatter.write_str(words),
            Self::Setting(setting) => return setting.fmt(formatter),
            Self::Quoted(text) => text,
        };
        let start = String::from_iter(text.chars().take(LONGEST_QUOTE));
        let ellipsis = if start.len() < text.len() { "..." } else { "" };
        write!(formatter, "\"{}{ellipsis}\"", crate::base::printable(start))
    }
}

impl From<Part> for Message {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Part::Setting(setting).into()
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Part::Words(words).into()
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

/// The parts of a `message!` so far. The formatter writes the template's words here, and in
/// between calls on the slots, which add their own parts and write nothing.
#[derive(Default)]
pub(crate) struct Composer(RefCell<Vec<Part>>);

struct Slot<'a>(&'a Composer, Message);

impl Composer {
    pub(crate) fn slot(&self, message: Message) -> impl Display {
        Slot(self, message)
    }

    #[cold]
    pub(crate) fn compose(mut self: &Self, template: fmt::Arguments<'_>) -> Message {
        self.write_fmt(template).expect("a message takes any text");
        Message(self.0.take())
    }
}

impl Write for &Composer {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let mut parts = self.0.borrow_mut();
        match parts.last_mut() {
            Some(Part::Words(words)) => words.push_str(more),
            _ => parts.push(Part::Words(more.to_owned())),
        }
        Ok(())
    }
}

impl Display for Slot<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Composer(parts), message) = self;
        parts.borrow_mut().extend_from_slice(message.parts());
        Ok(())
    }
}
