//! The allowed pairs with their costs, in one form for integers and for doubles.

use super::graph::Graph;

/// The number `mantissa · 2^exponent`.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
pub(crate) struct Cost {
    mantissa: i64,
    exponent: i16,
}

impl Cost {
    #[inline]
    pub fn whole(value: i64) -> Self {
        Self {
            mantissa: value,
            exponent: 0,
        }
    }

    /// `value` must be finite.
    #[inline]
    pub fn double(value: f64) -> Self {
        let (size, exponent, sign) = num_traits::Float::integer_decode(value);
        let mantissa = size as i64 * i64::from(sign);
        Self { mantissa, exponent }
    }

    #[inline]
    pub fn negated(self) -> Self {
        let (mantissa, exponent) = match self.mantissa.checked_neg() {
            Some(mantissa) => (mantissa, self.exponent),
            None => (1, self.exponent + 63),
        };
        Self { mantissa, exponent }
    }

    /// The nearest count of 2^`unit`, which must fit, and what is left: at most half a unit in size.
    #[inline]
    pub(super) fn split(self, unit: i32) -> (i64, Self) {
        let Self { mantissa, exponent } = self;
        let (count, mantissa) = match unit - i32::from(exponent) {
            cut @ ..=0 => (mantissa.wrapping_shl(-cut as u32), 0),
            cut @ 1..64 => {
                let rest = mantissa << (64 - cut) >> (64 - cut);
                ((mantissa >> cut) + i64::from(rest < 0), rest)
            }
            _ => (0, mantissa),
        };
        (count, Self { mantissa, exponent })
    }

    /// The least k such that the size is below 2ᵏ, unless the cost is 0.
    #[inline]
    pub(super) fn magnitude(self) -> Option<i32> {
        let top = self.mantissa.unsigned_abs().checked_ilog2()?;
        Some(i32::from(self.exponent) + top as i32 + 1)
    }
}

/// A sparse assignment problem.
#[derive(Clone, Debug)]
pub(crate) struct PairCosts {
    pub graph: Graph,
    /// For each of the graph's pairs.
    pub costs: Vec<Cost>,
}

/// Each cost is a multiple of 2^`lowest`, and below 2^`highest` in size.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    pub lowest: i32,
    pub highest: i32,
}

impl PairCosts {
    /// `origins` says where in `costs` each of the graph's pairs has its own.
    pub fn gathered(graph: Graph, origins: &[u32], costs: &[Cost]) -> Self {
        let costs = origins.iter().map(|&pair| costs[pair as usize]).collect();
        Self { graph, costs }
    }

    pub(super) fn bits(&self) -> Bits {
        let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
        for cost in &self.costs {
            if let Some(magnitude) = cost.magnitude() {
                let zeros = cost.mantissa.trailing_zeros() as i32;
                lowest = lowest.min(i32::from(cost.exponent) + zeros);
                highest = highest.max(magnitude);
            }
        }
        if lowest > highest {
            (lowest, highest) = (0, 0);
        }
        Bits { lowest, highest }
    }
}
