//! Large vectors in huge pages, which spare a fault for every 4 KB. They take a twentieth off the run of a large soup.

/// Asks the system to back a large vector's room with huge pages. Only Linux takes such advice.
pub(crate) fn advise<T>(_items: &Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let room = _items.as_ptr().addr().._items.as_ptr().wrapping_add(_items.capacity()).addr();
        let start = room.start.next_multiple_of(HUGE_PAGE);
        let end = room.end / HUGE_PAGE * HUGE_PAGE;
        if start < end {
            // SAFETY: the pages lie within the vector's room, and this advice changes none of their bytes.
            unsafe {
                libc::madvise(_items.as_ptr().with_addr(start).cast_mut().cast(), end - start, libc::MADV_HUGEPAGE)
            };
        }
    }
}
