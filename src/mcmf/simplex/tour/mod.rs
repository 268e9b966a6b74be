//! Node potentials, kept so that a whole subtree can move and shift in O(√n).
//!
//! Walking round the tree crosses each edge twice, down and up. In that tour a subtree is one
//! range, and hanging it from another of its nodes only rotates the range. The tour is a linked
//! list cut into chunks, and a potential is a node's own part plus its chunk's offset, so shifting
//! a range touches its chunks and not its nodes.
//!
//! Invariants, checked in debug builds:
//! - a chunk is a run of consecutive steps, and the chunk list follows the tour;
//! - a node is priced in the chunk of the step that leads up from it;
//! - the root's two steps are alone in chunk 0, so every walk meets a chunk's end.

#[cfg(debug_assertions)]
mod check;
mod chunks;

use std::hint::select_unpredictable;

use crate::mcmf::width::Integer;

/// One crossing of a tree edge. The crossing back is `step ^ 1`.
#[derive(Clone, Copy)]
struct Step {
    next: u32,
    previous: u32,
    chunk: u32,
    /// The node that this step leads up from; for a step down, the root, which is never priced.
    owner: u32,
}

#[derive(Clone, Copy)]
struct Chunk {
    next: u32,
    previous: u32,
    length: u32,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Price<Sum: Copy> {
    own: Sum,
    chunk: u32,
}

const ROOT_CHUNK: u32 = 0;

pub(super) struct Tour<Sum: Copy> {
    steps: Vec<Step>,
    /// The step that leads up from each node.
    ascents: Vec<u32>,
    prices: Vec<Price<Sum>>,
    offsets: Vec<Sum>,
    chunks: Vec<Chunk>,
    spare_chunks: Vec<u32>,
    /// Chunks are cut and merged up to this length, and take in no more once half as long again.
    chunk_length: u32,
    /// Steps and chunks visited since the last call of `take_work`.
    work: usize,
}

impl<Sum: Integer> Tour<Sum> {
    /// `links` has each node and its parent, from the top down; the root is the last node. The tour
    /// has no potentials until it is [priced](Self::price).
    pub fn new(links: &[(u32, u32)]) -> Self {
        let walk = walk_round(links);
        let (root, last) = (links.len() as u32, walk.len() - 1);
        // Steps are scattered and chunks are few, so in a large tour a step costs more to visit.
        let chunk_length = (root.isqrt() * 5 / 4).clamp(4, 128 + root.isqrt() / 4);
        let descent = Step {
            next: walk[1],
            previous: walk[last],
            chunk: ROOT_CHUNK,
            owner: root,
        };
        let mut steps = vec![descent; walk.len()];
        (steps[last].previous, steps[last].next) = (walk[last - 1], walk[0]);
        let count = (2 * root).div_ceil(chunk_length);
        let mut chunks = vec![Chunk {
            next: count.min(1),
            previous: count,
            length: 2,
        }];
        let mut neighbours = walk.windows(3);
        for chunk in 1..=count {
            let length = chunk_length.min(neighbours.len() as u32);
            for three in neighbours.by_ref().take(length as usize) {
                steps[three[1] as usize] = Step {
                    next: three[2],
                    previous: three[0],
                    chunk,
                    owner: select_unpredictable(three[1] & 1 == 1, three[1] / 2, root),
                };
            }
            chunks.push(Chunk {
                next: (chunk + 1) % (count + 1),
                previous: chunk - 1,
                length,
            });
        }
        let price = |pair: &[Step]| Price {
            own: Sum::ZERO,
            chunk: pair[1].chunk,
        };
        Self {
            ascents: (0..root + 1).map(|node| 2 * node + 1).collect(),
            prices: steps.chunks_exact(2).map(price).collect(),
            steps,
            offsets: vec![Sum::ZERO; chunks.len()],
            chunks,
            spare_chunks: Vec::new(),
            chunk_length,
            work: walk.len(),
        }
    }

    /// Gives a new tour its potentials.
    pub fn price(&mut self, potentials: &[Sum]) {
        for (price, &potential) in self.prices.iter_mut().zip(potentials) {
            price.own = potential;
        }
    }

    #[inline(always)]
    pub fn potential(&self, node: u32) -> Sum {
        let price = self.prices[node as usize];
        price.own.plus(self.offsets[price.chunk as usize])
    }

    /// Those of the first `count` nodes.
    pub fn potentials(&self, count: usize) -> Vec<Sum> {
        (0..count as u32).map(|node| self.potential(node)).collect()
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    #[inline(always)]
    fn step(&self, step: u32) -> Step {
        self.steps[step as usize]
    }

    /// Whether `node` is `top` or below it.
    pub fn is_below(&self, node: u32, top: u32) -> bool {
        let (sought, last) = (self.ascents[node as usize], self.ascents[top as usize]);
        let first = last ^ 1;
        let [sought_chunk, first_chunk, last_chunk] =
            [sought, first, last].map(|step| self.step(step).chunk);
        if sought_chunk == first_chunk || sought_chunk == last_chunk {
            let (mut step, end) = if sought_chunk == first_chunk {
                (first, last)
            } else {
                (last, first)
            };
            while step != sought && step != end && self.step(step).chunk == sought_chunk {
                let Step { next, previous, .. } = self.step(step);
                step = if end == last { next } else { previous };
            }
            return step == sought;
        }
        let mut chunk = first_chunk;
        while chunk != last_chunk && chunk != sought_chunk {
            chunk = self.chunks[chunk as usize].next;
        }
        chunk == sought_chunk
    }

    /// Cuts off the subtree of the last node of `stem`, a path upwards, and hangs it from `parent`
    /// by the first. Its potentials grow by `shift`.
    pub fn regraft(&mut self, stem: &[u32], parent: u32, shift: Sum) {
        let up = self.ascents[stem[stem.len() - 1] as usize];
        let down = up ^ 1;
        self.move_range(down, up, self.ascents[parent as usize], shift);
        if stem.len() == 1 {
            return;
        }
        let turn = self.ascents[stem[0] as usize];
        self.move_range(
            turn,
            self.step(up).previous,
            self.step(down).next,
            Sum::ZERO,
        );

        // Each edge of the stem now leads up from its other end.
        let root = self.ascents.len() as u32 - 1;
        let mut ascent = up;
        for &node in stem {
            let (potential, chunk) = (self.potential(node), self.step(ascent).chunk);
            self.prices[node as usize] = Price {
                own: potential.minus(self.offsets[chunk as usize]),
                chunk,
            };
            self.steps[ascent as usize].owner = node;
            self.steps[ascent as usize ^ 1].owner = root;
            ascent = std::mem::replace(&mut self.ascents[node as usize], ascent) ^ 1;
        }
        self.work += stem.len();
    }

    /// Moves the steps from `first` to `last` to just before `position`, which is not among them.
    fn move_range(&mut self, first: u32, last: u32, position: u32, shift: Sum) {
        let (before, after) = (self.step(first).previous, self.step(last).next);
        let (from, to) = (self.step(first).chunk, self.step(position).chunk);
        let within_one_chunk = from == self.step(last).chunk;
        let has_space = from == to || self.chunks[to as usize].length <= self.chunk_length * 3 / 2;
        if within_one_chunk && has_space {
            if from != to || shift != Sum::ZERO {
                self.relabel(first, last, to, shift);
            }
            self.splice(first, last, position);
            return;
        }
        for step in [first, after, position] {
            self.split_before(step);
        }
        let [first_chunk, last_chunk, place_chunk] =
            [first, last, position].map(|step| self.step(step).chunk);
        if shift != Sum::ZERO {
            let mut chunk = first_chunk;
            loop {
                self.offsets[chunk as usize] = self.offsets[chunk as usize].plus(shift);
                self.work += 1;
                if chunk == last_chunk {
                    break;
                }
                chunk = self.chunks[chunk as usize].next;
            }
        }
        self.link_chunks(self.step(before).chunk, self.step(after).chunk);
        self.link_chunks(self.chunks[place_chunk as usize].previous, first_chunk);
        self.link_chunks(last_chunk, place_chunk);
        self.splice(first, last, position);
        for step in [after, first, position] {
            self.merge_before(step);
        }
        if (self.chunks.len() - self.spare_chunks.len()) * self.chunk_length as usize
            > 4 * self.steps.len() + 64
        {
            self.recut();
        }
    }

    #[inline(always)]
    fn splice(&mut self, first: u32, last: u32, position: u32) {
        self.link_steps(self.step(first).previous, self.step(last).next);
        self.link_steps(self.step(position).previous, first);
        self.link_steps(last, position);
    }

    #[inline(always)]
    fn link_steps(&mut self, left: u32, right: u32) {
        self.steps[left as usize].next = right;
        self.steps[right as usize].previous = left;
    }
}

/// The steps in order: 2i comes down to node i, and 2i + 1 goes back up from it. Their positions follow
/// from the sizes of subtrees, so that no read waits for the one before, as a walker's would.
fn walk_round(links: &[(u32, u32)]) -> Vec<u32> {
    let root = links.len();
    // The steps below each node; once the node is placed, the position for its next child.
    let mut spans = vec![0u32; root + 1];
    for &(node, parent) in links.iter().rev() {
        spans[parent as usize] += spans[node as usize] + 2;
    }
    let mut walk = vec![2 * root as u32 + 1; 2 * spans.len()];
    (walk[0], spans[root]) = (2 * root as u32, 1);
    for &(node, parent) in links {
        let descent = spans[parent as usize];
        let ascent = descent + 1 + std::mem::replace(&mut spans[node as usize], descent + 1);
        spans[parent as usize] = ascent + 1;
        (walk[descent as usize], walk[ascent as usize]) = (2 * node, 2 * node + 1);
    }
    walk
}
