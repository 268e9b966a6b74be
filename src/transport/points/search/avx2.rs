//! The same search, compiled for wider vectors. Each operation rounds as in the portable code.
#![allow(unsafe_code)]

use super::Search;
use super::boxes::Boxes;
use std::ops::Range;

pub(super) fn find(
    search: &Search<'_>,
    boxes: &Boxes,
    prices: &[f64],
    askers: Range<usize>,
) -> Option<Vec<(u32, u32)>> {
    #[target_feature(enable = "avx2")]
    fn wide(
        search: &Search<'_>,
        boxes: &Boxes,
        prices: &[f64],
        askers: Range<usize>,
    ) -> Vec<(u32, u32)> {
        search.find(boxes, prices, askers)
    }
    // SAFETY: the processor has just been found to have AVX2.
    is_x86_feature_detected!("avx2").then(|| unsafe { wide(search, boxes, prices, askers) })
}

#[cfg(test)]
mod tests {
    use super::super::super::cloud::Cloud;
    use super::super::{Boxes, Metric, Search, Side};

    #[test]
    fn both_forms_find_the_violated_pairs_and_no_other() {
        const COUNT: usize = 45;
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut draw = |count| (0..count).map(|_| rng.f64()).collect::<Vec<f64>>();
        for dimension in [2, 3, 7] {
            let [one, other] = [(); 2].map(|()| Cloud {
                dimension,
                coordinates: draw(COUNT * dimension),
                masses: vec![1; COUNT],
            });
            let prices = draw(COUNT);
            let side = |cloud, opposite| Side {
                cloud,
                prices: &prices[..],
                partners: &[0; COUNT],
                opposite,
            };
            for metric in [
                Metric::SquaredEuclidean,
                Metric::Euclidean,
                Metric::Manhattan,
            ] {
                let is_violated = |asker: usize, offer: usize| {
                    metric.distance(one.point(asker), other.point(offer))
                        < prices[asker] + prices[offer]
                };
                let (askers, offers) = (side(&one, &other), side(&other, &one));
                let search = Search {
                    metric,
                    askers,
                    offers,
                    keep: COUNT,
                    is_violated: &is_violated,
                };
                let boxes = Boxes::new(offers, &prices, metric, dimension);
                let mut portable = search.find(&boxes, &prices, 0..COUNT);
                let wide = super::find(&search, &boxes, &prices, 0..COUNT);
                assert!(wide.is_none_or(|wide| wide == portable));
                portable.sort_unstable();
                let all = (0..COUNT * COUNT).map(|pair| (pair / COUNT, pair % COUNT));
                let expected = all.filter(|&(asker, offer)| is_violated(asker, offer));
                assert!(
                    expected
                        .map(|(asker, offer)| (asker as u32, offer as u32))
                        .eq(portable)
                );
            }
        }
    }
}
