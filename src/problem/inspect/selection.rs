//! The arcs that a question about sensitivity means.

use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Error, Setting, message, quoted};
use crate::problem::Problem;
use crate::solve::{Margins, Sensitivity};

/// The arcs that `names` stand for, in increasing order; `None` for all of them.
pub(super) fn chosen_arcs(
    problem: &Problem,
    names: &[String],
) -> Result<Option<Vec<ArcId>>, Error> {
    let mut arcs = Vec::new();
    for name in names {
        arcs.extend(named(problem, name)?);
        sort_by_wide_key(&mut arcs, |&arc| arc);
        arcs.dedup();
    }
    let chosen = (!names.is_empty()).then_some(arcs);
    problem.check_coverage(chosen.as_deref())?;
    Ok(chosen)
}

impl Problem {
    pub(crate) fn check_coverage(&self, chosen: Option<&[ArcId]>) -> Result<(), Error> {
        let network = &self.model.network;
        let (nodes, arcs) = (network.node_count(), network.arc_count());
        match Margins::can_cover(network, chosen.map_or(arcs, <[_]>::len)) {
            true => Ok(()),
            false => Err(Error::invalid(message!(
                "with {nodes} nodes and {arcs} arcs, sensitivity can cover {} arcs at a time; say which are meant with {} 7, 7-20 or 'FROM->TO'",
                (Sensitivity::MAX_SIZE / arcs as u64).to_string(),
                Setting::ARC
            ))),
        }
    }
}

/// A number from 1, a range of them, every arc between two nodes, or a cell of a Solver model.
fn named(problem: &Problem, name: &str) -> Result<Vec<ArcId>, Error> {
    let network = &problem.model.network;
    let refuse =
        |cause: String| Error::invalid(message!("{} {}: {cause}", Setting::ARC, quoted(name)));
    let called = problem.arcs_called(name);
    if !called.is_empty() && name.contains(|mark: char| mark.is_alphabetic() || mark == '>') {
        return Ok(called);
    } else if name.contains("->") {
        let names: Vec<String> = problem.node_names().collect();
        // A node's name may itself hold an arrow, so each one is tried.
        let splits: Vec<_> = (name.match_indices("->"))
            .map(|(start, _)| [name[..start].trim(), name[start + 2..].trim()])
            .collect();
        let ends = |arc| [network.tail(arc), network.head(arc)].map(|end| &*names[end.index()]);
        let arcs: Vec<_> = network
            .arcs()
            .filter(|&arc| splits.contains(&ends(arc)))
            .collect();
        return match arcs.is_empty() {
            true => Err(refuse("the problem has no such arc".to_owned())),
            false => Ok(arcs),
        };
    }
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    let count = network.arc_count();
    match [first, last].map(|number| number.trim().parse::<usize>()) {
        [Ok(first @ 1..), Ok(last)] if first <= last && last <= count => {
            Ok(network.arcs().take(last).skip(first - 1).collect())
        }
        _ => Err(refuse(format!(
            "expected a number from 1 to {count}, a range such as 1-{count}, or FROM->TO"
        ))),
    }
}
