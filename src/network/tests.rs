//! The certificate checker on answers with one fault each.

use super::*;

/// Two units from node 0 to node 1, over a cheap narrow arc and a costly one. A third leads back.
fn roads(supply: i128, back_cost: i128) -> Network {
    let mut network = Network::new();
    let [from, to] = [supply, -supply].map(|supply| network.add_node(supply));
    let any = ArcSpec::new();
    network.add_arc(from, to, any.capacity(1).cost(1)).unwrap();
    network.add_arc(from, to, any.cost(3)).unwrap();
    network.add_arc(to, from, any.cost(back_cost)).unwrap();
    network
}

fn column(values: &[i128]) -> Column {
    values.iter().copied().collect()
}

#[test]
fn each_fault_of_a_solution_is_named() {
    let check = |cost, flows: &[i128], potentials: &[i128]| {
        let (flows, potentials) = (column(flows), column(potentials));
        roads(2, 0).verify(&Outcome::Optimal(Solution {
            cost,
            flows,
            potentials,
        }))
    };
    assert_eq!(check(4, &[1, 1, 0], &[0, 3]), Ok(()));
    assert_eq!(check(4, &[1, 1], &[0, 3]), Err(Flaw::OtherNetwork));
    assert_eq!(check(4, &[1, 1, 0], &[0]), Err(Flaw::OtherNetwork));
    assert_eq!(
        check(2, &[2, 0, 0], &[0, 3]),
        Err(Flaw::OutOfBounds(ArcId(0)))
    );
    assert_eq!(
        check(1, &[1, 0, -1], &[0, 3]),
        Err(Flaw::OutOfBounds(ArcId(2)))
    );
    assert_eq!(
        check(1, &[1, 0, 0], &[0, 3]),
        Err(Flaw::NotConserved(NodeId(0)))
    );
    assert_eq!(
        check(6, &[0, 2, 0], &[0, 3]),
        Err(Flaw::NotComplementary(ArcId(0)))
    );
    for potentials in [[0, 2], [0, 4], [i128::MIN, i128::MAX]] {
        assert_eq!(
            check(4, &[1, 1, 0], &potentials),
            Err(Flaw::NotComplementary(ArcId(1)))
        );
    }
    assert_eq!(check(3, &[1, 1, 0], &[0, 3]), Err(Flaw::WrongTotal));
}

#[test]
fn each_fault_of_a_cut_is_named() {
    let mut network = roads(2, 0);
    network.add_node(5);
    let check = |nodes: &[u32], supply, limit| {
        let nodes = nodes.iter().copied().map(NodeId).collect();
        network.verify(&Outcome::Infeasible(Cut {
            nodes,
            supply,
            limit,
        }))
    };
    assert_eq!(check(&[2], 5, 0), Ok(()));
    assert_eq!(check(&[3], 5, 0), Err(Flaw::OtherNetwork));
    assert_eq!(check(&[2], 6, 0), Err(Flaw::WrongTotal));
    for passable in [&[][..], &[0], &[1], &[0, 1], &[0, 2]] {
        assert_eq!(check(passable, 2, 1), Err(Flaw::CutIsPassable));
    }
}

#[test]
fn each_fault_of_a_cycle_is_named() {
    let check = |back_cost, arcs: &[u32], cost, flows: &[i128]| {
        let (arcs, feasible_flows) = (arcs.iter().copied().map(ArcId).collect(), column(flows));
        roads(2, back_cost).verify(&Outcome::Unbounded(Cycle {
            arcs,
            cost,
            feasible_flows,
        }))
    };
    let flows = &[1, 1, 0];
    assert_eq!(check(-4, &[1, 2], -1, flows), Ok(()));
    assert_eq!(check(-4, &[1, 3], -1, flows), Err(Flaw::OtherNetwork));
    assert_eq!(
        check(-4, &[2], -4, flows),
        Err(Flaw::CycleIsBroken(ArcId(2)))
    );
    assert_eq!(
        check(-4, &[0, 2], -3, flows),
        Err(Flaw::CycleIsLimited(ArcId(0)))
    );
    assert_eq!(check(-3, &[1, 2], 0, flows), Err(Flaw::CycleIsNotNegative));
    assert_eq!(check(-4, &[], -1, flows), Err(Flaw::CycleIsNotNegative));
    assert_eq!(check(-4, &[1, 2], -2, flows), Err(Flaw::WrongTotal));
    assert_eq!(
        check(-4, &[1, 2], -1, &[0, 0, 0]),
        Err(Flaw::NotConserved(NodeId(0)))
    );
}
