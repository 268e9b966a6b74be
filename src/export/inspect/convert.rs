//! The network of any problem as a DIMACS file, for another solver to check.

use std::io::{self, Write};
use std::sync::Arc;

use crate::base::{ArcId, Error, Exact, Setting, message, printable};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Column, Network};
use crate::problem::{Aim, InspectError, Inspector, Names, Problem, Reduction, Side, Whole};
use crate::solve::{FlowOutcome, Terminals, cheapest};

/// GLPK reads numbers as doubles, which hold every whole number up to this. LEMON reads 64 bits.
const LARGEST: i128 = 1 << 53;

/// Whether the capacity is none, or too large to write. A ceiling then stands for it.
fn is_vast(network: &Network, arc: ArcId) -> bool {
    (network.spec(arc).capacity).is_none_or(|capacity| capacity > LARGEST)
}

/// A reduction with its amount settled, in a form that DIMACS can state.
struct Export<'a> {
    problem: &'a Problem,
    reduction: &'a Reduction<'a>,
    network: Arc<Network>,
    /// The source and the sink, if it is a plain max flow.
    max_flow: Option<Terminals>,
    /// The cost of a last arc, which returns the flow from the sink to the source.
    return_cost: Option<Whole>,
    /// Whether that is the only cost.
    is_free: bool,
    remarks: Vec<String>,
}

impl Inspector<'_> {
    /// Writes the network, unsolved, as `p min`, or as `p max` for a plain max flow. The file's own
    /// nodes and arcs come first, in their order. Numbers are scaled to whole ones, and comments
    /// give the scale, the names and whatever was added.
    ///
    /// `p min` cannot ask for the largest or the most gainful amount, so that is found first and
    /// written as a supply.
    ///
    /// # Errors
    /// If other solvers would misread the file: it needs a number beyond 2⁵³, or no finite
    /// capacity can stand for an unlimited one. Also if finding that amount fails, a board has n above 4,096, or `out` fails.
    pub fn write_dimacs(&self, mut out: impl Write) -> Result<(), InspectError> {
        self.dimacs(&mut out)
    }

    fn dimacs(&self, out: &mut dyn Write) -> Result<(), InspectError> {
        let problem = self.problem()?;
        let reduction = Reduction::new(&problem.model)?;
        let mut export = Export {
            problem: &problem,
            reduction: &reduction,
            network: Arc::clone(&reduction.network),
            max_flow: None,
            return_cost: None,
            is_free: false,
            remarks: Vec::new(),
        };
        if let Some(ends) = reduction.terminals() {
            export.settle_amount(ends, &self.options)?;
        }
        let ceiling = export.ceiling(&self.options)?;
        export.write(ceiling, out)
    }
}

impl Export<'_> {
    fn settle_amount(&mut self, ends: Terminals, options: &Options) -> Result<(), Error> {
        let (problem, network) = (self.problem, &self.network);
        let is_bare =
            (network.supplies.iter().chain(network.lowers.iter())).all(|fixed| fixed == 0);
        let amount = match &problem.model.aim {
            Aim::MaxFlow if ends.limit.is_none() && is_bare => {
                self.max_flow = Some(ends);
                return Ok(());
            }
            Aim::MaxFlow => None,
            Aim::BreakEven(_) => (problem.solve(options)?.optimum())
                .map(|optimum| optimum.amount.small().ok_or(Error::Overflow))
                .transpose()?,
            _ => match ends.max_flow(network, options)? {
                FlowOutcome::Optimal(flow) => Some(flow.value),
                _ => None,
            },
        };
        let [source, sink] = [ends.source, ends.sink].map(|end| end.index() + 1);
        if let Some(amount) = amount {
            let shown = problem.amount(amount);
            self.remarks.push(format!(
                "the best amount to send, {shown}, is a supply at node {source} and a demand at node {sink}"
            ));
            return ends.send(Arc::make_mut(&mut self.network), amount);
        }
        let spec = ArcSpec {
            capacity: ends.limit,
            ..ArcSpec::new()
        };
        Arc::make_mut(&mut self.network).add_arc(ends.sink, ends.source, spec)?;
        self.remarks.push(format!(
            "the last arc returns the flow from node {sink} to node {source}, at a gain for each unit"
        ));
        (self.return_cost, self.is_free) = match &problem.model.aim {
            Aim::BreakEven(threshold) => (Some(-threshold.clone()), false),
            _ => (Some((-1).into()), true),
        };
        Ok(())
    }

    fn cost(&self, arc: ArcId) -> Whole {
        match &self.return_cost {
            Some(cost) if arc.index() + 1 == self.network.arc_count() => cost.clone(),
            _ if self.is_free => Whole::ZERO,
            _ => self.reduction.cost(arc),
        }
    }

    /// Room that some optimum leaves unfilled on every unlimited arc, since readers know no common
    /// spelling of "unlimited".
    fn ceiling(&self, options: &Options) -> Result<Whole, Error> {
        let network = &self.network;
        let vast = Vec::from_iter(network.arcs().filter(|&arc| is_vast(network, arc)));
        let gains = |arc: ArcId| self.cost(arc) < Whole::ZERO;
        // Only a cycle of such arcs, or such a path to the sink, can take any amount.
        if self.max_flow.is_some() || vast.iter().copied().any(gains) {
            let mut ways = Network::new();
            network.nodes().for_each(|_| _ = ways.add_node(0));
            for &arc in &vast {
                ways.add_arc(network.tail(arc), network.head(arc), ArcSpec::new())?;
            }
            if let Some(ends) = self.max_flow {
                ways.add_arc(ends.sink, ends.source, ArcSpec::new())?;
            }
            let cost = |way: ArcId| {
                vast.get(way.index())
                    .map_or((-1).into(), |&arc| self.cost(arc))
            };
            if cheapest(&ways, &cost, None, options)?.is_none() {
                return Err(Error::invalid(
                    "flow can gain without end along arcs with no capacity up to 2^53, which other solvers cannot read from DIMACS; give one of them a capacity",
                ));
            }
        }
        // Paths carry the supplies and lower bounds, and each gainful cycle has a limited arc.
        let sizes = |column: &Column| {
            column
                .iter()
                .map(|size| Whole::from(size) * size.signum())
                .sum::<Whole>()
        };
        let supplies = network.supplies.iter().filter(|&supply| supply > 0);
        let mut ceiling = supplies.sum::<Whole>() + sizes(&network.lowers) + 1;
        if self.max_flow.is_some() || network.arcs().any(gains) {
            let limited = network.arcs().filter(|&arc| !is_vast(network, arc));
            ceiling = ceiling
                + limited
                    .map(|arc| network.rooms.get(arc.index()))
                    .sum::<Whole>();
        }
        Ok(ceiling)
    }

    fn write(&self, ceiling: Whole, mut out: &mut dyn Write) -> Result<(), InspectError> {
        let (problem, network) = (self.problem, &self.network);
        // A break-even price adds places that the arcs' own costs do not need.
        let divides = |places: &u32| {
            let is_multiple =
                |arc| Some(self.cost(arc).small()? % 10i128.checked_pow(*places)? == 0);
            network.arcs().all(|arc| is_multiple(arc) == Some(true))
        };
        let spare = (1..=problem.scale.costs).take_while(divides).count() as u32;
        let places = if self.is_free {
            0
        } else {
            problem.scale.costs - spare
        };
        let numbers = |arc: ArcId| {
            let spec = network.spec(arc);
            let capacity = spec.capacity.filter(|_| !is_vast(network, arc));
            let capacity = capacity.or_else(|| (ceiling.clone() + spec.lower).small());
            [
                Some(spec.lower),
                capacity,
                Exact::decimal(self.cost(arc), spare).to_i128(),
            ]
        };
        let mut all = network
            .arcs()
            .flat_map(numbers)
            .chain(network.supplies.iter().map(Some));
        if !all.all(|number| number.is_some_and(|number| (-LARGEST..=LARGEST).contains(&number))) {
            let cause = message!(
                "as whole numbers, the problem needs one beyond 2^53, which other solvers misread; round with {}, or use a larger unit",
                Setting::DECIMALS
            );
            return Err(Error::invalid(cause).into());
        }
        self.write_comments(places, &mut out)?;
        let kind = if self.max_flow.is_some() {
            "max"
        } else {
            "min"
        };
        writeln!(
            out,
            "p {kind} {} {}",
            network.node_count(),
            network.arc_count()
        )?;
        if let Some(ends) = self.max_flow {
            writeln!(
                out,
                "n {} s\nn {} t",
                ends.source.index() + 1,
                ends.sink.index() + 1
            )?;
        }
        for (node, supply) in (1..)
            .zip(network.supplies.iter())
            .filter(|node| node.1 != 0)
        {
            writeln!(out, "n {node} {supply}")?;
        }
        for arc in network.arcs() {
            let [lower, capacity, cost] = numbers(arc).map(Option::unwrap_or_default);
            write!(
                out,
                "a {} {} ",
                network.tail(arc).index() + 1,
                network.head(arc).index() + 1
            )?;
            match self.max_flow {
                Some(_) => writeln!(out, "{capacity}")?,
                None => writeln!(out, "{lower} {capacity} {cost}")?,
            }
        }
        Ok(())
    }

    fn write_comments(&self, cost_places: u32, out: &mut impl Write) -> io::Result<()> {
        let (problem, reduction) = (self.problem, self.reduction);
        let [amounts, costs] = problem.scale.divisors.unwrap_or([1; 2]);
        for (what, factor, places) in [
            ("amounts", amounts, problem.scale.amounts),
            ("costs", costs, cost_places),
        ] {
            if places > 0 || factor > 1 {
                writeln!(
                    out,
                    "c {what} are multiplied by {factor}{}",
                    "0".repeat(places as usize)
                )?;
            }
        }
        if problem.question.maximize {
            writeln!(
                out,
                "c costs are negated, so the least total is minus the greatest"
            )?;
        }
        self.remarks
            .iter()
            .try_for_each(|remark| writeln!(out, "c {remark}"))?;
        let (own, name) = (problem.model.network.node_count(), |node| {
            printable(problem.names.name(node))
        });
        let named = if let Names::Numbers = *problem.names {
            own
        } else {
            0
        };
        for node in self.network.nodes().skip(named) {
            let meaning = match reduction.owner(node) {
                Some(owner) if owner == node => name(owner),
                Some(owner) => format!("(the way out of {})", name(owner)),
                None if reduction.hubs[Side::Sender as usize] == Some(node) => {
                    "(all supplies)".into()
                }
                None => "(all demands)".into(),
            };
            writeln!(out, "c node {} {meaning}", node.index() + 1)?;
        }
        Ok(())
    }
}
