//! The fewest moves, against the oracles and across the solvers.

use std::time::Duration;

use queenflow::{
    AnswerStyle, ArcSpec, BabyReader, Board, Control, Engine, Error, Network, Options, Outcome,
    Text,
};

use crate::boards::oracles::{by_hungarian_method, by_playing, by_subsets, distance, position};
use crate::boards::{file_of, shuffled_board};
use crate::support::run;

/// The answers of the batch path, which must be those of each board alone, pairs included.
fn moves(boards: &[Board]) -> Vec<u64> {
    let (file, mut lines) = (file_of(boards), Vec::new());
    let mut reader = BabyReader::new(Text::new(file.as_bytes()));
    reader
        .answer_all(&Options::new(), AnswerStyle::Json, &mut lines)
        .unwrap();
    let records = Vec::from_iter(
        serde_json::Deserializer::from_slice(&lines).into_iter::<serde_json::Value>(),
    );
    assert_eq!(records.len(), boards.len());
    let check = |(board, record): (&Board, serde_json::Result<serde_json::Value>)| {
        let pairing = board.solve().unwrap();
        let mut taken = pairing.target_indices().to_vec();
        let pairs = (1..).zip(board.queens()).zip(&taken);
        let pairs =
            pairs.map(|((row, &column), &to)| [row, column, to + 1, board.targets()[to as usize]]);
        let expected = serde_json::json!({
            "status": "optimal",
            "objective": pairing.moves(),
            "flow_value": board.size(),
            "assignment": Vec::from_iter(pairs),
        });
        assert_eq!(record.unwrap(), expected);
        taken.sort_unstable();
        assert!(
            taken.into_iter().eq(0..board.size() as u32),
            "a target is taken twice"
        );
        pairing.moves()
    };
    boards.iter().zip(records).map(check).collect()
}

/// Every pair of some rows with many ties and long paths.
fn structured_boards(size: u32) -> Vec<Board> {
    let shapes: [&dyn Fn(u32) -> u32; 6] = [
        &|row| row + 1,
        &|row| size - row,
        &|row| (row + 1) % size + 1,
        &|_| 1,
        &|row| if row < size / 2 { size } else { 1 },
        &|row| if row == 0 { 1 } else { size },
    ];
    let rows = shapes.map(|shape| Vec::from_iter((0..size).map(shape)));
    let with_each = |queens: &Vec<u32>| {
        rows.clone()
            .map(|targets| Board::new(queens.clone(), targets).unwrap())
    };
    rows.iter().flat_map(with_each).collect()
}

#[test]
fn judge_sizes_agree_with_dynamic_programming() {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = (1..=12).cycle().take(600).chain((13..=16).cycle().take(12));
    let boards = Vec::from_iter(sizes.map(|size| shuffled_board(size, &mut random)));
    assert_eq!(
        moves(&boards),
        Vec::from_iter(boards.iter().map(by_subsets))
    );
}

#[test]
fn all_sizes_and_shapes_agree_with_the_hungarian_method() {
    let mut random = fastrand::Rng::with_seed(2);
    let sizes = (1..=40)
        .cycle()
        .take(2000)
        .chain(41..=130)
        .chain([257, 400]);
    let mut boards = Vec::from_iter(sizes.map(|size| shuffled_board(size, &mut random)));
    boards.extend(
        [2, 16, 31, 32, 33, 48, 65]
            .into_iter()
            .flat_map(structured_boards),
    );
    assert_eq!(
        moves(&boards),
        Vec::from_iter(boards.iter().map(by_hungarian_method))
    );
}

#[test]
fn blocking_never_costs_a_move() {
    for targets in [
        &[2, 4, 1, 3][..],
        &[1, 2, 3, 4],
        &[1, 3, 5, 2, 4],
        &[2, 5, 3, 1, 4],
    ] {
        let (played, size) = (by_playing(targets), targets.len() as u32);
        let queens =
            |index: u32| Vec::from_iter((0..size).map(|row| index / size.pow(row) % size + 1));
        let boards = Vec::from_iter(
            (0..size.pow(size)).map(|index| Board::new(queens(index), targets).unwrap()),
        );
        assert_eq!(
            moves(&boards),
            Vec::from_iter(boards.iter().map(|board| played[&position(board.queens())]))
        );
    }
}

#[test]
fn the_vector_spfa_equals_the_general_one() {
    let mut random = fastrand::Rng::with_seed(3);
    for size in 1..=40 {
        let board = shuffled_board(size, &mut random);
        let mut network = Network::new();
        let [queens, targets] =
            [1, -1].map(|supply| Vec::from_iter((0..size).map(|_| network.add_node(supply))));
        for (queen, target) in (0..size * size).map(|index| (index / size, index % size)) {
            let spec = ArcSpec::new()
                .capacity(1)
                .cost(distance(&board, queen, target));
            network
                .add_arc(queens[queen], targets[target], spec)
                .unwrap();
        }
        let spfa = Options::new().engine(Engine::Spfa);
        let Outcome::Optimal(general) = network.solve_with(&spfa).unwrap() else {
            panic!("no optimum")
        };
        assert_eq!(
            i128::from(board.solve_with(&spfa).unwrap().moves()),
            general.cost()
        );
    }
}

#[test]
fn every_engine_finds_the_same_number() {
    let mut random = fastrand::Rng::with_seed(4);
    let shuffled = [0, 1, 4, 16, 33, 70].map(|size| shuffled_board(size, &mut random));
    for board in shuffled.into_iter().chain(structured_boards(35)) {
        for engine in [Engine::Auto, Engine::Spfa, Engine::Simplex, Engine::Scaling] {
            let pairing = board.solve_with(&Options::new().engine(engine)).unwrap();
            assert_eq!(
                pairing.moves(),
                by_hungarian_method(&board),
                "{engine} on {board}"
            );
        }
    }
}

#[test]
fn limits_are_errors() {
    assert!(matches!(Board::new([1, 2], [1]), Err(Error::Invalid(_))));
    assert!(matches!(Board::new([0, 1], [1, 2]), Err(Error::Invalid(_))));
    assert!(matches!(Board::new([1, 2], [1, 3]), Err(Error::Invalid(_))));
    let too_many = vec![1; Board::MAX_SIZE + 1];
    assert!(matches!(
        Board::new(too_many.clone(), too_many),
        Err(Error::TooLarge { .. })
    ));

    let mut random = fastrand::Rng::with_seed(5);
    let spfa = Options::new().engine(Engine::Spfa);
    assert!(matches!(
        shuffled_board(4097, &mut random).solve_with(&spfa),
        Err(Error::TooLarge { .. })
    ));
    for options in [Options::new(), spfa] {
        let late = options.control(Control::new().time_limit(Duration::ZERO));
        assert_eq!(
            shuffled_board(1000, &mut random).solve_with(&late),
            Err(Error::TimeLimit)
        );
    }
}

#[test]
fn large_boards_agree_with_spfa_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(6);
    let (board, spfa) = (
        shuffled_board(1001, &mut random),
        Options::new().engine(Engine::Spfa),
    );
    let pairing = board.solve().unwrap();
    assert_eq!(pairing.engine(), Engine::Simplex);
    assert_eq!(pairing.moves(), board.solve_with(&spfa).unwrap().moves());

    // Large enough for the sweeps to run side by side.
    let file = file_of(&[shuffled_board(8300, &mut random)]);
    let [one, two] =
        ["1", "2"].map(|threads| run(&["--json", "--threads", threads], &file).exits(0).out);
    assert!(one == two && one.contains("target_prices"));
}
