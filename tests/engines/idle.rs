//! Nodes that no arc touches and that have no supply.

use queenflow::Outcome;

use crate::engines::properties::{ENGINES, agreed_outcome};
use crate::engines::random::{Plain, Shape};

/// The same network with `gap` idle nodes before each of its own.
fn padded(mut plain: Plain, gap: usize) -> Plain {
    let place = |node: usize| node * (gap + 1) + gap;
    let mut supplies = vec![0; place(plain.supplies.len())];
    for (node, &supply) in plain.supplies.iter().enumerate() {
        supplies[place(node)] = supply;
    }
    for arc in &mut plain.arcs {
        (arc.tail, arc.head) = (place(arc.tail), place(arc.head));
    }
    Plain { supplies, ..plain }
}

#[test]
fn idle_nodes_change_no_verdict() {
    let shape = Shape {
        nodes: 8,
        arcs: 16,
        amount: 5,
        cost: 20,
    };
    for seed in 0..300 {
        let (plain, label) = (Plain::random(shape, seed), format!("seed {seed}"));
        let expected = plain.network().solve().unwrap();
        let plain = padded(plain, 7);
        match (expected, agreed_outcome(&plain, &ENGINES, &label).unwrap()) {
            (Outcome::Optimal(expected), Outcome::Optimal(found)) => {
                assert_eq!(expected.cost(), found.cost(), "{label}");
            }
            (Outcome::Infeasible(_), Outcome::Infeasible(cut)) => {
                let is_balanced = plain.supplies.iter().sum::<i128>() == 0;
                assert!(
                    is_balanced || cut.nodes().len() == plain.supplies.len(),
                    "{label}"
                );
            }
            (Outcome::Unbounded(_), Outcome::Unbounded(_)) => {}
            outcomes => panic!("{label}: {outcomes:?}"),
        }
    }
}
