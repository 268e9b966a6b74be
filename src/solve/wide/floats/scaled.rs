//! Turns doubles into whole counts of a power of two: one for amounts, and one for costs.

use std::borrow::Cow;
use std::fmt;

use super::{ExactOutcome, Floats};
use crate::base::{ArcId, Binary, Error, NodeId};
use crate::network::{ArcSpec, Column, Cut, Network};
use crate::solve::Terminals;

/// The bits of a supply or lower bound. It leaves room to subtract one from a capacity.
const AMOUNT_BITS: u32 = 125;

/// Where an amount was given.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Capacity(ArcId),
    Lower(ArcId),
    Supply(NodeId),
    Limit,
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Capacity(arc) => write!(formatter, "the capacity of arc {}", arc.index()),
            Self::Lower(arc) => write!(formatter, "the lower bound of arc {}", arc.index()),
            Self::Supply(node) => write!(formatter, "the supply of node {}", node.index()),
            Self::Limit => write!(formatter, "the flow limit"),
        }
    }
}

impl Floats<'_> {
    /// `None` if the cost is not finite.
    #[inline]
    fn cost(&self, arc: ArcId) -> Option<Binary> {
        match self.costs {
            _ if self.ignores_costs => Some(Binary::new(0, 0)),
            Some(costs) => Binary::from_f64(costs[arc.index()]),
            None => Some(Binary::new(self.network.costs.get(arc.index()), 0)),
        }
    }

    /// The lowest set bit of any cost.
    fn cost_unit(&self) -> Result<i32, Error> {
        let mut unit = None;
        for arc in self.network.arcs() {
            let Some(cost) = self.cost(arc) else {
                let (arc, cost) = (arc.index(), self.costs.unwrap_or_default()[arc.index()]);
                return Err(Error::invalid(format!("the cost of arc {arc} is {cost}")));
            };
            if let Some(bit) = cost.lowest_bit() {
                unit = Some(bit.min(unit.unwrap_or(bit)));
            }
        }
        Ok(unit.unwrap_or(0))
    }

    /// The amount at `field`; `None` for a capacity or limit that is unlimited.
    #[inline]
    fn amount(&self, field: Field) -> Result<Option<Binary>, Error> {
        let network = self.network;
        let (doubles, index) = match field {
            Field::Capacity(arc) => (self.capacities, arc.index()),
            Field::Lower(arc) => (self.lowers, arc.index()),
            Field::Supply(node) => (self.supplies, node.index()),
            Field::Limit => (Some(std::slice::from_ref(&self.limit)), 0),
        };
        let Some(double) = doubles.map(|doubles| doubles[index]) else {
            let whole = match field {
                Field::Capacity(arc) => network.spec(arc).capacity,
                Field::Lower(_) => Some(network.lowers.get(index)),
                Field::Supply(_) | Field::Limit => Some(network.supplies.get(index)),
            };
            return Ok(whole.map(|whole| Binary::new(whole, 0)));
        };
        match (Binary::from_f64(double), field) {
            (Some(number), _) => Ok(Some(number)),
            (None, Field::Capacity(_) | Field::Limit) if double > 0.0 => Ok(None),
            (None, _) => Err(Error::invalid(format!("{field} is {double}"))),
        }
    }

    fn check_shape(&self) -> Result<(), Error> {
        let (nodes, arcs) = (self.network.node_count(), self.network.arc_count());
        Network::check_size(nodes, arcs)?;
        for (doubles, name, count, owner) in [
            (self.costs, "costs", arcs, "arc"),
            (self.capacities, "capacities", arcs, "arc"),
            (self.lowers, "lower bounds", arcs, "arc"),
            (self.supplies, "supplies", nodes, "node"),
        ] {
            if let Some(given) = doubles.map(<[f64]>::len).filter(|&given| given != count) {
                return Err(Error::invalid(format!(
                    "the {name} must be one for each {owner}, which is {count}, not {given}"
                )));
            }
        }
        if self.limit < 0.0 {
            return Err(Error::invalid("the flow limit is negative"));
        }
        if self.ends.is_none() && self.limit != f64::INFINITY {
            let cause = "a flow limit needs a source and a sink";
            return Err(Error::invalid(cause));
        }
        Ok(())
    }

    /// The lowest set bit of the numbers at `fields`, and the first field that has it.
    fn finest(&self, fields: impl Iterator<Item = Field>) -> Result<Option<(i32, Field)>, Error> {
        let mut finest = None;
        for field in fields {
            if let Some(bit) = self.amount(field)?.and_then(Binary::lowest_bit)
                && finest.is_none_or(|(lowest, _)| bit < lowest)
            {
                finest = Some((bit, field));
            }
        }
        Ok(finest)
    }
}

/// A [`Floats`] in whole numbers.
///
/// An upper limit too large for the engines is ignored. That changes nothing unless the outcome
/// leans on it, which [`ignored_limit_in`](Self::ignored_limit_in) tells.
pub(super) struct Scaled<'a> {
    question: &'a Floats<'a>,
    /// Amounts count `2^unit`. Its costs mean nothing.
    pub network: Cow<'a, Network>,
    pub terminals: Option<Terminals>,
    pub unit: i32,
    pub cost_unit: i32,
    /// The amount that calls for so small a unit.
    finest: Option<Field>,
    /// Upper limits of more bits than this are ignored.
    limit_bits: u32,
}

impl<'a> Scaled<'a> {
    pub fn new(question: &'a Floats<'a>) -> Result<Self, Error> {
        question.check_shape()?;
        let network = question.network;
        let mut scaled = Self {
            question,
            network: Cow::Borrowed(network),
            terminals: None,
            unit: 0,
            cost_unit: question.cost_unit()?,
            finest: None,
            // The engines add up a capacity for each arc.
            limit_bits: AMOUNT_BITS - 1 - (network.arc_count() + 1).ilog2(),
        };
        let amounts = [question.capacities, question.lowers, question.supplies];
        if amounts.iter().any(Option::is_some) || question.limit != f64::INFINITY {
            scaled.count_amounts()?;
        }
        if let Some((source, sink)) = question.ends {
            let terminals = Terminals {
                source,
                sink,
                limit: scaled.count(Field::Limit)?,
            };
            terminals.check(network)?;
            scaled.terminals = Some(terminals);
        }
        Ok(scaled)
    }

    fn count_amounts(&mut self) -> Result<(), Error> {
        let given = self.question.network;
        let bounds = (given.arcs()).flat_map(|arc| [Field::Lower(arc), Field::Capacity(arc)]);
        let fields = given.nodes().map(Field::Supply).chain(bounds);
        if let Some((unit, field)) = self.question.finest(fields.chain([Field::Limit]))? {
            (self.unit, self.finest) = (unit, Some(field));
        }
        let mut network = Network::new();
        for node in given.nodes() {
            network.add_node(self.count(Field::Supply(node))?.unwrap_or(0));
        }
        for arc in given.arcs() {
            let spec = ArcSpec {
                lower: self.count(Field::Lower(arc))?.unwrap_or(0),
                capacity: self.count(Field::Capacity(arc))?,
                cost: 0,
            };
            if spec.capacity.is_some_and(|capacity| capacity < spec.lower) {
                let field = Field::Capacity(arc);
                return Err(Error::invalid(format!("{field} is below its lower bound")));
            }
            network.add_arc(given.tail(arc), given.head(arc), spec)?;
        }
        self.network = Cow::Owned(network);
        Ok(())
    }

    /// The amount at `field` in units; `None` for an upper limit that is absent or ignored.
    fn count(&self, field: Field) -> Result<Option<i128>, Error> {
        let Some(number) = self.question.amount(field)? else {
            return Ok(None);
        };
        if matches!(field, Field::Capacity(_) | Field::Limit) && number.mantissa > 0 {
            return Ok(number.in_units(self.unit, self.limit_bits));
        }
        let count = number.in_units(self.unit, AMOUNT_BITS);
        count.map(Some).ok_or_else(|| self.too_far_apart(field))
    }

    /// The cost of `arc` as a count of `2^cost_unit`.
    #[inline]
    pub fn cost(&self, arc: ArcId) -> Binary {
        let cost = self.question.cost(arc).expect("`new` refuses any other");
        Binary {
            exponent: cost.exponent - self.cost_unit,
            ..cost
        }
    }

    pub fn infeasible(&self, cut: Cut) -> ExactOutcome {
        ExactOutcome::Infeasible(cut.in_units_of(self.unit))
    }

    /// An ignored upper limit that `outcome` may pass, or takes to be unlimited.
    pub fn ignored_limit_in(&self, outcome: &ExactOutcome) -> Option<Field> {
        let is_ignored = |&field: &Field| {
            let counted = match field {
                Field::Capacity(arc) => self.network.spec(arc).capacity,
                _ => self.terminals.and_then(|terminals| terminals.limit),
            };
            counted.is_none() && matches!(self.question.amount(field), Ok(Some(_)))
        };
        let is_large = |amount: i128| amount >> self.limit_bits > 0;
        let (flows, unlimited): (&Column, &[ArcId]) = match outcome {
            ExactOutcome::Optimal(solution) => (&solution.flows, &[]),
            ExactOutcome::Unbounded(cycle) => (&cycle.feasible_flows, &cycle.arcs),
            ExactOutcome::Unlimited {
                path,
                feasible_flows,
            } => (&feasible_flows.iter().copied().collect(), path),
            // Wider bounds admit no flow, so neither do the true ones.
            ExactOutcome::Infeasible(_) => return None,
        };
        let passes_limit = self.terminals.is_some_and(|terminals| {
            let value = terminals.value_of(&self.network, flows);
            matches!(outcome, ExactOutcome::Unlimited { .. }) || value.is_none_or(is_large)
        });
        let loaded = (self.network.arcs()).filter(|arc| is_large(flows.get(arc.index())));
        (loaded.chain(unlimited.iter().copied()).map(Field::Capacity))
            .chain(passes_limit.then_some(Field::Limit))
            .find(is_ignored)
    }

    pub fn too_far_apart(&self, large: impl fmt::Display) -> Error {
        self.finest.map_or(Error::Overflow, |fine| {
            Error::invalid(format!(
                "the flows cannot be exact in 128 bits: {fine} needs steps of 2^{}, and {large} \
                 is too many such steps; round the amounts, or scale them to whole numbers",
                self.unit
            ))
        })
    }
}
