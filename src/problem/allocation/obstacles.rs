//! Names the places and rules that stand at a cut of the circuit.

use super::Circuit;
use super::circuit::Carries;
use crate::base::{ArcId, NodeId, isolated, listed, plural};
use crate::problem::{Problem, Shortfall, Side};
use crate::solve::membership;

/// What asks for pairs on one side of a cut, or what limits them.
#[derive(Default)]
struct Terms {
    /// Rows and columns with a fixed number of pairs, or at a bound of their quota.
    nodes: [Vec<NodeId>; 2],
    others: Vec<String>,
    /// The pairs that are required, among the needs, or forbidden, among the limits.
    pinned: Vec<ArcId>,
    /// Single pairs that are allowed.
    pairs: usize,
    units: i128,
}

impl Terms {
    fn add_node(&mut self, problem: &Problem, node: NodeId) {
        let is_row = problem
            .model
            .is_row
            .as_ref()
            .is_some_and(|is_row| is_row[node.index()]);
        self.nodes[usize::from(!is_row)].push(node);
    }

    fn words(&self, problem: &Problem, pin: &str) -> Vec<String> {
        let sides = Side::BOTH
            .into_iter()
            .zip(&self.nodes)
            .filter(|side| !side.1.is_empty());
        let named = sides.map(|(side, nodes)| {
            format!(
                "{} {}",
                problem.noun(side, nodes.len()),
                problem.list(nodes)
            )
        });
        let rules = (!self.others.is_empty()).then(|| listed(self.others.iter().cloned()));
        let pinned = listed(self.pinned.iter().map(|&arc| problem.describe_arc(arc)));
        let pinned = (!pinned.is_empty())
            .then(|| format!("the {pin} pair{} {pinned}", plural(self.pinned.len())));
        let pairs = (self.pairs > 0)
            .then(|| format!("{} other allowed pair{}", self.pairs, plural(self.pairs)));
        named.chain(rules).chain(pinned).chain(pairs).collect()
    }
}

impl Circuit<'_> {
    fn group_name(&self, group: usize) -> String {
        format!(
            "the group {}",
            isolated(&self.model.rules.groups[group].name)
        )
    }

    /// Whether `arc` leaves the nodes that are `inside`, or enters them.
    fn crossing(&self, arc: ArcId, inside: &[bool]) -> Option<bool> {
        let [tail, head] =
            [self.network.tail(arc), self.network.head(arc)].map(|end| inside[end.index()]);
        (tail != head).then_some(tail)
    }

    /// Why there is no allocation, and the rows and columns that this concerns.
    pub(super) fn explain_blockage(
        &self,
        problem: &Problem,
        shortfall: &Shortfall,
    ) -> (String, Vec<NodeId>) {
        let (network, own) = (&self.network, self.model.network.node_count());
        let mut upstream = membership(network, &shortfall.nodes);
        upstream
            .iter_mut()
            .for_each(|is_inside| *is_inside = *is_inside == shortfall.is_surplus);
        // Either side tells the same story, and people know nothing of the hubs' supplies.
        let hubs = network
            .nodes()
            .skip(own)
            .filter(|&node| network.supply(node) != 0);
        let tells_upstream = !hubs.clone().any(|hub| upstream[hub.index()]);
        let is_told = |node: &NodeId| upstream[node.index()] == tells_upstream;
        let (mut needs, mut limits) = (Terms::default(), Terms::default());
        for node in network.nodes().filter(is_told) {
            let supply = network.supply(node) * if tells_upstream { 1 } else { -1 };
            let terms = if supply > 0 { &mut needs } else { &mut limits };
            terms.units += supply.abs();
            match supply {
                0 => {}
                _ if node.index() < own => terms.add_node(problem, node),
                _ => terms.others.push("all the places together".into()),
            }
        }
        for arc in network.arcs() {
            let (terms, units, is_limit) = match (self.crossing(arc, &upstream), network.spec(arc))
            {
                (Some(true), spec) => (&mut limits, spec.capacity.unwrap_or(0), true),
                (Some(false), spec) => (&mut needs, spec.lower, false),
                (None, _) => continue,
            };
            terms.units += units;
            match self.carries(arc) {
                Carries::Own if is_limit && units == 0 && self.model.rules.is_listed(arc) => {
                    terms.pinned.push(arc)
                }
                _ if units == 0 && !is_limit => {}
                Carries::Own if !is_limit => terms.pinned.push(arc),
                Carries::Own | Carries::Unlisted => terms.pairs += units as usize,
                Carries::Load(node) => terms.add_node(problem, node),
                Carries::Group(group) => terms.others.push(self.group_name(group)),
                Carries::Amount => terms.others.push("the limit on all pairs".into()),
                Carries::Other => {}
            }
        }
        let room = match limits.words(problem, "forbidden") {
            words if words.is_empty() => "no pair is allowed there".to_owned(),
            words => format!(
                "there is room for {}, because of {}",
                limits.units,
                words.join(", and ")
            ),
        };
        let (needed, needers) = (needs.units, needs.words(problem, "required").join(", and "));
        let pairs = if needed == 1 { "pair is" } else { "pairs are" };
        let reason = format!("{needed} {pairs} needed for {needers}, but {room}");
        (reason, self.model.network.nodes().filter(is_told).collect())
    }

    /// Why no chain of moves leads out of the nodes that a search has `reached`.
    pub(super) fn explain_dead_end(&self, problem: &Problem, reached: &[NodeId]) -> String {
        let (network, inside) = (&self.network, membership(&self.network, reached));
        let name = |node: NodeId| problem.names.name(node);
        let is_filled = |node: &NodeId| inside[node.index()] && network.supply(*node) < 0;
        let mut full = Vec::from_iter(self.model.network.nodes().filter(is_filled).map(name));
        let (mut least, mut required, mut forbidden) = (Vec::new(), Vec::new(), Vec::new());
        let mut costs_a_pair = false;
        for arc in network.arcs() {
            let (Some(leaves), spec) = (self.crossing(arc, &inside), network.spec(arc)) else {
                continue;
            };
            let names = match leaves {
                true => &mut full,
                false if spec.lower > 0 => &mut least,
                false => {
                    costs_a_pair |= Some(arc) == self.return_arc;
                    continue;
                }
            };
            match self.carries(arc) {
                Carries::Own if !leaves => required.push(problem.describe_arc(arc)),
                Carries::Own if spec.capacity == Some(0) => {
                    forbidden.push(problem.describe_arc(arc))
                }
                Carries::Load(node) => names.push(name(node)),
                Carries::Group(group) => names.push(self.group_name(group)),
                _ => {}
            }
        }
        let clauses = [
            (full, "full"),
            (least, "at the minimum"),
            (required, "required"),
            (forbidden, "forbidden"),
        ];
        let clauses = clauses
            .into_iter()
            .filter(|clause| !clause.0.is_empty())
            .map(|(names, state)| {
                let verb = if names.len() == 1 { "is" } else { "are" };
                format!("{} {verb} {state}", listed(names.into_iter()))
            });
        let fewer = costs_a_pair.then(|| "there would be fewer pairs".to_owned());
        match Vec::from_iter(clauses.chain(fewer)).join("; ") {
            words if words.is_empty() => "nobody can make way".to_owned(),
            words => words,
        }
    }
}
