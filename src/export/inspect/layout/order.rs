//! Orders the items of each layer for few crossings, by sweeps of barycentres and swaps of
//! neighbours (Sugiyama, Tagawa and Toda, "Methods for visual understanding of hierarchical system
//! structures", 1981).

use crate::base::order::sort_by_wide_key;

/// More sweeps than this seldom find a better order.
const SWEEPS: usize = 8;
/// Sweeps get stuck, so they start afresh from several orders: as many as make this many items.
const ITEMS_TRIED: usize = 4000;
const MOST_STARTS: usize = 24;

/// The neighbours of an item in the layers before and after its own, each with a weight.
pub(super) type Neighbours = [Vec<(usize, i64)>; 2];

struct Order<'a> {
    neighbours: &'a [Neighbours],
    layers: Vec<Vec<usize>>,
    positions: Vec<usize>,
}

/// The items of each layer, from first to last.
pub(super) fn untangle(
    layer_of: &[usize],
    neighbours: &[Neighbours],
    may_shuffle: bool,
) -> Vec<Vec<usize>> {
    let mut starts: Vec<usize> = (0..layer_of.len()).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut best = (i64::MAX, Vec::new());
    let most_starts = if may_shuffle { MOST_STARTS } else { 1 };
    for _ in 0..(ITEMS_TRIED / layer_of.len()).clamp(1, most_starts) {
        let mut order = Order::depth_first(layer_of, neighbours, &starts);
        for sweep in 0..SWEEPS {
            let crossings = order.crossings();
            if crossings < best.0 {
                best = (crossings, order.layers.clone());
            }
            if crossings == 0 {
                return best.1;
            }
            order.sweep(sweep % 2);
        }
        // Drawn as 32 bits, so that every machine gets the same picture.
        let keys: Vec<u32> = starts.iter().map(|_| random.u32(..)).collect();
        sort_by_wide_key(&mut starts, |&item| keys[item]);
    }
    best.1
}

impl<'a> Order<'a> {
    /// Keeps the branches of a tree together, heavy arcs before light ones.
    fn depth_first(layer_of: &[usize], neighbours: &'a [Neighbours], starts: &[usize]) -> Self {
        let mut layers = vec![Vec::new(); layer_of.iter().max().map_or(0, |last| last + 1)];
        let mut positions = vec![usize::MAX; layer_of.len()];
        let mut turn = vec![0; layer_of.len()];
        (starts.iter().enumerate()).for_each(|(position, &item)| turn[item] = position);
        let mut stack: Vec<usize> = starts.iter().rev().copied().collect();
        while let Some(item) = stack.pop() {
            if positions[item] == usize::MAX {
                positions[item] = layers[layer_of[item]].len();
                layers[layer_of[item]].push(item);
                let mut next = neighbours[item].concat();
                sort_by_wide_key(&mut next, |&(other, weight)| {
                    (weight, std::cmp::Reverse(turn[other]))
                });
                stack.extend(next.iter().map(|next| next.0));
            }
        }
        Self {
            neighbours,
            layers,
            positions,
        }
    }

    /// Sorts each layer by its neighbours on one `side`, going away from that side.
    fn sweep(&mut self, side: usize) {
        let count = self.layers.len();
        for layer in (0..count).map(|step| if side == 0 { step } else { count - 1 - step }) {
            let items = self.layers[layer].iter();
            // An item without neighbours on that side keeps its position.
            let (slots, mut keyed): (Vec<usize>, Vec<(f64, usize)>) = items
                .filter_map(|&item| {
                    Some((self.positions[item], (self.barycentre(item, side)?, item)))
                })
                .unzip();
            sort_by_wide_key(&mut keyed, |entry| entry.0);
            for (slot, (_, item)) in slots.into_iter().zip(keyed) {
                (self.layers[layer][slot], self.positions[item]) = (item, slot);
            }
        }
        (0..count).for_each(|layer| self.sift(layer));
    }

    fn barycentre(&self, item: usize, side: usize) -> Option<f64> {
        let others = self.neighbours[item][side].iter();
        let total: i64 = others.clone().map(|other| other.1).sum();
        let moment = others.map(|&(other, weight)| self.positions[other] as i64 * weight);
        (total > 0).then(|| moment.sum::<i64>() as f64 / total as f64)
    }

    /// Moves each item towards the front for as long as that undoes crossings.
    fn sift(&mut self, layer: usize) {
        for start in 1..self.layers[layer].len() {
            for position in (1..=start).rev() {
                let (one, other) = (
                    self.layers[layer][position - 1],
                    self.layers[layer][position],
                );
                let both = |one, other| self.between(one, other, 0) + self.between(one, other, 1);
                if both(other, one) >= both(one, other) {
                    break;
                }
                self.layers[layer].swap(position - 1, position);
                self.positions.swap(one, other);
            }
        }
    }

    /// The weight of the crossings on one side if `one` comes before `other`.
    fn between(&self, one: usize, other: usize, side: usize) -> i64 {
        let mut total = 0;
        for &(end, weight) in &self.neighbours[one][side] {
            for &(other_end, other_weight) in &self.neighbours[other][side] {
                if self.positions[end] > self.positions[other_end] {
                    total += weight * other_weight;
                }
            }
        }
        total
    }

    fn crossings(&self) -> i64 {
        let mut total = 0;
        for layer in &self.layers {
            for (position, &one) in layer.iter().enumerate() {
                for &other in &layer[position + 1..] {
                    total += self.between(one, other, 1);
                }
            }
        }
        total
    }
}
