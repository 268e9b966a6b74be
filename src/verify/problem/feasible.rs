//! Checks that flows keep every bound of a model, and that a way to improve them has no end.

use super::require;
use crate::base::{ArcId, NodeId, printable};
use crate::network::Column;
use crate::problem::{Aim, Endless, Names, Problem, Side, Whole, Wholes};
use crate::schema::Rejection;

impl Problem {
    /// The amount that the flows send, and each node's net outflow.
    pub(super) fn check_feasible(&self, flows: &Column) -> Result<(Whole, Wholes), Rejection> {
        let (model, network) = (&self.model, &self.model.network);
        for (arc, flow) in network.arcs().zip(flows.iter()) {
            let spec = network.spec(arc);
            let is_within = spec.lower <= flow && spec.capacity.is_none_or(|most| flow <= most);
            require(is_within, || {
                format!(
                    "the flow on {} is outside its bounds",
                    self.numbered_arc(arc)
                )
            })?;
        }
        for (passage, passing) in model
            .passages
            .iter()
            .zip(model.by_passage(|arc| flows.get(arc.index())))
        {
            require(
                passage.capacity.is_none_or(|most| passing <= most.into()),
                || format!("more leaves {} than its capacity", self.node(passage.node)),
            )?;
        }
        let (outflows, mut amount) = (model.outflows(flows), Whole::ZERO);
        for node in network.nodes() {
            let is_met = match model.share(node) {
                None => outflows.get(node.index()) == model.fixed(node).into(),
                Some(share) => {
                    let taken = model.share_taken(node, share.side, &outflows);
                    if share.side == Side::Sender {
                        amount = amount + taken.clone();
                    }
                    taken >= share.least.into()
                        && share.most.is_none_or(|most| taken <= most.into())
                }
            };
            let what = if model.has_quotas { "quota" } else { "supply" };
            require(is_met, || {
                format!(
                    "the flows into and out of {} do not meet its {what}",
                    self.node(node)
                )
            })?;
        }
        if model.aim == Aim::LeastCost {
            return Ok((model.fixed_amount(), outflows));
        }
        // Sinks take what sources send, so the file's own supplies must balance by themselves.
        let is_balanced = model.fixed_total(Side::Sender) == model.fixed_total(Side::Taker);
        require(is_balanced, || {
            "the sinks do not take what the sources send".into()
        })?;
        require(
            model.limit.is_none_or(|limit| amount <= limit.into()),
            || "the amount sent is above the limit".into(),
        )?;
        Ok((amount, outflows))
    }

    pub(super) fn check_endless(&self, endless: &Endless) -> Result<(), Rejection> {
        let (model, network, arcs) = (&self.model, &self.model.network, &endless.arcs);
        require(!model.has_vast_capacity, || {
            "a capacity beyond 128 bits may be what limits the problem".into()
        })?;
        let way = if endless.is_path { "path" } else { "cycle" };
        for &arc in arcs {
            let passage = model
                .passage(network.tail(arc))
                .and_then(|(_, passage)| passage.capacity);
            require(network.spec(arc).capacity.or(passage).is_none(), || {
                format!("{} of the {way} has a capacity", self.numbered_arc(arc))
            })?;
        }
        let closing = arcs.first().filter(|_| !endless.is_path);
        for (&before, &arc) in arcs.iter().zip(arcs.iter().skip(1).chain(closing)) {
            require(network.head(before) == network.tail(arc), || {
                format!("{} does not continue the {way}", self.numbered_arc(arc))
            })?;
        }
        let cost: Whole = arcs.iter().map(|&arc| model.cost_with_fee(arc)).sum();
        if endless.is_path {
            let is_endless_share = |node: NodeId, side| {
                model
                    .share(node)
                    .is_some_and(|share| share.side == side && share.most.is_none())
            };
            let joins = (arcs.first().zip(arcs.last())).is_some_and(|(&first, &last)| {
                is_endless_share(network.tail(first), Side::Sender)
                    && is_endless_share(network.head(last), Side::Taker)
            });
            let is_wanted = match &model.aim {
                Aim::BreakEven(threshold) => cost < *threshold,
                _ => model.seeks_largest_amount(),
            };
            require(joins && is_wanted && model.limit.is_none(), || {
                "the arcs are no unlimited path from the source to the sink that is worth using"
                    .into()
            })?;
        } else {
            require(cost < Whole::ZERO, || {
                "flow round the cycle does not improve the objective".into()
            })?;
        }
        self.check_feasible(&endless.feasible_flows).map(drop)
    }

    pub(super) fn node(&self, node: NodeId) -> String {
        let noun = if let Names::Numbers = *self.names {
            "node "
        } else {
            ""
        };
        format!("{noun}{}", printable(self.names.name(node)))
    }

    pub(super) fn numbered_arc(&self, arc: ArcId) -> String {
        format!("arc {} ({})", arc.index() + 1, self.describe_arc(arc))
    }
}
