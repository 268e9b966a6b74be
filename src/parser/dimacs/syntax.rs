//! The `p` line, and the words of all lines.

use crate::base::{Decimal, Diagnostic, message, quoted};
use crate::network::Network;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Min,
    Max,
    Assignment,
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) variant: Variant,
    pub(super) nodes: usize,
    pub(super) arcs: usize,
    pub(super) line: u64,
}

impl Header {
    pub(super) fn parse(fields: &[&str], line: u64) -> Result<Self, Diagnostic> {
        let [name, nodes, arcs] = shaped(fields, "p min|max|asn NODES ARCS")?;
        let variant = match name.to_ascii_lowercase().as_str() {
            "min" => Variant::Min,
            "max" => Variant::Max,
            "asn" => Variant::Assignment,
            _ => {
                return Err(message!("the problem {} is not min, max or asn", quoted(name)).into());
            }
        };
        let count = |text| {
            whole_number(text)
                .ok_or_else(|| message!("the count {} is not a whole number", quoted(text)))
        };
        let (nodes, arcs) = (count(nodes)?, count(arcs)?);
        Network::check_size(nodes, arcs).map_err(|error| error.to_string())?;
        Ok(Self {
            variant,
            nodes,
            arcs,
            line,
        })
    }
}

/// A comment needs no blank after its `c`.
pub(super) fn is_comment(tag: &str) -> bool {
    tag.starts_with(['#', 'c', 'C'])
}

pub(super) fn shaped<'a, const COUNT: usize>(
    fields: &[&'a str],
    shape: &str,
) -> Result<[&'a str; COUNT], Diagnostic> {
    fields.try_into().map_err(|_| {
        let fault = if fields.len() < COUNT {
            "a field is missing"
        } else {
            "too many fields"
        };
        format!("{fault}: expected \"{shape}\"").into()
    })
}

/// Saturates, so that a huge count is told as too large. It may be written `3.0` or `1e6`.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(text.parse().unwrap_or(usize::MAX));
    }
    Decimal::parse(text).ok()?.units(0)?.try_into().ok()
}
