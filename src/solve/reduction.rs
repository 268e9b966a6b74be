//! Every kind of problem as one network and one goal.
//!
//! Where supplies are only upper limits, the nodes draw them from a *hub*, or return their
//! demands to one. Hubs and their arcs come after the problem's own nodes and arcs, so those keep
//! their ids, and answers leave hubs out: their part follows from the rest.

use ethnum::I256;

use super::{FlowOutcome, Terminals};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf;
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Column, Cut, Network};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    LeastCost,
    MaxFlow(Terminals),
    MinCostMaxFlow(Terminals),
}

#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    pub(crate) network: Network,
    pub(crate) goal: Goal,
    pub(crate) own_nodes: usize,
    pub(crate) own_arcs: usize,
    /// For an assignment, whether each own node is a row.
    pub(crate) is_row: Option<Vec<bool>>,
}

impl Reduction {
    pub(crate) fn new(network: Network, goal: Goal) -> Self {
        let (own_nodes, own_arcs) = (network.node_count(), network.arc_count());
        Self {
            network,
            goal,
            own_nodes,
            own_arcs,
            is_row: None,
        }
    }

    /// Ships as much of the supplies as it can, up to `limit`, at the least cost.
    pub(crate) fn partial(network: Network, limit: Option<i128>) -> Result<Self, Error> {
        let mut reduction = Self::new(network, Goal::LeastCost);
        let (source, sink) = (reduction.add_hub(1, 0)?, reduction.add_hub(-1, 0)?);
        reduction.goal = Goal::MinCostMaxFlow(Terminals {
            source,
            sink,
            limit,
        });
        Ok(reduction)
    }

    /// Adds a hub with the given supply, which takes over every own supply of this `sign`.
    pub(crate) fn add_hub(&mut self, sign: i128, supply: i128) -> Result<NodeId, Error> {
        let hub = self.network.add_node(supply);
        for node in self.nodes() {
            let supply = self.network.supply(node);
            if supply.signum() == sign {
                let spec = ArcSpec::new().capacity(supply.checked_abs().ok_or(Error::Overflow)?);
                let (tail, head) = if sign > 0 { (hub, node) } else { (node, hub) };
                self.network.add_arc(tail, head, spec)?;
                self.network.supplies.set(node.index(), 0);
            }
        }
        Ok(hub)
    }

    /// The problem's own nodes.
    pub(crate) fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        self.network.nodes().take(self.own_nodes)
    }

    /// The problem's own arcs.
    pub(crate) fn arcs(&self) -> impl ExactSizeIterator<Item = ArcId> + Clone + use<> {
        self.network.arcs().take(self.own_arcs)
    }

    /// Those of the increasing `nodes` that are no hubs.
    pub(crate) fn own<'a>(&self, nodes: &'a [NodeId]) -> &'a [NodeId] {
        &nodes[..nodes.partition_point(|node| node.index() < self.own_nodes)]
    }

    pub(crate) fn terminals(&self) -> Option<Terminals> {
        match self.goal {
            Goal::LeastCost => None,
            Goal::MaxFlow(terminals) | Goal::MinCostMaxFlow(terminals) => Some(terminals),
        }
    }

    /// The outcome, and the min-cost engine if one ran.
    pub(crate) fn solve(&self, options: &Options) -> Result<(FlowOutcome, Option<Engine>), Error> {
        match self.goal {
            Goal::LeastCost => {
                let (outcome, engine) = mcmf::solve(&self.network, options)?;
                let mut outcome = FlowOutcome::at(self.pairs_needed() as i128, None, outcome);
                if let (FlowOutcome::Infeasible(cut), Some(is_row)) = (&mut outcome, &self.is_row) {
                    *cut = self.crowded_set(is_row, options)?;
                }
                Ok((outcome, Some(engine)))
            }
            Goal::MaxFlow(terminals) => {
                let engine = Some(options.engine).filter(|&engine| engine != Engine::Auto);
                Ok((terminals.max_flow(&self.network, options)?, engine))
            }
            Goal::MinCostMaxFlow(terminals) => terminals.min_cost_max_flow(&self.network, options),
        }
    }

    /// Each hub arc, with its hub, its other end, and whether it leaves the hub.
    fn spokes(&self) -> impl Iterator<Item = (ArcId, NodeId, NodeId, bool)> + Clone {
        self.network.arcs().skip(self.own_arcs).map(|arc| {
            let (tail, head) = (self.network.tail(arc), self.network.head(arc));
            (arc, tail.max(head), tail.min(head), tail > head)
        })
    }

    /// The supplies of the own nodes before any hub took them over.
    #[cfg(feature = "petgraph")]
    pub(crate) fn own_supplies(&self) -> Column {
        let mut supplies: Column = self.nodes().map(|node| self.network.supply(node)).collect();
        for (arc, _, node, leaves) in self.spokes() {
            let share = self.network.rooms.get(arc.index());
            supplies.set(node.index(), if leaves { share } else { -share });
        }
        supplies
    }

    /// Extends the flows of the own arcs to the hub arcs, by conservation at their other ends.
    pub(crate) fn with_hub_flows(&self, mut flows: Column) -> Column {
        let mut outflow = vec![I256::ZERO; self.own_nodes];
        for (arc, flow) in self.arcs().zip(flows.iter()) {
            outflow[self.network.tail(arc).index()] += flow;
            outflow[self.network.head(arc).index()] -= flow;
        }
        for (arc, _, node, leaves) in self.spokes() {
            let wanted = if leaves {
                outflow[node.index()]
            } else {
                -outflow[node.index()]
            };
            // Kept within bounds, so that a checker blames the node and not an arc nobody wrote.
            let room = self.network.rooms.get(arc.index());
            flows.push(wanted.clamp(I256::ZERO, room.into()).as_i128());
        }
        flows
    }

    /// Extends the potentials of the own nodes to the hubs, with values that prove `flows`
    /// optimal if any do.
    pub(crate) fn with_hub_potentials(&self, mut potentials: Column, flows: &Column) -> Column {
        for hub in self.network.nodes().skip(self.own_nodes) {
            let spokes = self.spokes().filter(|spoke| spoke.1 == hub);
            let is_source = spokes.clone().any(|spoke| spoke.3);
            let ends = spokes.map(|(arc, _, node, _)| {
                let has_room = flows.get(arc.index()) < self.network.rooms.get(arc.index());
                (has_room, potentials.get(node.index()))
            });
            // A source lies no lower than the ends it could send more to, and a sink no higher.
            let open = ends.clone().filter(|end| end.0).map(|end| end.1);
            let all = ends.map(|end| end.1);
            let potential = if is_source {
                open.max().or(all.min())
            } else {
                open.min().or(all.max())
            };
            potentials.push(potential.unwrap_or(0));
        }
        potentials
    }
}

/// Pairs are arcs of unlimited capacity from rows to columns. So no pair has a negative reduced
/// cost, and a cut holds every partner of its crowded side.
impl Reduction {
    /// Matches the smaller side of `pairs` fully.
    pub(crate) fn assignment(pairs: Network, is_row: Vec<bool>) -> Result<Self, Error> {
        let rows = count_rows(&is_row) as i128;
        let columns = is_row.len() as i128 - rows;
        let mut reduction = Self::new(with_unit_supplies(pairs, &is_row), Goal::LeastCost);
        if rows != columns {
            let larger_side = (rows - columns).signum();
            reduction.add_hub(larger_side, larger_side * rows.min(columns))?;
        }
        Ok(Self {
            is_row: Some(is_row),
            ..reduction
        })
    }

    /// Matches as many of `pairs` as it can, up to `limit`.
    pub(crate) fn partial_assignment(
        pairs: Network,
        is_row: Vec<bool>,
        limit: Option<i128>,
    ) -> Result<Self, Error> {
        let reduction = Self::partial(with_unit_supplies(pairs, &is_row), limit)?;
        Ok(Self {
            is_row: Some(is_row),
            ..reduction
        })
    }

    /// The size of an assignment's smaller side; 0 for other problems.
    pub(crate) fn pairs_needed(&self) -> usize {
        let rows = self.is_row.as_deref().map_or(0, count_rows);
        rows.min(self.own_nodes - rows)
    }

    /// For an infeasible assignment, some of the smaller side and their partners, who are one
    /// fewer: all that alternating paths reach from a node that a largest matching leaves out.
    pub(crate) fn crowded_set(&self, is_row: &[bool], options: &Options) -> Result<Cut, Error> {
        let mut pairs = Network {
            supplies: Column::Zeros(self.own_nodes),
            ..Network::new()
        };
        for arc in self.arcs() {
            pairs.add_arc(
                self.network.tail(arc),
                self.network.head(arc),
                ArcSpec::new(),
            )?;
        }
        let nodes = super::crowded_set(&pairs, is_row, options)?;
        Ok((self.network.cut_of(&nodes)).expect("the set has too few partners"))
    }
}

fn count_rows(is_row: &[bool]) -> usize {
    is_row.iter().filter(|&&is_row| is_row).count()
}

fn with_unit_supplies(pairs: Network, is_row: &[bool]) -> Network {
    let supplies = is_row
        .iter()
        .map(|&is_row| if is_row { 1 } else { -1 })
        .collect();
    Network { supplies, ..pairs }
}
