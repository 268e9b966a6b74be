//! The points as the caller gives them.

use crate::base::Error;

/// Weighted points in any dimension, borrowed from the caller.
#[derive(Clone, Copy, Debug)]
pub struct PointSet<'a> {
    pub(super) coordinates: &'a [f64],
    pub(super) dimension: usize,
    pub(super) weights: Option<&'a [f64]>,
    pub(super) is_at_most: bool,
}

impl<'a> PointSet<'a> {
    /// The most points in one set.
    pub const MAX_POINTS: usize = 1 << 24;

    /// Points of `dimension` coordinates each, one point after another. Without
    /// [`weights`](Self::weights) they share the other set's total equally, or a total of 1 if
    /// neither set has weights.
    ///
    /// # Errors
    /// If there are no points or too many, the last is cut short, or a coordinate is not finite.
    pub fn new(coordinates: &'a [f64], dimension: usize) -> Result<Self, Error> {
        let count = coordinates.len();
        if count == 0 || dimension == 0 {
            return Err(Error::invalid(
                "a point set needs at least one point and one axis",
            ));
        }
        if !count.is_multiple_of(dimension) {
            return Err(Error::invalid(format!(
                "{count} coordinates make no whole number of points in {dimension} dimensions"
            )));
        }
        if count / dimension > Self::MAX_POINTS {
            return Err(Error::TooLarge {
                what: "the number of points in a set",
                limit: Self::MAX_POINTS as u64,
            });
        }
        if let Some(position) = coordinates.iter().position(|value| !value.is_finite()) {
            let (index, value) = (position / dimension, coordinates[position]);
            return Err(Error::invalid(format!(
                "the point at index {index} has the coordinate {value}"
            )));
        }
        Ok(Self {
            coordinates,
            dimension,
            weights: None,
            is_at_most: false,
        })
    }

    /// Gives each point a weight, of 0 or more.
    ///
    /// # Errors
    /// If there is not one weight for each point. Their values are checked when they are used.
    pub fn weights(self, weights: &'a [f64]) -> Result<Self, Error> {
        if weights.len() != self.len() {
            let (weights, points) = (weights.len(), self.len());
            return Err(Error::invalid(format!(
                "the number of weights is {weights}, and of points {points}"
            )));
        }
        Ok(Self {
            weights: Some(weights),
            ..self
        })
    }

    /// Makes the weights upper limits, so that only the other set's are moved in full. A point of
    /// either set without a weight then has 1. It takes a matrix of all distances.
    #[must_use]
    pub fn at_most(self) -> Self {
        Self {
            is_at_most: true,
            ..self
        }
    }

    pub(super) fn len(self) -> usize {
        self.coordinates.len() / self.dimension
    }

    pub(super) fn points(self) -> impl Iterator<Item = &'a [f64]> {
        self.coordinates.chunks_exact(self.dimension)
    }
}
