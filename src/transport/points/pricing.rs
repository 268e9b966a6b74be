//! Finds the pairs whose prices add up to more than their cost, among all pairs.

use super::cloud::Cloud;
use super::metric::{Metric, Quantizer};
use super::search::Search;
use super::sweep;
use crate::base::Error;
use crate::transport::fixed::Fixed;

/// Reports progress and checks the time limit, from any thread.
pub(super) type Checkpoint<'a> = &'a (dyn Fn() -> Result<(), Error> + Sync);

/// Points with prices. A search finds, for each *query* point, pairs with the *reference* points.
#[derive(Clone, Copy)]
pub(super) struct Side<'a, Price> {
    pub cloud: &'a Cloud,
    pub prices: &'a [Price],
    /// For each point, one of `opposite` with which it is about tight. Only speed rests on it,
    /// and queries need none.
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

/// Which pairs to find for each query.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// About this many, the worst first.
    pub most: usize,
    /// Whether pairs that are nearly violated will do too, where they come at no extra cost.
    pub with_near: bool,
}

/// Some violated pairs of every query that has any, as a query and a reference.
pub(super) fn violated<const WORDS: usize>(
    queries: Side<'_, Fixed<WORDS>>,
    references: Side<'_, Fixed<WORDS>>,
    wanted: Wanted,
    quantizer: Quantizer<WORDS>,
    checkpoint: Checkpoint<'_>,
) -> Result<Vec<(u32, u32)>, Error> {
    if quantizer.metric == Metric::Manhattan && queries.cloud.dimension == 2 {
        return sweep::violated(queries, references, wanted.with_near, quantizer, checkpoint);
    }
    let approximate = |prices: &[Fixed<WORDS>]| {
        Vec::from_iter(prices.iter().map(|price| price.approximate(quantizer.unit)))
    };
    let (bids, prices) = (approximate(queries.prices), approximate(references.prices));
    let search = Search {
        metric: quantizer.metric,
        queries: queries.with(&bids),
        references: references.with(&prices),
        keep: wanted.most,
        is_violated: &|query, reference| {
            let cost = quantizer.cost(
                queries.cloud.point(query),
                references.cloud.point(reference),
            );
            cost.is_below(queries.prices[query] + references.prices[reference])
        },
    };
    search.run(checkpoint)
}

/// Prices for the points of `cloud`, each the highest that violates no pair with any of `references`;
/// and for each, a point of the first of `references` with which it is about tight.
pub(super) fn highest_prices<const WORDS: usize>(
    cloud: &Cloud,
    references: &[Side<'_, Fixed<WORDS>>],
    quantizer: Quantizer<WORDS>,
    checkpoint: Checkpoint<'_>,
) -> Result<(Vec<Fixed<WORDS>>, Vec<u32>), Error> {
    let limit = |side: Side<'_, Fixed<WORDS>>, query: usize, reference: usize| {
        quantizer.cost(cloud.point(query), side.cloud.point(reference)) - side.prices[reference]
    };
    let mut prices: Vec<_> = (0..cloud.len())
        .map(|query| limit(references[0], query, 0))
        .collect();
    let mut partners = vec![0; cloud.len()];
    for (number, &side) in references.iter().enumerate() {
        // The worst pair in doubles may not be the worst exactly, so the search is repeated.
        while cloud.len() > 0 && side.cloud.len() > 0 {
            let queries = Side {
                cloud,
                prices: &prices,
                partners: &[],
                opposite: side.cloud,
            };
            let found = violated(
                queries,
                side,
                Wanted {
                    most: 1,
                    with_near: false,
                },
                quantizer,
                checkpoint,
            )?;
            if found.is_empty() {
                break;
            }
            for (query, reference) in found {
                let limit = limit(side, query as usize, reference as usize);
                if limit.is_below(prices[query as usize]) {
                    prices[query as usize] = limit;
                    if number == 0 {
                        partners[query as usize] = reference;
                    }
                }
            }
        }
    }
    Ok((prices, partners))
}
