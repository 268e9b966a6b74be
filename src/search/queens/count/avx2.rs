//! The counting kernel for AVX2: eight boards at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::batch::{CAPACITY, Kernel, LANES, Row, Stack};

/// For each set of lanes to drop, the permutation that moves the others to the front.
static PACKINGS: [[u32; LANES]; 1 << LANES] = {
    let mut packings = [[0; LANES]; 1 << LANES];
    let mut dropped = 0;
    while dropped < packings.len() {
        let (mut lane, mut kept) = (0, 0);
        while lane < LANES {
            if dropped >> lane & 1 == 0 {
                packings[dropped][kept] = lane as u32;
                kept += 1;
            }
            lane += 1;
        }
        dropped += 1;
    }
    packings
};

/// The kernel, if this processor can run it.
pub(super) fn kernel() -> Option<Kernel> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    supported.then_some(|boards, first, children, next| {
        // SAFETY: this closure is handed out only where both features were detected.
        unsafe { place(boards, first, children, next) }
    })
}

#[target_feature(enable = "avx2,popcnt")]
fn place(boards: &mut Stack, first: usize, children: &mut Stack, next: Row) {
    let zero = _mm256_setzero_si256();
    let allowed = _mm256_set1_epi32(next.allowed as i32);
    let gap = _mm256_set1_epi32(next.gap as i32);
    // The lanes past the end get boards with no column at all, which vanish and leave no child.
    let end = boards.len;
    store(&mut boards.open, end, zero);
    store(&mut boards.free, end, zero);
    let (mut kept, mut born) = (first, children.len);
    for index in (first..end).step_by(LANES) {
        let (open, free) = (load(&boards.open, index), load(&boards.free, index));
        let (left, right) = (load(&boards.left, index), load(&boards.right, index));
        let queen = _mm256_and_si256(open, _mm256_sub_epi32(zero, open));
        kept += write_open(
            boards,
            kept,
            [_mm256_xor_si256(open, queen), free, left, right],
        );
        let free = _mm256_xor_si256(free, queen);
        let left = _mm256_sllv_epi32(_mm256_or_si256(left, queen), gap);
        let right = _mm256_srlv_epi32(_mm256_or_si256(right, queen), gap);
        let open = _mm256_andnot_si256(
            _mm256_or_si256(left, right),
            _mm256_and_si256(free, allowed),
        );
        born += write_open(children, born, [open, free, left, right]);
    }
    (boards.len, children.len) = (kept, born);
}

/// Writes the boards that have an open column from `index` on, and returns their number.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn write_open(stack: &mut Stack, index: usize, [open, free, left, right]: [__m256i; 4]) -> usize {
    let closed = _mm256_cmpeq_epi32(open, _mm256_setzero_si256());
    let dropped = _mm256_movemask_ps(_mm256_castsi256_ps(closed)) as usize;
    let packing = load(&PACKINGS[dropped], 0);
    store(
        &mut stack.open,
        index,
        _mm256_permutevar8x32_epi32(open, packing),
    );
    store(
        &mut stack.free,
        index,
        _mm256_permutevar8x32_epi32(free, packing),
    );
    store(
        &mut stack.left,
        index,
        _mm256_permutevar8x32_epi32(left, packing),
    );
    store(
        &mut stack.right,
        index,
        _mm256_permutevar8x32_epi32(right, packing),
    );
    LANES - dropped.count_ones() as usize
}

#[target_feature(enable = "avx2")]
#[inline]
fn load<const LEN: usize>(masks: &[u32; LEN], index: usize) -> __m256i {
    assert!(index <= LEN - LANES);
    // SAFETY: the assertion keeps all eight lanes in the array, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(masks.as_ptr().add(index).cast()) }
}

#[target_feature(enable = "avx2")]
#[inline]
fn store(masks: &mut [u32; CAPACITY], index: usize, lanes: __m256i) {
    assert!(index <= CAPACITY - LANES);
    // SAFETY: the assertion keeps all eight lanes in the array, and the store needs no alignment.
    unsafe { _mm256_storeu_si256(masks.as_mut_ptr().add(index).cast(), lanes) }
}
