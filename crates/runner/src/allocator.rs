//! An allocator for buffers of many megabytes.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, asking Linux to back large blocks with huge pages. Without them, page
/// faults take about half the time of solving a large input.
pub struct HugePageAllocator;

// SAFETY: every call goes to `System`, with sizes always rounded up the same way, and the advice
// alters no memory.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        advised(unsafe { System.alloc(rounded(layout)) }, rounded(layout).size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        advised(unsafe { System.alloc_zeroed(rounded(layout)) }, rounded(layout).size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let size = Layout::from_size_align(size, layout.align()).map_or(size, |wanted| rounded(wanted).size());
        // SAFETY: as above.
        advised(unsafe { System.realloc(block, rounded(layout), size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, rounded(layout)) }
    }
}

const HUGE_PAGE: usize = 2 << 20;

/// Linux aligns a mapping to huge pages when its length, with malloc's header, is a multiple of them.
#[inline]
fn rounded(layout: Layout) -> Layout {
    const HEADER: usize = 64;
    if layout.size() < HUGE_PAGE {
        return layout;
    }
    Layout::from_size_align((layout.size() + HEADER).next_multiple_of(HUGE_PAGE) - HEADER, layout.align())
        .unwrap_or(layout)
}

#[cfg(target_os = "linux")]
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const PAGE: usize = 4096;
    if size >= HUGE_PAGE && !block.is_null() {
        let offset = block.addr() % PAGE;
        // SAFETY: the range is the pages that hold the block. Refused advice does no harm.
        unsafe { libc::madvise(block.wrapping_sub(offset).cast(), size + offset, libc::MADV_HUGEPAGE) };
    }
    block
}

#[cfg(not(target_os = "linux"))]
fn advised(block: *mut u8, _size: usize) -> *mut u8 {
    block
}
