//! Chooses the entering arc.
//!
//! The candidates are scanned in turn, in blocks of the order of √m. The best of each small group
//! goes on a shortlist, which serves a few pivots.

use std::hint::select_unpredictable;

use fastrand::Rng;

use super::arcs::{Candidate, Way};
use super::layout::{Layout, Order};
use super::tree::Tree;
use crate::mcmf::width::{Integer, Width};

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
    order: Order,
    shuffler: Rng,
    layout: Layout,
    /// The group scanned last.
    cursor: usize,
    /// The place of the arc that entered last.
    entered: usize,
    shortlist: Vec<usize>,
    picks_left: u32,
    work: usize,
}

impl<W: Width> Candidates<W> {
    pub fn new(order: Order) -> Self {
        Self {
            priced: Vec::new(),
            details: Vec::new(),
            order,
            shuffler: Rng::with_seed(0),
            layout: Layout::default(),
            cursor: 0,
            entered: 0,
            shortlist: Vec::new(),
            picks_left: 0,
            work: 0,
        }
    }

    /// Must be called before [`pick`](Self::pick) whenever candidates have been added or dropped.
    pub fn restart(&mut self) {
        self.layout = Layout::new(self.priced.len(), self.order);
        self.shortlist.clear();
        self.cursor = 0;
    }

    /// Adds `candidate`, unless it has no room.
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
            self.priced.push(Priced { tail, head, cost });
            self.details.push((room, way));
            if self.order == Order::Shuffled {
                let last = self.priced.len() - 1;
                let place = self.shuffler.u32(..=last as u32) as usize;
                self.priced.swap(place, last);
                self.details.swap(place, last);
            }
        }
    }

    /// Drops the candidates that `keep` refuses, which must all be empty.
    pub fn retain(&mut self, keep: impl Fn(Candidate<W::Value>) -> bool) {
        let mut kept = 0;
        for place in 0..self.priced.len() {
            self.priced[kept] = self.priced[place];
            self.details[kept] = self.details[place];
            kept += usize::from(keep(self.get(place)));
        }
        self.priced.truncate(kept);
        self.details.truncate(kept);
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
        self.entered = place;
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

    /// Refills the shortlist from a block, or from as many groups as it takes to find an arc.
    fn scan(&mut self, tree: &Tree<W>) {
        self.shortlist.clear();
        for scanned in 0..self.layout.groups {
            if scanned == self.layout.block && self.order == Order::Local {
                self.look_nearby(tree);
            }
            if scanned >= self.layout.block && !self.shortlist.is_empty() {
                break;
            }
            self.cursor = self.layout.after(self.cursor);
            self.list_best(tree, self.cursor);
        }
    }

    /// Along a long path each pivot calls for just one more, close by, which a scan would take a
    /// whole round to find.
    fn look_nearby(&mut self, tree: &Tree<W>) {
        let centre = self.entered / self.layout.group_length;
        for distance in 0..self.layout.block {
            if !self.shortlist.is_empty() {
                return;
            }
            self.list_best(tree, centre + distance);
            if let Some(group) = centre.checked_sub(distance + 1) {
                self.list_best(tree, group);
            }
        }
    }

    /// Lists the best arc of a group, which may lie past the end.
    #[inline(always)]
    fn list_best(&mut self, tree: &Tree<W>, group: usize) {
        let (length, count) = (self.layout.group_length, self.priced.len());
        let places = count.min(group * length)..count.min((group + 1) * length);
        self.work += length;
        if let Some(best) = most_negative(tree, self.priced[places.clone()].iter()) {
            self.shortlist.push(places.start + best);
        }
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
