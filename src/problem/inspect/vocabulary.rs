//! What a problem's numbers are called: as its file heads them, or else as its kind has it.

use crate::base::isolated;
use crate::problem::{Format, Problem, Role, Side};

pub(crate) struct Vocabulary {
    /// The tail and the head of an arc.
    pub(crate) ends: [String; 2],
    pub(crate) lower: String,
    pub(crate) capacity: String,
    pub(crate) cost: String,
    /// The cost of a unit along several arcs.
    pub(crate) unit_cost: String,
    pub(crate) objective: String,
}

impl Problem {
    /// Whether each pair costs its place in a list of choices.
    pub(crate) fn costs_are_ranks(&self) -> bool {
        let question = &self.question;
        self.format == Format::Choices
            && question.rank_costs.is_empty()
            && question.unlisted.is_none()
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let word = |role: Role, usual: &str| {
            let header = self
                .account
                .headers
                .iter()
                .find(|header| header.0 == role && !header.1.is_empty());
            header.map_or(usual.to_owned(), |header| isolated(&header.1))
        };
        let end = |side: Side, role, usual| match self.model.is_assignment {
            true => word(role, &self.noun(side, 1)),
            false => word(role, usual),
        };
        let usual = if self.question.maximize {
            "value"
        } else {
            "cost"
        };
        let (cost, objective) = match word(Role::Cost, usual) {
            _ if self.costs_are_ranks() => ("choice".to_owned(), "sum of choices".to_owned()),
            cost if self.is_max_flow() => (cost, "flow".to_owned()),
            cost if cost.eq_ignore_ascii_case("cost") => (cost, "cost".to_owned()),
            cost => (cost.clone(), format!("total {cost}")),
        };
        Vocabulary {
            ends: [
                end(Side::Sender, Role::From, "from"),
                end(Side::Taker, Role::To, "to"),
            ],
            lower: word(Role::Lower, "least"),
            capacity: word(Role::Capacity, "capacity"),
            unit_cost: if objective == "cost" {
                "unit cost".to_owned()
            } else {
                cost.clone()
            },
            cost,
            objective,
        }
    }
}
