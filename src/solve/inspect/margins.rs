//! What one more unit is worth, and how far each cost may move.
//!
//! Potentials only bound these figures: with ties, many sets of potentials prove one optimum. The
//! figures themselves are distances in the residual network (Ahuja, Magnanti and Orlin, *Network
//! Flows*, section 9.11).

use num_bigint::BigInt;
use num_traits::Signed;
use rayon::prelude::*;

use super::probe::{Length, Probe, Residual, room};
use super::{Leg, Sensitivity};
use crate::base::{ArcId, Control, Error, NodeId};
use crate::network::{Column, Network};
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
    pub(crate) fn find(
        &self,
        changes: &[Change],
        roads: &[Road],
    ) -> Result<(Vec<Option<Effect>>, Vec<Leeway>), Error> {
        let reduced = || self.network.arcs().map(self.reduced);
        // A path is below n times the largest reduced cost. So is each of the at most three
        // shifts of a potential in one trial, and no sum has sixteen such terms.
        let largest = reduced().map(|cost| cost.abs()).max().unwrap_or_default();
        let bits = (largest * 16u8 * (self.network.node_count() + 1)).bits();
        let small = |cost: BigInt| i128::try_from(cost).expect("the bound covers each cost");
        match bits {
            ..64 => self.find_in(reduced().map(|cost| small(cost) as i64), changes, roads),
            64..128 => self.find_in(reduced().map(small), changes, roads),
            _ => self.find_in(reduced(), changes, roads),
        }
    }

    fn find_in<L: Length>(
        &self,
        reduced: impl Iterator<Item = L>,
        changes: &[Change],
        roads: &[Road],
    ) -> Result<(Vec<Option<Effect>>, Vec<Leeway>), Error> {
        let graph = Residual::new(self.network, self.flows, &reduced.collect::<Vec<_>>());
        let probe = || Probe::new(&graph, self.control);
        let near =
            (self.terminals).map(|ends| Reach::residual(self.network, self.flows, ends.source));
        let effects = (changes.par_iter())
            .map_init(probe, |probe, &change| {
                self.effect(probe, change, near.as_ref())
            })
            .collect::<Result<_, _>>()?;

        // Arcs that start their searches at one node are taken in a row, and share one.
        let mut order: Vec<_> = (roads.iter().map(|&road| self.origin(road)).zip(0..)).collect();
        order.sort_unstable();
        let mut leeways: Vec<(usize, Leeway)> = (order.par_iter())
            .map_init(probe, |probe, &(origin, index)| {
                let leeway = self.leeway(probe, roads[index], origin.is_none())?;
                Ok((index, leeway))
            })
            .collect::<Result<_, Error>>()?;
        leeways.sort_unstable_by_key(|found| found.0);
        Ok((effects, leeways.into_iter().map(|found| found.1).collect()))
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
                    && road.arcs().any(|arc| {
                        near.contains(self.network.tail(arc))
                            && !near.contains(self.network.head(arc))
                    })
                {
                    let most = ends.limit.unwrap_or(i128::MAX);
                    amount = probe.send(ends.source, ends.sink, most, None)?;
                }
            }
        }
        let mut cost = BigInt::ZERO;
        for (arc, flow) in probe.undo() {
            match Some(arc) == self.return_arc {
                true => amount = flow,
                false => cost += (self.cost)(arc) * flow,
            }
        }
        Ok(is_met.then_some(Effect { amount, cost }))
    }

    /// Where the one search for `road` starts. `None` if its own arcs could lie on the way back.
    fn origin(&self, road: Road) -> Option<NodeId> {
        let leg = Leg::forward(road.arc);
        match [leg, leg.reversed()].map(|leg| room(self.network, self.flows, leg) > 0) {
            _ if road.twin.is_some() => None,
            [true, true] => None,
            [true, false] => Some(self.network.head(road.arc)),
            [false, _] => Some(self.network.tail(road.arc)),
        }
    }

    /// The flows stay optimal while no residual cycle through `road` costs less than nothing.
    fn leeway<L: Length>(
        &self,
        probe: &mut Probe<'_, L>,
        road: Road,
        is_in_the_way: bool,
    ) -> Result<Leeway, Error> {
        let legs = (road.arcs().map(Leg::forward)).flat_map(|leg| [leg, leg.reversed()]);
        let open: Vec<(Leg, L)> = legs
            .filter_map(|leg| Some((leg, probe.length(leg)?)))
            .collect();
        if is_in_the_way {
            road.arcs().for_each(|arc| probe.close(arc));
        }
        // Each leg with the shortest way on to the start of `next`.
        let mut stretch = |(leg, length): &(Leg, L), next: Leg| {
            let way =
                probe.distance(leg.ends(self.network)[1], next.ends(self.network)[0], None)?;
            Ok::<_, Error>(way.map(|way| Into::<BigInt>::into(way + length.clone())))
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
        let [fall, rise] = slacks.map(|slacks| slacks.into_iter().min());
        Ok([fall.map(|slack: BigInt| -slack), rise])
    }
}
