//! The elements of one XML part of a workbook, in order.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::base::Diagnostic;

pub(crate) struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
}

/// The tag that opens an element.
pub(crate) struct Tag<'a> {
    inner: BytesStart<'a>,
    /// Whether it also closes the element, as `<row/>` does.
    pub(crate) is_empty: bool,
    /// The offset of its `<`.
    pub(crate) start: usize,
}

#[cold]
pub(crate) fn damaged(cause: &dyn std::fmt::Display) -> Diagnostic {
    format!("the workbook is damaged: {}", crate::base::printable(cause)).into()
}

impl<'a> Xml<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let reader = quick_xml::Reader::from_str(text);
        Self { reader }
    }

    /// The offset just past all that was read.
    pub(crate) fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// The next element at any depth. `None` once the element called `parent` has ended.
    pub(crate) fn next_in(&mut self, parent: &str) -> Result<Option<Tag<'a>>, Diagnostic> {
        loop {
            let start = self.offset();
            let (inner, is_empty) = match self.reader.read_event() {
                Ok(Event::Start(tag)) => (tag, false),
                Ok(Event::Empty(tag)) => (tag, true),
                Ok(Event::End(tag)) if tag.local_name().into_inner() == parent => return Ok(None),
                Ok(Event::Eof) => return Err(damaged(&format_args!("<{parent}> does not end"))),
                Ok(_) => continue,
                Err(error) => return Err(damaged(&error)),
            };
            return Ok(Some(Tag {
                inner,
                is_empty,
                start,
            }));
        }
    }

    /// Reads on to the end of the element that `tag` has just opened, and gives its text.
    pub(crate) fn text(&mut self, tag: &Tag<'_>) -> Result<Cow<'a, str>, Diagnostic> {
        if tag.is_empty {
            return Ok("".into());
        }
        let text = self.reader.read_text(tag.inner.name());
        match text.map_err(|error| damaged(&error))?.into_inner() {
            Cow::Borrowed(raw) => unescape(raw),
            Cow::Owned(raw) => unescape(&raw).map(|text| text.into_owned().into()),
        }
        .map_err(|error| damaged(&error))
    }
}

impl Tag<'_> {
    /// Without a namespace prefix.
    pub(crate) fn name(&self) -> &str {
        self.inner.local_name().into_inner()
    }

    /// What stands before the [`name`](Self::name): nothing, or a prefix such as `x:`.
    pub(crate) fn prefix(&self) -> &str {
        let whole = self.inner.name().into_inner();
        &whole[..whole.len() - self.name().len()]
    }

    /// Each name and value as written.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.inner.attributes();
        attributes.with_checks(false);
        (attributes.flatten()).map(|attribute| (attribute.key.into_inner(), attribute.value))
    }

    pub(crate) fn is_set(&self, name: &str) -> bool {
        is_set(&self.inner, name)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<String> {
        attribute(&self.inner, name)
    }
}

/// Whether the attribute called `name` is true.
pub(super) fn is_set(tag: &BytesStart, name: &str) -> bool {
    tag.contains(name) && matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// The value of the attribute called `name`, with any prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).flatten();
    let found = attributes.find(|found| found.key.local_name().as_ref() == name)?;
    unescape(&found.value).ok().map(Cow::into_owned)
}
