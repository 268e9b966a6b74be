//! A network's numbers: in the library's solver while they are whole, and as doubles beside it
//! once one of their kind is not.

use std::fmt;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use queenflow::{ArcId, ArcSpec, Floats, NodeId, Solver};

use crate::errors::exception;
use crate::numbers::Number;

/// The kinds of number, in the order of `Kind` in `queenflow._network`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Lower,
    Capacity,
    Cost,
    Supply,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Lower, Self::Capacity, Self::Cost, Self::Supply];
    pub const OF_ARCS: [Self; 3] = [Self::Lower, Self::Capacity, Self::Cost];

    fn needs_double(self, number: Number) -> bool {
        number.whole().is_none() && (self, number) != (Self::Capacity, Number::UNLIMITED)
    }
}

/// To be followed by an index.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Lower => "the lower bound of arc",
            Self::Capacity => "the capacity of arc",
            Self::Cost => "the cost of arc",
            Self::Supply => "the supply of node",
        })
    }
}

/// An arc's numbers, in the order of [`Kind::OF_ARCS`].
pub type Arc = [Number; 3];

/// Indices are checked by the caller, and numbers by [`admit`](Self::admit) and [`check_bounds`].
#[derive(Default)]
pub struct Store {
    pub solver: Solver,
    doubles: [Option<Vec<f64>>; 4],
    /// Where costs are doubles: the power of two by which the solver's costs are larger, if they are.
    cost_scale: Option<f64>,
}

impl Store {
    pub fn count(&self, kind: Kind) -> usize {
        match kind {
            Kind::Supply => self.solver.network().node_count(),
            _ => self.solver.network().arc_count(),
        }
    }

    pub fn node(&self, index: usize) -> NodeId {
        self.solver.network().node(index).expect("a checked index")
    }

    fn arc(&self, index: usize) -> ArcId {
        self.solver.network().arc(index).expect("a checked index")
    }

    pub fn doubles(&self, kind: Kind) -> Option<&[f64]> {
        self.doubles[kind as usize].as_deref()
    }

    pub fn get(&self, kind: Kind, index: usize) -> Number {
        if let Some(doubles) = self.doubles(kind) {
            return Number::from_f64(doubles[index]);
        }
        let network = self.solver.network();
        let spec = || network.spec_of(self.arc(index));
        let whole = match kind {
            Kind::Lower => spec().map(|spec| spec.lower_bound()),
            Kind::Capacity => spec().and_then(|spec| spec.upper_bound()),
            Kind::Cost => spec().map(|spec| spec.unit_cost()),
            Kind::Supply => network.supply_of(self.node(index)),
        };
        whole.map_or(Number::UNLIMITED, Number::Whole)
    }

    /// The numbers that arc `index` would have, with `number` for one of them.
    pub fn changed(&self, kind: Kind, index: usize, number: Number) -> Arc {
        let mut arc = Kind::OF_ARCS.map(|kind| self.get(kind, index));
        arc[kind as usize] = number;
        arc
    }

    /// Checks numbers, each with its index, and gets ready to hold them. No value changes.
    pub fn admit(
        &mut self,
        kind: Kind,
        numbers: impl Iterator<Item = (usize, Number)> + Clone,
    ) -> PyResult<()> {
        let mut needs_doubles = self.doubles(kind).is_some();
        for (index, number) in numbers.clone().filter(|&(_, new)| kind.needs_double(new)) {
            if !number.to_f64().is_finite() {
                return Err(PyValueError::new_err(format!("{kind} {index} is {number}")));
            }
            needs_doubles = true;
        }
        if !needs_doubles {
            return Ok(());
        }
        let to_double = |(index, number): (usize, Number)| {
            number.is_double().then(|| number.to_f64()).ok_or_else(|| {
                PyOverflowError::new_err(format!(
                    "{kind} {index} is {number}, which has too many digits to stand among floats"
                ))
            })
        };
        numbers.map(to_double).try_for_each(|new| new.map(drop))?;
        if self.doubles(kind).is_none() {
            let present = (0..self.count(kind)).map(|index| (index, self.get(kind, index)));
            self.doubles[kind as usize] = Some(present.map(to_double).collect::<PyResult<_>>()?);
        }
        Ok(())
    }

    pub fn add_node(&mut self, supply: Number) {
        self.solver.add_node(supply.whole().unwrap_or(0));
        if let Some(doubles) = &mut self.doubles[Kind::Supply as usize] {
            doubles.push(supply.to_f64());
        }
    }

    pub fn add_arc(&mut self, tail: usize, head: usize, arc: Arc) -> PyResult<()> {
        let (tail, head, spec) = (self.node(tail), self.node(head), self.spec(arc));
        self.solver.add_arc(tail, head, spec).map_err(exception)?;
        for (doubles, number) in self.doubles.iter_mut().zip(arc) {
            if let Some(doubles) = doubles {
                doubles.push(number.to_f64());
            }
        }
        Ok(())
    }

    pub fn set(&mut self, kind: Kind, index: usize, number: Number) -> PyResult<()> {
        if let Some(doubles) = &mut self.doubles[kind as usize] {
            doubles[index] = number.to_f64();
        }
        let changed = if kind == Kind::Supply {
            let supply = number.whole().unwrap_or(0);
            self.solver.set_supply(self.node(index), supply)
        } else {
            let spec = self.spec(self.changed(kind, index, number));
            self.solver.set_spec(self.arc(index), spec)
        };
        changed.map_err(exception)
    }

    /// What the solver holds for an arc. Where a double stands in, any valid number will do.
    fn spec(&mut self, [lower, capacity, cost]: Arc) -> ArcSpec {
        let capacity = capacity
            .whole()
            .filter(|_| self.doubles(Kind::Capacity).is_none());
        let lower = lower
            .whole()
            .filter(|_| self.doubles(Kind::Lower).is_none());
        let cost = match self.cost_scale {
            Some(scale) => Number::from_f64(cost.to_f64() * scale).whole(),
            None => cost.whole().filter(|_| self.doubles(Kind::Cost).is_none()),
        };
        if cost.is_none() {
            self.cost_scale = None;
        }
        let spec = ArcSpec::new().cost(cost.unwrap_or(0));
        let spec = spec.lower(lower.unwrap_or(capacity.unwrap_or(0).min(0)));
        capacity.map_or(spec, |capacity| spec.capacity(capacity))
    }

    pub fn has_whole_amounts(&self) -> bool {
        let amounts = [Kind::Lower, Kind::Capacity, Kind::Supply];
        amounts.iter().all(|&kind| self.doubles(kind).is_none())
    }

    /// Makes the solver's costs the network's times a power of two, which it returns. `None` if
    /// they lie too far apart for that. Only the solver can go on from an earlier answer.
    pub fn scale_costs(&mut self) -> Option<f64> {
        let Some(costs) = self
            .doubles(Kind::Cost)
            .filter(|_| self.cost_scale.is_none())
        else {
            return self.cost_scale.or(Some(1.0));
        };
        // Times a power of two from 1, a double is exact or infinite.
        let (mut scale, mut largest) = (1.0, 0.0);
        for cost in costs {
            largest = cost.abs().max(largest);
            while Number::from_f64(cost * scale).whole().is_none() {
                scale = Some(scale * 2.0).filter(|scale: &f64| scale.is_finite())?;
            }
        }
        Number::from_f64(largest * scale).whole()?;
        self.cost_scale = Some(scale);
        for index in 0..self.count(Kind::Cost) {
            self.set(Kind::Cost, index, self.get(Kind::Cost, index))
                .ok()?;
        }
        self.cost_scale
    }

    /// The network with its doubles.
    pub fn floats(&self) -> Floats<'_> {
        let setters = [
            Floats::lowers,
            Floats::capacities,
            Floats::costs,
            Floats::supplies,
        ];
        let mut floats = self.solver.network().floats();
        for (set, doubles) in setters.into_iter().zip(&self.doubles) {
            if let Some(doubles) = doubles {
                floats = set(floats, doubles);
            }
        }
        floats
    }
}

pub fn check_bounds(index: usize, [lower, capacity, _]: Arc) -> PyResult<()> {
    let is_below = match (lower, capacity) {
        (Number::Whole(lower), Number::Whole(capacity)) => {
            let room = capacity.checked_sub(lower);
            room.ok_or_else(|| exception(queenflow::Error::Overflow))? < 0
        }
        _ => capacity.to_f64() < lower.to_f64(),
    };
    if is_below {
        return Err(PyValueError::new_err(format!(
            "{} {index} is {capacity}, below its lower bound of {lower}",
            Kind::Capacity
        )));
    }
    Ok(())
}
