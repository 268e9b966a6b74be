//! The assignments of a matrix in order of cost.

use num_bigint::BigInt;

use super::{Detours, Ranking, backward_legs};
use crate::base::{ArcId, Binary, Error, NodeId, Whole};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Column, Network};
use crate::solve::cheapest;

/// Every assignment that matches the smaller side of a matrix fully, the cheapest first. The order
/// is exact. Each is a list of `(row, column)` by row, and is found only when it is asked for, from
/// one that came before.
///
/// ```
/// use queenflow::{BestAssignments, Options};
///
/// let costs = [1.0, 2.5, f64::INFINITY, 3.0, 4.0, 9.0];
/// let mut best = BestAssignments::of_doubles(2, 3, &costs, &Options::new())?;
/// assert_eq!(best.next().transpose()?, Some(vec![(0, 0), (1, 1)]));
/// assert_eq!(best.next().transpose()?, Some(vec![(0, 1), (1, 0)]));
/// assert_eq!(best.count(), 2);
/// # Ok::<(), queenflow::Error>(())
/// ```
pub struct BestAssignments {
    /// One for each allowed pair, by row.
    pairs: Vec<(usize, usize)>,
    /// The pairs of the optimum, and what comes after it; `None` if there is no assignment.
    optimum: Option<(Vec<usize>, Ranking)>,
    has_started: bool,
    options: Options,
}

impl BestAssignments {
    /// Solves a matrix that is given row by row. Infinity forbids a pair.
    ///
    /// # Errors
    /// If there are not `rows * columns` costs, one is NaN or minus infinity, or `options` stop it.
    pub fn of_doubles(
        rows: usize,
        columns: usize,
        costs: &[f64],
        options: &Options,
    ) -> Result<Self, Error> {
        if let Some(cell) = costs
            .iter()
            .position(|cost| cost.is_nan() || *cost == -f64::INFINITY)
        {
            let (row, column) = (cell / columns.max(1), cell % columns.max(1));
            let cause = format!("the cost of the pair ({row}, {column}) is {}", costs[cell]);
            return Err(Error::invalid(cause));
        }
        let lowest_bit = |&cost: &f64| Binary::from_f64(cost)?.lowest_bit();
        let unit = costs.iter().filter_map(lowest_bit).min().unwrap_or(0);
        let units = |cell: usize| {
            let cost = Binary::from_f64(costs[cell])?;
            let long = || (BigInt::from(cost.mantissa) << (cost.exponent - unit)).into();
            Some(cost.in_units(unit, 127).map_or_else(long, Whole::from))
        };
        Self::new([rows, columns, costs.len()], &units, options)
    }

    /// Solves a matrix that is given row by row.
    ///
    /// # Errors
    /// If there are not `rows * columns` costs, or `options` stop it.
    pub fn of_integers(
        rows: usize,
        columns: usize,
        costs: &[i64],
        options: &Options,
    ) -> Result<Self, Error> {
        let units = |cell: usize| Some(i128::from(costs[cell]).into());
        Self::new([rows, columns, costs.len()], &units, options)
    }

    /// Sets the time limit and the cancelling of the steps to come. One that they stop can be
    /// taken again.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    fn new(
        [rows, columns, cells]: [usize; 3],
        cost: &dyn Fn(usize) -> Option<Whole>,
        options: &Options,
    ) -> Result<Self, Error> {
        if rows.checked_mul(columns) != Some(cells) {
            let cause = format!("{cells} costs make no matrix of {rows} by {columns}");
            return Err(Error::invalid(cause));
        }
        Network::check_size(rows.saturating_add(columns), cells)?;
        let mut network = Network::new();
        network.supplies = Column::Zeros(rows + columns + 1);
        let (node, once) = (|index| NodeId(index as u32), ArcSpec::new().capacity(1));
        let (mut pairs, mut costs) = (Vec::new(), Vec::new());
        for cell in 0..cells {
            if let Some(cost) = cost(cell) {
                let (row, column) = (cell / columns, cell % columns);
                network.add_arc(node(row), node(rows + column), once)?;
                pairs.push((row, column));
                costs.push(cost);
            }
        }
        // A hub takes the place of the larger side's supplies.
        let hub = rows + columns;
        for member in 0..hub {
            match (member < rows, rows.cmp(&columns)) {
                (true, std::cmp::Ordering::Greater) => {
                    _ = network.add_arc(node(hub), node(member), once)?
                }
                (false, std::cmp::Ordering::Less) => {
                    _ = network.add_arc(node(member), node(hub), once)?
                }
                (is_row, _) => network.supplies.set(member, if is_row { 1 } else { -1 }),
            }
        }
        network
            .supplies
            .set(hub, -network.supplies.iter().sum::<i128>());

        let cost = |arc: ArcId| costs.get(arc.index()).cloned().unwrap_or_default();
        let mut optimum = None;
        if let Some(found) = cheapest(&network, &cost, None, options)? {
            let detours = Detours::new(
                &network,
                &found.flows,
                &cost,
                found.potentials,
                &options.control,
            )?;
            let used = (0..pairs.len()).filter(|&pair| found.flows.get(pair) > 0);
            optimum = Some((
                used.collect(),
                Ranking::new(detours, backward_legs(pairs.len())),
            ));
        }
        Ok(Self {
            pairs,
            optimum,
            has_started: false,
            options: options.clone(),
        })
    }
}

impl Iterator for BestAssignments {
    type Item = Result<Vec<(usize, usize)>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (optimum, ranking) = self.optimum.as_mut()?;
        let legs = match std::mem::replace(&mut self.has_started, true) {
            true => ranking.next(&self.options.control).transpose()?,
            false => Ok(Vec::new()),
        };
        Some(legs.map(|legs| {
            let mut used = optimum.clone();
            for pair in legs
                .iter()
                .map(|leg| leg.arc.index())
                .filter(|&arc| arc < self.pairs.len())
            {
                match used.binary_search(&pair) {
                    Ok(index) => _ = used.remove(index),
                    Err(index) => used.insert(index, pair),
                }
            }
            used.into_iter().map(|pair| self.pairs[pair]).collect()
        }))
    }
}

impl std::fmt::Debug for BestAssignments {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("BestAssignments")
            .finish_non_exhaustive()
    }
}
