//! Flows between two nodes, assignments and petgraph graphs, built in code.

use std::time::Duration;

use fastrand::Rng;
use petgraph::stable_graph::StableGraph;
use queenflow::{
    ArcSpec, Assignment, AssignmentOutcome, Control, Error, FlowOutcome, GraphOutcome, Network,
    Options, Question, solve_graph,
};

use crate::problems::brute_force::{matching_costs, random_matrix};

#[test]
fn a_max_flow_comes_with_its_cut_or_its_unlimited_path() -> Result<(), Error> {
    let mut network = Network::new();
    let [source, middle, sink] = [0; 3].map(|supply| network.add_node(supply));
    let wide = network.add_arc(source, middle, ArcSpec::new().cost(9))?;
    network.add_arc(middle, sink, ArcSpec::new().capacity(4))?;
    let FlowOutcome::Optimal(flow) = network.between(source, sink).max_flow()? else {
        panic!()
    };
    assert_eq!((flow.value(), flow.solution().flow(wide)), (4, 4));
    assert_eq!(flow.source_side(), Some(&[source, middle][..]));

    let FlowOutcome::Unlimited { path, .. } = network.between(source, middle).max_flow()? else {
        panic!()
    };
    assert_eq!(path, [wide]);
    assert_eq!(network.between(source, middle).cost_curve()?, None);
    assert_eq!(
        network.between(source, middle).limit(5).cost_curve()?,
        Some(vec![(0, 0), (5, 45)])
    );
    Ok(())
}

#[test]
fn a_question_that_contradicts_itself_is_an_error() {
    let mut network = Network::new();
    let [first, second] = [0; 2].map(|supply| network.add_node(supply));
    assert!(matches!(
        network.between(first, first).max_flow(),
        Err(Error::Invalid(_))
    ));
    assert!(matches!(
        network.between(first, second).limit(-1).min_cost_max_flow(),
        Err(Error::Invalid(_))
    ));
    assert_eq!(
        Network::new().between(first, second).max_flow(),
        Err(Error::UnknownNode(second))
    );
    assert!(Assignment::new(usize::MAX, 2).is_err());
    assert!(Assignment::new(1, 2).unwrap().allow(1, 0, 5).is_err());

    let late = Options::new().control(Control::new().time_limit(Duration::ZERO));
    assert_eq!(
        network.between(first, second).options(late).cost_curve(),
        Err(Error::TimeLimit)
    );
}

#[test]
fn an_assignment_gives_the_best_pairs_or_a_crowded_set() -> Result<(), Error> {
    for seed in 0..500 {
        let matrix = random_matrix(&mut Rng::with_seed(seed));
        let (height, width) = (matrix.len(), matrix[0].len());
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let allowed: Vec<_> = cells
            .filter(|&(row, column)| matrix[row][column].is_some())
            .collect();
        let mut assignment = Assignment::new(height, width)?;
        for &(row, column) in &allowed {
            assignment.allow(row, column, matrix[row][column].unwrap())?;
        }
        let mut question = Question::default();
        question.partial = true;
        let (count, cost) = matching_costs(&matrix, &question).pop_last().unwrap();

        let largest = assignment.solve_partial()?;
        let sum: i64 = largest
            .pairs()
            .iter()
            .map(|&(row, column)| matrix[row][column].unwrap())
            .sum();
        assert_eq!(
            (largest.pairs().len(), largest.cost(), sum),
            (count as usize, cost.into(), cost)
        );
        match assignment.solve()? {
            AssignmentOutcome::Optimal(full) => {
                assert_eq!(
                    (full.pairs().len(), full.cost()),
                    (height.min(width), cost.into())
                );
            }
            AssignmentOutcome::Infeasible { rows, columns, .. } => {
                let by_rows = height <= width;
                assert_eq!(
                    rows.len() + usize::from(!by_rows),
                    columns.len() + usize::from(by_rows)
                );
                for (row, column) in &allowed {
                    let inside = [rows.contains(row), columns.contains(column)];
                    assert_ne!(inside, [by_rows, !by_rows], "seed {seed}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_stable_graph_with_holes_is_answered_by_its_own_indices() -> Result<(), Error> {
    let mut graph = StableGraph::new();
    let [closed, plant, shop] = [9, 4, -4].map(|supply| graph.add_node(supply));
    graph.add_edge(closed, shop, 1);
    let [dear, cheap] = [5, 2].map(|cost| graph.add_edge(plant, shop, cost));
    let back = graph.add_edge(shop, plant, -3);
    graph.remove_node(closed);
    let solve = |spec: ArcSpec| {
        solve_graph(
            &graph,
            |_, &supply| supply,
            |edge| spec.cost(*edge.weight()),
            &Options::new(),
        )
    };

    let GraphOutcome::Optimal {
        cost,
        flows,
        potentials,
        ..
    } = solve(ArcSpec::new().capacity(3))?
    else {
        panic!()
    };
    assert_eq!(
        (cost, flows),
        (11, [(dear, 1), (cheap, 3), (back, 0)].into())
    );
    assert_eq!(potentials[&shop] - potentials[&plant], 5);
    let GraphOutcome::Infeasible { cut, .. } = solve(ArcSpec::new().capacity(1))? else {
        panic!()
    };
    assert!(cut == [plant] || cut == [shop]);
    let GraphOutcome::Unbounded { cycle, .. } = solve(ArcSpec::new())? else {
        panic!()
    };
    assert!(cycle == [cheap, back] || cycle == [back, cheap]);
    Ok(())
}
