//! Chooses the entering arc.
//!
//! The candidates are scanned in turn, in blocks of the order of √m. The best of each small group
//! goes on a shortlist, which serves a few pivots.

use std::hint::select_unpredictable;

use fastrand::Rng;

use super::arcs::{Candidate, OrientedArc};
use super::tree::Tree;
use crate::mcmf::width::{Integer, Width};

/// The pivots that one shortlist serves.
const PICKS: u32 = 4;
/// A block has this many times √m candidates, which balances pricing against pivoting.
const BLOCK_FACTOR: usize = 2;
/// It has about this many groups, and so the shortlist as many arcs,
const GROUPS: usize = 16;
/// unless a group would be shorter than this, and its best arc a poor one.
const SHORTEST_GROUP: usize = 8;

/// The part of a candidate that pricing reads.
#[derive(Clone, Copy)]
struct Priced<Value> {
    tail: u32,
    head: u32,
    cost: Value,
}

/// Every arc in play that is not in the tree.
pub(super) struct Candidates<W: Width> {
    priced: Vec<Priced<W::Value>>,
    details: Vec<(W::Value, OrientedArc)>,
    /// Puts candidates at seeded random positions, so that the order of the input hardly matters.
    shuffler: Rng,
    group_length: usize,
    /// The groups that a scan takes at least.
    block: usize,
    /// The group scanned last.
    cursor: usize,
    shortlist: Vec<usize>,
    picks_left: u32,
    work: usize,
}

impl<W: Width> Candidates<W> {
    pub fn new() -> Self {
        Self {
            priced: Vec::new(),
            details: Vec::new(),
            shuffler: Rng::with_seed(0),
            group_length: SHORTEST_GROUP,
            block: 1,
            cursor: 0,
            shortlist: Vec::new(),
            picks_left: 0,
            work: 0,
        }
    }

    /// Must be called before [`pick`](Self::pick) whenever candidates have been added or dropped.
    pub fn restart(&mut self) {
        let block_length = self.priced.len().isqrt() * BLOCK_FACTOR;
        self.group_length = (block_length / GROUPS).max(SHORTEST_GROUP);
        self.block = block_length.div_ceil(self.group_length).max(1);
        self.shortlist.clear();
        self.cursor = 0;
    }

    pub fn reserve(&mut self, more: usize) {
        self.priced.reserve(more);
        self.details.reserve(more);
    }

    /// Adds `candidate` at the end.
    #[inline]
    pub fn push(&mut self, candidate: Candidate<W::Value>) {
        let Candidate {
            tail, head, cost, ..
        } = candidate;
        self.priced.push(Priced { tail, head, cost });
        self.details.push((candidate.residual, candidate.oriented));
    }

    /// Adds `candidate` at a random position, unless it is closed.
    pub fn add(&mut self, candidate: Candidate<W::Value>) {
        if candidate.residual > W::Value::ZERO {
            self.push(candidate);
            let last = self.priced.len() - 1;
            let position = self.shuffler.u32(..=last as u32) as usize;
            self.priced.swap(position, last);
            self.details.swap(position, last);
        }
    }

    /// Drops the candidates that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(Candidate<W::Value>) -> bool) {
        let mut kept = 0;
        for position in 0..self.priced.len() {
            self.priced[kept] = self.priced[position];
            self.details[kept] = self.details[position];
            kept += usize::from(keep(self.get(position)));
        }
        self.priced.truncate(kept);
        self.details.truncate(kept);
    }

    pub fn get(&self, position: usize) -> Candidate<W::Value> {
        let (Priced { tail, head, cost }, (residual, oriented)) =
            (self.priced[position], self.details[position]);
        Candidate {
            tail,
            head,
            cost,
            residual,
            oriented,
        }
    }

    /// Puts the arc that left the tree in the position of the one that entered. With none, the position
    /// holds a free self-loop, which never enters.
    pub fn replace(&mut self, position: usize, left: Option<Candidate<W::Value>>) {
        let zero = W::Value::ZERO;
        let vacant = Candidate {
            tail: 0,
            head: 0,
            cost: zero,
            residual: zero,
            oriented: OrientedArc::forward(0),
        };
        let Candidate {
            tail,
            head,
            cost,
            residual,
            oriented,
        } = left.unwrap_or(vacant);
        self.priced[position] = Priced { tail, head, cost };
        self.details[position] = (residual, oriented);
    }

    /// Adds what the full ones carry. An arc that comes twice carries the sum.
    pub fn add_flows(&self, flows: &mut [W::Value]) {
        for &(flow, oriented) in &self.details {
            if !oriented.is_forward() {
                flows[oriented.arc()] += flow;
            }
        }
    }

    /// Those that carry flow.
    pub fn full_arcs(&self) -> Vec<u32> {
        let full = self
            .details
            .iter()
            .filter(|(_, oriented)| !oriented.is_forward());
        full.map(|(_, oriented)| oriented.arc() as u32).collect()
    }

    /// The arcs priced since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The position of an arc of negative reduced cost, or `None` if there is none.
    pub fn pick(&mut self, tree: &Tree<W>) -> Option<usize> {
        if self.picks_left > 0
            && let Some(position) = self.best_listed(tree)
        {
            self.picks_left -= 1;
            return Some(position);
        }
        self.scan(tree);
        self.picks_left = PICKS - 1;
        self.best_listed(tree)
    }

    fn best_listed(&mut self, tree: &Tree<W>) -> Option<usize> {
        self.work += self.shortlist.len();
        let best = most_negative(
            tree,
            self.shortlist
                .iter()
                .map(|&position| &self.priced[position]),
        )?;
        Some(self.shortlist.swap_remove(best))
    }

    /// Refills the shortlist from a block, or from as many groups as it takes to find an arc.
    fn scan(&mut self, tree: &Tree<W>) {
        self.shortlist.clear();
        let groups = self.priced.len().div_ceil(self.group_length);
        for scanned in 0..groups {
            if scanned >= self.block && !self.shortlist.is_empty() {
                break;
            }
            self.cursor = if self.cursor + 1 < groups {
                self.cursor + 1
            } else {
                0
            };
            self.list_best(tree, self.cursor);
        }
    }

    /// Lists the best arc of a group.
    #[inline(always)]
    fn list_best(&mut self, tree: &Tree<W>, group: usize) {
        let (length, count) = (self.group_length, self.priced.len());
        let positions = group * length..count.min((group + 1) * length);
        self.work += length;
        if let Some(best) = most_negative(tree, self.priced[positions.clone()].iter()) {
            self.shortlist.push(positions.start + best);
        }
    }
}

/// The position of the most negative reduced cost among `arcs`, found without branching on them.
#[inline(always)]
fn most_negative<'a, W: Width>(
    tree: &Tree<W>,
    arcs: impl Iterator<Item = &'a Priced<W::Value>>,
) -> Option<usize> {
    let (mut least, mut best) = (W::Sum::ZERO, 0);
    for (position, arc) in arcs.enumerate() {
        let reduced_cost = tree.reduced_cost(arc.tail, arc.head, arc.cost);
        best = select_unpredictable(reduced_cost < least, position, best);
        least = least.min(reduced_cost);
    }
    (least < W::Sum::ZERO).then_some(best)
}
