//! Sorting and selection by a 64-bit key.
//!
//! Each type of item and each comparison compiles a whole sort of its own, so callers share these.

/// A key, and two numbers that say what it belongs to.
pub(crate) type Keyed = (u64, u32, u32);

/// A key that sorts as [`f64::total_cmp`] does.
#[inline]
pub(crate) fn float_key(value: f64) -> u64 {
    let bits = value.to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}

/// A key that sorts by `major` and then by `minor`.
#[inline]
pub(crate) fn pair_key(major: u32, minor: u32) -> u64 {
    u64::from(major) << 32 | u64::from(minor)
}

/// The order of equal keys is arbitrary, but the same for the same input.
pub(crate) fn sort(items: &mut [Keyed]) {
    items.sort_unstable_by(by_key);
}

/// Puts the item of this `rank` where a sort would, with no higher key before it and no lower one
/// after. O(n).
pub(crate) fn select(items: &mut [Keyed], rank: usize) {
    items.select_nth_unstable_by(rank, by_key);
}

#[inline]
fn by_key(one: &Keyed, other: &Keyed) -> std::cmp::Ordering {
    one.0.cmp(&other.0)
}

/// Sorts fewer than 2³² items of any type, by way of a copy. Equal keys keep their order.
pub(crate) fn sort_by_key<T: Clone>(items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.is_sorted_by_key(&key) {
        return;
    }
    let mut keyed = vec![(0, 0, 0); items.len()];
    for index in 0..items.len() {
        keyed[index] = (key(&items[index]), index as u32, 0);
    }
    sort_stably(&mut keyed);
    let unsorted = items.to_vec();
    for index in 0..items.len() {
        items[index] = unsorted[keyed[index].1 as usize].clone();
    }
}

/// Like [`sort_by_key`], for keys of 128 bits. Those within 2⁶⁴ of each other take one sort.
pub(crate) fn sort_by_integer(items: &mut [u32], key: &dyn Fn(u32) -> i128) {
    let least = items.iter().map(|&item| key(item)).min().unwrap_or(0);
    for shift in [0, 64] {
        sort_by_key(items, |&item| (key(item).abs_diff(least) >> shift) as u64);
    }
}

/// Sorts by key and then by the first number. It uses up the keys.
fn sort_stably(items: &mut [Keyed]) {
    sort(items);
    for equal in items.chunk_by_mut(|one, other| one.0 == other.0) {
        if equal.len() > 1 {
            equal.iter_mut().for_each(|item| item.0 = item.1.into());
            sort(equal);
        }
    }
}

/// The value of this `rank` among `values`, from the least.
pub(crate) fn value_of_rank(values: &[f64], rank: usize) -> f64 {
    let keyed = |(index, &value)| (float_key(value), index as u32, 0);
    let mut keyed = Vec::from_iter(values.iter().enumerate().map(keyed));
    select(&mut keyed, rank);
    values[keyed[rank].1 as usize]
}

/// Like [`sort_by_key`], for keys of any type but NaN. It calls `key` for each comparison.
pub(crate) fn sort_by_wide_key<T, Key: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> Key) {
    let swaps = swaps(items.len(), &|one, other| {
        key(&items[one]) < key(&items[other])
    });
    for (index, other) in swaps.into_iter().enumerate() {
        items.swap(index, other);
    }
}

/// For each index in turn, the index to swap it with.
fn swaps(count: usize, is_less: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&one, &other| match is_less(one, other) {
        true => std::cmp::Ordering::Less,
        false => is_less(other, one).cmp(&false).then(one.cmp(&other)),
    });
    for index in 0..count {
        // An earlier swap may have moved the item that belongs here.
        while order[index] < index {
            order[index] = order[order[index]];
        }
    }
    order
}
