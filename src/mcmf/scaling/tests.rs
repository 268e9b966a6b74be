use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Network, Outcome};

/// A chain raises heights far past the limit that unit tests set, so phases must start over.
#[test]
fn heights_past_their_limit_are_folded_into_the_prices() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut network = Network::new();
        let supply = |index| [9, 0, -9][usize::from(index > 0) + usize::from(index == 99)];
        let nodes = Vec::from_iter((0..100).map(|index| network.add_node(supply(index))));
        for (reach, capacity) in [(1, 9), (2, 2), (3, 1)] {
            for ends in nodes.windows(reach + 1) {
                let spec = ArcSpec::new().capacity(capacity).cost(random.i32(0..1000));
                network.add_arc(ends[0], ends[reach], spec).unwrap();
            }
        }
        let outcome = network
            .solve_with(&Options::new().engine(Engine::Scaling))
            .unwrap();
        assert!(matches!(outcome, Outcome::Optimal(_)), "seed {seed}");
        assert_eq!(network.verify(&outcome), Ok(()), "seed {seed}");
    }
}
