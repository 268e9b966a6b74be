//! Makes one node of two neighbours that arcs join both ways.
//!
//! The coarse node stands where the first of them, its *host*, does. All arcs from one coarse node to
//! another become one, with their whole capacity and the cost of the cheapest way from host to host.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;

use super::COARSEST;
use super::coarse::Coarse;
use crate::base::{Error, NodeId};
use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::simplex::{Draft, Edge, NO_ARC, Sketch};
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// This many times √m arcs are sampled, which mistakes one two-way network in some thousands.
const PROBES_A_BLOCK: usize = 8;
/// In a two-way network, at least one arc in this many has an opposite.
const TWO_WAY_SHARE: usize = 3;
/// A node with more arcs out than this is near too many others to belong with one.
const HUB_DEGREE: usize = 64;
/// A level that keeps more than this share of the nodes or of the arcs is not worth solving. A
/// random network keeps nearly all its arcs.
const MOST_KEPT_PERCENT: usize = 80;
/// Merging an arc takes as long as this many steps of a plain pass,
const MERGING_EFFORT: usize = 8;
/// and expanding an edge as this many.
const EXPANDING_EFFORT: usize = 32;

/// A node's partner, the arc to it and the arc from it. A single node is its own, with no arcs.
#[derive(Clone, Copy)]
struct Link {
    partner: u32,
    arcs: [u32; 2],
}

pub(super) struct Pairs {
    links: Vec<Link>,
    hosts: Vec<u32>,
    /// The cheapest of the arcs that each coarse arc stands for,
    first_members: Vec<u32>,
    /// and for each of those arcs but the last, the next. Atomic, so that threads can share it.
    next_members: Vec<AtomicU32>,
}

/// Whether many arcs have an opposite. Of a sample of k√m arcs that all have one, about k² meet it there.
pub(super) fn is_two_way(tails: &[NodeId], heads: &[NodeId]) -> bool {
    let (arcs, mut rng) = (tails.len(), Rng::with_seed(0));
    let mut sample = Vec::new();
    for _ in 0..PROBES_A_BLOCK * arcs.isqrt() {
        let arc = rng.usize(..arcs);
        let (tail, head) = (u64::from(tails[arc].0), u64::from(heads[arc].0));
        // Opposite arcs differ in the last bit alone.
        sample.push(tail.min(head) << 32 | tail.max(head) << 1 | u64::from(tail < head));
    }
    sample.sort_unstable();
    let meetings = sample.windows(2).filter(|pair| pair[0] ^ pair[1] == 1);
    2 * meetings.count() * TWO_WAY_SHARE > PROBES_A_BLOCK.pow(2)
}

/// Gives each node in turn its nearest neighbour that is still single.
fn pair_up<W: Width>(fine: &Instance<'_, W>, out: &Adjacency<u32>) -> Vec<Link> {
    let single = |partner| Link {
        partner,
        arcs: [NO_ARC; 2],
    };
    let mut links = Vec::from_iter((0..fine.node_count() as u32).map(single));
    let mut is_free = Vec::from_iter((0..links.len()).map(|node| out.of(node).len() <= HUB_DEGREE));
    for node in 0..links.len() {
        if !std::mem::take(&mut is_free[node]) {
            continue;
        }
        let Some(there) = cheapest(fine, out.of(node), |head| is_free[head]) else {
            continue;
        };
        let partner = fine.heads[there as usize].index();
        let Some(back) = cheapest(fine, out.of(partner), |head| head == node) else {
            continue;
        };
        is_free[partner] = false;
        links[node] = Link {
            partner: partner as u32,
            arcs: [there, back],
        };
        links[partner] = Link {
            partner: node as u32,
            arcs: [back, there],
        };
    }
    links
}

/// The first of the cheapest `arcs` whose head is wanted.
#[inline(always)]
fn cheapest<W: Width>(
    fine: &Instance<'_, W>,
    arcs: &[u32],
    is_wanted: impl Fn(usize) -> bool,
) -> Option<u32> {
    let mut best = (W::Value::MAX, NO_ARC);
    for &arc in arcs {
        let cost = fine.cost(arc as usize);
        let is_better = is_wanted(fine.heads[arc as usize].index()) & (cost < best.0);
        best = select_unpredictable(is_better, (cost, arc), best);
    }
    (best.1 != NO_ARC).then_some(best.1)
}

impl Pairs {
    /// The pairs and their network, in linear time; or `None` if that would not be much smaller.
    pub fn of<W: Width>(
        fine: &Instance<'_, W>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Self, Coarse<W>)>, Error> {
        let (nodes, arcs) = (fine.node_count(), fine.arc_count());
        if nodes < COARSEST {
            return Ok(None);
        }
        meter.count(MERGING_EFFORT * arcs);
        meter.poll("coarse levels", 0, None)?;
        let tails = fine.tails.iter().enumerate();
        let out = Adjacency::new(nodes, tails.map(|(arc, tail)| (tail.index(), arc as u32)));
        let links = pair_up(fine, &out);
        let (mut hosts, mut supplies) = (Vec::new(), Vec::new());
        let mut seats = vec![(0, W::Value::ZERO); nodes];
        for (node, &Link { partner, arcs }) in links.iter().enumerate() {
            if partner as usize >= node {
                seats[node].0 = hosts.len() as u32;
                hosts.push(node as u32);
                supplies.push(fine.supplies[node]);
            } else {
                seats[node] = (seats[partner as usize].0, fine.cost(arcs[0] as usize));
                supplies[seats[node].0 as usize] += fine.supplies[node];
            }
        }
        if hosts.len() * 100 > nodes * MOST_KEPT_PERCENT {
            return Ok(None);
        }
        let mut pairs = Self {
            links,
            hosts,
            first_members: Vec::new(),
            next_members: (0..arcs).map(|_| AtomicU32::new(NO_ARC)).collect(),
        };
        let merge = |tails| pairs.merge_arcs(fine, &out, &seats, tails);
        let mut coarse = sweep::in_lanes(
            supplies.len(),
            MERGING_EFFORT * arcs,
            &merge,
            &Coarse::append_arcs,
        );
        coarse.supplies = supplies;
        pairs.first_members = std::mem::take(&mut coarse.origins);
        let has_shrunk = coarse.costs.len() * 100 <= arcs * MOST_KEPT_PERCENT;
        Ok(has_shrunk.then_some((pairs, coarse)))
    }

    /// The arcs out of the coarse nodes `tails`. `seats` has each node's coarse node, and the cost of
    /// going on to its host.
    fn merge_arcs<W: Width>(
        &self,
        fine: &Instance<'_, W>,
        out: &Adjacency<u32>,
        seats: &[(u32, W::Value)],
        tails: Range<usize>,
    ) -> Coarse<W> {
        // Costs grow from level to level, but 16n²C must fit as it did.
        let fitting = W::Sum::MAX.wide() / (4 * self.hosts.len() as i128 + 4).pow(2);
        let dearest: W::Sum = fitting.min(W::Value::MAX.wide() - 1).cast();
        // With space for the later lanes too.
        let share = (self.hosts.len() - tails.start) * MOST_KEPT_PERCENT / self.hosts.len();
        let mut coarse = Coarse::<W>::with_capacity(fine.arc_count() * share / 100);
        // The latest coarse arc into each coarse node.
        let mut latest = vec![NO_ARC; self.hosts.len()];
        for tail in tails {
            let (host, start) = (self.hosts[tail], coarse.costs.len());
            let Link { partner, arcs } = self.links[host as usize];
            let guest = (partner != host).then(|| (partner, fine.cost(arcs[0] as usize)));
            let members = [(host, W::Value::ZERO)].into_iter().chain(guest);
            for (member, approach) in members {
                for &arc in out.of(member as usize) {
                    let (head, onward) = seats[fine.heads[arc as usize].index()];
                    if head as usize == tail {
                        continue;
                    }
                    let own: W::Sum = fine.cost(arc as usize).cast();
                    let cost = own + approach.cast() + onward.cast();
                    let cost = cost.min(dearest).max(-dearest).cast();
                    let capacity = fine.capacity(arc as usize);
                    let merged = latest[head as usize] as usize;
                    if !(start..coarse.costs.len()).contains(&merged) {
                        latest[head as usize] = coarse.costs.len() as u32;
                        coarse.add_arc(arc, (tail as u32, head), capacity, cost);
                        continue;
                    }
                    coarse.widen(merged, capacity);
                    let (first, next) = (coarse.origins[merged], &self.next_members);
                    if cost < coarse.costs[merged] {
                        (coarse.costs[merged], coarse.origins[merged]) = (cost, arc);
                        next[arc as usize].store(first, Relaxed);
                    } else {
                        next[arc as usize].store(next[first as usize].load(Relaxed), Relaxed);
                        next[first as usize].store(arc, Relaxed);
                    }
                }
            }
        }
        coarse
    }

    /// Fills the members of `coarse_arc` in turn, and returns the one that takes the last of `flow`.
    #[inline]
    fn spread<W: Width>(
        &self,
        fine: &Instance<'_, W>,
        coarse_arc: u32,
        mut flow: W::Value,
        full_arcs: &mut Vec<u32>,
    ) -> u32 {
        let mut arc = self.first_members[coarse_arc as usize];
        while flow > fine.capacity(arc as usize) {
            flow -= fine.capacity(arc as usize);
            full_arcs.push(arc);
            arc = self.next_members[arc as usize].load(Relaxed);
        }
        arc
    }

    /// The coarse basis, with the partner of each node on its tree hung below that node.
    pub fn expand<W: Width>(
        &self,
        fine: &Instance<'_, W>,
        coarse: &Instance<'_, W>,
        solved: &Draft<W>,
    ) -> Sketch {
        let count = self.hosts.len();
        let lanes = sweep::lanes(count, EXPANDING_EFFORT * count, &|positions| {
            self.expand_edges(fine, solved, positions)
        });
        let (mut edges, mut full_arcs) = (Vec::new(), Vec::new());
        for (more_edges, more_arcs) in lanes {
            edges.push(more_edges);
            full_arcs.extend(more_arcs);
        }
        for arc in solved.full_arcs() {
            let last = self.spread(fine, arc, coarse.capacity(arc as usize), &mut full_arcs);
            full_arcs.push(last);
        }
        Sketch { edges, full_arcs }
    }

    /// The fine edges for the coarse ones at these `positions`, and the arcs beside them that are full.
    fn expand_edges<W: Width>(
        &self,
        fine: &Instance<'_, W>,
        solved: &Draft<W>,
        positions: Range<usize>,
    ) -> (Vec<Edge>, Vec<u32>) {
        let root = self.links.len() as u32;
        let host = |node: u32| self.hosts.get(node as usize).copied().unwrap_or(root);
        let (mut edges, mut full_arcs) = (Vec::with_capacity(2 * positions.len()), Vec::new());
        for position in positions {
            let (mut edge, flow) = solved.edge(position);
            let direction = usize::from(edge.arcs[0] == NO_ARC);
            if edge.arcs[direction] == NO_ARC {
                (edge.node, edge.parent) = (host(edge.node), host(edge.parent));
            } else {
                let arc = self.spread(fine, edge.arcs[direction], flow, &mut full_arcs);
                let ends = [fine.tails[arc as usize].0, fine.heads[arc as usize].0];
                edge.arcs[direction] = arc;
                (edge.node, edge.parent) = (ends[direction], ends[1 - direction]);
            }
            edges.push(edge);
            let link = self.links[edge.node as usize];
            if link.partner != edge.node {
                edges.push(Edge {
                    node: link.partner,
                    parent: edge.node,
                    arcs: [link.arcs[1], link.arcs[0]],
                });
            }
        }
        (edges, full_arcs)
    }
}
