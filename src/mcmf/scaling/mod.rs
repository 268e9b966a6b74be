//! Cost scaling (Goldberg and Tarjan, 1990).
//!
//! A flow is ε-optimal if no residual arc has a reduced cost below -ε. Each phase divides ε by 8,
//! fills or empties every arc as its reduced cost asks, and pushes the excess that leaves back into
//! balance. Costs are multiplied by more than n, so a 1-optimal flow is optimal.
//!
//! A phase works only on the arcs whose reduced cost is within reach of 0. That is a guess. When it
//! proves wrong, ε goes back up to what the flow has really attained and the reach grows sixteenfold,
//! which can happen only a few times before it takes in every arc.

mod buckets;
mod discharge;
mod graph;
mod potentials;
#[cfg(test)]
mod tests;
mod trial;
mod update;

use discharge::{Ending, discharge};
use graph::{LONGEST, PhaseGraph};
use trial::Trial;

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::residual::{Degrees, Residual};
use super::simplex::Estimate;
use super::width::{Integer, Width};
use crate::base::Error;

/// In the first phase, ε has this many bits fewer than the largest cost.
const FIRST_PHASE_BITS: u32 = 5;
/// The reach, in ε, until a guess proves wrong.
const FIRST_REACH: i32 = 64;
/// Each later phase shifts ε right by this.
const PHASE_BITS: u32 = 3;
/// Before the simplex takes over, prices still move far, and would make
/// long detours round arcs out of reach.
const APPROACH_REACH: i32 = 1024;

/// How a phase ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Done,
    /// The supplies cannot be met. Only the first phase finds so: a later one can always undo what
    /// it filled and emptied.
    Infeasible,
    /// A start on trial has proved slow.
    Abandoned,
}

pub(super) struct Scaling<'a, W: Width> {
    pub instance: &'a Instance<'a, W>,
    flows: Vec<W::Value>,
    excess: Vec<W::Sum>,
    /// In scaled units. They only fall, and never below half the width's range.
    prices: Vec<W::Sum>,
    scale_bits: u32,
    /// ε is 2 to this power.
    epsilon_bits: u32,
    /// Whether the first phase is abandoned if it proves slow.
    is_on_trial: bool,
    /// The longest arc, in ε, that a phase after the first works on.
    reach: i32,
    phases_done: u64,
}

impl<'a, W: Width> Scaling<'a, W> {
    pub fn new(instance: &'a Instance<'a, W>) -> Self {
        let scale_bits = instance.node_count().max(1).ilog2() + 1;
        let cost_bits = instance.largest_cost.wide().max(1).ilog2() + 1;
        Self {
            instance,
            flows: vec![W::Value::ZERO; instance.arc_count()],
            excess: instance.excess(),
            prices: vec![W::Sum::ZERO; instance.node_count()],
            scale_bits,
            epsilon_bits: (cost_bits + scale_bits).saturating_sub(FIRST_PHASE_BITS),
            is_on_trial: false,
            reach: FIRST_REACH,
            phases_done: 0,
        }
    }

    /// For an approach that the simplex is to finish. The first ε is 2 to the power `exponent`, in
    /// the problem's own units.
    pub fn starting_at(instance: &'a Instance<'a, W>, exponent: i32, is_on_trial: bool) -> Self {
        let scaling = Self::new(instance);
        Self {
            epsilon_bits: scaling.scale_bits.saturating_add_signed(exponent),
            is_on_trial,
            reach: APPROACH_REACH,
            ..scaling
        }
    }

    /// ε in the problem's own units is 2 to this power.
    pub fn epsilon_exponent(&self) -> i32 {
        self.epsilon_bits as i32 - self.scale_bits as i32
    }

    /// Runs the remaining phases. `None` means that the supplies cannot be met.
    pub fn solve(mut self, meter: &mut Meter<'_>) -> Result<Option<Optimum>, Error> {
        while !self.is_last_phase() || self.violation() > 0 {
            if self.refine(meter)? == Phase::Infeasible {
                return Ok(None);
            }
        }
        let potentials = self.exact_potentials(meter)?;
        Ok(Some(Optimum {
            flows: W::Value::column(self.flows),
            potentials,
        }))
    }

    /// Whether ε is as small as it gets.
    pub fn is_last_phase(&self) -> bool {
        self.phases_done > 0 && self.epsilon_bits == 0
    }

    /// By how many ε the flow misses being ε-optimal. Only an arc out of reach can make it miss.
    fn violation(&self) -> i32 {
        let violations = (0..self.instance.arc_count()).map(|arc| {
            let (length, flow) = (self.length(arc), self.flows[arc]);
            let along = if flow < self.instance.capacity(arc) {
                -length
            } else {
                0
            };
            along.max(if flow > W::Value::ZERO { length - 1 } else { 0 })
        });
        violations.fold(0, i32::max)
    }

    fn choose_next_epsilon(&mut self) {
        let violation = if self.phases_done == 1 {
            0
        } else {
            self.violation()
        };
        if violation > 0 {
            self.reach = self.reach.saturating_mul(16);
            self.epsilon_bits += violation.ilog2();
        }
        self.epsilon_bits = self.epsilon_bits.saturating_sub(PHASE_BITS);
    }

    /// ε in the problem's own units, rounded up.
    pub fn epsilon(&self) -> W::Sum {
        W::Sum::ONE << self.epsilon_bits.saturating_sub(self.scale_bits)
    }

    /// Where the phases so far have got to; there must have been one.
    pub fn estimate(&self) -> Estimate<'_, W> {
        let prices = self
            .prices
            .iter()
            .map(|&price| price >> self.scale_bits)
            .collect();
        Estimate::new(self.instance, &self.flows, prices, self.epsilon())
    }

    #[inline(always)]
    fn reduced_cost(&self, arc: usize) -> W::Sum {
        let (tail, head) = self.instance.ends(arc);
        (self.instance.cost(arc).cast::<W::Sum>() << self.scale_bits) + self.prices[tail]
            - self.prices[head]
    }

    #[inline(always)]
    fn length(&self, arc: usize) -> i32 {
        (self.reduced_cost(arc) >> self.epsilon_bits).clamped(LONGEST - 1) + 1
    }

    /// Runs one phase.
    pub fn refine(&mut self, meter: &mut Meter<'_>) -> Result<Phase, Error> {
        if self.phases_done > 0 {
            self.choose_next_epsilon();
        }
        let in_play = self.follow_prices();
        let phases = self.phases_done + 1 + u64::from(self.epsilon_bits.div_ceil(PHASE_BITS));
        let mut trial = (self.is_on_trial && self.phases_done == 0)
            .then(|| Trial::new(self.instance.arc_count(), &self.excess, meter));
        loop {
            meter.poll("scaling phases", self.phases_done, Some(phases))?;
            let mut graph = self.phase_graph(&in_play);
            meter.count(self.instance.arc_count() + 4 * graph.residual.arcs.len());
            let ending = discharge(
                &mut graph,
                meter,
                trial.as_mut(),
                (self.phases_done, phases),
            )?;
            match ending {
                Ending::Stuck => return Ok(Phase::Infeasible),
                Ending::TooSlow => return Ok(Phase::Abandoned),
                _ => self.absorb(graph, &in_play)?,
            }
            if ending == Ending::Balanced {
                break;
            }
        }
        self.phases_done += 1;
        Ok(Phase::Done)
    }

    /// Fills the arcs of negative reduced cost and empties the rest. Returns which are in play:
    /// those that changed and those within reach, self-loops apart.
    fn follow_prices(&mut self) -> Vec<bool> {
        let reach = if self.phases_done == 0 {
            LONGEST
        } else {
            self.reach
        };
        let in_play = (0..self.instance.arc_count()).map(|arc| {
            let ((tail, head), length) = (self.instance.ends(arc), self.length(arc));
            let flow = if length <= 0 {
                self.instance.capacity(arc)
            } else {
                W::Value::ZERO
            };
            let change = flow - std::mem::replace(&mut self.flows[arc], flow);
            if change != W::Value::ZERO {
                self.excess[tail] -= change.cast();
                self.excess[head] += change.cast();
            }
            tail != head && (change != W::Value::ZERO || length.abs() <= reach)
        });
        in_play.collect()
    }

    fn phase_graph(&mut self, in_play: &[bool]) -> PhaseGraph<W> {
        let mut degrees = Degrees::new(self.instance.node_count());
        for (arc, &is_in_play) in in_play.iter().enumerate() {
            if is_in_play {
                degrees.add(self.instance.ends(arc));
            }
        }
        let mut residual = Residual::new(degrees);
        for arc in (0..in_play.len()).rev() {
            if in_play[arc] {
                let (flow, length) = (self.flows[arc], self.length(arc));
                let capacities = [self.instance.capacity(arc) - flow, flow];
                residual.connect(self.instance.ends(arc), capacities, [length, 1 - length]);
            }
        }
        PhaseGraph::new(residual, std::mem::take(&mut self.excess))
    }

    /// Takes over the flows and heights that a phase has reached.
    fn absorb(&mut self, mut graph: PhaseGraph<W>, in_play: &[bool]) -> Result<(), Error> {
        for (price, &height) in self.prices.iter_mut().zip(&graph.heights) {
            let spare = ((W::Sum::MAX >> 1) + *price) >> self.epsilon_bits;
            if spare < height.into() {
                return Err(Error::Overflow);
            }
            *price -= W::Sum::from(height) << self.epsilon_bits;
        }
        for arc in (0..in_play.len()).rev() {
            if in_play[arc] {
                self.flows[arc] = graph.residual.take_flow(self.instance.ends(arc));
            }
        }
        self.excess = graph.excess;
        Ok(())
    }
}
