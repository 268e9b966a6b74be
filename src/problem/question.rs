//! What a caller asks of a problem file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Goal, Quotas, Reading, Supplies};
use crate::base::Setting;

/// What to ask of a problem file, beyond what the file says. Fields are named as flags are.
///
/// [`Problem::read`](crate::Problem::read) refuses a field that does not apply to the file, and two
/// that cannot go together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The nodes, as the file names them, from which together to send as much as possible.
    pub sources: Vec<String>,
    /// The nodes to send it to.
    pub sinks: Vec<String>,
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
    /// The cost of each rank from the first, as decimal numbers, where the file gives ranks.
    pub rank_costs: Vec<String>,
    /// The cost, as a decimal number, at which an assignment may use the pairs that it does not list.
    pub unlisted: Option<String>,
    /// What makes one assignment better than another. The objective stays the plain total.
    pub goal: Goal,
    /// Pairs that must be used, or arcs that must carry at least one unit, each as `A=B`.
    pub require: Vec<String>,
    /// Pairs or arcs that may not be used, each as `A=B`.
    pub forbid: Vec<String>,
    /// Draw lots among equally good answers. People with equal wishes then have equal chances.
    pub seed: Option<u64>,
    /// How many [`answers`](crate::Problem::answers) to give, from the best on. Flows must be 0 or 1.
    pub best: Option<u64>,
    /// Also find what it would take to give this row of an assignment each column that it prefers.
    pub why: Option<String>,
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

impl Setting {
    pub(crate) const SOURCE: Self = Self::field("source", "Question::sources");
    pub(crate) const SINK: Self = Self::field("sink", "Question::sinks");
    pub(crate) const FLOW_LIMIT: Self = Self::field("flow_limit", "Question::flow_limit");
    pub(crate) const SUPPLIES: Self = Self::field("supplies", "Question::supplies");
    pub(crate) const AT_MOST: Self = Self::field("at_most", "Question::at_most");
    pub(crate) const QUOTAS: Self = Self::field("quotas", "Question::quotas");
    pub(crate) const TWO_WAY: Self = Self::field("two_way", "Question::two_way");
    pub(crate) const PARTIAL: Self = Self::field("partial", "Question::partial");
    pub(crate) const BREAK_EVEN: Self = Self::field("break_even", "Question::break_even");
    pub(crate) const MAXIMIZE: Self = Self::field("maximize", "Question::maximize");
    pub(crate) const RANK_COSTS: Self = Self::field("rank_costs", "Question::rank_costs");
    pub(crate) const UNLISTED: Self = Self::field("unlisted", "Question::unlisted");
    pub(crate) const GOAL: Self = Self::field("goal", "Question::goal");
    pub(crate) const REQUIRE: Self = Self::field("require", "Question::require");
    pub(crate) const FORBID: Self = Self::field("forbid", "Question::forbid");
    pub(crate) const SEED: Self = Self::field("seed", "Question::seed");
    pub(crate) const BEST: Self = Self::field("best", "Question::best");
    pub(crate) const WHY: Self = Self::field("why", "Question::why");
    pub(crate) const CURVE: Self = Self::field("curve", "Question::curve");
    pub(crate) const SENSITIVITY: Self = Self::field("sensitivity", "Question::sensitivity");
    pub(crate) const ARC: Self = Self::field("arc", "Question::arcs");
    pub(crate) const DECIMALS: Self = Self::field("decimals", "Question::decimals");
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

impl AtMost {
    /// As a message names it.
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("at_most", "AtMost", self)
    }
}
