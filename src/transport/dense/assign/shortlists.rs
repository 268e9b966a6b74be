//! Each row's cheapest columns, so that the matrix is seldom read.
//!
//! A column's value to a row is its cost less its price. Prices only fall, so values only rise, and
//! a bound on the columns that a list leaves out holds for ever.

use super::across;
use super::matching::Matching;
use super::proof::Doubts;
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::Scanner;

pub(super) const LENGTH: usize = 16;

/// Unused positions have an infinite cost.
#[derive(Clone, Copy)]
pub(super) struct Shortlist {
    pub costs: [f64; LENGTH],
    pub columns: [u32; LENGTH],
    /// No other column has a lower value.
    pub bound: f64,
}

impl Shortlist {
    pub const EMPTY: Self = Self {
        costs: [f64::INFINITY; LENGTH],
        columns: [0; LENGTH],
        bound: f64::INFINITY,
    };

    fn new(costs: &Costs<'_>, row: usize, prices: &[f64], scanner: &mut Scanner) -> Self {
        scanner.scan(costs, row, prices);
        let mut list = Self {
            bound: scanner.pick_cheapest(LENGTH, f64::INFINITY),
            ..Self::EMPTY
        };
        for (position, (column, _)) in scanner.picked().enumerate() {
            (list.columns[position], list.costs[position]) =
                (column as u32, costs.estimate(row, column));
        }
        list
    }

    /// Each column with its value.
    #[inline(always)]
    pub fn values(&self, prices: &[f64]) -> impl Iterator<Item = (usize, f64)> {
        let pairs = self.columns.iter().zip(&self.costs);
        pairs.map(|(&column, cost)| (column as usize, cost - prices[column as usize]))
    }
}

pub(super) struct Shortlists<'a> {
    pub costs: &'a Costs<'a>,
    pub lists: Vec<Shortlist>,
    /// Holds the row that was read last.
    pub scanner: Scanner,
    /// The rows read since the lists were made.
    pub scans: usize,
}

impl<'a> Shortlists<'a> {
    pub fn new(costs: &'a Costs<'a>, prices: &[f64], control: &Control) -> Result<Self, Error> {
        let work = |rows: std::ops::Range<usize>| {
            let mut scanner = Scanner::for_rows(costs, rows.clone());
            Vec::from_iter(rows.map(|row| Shortlist::new(costs, row, prices, &mut scanner)))
        };
        let lists = match across::pays(costs) && prices.iter().all(|&price| price == 0.0) {
            true => across::shortlists(costs, control)?,
            false => in_blocks(costs.rows, costs.columns, control, &work)?.concat(),
        };
        Ok(Self {
            costs,
            lists,
            scanner: Scanner::new(),
            scans: 0,
        })
    }

    pub fn renew(&mut self, row: usize, prices: &[f64]) {
        self.scans += 1;
        self.lists[row] = Shortlist::new(self.costs, row, prices, &mut self.scanner);
    }

    pub fn doubts(mut self, matching: &Matching) -> Option<Doubts> {
        let costs = self.costs;
        Doubts::gather(costs, matching, &mut |row, threshold, found| {
            let list = &self.lists[row];
            if list.bound >= threshold {
                let is_near = |&(_, value): &(usize, f64)| value < threshold;
                found.extend(
                    list.values(&matching.prices)
                        .filter(is_near)
                        .map(|pair| pair.0),
                );
            } else {
                self.scanner.scan(costs, row, &matching.prices);
                self.scanner.pick_below(threshold);
                found.extend(self.scanner.picked().map(|pair| pair.0));
            }
        })
    }
}
