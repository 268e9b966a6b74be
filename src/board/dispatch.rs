//! Chooses the method for a board.

use super::{Board, Pairing, network, sparse};
use crate::base::Error;
use crate::mcmf::{Engine, Options};
use crate::transport::bipartite::{self, Group};

/// On random boards, the engine for point sets is the faster from about this n.
const CROSSOVER: usize = 1000;
const _: () = assert!(CROSSOVER <= bipartite::MAX_PRICED_SIZE);
/// The largest n for a named engine, which works on all n² arcs.
const MAX_DENSE_SIZE: usize = 4096;

pub(super) fn pair(board: &Board, options: &Options) -> Result<Pairing, Error> {
    let (queens, targets, control) = (board.queens(), board.targets(), &options.control);
    let (target_indices, engine) = match (options.engine, board.size()) {
        (Engine::Auto, ..=Group::MAX_SIZE) | (Engine::Spfa, ..=MAX_DENSE_SIZE) => (
            bipartite::pair_by_spfa(queens, targets, control)?,
            Engine::Spfa,
        ),
        (Engine::Auto, ..=CROSSOVER) => (
            bipartite::pair_with_prices(queens, targets, control)?,
            Engine::Spfa,
        ),
        (Engine::Auto, _) => {
            let (target_indices, target_prices) = sparse::pair(queens, targets, control)?;
            return Ok(Pairing {
                target_prices,
                ..Pairing::new(board, target_indices, Engine::Simplex)
            });
        }
        (_, ..=MAX_DENSE_SIZE) => network::pair(board, options)?,
        _ => {
            return Err(Error::TooLarge {
                what: "n, with an engine other than auto,",
                limit: MAX_DENSE_SIZE as u64,
            });
        }
    };
    Ok(Pairing::new(board, target_indices, engine))
}
