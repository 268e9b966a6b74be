//! Tells, from counted work, when shortest paths are not paying off.
//!
//! The first paths are the shortest, and the last can each cross the whole network. So a run earns
//! its steps by halving the excess that is left, and not by the amount that it moves.

/// What a run may spend, in steps for each node and arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    pub at_first: u64,
    pub each_halving: u64,
}

pub(super) struct Pace {
    allowance: Allowance,
    size: u64,
    excess: i128,
    /// The steps earned by the last look.
    earned: u64,
}

/// The logarithm to base 2, with straight lines between the powers. Unlike `log2`, it is the same
/// on every machine.
fn halvings(ratio: f64) -> f64 {
    (ratio.to_bits() - 1f64.to_bits()) as f64 / (1u64 << (f64::MANTISSA_DIGITS - 1)) as f64
}

impl Pace {
    /// For a network of `size` nodes and arcs, with `excess` to move.
    pub fn new(allowance: Allowance, size: usize, excess: i128) -> Self {
        Self {
            allowance,
            size: size as u64,
            excess,
            earned: 0,
        }
    }

    /// Whether `steps` are too many, with the positive excess `left` still to move.
    #[inline(always)]
    pub fn is_behind(&mut self, steps: u64, left: i128) -> bool {
        if steps > self.earned {
            self.look(left);
        }
        steps > self.earned
    }

    #[cold]
    fn look(&mut self, left: i128) {
        let Allowance {
            at_first,
            each_halving,
        } = self.allowance;
        let halvings = halvings(self.excess as f64 / left as f64);
        let rate = at_first as f64 + each_halving as f64 * halvings;
        self.earned = (rate * self.size as f64) as u64;
    }
}
