//! Works out the figures of sensitivity from proven flows, with none of the code that made them.
//!
//! Every aim becomes a circulation: where the amount is open, one more arc returns it from the sink
//! and earns a price for each unit. One more unit of anything is then worth what the cycles that it
//! opens cost, and a cost may move until a cycle through its arc costs nothing.

use super::residual::{Residual, Tree};
use crate::base::{ArcId, Exact, NodeId, Whole};
use crate::problem::{Aim, ArcRole, BREAK_EVEN_MARGIN, Optimum, Problem, Reduction, Side};
use crate::schema::{Number, SavedInsight, SavedMargin};

/// What one more unit adds to the objective, and to the amount.
type Effect = [Exact; 2];

struct Checker<'a> {
    problem: &'a Problem,
    reduction: &'a Reduction<'a>,
    graph: Residual,
    /// The amount that the file writes as 1.
    unit: i128,
}

/// The figures for `arcs` and, unless those are a choice, for the nodes. `None` if a flow or the
/// unit is beyond 128 bits.
pub(super) fn figures(
    problem: &Problem,
    optimum: &Optimum,
    chosen: Option<&[ArcId]>,
) -> Option<SavedInsight> {
    let model = &problem.model;
    let reduction = Reduction::new(model).ok()?;
    let arcs: Vec<ArcId> = chosen.map_or_else(|| model.network.arcs().collect(), <[_]>::to_vec);
    let size = |arc| reduction.cost(arc).max(-reduction.cost(arc));
    // The price of a unit for solving again, and the price up to which the flows stay optimal.
    let (price, stated_price) = match &model.aim {
        Aim::BreakEven(threshold) => (
            threshold.clone(),
            Some(threshold.clone() + BREAK_EVEN_MARGIN),
        ),
        // More than any path costs, so that the amount comes first.
        _ => (reduction.network.arcs().map(size).sum::<Whole>() + 1, None),
    };
    let mut checker = Checker::new(problem, &reduction, optimum, Some(price))?;
    let effects: Vec<Effect> = arcs
        .iter()
        .map(|&arc| checker.widen(&checker.ways(arc)))
        .collect();
    let margins = match chosen.is_none() && !model.is_one_to_one() {
        true => checker.node_margins(),
        false => Vec::new(),
    };
    let ranges = match problem.is_max_flow() {
        true => vec![[None, None]; arcs.len()],
        false => Checker::new(problem, &reduction, optimum, stated_price)?.cost_ranges(&arcs),
    };
    let column = |part: usize| {
        effects
            .iter()
            .map(|effect| Number::from(effect[part].clone()))
            .collect()
    };
    Some(SavedInsight {
        paths: None,
        sensitivity_arcs: chosen.map(|arcs| arcs.iter().map(|arc| arc.index() + 1).collect()),
        capacity_values: Some(column(0)),
        capacity_flows: problem.trades_amount().then(|| column(1)),
        cost_ranges: Some(ranges.into_iter().collect()),
        marginal_costs: (!margins.is_empty()).then(|| margins.into_iter().collect()),
    })
}

impl<'a> Checker<'a> {
    /// Without a `price`, the amount stays as it is.
    fn new(
        problem: &'a Problem,
        reduction: &'a Reduction<'a>,
        optimum: &Optimum,
        price: Option<Whole>,
    ) -> Option<Self> {
        let (network, flows) = (&reduction.network, reduction.flows(optimum).ok()?);
        let guess = |node| {
            reduction
                .owner(node)
                .map_or(Whole::ZERO, |own| optimum.potentials.get(own.index()))
        };
        let mut graph = Residual::new(network.nodes().map(guess).collect());
        let slack =
            |most: Option<i128>, flow| most.map_or(i128::MAX, |most| most.saturating_sub(flow));
        for (arc, flow) in network.arcs().zip(flows.iter()) {
            let (ends, spec) = ([network.tail(arc), network.head(arc)], network.spec(arc));
            let capacities = [slack(spec.capacity, flow), flow.saturating_sub(spec.lower)];
            graph.add_arc(ends.map(NodeId::index), reduction.cost(arc), capacities);
        }
        if let Some((ends, price)) = reduction.terminals().zip(price) {
            let amount = optimum.amount.small()?;
            graph.add_arc(
                [ends.sink, ends.source].map(NodeId::index),
                -price,
                [slack(ends.limit, amount), amount],
            );
        }
        let unit = problem.scale.amount().per_one().small()?;
        graph.settle().then_some(Self {
            problem,
            reduction,
            graph,
            unit,
        })
    }

    /// The edge that follows `arc`, and the one that follows its way back, if it has one.
    fn ways(&self, arc: ArcId) -> Vec<usize> {
        let (model, count) = (&self.problem.model, self.problem.model.network.arc_count());
        let back = model.is_two_way.then(|| (arc.index() + count / 2) % count);
        [arc.index()]
            .into_iter()
            .chain(back)
            .map(|arc| 2 * arc)
            .collect()
    }

    fn widen(&mut self, edges: &[usize]) -> Effect {
        // Spares the copy below for the many arcs whose capacity does not bind.
        if edges
            .iter()
            .all(|&edge| self.graph.reduced_cost(edge) >= Whole::ZERO)
        {
            return self.take_back(&[]);
        }
        let (potentials, mut sent) = (self.graph.potentials.clone(), Vec::new());
        for &edge in edges {
            // The new unit stays out of the search, since its reduced cost may be negative.
            let ([tail, head], gain) = (self.graph.ends(edge), -self.graph.cost(edge));
            let used = self
                .graph
                .send([head, tail], self.unit, Some(&gain), &mut sent);
            self.graph.capacities[edge] = self.graph.capacities[edge].saturating_add(self.unit);
            self.graph.carry(edge, used);
            sent.push((edge, used));
        }
        let effect = self.take_back(&sent);
        edges
            .iter()
            .for_each(|&edge| self.graph.capacities[edge] -= self.unit);
        self.graph.potentials = potentials;
        effect
    }

    /// `None` if no flow can take the whole unit.
    fn ship(&mut self, ends: [NodeId; 2]) -> Option<Effect> {
        let (potentials, mut sent) = (self.graph.potentials.clone(), Vec::new());
        let amount = self
            .graph
            .send(ends.map(NodeId::index), self.unit, None, &mut sent);
        self.graph.potentials = potentials;
        Some(self.take_back(&sent)).filter(|_| amount == self.unit)
    }

    /// Undoes a trial's flows, and tells what they did.
    fn take_back(&mut self, sent: &[(usize, i128)]) -> Effect {
        let (mut cost, mut amount) = (Whole::ZERO, Whole::ZERO);
        for &(edge, share) in sent.iter().rev() {
            self.graph.carry(edge ^ 1, share);
            match edge.checked_sub(2 * self.reduction.network.arc_count()) {
                None => cost = cost + self.graph.cost(edge) * share,
                Some(0) => amount = amount + share,
                Some(_) => amount = amount - share,
            }
        }
        let amount = self.problem.amount(amount);
        match self.problem.is_max_flow() {
            true => [amount.clone(), amount],
            false => [self.problem.total(cost), amount],
        }
    }

    /// By node: its limits, and then its fixed amount if the other side is open.
    fn node_margins(&mut self) -> Vec<SavedMargin> {
        let (problem, reduction) = (self.problem, self.reduction);
        let amount = |side| match side {
            _ if problem.model.has_quotas => "quota",
            Side::Sender => "supply",
            Side::Taker => "demand",
        };
        let mut found = vec![Vec::new(); problem.model.network.node_count()];
        for arc in reduction.network.arcs() {
            let (node, name) = match reduction.role(arc) {
                ArcRole::Share(node, side) => (node, amount(side)),
                ArcRole::Passage(node) => (node, "capacity"),
                _ => continue,
            };
            if reduction.network.spec(arc).capacity.is_some() {
                found[node.index()].push((name, Some(self.widen(&[2 * arc.index()]))));
            }
        }
        let mut margins = Vec::new();
        for (node, mut effects) in problem.model.network.nodes().zip(found) {
            match (
                problem.partners(node, reduction.hubs),
                problem.model.fixed(node),
            ) {
                ([Some(hub), None], ..0) => {
                    effects.push((amount(Side::Taker), self.ship([hub, node])))
                }
                ([None, Some(hub)], 1..) => {
                    effects.push((amount(Side::Sender), self.ship([node, hub])))
                }
                _ => {}
            }
            for (name, effect) in effects {
                let [value, flow] =
                    effect.map_or([None, None], |effect| effect.map(|part| Some(part.into())));
                margins.push(SavedMargin {
                    node: problem.saved_name(node),
                    of: name.to_owned(),
                    value,
                    flow: flow.filter(|_| problem.trades_amount()),
                });
            }
        }
        margins
    }

    fn cost_ranges(&mut self, arcs: &[ArcId]) -> Vec<[Option<Number>; 2]> {
        // For each arc, how far its cost may fall and rise, in halves.
        let mut leeways = vec![[None, None]; arcs.len()];
        // No cycle can use an arc twice that is open one way only, so such arcs share a search.
        let mut by_head = vec![Vec::new(); self.graph.potentials.len()];
        for (index, &arc) in arcs.iter().enumerate() {
            let edges = self.ways(arc).into_iter().flat_map(|edge| [edge, edge + 1]);
            let open: Vec<usize> = edges
                .filter(|&edge| self.graph.capacities[edge] > 0)
                .collect();
            match open[..] {
                [edge] => by_head[self.graph.ends(edge)[1]].push((index, edge)),
                _ => leeways[index] = self.leeway(&open),
            }
        }
        for (head, edges) in by_head
            .iter()
            .enumerate()
            .filter(|(_, edges)| !edges.is_empty())
        {
            let tree = self.graph.search(head, None, None);
            for &(index, edge) in edges {
                leeways[index][edge % 2] = self.up_to(edge, &tree).map(|cycle| cycle * 2);
            }
        }
        let problem = self.problem;
        let range = |(&arc, [fall, rise]): (&ArcId, [Option<Whole>; 2])| {
            let ends = [fall.map(|halves| -halves), rise].map(|halves| {
                let tenths = problem.model.cost(arc) * 10 + halves? * 5;
                Some(
                    problem
                        .scale
                        .price()
                        .tenth()
                        .times(problem.signed(tenths))
                        .into(),
                )
            });
            let [low, high] = ends;
            if problem.question.maximize {
                [high, low]
            } else {
                [low, high]
            }
        };
        arcs.iter().zip(leeways).map(range).collect()
    }

    /// The reduced length of the path in `tree` to the tail of `edge`, and of the edge.
    fn up_to(&self, edge: usize, tree: &Tree) -> Option<Whole> {
        let (distance, _) = tree[self.graph.ends(edge)[0]].as_ref()?;
        Some(self.graph.reduced_cost(edge) + distance.clone())
    }

    /// For the `open` edges of one arc or road. A cycle that minds its cost takes one of them, or
    /// both ways of a road alike, and then pays the cost twice.
    fn leeway(&mut self, open: &[usize]) -> [Option<Whole>; 2] {
        let close = |&edge: &usize| std::mem::take(&mut self.graph.capacities[edge]);
        let capacities: Vec<i128> = open.iter().map(close).collect();
        let stretch = |from: usize, to: usize| {
            let (start, target) = (self.graph.ends(from)[1], self.graph.ends(to)[0]);
            self.up_to(to, &self.graph.search(start, Some(target), None))
        };
        let mut least: [Option<Whole>; 2] = [None, None];
        for &one in open {
            for &other in open
                .iter()
                .filter(|&&other| other >= one && other % 2 == one % 2)
            {
                let halves = stretch(one, other).and_then(|there| match other == one {
                    true => Some(there * 2),
                    false => Some(there + stretch(other, one)?),
                });
                least[one % 2] = least[one % 2].take().into_iter().chain(halves).min();
            }
        }
        for (&edge, capacity) in open.iter().zip(capacities) {
            self.graph.capacities[edge] = capacity;
        }
        least
    }
}
