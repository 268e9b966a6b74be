//! Chooses the method for a board.

use super::{Board, network, sparse};
use crate::mcmf::bipartite::{self, Group};
use crate::{Engine, Error, Options};

/// On random boards, the sparse network is the faster above this n.
const CROSSOVER: usize = 1000;
const _: () = assert!(CROSSOVER <= bipartite::MAX_PRICED_SIZE);
/// The largest n for a named engine, which works on all n² arcs.
const MAX_DENSE_SIZE: usize = 4096;

/// For each queen, the index of its target; and the engine that found them.
pub(super) fn pair(board: &Board, options: &Options) -> Result<(Vec<u32>, Engine), Error> {
    let (queens, targets, control) = (board.queens(), board.targets(), &options.control);
    let by_shortest_paths = |indices| (indices, Engine::Spfa);
    match (options.engine, board.size()) {
        (Engine::Auto, ..=Group::MAX_SIZE) | (Engine::Spfa, ..=MAX_DENSE_SIZE) => {
            bipartite::pair_by_spfa(queens, targets, control).map(by_shortest_paths)
        }
        (Engine::Auto, ..=CROSSOVER) => {
            bipartite::pair_with_prices(queens, targets, control).map(by_shortest_paths)
        }
        (Engine::Auto, _) => Ok((sparse::pair(queens, targets, control)?.0, Engine::Simplex)),
        (_, ..=MAX_DENSE_SIZE) => network::pair(board, options),
        _ => Err(Error::TooLarge {
            what: "n, with an engine other than auto,",
            limit: MAX_DENSE_SIZE as u64,
        }),
    }
}
