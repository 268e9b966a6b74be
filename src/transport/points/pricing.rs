//! Finds the pairs whose prices add up to more than their cost, among all pairs.

use super::cloud::Cloud;
use super::fixed::Fixed;
use super::metric::{Metric, Ruler};
use super::search::Search;
use super::sweep;
use crate::base::Error;

/// Reports progress and checks the time limit, from any thread.
pub(super) type Checkpoint<'a> = &'a (dyn Fn() -> Result<(), Error> + Sync);

/// Points with prices.
#[derive(Clone, Copy)]
pub(super) struct Side<'a, Price> {
    pub cloud: &'a Cloud,
    pub prices: &'a [Price],
    /// For each point, one of `opposite` with which it is about tight. Only speed rests on it,
    /// and askers need none.
    pub partners: &'a [u32],
    pub opposite: &'a Cloud,
}

impl<'a, Price> Side<'a, Price> {
    fn with<Other>(self, prices: &'a [Other]) -> Side<'a, Other> {
        Side {
            cloud: self.cloud,
            prices,
            partners: self.partners,
            opposite: self.opposite,
        }
    }
}

/// Which pairs to find for each asker.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// About this many, the worst first.
    pub most: usize,
    /// Whether pairs that are nearly violated will do too, where they come at no extra cost.
    pub with_near: bool,
}

/// Some violated pairs of every asker that has any, as an asker and an offer.
pub(super) fn violated<const WORDS: usize>(
    askers: Side<'_, Fixed<WORDS>>,
    offers: Side<'_, Fixed<WORDS>>,
    wanted: Wanted,
    ruler: Ruler<WORDS>,
    checkpoint: Checkpoint<'_>,
) -> Result<Vec<(u32, u32)>, Error> {
    if ruler.metric == Metric::Manhattan && askers.cloud.dimension == 2 {
        checkpoint()?;
        return Ok(sweep::violated(askers, offers, wanted.with_near, ruler));
    }
    let [bids, prices] = [askers, offers].map(|side| {
        let prices = side
            .prices
            .iter()
            .map(|price| price.approximate(ruler.unit));
        prices.collect::<Vec<f64>>()
    });
    let search = Search {
        metric: ruler.metric,
        askers: askers.with(&bids),
        offers: offers.with(&prices),
        keep: wanted.most,
        is_violated: &|asker, offer| {
            let cost = ruler.cost(askers.cloud.point(asker), offers.cloud.point(offer));
            cost.is_below(askers.prices[asker] + offers.prices[offer])
        },
    };
    search.run(checkpoint)
}

/// Prices for the points of `cloud`, each the highest that violates no pair with any of `offers`;
/// and for each, a point of the first of `offers` with which it is about tight.
pub(super) fn highest_prices<const WORDS: usize>(
    cloud: &Cloud,
    offers: &[Side<'_, Fixed<WORDS>>],
    ruler: Ruler<WORDS>,
    checkpoint: Checkpoint<'_>,
) -> Result<(Vec<Fixed<WORDS>>, Vec<u32>), Error> {
    let limit = |side: Side<'_, Fixed<WORDS>>, asker: usize, offer: usize| {
        ruler.cost(cloud.point(asker), side.cloud.point(offer)) - side.prices[offer]
    };
    let mut prices: Vec<_> = (0..cloud.len())
        .map(|asker| limit(offers[0], asker, 0))
        .collect();
    let mut partners = vec![0; cloud.len()];
    for (number, &side) in offers.iter().enumerate() {
        // The worst pair in doubles may not be the worst exactly, so the search is repeated.
        while cloud.len() > 0 && side.cloud.len() > 0 {
            let askers = Side {
                cloud,
                prices: &prices,
                partners: &[],
                opposite: side.cloud,
            };
            let found = violated(
                askers,
                side,
                Wanted {
                    most: 1,
                    with_near: false,
                },
                ruler,
                checkpoint,
            )?;
            if found.is_empty() {
                break;
            }
            for (asker, offer) in found {
                let limit = limit(side, asker as usize, offer as usize);
                if limit.is_below(prices[asker as usize]) {
                    prices[asker as usize] = limit;
                    if number == 0 {
                        partners[asker as usize] = offer;
                    }
                }
            }
        }
    }
    Ok((prices, partners))
}
