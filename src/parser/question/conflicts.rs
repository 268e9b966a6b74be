//! Refuses settings that do not apply to the file, or cannot go together.

use super::Statement;
use crate::problem::Format;

const SOURCE: &str = "`Question::source`";
const SUPPLIES: &str = "`Question::supplies`";
const AT_MOST: &str = "`Question::at_most`";
const QUOTAS: &str = "`Question::quotas`";
const TWO_WAY: &str = "`Question::two_way`";
const PARTIAL: &str = "`Question::partial`";
const BREAK_EVEN: &str = "`Question::break_even`";
const FLOW_LIMIT: &str = "`Question::flow_limit`";
const CURVE: &str = "`Question::curve`";

impl Statement<'_> {
    pub(super) fn refuse_conflicts(&self, has_own_ends: bool) -> Result<(), String> {
        let question = self.question;
        let has_ends = question.terminals().iter().any(|names| !names.is_empty());
        let source = (SOURCE, has_ends);
        let supplies = (SUPPLIES, question.supplies.is_some());
        let at_most = (AT_MOST, question.at_most.is_some());
        let quotas = (QUOTAS, question.quotas.is_some());
        let two_way = (TWO_WAY, question.two_way);
        let partial = (PARTIAL, question.partial);
        let break_even = (BREAK_EVEN, question.break_even.is_some());
        let flow_limit = (FLOW_LIMIT, question.flow_limit.is_some());
        let curve = (CURVE, question.curve);

        let fixed = "the other side's amounts settle how much is sent";
        let exclusive = [
            (partial, source, "a source sends as much as it can already"),
            (at_most, source, "a source sends as much as it can already"),
            (
                at_most,
                partial,
                "the one meets a side in full, and the other need not",
            ),
            (at_most, break_even, fixed),
            (at_most, flow_limit, fixed),
            (at_most, curve, fixed),
            (
                quotas,
                supplies,
                "quotas count pairs, and supplies make a transport problem",
            ),
            (quotas, at_most, "quotas have their own maxima"),
            (
                quotas,
                source,
                "quotas are for assignments, and sources for networks",
            ),
            (
                quotas,
                two_way,
                "quotas are for assignments, and directions for networks",
            ),
            (
                supplies,
                ("`Format::Choices`", self.format == Format::Choices),
                "give the places as `Question::quotas`",
            ),
        ];
        for ((first, has_first), (second, has_second), why) in exclusive {
            if has_first && has_second {
                return Err(format!("{first} does not apply with {second}: {why}"));
            }
        }

        let is_network = self.model.is_row.is_none();
        let kind = match (is_network, self.model.is_assignment) {
            (true, _) => "a network",
            (_, true) => "an assignment",
            (_, false) => "a transport problem",
        };
        let kind = format!("{kind}, read as `Format::{:?}`", self.format);
        let has_ends = has_ends || has_own_ends;
        let needs_open_amount = format!("needs {SOURCE} and `Question::sink`, or {PARTIAL}");
        let is_open = has_ends || question.partial;
        let misfit = format!("does not apply to {kind}");
        let needs = [
            (source, is_network, misfit.as_str()),
            (two_way, is_network, &misfit),
            (quotas, self.model.is_assignment, &misfit),
            (
                supplies,
                self.format != Format::Dimacs,
                "applies only to an edge list or a table, and DIMACS has lines for them",
            ),
            (
                at_most,
                !self.model.is_assignment,
                "needs amounts: give `Question::supplies`, or `Format::Transport` for a table with margins",
            ),
            (
                partial,
                !has_ends,
                "does not apply with a source and a sink",
            ),
            (
                at_most,
                !has_ends,
                "does not apply with a source and a sink",
            ),
            (curve, is_open, &needs_open_amount),
            (flow_limit, is_open, &needs_open_amount),
            (break_even, is_open, &needs_open_amount),
        ];
        let unmet = needs
            .into_iter()
            .find(|&((_, is_given), holds, _)| is_given && !holds);
        unmet.map_or(Ok(()), |((setting, _), _, cause)| {
            Err(format!("{setting} {cause}"))
        })
    }

    /// It comes after the node table, whose fees are costs too.
    pub(super) fn refuse_idle_prices(&self) -> Result<(), String> {
        let question = self.question;
        let settings = [
            ("`Question::maximize`", question.maximize),
            (CURVE, question.curve),
            (BREAK_EVEN, question.break_even.is_some()),
        ];
        let idle = settings
            .into_iter()
            .find(|&(_, is_given)| is_given && !self.has_costs);
        idle.map_or(Ok(()), |(setting, _)| {
            Err(format!("{setting} needs costs, and the file has none"))
        })
    }
}
