//! Cost matrices borrowed from NumPy.

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::{CostMatrix, MatrixEntry};

use crate::errors::exception;

/// Up to this many entries, a copy is quicker than registering a borrow with NumPy, which would add a
/// fifth to the call.
const COPIED: usize = 1 << 9;

/// A contiguous array of a type that the library reads in place.
pub enum Costs<'py> {
    F64(Stored<'py, f64>),
    F32(Stored<'py, f32>),
    I64(Stored<'py, i64>),
    I32(Stored<'py, i32>),
}

impl<'py> Costs<'py> {
    /// Borrows `object` if it can, and otherwise a copy. Asking here rather than in Python saves
    /// a tenth of the call on a small matrix. A subclass may have a mask, which forbids pairs.
    pub fn new(object: &Bound<'py, PyAny>, maximize: bool) -> PyResult<Self> {
        if object.is_exact_instance_of::<PyUntypedArray>()
            && let Some(costs) = Self::in_place(object)
        {
            return Ok(costs);
        }
        let arrays = object.py().import("queenflow._arrays")?;
        let forbidden = if maximize { -1.0 } else { 1.0 } * f64::INFINITY;
        let copy = arrays.call_method1("as_costs", (object, forbidden))?;
        Self::in_place(&copy).ok_or_else(|| PyValueError::new_err("the costs are being written"))
    }

    fn in_place(object: &Bound<'py, PyAny>) -> Option<Self> {
        (Stored::new(object).map(Self::F64))
            .or_else(|| Stored::new(object).map(Self::F32))
            .or_else(|| Stored::new(object).map(Self::I64))
            .or_else(|| Stored::new(object).map(Self::I32))
    }

    fn array(&self) -> &Bound<'py, PyUntypedArray> {
        match self {
            Self::F64(stored) => stored.array.as_untyped(),
            Self::F32(stored) => stored.array.as_untyped(),
            Self::I64(stored) => stored.array.as_untyped(),
            Self::I32(stored) => stored.array.as_untyped(),
        }
    }

    /// The rows and columns of a matrix. The message is SciPy's.
    pub fn shape(&self) -> PyResult<(usize, usize)> {
        match self.array().shape() {
            &[rows, columns] => Ok((rows, columns)),
            shape => Err(PyValueError::new_err(format!(
                "expected a matrix (2-D array), got a {} array",
                shape.len()
            ))),
        }
    }

    /// Whether all entries are equal. It usually reads two.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::F64(stored) => stored.is_constant(),
            Self::F32(stored) => stored.is_constant(),
            Self::I64(stored) => stored.is_constant(),
            Self::I32(stored) => stored.is_constant(),
        }
    }

    pub fn matrix(&self) -> PyResult<CostMatrix<'_>> {
        self.layer(0, self.shape()?)
    }

    /// The layers of a stack in C order, or else the one matrix.
    pub fn matrices(&self) -> PyResult<Vec<CostMatrix<'_>>> {
        match self.array().shape() {
            &[count, rows, columns] if self.array().is_c_contiguous() => (0..count)
                .map(|index| self.layer(index, (rows, columns)))
                .collect(),
            _ => Ok(vec![self.matrix()?]),
        }
    }

    fn layer(&self, index: usize, shape: (usize, usize)) -> PyResult<CostMatrix<'_>> {
        match self {
            Self::F64(stored) => stored.layer(index, shape),
            Self::F32(stored) => stored.layer(index, shape),
            Self::I64(stored) => stored.layer(index, shape),
            Self::I32(stored) => stored.layer(index, shape),
        }
    }
}

/// A contiguous, aligned array.
pub struct Stored<'py, T: Element> {
    array: Bound<'py, PyArrayDyn<T>>,
    entries: Entries<'py, T>,
}

enum Entries<'py, T: Element> {
    Borrowed(PyReadonlyArrayDyn<'py, T>),
    Copied(Vec<T>),
}

impl<'py, T: Element + MatrixEntry + PartialEq> Stored<'py, T> {
    fn new(object: &Bound<'py, PyAny>) -> Option<Self> {
        let array = object.cast::<PyArrayDyn<T>>().ok()?.clone();
        let entries = match array.len() {
            ..=COPIED => Entries::Copied(array.to_vec().ok()?),
            _ => Entries::Borrowed(
                array
                    .try_readonly()
                    .ok()
                    .filter(|array| array.as_slice().is_ok())?,
            ),
        };
        Some(Self { array, entries })
    }

    fn values(&self) -> &[T] {
        match &self.entries {
            Entries::Borrowed(array) => array.as_slice().expect("it was found contiguous"),
            Entries::Copied(values) => values,
        }
    }

    fn is_constant(&self) -> bool {
        let values = self.values();
        values.iter().all(|value| *value == values[0])
    }

    fn layer(&self, index: usize, (rows, columns): (usize, usize)) -> PyResult<CostMatrix<'_>> {
        let size = rows * columns;
        let values = &self.values()[index * size..][..size];
        if self.array.is_c_contiguous() {
            CostMatrix::row_major(values, rows, columns).map_err(exception)
        } else {
            CostMatrix::column_major(values, rows, columns).map_err(exception)
        }
    }
}
