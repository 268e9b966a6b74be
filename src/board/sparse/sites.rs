//! The nodes of the sparse network, in an order that keeps neighbours together.

/// How many sites are gathered into one at each coarser level; a power of two.
pub(super) const GROUP: usize = 4;

/// A square, and how many more queens than targets it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub row: i32,
    pub column: i32,
    pub supply: i32,
}

impl Site {
    pub fn new(row: i32, column: u32, supply: i32) -> Self {
        Self {
            row,
            column: column as i32,
            supply,
        }
    }

    #[inline(always)]
    pub fn distance(&self, other: &Self) -> i32 {
        (self.row - other.row).abs() + (self.column - other.column).abs()
    }
}

/// The squares of the queens and targets, all distinct. A queen that stands on a target is left
/// out with it: by the triangle inequality, nothing is gained by moving it.
pub(super) fn of_board(queens: &[u32], targets: &[u32]) -> Vec<Site> {
    let rows = (0..)
        .zip(queens.iter().zip(targets))
        .filter(|(_, (queen, target))| queen != target);
    let mut sites: Vec<Site> = rows
        .flat_map(|(row, (&queen, &target))| [Site::new(row, queen, 1), Site::new(row, target, -1)])
        .collect();
    arrange(&mut sites);
    sites
}

/// Orders `sites` as the leaves of a k-d tree whose cells hold a power of two, so that each
/// aligned run of that length is compact.
fn arrange(sites: &mut [Site]) {
    if sites.len() <= 2 {
        return;
    }
    let extent = |coordinate: fn(&Site) -> i32| {
        let values = sites.iter().map(coordinate);
        values.clone().fold(0, i32::max) - values.fold(i32::MAX, i32::min)
    };
    let middle = sites.len().next_power_of_two() / 2;
    if extent(|site| site.row) >= extent(|site| site.column) {
        sites.select_nth_unstable_by_key(middle, |site| {
            i64::from(site.row) << 32 | i64::from(site.column)
        });
    } else {
        sites.select_nth_unstable_by_key(middle, |site| {
            i64::from(site.column) << 32 | i64::from(site.row)
        });
    }
    let (before, after) = sites.split_at_mut(middle);
    arrange(before);
    arrange(after);
}

/// For each group, the index of its most central site, and that site with the group's supply.
pub(super) fn gather(sites: &[Site]) -> (Vec<u32>, Vec<Site>) {
    let hubs = sites.chunks(GROUP).enumerate().map(|(number, group)| {
        let remoteness = |&place: &usize| {
            group
                .iter()
                .map(|site| site.distance(&group[place]))
                .sum::<i32>()
        };
        let place = (0..group.len()).min_by_key(remoteness).unwrap_or(0);
        let supply = group.iter().map(|site| site.supply).sum();
        (
            (number * GROUP + place) as u32,
            Site {
                supply,
                ..group[place]
            },
        )
    });
    hubs.unzip()
}
