//! The one sort by keys of 128 bits.

/// Sorts `items` by their keys, and those of equal keys by their own values. Every key is asked for
/// once.
pub(crate) fn sort_by_wide_key(items: &mut [u32], key: &dyn Fn(u32) -> i128) {
    let mut keyed: Vec<(i128, u32)> = items.iter().map(|&item| (key(item), item)).collect();
    keyed.sort_unstable();
    for (item, (_, sorted)) in items.iter_mut().zip(keyed) {
        *item = sorted;
    }
}
