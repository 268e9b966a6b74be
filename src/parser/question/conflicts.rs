//! Refuses settings that do not apply to the file, or cannot go together.

use super::Statement;
use crate::base::{Diagnostic, Message, Setting, diagnostic, message};
use crate::problem::{Format, Goal};

fn conflict(setting: &Setting, why: Message) -> Diagnostic {
    Diagnostic::from(message!("{} {}", setting.clone(), why)).of_kind(diagnostic::Kind::Conflict)
}

impl Statement<'_> {
    pub(super) fn refuse_conflicts(&self, has_own_ends: bool) -> Result<(), Diagnostic> {
        let question = self.question;
        let has_ends = !question.sources.is_empty() || !question.sinks.is_empty();
        let source = (&Setting::SOURCE, has_ends);
        let supplies = (&Setting::SUPPLIES, question.supplies.is_some());
        let at_most = (&Setting::AT_MOST, question.at_most.is_some());
        let quotas = (&Setting::QUOTAS, question.quotas.is_some());
        let two_way = (&Setting::TWO_WAY, question.two_way);
        let partial = (&Setting::PARTIAL, question.partial);
        let break_even = (&Setting::BREAK_EVEN, question.break_even.is_some());
        let flow_limit = (&Setting::FLOW_LIMIT, question.flow_limit.is_some());
        let curve = (&Setting::CURVE, question.curve);
        let goal = (&Setting::GOAL, question.goal != Goal::Total);
        let best = (&Setting::BEST, question.best.is_some());
        let sensitivity = (&Setting::SENSITIVITY, question.sensitivity);

        let of_one = "that is about one optimum of the total";
        let fixed = "the other side's amounts settle how much is sent";
        let exclusive = [
            (
                (&Setting::MINIMIZE, question.reading.minimize),
                (&Setting::MAXIMIZE, question.maximize),
                "they are opposites",
            ),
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
                goal,
                break_even,
                "a goal compares allocations with equally many pairs",
            ),
            (goal, curve, of_one),
            (goal, sensitivity, of_one),
            (best, curve, of_one),
            (best, sensitivity, of_one),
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
        ];
        for ((first, has_first), (second, has_second), why) in exclusive {
            if has_first && has_second {
                return Err(conflict(
                    first,
                    message!("does not apply with {}: {why}", second.clone()),
                ));
            }
        }
        if question.supplies.is_some() && self.format == Format::Choices {
            let why = message!(
                "does not apply with {}: give the places as {}",
                Format::Choices.setting(),
                Setting::QUOTAS
            );
            return Err(conflict(&Setting::SUPPLIES, why));
        }

        let (is_network, is_assignment) = (self.model.is_row.is_none(), self.model.is_assignment);
        let kind = match (is_network, self.model.is_assignment) {
            (true, _) => "a network",
            (_, true) => "an assignment",
            (_, false) => "a transport problem",
        };
        let has_ends = has_ends || has_own_ends;
        let needs_open_amount = message!(
            "needs {} and {}, or {}",
            Setting::SOURCE,
            Setting::SINK,
            Setting::PARTIAL
        );
        let is_open = has_ends || question.partial;
        let misfit = message!(
            "does not apply to {kind}, read as {}",
            self.format.setting()
        );
        let needs = [
            (source, is_network, &misfit),
            (two_way, is_network, &misfit),
            (quotas, is_assignment, &misfit),
            (goal, is_assignment, &misfit),
            (
                (&Setting::RANK_COSTS, !question.rank_costs.is_empty()),
                is_assignment,
                &misfit,
            ),
            (
                (&Setting::UNLISTED, question.unlisted.is_some()),
                is_assignment,
                &misfit,
            ),
            (
                (&Setting::WHY, question.why.is_some()),
                is_assignment,
                &misfit,
            ),
            (
                supplies,
                self.format != Format::Dimacs,
                &"applies only to an edge list or a table, and DIMACS has lines for them".into(),
            ),
            (
                at_most,
                !self.model.is_assignment,
                &message!(
                    "needs amounts: give {}, or {} for a table with margins",
                    Setting::SUPPLIES,
                    Format::Transport.setting()
                ),
            ),
            (
                partial,
                !has_ends,
                &"does not apply with a source and a sink".into(),
            ),
            (
                at_most,
                !has_ends,
                &"does not apply with a source and a sink".into(),
            ),
            (curve, is_open, &needs_open_amount),
            (flow_limit, is_open, &needs_open_amount),
            (break_even, is_open, &needs_open_amount),
        ];
        let unmet = needs
            .into_iter()
            .find(|&((_, is_given), holds, _)| is_given && !holds);
        unmet.map_or(Ok(()), |((setting, _), _, cause)| {
            Err(conflict(setting, cause.clone()))
        })
    }

    /// It comes after the node table, whose fees are costs too.
    pub(super) fn refuse_idle_prices(&self) -> Result<(), Diagnostic> {
        let question = self.question;
        let settings = [
            (&Setting::MAXIMIZE, question.maximize),
            (&Setting::CURVE, question.curve),
            (&Setting::BEST, question.best.is_some()),
            (&Setting::SEED, question.seed.is_some()),
            (&Setting::BREAK_EVEN, question.break_even.is_some()),
        ];
        let idle = settings
            .into_iter()
            .find(|&(_, is_given)| is_given && !self.has_costs);
        idle.map_or(Ok(()), |(setting, _)| {
            Err(conflict(
                setting,
                "needs costs, and the file has none".into(),
            ))
        })
    }
}
