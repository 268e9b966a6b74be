//! Cost matrices borrowed from NumPy.

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::{CostMatrix, MatrixEntry};

use crate::errors::exception;

/// A contiguous array of a type that the library reads in place.
pub enum Costs<'py> {
    F64(PyReadonlyArrayDyn<'py, f64>),
    F32(PyReadonlyArrayDyn<'py, f32>),
    I64(PyReadonlyArrayDyn<'py, i64>),
    I32(PyReadonlyArrayDyn<'py, i32>),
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
        (borrow(object).map(Self::F64))
            .or_else(|| borrow(object).map(Self::F32))
            .or_else(|| borrow(object).map(Self::I64))
            .or_else(|| borrow(object).map(Self::I32))
    }

    fn array(&self) -> &Bound<'py, PyUntypedArray> {
        match self {
            Self::F64(array) => array.as_untyped(),
            Self::F32(array) => array.as_untyped(),
            Self::I64(array) => array.as_untyped(),
            Self::I32(array) => array.as_untyped(),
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
            Self::F64(array) => is_constant(array),
            Self::F32(array) => is_constant(array),
            Self::I64(array) => is_constant(array),
            Self::I32(array) => is_constant(array),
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
            Self::F64(array) => layer(array, index, shape),
            Self::F32(array) => layer(array, index, shape),
            Self::I64(array) => layer(array, index, shape),
            Self::I32(array) => layer(array, index, shape),
        }
    }
}

fn borrow<'py, T: Element>(object: &Bound<'py, PyAny>) -> Option<PyReadonlyArrayDyn<'py, T>> {
    let array = object.cast::<PyArrayDyn<T>>().ok()?.try_readonly().ok()?;
    array.as_slice().is_ok().then_some(array)
}

fn is_constant<T: Element + PartialEq>(array: &PyReadonlyArrayDyn<'_, T>) -> bool {
    (array.as_slice()).is_ok_and(|values| values.iter().all(|value| *value == values[0]))
}

fn layer<'a, T: Element + MatrixEntry>(
    array: &'a PyReadonlyArrayDyn<'_, T>,
    index: usize,
    (rows, columns): (usize, usize),
) -> PyResult<CostMatrix<'a>> {
    let size = rows * columns;
    let values = &array.as_slice()?[index * size..][..size];
    if array.is_c_contiguous() {
        CostMatrix::row_major(values, rows, columns).map_err(exception)
    } else {
        CostMatrix::column_major(values, rows, columns).map_err(exception)
    }
}
