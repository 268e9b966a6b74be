//! Pairing rows with columns at the least cost.

use super::reach::Reach;
use super::{Flow, FlowOutcome, Goal, Reduction};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Column, Cut, Network};

/// Rows, columns, and what it costs to pair them. A pair that is never allowed is forbidden.
///
/// ```
/// use queenflow::{Assignment, AssignmentOutcome};
///
/// let mut shifts = Assignment::new(2, 3)?;
/// for (worker, shift, cost) in [(0, 0, 4), (0, 1, 1), (1, 1, 2), (1, 2, 9)] {
///     shifts.allow(worker, shift, cost)?;
/// }
/// let AssignmentOutcome::Optimal(matching) = shifts.solve()? else { panic!() };
/// assert_eq!((matching.pairs(), matching.cost()), (&[(0, 0), (1, 1)][..], 6));
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assignment {
    rows: usize,
    /// The rows, then the columns, with an arc for each allowed pair.
    pairs: Network,
    options: Options,
}

/// The verdict on an [`Assignment`] that must match its smaller side fully.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AssignmentOutcome {
    /// A matching of least cost.
    Optimal(Matching),
    /// The longer of the two lists can be paired only within the shorter one.
    #[non_exhaustive]
    Infeasible {
        /// Rows, in increasing order.
        rows: Vec<usize>,
        /// Columns, in increasing order.
        columns: Vec<usize>,
    },
}

/// Pairs that share no row and no column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matching {
    cost: i128,
    pairs: Vec<(usize, usize)>,
}

impl Matching {
    /// The sum of the pairs' costs.
    pub fn cost(&self) -> i128 {
        self.cost
    }

    /// The `(row, column)` pairs, by increasing row.
    pub fn pairs(&self) -> &[(usize, usize)] {
        &self.pairs
    }
}

impl Assignment {
    /// An assignment in which every pair is still forbidden.
    ///
    /// # Errors
    /// If rows and columns together exceed [`Network::MAX_NODES`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Network::check_size(rows.saturating_add(columns), 0)?;
        let pairs = Network {
            supplies: Column::Zeros(rows + columns),
            ..Network::new()
        };
        Ok(Self {
            rows,
            pairs,
            options: Options::new(),
        })
    }

    /// Sets the engine and the time limit.
    #[must_use]
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Allows a pair, counted from 0. If it is allowed twice, the lower cost counts.
    ///
    /// # Errors
    /// If there is no such row or column, or there are [`Network::MAX_ARCS`] pairs already.
    pub fn allow(&mut self, row: usize, column: usize, cost: impl Into<i128>) -> Result<(), Error> {
        if row >= self.rows || column >= self.pairs.node_count() - self.rows {
            return Err(Error::Invalid(format!(
                "the pair ({row}, {column}) is outside the assignment"
            )));
        }
        let (tail, head) = (NodeId(row as u32), NodeId((self.rows + column) as u32));
        self.pairs
            .add_arc(tail, head, ArcSpec::new().cost(cost))
            .map(drop)
    }

    /// Matches the smaller side fully, by one min-cost solve.
    ///
    /// # Errors
    /// As [`Network::solve`].
    pub fn solve(&self) -> Result<AssignmentOutcome, Error> {
        let reduction = Reduction::assignment(self.pairs.clone(), self.is_row())?;
        Ok(match reduction.solve(&self.options)?.0 {
            FlowOutcome::Optimal(flow) => AssignmentOutcome::Optimal(self.matching(&flow)),
            FlowOutcome::Infeasible(cut) => {
                let nodes = cut.nodes.iter().map(|node| node.index());
                AssignmentOutcome::Infeasible {
                    rows: nodes.clone().filter(|&node| node < self.rows).collect(),
                    columns: nodes
                        .filter_map(|node| node.checked_sub(self.rows))
                        .collect(),
                }
            }
            _ => unreachable!("pairs form no cycle"),
        })
    }

    /// Matches as many pairs as possible, at the least cost for that many.
    ///
    /// # Errors
    /// As [`Network::solve`].
    pub fn solve_partial(&self) -> Result<Matching, Error> {
        let reduction = Reduction::partial_assignment(self.pairs.clone(), self.is_row(), None)?;
        match reduction.solve(&self.options)?.0 {
            FlowOutcome::Optimal(flow) => Ok(self.matching(&flow)),
            _ => unreachable!("pairs form no cycle, and the empty matching is feasible"),
        }
    }

    fn is_row(&self) -> Vec<bool> {
        self.pairs
            .nodes()
            .map(|node| node.index() < self.rows)
            .collect()
    }

    fn matching(&self, flow: &Flow) -> Matching {
        let used = self.pairs.arcs().filter(|&arc| flow.solution.flow(arc) > 0);
        let pair = |arc| {
            (
                self.pairs.tail(arc).index(),
                self.pairs.head(arc).index() - self.rows,
            )
        };
        let mut pairs: Vec<_> = used.map(pair).collect();
        pairs.sort_unstable();
        Matching {
            cost: flow.solution.cost,
            pairs,
        }
    }
}

/// Pairs are arcs of unlimited capacity from rows to columns. So no pair has a negative reduced
/// cost, and a cut holds every partner of its crowded side.
impl Reduction {
    /// Matches the smaller side of `pairs` fully.
    pub(crate) fn assignment(pairs: Network, is_row: Vec<bool>) -> Result<Self, Error> {
        let rows = count_rows(&is_row) as i128;
        let columns = is_row.len() as i128 - rows;
        let mut reduction = Self::new(with_unit_supplies(pairs, &is_row), Goal::LeastCost);
        if rows != columns {
            let larger_side = (rows - columns).signum();
            reduction.add_hub(larger_side, larger_side * rows.min(columns))?;
        }
        Ok(Self {
            is_row: Some(is_row),
            ..reduction
        })
    }

    /// Matches as many of `pairs` as it can, up to `limit`.
    pub(crate) fn partial_assignment(
        pairs: Network,
        is_row: Vec<bool>,
        limit: Option<i128>,
    ) -> Result<Self, Error> {
        let reduction = Self::partial(with_unit_supplies(pairs, &is_row), limit)?;
        Ok(Self {
            is_row: Some(is_row),
            ..reduction
        })
    }

    /// The size of an assignment's smaller side; 0 for other problems.
    pub(crate) fn pairs_needed(&self) -> usize {
        let rows = self.is_row.as_deref().map_or(0, count_rows);
        rows.min(self.own_nodes - rows)
    }

    /// For an infeasible assignment, some of the smaller side and their partners, who are one
    /// fewer: all that alternating paths reach from a node that a largest matching leaves out.
    pub(crate) fn crowded_set(&self, is_row: &[bool], options: &Options) -> Result<Cut, Error> {
        let mut pairs = Network {
            supplies: Column::Zeros(self.own_nodes),
            ..Network::new()
        };
        for arc in self.arcs() {
            pairs.add_arc(
                self.network.tail(arc),
                self.network.head(arc),
                ArcSpec::new(),
            )?;
        }
        let partial = Self::partial(with_unit_supplies(pairs, is_row), None)?;
        let (Some(terminals), network) = (partial.terminals(), &partial.network) else {
            unreachable!("a partial problem has terminals");
        };
        let options = options.clone().engine(Engine::Auto);
        let FlowOutcome::Optimal(flow) = terminals.max_flow(network, &options)? else {
            unreachable!("the empty matching is feasible");
        };
        let used = |arc: ArcId| flow.solution.flow(arc) > 0;
        let rows_are_crowded = count_rows(is_row) == self.pairs_needed();
        let left_out = (network.arcs().skip(self.own_arcs))
            .filter(|&spoke| !used(spoke))
            .map(|spoke| network.tail(spoke).min(network.head(spoke)))
            .find(|node| is_row[node.index()] == rows_are_crowded)
            .expect("an infeasible assignment leaves out one of its smaller side");
        let reach = Reach::new(network, left_out, |arc| match arc.index() < self.own_arcs {
            true => [
                rows_are_crowded || used(arc),
                !rows_are_crowded || used(arc),
            ],
            false => [false; 2],
        });
        Ok(self
            .network
            .cut_of(&reach.nodes())
            .expect("the set has too few partners"))
    }
}

fn count_rows(is_row: &[bool]) -> usize {
    is_row.iter().filter(|&&is_row| is_row).count()
}

fn with_unit_supplies(pairs: Network, is_row: &[bool]) -> Network {
    let supplies = is_row
        .iter()
        .map(|&is_row| if is_row { 1 } else { -1 })
        .collect();
    Network { supplies, ..pairs }
}
