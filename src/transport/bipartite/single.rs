//! SPFA on one board of any size up to a limit.

use super::spfa::Residual;
use super::{Kernel, narrow};
use crate::base::{Control, Error};

/// The same steps as in a [`Group`](super::Group), so the same pairing.
pub(super) struct Single;

impl Kernel for Single {
    #[inline(always)]
    fn pair(queens: &[u32], targets: &[u32], control: &Control) -> Result<Vec<u32>, Error> {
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
