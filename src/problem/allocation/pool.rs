//! Lets rows reach the columns that they did not list, without an arc for each pair.
//!
//! A node of the pool stands for a run of columns, and passes flow on to any of them for nothing.
//! One has them all; the others have a power of two and lead to their halves, so any run takes two.
//! A row enters the runs between the columns that it must not reach this way: those that it may
//! not have, or lists at no less than the pool's cost. One that it lists for less needs no gap,
//! since no goal would prefer the pool.

use std::ops::Range;

use fastrand::Rng;
use foldhash::HashMap;

use super::Pooled;
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Adjacency;
use crate::network::{ArcSpec, Column, Network};
use crate::problem::Model;

#[derive(Default)]
pub(super) struct Pool {
    columns: Vec<NodeId>,
    first_node: usize,
    /// For each of the pool's nodes.
    runs: Vec<Run>,
    /// The arcs from rows into the pool, by row and then by run.
    pub(super) entries: Range<usize>,
}

struct Run {
    /// Places among the columns.
    columns: Range<usize>,
    exits: Range<usize>,
}

impl Pool {
    /// Adds the pool's nodes and arcs to `network`.
    pub(super) fn new(
        model: &Model,
        pooled: &Pooled,
        network: &mut Network,
    ) -> Result<Self, Error> {
        let (own, is_row) = (&model.network, model.is_row.as_deref().unwrap_or_default());
        let mut pool = Self {
            columns: own.nodes().filter(|node| !is_row[node.index()]).collect(),
            first_node: network.node_count(),
            ..Self::default()
        };
        let is_gap =
            |&arc: &ArcId| own.spec(arc).capacity == Some(0) || model.cost(arc) >= pooled.units;
        let gaps = own
            .arcs()
            .filter(is_gap)
            .map(|arc| (own.tail(arc).index(), pool.place(own.head(arc))));
        let gaps = Adjacency::new(own.node_count(), Vec::from_iter(gaps).iter().copied());
        let (count, mut known, mut entries) = (pool.columns.len(), HashMap::default(), Vec::new());
        for &row in &pooled.rows {
            let mut ends = gaps.of(row.index()).to_vec();
            ends.sort_unstable();
            let mut start = 0;
            for end in ends.into_iter().chain([count]) {
                if start < end {
                    let length = match end - start {
                        all if all == count => all,
                        some => 1 << some.ilog2(),
                    };
                    let second = (length < end - start).then_some(end - length);
                    for first in [start].into_iter().chain(second) {
                        entries.push((row, pool.node(first..first + length, &mut known, network)?));
                    }
                }
                start = end + 1;
            }
        }
        pool.entries = network.arc_count()..network.arc_count() + entries.len();
        for (row, run) in entries {
            network.add_arc(row, run, ArcSpec::new().capacity(1))?;
        }
        Ok(pool)
    }

    /// The node of a run. A lone column is its own.
    fn node(
        &mut self,
        columns: Range<usize>,
        known: &mut HashMap<Range<usize>, NodeId>,
        network: &mut Network,
    ) -> Result<NodeId, Error> {
        if columns.len() == 1 {
            return Ok(self.columns[columns.start]);
        } else if let Some(&node) = known.get(&columns) {
            return Ok(node);
        }
        let middle = columns.start + columns.len() / 2;
        let parts = match columns.len() == self.columns.len() {
            true => self.columns.clone(),
            false => vec![
                self.node(columns.start..middle, known, network)?,
                self.node(middle..columns.end, known, network)?,
            ],
        };
        let (node, first_exit) = (network.add_node(0), network.arc_count());
        for part in parts {
            network.add_arc(node, part, ArcSpec::new())?;
        }
        known.insert(columns.clone(), node);
        let exits = first_exit..network.arc_count();
        self.runs.push(Run { columns, exits });
        Ok(node)
    }

    fn place(&self, column: NodeId) -> usize {
        self.columns.partition_point(|&other| other < column)
    }

    fn run(&self, node: NodeId) -> Option<&Run> {
        self.runs.get(node.index().checked_sub(self.first_node)?)
    }

    pub(super) fn has(&self, node: NodeId) -> bool {
        self.run(node).is_some()
    }

    /// The arcs that lead from `row` through the pool to `column`, if any do.
    pub(super) fn route(
        &self,
        network: &Network,
        [row, column]: [NodeId; 2],
    ) -> Option<Vec<usize>> {
        let place = self.columns.binary_search(&column).ok()?;
        let span = |node: NodeId| match self.run(node) {
            Some(run) => run.columns.clone(),
            None => self.place(node)..self.place(node) + 1,
        };
        let rows = &network.tails[self.entries.clone()];
        let [first, last] =
            [row.0, row.0 + 1].map(|bound| rows.partition_point(|tail| tail.0 < bound));
        let (mut choices, mut route) = (
            self.entries.start + first..self.entries.start + last,
            Vec::new(),
        );
        loop {
            let heads = &network.heads[choices.clone()];
            let choice = heads.partition_point(|&head| span(head).end <= place);
            let head = *heads
                .get(choice)
                .filter(|&&head| span(head).contains(&place))?;
            route.push(choices.start + choice);
            match self.run(head) {
                Some(run) => choices = run.exits.clone(),
                None => return Some(route),
            }
        }
    }

    /// Splits the flow through the pool into pairs, by row. With a `seed`, rows take their turns by lot.
    pub(super) fn pairs(
        &self,
        network: &Network,
        flows: &Column,
        seed: Option<u64>,
    ) -> Vec<[NodeId; 2]> {
        let entries = Vec::from_iter(self.entries.clone().filter(|&arc| flows.get(arc) > 0));
        let mut turns = Vec::from_iter(0..entries.len());
        if let Some(seed) = seed {
            Rng::with_seed(!seed).shuffle(&mut turns);
        }
        // For each run, the exit in use and how many have taken it.
        let mut cursors = Vec::from_iter(self.runs.iter().map(|run| (run.exits.start, 0)));
        let ends = |&arc: &usize| [network.tails[arc], network.heads[arc]];
        let mut pairs = Vec::from_iter(entries.iter().map(ends));
        for turn in turns {
            let node = &mut pairs[turn][1];
            while self.has(*node) {
                let (exit, taken) = &mut cursors[node.index() - self.first_node];
                while *taken == flows.get(*exit) {
                    (*exit, *taken) = (*exit + 1, 0);
                }
                *taken += 1;
                *node = network.heads[*exit];
            }
        }
        pairs
    }
}
