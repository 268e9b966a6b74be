//! Finds the cycle that an entering arc closes, without depths or subtree sizes to maintain.

use super::tour::Tour;
use super::tree::{NOWHERE, Node};
use crate::mcmf::width::Integer;

/// The two sides of a cycle, each from an end of the entering arc up to just below the apex.
#[derive(Default)]
pub(super) struct Cycle {
    pub tail_side: Vec<u32>,
    pub head_side: Vec<u32>,
    /// No node has a higher mark.
    last_mark: u32,
}

impl Cycle {
    /// Climbs from both ends in step, until one climb meets the other's trail. A mark tells how
    /// far along its side the node is.
    ///
    /// Most pivots move no flow, because an edge close above the tail is closed downwards. The sides
    /// then stop short of the apex: the tail's at that edge, and the head's at once.
    #[inline(always)]
    pub fn trace<Value: Integer, Sum: Integer>(
        &mut self,
        nodes: &mut [Node<Value>],
        tour: &Tour<Sum>,
        (tail, head): (u32, u32),
    ) {
        if self.last_mark >= u32::MAX - nodes.len() as u32 - 1 {
            nodes.iter_mut().for_each(|node| node.mark = 0);
            self.last_mark = 0;
        }
        self.tail_side.clear();
        self.head_side.clear();
        let first_mark = self.last_mark + 1;
        let (mut from_tail, mut from_head) = (tail, head);
        for mark in first_mark.. {
            self.last_mark = mark;
            if let Some(node) = nodes.get_mut(from_tail as usize) {
                if node.mark >= first_mark {
                    return self.head_side.truncate((node.mark - first_mark) as usize);
                }
                node.mark = mark;
                self.tail_side.push(from_tail);
                let blocks = node.residual_down == Value::ZERO && node.parent != NOWHERE;
                if blocks && !tour.is_below(head, from_tail) {
                    return self.head_side.clear();
                }
                // With the head below it, this node is the apex or above.
                from_tail = if blocks { NOWHERE } else { node.parent };
            }
            if let Some(node) = nodes.get_mut(from_head as usize) {
                if node.mark >= first_mark {
                    return self.tail_side.truncate((node.mark - first_mark) as usize);
                }
                node.mark = mark;
                self.head_side.push(from_head);
                from_head = node.parent;
            }
        }
    }
}
