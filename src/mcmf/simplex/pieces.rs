//! Pivots in many pieces of a tree at once.
//!
//! A pivot changes only the edges of its cycle. So connected pieces of the tree that share no edge
//! are independent problems, each on the arcs with both ends in it. They fit the cache, their cycles
//! are short, and threads can share them. The cuts follow from the tree alone, so the result does not
//! depend on the number of threads.

use std::ops::Range;
use std::sync::OnceLock;

use super::arcs::{Candidate, OrientedArc};
use super::draft::{Branch, Draft, links};
use super::partition::{Partition, Piece};
use super::pivots::{Basis, Budget};
use super::selection::{self, ArcState};
use super::tour::Tour;
use super::tree::{Frame, Tree};
use crate::base::Error;
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// The last round's pieces hold at least one node in this many. Smaller ones leave many more pivots to
/// the whole tree, which has one thread.
const LAST_PIECES: usize = 4;
/// The pieces of each round are this many times as large as those before. With 6, the further rounds
/// cost a tenth more than they save.
const GROWTH: usize = 12;
/// Smaller pieces leave too many arcs out to pay for their making. Unit tests lower it, to have pieces.
const SMALLEST: usize = if cfg!(test) { 2 } else { 200 };
/// Prices leave one arc in doubt for this many nodes at first,
const NODES_A_DOUBT: usize = 8;
/// and this many times as many if those cannot take the artificial flow. Half or twice the first
/// number takes about as long; four times, a fifth longer.
const DOUBT_GROWTH: usize = 3;
/// Finding an arc's piece takes as long as this many steps of a plain pass.
const SORTING_EFFORT: usize = 4;

/// A piece after its pivots.
struct Improved<Value> {
    branches: Vec<Branch<Value>>,
    /// The arcs that were full before,
    emptied: Vec<u32>,
    /// and those that are now.
    filled: Vec<u32>,
    steps: u64,
}

impl<W: Width> Draft<W> {
    /// Pivots in small pieces, and then in larger ones.
    pub fn improve_in_pieces(
        &mut self,
        instance: &Instance<'_, W>,
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let largest = instance.node_count() / LAST_PIECES;
        let rounds = (largest / SMALLEST)
            .checked_ilog(GROWTH)
            .map_or(0, |more| more + 1);
        for round in (0..rounds).rev() {
            let size = largest / GROWTH.pow(round);
            let partition = Partition::new(&links(&self.branches), size as u32);
            let sort_arcs = |arcs: Range<usize>| {
                let mut lists = vec![Vec::new(); partition.pieces.len()];
                for arc in arcs {
                    if let Some(piece) = partition.piece_of(instance.ends(arc)) {
                        lists[piece].push(arc as u32);
                    }
                }
                lists
            };
            let arcs = instance.arc_count();
            let lanes = sweep::lanes(arcs, SORTING_EFFORT * arcs, &sort_arcs);
            self.solve_pieces(instance, &partition, &lanes, budget, meter)?;
        }
        Ok(())
    }

    /// Pivots on the arcs whose flows `prices` support least, in the one piece that their cycles
    /// need. It takes more of them while there is artificial flow, whose penalties would make nearly
    /// every arc look violated.
    pub fn improve_by_prices(
        &mut self,
        instance: &Instance<'_, W>,
        prices: &[W::Sum],
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let mut count = instance.node_count().div_ceil(NODES_A_DOUBT);
        while count < instance.arc_count()
            && meter.steps() <= budget.steps
            && self.has_artificial_flow()
        {
            self.mark_tree(ArcState::InPlay);
            let arcs = selection::doubtful(instance, &self.states, prices, count);
            self.mark_tree(ArcState::Empty);
            count = DOUBT_GROWTH * count.max(arcs.len());
            let mut is_needed = vec![false; instance.node_count() + 1];
            for &arc in &arcs {
                let (tail, head) = instance.ends(arc as usize);
                (is_needed[tail], is_needed[head]) = (true, true);
            }
            let partition = Partition::around(&links(&self.branches), is_needed);
            self.solve_pieces(
                instance,
                &partition,
                &[vec![arcs, Vec::new()]],
                budget,
                meter,
            )?;
        }
        Ok(())
    }

    /// Each of the `lanes` has a list of arcs for each piece.
    fn solve_pieces(
        &mut self,
        instance: &Instance<'_, W>,
        partition: &Partition,
        lanes: &[Vec<Vec<u32>>],
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (pieces, turns) = (&partition.pieces, partition.largest_first());
        meter.count(instance.arc_count() + instance.node_count());
        meter.poll("coarse levels", 0, None)?;
        let spare = budget.steps.saturating_sub(meter.steps());
        let steps = spare / pieces.len() as u64;
        let (budget, failure) = (Budget { steps, ..budget }, OnceLock::new());
        let results = sweep::in_turns(&turns, &|number| {
            if failure.get().is_some() {
                return None;
            }
            let arcs = Vec::from_iter(lanes.iter().map(|lists| &lists[number][..]));
            let (piece, meter) = ((partition, &pieces[number]), &mut meter.branch(number));
            let improved = self.improved(instance, piece, &arcs, budget, meter);
            improved.map_err(|error| failure.set(error)).ok()
        });
        if let Some(error) = failure.into_inner() {
            return Err(error);
        }
        self.branches.clear();
        for improved in results.into_iter().flatten() {
            self.branches.extend_from_slice(&improved.branches);
            for (arcs, state) in [
                (improved.emptied, ArcState::Empty),
                (improved.filled, ArcState::Full),
            ] {
                for arc in arcs {
                    self.states[arc as usize] = state;
                }
            }
            meter.count(improved.steps as usize);
        }
        Ok(())
    }

    /// Solves `piece`, whose `arcs` come in several lists.
    fn improved(
        &self,
        instance: &Instance<'_, W>,
        (partition, piece): (&Partition, &Piece),
        arcs: &[&[u32]],
        budget: Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Improved<W::Value>, Error> {
        let count: usize = arcs.iter().map(|arcs| arcs.len()).sum();
        if count == 0 {
            let members = piece.members.iter();
            return Ok(Improved {
                branches: members
                    .map(|&position| self.branches[position as usize])
                    .collect(),
                emptied: Vec::new(),
                filled: Vec::new(),
                steps: 0,
            });
        }
        let joint = piece.members.len() as u32;
        let mut names = Vec::with_capacity(piece.members.len() + 1);
        let mut branches = Vec::with_capacity(piece.members.len() + 1);
        // The joint hangs from a root of its own, by an edge that is on no cycle.
        branches.push(Branch {
            node: joint,
            parent: joint + 1,
            up: OrientedArc::ARTIFICIAL,
            flow: W::Value::ZERO,
        });
        for (node, &position) in (0..).zip(&piece.members) {
            let branch = self.branches[position as usize];
            let parent = partition.number(piece, branch.parent);
            names.push(branch.node);
            branches.push(Branch {
                node,
                parent,
                ..branch
            });
        }
        names.push(piece.joint);

        let (frame, tour) = (Frame::of(instance, &branches), Tour::new(&links(&branches)));
        let mut basis = Basis::new(Tree::on_tour(frame, tour));
        basis.candidates.reserve(count);
        let mut emptied = Vec::new();
        for &list in arcs {
            for arc in list.iter().map(|&arc| arc as usize) {
                let empty = Candidate::empty(instance, arc);
                let (tail, head) = (
                    partition.number(piece, empty.tail),
                    partition.number(piece, empty.head),
                );
                let empty = Candidate {
                    tail,
                    head,
                    ..empty
                };
                if self.states[arc] == ArcState::Full {
                    emptied.push(arc as u32);
                    basis.candidates.push(empty.reversed());
                } else if !basis.tree.contains(arc, (tail as usize, head as usize)) {
                    basis.candidates.push(empty);
                }
            }
        }
        basis.optimize(meter, budget)?;

        let mut branches = basis.tree.branches();
        branches.remove(0);
        for branch in &mut branches {
            (branch.node, branch.parent) =
                (names[branch.node as usize], names[branch.parent as usize]);
        }
        Ok(Improved {
            branches,
            emptied,
            filled: basis.candidates.full_arcs(),
            steps: meter.steps(),
        })
    }
}
