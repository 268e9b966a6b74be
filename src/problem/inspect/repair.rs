//! The least changes that make an infeasible problem feasible.
//!
//! Widening one cut may only bare the next. So every bound gets an arc that oversteps it at a
//! price, and one solve finds a set of changes that is enough (Chinneck's elastic program).

use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Network, Outcome};
use crate::problem::{ArcRole, Model, Reduction, Side, Whole};

/// A number that a problem states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Capacity(ArcId),
    Lower(ArcId),
    NodeCapacity(NodeId),
    /// The supply, demand or quota of a node, whether fixed or an upper limit.
    Amount(NodeId, Side),
    /// The minimum of a quota.
    Least(NodeId),
    FlowLimit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Amendment {
    pub(crate) bound: Bound,
    pub(crate) stated: i128,
    pub(crate) change: i128,
}

/// The network without its costs, and for each bound an arc whose flow changes it.
struct Elastic {
    network: Network,
    /// Each `change` is that for a unit of flow: 1 or -1.
    amendments: Vec<(ArcId, Amendment)>,
}

impl Model {
    /// Up to two sets of changes, of which each is enough: the one that keeps most of the amounts
    /// to be shipped, and the one that keeps most of the limits.
    pub(crate) fn repairs(&self, options: &Options) -> Result<Vec<Vec<Amendment>>, Error> {
        let mut model = self.clone();
        // With one more place, or one person fewer, the places are no longer all to be filled.
        model.is_open[Side::Taker as usize] |= model.has_quotas && model.is_open == [false; 2];
        let mut elastic = Elastic::new(&Reduction::new(&model)?)?;
        // No path oversteps as many bounds as there are nodes.
        let last_resort = elastic.network.node_count() as i128;
        let mut repairs = Vec::new();
        for keeps_amounts in [true, false] {
            for (arc, amendment) in &elastic.amendments {
                let asks_less =
                    matches!(amendment.bound, Bound::Amount(..)) && amendment.change < 0;
                let price = if asks_less == keeps_amounts {
                    last_resort
                } else {
                    1
                };
                elastic.network.set_cost(*arc, price)?;
            }
            let Outcome::Optimal(solution) = elastic.network.solve_with(options)? else {
                break;
            };
            let mut repair = Vec::new();
            for &(arc, amendment) in &elastic.amendments {
                let change = amendment.change * solution.flow(arc);
                repair.extend((change != 0).then_some(Amendment {
                    change,
                    ..amendment
                }));
            }
            if !repair.is_empty() && !repairs.contains(&repair) {
                repairs.push(repair);
            }
        }
        Ok(repairs)
    }
}

impl Elastic {
    fn new(reduction: &Reduction<'_>) -> Result<Self, Error> {
        let (model, plain) = (reduction.model, &reduction.network);
        let mut elastic = Self {
            network: Network::clone(plain),
            amendments: Vec::new(),
        };
        for arc in plain.arcs() {
            elastic.network.set_cost(arc, 0)?;
            let (ends, spec) = ([plain.tail(arc), plain.head(arc)], plain.spec(arc));
            // A pair is used once by its nature, and a person who has one place wants no second.
            let (upper, lower) = match reduction.role(arc) {
                ArcRole::Own => (
                    (!model.is_assignment).then_some(Bound::Capacity(arc)),
                    Some(Bound::Lower(arc)),
                ),
                ArcRole::Passage(node) => (Some(Bound::NodeCapacity(node)), None),
                ArcRole::Share(node, side) => {
                    let is_single = model.is_one_to_one()
                        || model.is_assignment && side == Side::Sender && spec.capacity == Some(1);
                    (
                        (!is_single).then_some(Bound::Amount(node, side)),
                        Some(Bound::Least(node)),
                    )
                }
            };
            if let Some((bound, capacity)) = upper.zip(spec.capacity) {
                elastic.allow(ends, bound, capacity, 1)?;
            }
            if let Some(bound) = lower.filter(|_| spec.lower > 0) {
                elastic.allow([ends[1], ends[0]], bound, spec.lower, -1)?;
            }
        }
        if let Some(ends) = reduction.terminals() {
            let spec = ArcSpec {
                capacity: ends.limit,
                ..ArcSpec::new()
            };
            elastic.network.add_arc(ends.sink, ends.source, spec)?;
            if let Some(limit) = ends.limit {
                elastic.allow([ends.sink, ends.source], Bound::FlowLimit, limit, 1)?;
            }
        }
        elastic.loosen_amounts(reduction)?;
        Ok(elastic)
    }

    /// What a fixed amount loses goes to one node, which makes up any difference. Where just one
    /// side is open, its hub does that already.
    fn loosen_amounts(&mut self, reduction: &Reduction<'_>) -> Result<(), Error> {
        let model = reduction.model;
        let balance = match reduction.hubs {
            [Some(hub), None] | [None, Some(hub)] => hub,
            _ => self.network.add_node(0),
        };
        let total: Whole = self.network.supplies.iter().sum();
        let supply = (-total + self.network.supply(balance)).small();
        self.network
            .set_supply(balance, supply.ok_or(Error::Overflow)?)?;
        for node in model.network.nodes() {
            let fixed = model.fixed(node);
            let (side, ends) = match fixed {
                0 => continue,
                1.. => (Side::Sender, [node, balance]),
                _ => (Side::Taker, [balance, node]),
            };
            self.allow(ends, Bound::Amount(node, side), fixed.abs(), -1)?;
            if side == Side::Sender && !model.is_assignment {
                self.allow([balance, node], Bound::Amount(node, side), fixed, 1)?;
            }
        }
        Ok(())
    }

    /// A bound may rise without limit, and fall to 0.
    fn allow(
        &mut self,
        [tail, head]: [NodeId; 2],
        bound: Bound,
        stated: i128,
        change: i128,
    ) -> Result<(), Error> {
        let spec = ArcSpec {
            capacity: (change < 0).then_some(stated),
            ..ArcSpec::new()
        };
        let arc = self.network.add_arc(tail, head, spec)?;
        self.amendments.push((
            arc,
            Amendment {
                bound,
                stated,
                change,
            },
        ));
        Ok(())
    }
}
