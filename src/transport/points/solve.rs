//! Solves an instance exactly, in the narrowest integers that can.
//!
//! Costs are rounded down to a unit. If the optimal plan uses only distances that the unit
//! measures exactly, it is optimal for the true distances too, since no other is any shorter than
//! measured. If not, the simplex goes on from the same basis with more words, and a finer unit.

use num_bigint::BigInt;

use super::instance::{Instance, Move};
use super::levels::{Simplex, Start, descend};
use super::metric::Quantizer;
use super::pivots::Work;
use super::pricing::{Side, highest_prices};
use super::sites::{Dealer, Sites};
use super::tree::{Level, Tree};
use crate::base::{Control, Error, order};
use crate::transport::fixed::{FINEST, Fixed, with_words};
use crate::transport::powers::magnitude;

/// The first quantizer measures the usual distance between neighbours to at least this many bits.
/// With fewer, as beside a far outlier, the coarse levels would say little about the plan.
const NEIGHBOUR_BITS: i32 = 10;
/// Once a round adds no more than one arc for this many nodes, the rest is left to a finer quantizer,
/// if one is needed: that must price all pairs anyway.
const NEARLY_SETTLED: usize = 500;

/// A plan, and the prices that prove it.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// In order, and none is empty.
    pub moves: Vec<Move>,
    /// Those of the sources and those of the targets, in units of 2^`exponent`.
    pub prices: [Vec<BigInt>; 2],
    pub exponent: i32,
}

pub(super) fn solve(instance: &Instance, control: &Control) -> Result<Proof, Error> {
    let work = &mut Work::new(control);
    let sites = |side: usize| Sites::new(&instance.sides[side], &|| work.checkpoint());
    let sites = [sites(0)?, sites(1)?];
    if sites[0].weighted.len() == 0 {
        return Err(Error::invalid("every weight is 0"));
    }
    // Arcs are kept by source, so the larger side plays the sources.
    let is_turned = sites[0].weighted.len() < sites[1].weighted.len();
    let solver = Solver {
        instance,
        sites: turned(sites.each_ref(), is_turned),
        is_turned,
    };
    let (mut unit, mut start) = (solver.first_unit(), None);
    loop {
        match with_words!(instance.top - unit, WORDS => solver.attempt::<WORDS>(start, work)?) {
            Attempt::Exact(proof) => return Ok(proof),
            Attempt::Rounded { needed, basis } => (unit, start) = (needed, Some(basis)),
        }
    }
}

fn turned<T>([first, second]: [T; 2], is_turned: bool) -> [T; 2] {
    if is_turned {
        [second, first]
    } else {
        [first, second]
    }
}

enum Attempt {
    Exact(Proof),
    Rounded { needed: i32, basis: Start },
}

struct Solver<'a> {
    instance: &'a Instance,
    /// The engine's sources and targets, which are the caller's targets and sources if turned.
    sites: [&'a Sites; 2],
    is_turned: bool,
}

impl Solver<'_> {
    fn level(&self) -> Level<'_> {
        Level {
            sources: &self.sites[0].weighted,
            targets: &self.sites[1].weighted,
        }
    }

    fn first_unit(&self) -> i32 {
        let gap = self.level().sources.usual_gap(self.instance.metric);
        if gap > 0.0 {
            magnitude(gap) - NEIGHBOUR_BITS
        } else {
            self.instance.top
        }
    }

    fn attempt<const WORDS: usize>(
        &self,
        start: Option<Start>,
        work: &mut Work<'_>,
    ) -> Result<Attempt, Error> {
        let (level, metric) = (self.level(), self.instance.metric);
        let quantizer = Quantizer::<WORDS> {
            metric,
            unit: FINEST.max(self.instance.top - 64 * WORDS as i32),
        };
        let start = match start {
            Some(start) => start,
            None => descend(level, metric, &mut |start, coarse| {
                Simplex::improve_start(start, coarse, quantizer, work)
            })?,
        };
        let mut simplex = Simplex::new(start, level, quantizer, work)?;
        let moves = loop {
            let added = simplex.improve(level, quantizer, work)?;
            if added > level.nodes() / NEARLY_SETTLED {
                continue;
            }
            let tree = simplex.tree();
            let flows = tree.flows_up(level);
            let needed = self.exact_unit(&tree, &flows);
            if needed < quantizer.unit {
                return Ok(Attempt::Rounded {
                    needed,
                    basis: simplex.start(),
                });
            } else if added == 0 {
                break self.moves(&tree, &flows);
            }
        };
        Ok(Attempt::Exact(Proof {
            moves,
            prices: turned(self.prices(&simplex, quantizer, work)?, self.is_turned),
            exponent: quantizer.unit - self.instance.scale,
        }))
    }

    /// The coarsest unit that measures the edges in use exactly.
    fn exact_unit(&self, tree: &Tree, flows: &[i64]) -> i32 {
        let (level, metric) = (self.level(), self.instance.metric);
        let used = tree.edges().filter(|&(node, _)| flows[node as usize] != 0);
        let distances =
            used.map(|(node, parent)| metric.distance(level.point(node), level.point(parent)));
        self.instance.exact_unit(distances)
    }

    /// The flow on `tree`, dealt out to the caller's points.
    fn moves(&self, tree: &Tree, flows: &[i64]) -> Vec<Move> {
        let (level, sides) = (
            self.level(),
            turned(self.instance.sides.each_ref(), self.is_turned),
        );
        let [mut sources, mut targets] =
            [0, 1].map(|side| Dealer::new(self.sites[side], sides[side]));
        let mut moves = Vec::with_capacity(level.nodes());
        for (node, parent) in tree.edges() {
            let mut flow = flows[node as usize].abs();
            while flow > 0 {
                let (source, supply) = sources.next(node.min(parent) as usize);
                let (target, demand) =
                    targets.next(node.max(parent) as usize - level.sources.len());
                let mass = flow.min(*supply).min(*demand);
                (flow, *supply, *demand) = (flow - mass, *supply - mass, *demand - mass);
                let [source, target] = turned([source, target], self.is_turned);
                moves.push(Move {
                    source,
                    target,
                    mass: mass as u64,
                });
            }
        }
        order::sort_by_key(&mut moves, |step| order::pair_key(step.source, step.target));
        moves
    }

    /// A price for each of the caller's points.
    fn prices<const WORDS: usize>(
        &self,
        simplex: &Simplex<WORDS>,
        quantizer: Quantizer<WORDS>,
        work: &Work<'_>,
    ) -> Result<[Vec<BigInt>; 2], Error> {
        let level = self.level();
        let (prices, partners) = (simplex.prices(level), simplex.partners(level));
        let [sources, targets] = level.sides(&prices, &partners);
        let checkpoint = &|| work.checkpoint();
        let cloud = &self.sites[0].weightless;
        let (first, partners) = highest_prices(cloud, &[targets], quantizer, checkpoint)?;
        let weightless = Side {
            cloud,
            prices: &first,
            partners: &partners,
            opposite: level.targets,
        };
        let (second, _) = highest_prices(
            &self.sites[1].weightless,
            &[sources, weightless],
            quantizer,
            checkpoint,
        )?;

        let spread = |side: usize, weighted: &[Fixed<WORDS>], weightless: &[Fixed<WORDS>]| {
            self.sites[side].spread(&|site| match site.checked_sub(weighted.len()) {
                None => weighted[site].to_big(),
                Some(site) => weightless[site].to_big(),
            })
        };
        Ok([
            spread(0, sources.prices, &first),
            spread(1, targets.prices, &second),
        ])
    }
}
