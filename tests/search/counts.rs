use std::time::Duration;

use queenflow::search::{all_queens, count_queens, count_unique_queens, unique_queens};
use queenflow::{Control, Error};

const A000170: [u64; 16] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
];
/// With the empty board in front.
const A002562: [u64; 16] = [
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053,
];

#[test]
fn counts_match_the_oeis() {
    for size in 0..A000170.len() {
        assert_eq!(count_queens(size, &Control::new()), Ok(A000170[size]));
        assert_eq!(
            count_unique_queens(size, &Control::new()),
            Ok(A002562[size])
        );
    }
}

#[test]
fn listings_are_as_long_as_the_oeis_says() {
    for size in 0..=12 {
        assert_eq!(all_queens(size).unwrap().count() as u64, A000170[size]);
        assert_eq!(unique_queens(size).unwrap().count() as u64, A002562[size]);
    }
}

#[test]
fn the_largest_count_obeys_a_time_limit() {
    let control = Control::new().time_limit(Duration::from_millis(200));
    assert_eq!(count_queens(27, &control), Err(Error::TimeLimit));
}
