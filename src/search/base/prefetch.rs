//! Prefetching and huge pages, which shorten the waits for a large table. Neither changes a result.
#![allow(unsafe_code)]

/// Starts fetching `value` from memory, without waiting for it.
#[inline(always)]
pub fn start<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0);
    }
    let _ = value;
}

/// Asks for huge pages under the room that `table` has reserved. Without them, most of a random
/// lookup's time goes on translating its address.
pub fn use_huge_pages<T>(table: &mut Vec<T>) {
    let room = table.spare_capacity_mut();
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (start, bytes) = (room.as_mut_ptr().cast::<u8>(), size_of_val(room));
        let skipped = start.align_offset(HUGE_PAGE);
        let whole_pages = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if whole_pages > 0 {
            // SAFETY: the range is within the table's own memory, whose contents the advice keeps.
            unsafe { libc::madvise(start.add(skipped).cast(), whole_pages, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = room;
}
