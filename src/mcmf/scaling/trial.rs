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
/// By each later look, one part in this many of what was left at the one before.
const LATER_SHARE: i128 = 5;
/// The last part in this many may take its time, since a new start would cost more.
const STRAGGLERS: i128 = 100;
/// After this many steps for each arc, all must have arrived.
const MOST_STEPS: u64 = 300;

pub(super) struct Trial {
    interval: u64,
    next_look: u64,
    deadline: u64,
    /// The most excess that the next look lets pass.
    most_left: i128,
    stragglers: i128,
}

impl Trial {
    pub fn new(arcs: usize, excess: &[impl Integer], meter: &Meter<'_>) -> Self {
        let (total, interval) = (total_excess(excess), LOOK_STEPS * arcs as u64);
        Self {
            interval,
            next_look: meter.steps() + interval,
            deadline: meter.steps() + MOST_STEPS * arcs as u64,
            most_left: total - total / FIRST_SHARE,
            stragglers: total / STRAGGLERS,
        }
    }

    pub fn has_failed(&mut self, excess: &[impl Integer], meter: &Meter<'_>) -> bool {
        if meter.steps() > self.next_look {
            let left = total_excess(excess);
            if left > self.most_left {
                return true;
            }
            self.next_look = meter.steps() + self.interval;
            self.most_left = self.stragglers.max(left - left / LATER_SHARE);
        }
        meter.steps() > self.deadline
    }
}
