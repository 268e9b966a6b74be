//! How whole numbers stand for decimal ones.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::base::{Exact, Whole};

/// The decimal places by which a network's whole numbers are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scale {
    /// Of supplies, bounds and flows.
    pub(crate) amounts: u32,
    /// Of unit costs and potentials.
    pub(crate) costs: u32,
    /// What amounts and costs were multiplied by besides, where formulas gave such numbers as 1/3.
    pub(crate) divisors: Option<[u64; 2]>,
}

/// One over `divisor * 10^places`.
pub(crate) struct Unit {
    pub(crate) places: u32,
    pub(crate) divisor: Whole,
}

impl Scale {
    fn unit(self, places: u32, kinds: &[usize]) -> Unit {
        let divisors = self
            .divisors
            .iter()
            .flat_map(|divisors| kinds.iter().map(|&kind| divisors[kind]));
        let divisor = divisors.fold(Whole::from(1), |product, divisor| {
            product * i128::from(divisor)
        });
        Unit { places, divisor }
    }

    pub(crate) fn amount(self) -> Unit {
        self.unit(self.amounts, &[0])
    }

    pub(crate) fn price(self) -> Unit {
        self.unit(self.costs, &[1])
    }

    pub(crate) fn total(self) -> Unit {
        self.unit(self.amounts + self.costs, &[0, 1])
    }
}

impl Unit {
    pub(crate) fn tenth(mut self) -> Self {
        self.places += 1;
        self
    }

    /// How many make 1.
    pub(crate) fn per_one(&self) -> Whole {
        Whole::power_of_ten(self.places) * self.divisor.clone()
    }

    /// The places beyond its own to which an endless decimal is shown. They keep 15 digits of a
    /// single unit, so the exact count can be read back.
    fn further_places(&self) -> u32 {
        15 + self.divisor.clone().big().to_string().len() as u32
    }

    /// What `count` of them come to.
    pub(crate) fn times(&self, count: Whole) -> Exact {
        if self.divisor == 1.into() {
            return Exact::decimal(count, self.places);
        }
        let further = self.further_places();
        let digits = nearest(count * Whole::power_of_ten(further), self.divisor.clone());
        Exact::decimal(digits, self.places + further)
    }

    /// The count that is shown as `number`, if there is one.
    pub(crate) fn count(&self, number: &Exact) -> Option<Whole> {
        if self.divisor == 1.into() {
            return number.units(self.places);
        }
        let further = self.further_places();
        let digits = number.units(self.places + further)?;
        let count = nearest(digits * self.divisor.clone(), Whole::power_of_ten(further));
        (self.times(count.clone()) == *number).then_some(count)
    }
}

/// The quotient, with halves away from zero. The divisor is positive.
fn nearest(dividend: Whole, divisor: Whole) -> Whole {
    let (dividend, divisor) = (dividend.big(), divisor.big());
    let rounded: BigInt = (&dividend * 2 + &divisor * dividend.signum()) / (divisor * 2);
    rounded.into()
}
