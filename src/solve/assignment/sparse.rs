//! Assignment on borrowed compressed rows.

use std::fmt;

use super::verify::Allowed;
use super::{AssignmentOutcome, Matching};
use crate::base::{ArcId, Control, Error, Exact};
use crate::network::{Flaw, Network};
use crate::transport::sparse::{Cost, Graph, PairCosts};
use crate::transport::{MatrixEntry, Values};

/// The allowed pairs of an assignment and their costs, in compressed rows (CSR) of any integer type.
///
/// The answer is the exact optimum of those numbers, however far apart they lie. A pair that is not
/// stored is forbidden, and so is one that costs infinity or, when maximising, minus infinity. A
/// stored 0 is a cost like any other. Of a pair that is stored twice, the better cost counts.
///
/// ```
/// use queenflow::{AssignmentOutcome, SparseCostMatrix};
///
/// // Row 0 may have the columns 0 and 2, and row 1 only column 2.
/// let matrix = SparseCostMatrix::from_rows(&[0, 2, 3], &[0, 2, 2], &[4.0, 1.0, 2.5], 3)?;
/// let AssignmentOutcome::Optimal(matching) = matrix.solve()? else { panic!() };
/// assert_eq!((matching.pairs(), matching.cost().to_f64()), (&[(0, 0), (1, 2)][..], 6.5));
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct SparseCostMatrix<'a> {
    graph: Graph,
    costs: Values<'a>,
    maximize: bool,
    control: Control,
}

impl<'a> SparseCostMatrix<'a> {
    /// Row `i` has the entries from `starts[i]` up to `starts[i + 1]`, in any order. Entry `k` lies
    /// in column `columns[k]` and costs `costs[k]`.
    ///
    /// # Errors
    /// If `starts` does not rise from 0 to the length of both `columns` and `costs`, a column is not
    /// below `column_count`, or the matrix has more rows and columns, or entries, than a [`Network`]
    /// can have nodes or arcs.
    pub fn from_rows<Index: Copy + TryInto<u32>, Entry: MatrixEntry>(
        starts: &[Index],
        columns: &[Index],
        costs: &'a [Entry],
        column_count: usize,
    ) -> Result<Self, Error> {
        let rows = starts.len().saturating_sub(1);
        Network::check_size(rows.saturating_add(column_count), columns.len())?;
        // What does not fit is past every limit, and so is refused.
        let narrow = |&index: &Index| index.try_into().unwrap_or(u32::MAX);
        let graph = Graph {
            starts: starts.iter().map(narrow).collect(),
            heads: columns.iter().map(narrow).collect(),
            columns: column_count,
        };
        check_shape(&graph, costs.len())?;
        Ok(Self {
            graph,
            costs: Entry::wrap(costs),
            maximize: false,
            control: Control::new(),
        })
    }

    /// Whether to seek the largest total instead of the least. The inequalities that the
    /// [prices](Matching) meet then turn round.
    pub fn maximize(mut self, maximize: bool) -> Self {
        self.maximize = maximize;
        self
    }

    /// Sets the time limit and the observer of progress.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Matches the smaller side fully. For n of those and m entries it takes O(nm log n) at worst,
    /// and usually the time of a hundred passes over the entries or less. Memory is linear in the
    /// rows, the columns and the entries.
    ///
    /// # Errors
    /// [`Error::Invalid`] names a cost that is NaN or the wrong infinity. Also if the [`Control`]
    /// stops it.
    pub fn solve(&self) -> Result<AssignmentOutcome<Exact>, Error> {
        let found = self.least_costs()?.match_fully(&self.control)?;
        let found = found.map(|optimum| self.signed(Matching::new(optimum)));
        Ok(AssignmentOutcome::new(found))
    }

    /// Matches as many pairs as possible, at the best total for that many.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_partial(&self) -> Result<Matching<Exact>, Error> {
        let optimum = self.least_costs()?.match_most(&self.control)?;
        Ok(self.signed(Matching::new(optimum)))
    }

    /// Checks the proof in an outcome of [`solve`](Self::solve), in time linear in the entries.
    ///
    /// # Errors
    /// The first flaw in the proof. It counts the rows and then the columns as nodes, and the
    /// entries as arcs. A matrix that `solve` refuses has no right outcome.
    pub fn verify(&self, outcome: &AssignmentOutcome<Exact>) -> Result<(), Flaw> {
        self.least_costs().map_err(|_| Flaw::OtherNetwork)?;
        let graph = &self.graph;
        let pair = |(row, entry): (usize, usize)| {
            let cost = match self.costs {
                Values::F64(costs) => Exact::from_f64(costs[entry])?,
                Values::F32(costs) => Exact::from_f64(costs[entry].into())?,
                Values::I64(costs) => i128::from(costs[entry]).into(),
                Values::I32(costs) => i128::from(costs[entry]).into(),
            };
            let cost = if self.maximize { -cost } else { cost };
            Some((
                ArcId(entry as u32),
                (row, graph.heads[entry] as usize),
                cost,
            ))
        };
        let entries = |row| graph.pairs_of(row).map(move |entry| (row, entry));
        let allowed = Allowed {
            rows: graph.rows(),
            columns: graph.columns,
            pairs: &mut (0..graph.rows()).flat_map(entries).filter_map(pair),
        };
        allowed.verify(&match outcome.clone() {
            AssignmentOutcome::Optimal(matching) => {
                AssignmentOutcome::Optimal(self.signed(matching))
            }
            infeasible => infeasible,
        })
    }

    fn signed(&self, mut matching: Matching<Exact>) -> Matching<Exact> {
        if self.maximize {
            matching.negate();
        }
        matching
    }

    /// The allowed pairs, with costs of which the least total is the best.
    fn least_costs(&self) -> Result<PairCosts, Error> {
        let whole = |costs: Vec<Cost>| PairCosts {
            graph: self.graph.clone(),
            costs,
        };
        let mut pairs = match self.costs {
            Values::F64(costs) => self.finite(costs)?,
            Values::F32(costs) => {
                self.finite(&Vec::from_iter(costs.iter().map(|&cost| cost.into())))?
            }
            Values::I64(costs) => whole(costs.iter().map(|&cost| Cost::whole(cost)).collect()),
            Values::I32(costs) => {
                whole(costs.iter().map(|&cost| Cost::whole(cost.into())).collect())
            }
        };
        if self.maximize {
            pairs
                .costs
                .iter_mut()
                .for_each(|cost| *cost = cost.negated());
        }
        Ok(pairs)
    }

    fn finite(&self, values: &[f64]) -> Result<PairCosts, Error> {
        let forbidden = if self.maximize {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        };
        let mut graph = Graph::with_capacity((self.graph.rows(), self.graph.columns), values.len());
        let mut costs = Vec::with_capacity(values.len());
        for row in 0..self.graph.rows() {
            for entry in self.graph.pairs_of(row) {
                let (column, cost) = (self.graph.heads[entry], values[entry]);
                if cost.is_finite() {
                    graph.heads.push(column);
                    costs.push(Cost::double(cost));
                } else if cost != forbidden {
                    return Err(super::floats::refusal(row, column as usize, cost));
                }
            }
            graph.end_row();
        }
        Ok(PairCosts { graph, costs })
    }
}

fn check_shape(graph: &Graph, costs: usize) -> Result<(), Error> {
    let Graph {
        starts,
        heads,
        columns,
    } = graph;
    let entries = heads.len();
    let cause = if costs != entries {
        format!("{entries} entries need as many costs, not {costs}")
    } else if starts.first() != Some(&0)
        || starts.last() != Some(&(entries as u32))
        || !starts.is_sorted()
    {
        format!("the starts of the rows must rise from 0 to {entries}, the number of entries")
    } else if let Some(entry) = heads.iter().position(|&head| head as usize >= *columns) {
        format!("entry {entry} is in none of the {columns} columns")
    } else {
        return Ok(());
    };
    Err(Error::invalid(cause))
}

impl fmt::Debug for SparseCostMatrix<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SparseCostMatrix")
            .field("rows", &self.graph.rows())
            .field("columns", &self.graph.columns)
            .field("entries", &self.graph.heads.len())
            .field("maximize", &self.maximize)
            .finish_non_exhaustive()
    }
}
