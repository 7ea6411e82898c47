//! Arrays that come straight from the operating system, in huge pages where it has them.

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// An array that starts as zeros and takes real memory only where it is written.
pub(super) struct Buffer<T> {
    /// The typed view of `map`. Casting the bytes anew would cost a division at every lookup.
    items: NonNull<[T]>,
    map: Option<MmapMut>,
}

// SAFETY: `items` points only into `map`, which the buffer owns.
unsafe impl<T: Send> Send for Buffer<T> {}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Buffer { items: NonNull::slice_from_raw_parts(NonNull::dangling(), 0), map: None }
    }
}

impl<T: Pod> Buffer<T> {
    pub(super) fn zeroed(len: usize) -> io::Result<Self> {
        let mut buffer = Buffer { map: Some(MmapMut::map_anon(Self::mapped_size(len))?), ..Buffer::default() };
        buffer.view(len);
        Ok(buffer)
    }

    /// Keeps the items that fit. A failure changes nothing.
    pub(super) fn resize(&mut self, len: usize) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        if let Some(map) = &mut self.map {
            // SAFETY: the map is anonymous, so no file can end inside it. Moving pages spares a copy of gigabytes.
            unsafe { map.remap(Self::mapped_size(len), memmap2::RemapOptions::new().may_move(true))? };
            self.view(len);
            return Ok(());
        }
        let mut resized = Buffer::zeroed(len)?;
        let kept = len.min(self.len());
        resized[..kept].copy_from_slice(&self[..kept]);
        *self = resized;
        Ok(())
    }

    /// Only whole huge pages are given an address at which they can be huge.
    fn mapped_size(len: usize) -> usize {
        let size = len * size_of::<T>();
        if size < HUGE_PAGE { size } else { size.next_multiple_of(HUGE_PAGE) }
    }

    fn view(&mut self, len: usize) {
        let Some(map) = &mut self.map else { return };
        // Advice that is refused costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        self.items = NonNull::from(bytemuck::cast_slice_mut(&mut map[..len * size_of::<T>()]));
    }
}

impl<T> Buffer<T> {
    /// Starts to fetch an item into the processor's cache, so that several misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        let first = self.as_ptr().wrapping_add(index).cast::<i8>();
        prefetch(first);
        // An item may reach into a second cache line, unless its size divides a line's.
        if !64usize.is_multiple_of(size_of::<T>()) {
            prefetch(first.wrapping_add(size_of::<T>() - 1));
        }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `view` renews `items` after every change of `map`, and nothing else reads the map.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { self.items.as_mut() }
    }
}

#[inline(always)]
fn prefetch(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that reads nothing, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address)
    };
}
