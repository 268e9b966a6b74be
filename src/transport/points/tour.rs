//! Node potentials, kept so that a whole subtree can move and shift in O(√n) amortised.
//!
//! A walk round the tree visits each node twice, so a subtree is one range of the walk, and
//! hanging it from another of its nodes rotates the range (Tarjan, "Dynamic trees as search trees
//! via Euler tours", 1997). The walk is stored as an editor's piece table: an array that stays as
//! it was laid out, and a linked list of pieces of it. A potential is the node's own part plus
//! the offset of the piece that holds its ascent. Pivots only cut and relink pieces; when there
//! are too many, the array is laid out afresh.
//!
//! With the linked tour of `mcmf::simplex` in its stead, squared distances in the plane take 8% longer
//! at 4,096 points a side, and over 25% longer at 30,000.

use crate::transport::fixed::Fixed;

/// Visit 2i comes down to node i, and visit 2i + 1 goes back up from it.
pub(super) type Visit = u32;

#[derive(Clone, Copy)]
struct Piece {
    start: u32,
    end: u32,
    next: u16,
    previous: u16,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Price<const WORDS: usize> {
    own: Fixed<WORDS>,
    /// The pieces of the node's descent and ascent.
    holders: [u16; 2],
}

pub(super) struct Tour<const WORDS: usize> {
    visits: Vec<Visit>,
    spare: Vec<Visit>,
    /// For each visit, its position in `visits`.
    positions: Vec<u32>,
    prices: Vec<Price<WORDS>>,
    /// The list is a ring. The root's descent stays first in `visits`.
    pieces: Vec<Piece>,
    offsets: Vec<Fixed<WORDS>>,
    /// The pieces shifted since the last layout. Once they outnumber the visits, another pays.
    wear: usize,
}

impl<const WORDS: usize> Tour<WORDS> {
    pub fn new(visits: Vec<Visit>, potentials: Vec<Fixed<WORDS>>) -> Self {
        let mut tour = Self {
            spare: Vec::new(),
            positions: vec![0; visits.len()],
            prices: potentials
                .into_iter()
                .map(|own| Price {
                    own,
                    holders: [0; 2],
                })
                .collect(),
            pieces: Vec::new(),
            offsets: Vec::new(),
            wear: 0,
            visits,
        };
        tour.cut_evenly();
        tour
    }

    #[inline]
    pub fn potential(&self, node: u32) -> Fixed<WORDS> {
        let Price { own, holders } = self.prices[node as usize];
        own + self.offsets[usize::from(holders[1])]
    }

    #[inline]
    fn holder(&self, visit: Visit) -> u16 {
        self.prices[visit as usize / 2].holders[visit as usize % 2]
    }

    #[inline]
    fn piece(&mut self, piece: u16) -> &mut Piece {
        &mut self.pieces[usize::from(piece)]
    }

    /// Whether `node` is `top` or below it.
    pub fn is_below(&self, node: u32, top: u32) -> bool {
        let visits = [2 * top, 2 * node, 2 * top + 1];
        let [mut piece, sought, last] = visits.map(|visit| self.holder(visit));
        let [start, position, end] = visits.map(|visit| self.positions[visit as usize]);
        if piece == sought && position < start {
            return false;
        }
        while piece != sought && piece != last {
            piece = self.pieces[usize::from(piece)].next;
        }
        piece == sought && (piece != last || position < end)
    }

    /// Cuts off the subtree of the last node of `stem`, a path upwards, and hangs it from `parent`
    /// by the first. Its potentials grow by `shift`.
    pub fn regraft(&mut self, stem: &[u32], parent: u32, shift: Fixed<WORDS>) {
        let (down, up) = (2 * stem[stem.len() - 1], 2 * stem[stem.len() - 1] + 1);
        self.cut(2 * parent + 1, 0);
        self.cut(down, 0);
        self.cut(up, 1);
        let (first, last) = (self.holder(down), self.holder(up));
        let (mut piece, end) = (first, self.piece(last).next);
        let (offsets, pieces, mut wear) = (&mut self.offsets[..], &self.pieces[..], self.wear);
        while piece != end {
            let offset = &mut offsets[usize::from(piece)];
            *offset = *offset + shift;
            piece = pieces[usize::from(piece)].next;
            wear += 1;
        }
        self.wear = wear;
        self.splice(first, last, self.holder(2 * parent + 1));
        if stem.len() > 1 {
            let turn = 2 * stem[0] + 1;
            self.cut(down, 1);
            self.cut(turn, 0);
            self.cut(up, 0);
            let last = self.piece(self.holder(up)).previous;
            let inside = self.piece(self.holder(down)).next;
            self.splice(self.holder(turn), last, inside);
            self.reverse(stem);
        }
        if self.wear > self.visits.len() || self.pieces.len() > usize::from(u16::MAX) - 6 {
            self.lay_out();
        }
    }

    /// Hands each edge of the stem to its other end, and the top one to the first node.
    fn reverse(&mut self, stem: &[u32]) {
        let top = 2 * stem[stem.len() - 1] as usize;
        let spot = |tour: &Self, visit: usize| (tour.positions[visit], tour.holder(visit as Visit));
        let mut handed = [spot(self, top), spot(self, top + 1)];
        for &node in stem {
            let (potential, down) = (self.potential(node), 2 * node as usize);
            let next = [spot(self, down + 1), spot(self, down)];
            for (visit, position) in [(down, handed[0].0), (down + 1, handed[1].0)] {
                self.visits[position as usize] = visit as Visit;
                self.positions[visit] = position;
            }
            let own = potential - self.offsets[usize::from(handed[1].1)];
            self.prices[node as usize] = Price {
                own,
                holders: [handed[0].1, handed[1].1],
            };
            handed = next;
        }
    }

    /// Makes a piece end just before `visit`, or just after it if `after` is 1.
    fn cut(&mut self, visit: Visit, after: u32) {
        let (old, position) = (self.holder(visit), self.positions[visit as usize] + after);
        let whole = *self.piece(old);
        if position == whole.start || position == whole.end {
            return;
        }
        let new = self.pieces.len() as u16;
        // The shorter part is relabelled.
        let part = if position - whole.start < whole.end - position {
            self.piece(old).start = position;
            Piece {
                end: position,
                next: old,
                ..whole
            }
        } else {
            self.piece(old).end = position;
            Piece {
                start: position,
                previous: old,
                ..whole
            }
        };
        self.pieces.push(part);
        self.offsets.push(self.offsets[usize::from(old)]);
        self.piece(part.previous).next = new;
        self.piece(part.next).previous = new;
        let prices = &mut self.prices[..];
        for &visit in &self.visits[part.start as usize..part.end as usize] {
            prices[visit as usize / 2].holders[visit as usize % 2] = new;
        }
    }

    /// Moves the pieces from `first` to `last` to just before `position`, which is not among them.
    #[inline]
    fn splice(&mut self, first: u16, last: u16, position: u16) {
        let (before, after) = (self.piece(first).previous, self.piece(last).next);
        self.link(before, after);
        let before = self.piece(position).previous;
        self.link(before, first);
        self.link(last, position);
    }

    #[inline]
    fn link(&mut self, left: u16, right: u16) {
        self.piece(left).next = right;
        self.piece(right).previous = left;
    }

    /// Writes the walk out in order, and folds the offsets into the nodes' own parts.
    fn lay_out(&mut self) {
        for node in 0..self.prices.len() {
            self.prices[node].own = self.potential(node as u32);
        }
        self.spare.clear();
        let mut piece = self.holder(self.visits[0]);
        while self.spare.len() < self.visits.len() {
            let Piece {
                start, end, next, ..
            } = *self.piece(piece);
            self.spare
                .extend_from_slice(&self.visits[start as usize..end as usize]);
            piece = next;
        }
        std::mem::swap(&mut self.visits, &mut self.spare);
        self.cut_evenly();
    }

    fn cut_evenly(&mut self) {
        // The square root balances the work of a cut with that of a shift.
        let length = self.visits.len().isqrt() + 1;
        let count = self.visits.len().div_ceil(length);
        self.pieces.clear();
        for (piece, run) in self.visits.chunks(length).enumerate() {
            let start = (piece * length) as u32;
            for (position, &visit) in (start..).zip(run) {
                self.positions[visit as usize] = position;
                self.prices[visit as usize / 2].holders[visit as usize % 2] = piece as u16;
            }
            self.pieces.push(Piece {
                start,
                end: start + run.len() as u32,
                next: ((piece + 1) % count) as u16,
                previous: ((piece + count - 1) % count) as u16,
            });
        }
        self.offsets.clear();
        self.offsets.resize(count, Fixed::ZERO);
        self.wear = 0;
    }
}
