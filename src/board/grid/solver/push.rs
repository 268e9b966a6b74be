//! Push and relabel on the arcs of reduced cost 0, guided by the labels of the last search.

use std::collections::VecDeque;

use super::search::{Search, UNREACHED};
use super::{DRAIN, Direction, Level};

/// One relabelling is allowed for this many cells; after that a new search does more good.
const CELLS_PER_RELABEL: usize = 5;

struct Pusher<'a> {
    level: &'a mut Level,
    labels: &'a mut [u32],
    /// The nodes with an excess that may be able to move.
    active: VecDeque<u32>,
    /// How many of the linked cells the drain has tried. It is never relabelled, so once is enough.
    links_tried: usize,
}

/// Moves excess towards the deficits until all of it has arrived or is stuck.
#[inline]
pub(super) fn run(level: &mut Level, search: &mut Search) {
    // The farthest go first.
    let mut active = VecDeque::new();
    for &node in search.order().iter().rev() {
        if level.excess[node as usize] > 0 {
            active.push_back(node);
        }
    }
    let mut relabels_left = level.excess.len() / CELLS_PER_RELABEL;
    let mut pusher = Pusher {
        level,
        labels: &mut search.labels,
        active,
        links_tried: 0,
    };
    while let Some(node) = pusher.active.pop_front() {
        if node as usize == DRAIN {
            pusher.discharge_drain();
            continue;
        }
        match pusher.discharge(node as usize) {
            None => {}
            Some(UNREACHED) => pusher.labels[node as usize] = UNREACHED,
            Some(_) if relabels_left == 0 => {}
            Some(lowest) => {
                relabels_left -= 1;
                pusher.labels[node as usize] = lowest + 1;
                pusher.active.push_back(node);
            }
        }
    }
}

impl Pusher<'_> {
    /// Pushes to lower labels. If excess is left, gives the lowest label it could still go to.
    #[inline]
    fn discharge(&mut self, cell: usize) -> Option<u32> {
        let (label, mut lowest) = (self.labels[cell], UNREACHED);
        let has_link = !self.level.linked.is_empty() && self.level.links[cell].to_drain > 0;
        if has_link && self.level.rise(cell, DRAIN) == 0 {
            if self.labels[DRAIN] < label {
                let amount = self.level.excess[cell].min(self.level.links[cell].to_drain);
                self.level.drain(cell, amount);
                self.wake(DRAIN, amount);
            } else {
                lowest = self.labels[DRAIN];
            }
        }
        for direction in Direction::ALL {
            let excess = self.level.excess[cell];
            if excess == 0 {
                return None;
            }
            if !self.level.has_exit(cell, direction) {
                continue;
            }
            let next = self.level.layout.neighbour(cell, direction);
            // Uphill there is no limit; downhill, only flow that came this way can be sent back.
            let amount = match self.level.rise(cell, next) {
                1 => excess,
                _ => excess.min(-self.level.flows.leaving(cell, direction)),
            };
            if amount > 0 && self.labels[next] < label {
                self.level.send(cell, direction, amount);
                self.wake(next, amount);
            } else if amount > 0 {
                lowest = lowest.min(self.labels[next]);
            }
        }
        (self.level.excess[cell] > 0).then_some(lowest)
    }

    #[inline]
    fn discharge_drain(&mut self) {
        while let Some(&cell) = self.level.linked.get(self.links_tried) {
            let cell = cell as usize;
            if self.level.rise(DRAIN, cell) == 0 && self.labels[cell] < self.labels[DRAIN] {
                let amount = self.level.excess[DRAIN].min(self.level.links[cell].from_drain);
                self.level.drain(cell, -amount);
                self.wake(cell, amount);
                if self.level.excess[DRAIN] == 0 {
                    return;
                }
            }
            self.links_tried += 1;
        }
    }

    /// Queues `node` if the `amount` it has just received gave it an excess.
    #[inline]
    fn wake(&mut self, node: usize, amount: i32) {
        if (1..=amount).contains(&self.level.excess[node]) {
            self.active.push_back(node as u32);
        }
    }
}
