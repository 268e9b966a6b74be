//! Tells in words, and in the file's names, why a problem has no optimum.

use ethnum::I256;

use super::Names;
use super::{Answer, Problem};
use crate::base::{ArcId, NodeId, SHOWN, listed, plural, printable, with_point};
use crate::network::Cut;
use crate::solve::{FlowOutcome, membership};

impl Answer<'_> {
    /// Why the problem is infeasible or unbounded, such as "A and B supply 9, but the arcs
    /// leaving them carry at most 7". The words may change between releases.
    pub fn reason(&self) -> Option<String> {
        let problem = self.problem;
        Some(match &self.outcome {
            FlowOutcome::Optimal(_) => return None,
            FlowOutcome::Infeasible(cut) => match &problem.reduction.is_row {
                Some(is_row) => problem.explain_crowding(cut, is_row),
                None => problem
                    .explain_imbalance()
                    .unwrap_or_else(|| problem.explain_cut(cut)),
            },
            FlowOutcome::Unbounded(cycle) => format!(
                "the cycle {} has unlimited capacity, and each unit sent round it costs {}",
                problem.walk(&cycle.arcs),
                problem.price(cycle.cost)
            ),
            FlowOutcome::Unlimited { path, .. } => {
                format!("the path {} has unlimited capacity", problem.walk(path))
            }
        })
    }
}

impl Problem {
    /// What the objective is.
    pub(crate) fn goal(&self) -> &'static str {
        match (self.is_max_flow(), self.question.maximize) {
            (true, _) => "maximum flow",
            (false, true) => "maximum cost",
            (false, false) => "minimum cost",
        }
    }

    /// A partial shipment's cut also takes in supplies and demands, so its arcs are not all of it.
    pub(crate) fn bottleneck_name(&self) -> &'static str {
        if self.question.partial {
            "held back by"
        } else {
            "minimum cut"
        }
    }

    /// The nodes along consecutive `arcs`, with both ends.
    pub(crate) fn stops(&self, arcs: &[ArcId]) -> Vec<NodeId> {
        let network = &self.reduction.network;
        let start = arcs.first().map(|&arc| network.tail(arc));
        start
            .into_iter()
            .chain(arcs.iter().map(|&arc| network.head(arc)))
            .collect()
    }

    fn walk(&self, arcs: &[ArcId]) -> String {
        let stops = self.stops(arcs);
        let name = |&node: &NodeId| printable(self.names.label(node));
        let mut shown: Vec<String> = stops.iter().take(SHOWN + 1).map(name).collect();
        if stops.len() > SHOWN + 1 {
            shown[SHOWN] = format!("({} more)", stops.len() - SHOWN - 1);
            shown.extend(stops.last().map(name));
        }
        shown.join(" -> ")
    }

    fn list(&self, nodes: &[NodeId]) -> String {
        listed(nodes.iter().map(|&node| self.names.label(node).to_string()))
    }

    /// A sum of amounts, which may pass 128 bits.
    fn sum(&self, units: I256) -> String {
        let sign = if units < 0 { "-" } else { "" };
        format!(
            "{sign}{}",
            with_point(&units.abs().to_string(), self.scale.amounts)
        )
    }

    fn explain_crowding(&self, cut: &Cut, is_row: &[bool]) -> String {
        let nodes = self.reduction.own(&cut.nodes).iter();
        let (rows, columns): (Vec<NodeId>, Vec<NodeId>) =
            nodes.partition(|node| is_row[node.index()]);
        let mut sides = [("row", rows), ("column", columns)];
        sides.sort_by_key(|(_, nodes)| nodes.len());
        let [(other, partners), (side, crowd)] = sides;
        let subject = format!("{side}{} {}", plural(crowd.len()), self.list(&crowd));
        match partners.len() {
            0 => format!("{subject} cannot be paired with any {other}"),
            count => format!(
                "{subject} share only {other}{} {}",
                plural(count),
                self.list(&partners)
            ),
        }
    }

    fn explain_imbalance(&self) -> Option<String> {
        let supplies = || self.reduction.network.supplies.iter().map(I256::new);
        let supply: I256 = supplies().filter(|&supply| supply > 0).sum();
        let demand: I256 = -supplies().filter(|&supply| supply < 0).sum::<I256>();
        (supply != demand).then(|| {
            format!(
                "supplies total {}, but demands total {}",
                self.sum(supply),
                self.sum(demand)
            )
        })
    }

    /// Told for a set with too much supply; one with too much demand is its mirror image.
    fn explain_cut(&self, cut: &Cut) -> String {
        let (network, nodes) = (&self.reduction.network, self.reduction.own(&cut.nodes));
        let is_surplus = cut.supply > cut.limit;
        let sign = if is_surplus { 1 } else { -1 };
        let (net, limit) = (I256::new(cut.supply) * sign, I256::new(cut.limit) * sign);
        let inside = membership(network, nodes);
        let (mut forced, mut room, mut ways_out) = (I256::ZERO, I256::ZERO, 0);
        for arc in self.reduction.arcs() {
            let [from, to] = [network.tail(arc), network.head(arc)].map(|end| inside[end.index()]);
            if from != to && from == is_surplus {
                // No unlimited arc leads out of a cut.
                room += network.spec(arc).capacity.unwrap_or(0);
                ways_out += 1;
            } else if from != to {
                forced += network.spec(arc).lower;
            }
        }

        let one = nodes.len() == 1;
        let pick = |surplus: &'static str, shortage| if is_surplus { surplus } else { shortage };
        let (them, they) = if one { ("it", "it") } else { ("them", "they") };
        let subject = match self.names {
            Names::Numbers => format!("node{} {}", plural(nodes.len()), self.list(nodes)),
            _ => self.list(nodes),
        };
        if forced < 0 || room < 0 {
            return format!(
                "the net {} of {subject} is {}, but the bounds on the arcs let at most {} {}",
                pick("supply", "demand"),
                self.sum(net),
                self.sum(limit),
                pick("leave", "enter")
            );
        }
        let verb = if one {
            pick("supplies", "demands")
        } else {
            pick("supply", "demand")
        };
        let own = (net > 0).then(|| format!("{verb} {}", self.sum(net)));
        let bound = (forced > 0).then(|| {
            format!(
                "must {} at least {}",
                pick("receive", "send"),
                self.sum(forced)
            )
        });
        let load = own
            .into_iter()
            .chain(bound)
            .collect::<Vec<_>>()
            .join(" and ");
        let exit = match ways_out {
            0 => format!("no arc {} {them}", pick("leaves", "enters")),
            _ => format!(
                "the arcs {} {them} carry at most {}",
                pick("leaving", "entering"),
                self.sum(room)
            ),
        };
        // What demands, a sink or a hub can take without using those arcs.
        let kept = limit - room + forced + (-net).max(I256::ZERO);
        let rest = match kept > 0 {
            true => format!(
                " and {they} can {} at most {}",
                pick("keep", "supply"),
                self.sum(kept)
            ),
            false => String::new(),
        };
        format!("{subject} {load}, but {exit}{rest}")
    }
}
