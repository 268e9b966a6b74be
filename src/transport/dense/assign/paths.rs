//! Shortest augmenting paths over the shortlists. A row is read only when a search gets as far as
//! the bound on the columns that its list leaves out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::matching::{Matching, NONE};
use super::rough::Rough;
use super::shortlists::{LENGTH, Shortlists};
use crate::base::Error;
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::scan::lower;

/// The search gives way to other methods after so many steps for each entry of the matrix: from no
/// prices, and after an auction. The first is about what the simplex would take.
const BUDGETS: [u64; 2] = [3, 10];
/// What an entry in the queue costs.
const QUEUE_STEPS: usize = 4;
/// Marks a column in the queue. The other entries are rows whose bound the search has come to; at
/// equal distances they go first, since they may tie with a free column.
const COLUMN: u64 = 1 << 32;

/// Pairs every row, from the `prices` that the lists were made for, or else from none. Returns
/// `None` if it gave up.
pub(super) fn solve(
    mut lists: Shortlists<'_>,
    prices: Option<Vec<f64>>,
    meter: &mut Meter<'_>,
) -> Result<Option<Rough>, Error> {
    let Costs {
        rows, columns, cap, ..
    } = *lists.costs;
    let budget = meter.steps() + BUDGETS[usize::from(prices.is_some())] * (rows * columns) as u64;
    let exit = if prices.is_some() { f64::INFINITY } else { cap };
    let mut matching = Matching::new(rows, prices.unwrap_or_else(|| vec![0.0; columns]));
    let mut search = Search {
        lists: &mut lists,
        matching: &mut matching,
        exit,
        free: (0..columns as u32).collect(),
        distances: vec![f64::INFINITY; columns],
        sources: vec![NONE; columns],
        offsets: vec![0.0; rows],
        touched: Vec::new(),
        reached: Vec::new(),
        queue: BinaryHeap::new(),
        length: f64::INFINITY,
        end: End::Exit(0),
    };
    for row in 0..rows {
        search.take_cheapest(row);
    }
    for row in 0..rows {
        if search.matching.column_of[row] == NONE {
            search.augment(row, meter)?;
            meter.poll("rows", row as u64, Some(rows as u64))?;
            if meter.steps() > budget {
                return Ok(None);
            }
        }
    }
    let unpaired = (0..rows).filter(|&row| matching.column_of[row] == NONE);
    for (row, column) in Vec::from_iter(unpaired.zip(matching.free_columns())) {
        matching.pair(row, column, lists.costs.estimate(row, column));
    }
    let doubts = lists.doubts(&matching);
    Ok(Some((matching, doubts)))
}

/// Where a path ends.
#[derive(Clone, Copy)]
enum End {
    FreeColumn(usize),
    /// This row does without a column.
    Exit(usize),
}

struct Search<'a, 'b> {
    lists: &'a mut Shortlists<'b>,
    matching: &'a mut Matching,
    /// While free columns have no price, any will do for a row at the cost of the cap. The row then
    /// waits until the end, which spares the search all those ties.
    exit: f64,
    /// Every free column, and some that no longer are.
    free: Vec<u32>,
    /// Minus infinity once the column is reached.
    distances: Vec<f64>,
    sources: Vec<u32>,
    /// What turns a column's value to a row into its distance through that row.
    offsets: Vec<f64>,
    touched: Vec<u32>,
    reached: Vec<(u32, f64)>,
    /// By the bits of distances, which are in their order since none is negative.
    queue: BinaryHeap<Reverse<u128>>,
    /// Of the shortest path so far.
    length: f64,
    end: End,
}

impl Search<'_, '_> {
    /// The row's least value.
    fn least(&mut self, row: usize) -> f64 {
        let (list, prices) = (&self.lists.lists[row], &self.matching.prices);
        let values = list.values(prices).map(|(_, value)| value);
        let least = values.fold(f64::INFINITY, lower);
        if least <= list.bound {
            return least;
        }
        self.lists.renew(row, prices);
        self.lists.scanner.least()
    }

    fn take_cheapest(&mut self, row: usize) {
        let least = self.least(row);
        if least >= self.exit {
            return;
        }
        let (list, matching) = (&self.lists.lists[row], &mut *self.matching);
        let is_best =
            |(column, value): (usize, f64)| value == least && matching.row_of[column] == NONE;
        let position = list.values(&matching.prices).position(is_best);
        if let Some(position) = position {
            matching.pair(row, list.columns[position] as usize, list.costs[position]);
        }
    }

    /// Dijkstra's search from `start` to the nearest free column.
    fn augment(&mut self, start: usize, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.length = f64::INFINITY;
        self.offsets[start] = -self.least(start);
        self.follow_list(start);
        while let Some(Reverse(key)) = self.queue.pop() {
            let distance = f64::from_bits((key >> 64) as u64);
            let index = key as u32 as usize;
            if distance >= self.length {
                break;
            }
            if key as u64 & COLUMN == 0 {
                meter.count(self.read_row(index));
                meter.poll("rows", start as u64, Some(self.offsets.len() as u64))?;
            } else if self.distances[index] > f64::NEG_INFINITY {
                self.distances[index] = f64::NEG_INFINITY;
                self.reached.push((index as u32, distance));
                let row = self.matching.row_of[index] as usize;
                self.offsets[row] = distance - self.matching.row_potential(row);
                self.follow_list(row);
                meter.count(4 * LENGTH);
            }
        }
        self.queue.clear();
        for (column, distance) in self.reached.drain(..) {
            self.matching.prices[column as usize] -= (self.length - distance).max(0.0);
        }
        for column in self.touched.drain(..) {
            self.distances[column as usize] = f64::INFINITY;
        }
        let mut column = match self.end {
            End::FreeColumn(column) => column as u32,
            End::Exit(row) => std::mem::replace(&mut self.matching.column_of[row], NONE),
        };
        while column != NONE {
            let (row, taken) = (self.sources[column as usize] as usize, column as usize);
            column = self
                .matching
                .pair(row, taken, self.lists.costs.estimate(row, taken));
        }
        Ok(())
    }

    #[inline(always)]
    fn schedule(&mut self, distance: f64, event: u64) {
        let bits = if distance > 0.0 {
            distance.to_bits()
        } else {
            0
        };
        self.queue
            .push(Reverse(u128::from(bits) << 64 | u128::from(event)));
    }

    #[inline(always)]
    fn offer(&mut self, row: usize, column: usize, distance: f64) {
        if distance < self.length && distance < self.distances[column] {
            (self.distances[column], self.sources[column]) = (distance, row as u32);
            self.touched.push(column as u32);
            match self.matching.row_of[column] {
                NONE => (self.length, self.end) = (distance, End::FreeColumn(column)),
                _ => self.schedule(distance, COLUMN | column as u64),
            }
        }
    }

    fn follow_list(&mut self, row: usize) {
        let (list, offset) = (&self.lists.lists[row], self.offsets[row]);
        if self.exit + offset < self.length {
            (self.length, self.end) = (self.exit + offset, End::Exit(row));
        }
        // Without branches, since most pairs lead nowhere new.
        let (mut offers, mut count) = ([(0, 0.0); LENGTH], 0);
        for (column, value) in list.values(&self.matching.prices) {
            let distance = value + offset;
            offers[count % LENGTH] = (column, distance);
            count += usize::from((distance < self.length) & (distance < self.distances[column]));
        }
        let bound = list.bound + offset;
        for &(column, distance) in &offers[..count] {
            self.offer(row, column, distance);
        }
        if bound < self.length {
            self.schedule(bound, row as u64);
        }
    }

    /// Renews the row's list, and offers all its columns if the search is past the new bound too.
    /// Returns the steps that it took.
    fn read_row(&mut self, row: usize) -> usize {
        let (offset, steps) = (self.offsets[row], self.distances.len() / 4);
        let old = self.lists.lists[row].bound;
        self.lists.renew(row, &self.matching.prices);
        if self.lists.lists[row].bound > old {
            self.follow_list(row);
            return steps;
        }
        let owners = &self.matching.row_of;
        self.free.retain(|&column| owners[column as usize] == NONE);
        let values = self.lists.scanner.values();
        let free = self
            .free
            .iter()
            .map(|&column| (column as usize, values[column as usize]));
        let nearest = free.min_by(|one, other| one.1.total_cmp(&other.1));
        let (column, value) = nearest.expect("a free row leaves a free column");
        self.offer(row, column, value + offset);
        self.lists.scanner.pick_below(self.length - offset);
        let is_shorter = |&(column, value): &(usize, f64)| value + offset < self.distances[column];
        let offers = Vec::from_iter(self.lists.scanner.picked().filter(is_shorter));
        for &(column, value) in &offers {
            self.offer(row, column, value + offset);
        }
        steps + self.free.len() + self.lists.scanner.picked().len() + QUEUE_STEPS * offers.len()
    }
}
