//! Hands a large matrix in which most pairs have the top cost to the sparse engine.
//!
//! That engine gets the other pairs, and for each row a column of its own at the top cost. A row
//! that takes it can have any column that is left over, and none of those costs more.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::matching::{Matching, NONE};
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::matrix::CostMatrix;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::Scanner;
use crate::transport::sparse::{Cost, Graph, PairCosts};

/// Of so many pairs, at most so many may be below the top. Among 1,000 towns the sparse engine is
/// three times as fast with a tenth of the pairs, and several times as slow with three tenths.
const PROBES: usize = 64;
const MOST_BELOW: usize = 12;
/// The sparse engine keeps some 50 bytes a pair. It gets at most this many, or one entry in so many.
const MOST_PAIRS: usize = 1 << 18;
const ENTRIES_PER_PAIR: usize = 32;

/// An exact optimum, with prices to the nearest double. `None` if too many pairs are below the top.
pub(super) fn solve(costs: &Costs<'_>, control: &Control) -> Result<Option<Matching>, Error> {
    if !costs.estimates_are_exact() {
        return Ok(None);
    }
    let Some(pairs) = pairs_below_top(costs, control)? else {
        return Ok(None);
    };
    let found = pairs.match_fully(control)?;
    let optimum = found.expect("each row has a column of its own");
    let prices = optimum.column_potentials[..costs.columns].iter();
    let mut matching = Matching::new(costs.rows, prices.map(|price| price.to_f64()).collect());
    let owners = &optimum.partners.row_of;
    let mut left_over = (0..costs.columns).filter(|&column| owners[column] == NONE);
    for (row, &column) in optimum.partners.column_of.iter().enumerate() {
        let column = match column as usize {
            column if column < costs.columns => column,
            _ => left_over.next().expect("the columns are no fewer"),
        };
        matching.pair(row, column, costs.estimate(row, column));
    }
    Ok(Some(matching))
}

/// Whether most pairs have the top cost, and may be used.
pub(super) fn is_gated(costs: &Costs<'_>) -> bool {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut draw = |side: usize| rng.u32(..side as u32) as usize;
    let is_below = |_: &usize| costs.estimate(draw(costs.rows), draw(costs.columns)) < costs.top;
    costs.allows_top() && (0..PROBES).filter(is_below).nth(MOST_BELOW).is_none()
}

/// With the rows' own columns, which follow the others. `None` if the pairs are too many.
fn pairs_below_top(costs: &Costs<'_>, control: &Control) -> Result<Option<PairCosts>, Error> {
    let most = MOST_PAIRS.max(costs.rows * costs.columns / ENTRIES_PER_PAIR);
    let (most, count) = (most.min(CostMatrix::MAX_SIDE), AtomicUsize::new(0));
    let is_turned = costs.entries.column_step != 1;
    let stored = if is_turned {
        costs.transposed()
    } else {
        *costs
    };
    let zeros = vec![0.0; stored.columns];
    let work = |lines: std::ops::Range<usize>| {
        let (mut scanner, mut found) = (Scanner::new(), Vec::new());
        if count.load(Relaxed) <= most {
            for line in lines {
                scanner.scan(&stored, line, &zeros);
                scanner.pick_below(costs.top);
                found.extend(scanner.picked().map(|(across, cost)| match is_turned {
                    true => (across as u32, line as u32, cost),
                    false => (line as u32, across as u32, cost),
                }));
            }
        }
        count.fetch_add(found.len(), Relaxed);
        found
    };
    let mut blocks = in_blocks(stored.rows, stored.columns, control, &work)?;
    let count = count.into_inner();
    if count > most {
        return Ok(None);
    }
    let own = |row: usize| (row as u32, (costs.columns + row) as u32, costs.top);
    blocks.push((0..costs.rows).map(own).collect());
    let [mut tails, mut heads] = [(); 2].map(|()| Vec::with_capacity(count + costs.rows));
    let mut listed = Vec::with_capacity(count + costs.rows);
    for (row, column, cost) in blocks.into_iter().flatten() {
        tails.push(row);
        heads.push(column);
        listed.push(Cost::double(cost));
    }
    let shape = (costs.rows, costs.columns + costs.rows);
    let (graph, origins) = Graph::of_list(shape, &tails, &heads);
    Ok(Some(PairCosts::gathered(graph, &origins, &listed)))
}
