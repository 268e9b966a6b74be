//! An auction with ε-scaling, which brings the prices of the columns close to optimal ones
//! (Bertsekas and Castañon, "A forward/reverse auction algorithm for asymmetric assignment
//! problems", 1992).
//!
//! It only saves time. So it may round costs, cap prices, and leave rows unmatched.

use super::graph::{Graph, NONE, Partners};
use super::paths::{Pairs, Priced};
use super::whole::SPREAD_BITS;
use crate::base::{Error, order};
use crate::mcmf::Meter;
use crate::transport::MatrixShortage;

/// No bidder pays this much, so sums of a cost and a price stay far inside 64 bits.
const CEILING: i64 = 1 << 60;
/// Costs stay at least so many bits below the ceiling.
const HEADROOM_BITS: i32 = 6;
/// Each phase divides ε by 2 to this power. With 3, towns take up to twice as long.
const STEP_BITS: i32 = 2;
/// ε starts so many bits below the widest difference of costs in a row. The phase that this skips
/// takes up to a seventh of the time, and spares the next one little.
const SKIPPED_BITS: i32 = 2;
/// The prices are first tried once ε is so many bits below the usual gap between a row's two best
/// costs, and then after as many more each time. A phase must also take at most [`CALM_PASSES`].
const BITS_PER_TRY: i32 = 5;
const CALM_PASSES: u64 = 3;
/// The auction counts so many bits below that gap, or below the grain of the costs. Finer ones would
/// take from the bits that prices need along a chain of rows.
const BITS_BELOW_GAP: i32 = 24;
const BITS_BELOW_GRAIN: i32 = 4;
/// In a price war, bids and searches take turns of so many passes over the pairs, which last about
/// as long. A phase on towns takes up to 15 passes, and turns of 8 make those half as slow again.
const BID_PASSES: u64 = 16;
const SEARCH_PASSES: u64 = 4;
/// The rows that are read to find the usual gap.
const SAMPLED_ROWS: usize = 64;

pub(super) struct Auction<'a> {
    rows: Bidders<'a>,
    /// Where the columns outnumber the rows, those left over bid in turn.
    columns: Option<Bidders<'a>>,
    market: Market,
    /// One count here stands for `grain · 2^unit` of the costs.
    grain: i64,
    unit: i32,
    /// ε is 2 to this power of those counts.
    step_bit: i32,
    /// The step at which the prices are next worth a try.
    goal_bit: i32,
}

impl<'a> Auction<'a> {
    /// `transposed` is that of the graph, if it has columns to spare. The `contested` rows, which
    /// short searches could not match, set the scale.
    pub fn new(
        pairs: Pairs<'a>,
        transposed: Option<&'a (Graph, Vec<u32>)>,
        contested: &[u32],
    ) -> Self {
        let graph = pairs.graph;
        let (extras, grain) = extras(pairs);
        let tag_bits = graph.columns.next_power_of_two().ilog2() as i32;
        let highest_bit = magnitude(extras.iter().copied().max().unwrap_or(0));
        let gap_bit = usual_gap(graph, &extras, contested).unwrap_or(highest_bit);
        let most_bits = CEILING.ilog2() as i32 - HEADROOM_BITS - tag_bits;
        let unit = (gap_bit - BITS_BELOW_GAP).max(-BITS_BELOW_GRAIN);
        let unit = unit.max(highest_bit - most_bits);

        let offer = |(extra, &column): (i64, &u32)| {
            extra >> unit.max(0) << (tag_bits - unit.min(0)) | i64::from(column)
        };
        let offers: Vec<i64> = extras.into_iter().zip(&graph.heads).map(offer).collect();
        let columns = transposed.map(|(graph, origins)| {
            let offer = |(&pair, &row): (&u32, &u32)| {
                offers[pair as usize] >> tag_bits << tag_bits | i64::from(row)
            };
            Bidders {
                graph,
                offers: origins.iter().zip(&graph.heads).map(offer).collect(),
                limit: 0,
            }
        });
        Self {
            rows: Bidders {
                graph,
                offers,
                limit: CEILING,
            },
            columns,
            market: Market {
                prices: vec![0; 1 << tag_bits],
                owners: vec![NONE; 1 << tag_bits],
                bidder_prices: vec![0; 1 << tag_bits],
                step: 0,
                widest_margin: 1 << (highest_bit - unit + tag_bits),
            },
            grain,
            unit,
            step_bit: highest_bit - unit - SKIPPED_BITS,
            goal_bit: gap_bit - unit - BITS_PER_TRY,
        }
    }

    /// Runs the first phase, unless not every row can have a partner: then the bids would never end.
    pub fn open(&mut self, meter: &mut Meter<'_>) -> Result<Option<MatrixShortage>, Error> {
        let (graph, mut waiting) = (self.rows.graph, self.start_phase());
        self.rows.bid(&mut waiting, &mut self.market, meter)?;
        let shortage = graph.crowded_rows(self.market.partners(graph), meter)?;
        if shortage.is_none() {
            self.end_phase(waiting, meter)?;
        }
        Ok(shortage)
    }

    /// Runs phases until the prices are worth a try. Returns whether they can be finer still.
    pub fn refine(&mut self, meter: &mut Meter<'_>) -> Result<bool, Error> {
        while self.step_bit > 0 {
            let (before, waiting) = (meter.steps(), self.start_phase());
            self.end_phase(waiting, meter)?;
            let is_calm = meter.steps() - before <= CALM_PASSES * self.rows.offers.len() as u64;
            if is_calm && self.step_bit <= self.goal_bit {
                break;
            }
        }
        self.goal_bit = self.step_bit - BITS_PER_TRY;
        Ok(self.step_bit > 0)
    }

    /// The prices of the columns in the unit of the costs, rounded down to their grain.
    pub fn prices(&self) -> Vec<i64> {
        let shift = self.market.tag_bits() as i32 - self.unit;
        let price = |&price: &i64| {
            let grains = i128::from(price) >> shift.max(0) << (-shift).max(0);
            (grains * i128::from(self.grain)).min(1 << SPREAD_BITS) as i64
        };
        let prices = &self.market.prices[..self.rows.graph.columns];
        prices.iter().map(price).collect()
    }

    /// The row that has won each column.
    pub fn owners(&self) -> &[u32] {
        &self.market.owners
    }

    /// Lowers ε and undoes every sale. Returns the rows, which now all wait.
    fn start_phase(&mut self) -> Vec<u32> {
        self.step_bit = (self.step_bit - STEP_BITS).max(0);
        self.market.step = 1 << self.step_bit << self.market.tag_bits();
        self.market.owners.fill(NONE);
        (0..self.rows.graph.rows() as u32).collect()
    }

    fn end_phase(&mut self, waiting: Vec<u32>, meter: &mut Meter<'_>) -> Result<(), Error> {
        let market = &mut self.market;
        self.rows.serve(waiting, market, meter)?;
        if let Some(columns) = &self.columns {
            market.lower_prices();
            let is_overpriced = |&column: &u32| {
                market.owners[column as usize] == NONE && market.prices[column as usize] > 0
            };
            let all = 0..columns.graph.rows() as u32;
            let unsold = all.filter(is_overpriced).collect();
            market.transpose();
            columns.serve(unsold, market, meter)?;
            market.transpose();
        }
        Ok(())
    }
}

/// The least k with `value` < 2ᵏ, which is not negative.
fn magnitude(value: i64) -> i32 {
    (i64::BITS - value.leading_zeros()) as i32
}

/// How much more each pair costs than the cheapest of its row, in counts of their *grain*: the
/// greatest common divisor, which comes second. Prices on that grain keep ties as ties.
fn extras(pairs: Pairs<'_>) -> (Vec<i64>, i64) {
    let mut extras = Vec::with_capacity(pairs.costs.len());
    for row in 0..pairs.graph.rows() {
        let costs = pairs.of(row).1;
        let least = costs.iter().min().unwrap_or(&0);
        extras.extend(costs.iter().map(|cost| cost - least));
    }
    let mut grain = 0;
    for mut other in extras.iter().copied() {
        while other != 0 && other != grain {
            (grain, other) = (other, grain % other);
        }
        if grain == 1 {
            return (extras, 1);
        }
    }
    let grain = grain.max(1);
    extras.iter_mut().for_each(|extra| *extra /= grain);
    (extras, grain)
}

/// The magnitude of the median, over some of `rows`, of the least extra that is not 0.
fn usual_gap(graph: &Graph, extras: &[i64], rows: &[u32]) -> Option<i32> {
    let gap = |&row: &u32| {
        let extras = &extras[graph.pairs_of(row as usize)];
        let least = extras.iter().filter(|&&extra| extra > 0).min()?;
        Some(f64::from(magnitude(*least)))
    };
    let sample = rows.iter().step_by(rows.len() / SAMPLED_ROWS + 1);
    let gaps: Vec<f64> = sample.filter_map(gap).collect();
    (!gaps.is_empty()).then(|| order::value_of_rank(&gaps, gaps.len() / 2) as i32)
}

/// One side is for sale, and the other bids. The lists share a length that is a power of two, and
/// costs and prices are multiples of it. No [reduced cost](Priced) is below -ε. The columns' prices lie
/// between 0 and [`CEILING`], and the rows' between minus that and 0.
struct Market {
    prices: Vec<i64>,
    owners: Vec<u32>,
    bidder_prices: Vec<i64>,
    /// ε.
    step: i64,
    /// The most that a bid adds to ε, even where there is no second choice.
    widest_margin: i64,
}

impl Market {
    fn tag_bits(&self) -> u32 {
        self.prices.len().ilog2()
    }

    /// Lowers all prices alike, until one that is paid is 0. That spares the columns a third of their
    /// bids, where few are left over.
    fn lower_prices(&mut self) {
        let sold = (self.prices.iter().zip(&self.owners)).filter(|sold| *sold.1 != NONE);
        let least = sold.map(|sold| *sold.0).min().unwrap_or(0);
        (self.prices.iter_mut()).for_each(|price| *price = (*price - least).max(0));
        (self.bidder_prices.iter_mut()).for_each(|price| *price = (*price + least).min(0));
    }

    fn partners(&self, graph: &Graph) -> Partners {
        let mut partners = Partners::new(graph.rows(), graph.columns);
        for (good, &owner) in (0..).zip(&self.owners).filter(|sold| *sold.1 != NONE) {
            partners.pair(owner, good);
        }
        partners
    }

    fn transpose(&mut self) {
        let mut goods = vec![NONE; self.owners.len()];
        for (good, &owner) in (0..).zip(&self.owners).filter(|sold| *sold.1 != NONE) {
            goods[owner as usize] = good;
        }
        self.owners = goods;
        std::mem::swap(&mut self.prices, &mut self.bidder_prices);
    }
}

struct Bidders<'a> {
    graph: &'a Graph,
    /// The cost of each pair plus the number of its good, so the least offer names the best good.
    offers: Vec<i64>,
    /// Each would rather stay unmatched than pay this in cost and price.
    limit: i64,
}

impl Bidders<'_> {
    /// Bids and searches take turns. Each turn ends the wait of at least one, so no price war takes
    /// more than O(nm log n).
    fn serve(
        &self,
        mut waiting: Vec<u32>,
        market: &mut Market,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while !waiting.is_empty() {
            self.bid(&mut waiting, market, meter)?;
            if !waiting.is_empty() {
                self.search(&mut waiting, market, meter)?;
            }
        }
        Ok(())
    }

    /// For [`BID_PASSES`], each who waits takes the best offer, and raises that price until
    /// the second best is better by ε. Whoever loses by it waits in turn.
    fn bid(
        &self,
        waiting: &mut Vec<u32>,
        market: &mut Market,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let tags = market.prices.len() - 1;
        let (prices, owners) = (&mut market.prices[..=tags], &mut market.owners[..=tags]);
        let end = meter.steps() + BID_PASSES * self.offers.len() as u64;
        while !waiting.is_empty() && meter.steps() < end {
            let (mut outbid, mut work) = (0, 0);
            for turn in 0..waiting.len() {
                let bidder = waiting[turn];
                let offers = &self.offers[self.graph.pairs_of(bidder as usize)];
                work += offers.len();
                let (mut best, mut second) = (i64::MAX, i64::MAX);
                for &offer in offers {
                    let value = offer + prices[offer as usize & tags];
                    second = second.min(best.max(value));
                    best = best.min(value);
                }
                if best >= self.limit {
                    market.bidder_prices[bidder as usize] = -self.limit;
                    continue;
                }
                let good = best as usize & tags;
                let paid = second.min(best + market.widest_margin) + market.step;
                let paid = paid.min(self.limit) & !(tags as i64);
                prices[good] += paid - (best - good as i64);
                market.bidder_prices[bidder as usize] = -paid;
                let loser = std::mem::replace(&mut owners[good], bidder);
                waiting[outbid] = loser;
                outbid += usize::from(loser != NONE);
            }
            waiting.truncate(outbid);
            meter.count(work);
            meter.poll("offers", meter.steps(), None)?;
        }
        Ok(())
    }

    /// For [`SEARCH_PASSES`], matches those `waiting` by shortest paths. Without their tags, n costs
    /// and prices add up within 64 bits.
    fn search(
        &self,
        waiting: &mut Vec<u32>,
        market: &mut Market,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (graph, tag_bits) = (self.graph, market.tag_bits());
        let untagged = |tagged: &[i64]| Vec::from_iter(tagged.iter().map(|one| one >> tag_bits));
        let mut priced = Priced {
            partners: market.partners(graph),
            row_prices: untagged(&market.bidder_prices),
            column_prices: untagged(&market.prices),
        };
        let (costs, may_go_free) = (&untagged(&self.offers), self.limit == 0);
        let patience = SEARCH_PASSES * costs.len() as u64;
        priced.augment_each(
            Pairs { graph, costs },
            waiting,
            may_go_free,
            patience,
            meter,
        )?;

        market.owners[..graph.columns].copy_from_slice(&priced.partners.row_of);
        let (most, least) = (CEILING - self.limit, -self.limit);
        let tag = |tagged: &mut [i64], prices: Vec<i64>, least: i64, most: i64| {
            for (tagged, price) in tagged.iter_mut().zip(prices) {
                *tagged = price.clamp(least >> tag_bits, most >> tag_bits) << tag_bits;
            }
        };
        tag(&mut market.bidder_prices, priced.row_prices, least, most);
        tag(&mut market.prices, priced.column_prices, -most, -least);
        Ok(())
    }
}
