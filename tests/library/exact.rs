//! `Exact` against the arithmetic of doubles, which rounds each result correctly.

use fastrand::Rng;
use queenflow::Exact;

use crate::library::random::{cost, count, count_of};

fn exact(value: f64) -> Exact {
    Exact::from_f64(value).unwrap()
}

#[test]
fn it_rounds_prints_and_compares_as_doubles_do() {
    let mut rng = Rng::with_seed(1);
    for kind in 0..2000 {
        let [a, b] = [(); 2].map(|()| cost(&mut rng, kind));
        assert_eq!(count_of(&exact(a)), count(a));
        assert_eq!((exact(a) + exact(b)).to_f64(), a + b, "{a:e} + {b:e}");
        assert_eq!((exact(a) - exact(b)).to_f64(), a - b, "{a:e} - {b:e}");
        assert_eq!((exact(a) * exact(b)).to_f64(), a * b, "{a:e} * {b:e}");
        assert_eq!(exact(a).partial_cmp(&exact(b)), a.partial_cmp(&b));
    }
}

#[test]
fn ties_go_to_the_even_double() {
    for (a, b) in [
        (5e-324, 0.5),
        (1.5e-323, 0.5),
        (5e-324, 0.75),
        (5e-324, 0.25),
    ] {
        assert_eq!((exact(a) * exact(b)).to_f64(), a * b);
    }
    let half_step = 2f64.powi(970);
    for (a, b) in [
        (f64::MAX, half_step),
        (f64::MAX, half_step * 0.99),
        (1e16, 1.0),
        (1e16, 3.0),
    ] {
        assert_eq!((exact(a) + exact(b)).to_f64(), a + b);
    }
}

#[test]
fn whole_numbers_convert_only_when_they_fit() {
    assert_eq!(Exact::from(i128::MIN).to_i128(), Some(i128::MIN));
    assert_eq!((-Exact::from(i128::MIN)).to_i128(), None);
    assert_eq!(exact(0.5).to_i128(), None);
    assert_eq!(
        format!("{:>8} {}", exact(-0.125), exact(-0.0)),
        "  -0.125 0"
    );
    assert_eq!(Exact::from_f64(f64::NAN), None);
}
