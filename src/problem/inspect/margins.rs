//! The sensitivity of a model: it asks the reduction, and answers for the model's own arcs and nodes.

use super::reduced::ReducedOptimum;
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Control, Error, Exact, NodeId};
use crate::problem::{Aim, ArcRole, BREAK_EVEN_MARGIN, Optimum, Problem, Reduction, Side, Whole};
use crate::solve::{Change, Effect, Leeway, Road};

#[derive(Clone, Debug)]
pub(crate) struct MarginReport {
    /// Whether the arcs are a choice that the question makes. There are then no nodes.
    pub(crate) is_chosen: bool,
    pub(crate) arcs: Vec<ArcMargin>,
    pub(crate) nodes: Vec<NodeMargin>,
}

#[derive(Clone, Debug)]
pub(crate) struct ArcMargin {
    pub(crate) arc: ArcId,
    pub(crate) worth: Worth,
    /// The lowest and the highest cost, in the file's numbers; `None` is no limit.
    pub(crate) range: [Option<Exact>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct NodeMargin {
    pub(crate) node: NodeId,
    pub(crate) limit: Limit,
    /// Whether the amount must be met, and is no mere upper limit.
    pub(crate) is_fixed: bool,
    /// `None` if one more unit makes the problem infeasible.
    pub(crate) worth: Option<Worth>,
}

/// Which of a node's numbers rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Amount(Side),
    Capacity,
}

impl Limit {
    pub(crate) fn name(self, problem: &Problem) -> &'static str {
        match self {
            Self::Amount(_) if problem.model.has_quotas => "quota",
            Self::Amount(Side::Sender) => "supply",
            Self::Amount(Side::Taker) => "demand",
            Self::Capacity => "capacity",
        }
    }
}

impl Problem {
    /// Whether a change may alter both the amount and the cost.
    pub(crate) fn trades_amount(&self) -> bool {
        matches!(self.model.aim, Aim::MinCostMaxFlow | Aim::BreakEven(_))
    }
}

/// What one more unit changes.
#[derive(Clone, Debug)]
pub(crate) struct Worth {
    pub(crate) objective: Exact,
    /// The units sent or pairs matched.
    pub(crate) amount: Exact,
    /// Less is better, and [`Self::NEUTRAL`] is no change.
    pub(crate) rank: (i128, Whole),
}

impl Worth {
    const NEUTRAL: (i128, Whole) = (0, Whole::ZERO);

    pub(crate) fn helps(&self) -> bool {
        self.rank < Self::NEUTRAL
    }

    fn new(problem: &Problem, effect: Effect) -> Self {
        let (amount, cost) = (problem.amount(effect.amount), Whole::from(effect.cost));
        Self {
            objective: match problem.is_max_flow() {
                true => amount.clone(),
                false => problem.total(cost.clone()),
            },
            amount,
            rank: match &problem.model.aim {
                Aim::BreakEven(threshold) => (
                    0,
                    cost - (threshold.clone() + BREAK_EVEN_MARGIN) * effect.amount,
                ),
                _ => (-effect.amount, cost),
            },
        }
    }
}

impl MarginReport {
    pub(crate) fn find(
        problem: &Problem,
        optimum: &Optimum,
        chosen: Option<Vec<ArcId>>,
        control: &Control,
    ) -> Result<Self, Error> {
        let (model, is_chosen) = (&*problem.model, chosen.is_some());
        let reduction = Reduction::new(model)?;
        let arcs = chosen.unwrap_or_else(|| model.network.arcs().collect());
        let count = model.network.arc_count() as u32;
        let road = |&arc: &ArcId| Road {
            arc,
            twin: model.is_two_way.then(|| ArcId((arc.0 + count / 2) % count)),
        };
        let roads: Vec<Road> = arcs.iter().map(road).collect();
        let mut nodes = Vec::new();
        if !is_chosen && !model.is_one_to_one() {
            nodes = node_changes(problem, &reduction);
        }
        let changes: Vec<Change> = (roads.iter().copied().map(Change::Widen))
            .chain(nodes.iter().map(|node| node.2))
            .collect();
        // A max flow has no costs to range over.
        let ranged = if problem.is_max_flow() {
            &[]
        } else {
            &roads[..]
        };

        let reduced = ReducedOptimum {
            problem,
            reduction: &reduction,
            optimum,
            control,
        };
        let (effects, leeways) = match &model.aim {
            // Solving again would leave out a unit that just breaks even, as the threshold does.
            // But the flows stay optimal up to the stated price itself.
            Aim::BreakEven(threshold) => (
                reduced.margins(Some(threshold.clone()), &changes, &[])?.0,
                reduced
                    .margins(Some(threshold.clone() + BREAK_EVEN_MARGIN), &[], ranged)?
                    .1,
            ),
            _ => reduced.margins(None, &changes, ranged)?,
        };
        let (mut effects, mut leeways) = (effects.into_iter(), leeways.into_iter());
        let arc_margin = |arc| ArcMargin {
            arc,
            worth: Worth::new(problem, effects.next().flatten().unwrap_or_default()),
            range: cost_range(problem, arc, leeways.next().unwrap_or_default()),
        };
        let arcs = arcs.into_iter().map(arc_margin).collect();
        let node_margin = |((node, limit, change), effect): (_, Option<Effect>)| NodeMargin {
            node,
            limit,
            is_fixed: matches!(change, Change::Send(..)) && !problem.may_keep_supply(node),
            worth: effect.map(|effect| Worth::new(problem, effect)),
        };
        let mut nodes: Vec<_> = nodes.into_iter().zip(effects).map(node_margin).collect();
        sort_by_wide_key(&mut nodes, |margin| margin.node);
        Ok(Self {
            is_chosen,
            arcs,
            nodes,
        })
    }
}

/// A node's limits can always be raised. Its fixed amount can only if the other side is open.
fn node_changes(problem: &Problem, reduction: &Reduction<'_>) -> Vec<(NodeId, Limit, Change)> {
    let (model, network) = (reduction.model, &reduction.network);
    let helpers = network.arcs().skip(model.network.arc_count());
    let limits = helpers.filter_map(|arc| {
        network.spec(arc).capacity?;
        let change = Change::Widen(Road::alone(arc));
        match reduction.role(arc) {
            ArcRole::Share(node, side) => Some((node, Limit::Amount(side), change)),
            ArcRole::Passage(node) => Some((node, Limit::Capacity, change)),
            ArcRole::Own => None,
        }
    });
    let amounts = (model.network.nodes()).filter_map(|node| {
        match (problem.partners(node, reduction.hubs), model.fixed(node)) {
            ([Some(hub), None], ..0) => {
                Some((node, Limit::Amount(Side::Taker), Change::Send(hub, node)))
            }
            ([None, Some(hub)], 1..) => {
                Some((node, Limit::Amount(Side::Sender), Change::Send(node, hub)))
            }
            _ => None,
        }
    });
    limits.chain(amounts).collect()
}

fn cost_range(problem: &Problem, arc: ArcId, leeway: Leeway) -> [Option<Exact>; 2] {
    let mut range = leeway.map(|halves| {
        let tenths = problem.model.cost(arc) * 10 + Whole::from(halves?) * 5;
        Some(problem.scale.price().tenth().times(problem.signed(tenths)))
    });
    if problem.question.maximize {
        range.reverse();
    }
    range
}
