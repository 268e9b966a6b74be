//! A list of integers stored in as few bits as its largest needs.

/// Most problems hold 32-bit numbers and no lower bounds, so a column starts as a bare count of
/// zeros and widens only when a value does not fit.
#[derive(Clone, Debug)]
pub(crate) enum Column {
    Zeros(usize),
    Narrow(Vec<i32>),
    Medium(Vec<i64>),
    Wide(Vec<i128>),
}

impl Default for Column {
    fn default() -> Self {
        Self::Zeros(0)
    }
}

impl Column {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Zeros(count) => *count,
            Self::Narrow(values) => values.len(),
            Self::Medium(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    /// The value at `index`, or 0 past the end.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> i128 {
        match self {
            Self::Zeros(_) => 0,
            Self::Narrow(values) => values.get(index).map_or(0, |&value| value.into()),
            Self::Medium(values) => values.get(index).map_or(0, |&value| value.into()),
            Self::Wide(values) => values.get(index).map_or(0, |&value| value),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = i128> + Clone + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: i128) {
        match self {
            Self::Zeros(count) if value == 0 => *count += 1,
            Self::Narrow(values) if value == i128::from(value as i32) => values.push(value as i32),
            Self::Medium(values) if value == i128::from(value as i64) => values.push(value as i64),
            Self::Wide(values) => values.push(value),
            _ => self.push_wider(value),
        }
    }

    #[cold]
    fn push_wider(&mut self, value: i128) {
        self.widen();
        self.push(value);
    }

    /// Replaces the value at `index`, which is below `len()`.
    pub(crate) fn set(&mut self, index: usize, value: i128) {
        loop {
            match (&mut *self, i32::try_from(value), i64::try_from(value)) {
                (Self::Zeros(_), Ok(0), _) => return,
                (Self::Narrow(values), Ok(value), _) => return values[index] = value,
                (Self::Medium(values), _, Ok(value)) => return values[index] = value,
                (Self::Wide(values), _, _) => return values[index] = value,
                _ => self.widen(),
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        *self = match self {
            Self::Zeros(count) => Self::Narrow(vec![0; *count]),
            Self::Narrow(values) => Self::Medium(values.iter().map(|&v| v.into()).collect()),
            _ => Self::Wide(self.iter().collect()),
        };
    }
}

impl FromIterator<i128> for Column {
    fn from_iter<I: IntoIterator<Item = i128>>(values: I) -> Self {
        /// Appends values until one does not fit, and returns that one.
        fn fill<Value: TryFrom<i128>>(
            kept: &mut Vec<Value>,
            values: &mut impl Iterator<Item = i128>,
        ) -> Option<i128> {
            kept.reserve(values.size_hint().0);
            values.find(|&value| Value::try_from(value).map(|fit| kept.push(fit)).is_err())
        }
        let (mut column, mut values) = (Self::default(), values.into_iter());
        while let Some(value) = match &mut column {
            Self::Zeros(_) => values.next(),
            Self::Narrow(kept) => fill(kept, &mut values),
            Self::Medium(kept) => fill(kept, &mut values),
            Self::Wide(kept) => fill(kept, &mut values),
        } {
            column.push(value);
        }
        column
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Column {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_value_as_it_widens() {
        let values = [0, 0, -7, 1 << 31, i128::MIN, 3];
        for length in 0..=values.len() {
            let column: Column = values[..length].iter().copied().collect();
            assert_eq!(column.iter().collect::<Vec<_>>(), values[..length]);
        }
        let mut column = Column::Zeros(2);
        column.set(1, i128::MAX);
        assert_eq!(column.iter().collect::<Vec<_>>(), [0, i128::MAX]);
    }
}
