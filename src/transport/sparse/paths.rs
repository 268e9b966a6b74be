//! Shortest augmenting paths, from any prices (Tomizawa, "On some techniques useful for solution of
//! transportation network problems", 1971).

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::graph::{Graph, NONE, Partners};
use crate::base::Error;
use crate::mcmf::Meter;

/// A search that settles no more rows than this is as cheap as an auction would be.
const SHORT_SEARCH: usize = 16;

/// A graph, and a cost for each of its pairs.
#[derive(Clone, Copy)]
pub(super) struct Pairs<'a> {
    pub graph: &'a Graph,
    pub costs: &'a [i64],
}

impl<'a> Pairs<'a> {
    /// The columns that a row may have, and their costs.
    #[inline]
    pub fn of(self, row: usize) -> (&'a [u32], &'a [i64]) {
        let pairs = self.graph.pairs_of(row);
        (&self.graph.heads[pairs.clone()], &self.costs[pairs])
    }
}

/// A matching with prices. A pair's *reduced cost* is its cost plus the prices of its two ends.
/// None is below 0, those of the matching are 0, and no column's price is below 0.
///
/// Such a matching of every row is the cheapest if each free column has a price of 0.
pub(super) struct Priced {
    pub partners: Partners,
    pub row_prices: Vec<i64>,
    pub column_prices: Vec<i64>,
}

/// Why [`Priced::augment_each`] has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Matched,
    Infeasible,
    OutOfPatience,
}

impl Priced {
    /// Gives each row the least price that it may have, and makes the largest matching of the pairs
    /// that are then at 0. It keeps what it can of `hint`, the row of each column.
    pub fn new(
        pairs: Pairs<'_>,
        column_prices: Vec<i64>,
        hint: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Error> {
        let (rows, columns) = (pairs.graph.rows(), pairs.graph.columns);
        let mut tight = Graph::with_capacity((rows, columns), rows);
        let mut partners = Partners::new(rows, columns);
        let mut row_prices = Vec::with_capacity(rows);
        for row in 0..rows {
            let (heads, costs) = pairs.of(row);
            let value = |(&column, cost): (&u32, _)| cost + column_prices[column as usize];
            let least = heads.iter().zip(costs).map(value).min().unwrap_or(0);
            for (&column, _) in heads.iter().zip(costs).filter(|&pair| value(pair) == least) {
                tight.heads.push(column);
                if hint.get(column as usize) == Some(&(row as u32)) {
                    partners.pair(row as u32, column);
                }
            }
            tight.end_row();
            row_prices.push(-least);
            meter.count(heads.len());
            meter.poll("rows", row as u64, Some(rows as u64))?;
        }
        tight.enlarge(&mut partners, meter)?;
        Ok(Self {
            partners,
            row_prices,
            column_prices,
        })
    }

    /// Searches from each of these free rows, in O(m log n), until the long searches have looked at
    /// `patience` pairs. It leaves in `roots` those that have not had their search.
    pub fn augment_each(
        &mut self,
        pairs: Pairs<'_>,
        roots: &mut Vec<u32>,
        may_go_free: bool,
        mut patience: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Error> {
        if roots.is_empty() {
            return Ok(Ending::Matched);
        }
        let mut search = Search::new(pairs.graph.columns);
        let (count, mut is_scattered) = (roots.len() as u64, false);
        while let Some(&root) = roots.last() {
            if patience == 0 {
                return Ok(Ending::OutOfPatience);
            }
            meter.poll("paths", count - roots.len() as u64, Some(count))?;
            roots.pop();
            let before = meter.steps();
            if !self.augment(pairs, root, may_go_free, &mut search, meter) {
                return Ok(Ending::Infeasible);
            }
            if search.settled.len() > SHORT_SEARCH {
                patience = patience.saturating_sub(meter.steps() - before);
                if !std::mem::replace(&mut is_scattered, true) {
                    scatter(roots);
                }
            }
        }
        Ok(Ending::Matched)
    }

    pub fn transpose(&mut self) {
        self.partners.transpose();
        std::mem::swap(&mut self.row_prices, &mut self.column_prices);
    }

    /// Dijkstra's search from a free row, on reduced costs. It ends at the nearest free column or,
    /// if rows `may_go_free`, at the first whose price would fall to 0. Returns whether it can end.
    fn augment(
        &mut self,
        pairs: Pairs<'_>,
        root: u32,
        may_go_free: bool,
        search: &mut Search,
        meter: &mut Meter<'_>,
    ) -> bool {
        search.clear();
        let (mut length, mut last_row, mut last_column) = (i64::MAX, NONE, NONE);
        let (mut row, mut distance) = (root, 0);
        for scanned in 0.. {
            let base = distance + self.row_prices[row as usize];
            if may_go_free && base < length {
                (length, last_row, last_column) = (base, row, NONE);
            }
            let (heads, costs) = pairs.of(row as usize);
            meter.count(heads.len());
            for (&column, cost) in heads.iter().zip(costs) {
                let index = column as usize;
                // Only within an auction can a reduced cost be below 0. It then counts as 0.
                let onward = distance.max(base + cost + self.column_prices[index]);
                if onward >= length.min(search.distances[index]) {
                    continue;
                }
                if self.partners.row_of[index] == NONE {
                    (length, last_row, last_column) = (onward, row, column);
                } else {
                    search.reach(column, row, onward, onward == distance);
                }
            }
            let next = (length != distance).then(|| search.next(scanned, length));
            let Some(column) = next.flatten() else {
                break;
            };
            (row, distance) = (self.partners.row_of[column], search.distances[column]);
        }
        if last_row == NONE {
            return false;
        }

        self.row_prices[root as usize] -= length;
        for &column in &search.settled {
            let rise = length - search.distances[column as usize];
            self.column_prices[column as usize] += rise;
            self.row_prices[self.partners.row_of[column as usize] as usize] -= rise;
        }
        let mut column = match last_column {
            NONE => std::mem::replace(&mut self.partners.column_of[last_row as usize], NONE),
            free => self.partners.pair(last_row, free),
        };
        while column != NONE {
            column = self.partners.pair(search.through[column as usize], column);
        }
        true
    }
}

/// Puts the items in the order of their indices read backwards, bit by bit. Along a chain of rows,
/// each search in turn would cross what all before it have joined. In this order they join halves,
/// which takes O(n log n) in place of O(n²). Short searches are faster without it, for the cache.
fn scatter(items: &mut Vec<u32>) {
    let bits = items.len().next_power_of_two().ilog2().max(1);
    let indices = (0..1usize << bits).map(|index| index.reverse_bits() >> (usize::BITS - bits));
    *items = Vec::from_iter(indices.filter_map(|index| items.get(index).copied()));
}

/// What one search knows of the matched columns. Clearing it costs no more than the search did.
struct Search {
    distances: Vec<i64>,
    /// The row before each reached column on its path.
    through: Vec<u32>,
    reached: Vec<u32>,
    /// The columns whose distance is final, nearest first. The last few may wait to be scanned.
    settled: Vec<u32>,
    frontier: BinaryHeap<Candidate>,
}

impl Search {
    fn new(columns: usize) -> Self {
        Self {
            distances: vec![i64::MAX; columns],
            through: vec![0; columns],
            reached: Vec::new(),
            settled: Vec::new(),
            frontier: BinaryHeap::new(),
        }
    }

    fn clear(&mut self) {
        for column in self.reached.drain(..) {
            self.distances[column as usize] = i64::MAX;
        }
        self.settled.clear();
        self.frontier.clear();
    }

    /// Ties are settled at once, so a level stretch is searched breadth first and without the heap.
    #[inline]
    fn reach(&mut self, column: u32, row: u32, distance: i64, is_tie: bool) {
        self.distances[column as usize] = distance;
        self.through[column as usize] = row;
        self.reached.push(column);
        if is_tie {
            self.settled.push(column);
        } else {
            self.frontier.push(Candidate { distance, column });
        }
    }

    /// The column to scan after so many, unless it is no nearer than `bound`.
    #[inline]
    fn next(&mut self, scanned: usize, bound: i64) -> Option<usize> {
        while scanned == self.settled.len() {
            let Candidate { distance, column } = self.frontier.pop()?;
            if distance >= bound {
                return None;
            }
            if distance == self.distances[column as usize] {
                self.settled.push(column);
            }
        }
        Some(self.settled[scanned] as usize)
    }
}

/// The nearer of two is the greater.
struct Candidate {
    distance: i64,
    column: u32,
}

impl Ord for Candidate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.distance.cmp(&self.distance)
    }
}

impl PartialOrd for Candidate {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.distance == other.distance
    }
}

impl Eq for Candidate {}
