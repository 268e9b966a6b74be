//! Tells, from counted work, when a fine first ε is not paying off.
//!
//! Where paths are short, most excess arrives at once, and a fine ε costs little more than a coarse
//! one. Where they are long, hardly any arrives between one look and the next.

use crate::mcmf::meter::Meter;
use crate::mcmf::residual::total_excess;
use crate::mcmf::width::Integer;

/// The steps for each arc between two looks: time for a few price updates.
const LOOK_STEPS: u64 = 30;
/// By the first look, one part in this many of the excess must have arrived.
const FIRST_SHARE: i128 = 3;
/// By each later look, one part in this many of what was left at the one before, and one
/// unit more. That bounds the looks by the logarithm of the excess.
const LATER_SHARE: i128 = 5;

pub(super) struct Trial {
    interval: u64,
    next_look: u64,
    /// The most excess that the next look lets pass.
    most_left: i128,
}

impl Trial {
    pub fn new(arcs: usize, excess: &[impl Integer], meter: &Meter<'_>) -> Self {
        let (total, interval) = (total_excess(excess), LOOK_STEPS * arcs as u64);
        Self {
            interval,
            next_look: meter.steps() + interval,
            most_left: total - total / FIRST_SHARE,
        }
    }

    pub fn has_failed(&mut self, excess: &[impl Integer], meter: &Meter<'_>) -> bool {
        if meter.steps() > self.next_look {
            let left = total_excess(excess);
            if left > self.most_left {
                return true;
            }
            self.next_look = meter.steps() + self.interval;
            self.most_left = left - left / LATER_SHARE - 1;
        }
        false
    }
}
