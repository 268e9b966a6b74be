//! Solves costs of any width as a series of problems in 64 bits, from the highest bits down (after
//! Gabow, "Scaling algorithms for network problems", 1985).
//!
//! Each *window* rounds the costs to a unit, and finds an optimum with its prices. What the rounding
//! left out is at most half a unit, so only the pairs at a reduced cost of 0 can spoil that proof. If
//! the rest of each is below D in size, no optimum of n rows has a pair that is reduced to 2nD, or
//! leaves a column free at such a price. So the next window takes the reduced costs, cuts them off
//! there, and can afford a finer unit. Bits that none of those pairs has are skipped.

use super::Optimum;
use super::costs::{Cost, PairCosts};
use super::paths::Priced;
use super::whole::{SPREAD_BITS, Solver};
use crate::base::{Error, Exact};
use crate::mcmf::Meter;
use crate::transport::MatrixShortage;

/// The columns are no fewer than the rows.
pub(super) fn match_rows(
    problem: &PairCosts,
    meter: &mut Meter<'_>,
) -> Result<Result<Optimum, MatrixShortage>, Error> {
    let (graph, bits) = (&problem.graph, problem.bits());
    let row_bits = (usize::BITS - graph.rows().leading_zeros()).max(1) as i32;
    // A window's costs differ by less than 8 times 2 to this power. Rows are fewer than 2²⁷, so
    // each window gains at least two bits.
    let width = SPREAD_BITS - 3 - row_bits;
    let unit = bits.lowest.max(bits.highest - width);
    let count = |cost: &Cost| cost.split(unit).0;
    let mut window = Window {
        costs: problem.costs.iter().map(count).collect(),
        column_prices: vec![0; graph.columns],
        unit,
    };
    let (solver, mut hint) = (Solver::new(graph), Vec::new());
    let mut potentials = Potentials::default();
    loop {
        let prices = window.column_prices.clone();
        let priced = match solver.solve(&window.costs, prices, &hint, meter)? {
            Ok(priced) => priced,
            Err(shortage) => return Ok(Err(shortage)),
        };
        potentials.add(&window, &priced);
        let is_rounded = window.unit > bits.lowest;
        let Some(rest_bit) = is_rounded
            .then(|| window.reduce(problem, &priced))
            .flatten()
        else {
            return Ok(Ok(Optimum {
                partners: priced.partners,
                row_potentials: potentials.rows,
                column_potentials: potentials.columns,
                cost: potentials.total,
            }));
        };
        let limit_bit = rest_bit + row_bits + 1;
        let unit = bits.lowest.max(limit_bit - width);
        window.descend(problem, &priced, unit, 1 << (limit_bit - unit));
        hint = priced.partners.row_of;
    }
}

/// A problem in counts of 2^`unit`, with prices to start from.
struct Window {
    costs: Vec<i64>,
    column_prices: Vec<i64>,
    unit: i32,
}

impl Window {
    /// Turns the costs into reduced ones. Returns the magnitude of the largest rest among the pairs
    /// that are then at 0, if they have any.
    fn reduce(&mut self, problem: &PairCosts, priced: &Priced) -> Option<i32> {
        let (graph, mut largest) = (&problem.graph, None);
        for (row, row_price) in priced.row_prices.iter().enumerate() {
            for pair in graph.pairs_of(row) {
                self.costs[pair] += row_price + priced.column_prices[graph.heads[pair] as usize];
                if self.costs[pair] == 0 {
                    largest = largest.max(problem.costs[pair].split(self.unit).1.magnitude());
                }
            }
        }
        largest
    }

    /// Brings the reduced costs to a finer `unit`, in which no optimum pays `limit` for anything.
    fn descend(&mut self, problem: &PairCosts, priced: &Priced, unit: i32, limit: i64) {
        let (graph, shift) = (&problem.graph, (self.unit - unit).min(63));
        // Where some column stays free, that costs its price. Otherwise prices are only offsets.
        if graph.rows() < graph.columns {
            for (start, &price) in self.column_prices.iter_mut().zip(&priced.column_prices) {
                *start = match price > limit >> shift {
                    true => limit,
                    false => price << shift,
                };
            }
        }
        let pairs = problem.costs.iter().zip(&graph.heads);
        for (reduced, (cost, &column)) in self.costs.iter_mut().zip(pairs) {
            // The rest takes away half at most, so the limit is never more than the pair costs.
            let finer = match *reduced > (2 * limit) >> shift {
                true => limit,
                false => (*reduced << shift) + cost.split(self.unit).1.split(unit).0,
            };
            *reduced = finer - self.column_prices[column as usize];
        }
        self.unit = unit;
    }
}

/// What the windows so far have taken out of the costs.
#[derive(Default)]
struct Potentials {
    rows: Vec<Exact>,
    columns: Vec<Exact>,
    total: Exact,
}

impl Potentials {
    fn add(&mut self, window: &Window, priced: &Priced) {
        let mut total = 0;
        let mut add = |potentials: &mut Vec<Exact>, starts: &[i64], prices: &[i64]| {
            potentials.reserve(prices.len() - potentials.len());
            for (index, price) in prices.iter().enumerate() {
                let change = i128::from(starts.get(index).unwrap_or(&0) - price);
                total += change;
                let term = Exact::new(change, window.unit);
                match potentials.get_mut(index) {
                    None => potentials.push(term),
                    Some(sum) if change != 0 => *sum = std::mem::take(sum) + term,
                    Some(_) => {}
                }
            }
        };
        add(&mut self.rows, &[], &priced.row_prices);
        let starts = &window.column_prices;
        add(&mut self.columns, starts, &priced.column_prices);
        self.total = std::mem::take(&mut self.total) + Exact::new(total, window.unit);
    }
}
