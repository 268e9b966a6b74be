//! Ends with a message and status 2 when a problem is too large for the machine's memory.
//!
//! Left alone, Rust aborts when an allocation fails. Linux rarely lets one fail: it grants the
//! memory, and kills the process that then uses it. So large blocks are also counted.
//!
//! They also ask for huge pages, since faulting in small ones can take longer than a whole solve.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::status::BAD_INPUT_OR_OUTPUT;

/// Networks live in blocks far larger than this, and counting the many smaller ones would cost time.
const SMALLEST_COUNTED: usize = 1 << 20;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);

#[global_allocator]
static ALLOCATOR: Watched = Watched;

/// Sets the limit to the memory and swap of the machine, or of its container, where Linux tells them.
pub fn watch() {
    let Ok(report) = fs::read_to_string("/proc/meminfo") else {
        return;
    };
    let bytes = |key: &str| {
        let line = report.lines().find_map(|line| line.strip_prefix(key))?;
        line.trim_end_matches("kB")
            .trim()
            .parse::<usize>()
            .ok()?
            .checked_mul(1024)
    };
    let container = fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
    let container = container.and_then(|most| most.trim().parse().ok());
    if let Some(memory) = bytes("MemTotal:").into_iter().chain(container).min() {
        LIMIT.store(
            memory.saturating_add(bytes("SwapTotal:").unwrap_or(0)),
            Relaxed,
        );
    }
}

struct Watched;

/// Runs `allocate` for a block that grows from `before` to `after` bytes. It allocates nothing itself.
#[inline]
fn resized(before: usize, after: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    release(before);
    let fits = after < SMALLEST_COUNTED
        || IN_USE.fetch_add(after, Relaxed).saturating_add(after) <= LIMIT.load(Relaxed);
    let block = if fits {
        allocate()
    } else {
        std::ptr::null_mut()
    };
    if block.is_null() {
        let _ = io::stderr()
            .write_all(b"queenflow: the problem is too large for this machine's memory\n");
        std::process::exit(BAD_INPUT_OR_OUTPUT.into());
    }
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(block, after);
    block
}

#[cfg(target_os = "linux")]
#[inline]
fn ask_for_huge_pages(block: *mut u8, size: usize) {
    use std::ffi::{c_int, c_void};

    const PAGE: usize = 1 << 12;
    const HUGE_PAGE: usize = 1 << 21;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    if size >= HUGE_PAGE {
        // Advice on part of a mapping would split it, and `realloc` would then have to copy.
        let offset = block.addr() % PAGE;
        let start = block.wrapping_sub(offset).cast();
        // SAFETY: this advice changes the contents of no memory, and a refusal does no harm.
        unsafe { madvise(start, offset + size, MADV_HUGEPAGE) };
    }
}

#[inline]
fn release(size: usize) {
    if size >= SMALLEST_COUNTED {
        IN_USE.fetch_sub(size, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator with the caller's own arguments, and none unwinds.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc`.
        resized(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        resized(0, layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the block came from `System`, and the caller keeps the contract of `realloc`.
        resized(layout.size(), size, || unsafe {
            System.realloc(block, layout, size)
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        release(layout.size());
        // SAFETY: the block came from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}
