//! Grows a strongly feasible tree from the arcs whose reduced cost is 0.

use std::collections::VecDeque;

use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::simplex::arcs::OrientedArc;

/// An open arc by which `child` could hang from `parent`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    child: u32,
    parent: u32,
    oriented: OrientedArc,
    is_open_both_ways: bool,
}

impl Link {
    /// Adds a link for each direction in which `arc` is open.
    pub fn add(
        links: &mut Vec<Self>,
        arc: usize,
        (tail, head): (usize, usize),
        is_open: [bool; 2],
    ) {
        let link = |child: usize, parent: usize, oriented| Self {
            child: child as u32,
            parent: parent as u32,
            oriented,
            is_open_both_ways: is_open == [true; 2],
        };
        if is_open[0] {
            links.push(link(tail, head, OrientedArc::forward(arc)));
        }
        if is_open[1] {
            links.push(link(head, tail, OrientedArc::forward(arc).reversed()));
        }
    }
}

/// The arc above each of `count` nodes, in linear time. It is artificial at the top of each tree.
pub(super) fn span(count: usize, links: &[Link]) -> Vec<OrientedArc> {
    let below = Adjacency::new(count, links.iter().map(|link| (link.parent as usize, link)));
    let mut arcs_up = vec![OrientedArc::ARTIFICIAL; count];
    let mut is_joined = vec![false; count];
    let mut offers: VecDeque<&Link> = VecDeque::new();
    for seed in 0..count {
        let mut fresh = (!is_joined[seed]).then_some(seed);
        loop {
            if let Some(node) = fresh.take() {
                is_joined[node] = true;
                for &link in below.of(node) {
                    // An arc that is open both ways belongs in the tree, so it goes first.
                    match link.is_open_both_ways {
                        true => offers.push_front(link),
                        false => offers.push_back(link),
                    }
                }
            }
            let Some(link) = offers.pop_front() else {
                break;
            };
            // An earlier tree joins whole, which leaves few whatever the order of the seeds.
            let child = link.child as usize;
            if child != seed && arcs_up[child] == OrientedArc::ARTIFICIAL {
                fresh = (!is_joined[child]).then_some(child);
                arcs_up[child] = link.oriented;
            }
        }
    }
    arcs_up
}
