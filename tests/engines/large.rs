//! Networks large or hard enough for `auto` to change engines, and for a time limit to matter.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{Control, Engine, Error, Options, Outcome};

use crate::engines::properties::{ENGINES, agreed_outcome};
use crate::engines::random::{Plain, PlainArc, Shape};
use crate::engines::shapes::reports;

const FAST_ENGINES: [Engine; 3] = [Engine::Auto, Engine::Simplex, Engine::Scaling];

pub fn arc(tail: usize, head: usize, capacity: Option<i128>, cost: i128) -> PlainArc {
    PlainArc {
        tail,
        head,
        lower: 0,
        capacity,
        cost,
    }
}

/// Complete bipartite, with squared distances between points on a line.
fn transport(side: usize, rng: &mut Rng) -> Plain {
    let places = Vec::from_iter((0..2 * side).map(|_| rng.i128(0..300)));
    let amounts = Vec::from_iter((0..side).map(|_| rng.i128(1..50)));
    let capacity = [None, Some(50), Some(3)][rng.usize(..3)];
    let pairs = (0..side * side).map(|index| (index / side, side + index % side));
    let road =
        |(from, to): (usize, usize)| arc(from, to, capacity, (places[from] - places[to]).pow(2));
    let demands = amounts.iter().rev().map(|amount| -amount);
    Plain {
        supplies: amounts.iter().copied().chain(demands).collect(),
        arcs: pairs.map(road).collect(),
    }
}

#[test]
fn engines_agree_on_large_sparse_and_dense_networks() {
    let mut optimal = 0;
    for (nodes, arcs) in [(2000, 8000), (200, 12_000)] {
        for (amount, cost) in [(1, 1), (3, 1 << 20), (1000, 1000), (1 << 40, 1 << 50)] {
            let shape = Shape {
                nodes,
                arcs,
                amount,
                cost,
            };
            for seed in 0..8 {
                let label = format!("{shape:?}, seed {seed}");
                let outcome = agreed_outcome(&Plain::random(shape, seed), &FAST_ENGINES, &label);
                optimal += u32::from(matches!(outcome.unwrap(), Outcome::Optimal(_)));
            }
        }
    }
    assert!(optimal >= 16);
}

#[test]
fn engines_agree_on_transport_problems() {
    for seed in 0..12 {
        let plain = transport(60 + 10 * seed as usize, &mut Rng::with_seed(seed));
        let outcome = agreed_outcome(&plain, &FAST_ENGINES, &format!("seed {seed}"));
        assert!(matches!(outcome, Ok(Outcome::Optimal(_))));
    }
}

/// Zadeh's network, on which successive shortest paths double with each pair of nodes.
fn exponential(pairs: usize) -> Plain {
    let amount = |pair: usize| (5i128 << pair) / 4;
    let (source, sink) = (2 * pairs, 2 * pairs + 1);
    let mut arcs = vec![arc(0, 1, None, 0)];
    for pair in 0..pairs {
        let [supply, demand] = [[1, 2], [3, 2]]
            .get(pair)
            .copied()
            .unwrap_or([amount(pair); 2]);
        arcs.push(arc(source, 2 * pair, Some(supply), 0));
        arcs.push(arc(2 * pair + 1, sink, Some(demand), 0));
        for earlier in 0..pair {
            arcs.push(arc(2 * pair, 2 * earlier + 1, None, (1 << pair) - 1));
            arcs.push(arc(2 * earlier, 2 * pair + 1, None, (1 << pair) - 1));
        }
    }
    let total = 2 * amount(pairs - 1) - 2;
    let mut supplies = vec![0; sink + 1];
    (supplies[source], supplies[sink]) = (total, -total);
    Plain { supplies, arcs }
}

#[test]
fn auto_takes_no_exponential_road() {
    assert!(matches!(
        agreed_outcome(&exponential(8), &ENGINES, "8 pairs"),
        Ok(Outcome::Optimal(_))
    ));
    let outcome = agreed_outcome(
        &exponential(50),
        &[Engine::Auto, Engine::Scaling],
        "50 pairs",
    );
    assert!(matches!(outcome, Ok(Outcome::Optimal(_))));
}

#[test]
fn a_time_limit_stops_every_engine() {
    let network = transport(50, &mut Rng::with_seed(1)).network();
    for engine in ENGINES {
        let control = Control::new().time_limit(Duration::ZERO);
        let result = network.solve_with(&Options::new().engine(engine).control(control));
        assert_eq!(result, Err(Error::TimeLimit), "{engine}");
    }
}

/// Crowded costs start on a trial ε, and one plant with many shops is tried in both directions.
#[test]
fn engines_agree_on_crowded_costs_and_on_one_source() {
    for seed in 0..16 {
        let (rng, nodes) = (&mut Rng::with_seed(seed), 700);
        let (offset, reach) = (1 << (4 * rng.u32(..12)), [3, nodes][rng.usize(..2)]);
        let mut arcs = Vec::from_iter((1..nodes).map(|head| arc(head - 1, head, None, 2 * offset)));
        for tail in (0..4 * nodes).map(|index| index % nodes) {
            let cost = rng.i128(0..20) + offset * i128::from(rng.u8(..8) > 0);
            arcs.push(arc(
                tail,
                (tail + rng.usize(..reach)) % nodes,
                Some(rng.i128(1..200)),
                cost,
            ));
        }
        let mut supplies = vec![-1; nodes];
        supplies[0] += nodes as i128;
        let outcome = agreed_outcome(
            &Plain { supplies, arcs },
            &FAST_ENGINES,
            &format!("seed {seed}"),
        );
        assert!(matches!(outcome, Ok(Outcome::Optimal(_))));
    }
}

/// A price update must reach the far end, or the supplies travel one by one: about n²/16 pushes.
#[test]
fn supplies_along_a_chain_travel_together() {
    let (nodes, rng) = (20_000, &mut Rng::with_seed(1));
    let mut supplies = vec![1; nodes];
    supplies[0] -= nodes as i128;
    let arcs = (1..nodes)
        .map(|tail| arc(tail, tail - 1, None, rng.i128(1..100)))
        .collect();
    let mut plain = Plain { supplies, arcs };
    // With a second arc beside each, none is forced.
    plain.arcs.extend_from_within(..);
    assert!(reports(&plain, Engine::Auto) < 50);
}
