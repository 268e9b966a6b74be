//! The least changes that make an infeasible problem feasible.
//!
//! Widening one cut may only bare the next. So every bound gets an arc that oversteps it at a
//! price, and one solve finds a set of changes that is enough (Chinneck's elastic program).

use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Network, Outcome};
use crate::problem::{Carries, Circuit, Model, Problem, Reduction, Side, Whole};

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
    /// Of the group at this index.
    GroupMost(usize),
    GroupLeast(usize),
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

impl Problem {
    /// Up to two sets of changes, of which each is enough: the one that keeps most of the amounts
    /// to be shipped, and the one that keeps most of the limits.
    pub(crate) fn repairs(&self, options: &Options) -> Result<Vec<Vec<Amendment>>, Error> {
        // Groups on the side that is filled say how many pairs there must be, so a change would move the aim.
        // Nor has a Solver model a bound to move if two of its rules contradict each other outright.
        let solver = self.solver_model();
        if self.model.rules.filled != 0 && self.model.is_open == [true; 2]
            || solver.is_some_and(|model| !model.contradiction.is_empty())
        {
            return Ok(Vec::new());
        }
        let mut model = Model::clone(&self.model);
        // With one more place, or one person fewer, the places are no longer all to be filled.
        model.is_open[Side::Taker as usize] |= model.has_quotas && model.is_open == [false; 2];
        let circuit = Circuit::new(&model)?;
        let mut elastic = Elastic::new(&circuit)?;
        elastic.loosen_amounts(&circuit.reduction, solver.and_then(|model| model.outside))?;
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
    fn new(circuit: &Circuit<'_>) -> Result<Self, Error> {
        let (reduction, plain) = (&circuit.reduction, &circuit.network);
        let model = reduction.model;
        let mut elastic = Self {
            network: plain.without_costs(),
            amendments: Vec::new(),
        };
        for arc in plain.arcs() {
            let ([tail, head], spec) = ([plain.tail(arc), plain.head(arc)], plain.spec(arc));
            let (upper, lower) = match circuit.carries(arc) {
                // A pair is used once by its nature. Only a forbidden one may be opened, below.
                Carries::Own if model.is_assignment => (None, Some(Bound::Lower(arc))),
                Carries::Own => (Some(Bound::Capacity(arc)), Some(Bound::Lower(arc))),
                Carries::Load(node) => {
                    let side = if head == node {
                        Side::Sender
                    } else {
                        Side::Taker
                    };
                    // A person who has one place wants no second.
                    let is_person =
                        model.is_assignment && side == Side::Sender && spec.capacity == Some(1);
                    let may_rise = !is_person && !model.is_one_to_one();
                    (
                        may_rise.then_some(Bound::Amount(node, side)),
                        Some(Bound::Least(node)),
                    )
                }
                Carries::Group(group) => (
                    Some(Bound::GroupMost(group)),
                    Some(Bound::GroupLeast(group)),
                ),
                Carries::Amount => (Some(Bound::FlowLimit), None),
                _ if arc.index() < reduction.network.arc_count() => {
                    (Some(Bound::NodeCapacity(tail)), None)
                }
                _ => (None, None),
            };
            if let Some((bound, capacity)) = upper.zip(spec.capacity) {
                elastic.allow([tail, head], bound, capacity, 1)?;
            } else if lower == Some(Bound::Lower(arc)) && spec.capacity == Some(0) {
                let opening = elastic.allow([tail, head], Bound::Capacity(arc), 0, 1)?;
                elastic.network.set_capacity(opening, 1)?;
            }
            if let Some(bound) = lower.filter(|_| spec.lower > 0) {
                elastic.allow([head, tail], bound, spec.lower, -1)?;
            }
        }
        Ok(elastic)
    }

    /// What a fixed amount loses goes to one node, which makes up any difference. Where just one
    /// side is open, its hub does that already, as does the `outside` of a Solver model.
    fn loosen_amounts(
        &mut self,
        reduction: &Reduction<'_>,
        outside: Option<NodeId>,
    ) -> Result<(), Error> {
        let model = reduction.model;
        let balance = match reduction.hubs {
            [Some(hub), None] | [None, Some(hub)] => hub,
            _ => outside.unwrap_or_else(|| self.network.add_node(0)),
        };
        let total: Whole = self.network.supplies.iter().sum();
        let supply = (-total + self.network.supply(balance)).small();
        self.network
            .set_supply(balance, supply.ok_or(Error::Overflow)?)?;
        for node in model.network.nodes().filter(|&node| node != balance) {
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
    ) -> Result<ArcId, Error> {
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
        Ok(arc)
    }
}
