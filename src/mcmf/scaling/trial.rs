//! Tells, from counted work, when a fine first ε is not paying off.
//!
//! Where paths are short, most excess arrives at once, and a fine ε costs little more than a coarse
//! one. Where they are long, hardly any has arrived by the first look.

use crate::mcmf::meter::Meter;
use crate::mcmf::width::Integer;

/// After this many steps for each arc, a third of the excess must have arrived.
const FIRST_LOOK: u64 = 30;
/// After this many, all of it.
const LAST_LOOK: u64 = 300;

pub(super) struct Trial {
    first_look: u64,
    last_look: u64,
    most_left: i128,
}

fn total(excess: &[impl Integer]) -> i128 {
    excess.iter().map(|excess| excess.wide().max(0)).sum()
}

impl Trial {
    pub fn new(arcs: usize, excess: &[impl Integer], meter: &Meter<'_>) -> Self {
        let total = total(excess);
        Self {
            first_look: meter.steps() + FIRST_LOOK * arcs as u64,
            last_look: meter.steps() + LAST_LOOK * arcs as u64,
            most_left: total - total / 3,
        }
    }

    pub fn has_failed(&self, excess: &[impl Integer], meter: &Meter<'_>) -> bool {
        meter.steps() > self.last_look
            || meter.steps() > self.first_look && total(excess) > self.most_left
    }
}
