//! Merges equal points, which would tie with each other in every search, and sets aside those
//! that weigh nothing.

use std::ops::Range;

use num_bigint::BigInt;

use super::cloud::{COORDINATES_PER_CHECKPOINT, Cloud, arrange};
use super::pricing::Checkpoint;
use crate::base::Error;
use crate::base::order::{self, Keyed, float_key};

/// The distinct points of one side.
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
    pub fn new(side: &Cloud, checkpoint: Checkpoint<'_>) -> Result<Self, Error> {
        let point = |index: u32| side.point(index as usize);
        let members = lexicographic_order(side, checkpoint)?;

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
        let mut gather = |leaders: &mut [u32]| {
            arrange(leaders, side, checkpoint)?;
            let mut cloud = Cloud {
                dimension: side.dimension,
                coordinates: Vec::with_capacity(leaders.len() * side.dimension),
                masses: Vec::with_capacity(leaders.len()),
            };
            for &leader in &*leaders {
                let (range, mass) = filed[leader as usize].clone();
                ranges.push(range);
                cloud.coordinates.extend_from_slice(point(leader));
                cloud.masses.push(mass);
            }
            Ok::<_, Error>(cloud)
        };
        Ok(Self {
            weighted: gather(&mut leaders[0])?,
            weightless: gather(&mut leaders[1])?,
            members,
            ranges,
        })
    }

    /// For each point, the price of its site.
    pub fn spread(&self, price: &dyn Fn(usize) -> BigInt) -> Vec<BigInt> {
        let mut prices = vec![BigInt::ZERO; self.members.len()];
        for site in 0..self.ranges.len() {
            for &point in self.members(site) {
                prices[point as usize] = price(site);
            }
        }
        prices
    }

    /// The points at a site, which is numbered from the first weighted one.
    pub fn members(&self, site: usize) -> &[u32] {
        let Range { start, end } = self.ranges[site];
        &self.members[start as usize..end as usize]
    }
}

/// The indices of the points, sorted by each axis in turn and then by index.
fn lexicographic_order(side: &Cloud, checkpoint: Checkpoint<'_>) -> Result<Vec<u32>, Error> {
    let mut keyed: Vec<Keyed> = (0..side.len() as u32).map(|index| (0, index, 0)).collect();
    // Runs of points that agree before the given axis.
    let mut ties = vec![(0..keyed.len(), 0)];
    let mut unreported = 0;
    while let Some((range, axis)) = ties.pop() {
        unreported += range.len();
        if unreported >= COORDINATES_PER_CHECKPOINT {
            unreported = 0;
            checkpoint()?;
        }
        let (mut start, run) = (range.start, &mut keyed[range]);
        for (key, index, _) in &mut *run {
            let coordinate = side.point(*index as usize).get(axis);
            *key = coordinate.map_or(u64::from(*index), |&value| float_key(value));
        }
        order::sort(run);
        for equal in run.chunk_by(|one, other| one.0 == other.0) {
            if equal.len() > 1 {
                ties.push((start..start + equal.len(), axis + 1));
            }
            start += equal.len();
        }
    }
    Ok(keyed.into_iter().map(|(_, index, _)| index).collect())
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
