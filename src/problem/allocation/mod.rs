//! The rules by which people are placed, and the answers that follow them.
//!
//! Most rules only change the costs and bounds of a model's arcs. The others are met in two steps,
//! both of which `verify` takes again:
//!
//! 1. A [`Circuit`] adds to the model's reduction a node for each group, and a pool that stands for
//!    the pairs that nobody listed.
//! 2. [`Stages`] put a goal as a series of costs. Each narrows the circuit's bounds to the flows
//!    that are cheapest under it, and has potentials that prove so.

mod best;
mod circuit;
mod face;
mod obstacles;
mod overview;
mod pool;
mod settle;
mod stages;
mod why;

use std::fmt;

use serde::{Deserialize, Serialize};

use best::Score;
pub(crate) use circuit::{Carries, Circuit};
use face::Face;
pub(crate) use overview::{Load, Overview};
pub(crate) use stages::Stages;
pub(crate) use why::{Move, Wish};

use super::{Side, Whole};
use crate::base::{ArcId, Decimal, Message, NodeId, Setting, message};
use crate::network::Column;

/// What makes one allocation better than another. A worse cost is a higher one, or with
/// [`maximize`](crate::Question::maximize) a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The best sum.
    #[default]
    Total,
    /// The best worst cost, and then the best sum.
    Worst,
    /// The fewest pairs at the worst cost, then at the next worst, and so on.
    Fair,
    /// The most pairs at the best cost, then at the next best, and so on.
    First,
    /// The least sum of the squared loads of all rows and columns, and then the best sum.
    Even,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[
        Self::Total,
        Self::Worst,
        Self::Fair,
        Self::First,
        Self::Even,
    ];

    /// As a message names it.
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("goal", "Goal", self)
    }
}

/// In lower case, as a saved answer has it.
impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What a model's arcs and shares do not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) goal: Goal,
    pub(crate) seed: Option<u64>,
    pub(crate) groups: Vec<Group>,
    /// By node; empty without groups.
    pub(crate) group_of: Vec<Option<usize>>,
    /// The pairs that fill a side with groups. Such a side is open, so no fixed part tells this.
    pub(crate) filled: i128,
    /// The rank of each listed pair, where that is no longer its cost.
    pub(crate) ranks: Option<Column>,
    /// The arcs from here on are pairs that the file does not list.
    pub(crate) first_unlisted: Option<usize>,
    pub(crate) pooled: Option<Pooled>,
    /// Whether any arc is required or forbidden.
    pub(crate) has_pins: bool,
    /// The row whose wishes are to be explained.
    pub(crate) asker: Option<NodeId>,
}

/// A limit on the pairs of several rows, or of several columns, together.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) side: Side,
    pub(crate) least: i128,
    /// `None` is unlimited.
    pub(crate) most: Option<i128>,
    /// The group that this one is in.
    pub(crate) parent: Option<usize>,
}

/// Rows that may be paired with any column, though the model has no arc for that.
#[derive(Clone, Debug)]
pub(crate) struct Pooled {
    /// In increasing order. None can be in more than one pair.
    pub(crate) rows: Vec<NodeId>,
    /// The cost of such a pair, with the model's sign.
    pub(crate) cost: Decimal,
    /// The same in the model's units. It fits in 128 bits unless the model's costs are wide.
    pub(crate) units: Whole,
}

impl Rules {
    /// The rule, if there is one, for which the reduction alone would be another problem.
    pub(crate) fn beyond_reduction(&self) -> Option<Message> {
        match self.goal {
            Goal::Total if self.pooled.is_some() => {
                Some(message!("{} for so many pairs", Setting::UNLISTED))
            }
            Goal::Total => {
                (!self.groups.is_empty()).then(|| message!("the groups in {}", Setting::QUOTAS))
            }
            goal => Some(goal.setting().into()),
        }
    }

    /// The groups that hold `node`, from the innermost out.
    pub(crate) fn groups_of(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let innermost = self.group_of.get(node.index()).copied().flatten();
        std::iter::successors(innermost, |&group| self.groups[group].parent)
    }

    pub(crate) fn is_listed(&self, arc: ArcId) -> bool {
        self.first_unlisted.is_none_or(|first| arc.index() < first)
    }
}

/// What the rules add to an answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ruling {
    /// For each of the [`Stages`], a potential for each node of the circuit. They stand in for the
    /// optimum's own.
    pub(crate) stages: Option<Vec<Vec<Whole>>>,
    /// Nodes of the circuit whose supply cannot leave them, and the same in words.
    pub(crate) blockage: Option<(Vec<NodeId>, String)>,
    /// How many of the last arcs are pairs from the pool, which only this answer's model has.
    pub(crate) drawn: usize,
    /// The place among the best answers, from 1, if several were asked for.
    pub(crate) rank: Option<u64>,
    pub(crate) why: Option<Vec<Wish>>,
}

impl Ruling {
    /// Whether the optimum's own potentials are its proof.
    pub(crate) fn has_plain_proof(&self) -> bool {
        self.stages.is_none() && !self.is_runner_up()
    }

    pub(crate) fn is_runner_up(&self) -> bool {
        self.rank.is_some_and(|rank| rank > 1)
    }
}
