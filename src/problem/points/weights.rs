//! Brings the weights of two tables to one total.
//!
//! 0.1 + 0.2 is not 0.3 in doubles, and a plan would have to move the difference. So decimals
//! become whole numbers wherever doubles can hold those exactly.

use super::{AtMost, PointQuestion, PointTable, SIDES, double};
use crate::base::{Diagnostic, Error, Setting, message};

/// Doubles hold every whole number below this.
const EXACT: f64 = (1u64 << 53) as f64;
/// With more places, no total near 1 stays below [`EXACT`].
const MOST_PLACES: usize = 15;
/// How far the totals of longer weights may differ, relative to the larger: as far as those of a
/// million doubles that were each divided by their sum.
const TOLERANCE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Weights {
    pub sides: [Vec<f64>; 2],
    /// A weight here is this many times the table's.
    pub divisor: f64,
}

impl Weights {
    pub fn new(tables: &[PointTable; 2], question: &PointQuestion) -> Result<Self, Error> {
        let (normalize, spare_side) = (question.normalize, question.spare_side());
        if normalize && spare_side.is_some() {
            let cause = message!(
                "{} does not apply with {}: equal totals leave nothing to spare",
                Setting::AT_MOST,
                Setting::NORMALIZE
            );
            return Err(Error::invalid(cause));
        }
        let given = || {
            tables
                .iter()
                .flat_map(|table| table.weights.iter().flatten())
        };
        let total: f64 = given().sum();
        let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0));
        let whole = (powers.take(MOST_PLACES + 1))
            .take_while(|power| total * power < EXACT)
            .find(|power| given().all(|weight| (weight * power).round() / power == *weight));
        let mut sides = tables
            .each_ref()
            .map(|table| match (&table.weights, whole) {
                (Some(weights), Some(power)) => weights
                    .iter()
                    .map(|weight| (weight * power).round())
                    .collect(),
                (Some(weights), None) => weights.clone(),
                (None, Some(power)) if spare_side.is_some() => vec![power; table.len()],
                (None, _) => vec![1.0; table.len()],
            });
        let totals: [f64; 2] = sides.each_ref().map(|side| side.iter().sum());
        if let Some(side) = totals.iter().position(|total| !total.is_normal()) {
            let (noun, total) = (SIDES[side], double(totals[side]));
            return Err(Error::invalid(format!(
                "the weights of the {noun}s add up to {total}"
            )));
        }
        let power = whole.unwrap_or(1.0);
        let total = match tables
            .each_ref()
            .map(|table| spare_side.is_some() || (table.weights.is_some() && !normalize))
        {
            [true, true] => {
                let allowed = if whole.is_some() {
                    0.0
                } else {
                    TOLERANCE * totals[0].max(totals[1])
                };
                let larger = usize::from(totals[1] > totals[0]);
                if (totals[0] - totals[1]).abs() <= allowed || spare_side == Some(larger) {
                    return Ok(Self {
                        sides,
                        divisor: power,
                    });
                }
                let [sources, targets] = totals.map(|total| double(total / power));
                let mut fault = Diagnostic::from(format!(
                    "the sources weigh {sources} in all, and the targets {targets}"
                ));
                let purpose = format!(
                    "To take the weights of the {}s as upper limits",
                    SIDES[larger]
                );
                fault = fault.with_remedy(
                    purpose,
                    vec![[AtMost::Supply, AtMost::Demand][larger].setting()],
                );
                if spare_side.is_none() {
                    fault = fault.with_remedy("To scale both to 1", vec![Setting::NORMALIZE]);
                }
                return Err(Error::invalid(fault));
            }
            [true, false] => totals[0] / power,
            [false, true] => totals[1] / power,
            [false, false] => 1.0,
        };
        // Whole weights stay whole when each side is multiplied by the other's total.
        let common = totals[0] * totals[1];
        let stays_whole = whole.is_some() && common < EXACT;
        for (side, weights) in sides.iter_mut().enumerate() {
            for weight in weights {
                *weight = if stays_whole {
                    *weight * totals[1 - side]
                } else {
                    *weight / totals[side] * total
                };
            }
        }
        Ok(Self {
            sides,
            divisor: if stays_whole {
                (common / total).round()
            } else {
                1.0
            },
        })
    }
}
