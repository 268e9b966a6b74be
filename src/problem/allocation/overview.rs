//! What an organiser reports of an allocation.

use crate::base::{ArcId, NodeId};
use crate::problem::{Answer, Problem, Side, Whole};

pub(crate) struct Overview {
    /// How many pairs have each rank, from 1 to the end of the longest list; empty without ranks.
    pub(crate) ranks: Vec<u64>,
    /// How many pairs the file does not list.
    pub(crate) unlisted: u64,
    /// The rows that are in no pair.
    pub(crate) unplaced: Vec<NodeId>,
    /// Each column, and then each group.
    pub(crate) loads: Vec<Load>,
}

pub(crate) struct Load {
    pub(crate) name: String,
    /// `None` for a group.
    pub(crate) column: Option<NodeId>,
    /// The place among the model's groups of the one that it is in.
    pub(crate) group: Option<usize>,
    pub(crate) taken: i128,
    pub(crate) least: i128,
    /// `None` is unlimited.
    pub(crate) most: Option<i128>,
}

impl Load {
    pub(crate) fn is_full(&self) -> bool {
        Some(self.taken) == self.most
    }

    /// Whether it could take more, but may not take fewer.
    pub(crate) fn is_at_minimum(&self) -> bool {
        self.taken == self.least && self.least > 0 && !self.is_full()
    }
}

impl Problem {
    /// Whether the file gives ranks, which may have become other costs.
    pub(crate) fn has_ranks(&self) -> bool {
        self.model.rules.ranks.is_some()
    }

    /// The rank of a listed pair, from 1.
    pub(crate) fn rank(&self, arc: ArcId) -> Option<usize> {
        let ranks = self
            .model
            .rules
            .ranks
            .as_ref()
            .filter(|_| self.model.rules.is_listed(arc))?;
        usize::try_from(ranks.get(arc.index())).ok()
    }
}

impl Answer {
    /// For the optimum of an assignment.
    pub(crate) fn overview(&self) -> Option<Overview> {
        let (problem, model, network) = (
            &self.problem,
            &self.problem.model,
            &self.problem.model.network,
        );
        let (optimum, rules) = (
            self.optimum().filter(|_| model.is_assignment)?,
            &model.rules,
        );
        let (mut taken, mut unlisted) = (vec![0; network.node_count()], 0);
        for arc in self.used_arcs(optimum) {
            taken[network.tail(arc).index()] += 1;
            taken[network.head(arc).index()] += 1;
            unlisted += u64::from(!rules.is_listed(arc));
        }
        let mut groups = Vec::from_iter(rules.groups.iter().map(|group| Load {
            name: group.name.clone(),
            column: None,
            group: group.parent,
            taken: 0,
            least: group.least,
            most: group.most,
        }));
        let (mut unplaced, mut loads) = (Vec::new(), Vec::new());
        for ((node, &is_row), taken) in network.nodes().zip(model.is_row.as_ref()?).zip(taken) {
            rules
                .groups_of(node)
                .for_each(|group| groups[group].taken += taken);
            if is_row {
                unplaced.extend((taken == 0).then_some(node));
                continue;
            }
            let is_limited = model.unlimited_shares.binary_search(&node).is_err();
            loads.push(Load {
                name: problem.names.name(node),
                column: Some(node),
                group: rules.groups_of(node).next(),
                taken,
                least: model.least_shares.get(node.index()),
                most: is_limited.then(|| network.supply(node) * Side::Taker.sign()),
            });
        }
        loads.append(&mut groups);
        Some(Overview {
            ranks: self.choice_counts().unwrap_or_default(),
            unlisted,
            unplaced,
            loads,
        })
    }

    /// What is [`left`](Self::left_over) over, as far as the groups have room for it.
    pub(crate) fn within_groups(&self, mut left: Vec<(NodeId, Whole)>) -> Vec<(NodeId, Whole)> {
        let rules = &self.problem.model.rules;
        if let Some(overview) = (!rules.groups.is_empty())
            .then(|| self.overview())
            .flatten()
        {
            let groups = &overview.loads[overview.loads.len() - rules.groups.len()..];
            let room = |group: usize| Some(Whole::from(groups[group].most? - groups[group].taken));
            for (node, places) in &mut left {
                *places =
                    (rules.groups_of(*node).filter_map(room)).fold(places.clone(), Whole::min);
            }
            left.retain(|(_, places)| *places > Whole::ZERO);
        }
        left
    }

    /// For [choices](crate::Format::Choices) or [`rank_costs`](crate::Question::rank_costs), how many got their
    /// first choice, how many their second, and so on to the end of the longest list.
    pub fn choice_counts(&self) -> Option<Vec<u64>> {
        let problem = &self.problem;
        let optimum = self.optimum().filter(|_| problem.has_ranks())?;
        let mut counts = Vec::new();
        for arc in problem.model.network.arcs() {
            if let Some(rank) = problem.rank(arc) {
                counts.resize(counts.len().max(rank), 0);
                counts[rank - 1] += u64::from(optimum.flows.get(arc.index()) != 0);
            }
        }
        Some(counts)
    }
}
