//! A problem as it was stated, in whole numbers. Every format and every flag ends in this one form.
//!
//! A node's net outflow is a fixed part plus, if it is *open*, a [`Share`] that the solver chooses.
//! Stock that may stay, a reviewer's load and what a source sends are all shares.

use std::sync::{Arc, OnceLock};

use super::{Rules, Whole, Wholes};
use crate::base::{ArcId, Decimal, NodeId};
use crate::network::{Column, Network};

/// What is sought. The *amount* is the sum of the senders' shares.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The fixed parts settle the amount.
    #[default]
    LeastCost,
    /// The largest amount. Every cost is 0.
    MaxFlow,
    MinCostMaxFlow,
    /// Every unit that costs less than this threshold. It lies [`BREAK_EVEN_MARGIN`] below the
    /// stated price, where no unit's cost can be, so there are no ties to break.
    BreakEven(Whole),
}

/// With a break-even price, costs have one decimal place more than they need, and this is half of
/// their least difference.
pub(crate) const BREAK_EVEN_MARGIN: i128 = 5;

/// Which way a share goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// It adds to the node's net outflow: a row, a supply or a source.
    Sender,
    /// It takes from it: a column, a demand or a sink.
    Taker,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Sender, Self::Taker];

    pub(crate) fn sign(self) -> i128 {
        match self {
            Self::Sender => 1,
            Self::Taker => -1,
        }
    }
}

/// The part of a node's net flow that is left to the solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) side: Side,
    pub(crate) least: i128,
    /// `None` is unlimited.
    pub(crate) most: Option<i128>,
}

/// A limit on all that leaves a node by its arcs, and a fee for each such unit.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub(crate) node: NodeId,
    /// Not negative; `None` is unlimited.
    pub(crate) capacity: Option<i128>,
    pub(crate) fee: Whole,
}

/// Costs that do not fit in 128 bits at their common decimal places.
#[derive(Clone, Debug)]
pub(crate) struct WideCosts {
    pub(crate) costs: Vec<Decimal>,
    pub(crate) places: u32,
}

/// Costs are negated if the question is to maximize. No supply is `i128::MIN`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    /// The arcs, and each node's supply. On an open side, the supply is the most of the share.
    pub(crate) network: Arc<Network>,
    /// Stand in for the network's costs.
    pub(crate) wide_costs: Option<WideCosts>,
    /// For each [`Side`], whether its supplies are only upper limits.
    pub(crate) is_open: [bool; 2],
    /// The least of each node's share; 0 past the end.
    pub(crate) least_shares: Column,
    /// In increasing order: nodes of an open side whose share has no limit.
    pub(crate) unlimited_shares: Vec<NodeId>,
    /// The sources and the sinks, in increasing order. Their shares come on top of their supplies.
    pub(crate) terminals: [Vec<NodeId>; 2],
    /// By increasing node.
    pub(crate) passages: Vec<Passage>,
    pub(crate) aim: Aim,
    /// The largest amount wanted.
    pub(crate) limit: Option<i128>,
    /// Where all arcs lead from rows to columns: whether each node is a row.
    pub(crate) is_row: Option<Vec<bool>>,
    /// Whether the arcs are pairs, each used once or not at all.
    pub(crate) is_assignment: bool,
    pub(crate) has_quotas: bool,
    /// Whether the second half of the arcs are the ways back of the first half.
    pub(crate) is_two_way: bool,
    /// Whether a capacity beyond 128 bits stands as unlimited, so that "unbounded" may be false.
    pub(crate) has_vast_capacity: bool,
    pub(crate) rules: Rules,
    /// Whether each arc has the ends of another. It is found when an arc is first named.
    pub(crate) parallels: OnceLock<Vec<bool>>,
}

impl Model {
    /// The model that says no more than `network`.
    pub(crate) fn plain(network: Network) -> Self {
        Self {
            network: Arc::new(network),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn cost(&self, arc: ArcId) -> Whole {
        match &self.wide_costs {
            None => self.network.costs.get(arc.index()).into(),
            Some(wide) => Whole::scaled(wide.costs[arc.index()], wide.places),
        }
    }

    /// The cost of a unit on `arc`, with the fee for leaving its tail.
    pub(crate) fn cost_with_fee(&self, arc: ArcId) -> Whole {
        let passage = self.passage(self.network.tail(arc));
        self.cost(arc) + passage.map_or(Whole::ZERO, |(_, passage)| passage.fee.clone())
    }

    /// The node's passage, with its place among the passages.
    #[inline]
    pub(crate) fn passage(&self, node: NodeId) -> Option<(usize, &Passage)> {
        let place = (self.passages).binary_search_by_key(&node, |passage| passage.node);
        place.ok().map(|place| (place, &self.passages[place]))
    }

    /// The side whose upper limit the node's supply is, if it is one.
    #[inline]
    fn open_side(&self, node: NodeId) -> Option<Side> {
        let sign = self.network.supply(node).signum();
        (Side::BOTH.into_iter()).find(|&side| self.is_open[side as usize] && side.sign() == sign)
    }

    /// The net outflow that the node must have, besides its share.
    #[inline]
    pub(crate) fn fixed(&self, node: NodeId) -> i128 {
        match self.open_side(node) {
            Some(_) => 0,
            None => self.network.supply(node),
        }
    }

    #[inline]
    pub(crate) fn share(&self, node: NodeId) -> Option<Share> {
        let is_terminal = |&side: &Side| self.terminals[side as usize].binary_search(&node).is_ok();
        let (side, is_limited) = match self.open_side(node) {
            Some(side) => (side, self.unlimited_shares.binary_search(&node).is_err()),
            None => (Side::BOTH.into_iter().find(is_terminal)?, false),
        };
        Some(Share {
            side,
            least: self.least_shares.get(node.index()),
            most: is_limited.then(|| self.network.supply(node).abs()),
        })
    }

    /// The open nodes, in increasing order.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (NodeId, Share)> + Clone {
        let has_any = self.is_open.contains(&true) || self.aim != Aim::LeastCost;
        let nodes = self.network.nodes().take_while(move |_| has_any);
        nodes.filter_map(|node| Some((node, self.share(node)?)))
    }

    /// Each node's net outflow under `flows`.
    pub(crate) fn outflows(&self, flows: &Column) -> Wholes {
        let network = &self.network;
        let mut outflows = Wholes::Small(Column::Zeros(network.node_count()));
        for (arc, flow) in network.arcs().zip(flows.iter()).filter(|used| used.1 != 0) {
            outflows.add(network.tail(arc).index(), flow);
            outflows.add(network.head(arc).index(), -Whole::from(flow));
        }
        outflows
    }

    /// The size of the share that gives `node` its net outflow.
    pub(crate) fn share_taken(&self, node: NodeId, side: Side, outflows: &Wholes) -> Whole {
        (outflows.get(node.index()) - self.fixed(node)) * side.sign()
    }

    /// The sum of `term` over the arcs that leave each passage's node.
    pub(crate) fn by_passage(&self, term: impl Fn(ArcId) -> i128) -> Vec<Whole> {
        let mut sums = vec![Whole::ZERO; self.passages.len()];
        for arc in self
            .network
            .arcs()
            .take_while(|_| !self.passages.is_empty())
        {
            if let Some((place, _)) = self.passage(self.network.tail(arc)) {
                sums[place] = std::mem::take(&mut sums[place]) + term(arc);
            }
        }
        sums
    }

    /// What the fixed parts of one side add up to, as a size.
    pub(crate) fn fixed_total(&self, side: Side) -> Whole {
        let sizes = self
            .network
            .nodes()
            .map(|node| self.fixed(node) * side.sign());
        sizes.filter(|&size| size > 0).sum()
    }

    /// The amount that the fixed parts settle: that of a side which is not open.
    pub(crate) fn fixed_amount(&self) -> Whole {
        self.fixed_total(Side::Sender)
            .max(self.fixed_total(Side::Taker))
            .max(self.rules.filled.into())
    }

    /// Whether it is an assignment without quotas or pins. Its pairs have no capacity, so none has
    /// a negative reduced cost, and a cut holds every partner of its crowded side.
    pub(crate) fn is_one_to_one(&self) -> bool {
        self.is_assignment && !self.has_quotas && !self.rules.has_pins
    }

    pub(crate) fn seeks_largest_amount(&self) -> bool {
        matches!(self.aim, Aim::MaxFlow | Aim::MinCostMaxFlow)
    }

    /// Whether an answer tells the units sent or the pairs matched.
    pub(crate) fn has_amount(&self) -> bool {
        self.is_row.is_some() || self.aim != Aim::LeastCost || self.is_open.contains(&true)
    }
}
