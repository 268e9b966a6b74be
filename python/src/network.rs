//! A network that Python builds, changes and solves.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use queenflow::{Error, Options};

use crate::errors::exception;
use crate::flow::{Flow, Verdict, Wholeness};
use crate::numbers::{Indices, Number, Numbers, exact_array, indices};
use crate::running::run;
use crate::store::{Kind, Store, check_bounds};

/// Every change is checked in full before any of it is made. Python gives arrays of equal length.
#[pyclass(module = "queenflow._native")]
#[derive(Default)]
pub struct Network {
    store: Store,
}

#[pymethods]
impl Network {
    #[classattr]
    const MAX_NODES: usize = queenflow::Network::MAX_NODES;
    #[classattr]
    const MAX_ARCS: usize = queenflow::Network::MAX_ARCS;

    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn count(&self, kind: usize) -> usize {
        self.store.count(Kind::ALL[kind])
    }

    /// The tails for a `side` of 0, and the heads for 1.
    fn ends<'py>(&self, py: Python<'py>, side: usize) -> Indices<'py> {
        let network = self.store.solver.network();
        let ends = network.arcs().filter_map(|arc| network.ends(arc));
        indices(py, ends.map(|(tail, head)| [tail, head][side].index()))
    }

    fn get<'py>(&self, py: Python<'py>, kind: usize) -> PyResult<Bound<'py, PyAny>> {
        let kind = Kind::ALL[kind];
        let numbers = (0..self.store.count(kind)).map(|index| self.store.get(kind, index));
        let has_floats = self.store.doubles(kind).is_some()
            || numbers.clone().any(|number| number == Number::UNLIMITED);
        if has_floats && numbers.clone().all(Number::is_double) {
            return Ok(PyArray1::from_iter(py, numbers.map(Number::to_f64)).into_any());
        }
        exact_array(py, numbers)
    }

    fn set(
        &mut self,
        kind: usize,
        places: PyReadonlyArray1<'_, i64>,
        numbers: Numbers<'_>,
    ) -> PyResult<()> {
        let (kind, number) = (Kind::ALL[kind], numbers.reader()?);
        let places = self.checked(kind, &places)?;
        let changes = places.enumerate().map(|(at, index)| (index, number(at)));
        self.store.admit(kind, changes.clone())?;
        if matches!(kind, Kind::Lower | Kind::Capacity) {
            for (index, number) in changes.clone() {
                check_bounds(index, self.store.changed(kind, index, number))?;
            }
        }
        for (index, number) in changes {
            self.store.set(kind, index, number)?;
        }
        Ok(())
    }

    fn add_nodes(&mut self, count: usize, supplies: Numbers<'_>) -> PyResult<()> {
        let (first, supply) = (self.store.count(Kind::Supply), supplies.reader()?);
        let supplies = (0..count).map(|at| (first + at, supply(at)));
        self.store.admit(Kind::Supply, supplies.clone())?;
        supplies.for_each(|(_, supply)| self.store.add_node(supply));
        Ok(())
    }

    fn add_arcs(
        &mut self,
        tails: PyReadonlyArray1<'_, i64>,
        heads: PyReadonlyArray1<'_, i64>,
        lowers: Numbers<'_>,
        capacities: Numbers<'_>,
        costs: Numbers<'_>,
    ) -> PyResult<()> {
        let tails = self.checked(Kind::Supply, &tails)?;
        let heads = self.checked(Kind::Supply, &heads)?;
        let readers = [lowers.reader()?, capacities.reader()?, costs.reader()?];
        let arc = |at| readers.each_ref().map(|number| number(at));
        let (first, added) = (self.store.count(Kind::Cost), 0..tails.len());
        for (kind, number) in Kind::OF_ARCS.into_iter().zip(&readers) {
            let numbers = added.clone().map(|at| (first + at, number(at)));
            self.store.admit(kind, numbers)?;
        }
        for at in added {
            check_bounds(first + at, arc(at))?;
        }
        for (at, (tail, head)) in tails.zip(heads).enumerate() {
            self.store.add_arc(tail, head, arc(at))?;
        }
        Ok(())
    }

    fn solve(&mut self, py: Python<'_>) -> PyResult<Flow> {
        let store = &mut self.store;
        let verdict = run(py, |control| {
            let options = Options::new().control(control);
            if let Some(scale) = store
                .has_whole_amounts()
                .then(|| store.scale_costs())
                .flatten()
            {
                match store.solver.solve_with(&options) {
                    Err(Error::Overflow) => {}
                    outcome => return Ok(Verdict::of_whole(outcome?, scale)),
                }
            }
            store.floats().options(options).solve().map(Verdict::from)
        })?;
        verdict.map_err(exception)?.into_flow(py, self.wholeness())
    }

    fn send(
        &self,
        py: Python<'_>,
        source: i64,
        sink: i64,
        limit: Number,
        uses_costs: bool,
    ) -> PyResult<Flow> {
        let store = &self.store;
        let source = store.node(self.check(Kind::Supply, source)?);
        let sink = store.node(self.check(Kind::Supply, sink)?);
        let has_whole_limit = limit.whole().is_some() || limit == Number::UNLIMITED;
        let mut wholeness = self.wholeness();
        wholeness.amounts &= has_whole_limit;
        wholeness.costs |= !uses_costs;
        let verdict = run(py, |control| {
            let options = Options::new().control(control);
            if store.has_whole_amounts() && has_whole_limit && wholeness.costs {
                let mut question = store.solver.network().between(source, sink);
                question = question.options(options.clone());
                if let Some(limit) = limit.whole() {
                    question = question.limit(limit);
                }
                let outcome = if uses_costs {
                    question.min_cost_max_flow()
                } else {
                    question.max_flow()
                };
                if !matches!(outcome, Err(Error::Overflow)) {
                    return outcome.map(Verdict::from).map_err(exception);
                }
            }
            if !limit.is_double() {
                return Err(PyValueError::new_err(format!(
                    "the limit is {limit}, which has too many digits to stand among floats"
                )));
            }
            let mut question = store.floats().between(source, sink).limit(limit.to_f64());
            if !uses_costs {
                question = question.ignore_costs();
            }
            let outcome = question.options(options).solve();
            outcome.map(Verdict::from).map_err(exception)
        })?;
        verdict?.into_flow(py, wholeness)
    }
}

impl Network {
    fn check(&self, kind: Kind, index: i64) -> PyResult<usize> {
        let count = self.store.count(kind);
        let known = usize::try_from(index).ok().filter(|&index| index < count);
        known.ok_or_else(|| {
            let noun = if kind == Kind::Supply { "node" } else { "arc" };
            PyIndexError::new_err(format!(
                "{noun} {index} is not among the network's {count}, which are numbered from 0"
            ))
        })
    }

    /// The indices, if all are those of a number of this kind.
    fn checked<'a>(
        &self,
        kind: Kind,
        indices: &'a PyReadonlyArray1<'_, i64>,
    ) -> PyResult<impl ExactSizeIterator<Item = usize> + Clone + use<'a>> {
        let indices = indices.as_slice()?;
        (indices.iter()).try_for_each(|&index| self.check(kind, index).map(drop))?;
        Ok(indices.iter().map(|&index| index as usize))
    }

    /// A capacity such as 1e308 is kept as a double, but is whole all the same.
    fn wholeness(&self) -> Wholeness {
        let is_whole = |amount: &f64| *amount == amount.trunc();
        let are_whole = |kind| {
            self.store
                .doubles(kind)
                .is_none_or(|all| all.iter().all(is_whole))
        };
        Wholeness {
            amounts: [Kind::Lower, Kind::Capacity, Kind::Supply]
                .into_iter()
                .all(are_whole),
            costs: self.store.doubles(Kind::Cost).is_none(),
        }
    }
}
