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
    #[inline]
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

    /// Appends `values`, and reserves memory for `expected` values in all.
    fn append(&mut self, values: &[i128], expected: usize) {
        let (mut set_bits, mut size_bits) = (0i128, 0i128);
        for value in values {
            set_bits |= value;
            size_bits |= value ^ (value >> 127);
        }
        let more = expected.saturating_sub(self.len());
        loop {
            match self {
                Self::Zeros(count) if set_bits == 0 => return *count += values.len(),
                Self::Narrow(kept) if size_bits <= i128::from(i32::MAX) => {
                    kept.reserve(more);
                    return kept.extend(values.iter().map(|&value| value as i32));
                }
                Self::Medium(kept) if size_bits <= i128::from(i64::MAX) => {
                    kept.reserve(more);
                    return kept.extend(values.iter().map(|&value| value as i64));
                }
                Self::Wide(kept) => {
                    kept.reserve(more);
                    return kept.extend_from_slice(values);
                }
                _ => self.widen(),
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        *self = match self {
            Self::Zeros(count) => Self::Narrow(vec![0; *count]),
            Self::Narrow(values) => {
                Self::Medium(values.iter().map(|&value| value.into()).collect())
            }
            Self::Medium(values) => Self::Wide(values.iter().map(|&value| value.into()).collect()),
            Self::Wide(_) => return,
        };
    }
}

impl FromIterator<i128> for Column {
    fn from_iter<I: IntoIterator<Item = i128>>(values: I) -> Self {
        // Batches keep the code for each width out of this function, which every caller compiles.
        let (mut column, values) = (Self::default(), values.into_iter());
        let (mut batch, mut length, expected) = ([0; 64], 0, values.size_hint().0);
        for value in values {
            batch[length] = value;
            length += 1;
            if length == batch.len() {
                column.append(&batch, expected);
                length = 0;
            }
        }
        column.append(&batch[..length], expected);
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
        let batches: Vec<i128> = values.iter().flat_map(|&value| [value; 50]).collect();
        assert!(Column::from_iter(batches.clone()).iter().eq(batches));
        let mut column = Column::Zeros(2);
        column.set(1, i128::MAX);
        assert_eq!(column.iter().collect::<Vec<_>>(), [0, i128::MAX]);
    }
}
