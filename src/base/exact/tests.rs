use std::collections::HashSet;

use num_bigint::BigInt;

use super::{Exact, Whole};

#[test]
fn reads_and_writes_any_double_exactly() {
    for value in [
        0.0,
        -0.5,
        120.0,
        0.1 + 0.2,
        f64::MAX,
        f64::MIN,
        5e-324,
        -1.25e-250,
    ] {
        let number = Exact::parse(&format!("{value:e}")).unwrap();
        assert_eq!(
            (number.to_string(), number.to_f64()),
            (value.to_string(), value)
        );
        assert_eq!(Exact::parse(&value.to_string()), Some(number));
    }
}

#[test]
fn drops_no_digit() {
    let number = Exact::parse("2.50").unwrap();
    assert_eq!((number.units(1), number.to_i128()), (Some(25.into()), None));
    for text in ["\"2\"", "null", "[1]", "1e99999", "true"] {
        assert_eq!(Exact::parse(text), None, "{text}");
    }
}

#[test]
fn decimals_and_doubles_mix() {
    let (tenth, nearest) = (Exact::decimal(1, 1), Exact::from_f64(0.1).unwrap());
    assert!(tenth < nearest);
    assert_eq!(tenth.count_of(-1074), None);
    assert_eq!(
        (nearest - tenth).to_string(),
        "0.0000000000000000055511151231257827021181583404541015625"
    );
    let halves = [Exact::decimal(500, 3), Exact::new(1, -1), Exact::new(8, -4)];
    assert_eq!(HashSet::from(halves).len(), 1);
}

#[test]
fn the_last_of_many_bits_breaks_a_tie() {
    let halfway = BigInt::from((1u64 << 53) + 1) << 200u32;
    for sign in [1, -1] {
        let rounded =
            |more: i32| Exact::new((&halfway + more) * sign, -200).to_f64() * f64::from(sign);
        assert_eq!(
            [-1, 0, 1].map(rounded),
            [0.0, 0.0, 2.0].map(|up| 2f64.powi(53) + up)
        );
    }
}

#[test]
fn whole_numbers_agree_with_big_integers_on_both_sides_of_128_bits() {
    let edge = BigInt::from(i128::MAX);
    let values = [
        &edge + 1,
        edge.clone(),
        7.into(),
        BigInt::ZERO,
        -&edge - 1,
        -&edge - 2,
    ];
    for left in &values {
        for right in &values {
            let (first, second) = (|| Whole::from(left.clone()), || Whole::from(right.clone()));
            assert_eq!(first() + second(), (left + right).into());
            assert_eq!(first() - second(), (left - right).into());
            assert_eq!(first() * second(), (left * right).into());
            assert_eq!(first().cmp(&second()), left.cmp(right));
        }
    }
}
