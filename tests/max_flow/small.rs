//! Small random networks with every feature of the model.

use std::mem::discriminant;

use queenflow::{Engine, FlowOutcome, Options};

use crate::max_flow::proof::{assert_largest, max_flow};
use crate::max_flow::random::{Plain, Shape};

/// Calls `check` on networks of two nodes or more, half of them without supplies and lower bounds.
pub fn for_each_network(
    shape: Shape,
    seeds: u64,
    mut check: impl FnMut(&Plain, Option<i128>, &str),
) {
    for seed in 0..seeds {
        let mut plain = Plain::random(shape, seed);
        if seed % 2 == 0 {
            plain.supplies.fill(0);
            for arc in &mut plain.arcs {
                arc.capacity = arc.capacity.map(|capacity| capacity - arc.lower);
                arc.lower = 0;
            }
        }
        let limit = (seed % 3 == 0).then_some(shape.amount * i128::from(seed % 7));
        if plain.supplies.len() > 1 {
            check(&plain, limit, &format!("{shape:?}, seed {seed}"));
        }
    }
}

#[test]
fn every_outcome_is_proven_and_agrees_with_the_simplex() {
    let mut kinds = Vec::new();
    for (nodes, arcs, seeds) in [(4, 12, 400), (12, 70, 400), (80, 400, 40)] {
        for amount in [
            1,
            20,
            (1 << 30) - 1,
            1 << 30,
            (1 << 31) - 1,
            1 << 62,
            1 << 90,
        ] {
            let shape = Shape {
                nodes,
                arcs,
                amount,
                cost: 1,
            };
            for_each_network(shape, seeds, |plain, limit, label| {
                let found = max_flow(plain, limit, Options::new());
                let expected = max_flow(plain, limit, Options::new().engine(Engine::Simplex));
                assert_eq!(discriminant(&found), discriminant(&expected), "{label}");
                match &found {
                    FlowOutcome::Optimal(flow) => assert_largest(plain, limit, flow, label),
                    FlowOutcome::Infeasible(_) => assert_eq!(found, expected, "{label}"),
                    _ => {}
                }
                if !kinds.contains(&discriminant(&found)) {
                    kinds.push(discriminant(&found));
                }
            });
        }
    }
    assert_eq!(kinds.len(), 3, "optimal, infeasible and unlimited");
}
