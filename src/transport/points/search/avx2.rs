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
