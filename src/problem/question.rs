//! What a caller asks of a problem file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Quotas, Reading, Supplies};

/// What to ask of a problem file, beyond what the file says. Fields are named as flags are.
///
/// [`Problem::read`](crate::Problem::read) refuses a field that does not apply to the file, and two
/// that cannot go together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The node, as the file names it, from which to send as much as possible.
    pub source: Option<String>,
    /// The node to send it to.
    pub sink: Option<String>,
    /// Further sources. The flow is from all sources together to all sinks together.
    pub more_sources: Vec<String>,
    /// Further sinks.
    pub more_sinks: Vec<String>,
    /// The most to send or match, as a decimal number.
    pub flow_limit: Option<String>,
    /// The amounts, capacities and fees of the nodes of an edge list. Beside a matrix or a list of
    /// pairs they make a transport problem, in which rows supply and columns demand.
    pub supplies: Option<Supplies>,
    /// The side whose amounts are only upper limits. The other side's are met in full.
    pub at_most: Option<AtMost>,
    /// How many pairs each row and column of an assignment may be in; 0 to 1 for those not named.
    /// The side whose maxima add up to less is filled, unless [`partial`](Self::partial) is set.
    pub quotas: Option<Quotas>,
    /// Read each arc as two, one in each direction, with the same bounds and cost.
    pub two_way: bool,
    /// Ship or match as much as possible, instead of everything.
    pub partial: bool,
    /// Send a unit only while it costs less than this decimal number, or with
    /// [`maximize`](Self::maximize) earns more. The objective stays the plain total.
    pub break_even: Option<String>,
    /// Find the highest cost instead of the lowest.
    pub maximize: bool,
    /// Also find the breakpoints of cost against flow.
    pub curve: bool,
    /// Keep no proof of the curve, which takes memory for each node at each breakpoint. The
    /// answer's JSON then does not verify. The command sets this unless it writes JSON.
    pub skip_curve_proof: bool,
    /// Also split the flow into routes from supplies to demands, and cycles.
    pub paths: bool,
    /// Also find the worth of one more unit of each capacity, and the range of each cost.
    pub sensitivity: bool,
    /// The arcs whose [`sensitivity`](Self::sensitivity) is wanted, if not all: each as `7`,
    /// `7-20` or `Leeds->Derby`.
    pub arcs: Vec<String>,
    /// Round every number to this many places, halves away from zero.
    pub decimals: Option<u32>,
    /// How to read a table, where the file alone does not settle it.
    pub reading: Reading,
    /// Whether the supplies may name nodes that have no arc, as those of a saved answer may.
    pub(crate) allows_stranded_supplies: bool,
}

impl Question {
    /// All sources, and all sinks.
    pub(crate) fn terminals(&self) -> [Vec<&String>; 2] {
        [
            (&self.source, &self.more_sources),
            (&self.sink, &self.more_sinks),
        ]
        .map(|(first, more)| first.iter().chain(more).collect())
    }
}

/// The side of a transport problem whose amounts are only upper limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AtMost {
    /// Every demand is met, and some stock may stay.
    Supply,
    /// Every supply is shipped, and some demand may go unmet.
    Demand,
}

/// In lower case, as a saved answer has it.
impl fmt::Display for AtMost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
