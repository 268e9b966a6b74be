//! The proof that goes with an answer: a price for every target.

use super::sites::Site;
use super::sweep::Sweeper;

/// Above every optimal potential, since the first is 0 and none is more than 2n from another.
const UNPRICED: i64 = 1 << 30;

/// The potential at each target, the least being 0. A target that was left out, because its queen
/// stands on it, gets the highest that violates no arc into it.
pub(super) fn of_targets(
    targets: &[u32],
    mut sites: Vec<Site>,
    mut potentials: Vec<i64>,
) -> Vec<u64> {
    let mut prices = vec![UNPRICED; targets.len()];
    for (site, &potential) in sites
        .iter()
        .zip(&potentials)
        .filter(|(site, _)| site.supply < 0)
    {
        prices[site.row as usize] = potential;
    }
    let left_out = (0..)
        .zip(targets)
        .filter(|&(row, _)| prices[row as usize] == UNPRICED);
    sites.extend(left_out.map(|(row, &column)| Site::new(row, column, 0)));
    if sites.len() > potentials.len() && !potentials.is_empty() {
        potentials.resize(sites.len(), UNPRICED);
        for (tail, head) in Sweeper::new(&sites).violated(&potentials) {
            let (from, to) = (&sites[tail as usize], &sites[head as usize]);
            let price = &mut prices[to.row as usize];
            *price = (*price).min(potentials[tail as usize] + i64::from(from.distance(to)));
        }
    }
    let least = prices.iter().copied().min().unwrap_or(0);
    prices.iter().map(|price| price.abs_diff(least)).collect()
}
