//! Checks that feasible flows are the best, by complementary slackness and a minimum cut.

use super::require;
use crate::base::NodeId;
use crate::problem::{Aim, Optimum, Problem, Side, Whole, Wholes};
use crate::schema::Rejection;
use crate::solve::membership;

const NOT_PROVEN: &str = "the potentials do not prove the flow optimal";

/// For one side, the potentials at which its shares could grow and shrink, signed so that a higher
/// one is a better place to grow.
#[derive(Default)]
struct Margin {
    /// The best of the nodes whose share could grow.
    growing: Option<(Whole, NodeId)>,
    /// The worst of the nodes whose share could shrink.
    shrinking: Option<(Whole, NodeId)>,
}

impl Problem {
    pub(super) fn check_optimal(
        &self,
        optimum: &Optimum,
        outflows: &Wholes,
    ) -> Result<(), Rejection> {
        self.check_tolls(optimum)?;
        self.check_arcs(optimum)?;
        let margins = self.check_shares(optimum, outflows)?;
        let is_at_limit = self.model.limit.map(Whole::from).as_ref() == Some(&optimum.amount);
        match (&self.model.aim, &optimum.source_side) {
            (Aim::LeastCost, _) => Ok(()),
            (Aim::BreakEven(threshold), _) => {
                // A unit from a sender to a taker costs at least the rise in potential between them.
                let rise = |[sender, taker]: [&Option<(Whole, NodeId)>; 2]| {
                    Some(-(sender.clone()?.0 + taker.clone()?.0))
                };
                let next = rise(margins.each_ref().map(|margin| &margin.growing));
                let last = rise(margins.each_ref().map(|margin| &margin.shrinking));
                require(
                    is_at_limit || next.is_none_or(|cost| cost >= *threshold),
                    || format!("{NOT_PROVEN}: one more unit may be worth sending"),
                )?;
                require(last.is_none_or(|cost| cost <= *threshold), || {
                    format!("{NOT_PROVEN}: the last unit may not be worth sending")
                })
            }
            (_, Some(source_side)) => self.check_largest(optimum, source_side),
            (_, None) => require(is_at_limit, || {
                "no \"min_cut\" between the source and the sink proves the flow largest".into()
            }),
        }
    }

    /// Only a node that is full may charge a toll.
    fn check_tolls(&self, optimum: &Optimum) -> Result<(), Rejection> {
        let model = &self.model;
        let passing = model.by_passage(|arc| optimum.flows.get(arc.index()));
        for ((passage, passing), toll) in model.passages.iter().zip(passing).zip(&optimum.tolls) {
            let is_full = passage.capacity.map(Whole::from) == Some(passing);
            require(
                *toll == Whole::ZERO || (*toll > Whole::ZERO && is_full),
                || {
                    format!(
                        "the toll of {} does not suit what leaves it",
                        self.node(passage.node)
                    )
                },
            )?;
        }
        Ok(())
    }

    fn check_arcs(&self, optimum: &Optimum) -> Result<(), Rejection> {
        let (model, network) = (&self.model, &self.model.network);
        let mut total = Whole::ZERO;
        for (arc, flow) in network.arcs().zip(optimum.flows.iter()) {
            let (spec, tail, cost) = (
                network.spec(arc),
                network.tail(arc),
                model.cost_with_fee(arc),
            );
            if flow != 0 {
                total = total + cost.clone() * flow;
            }
            let toll = model
                .passage(tail)
                .map_or(Whole::ZERO, |(place, _)| optimum.tolls[place].clone());
            let reduced = cost + toll + optimum.potentials.get(tail.index())
                - optimum.potentials.get(network.head(arc).index());
            let is_suited = (reduced <= Whole::ZERO || flow == spec.lower)
                && (reduced >= Whole::ZERO || Some(flow) == spec.capacity);
            require(is_suited, || {
                format!(
                    "{NOT_PROVEN}: they call for a change in {}",
                    self.numbered_arc(arc)
                )
            })?;
        }
        require(total == optimum.cost, || {
            "the objective is not the cost of the flows".into()
        })
    }

    /// Nothing may be gained by moving a unit from one share to another of its side.
    fn check_shares(&self, optimum: &Optimum, outflows: &Wholes) -> Result<[Margin; 2], Rejection> {
        let mut margins: [Margin; 2] = Default::default();
        for (node, share) in self.model.shares() {
            let taken = self.model.share_taken(node, share.side, outflows);
            let worth = (
                optimum.potentials.get(node.index()) * share.side.sign(),
                node,
            );
            let margin = &mut margins[share.side as usize];
            if share.most.is_none_or(|most| taken < most.into()) {
                margin.growing = margin
                    .growing
                    .take()
                    .into_iter()
                    .chain([worth.clone()])
                    .max();
            }
            if taken > share.least.into() {
                margin.shrinking = margin.shrinking.take().into_iter().chain([worth]).min();
            }
        }
        for side in Side::BOTH {
            if let Margin {
                growing: Some(better),
                shrinking: Some(worse),
            } = &margins[side as usize]
            {
                require(better.0 <= worse.0, || {
                    format!(
                        "{NOT_PROVEN}: they call for more at {} and less at {}",
                        self.node(better.1),
                        self.node(worse.1)
                    )
                })?;
            }
        }
        Ok(margins)
    }

    /// No flow can send more than crosses the cut, from the senders' pool to the takers'.
    fn check_largest(&self, optimum: &Optimum, source_side: &[NodeId]) -> Result<(), Rejection> {
        let model = &self.model;
        let inside = membership(&model.network, source_side);
        let is_upstream = |node: NodeId| inside[node.index()];
        let bound = (model
            .crossing(is_upstream)
            .zip(model.shares_across(is_upstream, [true, false])))
        .map(|(arcs, (most, least))| {
            let supply: Whole = source_side.iter().map(|&node| model.fixed(node)).sum();
            arcs.room - arcs.forced + most - least - supply
        });
        require(bound.as_ref() == Some(&optimum.amount), || {
            "the flow is not proven largest: more could cross the cut".into()
        })
    }
}
