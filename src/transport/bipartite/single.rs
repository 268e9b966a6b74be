//! SPFA on one board of any size up to a limit.

use super::spfa::Residual;
use crate::base::{Control, Error};
use crate::transport::vector::{Kernel, Vector};

/// The same steps as in a [`Group`](super::Group), so the same pairing.
pub(super) struct Single<'a> {
    pub queens: &'a [u32],
    pub targets: &'a [u32],
    pub control: &'a Control,
}

impl Kernel for Single<'_> {
    type Output = Result<Vec<u32>, Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self {
            queens,
            targets,
            control,
        } = self;
        let size = queens.len();
        let mut target_rows: Vec<i16> = (0..size as i16).collect();
        let mut network = Residual {
            queen_columns: &narrow(queens),
            target_rows: &mut target_rows,
            target_columns: &mut narrow(targets),
            labels: &mut vec![0; size],
            scanned_at: &mut vec![0; size],
            parents: &mut vec![0; size],
        };
        for queen in 0..size {
            // The first few hundred take well under a millisecond together.
            if queen >= 256 {
                control.checkpoint("queens", queen as u64, Some(size as u64))?;
            }
            network.add_queen(queen);
        }
        Ok(target_rows.into_iter().map(|row| row as u32).collect())
    }
}

fn narrow(columns: &[u32]) -> Vec<i16> {
    columns.iter().map(|&column| column as i16).collect()
}
