//! The simplex method proper, on the arcs that are in play.

use super::pricing::Candidates;
use super::tree::Tree;
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::Width;

/// What a pivot costs beyond the arcs and nodes that it visits.
const PIVOT_STEPS: usize = 100;

/// When to stop short of the optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The last reading of the meter at which to go on.
    pub steps: u64,
    /// The most pivots that may saturate an arc.
    pub saturations: u64,
}

impl Budget {
    pub const UNLIMITED: Self = Self {
        steps: u64::MAX,
        saturations: u64::MAX,
    };
}

/// A tree and the arcs that may enter it. Arcs can be added at any time.
pub(super) struct Basis<W: Width> {
    pub tree: Tree<W>,
    pub candidates: Candidates<W>,
    pub pivots: u64,
    pub saturations: u64,
}

impl<W: Width> Basis<W> {
    pub fn new(tree: Tree<W>) -> Self {
        Self {
            tree,
            candidates: Candidates::new(),
            pivots: 0,
            saturations: 0,
        }
    }

    /// Pivots until no candidate is worth entering. Returns false if the budget ran out first.
    pub fn optimize(&mut self, meter: &mut Meter<'_>, budget: Budget) -> Result<bool, Error> {
        self.candidates.restart();
        while let Some(position) = self.candidates.pick(&self.tree) {
            let left = self.tree.pivot(self.candidates.get(position));
            self.candidates.replace(position, left);
            self.pivots += 1;
            self.saturations += u64::from(left.is_some_and(|arc| !arc.oriented.is_forward()));
            meter.count(PIVOT_STEPS + self.candidates.take_work() + self.tree.take_work());
            meter.poll("pivots", self.pivots, None)?;
            if meter.steps() > budget.steps || self.saturations > budget.saturations {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
