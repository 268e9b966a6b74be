//! Chooses the entering arc.
//!
//! The candidates are scanned in turn, a block at a time. The best of each small group goes on a
//! shortlist, which serves a few pivots. They are kept in a seeded random order, so that a block
//! meets nodes from all over and the order of the input hardly matters.

use std::hint::select_unpredictable;

use fastrand::Rng;

use super::arcs::{Candidate, Way};
use super::tree::Tree;
use crate::mcmf::width::{Integer, Width};

/// A block is this many quarters of the square root of the number of candidates.
const BLOCK_QUARTERS: usize = 4;
/// The groups in a block.
const GROUPS: usize = 16;
/// The pivots that one shortlist serves.
const PICKS: u32 = 4;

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
    details: Vec<(W::Value, Way)>,
    /// Where the next scan starts.
    cursor: usize,
    shortlist: Vec<usize>,
    picks_left: u32,
    order: Rng,
    work: usize,
}

impl<W: Width> Candidates<W> {
    pub fn new() -> Self {
        Self {
            priced: Vec::new(),
            details: Vec::new(),
            cursor: 0,
            shortlist: Vec::new(),
            picks_left: 0,
            order: Rng::with_seed(0),
            work: 0,
        }
    }

    /// Adds `candidate` at a random place, unless it has no room.
    pub fn add(
        &mut self,
        Candidate {
            tail,
            head,
            cost,
            room,
            way,
        }: Candidate<W::Value>,
    ) {
        if room > W::Value::ZERO {
            let last = self.priced.len();
            let place = self.order.u32(..=last as u32) as usize;
            self.priced.push(Priced { tail, head, cost });
            self.details.push((room, way));
            self.priced.swap(place, last);
            self.details.swap(place, last);
        }
    }

    pub fn get(&self, place: usize) -> Candidate<W::Value> {
        let (Priced { tail, head, cost }, (room, way)) = (self.priced[place], self.details[place]);
        Candidate {
            tail,
            head,
            cost,
            room,
            way,
        }
    }

    /// Puts the arc that left the tree in the place of the one that entered. With none, the place
    /// holds a free self-loop, which never enters.
    pub fn replace(&mut self, place: usize, left: Option<Candidate<W::Value>>) {
        let zero = W::Value::ZERO;
        let vacant = Candidate {
            tail: 0,
            head: 0,
            cost: zero,
            room: zero,
            way: Way::along(0),
        };
        let Candidate {
            tail,
            head,
            cost,
            room,
            way,
        } = left.unwrap_or(vacant);
        self.priced[place] = Priced { tail, head, cost };
        self.details[place] = (room, way);
    }

    /// The flow on each full arc.
    pub fn flows(&self) -> impl Iterator<Item = (usize, W::Value)> {
        self.details
            .iter()
            .filter(|(_, way)| !way.is_along())
            .map(|&(room, way)| (way.arc(), room))
    }

    /// The arcs priced since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// The place of an arc of negative reduced cost, or `None` if there is none.
    pub fn pick(&mut self, tree: &Tree<W>) -> Option<usize> {
        if self.picks_left > 0
            && let Some(place) = self.best_listed(tree)
        {
            self.picks_left -= 1;
            return Some(place);
        }
        self.scan(tree);
        self.picks_left = PICKS - 1;
        self.best_listed(tree)
    }

    fn best_listed(&mut self, tree: &Tree<W>) -> Option<usize> {
        self.work += self.shortlist.len();
        let best = most_negative(
            tree,
            self.shortlist.iter().map(|&place| &self.priced[place]),
        )?;
        Some(self.shortlist.swap_remove(best))
    }

    /// Refills the shortlist from a block, or from as many as it takes to find an arc.
    fn scan(&mut self, tree: &Tree<W>) {
        let count = self.priced.len();
        let block = count.isqrt() * BLOCK_QUARTERS / 4;
        let group = (block / GROUPS).max(8);
        self.shortlist.clear();
        let mut scanned = 0;
        while scanned < count && (scanned < block || self.shortlist.is_empty()) {
            let end = count.min(self.cursor + group);
            if let Some(best) = most_negative(tree, self.priced[self.cursor..end].iter()) {
                self.shortlist.push(self.cursor + best);
            }
            scanned += end - self.cursor;
            self.cursor = if end == count { 0 } else { end };
        }
        self.work += scanned;
    }
}

/// The place of the most negative reduced cost among `arcs`, found without branching on them.
#[inline(always)]
fn most_negative<'a, W: Width>(
    tree: &Tree<W>,
    arcs: impl Iterator<Item = &'a Priced<W::Value>>,
) -> Option<usize> {
    let (mut least, mut best) = (W::Sum::ZERO, 0);
    for (place, arc) in arcs.enumerate() {
        let reduced_cost = tree.reduced_cost(arc.tail, arc.head, arc.cost);
        best = select_unpredictable(reduced_cost < least, place, best);
        least = least.min(reduced_cost);
    }
    (least < W::Sum::ZERO).then_some(best)
}
