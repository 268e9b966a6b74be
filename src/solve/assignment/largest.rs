//! Matchings that ignore costs: the largest, and why it is no larger.
//!
//! Each function takes a network whose arcs lead from rows to columns, and reads only their ends.

use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Column, Network, UNLIMITED};
use crate::solve::{FlowOutcome, Reach, membership};

/// The arcs of a largest matching, in increasing order, by one maximum flow.
pub(super) fn largest_matching(pairs: &Network, options: &Options) -> Result<Vec<ArcId>, Error> {
    let mut network = pairs.without_costs();
    network.supplies = Column::Zeros(pairs.node_count());
    network.lowers = Column::Zeros(pairs.arc_count());
    network.rooms = Column::Narrow(vec![UNLIMITED as i32; pairs.arc_count()]);
    let (source, sink) = (network.add_node(0), network.add_node(0));
    let (has_out, has_in) = (
        membership(pairs, &pairs.tails),
        membership(pairs, &pairs.heads),
    );
    let once = ArcSpec::new().capacity(1);
    for row in pairs.nodes().filter(|node| has_out[node.index()]) {
        network.add_arc(source, row, once)?;
    }
    for column in pairs.nodes().filter(|node| has_in[node.index()]) {
        network.add_arc(column, sink, once)?;
    }
    let question = network.between(source, sink);
    let outcome = question
        .options(options.clone().engine(Engine::Auto))
        .max_flow()?;
    let FlowOutcome::Optimal(flow) = outcome else {
        unreachable!("the empty matching is feasible, and each row sends one unit at most");
    };
    Ok((pairs.arcs().filter(|&arc| flow.solution.flow(arc) > 0)).collect())
}

/// Where the smaller side cannot be matched fully, some of it and their partners, who are one
/// fewer: all that alternating paths reach from a node that a largest matching leaves out.
pub(crate) fn crowded_set(
    pairs: &Network,
    is_row: &[bool],
    options: &Options,
) -> Result<Vec<NodeId>, Error> {
    let from_rows = 2 * is_row.iter().filter(|&&is_row| is_row).count() <= is_row.len();
    let matching = largest_matching(pairs, options)?;
    let ends = matching
        .iter()
        .flat_map(|&arc| [pairs.tail(arc), pairs.head(arc)]);
    let is_matched = membership(pairs, &ends.collect::<Vec<_>>());
    let left_out = (pairs.nodes())
        .find(|node| is_row[node.index()] == from_rows && !is_matched[node.index()])
        .expect("an infeasible assignment leaves out one of its smaller side");
    let reach = Reach::new(pairs, left_out, |arc| {
        let is_used = matching.binary_search(&arc).is_ok();
        [from_rows || is_used, !from_rows || is_used]
    });
    Ok(reach.nodes())
}
