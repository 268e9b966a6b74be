//! Numbers between Python and the library, with nothing rounded on the way in.

use std::fmt;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use queenflow::Exact;

pub type Indices<'py> = Bound<'py, PyArray1<isize>>;
pub type Doubles<'py> = Bound<'py, PyArray1<f64>>;

/// Whole doubles below this count as integers: 2³⁰ of them still add up within 128 bits.
const WHOLE_LIMIT: f64 = (1u128 << 96) as f64;

/// A cost or an amount.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Whole(i128),
    /// A fraction, a very large number, an infinity or NaN.
    Double(f64),
}

impl Number {
    pub const UNLIMITED: Self = Self::Double(f64::INFINITY);

    pub fn from_f64(value: f64) -> Self {
        // Baseline x86-64 has no instruction for `fract`, so the common case avoids it.
        if value as i64 as f64 == value && value.abs() < i64::MAX as f64 {
            Self::Whole((value as i64).into())
        } else if (i64::MAX as f64..WHOLE_LIMIT).contains(&value.abs()) {
            Self::Whole(value as i128)
        } else {
            Self::Double(value)
        }
    }

    pub fn whole(self) -> Option<i128> {
        match self {
            Self::Whole(value) => Some(value),
            Self::Double(_) => None,
        }
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Double(value) => value,
        }
    }

    /// Whether [`to_f64`](Self::to_f64) loses nothing.
    pub fn is_double(self) -> bool {
        self.whole().is_none_or(|value| {
            let size = value.unsigned_abs();
            size.leading_zeros() + size.trailing_zeros() + f64::MANTISSA_DIGITS >= u128::BITS
        })
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => write!(formatter, "{value}"),
            Self::Double(value) => write!(formatter, "{value:?}"),
        }
    }
}

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(value) = object.extract() {
            return Ok(Self::Whole(value));
        }
        let value: f64 = object.extract()?;
        if value.is_nan() || object.eq(value)? {
            Ok(Self::from_f64(value))
        } else if object.is_instance_of::<PyInt>() {
            Err(PyOverflowError::new_err(format!(
                "an integer near {value:e} needs more than 128 bits; an unlimited capacity is inf"
            )))
        } else {
            Err(PyValueError::new_err(format!(
                "{} is neither an int nor exactly a float; scale or convert it",
                object.repr()?
            )))
        }
    }
}

/// What `as_numbers` of `queenflow._arrays` returns.
#[derive(FromPyObject)]
pub enum Numbers<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Doubles(PyReadonlyArray1<'py, f64>),
    Objects(Vec<Bound<'py, PyAny>>),
}

impl Numbers<'_> {
    /// A reader of the number at an index.
    pub fn reader(&self) -> PyResult<Reader<'_>> {
        Ok(match self {
            Self::Integers(array) => {
                let values = array.as_array();
                Box::new(move |index| Number::Whole(values[index].into()))
            }
            Self::Doubles(array) => {
                let values = array.as_array();
                Box::new(move |index| Number::from_f64(values[index]))
            }
            Self::Objects(objects) => {
                let values = objects.iter().map(|object| object.extract());
                let values: Vec<Number> = values.collect::<PyResult<_>>()?;
                Box::new(move |index| values[index])
            }
        })
    }
}

pub type Reader<'a> = Box<dyn Fn(usize) -> Number + 'a>;

pub fn indices(py: Python<'_>, indices: impl Iterator<Item = usize>) -> Indices<'_> {
    PyArray1::from_iter(py, indices.map(|index| index as isize))
}

/// An array of int64 if all fit, and otherwise of Python's own numbers.
pub fn exact_array(
    py: Python<'_>,
    numbers: impl Iterator<Item = Number> + Clone,
) -> PyResult<Bound<'_, PyAny>> {
    let narrow = |number: Number| i64::try_from(number.whole()?).ok();
    if let Some(values) = numbers.clone().map(narrow).collect() {
        return Ok(PyArray1::<i64>::from_vec(py, values).into_any());
    }
    let objects = numbers.map(|number| match number {
        Number::Whole(value) => value.into_py_any(py),
        Number::Double(value) => value.into_py_any(py),
    });
    Ok(PyArray1::from_vec(py, objects.collect::<PyResult<_>>()?).into_any())
}

/// An `int` if the number `is_whole`, and otherwise the nearest `float`.
pub fn scalar<'py>(py: Python<'py>, number: &Exact, is_whole: bool) -> PyResult<Bound<'py, PyAny>> {
    if !is_whole {
        return number.to_f64().into_bound_py_any(py);
    }
    match number.to_i128() {
        Some(value) => value.into_bound_py_any(py),
        None => py.get_type::<PyInt>().call1((number.to_string(),)),
    }
}

/// As [`scalar`], for an array.
pub fn array(
    py: Python<'_>,
    numbers: impl Iterator<Item = Exact> + Clone,
    are_whole: bool,
) -> PyResult<Bound<'_, PyAny>> {
    if !are_whole {
        return Ok(PyArray1::from_iter(py, numbers.map(|number| number.to_f64())).into_any());
    }
    let wholes = numbers.clone().map(|number| number.to_i128());
    if let Some(values) = wholes.collect::<Option<Vec<_>>>() {
        return exact_array(py, values.into_iter().map(Number::Whole));
    }
    let objects = numbers.map(|number| scalar(py, &number, true).map(Bound::unbind));
    Ok(PyArray1::from_vec(py, objects.collect::<PyResult<_>>()?).into_any())
}
