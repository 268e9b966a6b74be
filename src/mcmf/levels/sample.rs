//! Lets a sample of the [terminals](super::terminals) stand for all.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::COARSEST;
use super::coarse::Coarse;
use crate::base::Error;
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::simplex::{Draft, Edge, NO_ARC, Sketch};
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// Of the terminals that are nearest to one node, the first so many are kept, and then one in so many.
const RATE: u32 = 4;
/// With fewer terminals than this for each other node, a sample costs more than it saves.
const TERMINALS_A_HUB: usize = if cfg!(test) { 3 } else { 48 };
const DROPPED: u32 = u32::MAX;

pub(super) struct Sample {
    /// Of the nodes that are kept.
    pub is_terminal: Vec<bool>,
    /// The number that each of those has in the finer network.
    nodes: Vec<u32>,
    /// The same for the arcs between them.
    arcs: Vec<u32>,
    is_dropped: Vec<bool>,
}

/// Whether there are enough terminals to sample.
pub(super) fn is_worthwhile(is_terminal: &[bool]) -> bool {
    let hubs = is_terminal
        .iter()
        .filter(|&&is_terminal| !is_terminal)
        .count();
    is_terminal.len() >= COARSEST.max((TERMINALS_A_HUB + 1) * hubs)
}

/// The least reduced cost among the arcs of each chosen node, and the first arc that has it.
fn cheapest_arcs<W: Width>(
    instance: &Instance<'_, W>,
    is_chosen: &[bool],
    prices: &[W::Sum],
) -> Vec<(W::Sum, u32)> {
    let search = |arcs: Range<usize>| {
        let mut best = vec![(W::Sum::MAX, NO_ARC); is_chosen.len()];
        for arc in arcs {
            let (tail, head) = instance.ends(arc);
            if is_chosen[tail] != is_chosen[head] {
                let best = &mut best[if is_chosen[tail] { tail } else { head }];
                let cost = instance.reduced_cost(arc, prices);
                *best = select_unpredictable(cost < best.0, (cost, arc as u32), *best);
            }
        }
        best
    };
    let arcs = instance.arc_count();
    sweep::in_lanes(arcs, 2 * arcs, &search, &|best, later| {
        for (best, later) in best.iter_mut().zip(later) {
            *best = later.min(*best);
        }
    })
}

/// The end of `arc` that is not `node`.
fn far_end<W: Width>(instance: &Instance<'_, W>, arc: u32, node: usize) -> usize {
    let (tail, head) = instance.ends(arc as usize);
    if tail == node { head } else { tail }
}

impl Sample {
    /// The sample and its network, or `None` if it would not pay. A terminal that is dropped leaves its
    /// supply to one that has the same nearest node.
    pub fn of<W: Width>(
        fine: &Instance<'_, W>,
        is_terminal: &[bool],
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Self, Coarse<W>)>, Error> {
        let count = fine.node_count();
        if !is_worthwhile(is_terminal) {
            return Ok(None);
        }
        meter.count(2 * fine.arc_count());
        meter.poll("coarse levels", 0, None)?;
        let nearest = cheapest_arcs(fine, is_terminal, &vec![W::Sum::ZERO; count]);
        let (mut numbers, mut nodes, mut supplies) = (vec![DROPPED; count], Vec::new(), Vec::new());
        // Of the terminals nearest to each node: their number, and the last one kept.
        let mut groups = vec![(0u32, 0u32); count];
        for (node, (&supply, &(_, arc))) in fine.supplies.iter().zip(&nearest).enumerate() {
            if arc != NO_ARC {
                let (seen, heir) = &mut groups[far_end(fine, arc, node)];
                *seen += 1;
                if *seen > RATE && *seen % RATE != 0 {
                    supplies[*heir as usize] += supply;
                    continue;
                }
                *heir = nodes.len() as u32;
            }
            numbers[node] = nodes.len() as u32;
            nodes.push(node as u32);
            supplies.push(supply);
        }
        // Terminals with no arc are all kept.
        if 4 * nodes.len() > 3 * count {
            return Ok(None);
        }
        let is_dropped = Vec::from_iter(numbers.iter().map(|&number| number == DROPPED));
        let kept = sweep::map(fine.arc_count(), &|arcs| {
            let is_kept = |&arc: &usize| {
                let (tail, head) = fine.ends(arc);
                !(is_dropped[tail] | is_dropped[head])
            };
            Vec::from_iter(arcs.filter(is_kept).map(|arc| arc as u32))
        });
        let arcs = kept.concat();
        let mut coarse = Coarse::part_of(fine, &arcs, &numbers);
        coarse.supplies = supplies;
        let sample = Self {
            is_terminal: nodes
                .iter()
                .map(|&node| is_terminal[node as usize])
                .collect(),
            nodes,
            arcs,
            is_dropped,
        };
        Ok(Some((sample, coarse)))
    }

    /// The sample's basis, with each dropped terminal on its best arc; and the prices that make it so.
    pub fn expand<W: Width>(
        &self,
        fine: &Instance<'_, W>,
        potentials: &[W::Sum],
        solved: &Draft<W>,
    ) -> (Sketch, Vec<W::Sum>) {
        let root = fine.node_count() as u32;
        let fine_node = |node: u32| self.nodes.get(node as usize).copied().unwrap_or(root);
        let fine_arc = |arc: u32| self.arcs.get(arc as usize).copied().unwrap_or(NO_ARC);
        let mut edges = Vec::with_capacity(self.nodes.len());
        let mut prices = vec![W::Sum::ZERO; fine.node_count()];
        for position in 0..self.nodes.len() {
            let (edge, _) = solved.edge(position);
            prices[fine_node(edge.node) as usize] = potentials[edge.node as usize];
            edges.push(Edge {
                node: fine_node(edge.node),
                parent: fine_node(edge.parent),
                arcs: edge.arcs.map(fine_arc),
            });
        }
        let full_arcs = solved.full_arcs().into_iter().map(fine_arc).collect();
        let edges = vec![edges, hang(fine, &self.is_dropped, &mut prices)];
        (Sketch { edges, full_arcs }, prices)
    }
}

/// Hangs each dropped terminal by its best arc, and gives it the price at which that arc costs nothing.
/// It has an arc, and all its neighbours are kept, as none of them is a terminal.
fn hang<W: Width>(fine: &Instance<'_, W>, is_dropped: &[bool], prices: &mut [W::Sum]) -> Vec<Edge> {
    let best = cheapest_arcs(fine, is_dropped, prices);
    let mut edges = Vec::with_capacity(best.len());
    for node in (0..best.len()).filter(|&node| is_dropped[node]) {
        let (reduced_cost, arc) = best[node];
        let is_source = fine.supplies[node] > W::Value::ZERO;
        prices[node] = if is_source {
            -reduced_cost
        } else {
            reduced_cost
        };
        edges.push(Edge {
            node: node as u32,
            parent: far_end(fine, arc, node) as u32,
            arcs: if is_source {
                [arc, NO_ARC]
            } else {
                [NO_ARC, arc]
            },
        });
    }
    edges
}
