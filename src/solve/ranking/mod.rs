//! The whole-number flows of a network in order of cost (Murty, 1968).
//!
//! Each flow found stands for a part of all flows, of which it is the cheapest. The rest of that
//! part splits by the first of its *branches* along which a flow differs, and the cheapest flow of
//! each piece is one shortest cycle away.
//!
//! Searches stop at a *horizon* on the cost above the optimum, and see only the few arcs that could
//! change within it. When every flow within it has been listed, it doubles.

mod assignments;
mod detours;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use assignments::BestAssignments;
pub(crate) use detours::Detours;
use detours::lower;

use super::Leg;
use crate::base::{ArcId, Control, Error, NodeId, Whole};
use crate::mcmf::Meter;

pub(crate) struct Ranking {
    detours: Detours,
    /// By leg. Every cycle of the residual graph has such a leg.
    is_branch: Vec<bool>,
    /// The optimum comes first.
    listed: Vec<Listed>,
    tasks: BinaryHeap<Reverse<Task>>,
    horizon: Whole,
    /// The horizon before this one. All flows within it are listed.
    passed: Option<Whole>,
    /// No flow beyond the horizon costs less; `None` if there is none.
    beyond: Option<Whole>,
    /// The residual capacities that differ from the optimum's, with what each was before.
    changed_residuals: Vec<(usize, i64)>,
    lifted: Vec<NodeId>,
}

/// A flow, as what sets it apart from the one whose part it split.
#[derive(Default)]
struct Listed {
    /// That flow, and the index of the branch among its own.
    origin: Option<(usize, usize)>,
    /// The cost above the optimum.
    extra: Whole,
    /// It starts with that branch.
    cycle: Vec<Leg>,
    lifts: Vec<(NodeId, Whole)>,
    branches: Vec<Leg>,
}

/// Of equal costs, a flow that is found comes before a search for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    /// For a search, a lower bound.
    extra: Whole,
    /// Whether the branches from here on are yet to be searched. If not, this one has been.
    is_search: bool,
    flow: usize,
    branch: usize,
}

impl Ranking {
    /// Every cycle that a change of flow can make must have one of `branches`.
    pub(crate) fn new(mut detours: Detours, mut branches: Vec<Leg>) -> Self {
        let mut is_branch = vec![false; detours.residuals.len()];
        branches
            .iter()
            .for_each(|&leg| is_branch[leg.index()] = true);
        branches.retain(|&leg| detours.residuals[leg.index()] > 0);
        let mut ranking = Self {
            beyond: detours.keep_within(Some(&Whole::ZERO)),
            detours,
            is_branch,
            listed: vec![Listed {
                branches,
                ..Listed::default()
            }],
            tasks: BinaryHeap::new(),
            horizon: Whole::ZERO,
            passed: None,
            changed_residuals: Vec::new(),
            lifted: Vec::new(),
        };
        ranking.plan(Whole::ZERO, true, 0, 0);
        ranking
    }

    /// The next flow, as the legs along which to send a unit from the optimum, which is not listed
    /// itself. After an error it can go on.
    pub(crate) fn next(&mut self, control: &Control) -> Result<Option<Vec<Leg>>, Error> {
        let meter = &mut Meter::new(control);
        loop {
            meter.poll("answers", self.listed.len() as u64, None)?;
            match self.tasks.pop() {
                Some(Reverse(task)) if task.is_search => self.search(task, meter),
                Some(Reverse(task)) => return Ok(Some(self.list(task))),
                None if self.widen() => meter.count(self.is_branch.len()),
                None => return Ok(None),
            }
        }
    }

    fn plan(&mut self, extra: Whole, is_search: bool, flow: usize, branch: usize) {
        self.tasks.push(Reverse(Task {
            extra,
            is_search,
            flow,
            branch,
        }));
    }

    /// Whether there is anything beyond the horizon.
    fn widen(&mut self) -> bool {
        let Some(nearest) = self.beyond.take() else {
            return false;
        };
        let wider = nearest.clone().max(self.horizon.clone() * 2);
        self.passed = Some(std::mem::replace(&mut self.horizon, wider));
        self.restore(0);
        self.beyond = self.detours.keep_within(Some(&self.horizon));
        (0..self.listed.len()).for_each(|flow| self.plan(nearest.clone(), true, flow, 0));
        true
    }

    /// Searches branch after branch, until one has a flow that none can beat.
    fn search(&mut self, task: Task, meter: &mut Meter<'_>) {
        /// The steps after which the caller gets to look at the clock.
        const STINT: u64 = 1 << 20;
        let (flow, pause) = (task.flow, meter.steps() + STINT);
        self.restore(flow);
        self.close(flow, 0..task.branch);
        for branch in task.branch..self.listed[flow].branches.len() {
            let extra = self.cheapest_by(flow, branch, meter);
            let extra = extra.filter(|extra| Some(extra) > self.passed.as_ref());
            let is_unbeaten = extra.as_ref() == Some(&task.extra);
            if let Some(extra) = extra {
                self.plan(extra, false, flow, branch);
            }
            if is_unbeaten || meter.steps() > pause {
                return self.plan(task.extra, true, flow, branch + 1);
            }
            self.close(flow, branch..branch + 1);
        }
    }

    /// The least extra cost of changing the present `flow` along one of its branches, if that is
    /// within the horizon.
    fn cheapest_by(&mut self, flow: usize, branch: usize, meter: &mut Meter<'_>) -> Option<Whole> {
        let (listed, detours) = (&self.listed[flow], &mut self.detours);
        let leg = listed.branches[branch];
        let spent = listed.extra.clone() + detours.cost(leg);
        if spent > self.horizon {
            lower(&mut self.beyond, &spent);
            return None;
        }
        let ([start, end], budget) = (detours.ends(leg), self.horizon.clone() - spent.clone());
        let turned_down = detours.search(end, &[start], Some(leg.arc), Some(&budget));
        meter.count(detours.reached().len());
        match (detours.distance(start), turned_down) {
            (Some(distance), _) => return Some(spent + distance.clone()),
            (None, Some(distance)) => lower(&mut self.beyond, &(spent + distance)),
            (None, None) => {}
        }
        None
    }

    fn list(&mut self, task: Task) -> Vec<Leg> {
        let (flow, branch) = (task.flow, task.branch);
        self.restore(flow);
        self.close(flow, 0..branch);
        self.cheapest_by(flow, branch, &mut Meter::new(&Control::new()));
        let (detours, siblings) = (&self.detours, &self.listed[flow].branches[branch..]);
        let start = detours.ends(siblings[0])[0];
        let mut cycle = detours.path(start).expect("this search succeeded before");
        cycle.insert(0, siblings[0]);
        // Nodes nearer than the end of the path sink by the difference, which leaves the path free.
        let length = detours.distance(start).cloned().unwrap_or_default();
        let lift = |node: NodeId| {
            let lift = detours.distance(node)?.clone() - length.clone();
            (lift < Whole::ZERO).then_some((node, lift))
        };
        let opened = cycle.iter().map(|leg| leg.reversed());
        let opened = opened
            .filter(|&leg| self.is_branch[leg.index()] && detours.residuals[leg.index()] == 0);
        let mut branches = Vec::from_iter(siblings.iter().copied().chain(opened));
        let lifts = detours.reached().filter_map(lift).collect();
        let newest = self.listed.len();
        self.listed.push(Listed {
            origin: Some((flow, branch)),
            extra: task.extra.clone(),
            cycle,
            lifts,
            branches: Vec::new(),
        });
        self.apply(newest);
        branches.retain(|&leg| self.detours.residuals[leg.index()] > 0);
        self.listed[newest].branches = branches;
        self.plan(task.extra, true, newest, 0);
        let lineage = self.lineage(newest).into_iter();
        lineage
            .flat_map(|flow| self.listed[flow].cycle.clone())
            .collect()
    }

    /// The flows from the optimum to `flow`.
    fn lineage(&self, flow: usize) -> Vec<usize> {
        let before = |&flow: &usize| Some(self.listed[flow].origin?.0);
        let mut lineage = Vec::from_iter(std::iter::successors(Some(flow), before));
        lineage.reverse();
        lineage
    }

    /// Makes the residual graph that of `flow`, within its part.
    fn restore(&mut self, flow: usize) {
        while let Some((leg, residual)) = self.changed_residuals.pop() {
            self.detours.residuals[leg] = residual;
        }
        for node in self.lifted.drain(..) {
            self.detours.lifts[node.index()] = Whole::ZERO;
        }
        for flow in self.lineage(flow) {
            if let Some((origin, branch)) = self.listed[flow].origin {
                self.close(origin, 0..branch);
                self.apply(flow);
            }
        }
    }

    fn close(&mut self, flow: usize, branches: std::ops::Range<usize>) {
        for branch in branches {
            self.set_residual(self.listed[flow].branches[branch], 0);
        }
    }

    /// Sends a unit round the cycle of `flow`. It may not come back along the first leg.
    fn apply(&mut self, flow: usize) {
        for index in 0..self.listed[flow].cycle.len() {
            let leg = self.listed[flow].cycle[index];
            let [ahead, back] =
                [leg, leg.reversed()].map(|leg| self.detours.residuals[leg.index()]);
            self.set_residual(leg, ahead - 1);
            self.set_residual(leg.reversed(), if index == 0 { 0 } else { back + 1 });
        }
        for (node, lift) in &self.listed[flow].lifts {
            let total = &mut self.detours.lifts[node.index()];
            *total = total.clone() + lift.clone();
            self.lifted.push(*node);
        }
    }

    fn set_residual(&mut self, leg: Leg, residual: i64) {
        let before = std::mem::replace(&mut self.detours.residuals[leg.index()], residual);
        self.changed_residuals.push((leg.index(), before));
    }
}

/// The legs that take a unit off the first `count` arcs.
pub(crate) fn backward_legs(count: usize) -> Vec<Leg> {
    Vec::from_iter((0..count as u32).map(|arc| Leg::forward(ArcId(arc)).reversed()))
}
