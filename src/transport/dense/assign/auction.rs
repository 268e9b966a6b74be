//! Finds prices that are nearly optimal, by an auction with ε-scaling (Bertsekas, "The auction
//! algorithm", 1988). Only speed depends on them, so no round needs to finish.

use std::collections::VecDeque;

use super::matching::NONE;
use super::shortlists::{LENGTH, Shortlist, Shortlists};
use crate::base::{Error, order};
use crate::mcmf::Meter;
use crate::transport::dense::scan::lower;
use crate::transport::powers::{magnitude, times_power_of_two};
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

// These were tuned by the bids and the reads of rows on uniform and geometric costs.

/// The first step, as a share of the spread: without prices, and with those of a sketch.
const FIRST_STEPS: [f64; 2] = [0.125, 2.0];
/// The step rises by this factor until all but one row in [`STRAGGLERS`] soon have a column.
const RISE: f64 = 4.0;
const STRAGGLERS: usize = 16;
/// It then falls by this factor each round, until it is below this share of the spread.
const FALL: f64 = 8.0;
const LAST_STEP: f64 = 1.0 / 64.0;
/// The bids for each row after which a round ends: while the step rises, and after that.
const PATIENCE: [usize; 2] = [3, 20];
/// The last rows of a round take many bids and change little.
const LEFT_OVER: usize = 2;
const MAX_ROUNDS: usize = 24;
/// A row keeps to its list while no other column can be better by more than so many steps.
const SLACK: f64 = 4.0;
/// The highest bid, in steps, so that a row with one good column does not price it out of reach.
const HIGHEST_BID: f64 = 8.0;

/// Returns false if the prices of a sketch stall it. Their errors then add up along one long
/// chain of rows, which the simplex shifts at once.
pub(super) fn lower_prices(
    lists: &mut Shortlists<'_>,
    prices: &mut [f64],
    is_sketched: bool,
    meter: &mut Meter<'_>,
) -> Result<bool, Error> {
    let count = prices.len();
    let mut auction = Auction {
        lists,
        prices,
        owners: vec![NONE; count],
        bidders: (0..count as u32).collect(),
        step: 0.0,
        bids: 0,
    };
    let Some(spread) = auction.spread() else {
        return Ok(true);
    };
    auction.step = times_power_of_two(FIRST_STEPS[usize::from(is_sketched)], magnitude(spread));
    let mut rounds = 0..MAX_ROUNDS;
    while !auction.bid_until(count / STRAGGLERS, PATIENCE[0], meter)? && rounds.next().is_some() {
        auction.step *= RISE;
    }
    if !auction.bid_until(LEFT_OVER, PATIENCE[1], meter)? && is_sketched {
        return Ok(false);
    }
    for _ in rounds {
        if auction
            .spread()
            .is_none_or(|spread| auction.step < spread * LAST_STEP)
        {
            break;
        }
        auction.step /= FALL;
        auction.owners.fill(NONE);
        auction.bidders = (0..count as u32).collect();
        auction.bid_until(LEFT_OVER, PATIENCE[1], meter)?;
    }
    Ok(true)
}

struct Auction<'a, 'b> {
    lists: &'a mut Shortlists<'b>,
    prices: &'a mut [f64],
    owners: Vec<u32>,
    bidders: VecDeque<u32>,
    /// The ε by which each bid overshoots. A power of two, which keeps whole costs exact.
    step: f64,
    bids: usize,
}

impl Auction<'_, '_> {
    /// Whether the bidders came down to `left` within `patience` bids for each row.
    fn bid_until(
        &mut self,
        left: usize,
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        let count = self.prices.len();
        let last_bid = self.bids + patience * count;
        while self.bidders.len() > left && self.bids < last_bid {
            let (bids, scans) = (self.bids, self.lists.scans);
            dispatch(&mut *self);
            meter.count((self.bids - bids) * LENGTH + (self.lists.scans - scans) * count / LANES);
            meter.poll("bids", self.bids as u64, None)?;
        }
        Ok(self.bidders.len() <= left)
    }

    /// How far apart the values on a typical list are, unless they are equal.
    fn spread(&mut self) -> Option<f64> {
        let count = self.prices.len();
        let spreads = Vec::from_iter((0..count).step_by(count.div_ceil(15)).map(|row| {
            self.lists.renew(row, self.prices);
            let least = self.lists.scanner.least();
            let values = self.lists.lists[row]
                .values(self.prices)
                .map(|(_, value)| value);
            values
                .filter(|value| value.is_finite())
                .fold(least, f64::max)
                - least
        }));
        Some(order::value_of_rank(&spreads, spreads.len() / 2)).filter(|&spread| spread > 0.0)
    }
}

/// The position of the least value on a list, and about the second least value.
#[inline(always)]
fn best_two<V: Vector>(list: &Shortlist, prices: &[f64]) -> (usize, f64) {
    let untagged = V::splat(f64::from_bits(!(LENGTH as u64 - 1)));
    let (mut best, mut second) = (V::splat(f64::MAX), V::splat(f64::MAX));
    for at in (0..LENGTH).step_by(LANES) {
        let price = |lane: usize| prices[list.columns[at + lane] as usize];
        let tag = |lane: usize| f64::from_bits((at + lane) as u64);
        let values = V::load(&list.costs[at..]) - V::new([price(0), price(1), price(2), price(3)]);
        let values = values.min(V::splat(f64::MAX / 2.0));
        let keys = values
            .and(untagged)
            .or(V::new([tag(0), tag(1), tag(2), tag(3)]));
        second = second.min(keys.max(best));
        best = best.min(keys);
    }
    let least = best.least();
    let second = best.equal(least).select(second, best).least().and(untagged);
    (
        least.lanes()[0].to_bits() as usize % LENGTH,
        second.lanes()[0],
    )
}

impl Kernel for &mut Auction<'_, '_> {
    type Output = ();

    /// Takes a few bids.
    #[inline(always)]
    fn run<V: Vector>(self) {
        for _ in 0..32 {
            let Some(row) = self.bidders.pop_front() else {
                return;
            };
            let mut is_fresh = false;
            let (column, margin) = loop {
                let list = &self.lists.lists[row as usize];
                let (position, second) = best_two::<V>(list, self.prices);
                let column = list.columns[position] as usize;
                let best = list.costs[position] - self.prices[column];
                if is_fresh || best <= list.bound + SLACK * self.step {
                    break (column, lower(second, list.bound) - best);
                }
                self.lists.renew(row as usize, self.prices);
                is_fresh = true;
            };
            self.prices[column] -= margin.clamp(0.0, HIGHEST_BID * self.step) + self.step;
            let outbid = std::mem::replace(&mut self.owners[column], row);
            if outbid != NONE {
                self.bidders.push_back(outbid);
            }
            self.bids += 1;
        }
    }
}
