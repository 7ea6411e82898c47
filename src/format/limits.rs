//! How much a file may ask for. The limits lie well above the largest real patterns.

use super::ReadError;
use crate::progress::Progress;

/// The size of a file, before and after decompression. Nothing larger is written either.
pub(super) const FILE_BYTES: usize = 256 << 20;
/// The size of a file that the file browser previews, before and after decompression.
pub(super) const PREVIEW_BYTES: usize = 4 << 20;
/// What one chunk of a PNG carries. Common picture libraries refuse a file with more text in a chunk.
pub(super) const PNG_CHUNK_BYTES: usize = 1 << 20;
pub(super) const PICTURE_PIXELS: u64 = 8192 * 8192;
/// How many times a file's size limit its pattern may take in memory.
const MEMORY_PER_BYTE: usize = 4;
pub(super) const COMMENT_LINES: usize = 100_000;

/// What one reading may spend, and the means to cancel it.
#[derive(Clone)]
pub(super) struct Budget {
    pub(super) file_bytes: usize,
    progress: Progress,
    /// The bytes of memory that the reading may take before it must check again that the machine has room.
    granted: usize,
}

impl Budget {
    pub(super) fn new(file_bytes: usize, progress: &Progress) -> Budget {
        Budget { file_bytes, progress: progress.clone(), granted: 1 << 16 }
    }

    /// The budget for a part of the reading that may take so many bytes of memory.
    pub(super) fn with_memory(&self, bytes: usize) -> Budget {
        Budget::new(self.file_bytes.min(bytes / MEMORY_PER_BYTE), &self.progress)
    }

    pub(super) fn check_cancel(&self) -> Result<(), ReadError> {
        if self.progress.is_cancelled() { Err(ReadError::new("cancelled")) } else { Ok(()) }
    }

    /// Refuses to go on if the reading would take this many bytes in all.
    pub(super) fn allow(&mut self, memory: usize) -> Result<(), ReadError> {
        self.check_cancel()?;
        if memory <= self.granted {
            return Ok(());
        }
        let limit = self.file_bytes * MEMORY_PER_BYTE;
        if memory > limit {
            return Err(ReadError::new(format!("the pattern would take more than {} MB of memory", limit >> 20)));
        }
        self.granted = (memory + memory / 4).min(limit);
        if has_room(self.granted) { Ok(()) } else { Err(ReadError::new("there is not enough memory for this pattern")) }
    }
}

/// Whether the process may take this many more bytes. A failed allocation would abort it, so this asks for the room
/// in a way that may fail, and gives it back.
pub(super) fn has_room(bytes: usize) -> bool {
    const ALLOCATOR_STEP: usize = 1 << 20;
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes.saturating_add(ALLOCATOR_STEP)).is_ok();
    std::hint::black_box(&room);
    is_granted
}
