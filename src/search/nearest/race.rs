//! Branch and bound within a budget of moves, under several bounds at once.
//!
//! No bound is best on all boards, and a poor one can be a hundred times slower, so their searches
//! take turns and the first to finish decides. Turns are counted in nodes, never in time, so the
//! result does not depend on the threads.

use super::bound::{Node, Start};
use super::subset::Subsets;
use crate::base::{Control, Error, parallel};

/// The subtrees that the leading search works on in a turn. Each other search gets one.
const LEADER_SHARE: usize = 6;
/// About a millisecond of work.
const NODES_PER_SHARE: usize = 64;

pub(super) struct Race<'a> {
    pub(super) start: &'a Start,
    /// All solutions, once under each bound. The first leads: it won the last race.
    pub(super) roots: Vec<Node>,
    pub(super) nodes: u64,
}

/// A depth-first search, paused.
#[derive(Default)]
struct Subtree {
    /// The nodes yet to be searched, the next one last.
    stack: Vec<Node>,
    solution: Option<Vec<u32>>,
    nodes: u64,
}

impl Race<'_> {
    /// A solution within `budget` moves, if there is one.
    pub(super) fn run(
        &mut self,
        budget: u32,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Error> {
        let mut stacks: Vec<Vec<Node>> = self.roots.iter().map(|root| vec![root.clone()]).collect();
        loop {
            control.checkpoint("branches", self.nodes, None)?;
            let mut shares = Vec::new();
            for (search, stack) in stacks.iter_mut().enumerate() {
                let share = if search == 0 { LEADER_SHARE } else { 1 };
                let top = stack.drain(stack.len().saturating_sub(share)..);
                shares.extend(top.map(|node| (search, node)));
            }
            let subtrees = parallel::map(shares.len(), true, &|share| {
                Ok(explore(shares[share].1.clone(), self.start, budget))
            })?;
            for (&(search, _), subtree) in shares.iter().zip(subtrees) {
                if subtree.solution.is_some() {
                    return Ok(subtree.solution);
                }
                self.nodes += subtree.nodes;
                stacks[search].extend(subtree.stack);
            }
            if let Some(winner) = stacks.iter().position(Vec::is_empty) {
                self.roots.swap(0, winner);
                return Ok(None);
            }
        }
    }
}

fn explore(root: Node, start: &Start, budget: u32) -> Subtree {
    let mut subtree = Subtree::default();
    let mut subsets = Subsets::default();
    subtree.stack.push(root);
    for _ in 0..NODES_PER_SHARE {
        let Some(node) = subtree.stack.pop() else {
            break;
        };
        subtree.nodes += 1;
        if let Some(node) = node.tighten(start, budget, &mut subsets) {
            subtree.solution = node.solution();
            if subtree.solution.is_some() {
                break;
            }
            let branches = node.branches(start, &mut subsets);
            subtree.stack.extend(branches.into_iter().rev());
        }
    }
    subtree
}
