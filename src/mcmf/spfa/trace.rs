//! The same search, stopped after each path.
//!
//! Potentials stay at zero, so distances are true costs, and only the nearest demand is served.
//! That is the shortest path from a source before all supplies to a sink behind all demands, and
//! such paths never get shorter (Ahuja, Magnanti and Orlin, *Network Flows*, section 9.7).

use super::{NO_ARC, ShortestPaths};
use crate::base::{ArcId, Control, Error};
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::normalize::Normalized;
use crate::mcmf::width::{Integer, Width, at_width};
use crate::network::Network;

/// The arcs of a path, each with whether it is followed forwards; the amount; the unit cost.
type Path = (Vec<(ArcId, bool)>, i128, i128);
type Paths = Box<dyn Iterator<Item = Result<Path, Error>> + Send + Sync>;

struct Stepper<W: Width> {
    paths: ShortestPaths<W>,
    /// The arc and direction at each place of the residual network.
    arcs: Vec<(ArcId, bool)>,
    control: Control,
    augmentations: u64,
}

impl Network {
    /// The augmenting paths, until no demand is within reach. At the start each arc carries its
    /// lower bound and its share of `circulation`, which must leave no negative cycle.
    pub(crate) fn shortest_paths(
        &self,
        circulation: &[i128],
        control: &Control,
    ) -> Result<Paths, Error> {
        let problem = Normalized::new(self)?;
        Ok(at_width!(
            problem.bits,
            start(&problem, circulation, control)
        ))
    }
}

fn start<W: Width>(problem: &Normalized<'_>, circulation: &[i128], control: &Control) -> Paths {
    let instance = Instance::<W>::new(problem);
    let mut paths = ShortestPaths::new(&instance);
    let graph = &mut paths.graph;
    let mut arcs = vec![(ArcId(0), true); graph.arcs.len()];
    // Each node's places follow the network's order of arcs, without the self-loops.
    let mut next: Vec<usize> = (0..graph.node_count())
        .map(|node| graph.out(node).start)
        .collect();
    for (arc, &flow) in circulation.iter().enumerate() {
        let (tail, head) = instance.ends(arc);
        if tail != head {
            arcs[next[tail]] = (ArcId(arc as u32), true);
            arcs[next[head]] = (ArcId(arc as u32), false);
            graph.shift(next[tail], W::Value::narrow(flow));
            next[tail] += 1;
            next[head] += 1;
        }
    }
    let mut stepper = Stepper {
        paths,
        arcs,
        control: control.clone(),
        augmentations: 0,
    };
    Box::new(std::iter::from_fn(move || stepper.step().transpose()))
}

impl<W: Width> Stepper<W> {
    fn step(&mut self) -> Result<Option<Path>, Error> {
        let (paths, meter) = (&mut self.paths, &mut Meter::new(&self.control));
        // A search that ran out of time left its queue behind.
        paths.queue.clear();
        paths.queued.fill(false);
        paths.search(meter, self.augmentations)?;
        let nearest = (0..paths.graph.node_count())
            .filter(|&node| paths.graph.excess[node] < W::Sum::ZERO)
            .min_by_key(|&node| paths.distances[node]);
        let Some((sink, amount)) =
            nearest.and_then(|sink| Some((sink, paths.augment_to(sink, meter)?)))
        else {
            return Ok(None);
        };
        let (mut node, mut arcs) = (sink, Vec::new());
        while paths.arrivals[node] != NO_ARC {
            let place = paths.arrivals[node] as usize;
            arcs.push(self.arcs[place]);
            node = paths.graph.mate(place).head as usize;
        }
        arcs.reverse();
        self.augmentations += 1;
        Ok(Some((arcs, amount.wide(), paths.distances[sink].wide())))
    }
}
