//! Merges equal points, which would tie with each other in every search, and sets aside those
//! that weigh nothing.

use std::ops::Range;

use rayon::prelude::*;

use super::cloud::{Cloud, arrange, sortable};

/// The distinct places of one side.
pub(super) struct Sites {
    pub weighted: Cloud,
    pub weightless: Cloud,
    /// The side's points, with equal ones together.
    members: Vec<u32>,
    /// For each site, weighted ones first, its range of `members`.
    ranges: Vec<Range<u32>>,
}

impl Sites {
    /// O(n log n).
    pub fn new(side: &Cloud) -> Self {
        let point = |index: u32| side.point(index as usize);
        let key = |index: u32| point(index).iter().map(|&value| sortable(value));
        let mut keyed: Vec<(i64, u32)> = (0..side.len() as u32)
            .map(|index| (sortable(point(index)[0]), index))
            .collect();
        keyed.par_sort_unstable_by(|one, other| {
            let by_place = one
                .0
                .cmp(&other.0)
                .then_with(|| key(one.1).cmp(key(other.1)));
            by_place.then(one.1.cmp(&other.1))
        });
        let members: Vec<u32> = keyed.into_iter().map(|(_, index)| index).collect();

        // A site goes by its first member, under which its range and mass are filed.
        let mut filed = vec![(0..0, 0); side.len()];
        let (mut leaders, mut start) = ([Vec::new(), Vec::new()], 0);
        for equal in members.chunk_by(|&one, &other| point(one) == point(other)) {
            let mass: i64 = equal.iter().map(|&index| side.masses[index as usize]).sum();
            let end = start + equal.len() as u32;
            filed[equal[0] as usize] = (start..end, mass);
            leaders[usize::from(mass == 0)].push(equal[0]);
            start = end;
        }
        let mut ranges = Vec::new();
        let [weighted, weightless] = leaders.map(|mut leaders| {
            arrange(&mut leaders, &side.coordinates, side.dimension);
            ranges.extend(
                leaders
                    .iter()
                    .map(|&leader| filed[leader as usize].0.clone()),
            );
            Cloud {
                dimension: side.dimension,
                coordinates: leaders
                    .iter()
                    .flat_map(|&leader| point(leader))
                    .copied()
                    .collect(),
                masses: leaders
                    .iter()
                    .map(|&leader| filed[leader as usize].1)
                    .collect(),
            }
        });
        Self {
            weighted,
            weightless,
            members,
            ranges,
        }
    }

    /// The points at a site, which is numbered from the first weighted one.
    pub fn members(&self, site: usize) -> &[u32] {
        let Range { start, end } = self.ranges[site];
        &self.members[start as usize..end as usize]
    }
}

/// Hands out the mass of each site's points, one point after another.
pub(super) struct Dealer<'a> {
    /// For each weighted site, the points that may have mass left.
    waiting: Vec<&'a [u32]>,
    left: Vec<i64>,
}

impl<'a> Dealer<'a> {
    pub fn new(sites: &'a Sites, side: &Cloud) -> Self {
        Self {
            waiting: (0..sites.weighted.len())
                .map(|site| sites.members(site))
                .collect(),
            left: side.masses.clone(),
        }
    }

    /// The next point of `site` with mass left, of which there must be one, and that mass.
    pub fn next(&mut self, site: usize) -> (u32, &mut i64) {
        let waiting = &mut self.waiting[site];
        while self.left[waiting[0] as usize] == 0 {
            *waiting = &waiting[1..];
        }
        (waiting[0], &mut self.left[waiting[0] as usize])
    }
}
