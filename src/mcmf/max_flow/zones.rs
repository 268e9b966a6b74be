//! Shares a network's arcs out among runs of consecutive nodes, without sorting them.
//!
//! Most programs list their arcs node by node, in a few sweeps. Each batch of arcs then belongs to
//! one zone or two, so zones can be laid out and read back apart, in parallel and in the cache.

use std::ops::Range;

use crate::base::NodeId;
use crate::network::Network;

/// The arcs of a batch. A zone looks at up to this many in vain for each sweep.
pub(super) const BATCH: usize = 512;
/// The nodes of a zone, whose residual arcs fit a core's own cache.
const ZONE: usize = 1 << 13;

/// What is known of a run of arcs without another look.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub index: u32,
    /// The least and the greatest node that owns one.
    pub owners: [u32; 2],
    /// How many join two inner nodes and lead to the lower, and how many to the higher.
    pub inner: [u32; 2],
}

pub(super) struct Zone {
    pub nodes: Range<u32>,
    /// In order, those that may have arcs that its nodes own.
    pub batches: Vec<Batch>,
}

/// An arc belongs to its tail, unless that is a folded `source`.
#[inline(always)]
pub(super) fn owner(tail: NodeId, head: NodeId, source: NodeId) -> u32 {
    if tail == source { head.0 } else { tail.0 }
}

pub(super) fn batches(network: &Network, [source, sink]: [NodeId; 2]) -> Vec<Batch> {
    let is_inner = |node: NodeId| (node != source) & (node != sink);
    let ends = network.tails.chunks(BATCH).zip(network.heads.chunks(BATCH));
    let survey = |(index, (tails, heads)): (u32, (&[NodeId], &[NodeId]))| {
        // Node numbers fit 31 bits, and every processor can compare signed numbers in vectors.
        let (mut least, mut most, mut down, mut up) = (i32::MAX, 0, 0, 0);
        for (&tail, &head) in tails.iter().zip(heads) {
            let (owner, counts) = (
                owner(tail, head, source) as i32,
                is_inner(tail) & is_inner(head),
            );
            (least, most) = (least.min(owner), most.max(owner));
            down += u32::from(counts & ((head.0 as i32) < tail.0 as i32));
            up += u32::from(counts & (head.0 as i32 > tail.0 as i32));
        }
        Batch {
            index,
            owners: [least as u32, most as u32],
            inner: [down, up],
        }
    };
    (0..).zip(ends).map(survey).collect()
}

/// The zones of so many `nodes` in order; just one if they would look at most arcs more than twice.
pub(super) fn zones(nodes: usize, batches: Vec<Batch>) -> Vec<Zone> {
    let span = |batch: &Batch| batch.owners[0] as usize / ZONE..batch.owners[1] as usize / ZONE + 1;
    let looks: usize = batches.iter().map(|batch| span(batch).len()).sum();
    if nodes < 2 * ZONE || looks > 2 * batches.len() {
        let nodes = 0..nodes as u32;
        return vec![Zone { nodes, batches }];
    }
    let zone = |start: usize| Zone {
        nodes: start as u32..nodes.min(start + ZONE) as u32,
        batches: Vec::new(),
    };
    let mut zones: Vec<Zone> = (0..nodes).step_by(ZONE).map(zone).collect();
    for batch in &batches {
        for zone in &mut zones[span(batch)] {
            zone.batches.push(*batch);
        }
    }
    zones
}
