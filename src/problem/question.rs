//! What a caller asks of a problem file.

use super::{Reading, Supplies};

/// What to ask of a problem file, beyond what the file says. Fields are named as flags are.
///
/// [`Problem::read`](crate::Problem::read) refuses a field that does not apply to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The node, as the file names it, from which to send as much as possible.
    pub source: Option<String>,
    /// The node to send it to.
    pub sink: Option<String>,
    /// The most to send or match, as a decimal number.
    pub flow_limit: Option<String>,
    /// The supplies and demands of an edge list's nodes.
    pub supplies: Option<Supplies>,
    /// Ship or match as much as possible, instead of everything.
    pub partial: bool,
    /// Find the highest cost instead of the lowest.
    pub maximize: bool,
    /// Also find the breakpoints of cost against flow.
    pub curve: bool,
    /// Keep no proof of the curve, which takes memory for each node at each breakpoint. The
    /// answer's JSON then does not verify. The command sets this unless it writes JSON.
    pub skip_curve_proof: bool,
    /// Round every number to this many places, halves away from zero.
    pub decimals: Option<u32>,
    /// How to read a table, where the file alone does not settle it.
    pub reading: Reading,
}
