//! Numbers between Python and the library, with nothing rounded.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

pub type Indices<'py> = Bound<'py, PyArray1<isize>>;
pub type Doubles<'py> = Bound<'py, PyArray1<f64>>;

/// Whole numbers that fit 128 bits. Infinity, or `None` in a list, stands for no number.
#[derive(FromPyObject)]
pub enum Counts<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Doubles(PyReadonlyArray1<'py, f64>),
    Long(Vec<Option<i128>>),
}

#[derive(Clone, Copy)]
pub enum CountSlice<'a> {
    Integers(&'a [i64]),
    Doubles(&'a [f64]),
    Long(&'a [Option<i128>]),
}

impl Counts<'_> {
    pub fn as_slice(&self) -> PyResult<CountSlice<'_>> {
        Ok(match self {
            Self::Integers(array) => CountSlice::Integers(array.as_slice()?),
            Self::Doubles(array) => CountSlice::Doubles(array.as_slice()?),
            Self::Long(counts) => CountSlice::Long(counts),
        })
    }
}

impl CountSlice<'_> {
    pub fn get(self, index: usize) -> Option<i128> {
        match self {
            Self::Integers(counts) => Some(counts[index].into()),
            Self::Doubles(counts) => counts[index].is_finite().then(|| counts[index] as i128),
            Self::Long(counts) => counts[index],
        }
    }
}

/// NumPy owns the copy. SciPy cannot index a sparse matrix with an array that Rust owns.
pub fn indices(py: Python<'_>, indices: impl Iterator<Item = usize>) -> Indices<'_> {
    PyArray1::from_slice(py, &Vec::from_iter(indices.map(|index| index as isize)))
}

/// An array of int64 if all fit, and otherwise of Python's own integers.
pub fn count_array(
    py: Python<'_>,
    counts: impl ExactSizeIterator<Item = i128> + Clone,
) -> PyResult<Bound<'_, PyAny>> {
    let mut all_fit = true;
    let narrow = |count: i128| {
        all_fit &= i64::try_from(count).is_ok();
        count as i64
    };
    let narrowed: Vec<i64> = counts.clone().map(narrow).collect();
    if all_fit {
        return Ok(PyArray1::from_vec(py, narrowed).into_any());
    }
    let objects = counts.map(|count| count.into_py_any(py));
    Ok(PyArray1::from_vec(py, objects.collect::<PyResult<_>>()?).into_any())
}

/// The least `k` for which each finite value times 2ᵏ is whole. `None` if all are 0.
#[pyfunction]
pub fn binary_places(values: PyReadonlyArray1<'_, f64>) -> PyResult<Option<i32>> {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    /// A double whose exponent's field is 1 counts 2 to the minus this.
    const MOST_PLACES: i32 = f64::MANTISSA_DIGITS as i32 - f64::MIN_EXP;
    let places = |value: &f64| {
        let bits = value.abs().to_bits();
        let field = ((bits >> FRACTION_BITS) as i32).max(1);
        MOST_PLACES - (field - 1) - (bits | 1 << FRACTION_BITS).trailing_zeros() as i32
    };
    let values = values.as_slice()?.iter();
    let counted = values.filter(|value| value.is_finite() && **value != 0.0);
    Ok(counted.map(places).max())
}

/// The most decimal places that a value prints with. `None` if one that is not whole has more
/// digits than a double is sure to keep, or more places than a double can count.
#[pyfunction]
pub fn decimal_places(values: PyReadonlyArray1<'_, f64>) -> PyResult<Option<usize>> {
    /// 10²² is the last power of ten that is a double.
    const MOST_PLACES: usize = 22;
    let too_long = 10f64.powi(f64::DIGITS as i32);
    let places = |value: &f64| {
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0));
        let short = scales.take_while(|scale| *scale == 1.0 || value.abs() * scale < too_long);
        (short.take(MOST_PLACES + 1)).position(|scale| (value * scale).round() / scale == *value)
    };
    let mut values = values.as_slice()?.iter();
    Ok(values.try_fold(0, |most, value| Some(places(value)?.max(most))))
}
