//! One search from a node out of balance: Dijkstra's algorithm, flow along its paths, and the
//! change of potentials. All of it takes time in proportion to what the search has reached.

use std::hint::select_unpredictable;

use super::frontier::{Frontier, NEXT_ARC};
use super::graph::{Graph, Node, signed};
use super::hubs::{Hubs, Next};
use super::pace::Pace;
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

/// What an entry of the queue costs beyond its arcs.
const ENTRY_STEPS: usize = 24;
/// What an arc of a path costs.
const PATH_STEPS: usize = 4;
/// Tightening doubles the cost of a search, and pays only for one of fewer nodes than this.
const TIGHTENED: usize = 300;
/// Potentials stay this many bits short of their width, which leaves space for distances.
const SPARE_BITS: u32 = 3;

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Moved,
    /// It ran out of steps before it moved any flow.
    CutShort,
    /// The root's imbalance can reach no opposite one.
    Stuck,
    /// The whole run is too slow, or its potentials have drifted too far.
    GivenUp,
}

pub(super) struct Searcher<W: Width> {
    pub graph: Graph<W>,
    pub hubs: Hubs<W>,
    /// The excess still to move.
    left: W::Sum,
    pace: Pace,
    frontier: Frontier<W::Sum>,
    settled: Vec<u32>,
    paths: u64,
}

impl<W: Width> Searcher<W> {
    pub fn new(graph: Graph<W>, excess: W::Sum, pace: Pace) -> Self {
        Self {
            hubs: Hubs::new(&graph),
            graph,
            left: excess,
            pace,
            frontier: Frontier::new(),
            settled: Vec::new(),
            paths: 0,
        }
    }

    /// Searches from an excess if `FORWARD`, and else from a deficit, until it is gone or
    /// `patience` steps have moved no flow.
    pub fn search<const FORWARD: bool>(
        &mut self,
        root: u32,
        patience: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Error> {
        self.frontier.start(&mut self.graph.nodes, root);
        self.settled.clear();
        let mut wanted = self.imbalance::<FORWARD>(root);
        let (mut ending, mut deadline) = (Ending::CutShort, meter.steps() + patience);
        loop {
            let Some(entry) = self.frontier.pop() else {
                if let Some(goal) = self.frontier.goal {
                    self.frontier.queue.radius = self.frontier.horizon;
                    self.augment::<FORWARD>(root, goal, meter);
                } else if ending == Ending::CutShort {
                    return Ok(Ending::Stuck);
                }
                ending = Ending::Moved;
                break;
            };
            if meter.steps() > deadline {
                break;
            }
            if self.pace.is_behind(meter.steps(), self.left.wide()) {
                return Ok(Ending::GivenUp);
            }
            meter.poll("shortest paths", self.paths, None)?;
            let node = entry & !NEXT_ARC;
            let Node {
                distance,
                potential,
                ..
            } = self.graph.nodes[node as usize];
            let base = distance + signed::<FORWARD, _>(potential);
            if entry != node {
                self.follow_hub::<FORWARD>((node, base, wanted), meter);
            } else if distance == self.frontier.queue.radius {
                self.settled.push(node);
                // The search goes on past a path, as its distances stay valid for the potentials.
                if self.imbalance::<FORWARD>(node) < W::Sum::ZERO
                    && self.augment::<FORWARD>(root, node, meter)
                {
                    wanted = self.imbalance::<FORWARD>(root);
                    (ending, deadline) = (Ending::Moved, meter.steps() + patience);
                    if wanted == W::Sum::ZERO {
                        break;
                    }
                }
                deadline += self.scan::<FORWARD>((node, base, wanted), meter);
            }
        }
        Ok(if self.reprice::<FORWARD>(meter) {
            ending
        } else {
            Ending::GivenUp
        })
    }

    #[inline(always)]
    fn imbalance<const FORWARD: bool>(&self, node: u32) -> W::Sum {
        signed::<FORWARD, _>(self.graph.nodes[node as usize].excess)
    }

    /// Offers paths through a settled node. Returns the steps that later searches gain from too.
    #[inline(always)]
    fn scan<const FORWARD: bool>(
        &mut self,
        through: (u32, W::Sum, W::Sum),
        meter: &mut Meter<'_>,
    ) -> u64 {
        let (
            Self {
                graph,
                hubs,
                frontier,
                ..
            },
            node,
        ) = (self, through.0);
        if !hubs.contains(node) {
            let positions = graph.residual.positions(node as usize);
            meter.count(positions.len() + ENTRY_STEPS);
            for arc in &graph.residual.arcs[positions] {
                frontier.offer::<FORWARD, _>(&mut graph.nodes, through, arc);
            }
            return 0;
        }
        for &position in hubs.links(node) {
            frontier.offer::<FORWARD, _>(
                &mut graph.nodes,
                through,
                &graph.residual.arcs[position as usize],
            );
        }
        frontier.push(frontier.queue.radius, node | NEXT_ARC);
        let shared_steps = hubs.prepare::<FORWARD>(graph, node);
        meter.count(shared_steps + hubs.links(node).len() + ENTRY_STEPS);
        shared_steps as u64
    }

    /// Offers a path along a hub's next arc, if the search has come that far.
    fn follow_hub<const FORWARD: bool>(
        &mut self,
        through: (u32, W::Sum, W::Sum),
        meter: &mut Meter<'_>,
    ) {
        let (
            Self {
                graph,
                hubs,
                frontier,
                ..
            },
            (hub, base, _),
        ) = (self, through);
        let next_distance = match hubs.next::<FORWARD>(graph, hub, frontier.queue.radius - base) {
            Next::Arc(position) => {
                frontier.offer::<FORWARD, _>(
                    &mut graph.nodes,
                    through,
                    &graph.residual.arcs[position as usize],
                );
                frontier.queue.radius
            }
            Next::Above(key) => base + key,
            Next::Nothing => return,
        };
        meter.count(ENTRY_STEPS / 2);
        frontier.push(next_distance, hub | NEXT_ARC);
    }

    /// The arc that takes flow along the search's step to `node`, as its ends and its position.
    #[inline(always)]
    fn step_to<const FORWARD: bool>(&self, node: u32) -> ((u32, u32), u32) {
        let Node { parent, back, .. } = self.graph.nodes[node as usize];
        if FORWARD {
            (
                (parent, node),
                self.graph.residual.arcs[back as usize].mate(),
            )
        } else {
            ((node, parent), back)
        }
    }

    /// Moves what fits between `root` and `end`. Returns false if earlier paths have saturated an arc.
    fn augment<const FORWARD: bool>(&mut self, root: u32, end: u32, meter: &mut Meter<'_>) -> bool {
        let mut amount = self
            .imbalance::<FORWARD>(root)
            .min(-self.imbalance::<FORWARD>(end));
        let mut node = end;
        while node != root {
            let (_, position) = self.step_to::<FORWARD>(node);
            amount = amount.min(self.graph.residual.arcs[position as usize].capacity.cast());
            meter.count(PATH_STEPS);
            if amount == W::Sum::ZERO {
                return false;
            }
            node = self.graph.nodes[node as usize].parent;
        }
        node = end;
        while node != root {
            let ((tail, head), position) = self.step_to::<FORWARD>(node);
            let arc = self.graph.residual.arcs[position as usize];
            if !arc.is_mate_open() {
                self.hubs.notice(false, (tail, head), position);
                self.hubs.notice(true, (head, tail), arc.mate());
            }
            self.graph.residual.push(position, amount.cast());
            node = self.graph.nodes[node as usize].parent;
        }
        self.graph.nodes[root as usize].excess -= signed::<FORWARD, _>(amount);
        self.graph.nodes[end as usize].excess += signed::<FORWARD, _>(amount);
        self.left -= amount;
        self.paths += 1;
        true
    }

    /// Moves the settled nodes' potentials, so that the paths found have reduced costs of 0.
    /// Returns false if one has drifted too far.
    fn reprice<const FORWARD: bool>(&mut self, meter: &mut Meter<'_>) -> bool {
        let Self {
            graph,
            hubs,
            settled,
            frontier,
            ..
        } = self;
        let (most, mut is_within) = (W::Sum::MAX >> SPARE_BITS, true);
        for &node in settled.iter() {
            let node = &mut graph.nodes[node as usize];
            node.potential += signed::<FORWARD, _>(node.distance - frontier.queue.radius);
            is_within &= -most <= node.potential && node.potential <= most;
        }
        let is_tightened = settled.len() < TIGHTENED;
        if is_tightened || !hubs.is_empty() {
            // From the rim inwards, so that each node gains from those beyond it.
            for &node in settled.iter().rev() {
                if hubs.contains(node) {
                    continue;
                }
                let arcs = graph.residual.positions(node as usize);
                meter.count(arcs.len() + PATH_STEPS);
                let has_moved = graph.nodes[node as usize].distance < frontier.queue.radius;
                let has_moved = (is_tightened && tighten::<FORWARD, W>(graph, node)) || has_moved;
                if has_moved && !hubs.is_empty() {
                    for arc in &graph.residual.arcs[arcs] {
                        if arc.lets_pass(FORWARD) {
                            hubs.notice(!FORWARD, (arc.head, node), arc.mate());
                        }
                    }
                }
            }
        }
        if !hubs.is_empty() {
            hubs.relist::<true>(graph);
            hubs.relist::<false>(graph);
        }
        is_within
    }
}

/// Moves the potential of `node` on until one of its open arcs has a reduced cost of 0, as the
/// reduction transfer of Jonker and Volgenant (1987) does. A dead end then looks as far away as it
/// is, and later searches pass it by. Returns whether the potential changed.
#[inline(always)]
fn tighten<const FORWARD: bool, W: Width>(graph: &mut Graph<W>, node: u32) -> bool {
    let mut least = W::Sum::MAX;
    for arc in graph.residual.out(node as usize) {
        let key = arc.key::<FORWARD, _>(&graph.nodes);
        least = least.min(select_unpredictable(
            arc.lets_pass(FORWARD),
            key,
            W::Sum::MAX,
        ));
    }
    let node = &mut graph.nodes[node as usize];
    // What a search is looking for must stay near.
    if least == W::Sum::MAX || signed::<FORWARD, _>(node.excess) < W::Sum::ZERO {
        return false;
    }
    let potential = -signed::<FORWARD, _>(least);
    std::mem::replace(&mut node.potential, potential) != potential
}
