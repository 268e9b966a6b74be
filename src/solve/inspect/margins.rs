//! What one more unit is worth, and how far each cost may move.
//!
//! Potentials only bound these figures: with ties, many sets of potentials prove one optimum. The
//! figures themselves are distances in the residual network (Ahuja, Magnanti and Orlin, *Network
//! Flows*, section 9.11).

use num_bigint::BigInt;
use num_traits::Signed;

use super::Sensitivity;
use super::probe::{Legs, Length, Probe};
use crate::base::order::sort_by_integer;
use crate::base::{ArcId, Control, Error, NodeId, parallel};
use crate::network::{Column, Leg, Network};
use crate::solve::{Reach, Terminals};

/// An arc, with the other that has the same capacity and cost if it stands for a two-way road.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Road {
    pub(crate) arc: ArcId,
    pub(crate) twin: Option<ArcId>,
}

impl Road {
    pub(crate) fn alone(arc: ArcId) -> Self {
        Self { arc, twin: None }
    }

    pub(crate) fn arcs(self) -> impl Iterator<Item = ArcId> + Clone {
        std::iter::once(self.arc).chain(self.twin)
    }

    /// Each arc forwards, and then backwards.
    fn legs(self) -> Vec<Leg> {
        let legs = self.arcs().map(Leg::forward);
        legs.flat_map(|leg| [leg, leg.reversed()]).collect()
    }
}

/// One more unit of something.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Widen(Road),
    /// More supply at the first node, and as much more demand at the second.
    Send(NodeId, NodeId),
}

/// How the optimum answers a [`Change`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effect {
    /// What more goes from the source to the sink.
    pub(crate) amount: i128,
    pub(crate) cost: BigInt,
}

/// The least and the most that may be added to a cost, in halves of a unit: a cycle may pay the
/// cost of a two-way road twice.
pub(crate) type Leeway = [Option<BigInt>; 2];

/// The changes, and the arcs, are shared among threads in this many batches.
const BATCHES: usize = 32;

type Findings = (Vec<Option<Effect>>, Vec<Leeway>);
type Batch<'a> = &'a (dyn Fn(&[Change], &[u32]) -> Result<Findings, Error> + Sync);
type Prices<'a> = &'a (dyn Fn(ArcId) -> BigInt + Sync);

/// An optimum, as far as sensitivity needs it.
pub(crate) struct Margins<'a> {
    pub(crate) network: &'a Network,
    pub(crate) flows: &'a Column,
    /// The reduced costs that prove the flows optimal.
    pub(crate) reduced: Prices<'a>,
    /// What a unit on each arc adds to the objective.
    pub(crate) cost: Prices<'a>,
    /// The amount that counts as one more unit.
    pub(crate) unit: i128,
    /// Where the largest flow goes, with what is left of its limit.
    pub(crate) terminals: Option<Terminals>,
    /// The arc that carries the amount back from the sink, where a price settles it instead.
    pub(crate) return_arc: Option<ArcId>,
    pub(crate) control: &'a Control,
}

impl Margins<'_> {
    /// Whether the searches for `count` arcs stay within [`Sensitivity::MAX_SIZE`].
    pub(crate) fn can_cover(network: &Network, count: usize) -> bool {
        let searches = network.node_count().min(count) as u64;
        searches * network.arc_count() as u64 <= Sensitivity::MAX_SIZE
    }

    /// The effect of each change, `None` where no flow meets it, and the leeway of each cost.
    pub(crate) fn find(&self, changes: &[Change], roads: &[Road]) -> Result<Findings, Error> {
        // A path is below n times the largest reduced cost. So is each of the at most three
        // shifts of a potential in one trial, and no sum has sixteen such terms.
        let sizes = self.network.arcs().map(|arc| (self.reduced)(arc).abs());
        let bound = sizes.max().unwrap_or_default() * 16u8 * (self.network.node_count() + 1);
        let small = |cost: BigInt| i128::try_from(cost).expect("the bound covers each cost");
        // The searches take a fifth longer in 128 bits than in 64.
        match bound.bits() {
            ..64 => self.find_in(&|cost| small(cost) as i64, i64::MAX, changes, roads),
            64..128 => self.find_in(&small, i128::MAX, changes, roads),
            _ => self.find_in(&|cost| cost, bound, changes, roads),
        }
    }

    fn find_in<L: Length>(
        &self,
        convert: &dyn Fn(BigInt) -> L,
        unreached: L,
        changes: &[Change],
        roads: &[Road],
    ) -> Result<Findings, Error> {
        let legs = Legs::new(self.network, self.flows);
        let mut lengths = Vec::with_capacity(legs.leaving.items.len());
        for leg in &legs.leaving.items {
            let cost = (self.reduced)(leg.arc);
            lengths.push(convert(if leg.is_forward { cost } else { -cost }));
        }
        let near =
            (self.terminals).map(|ends| Reach::residual(self.network, self.flows, ends.source));
        self.in_batches(changes, roads, &|changes, indices| {
            let probe = &mut Probe::new(&legs, &lengths, unreached.clone(), self.control);
            let (mut effects, mut leeways) = (Vec::new(), Vec::new());
            for &change in changes {
                effects.push(self.effect(probe, change, near.as_ref())?);
            }
            for &index in indices {
                leeways.push(self.leeway(probe, roads[index as usize])?);
            }
            Ok((effects, leeways))
        })
    }

    /// Gives `work` some changes and the indices of some roads at a time.
    fn in_batches(
        &self,
        changes: &[Change],
        roads: &[Road],
        work: Batch<'_>,
    ) -> Result<Findings, Error> {
        // Arcs that start their searches at one node are taken in a row, and share one.
        let origin = |index: u32| {
            self.origin(roads[index as usize])
                .map_or(-1, |node| node.0.into())
        };
        let mut order: Vec<u32> = (0..roads.len() as u32).collect();
        sort_by_integer(&mut order, &origin);
        let count = BATCHES.min(changes.len().max(roads.len()));
        let batches = parallel::map(count, count > 1, &|batch| {
            let part = |length: usize| length * batch / count..length * (batch + 1) / count;
            work(&changes[part(changes.len())], &order[part(order.len())])
        })?;
        let (mut effects, mut leeways) = (Vec::new(), vec![Leeway::default(); roads.len()]);
        let mut indices = order.iter();
        for (mut some_effects, some_leeways) in batches {
            effects.append(&mut some_effects);
            for (leeway, &index) in some_leeways.into_iter().zip(&mut indices) {
                leeways[index as usize] = leeway;
            }
        }
        Ok((effects, leeways))
    }

    /// `near` holds the nodes that the source reaches. Only an arc out of them can let more through.
    fn effect<L: Length>(
        &self,
        probe: &mut Probe<'_, L>,
        change: Change,
        near: Option<&Reach>,
    ) -> Result<Option<Effect>, Error> {
        let (mut amount, mut is_met) = (0, true);
        match change {
            Change::Send(from, to) => is_met = probe.send(from, to, self.unit, None)? == self.unit,
            Change::Widen(road) => {
                for arc in road.arcs() {
                    probe.widen(arc, self.unit)?;
                }
                if let Some((ends, near)) = self.terminals.zip(near)
                    && self.leaves(road, near)
                {
                    let most = ends.limit.unwrap_or(i128::MAX);
                    amount = probe.send(ends.source, ends.sink, most, None)?;
                }
            }
        }
        let effect = self.total(amount, &probe.undo());
        Ok(is_met.then_some(effect))
    }

    /// The effect of sending `amount` more, by these changes of flows.
    fn total(&self, mut amount: i128, flows: &[(ArcId, i128)]) -> Effect {
        let mut cost = BigInt::ZERO;
        for &(arc, flow) in flows {
            match Some(arc) == self.return_arc {
                true => amount = flow,
                false => cost += (self.cost)(arc) * flow,
            }
        }
        Effect { amount, cost }
    }

    fn leaves(&self, road: Road, nodes: &Reach) -> bool {
        let network = self.network;
        road.arcs()
            .any(|arc| nodes.contains(network.tail(arc)) && !nodes.contains(network.head(arc)))
    }

    /// Where the one search for `road` starts. `None` if its own arcs could lie on the way back.
    fn origin(&self, road: Road) -> Option<NodeId> {
        let leg = Leg::forward(road.arc);
        match [leg, leg.reversed()].map(|leg| leg.residual(self.network, self.flows) > 0) {
            _ if road.twin.is_some() => None,
            [true, true] => None,
            [true, false] => Some(self.network.head(road.arc)),
            [false, _] => Some(self.network.tail(road.arc)),
        }
    }

    /// The flows stay optimal while no residual cycle through `road` costs less than nothing.
    fn leeway<L: Length>(&self, probe: &mut Probe<'_, L>, road: Road) -> Result<Leeway, Error> {
        let (mut open, is_in_the_way) = (Vec::new(), self.origin(road).is_none());
        for leg in road.legs() {
            if let Some(length) = probe.length(leg) {
                open.push((leg, length));
            }
            if is_in_the_way && !leg.is_forward {
                probe.close(leg.arc);
            }
        }
        // Each leg with the shortest way on to the start of `next`.
        let mut stretch = |(leg, length): &(Leg, L), next: Leg| {
            let distance =
                probe.distance(leg.ends(self.network)[1], next.ends(self.network)[0], None)?;
            Ok::<_, Error>(distance.map(|distance| Into::<BigInt>::into(distance + length.clone())))
        };
        let mut slacks = [Vec::new(), Vec::new()];
        for one in &open {
            let slacks = &mut slacks[usize::from(!one.0.is_forward)];
            slacks.extend(stretch(one, one.0)?.map(|slack| slack * 2u8));
            // A cycle that follows one arc and opposes the other pays the cost and gets it back.
            let is_partner = |other: &&(Leg, L)| {
                other.0.arc > one.0.arc && other.0.is_forward == one.0.is_forward
            };
            for other in open.iter().filter(is_partner) {
                let halves = stretch(one, other.0)?.zip(stretch(other, one.0)?);
                slacks.extend(halves.map(|(there, back)| there + back));
            }
        }
        if is_in_the_way {
            probe.undo();
        }
        Ok(tightest(slacks))
    }
}

/// The leeway that the slacks of the cycles along a road, and of those against it, leave.
fn tightest(slacks: [Vec<BigInt>; 2]) -> Leeway {
    let [fall, rise] = slacks.map(|slacks| slacks.into_iter().min());
    [fall.map(|slack| -slack), rise]
}
