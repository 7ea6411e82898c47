use std::fmt;
use std::io::Write;

use super::{Cause, Format};
use crate::progress::Progress;

/// Takes a file's text in small pieces, and stops the writer at a cancel or at the size limit.
pub(super) struct Sink<'a> {
    out: &'a mut dyn Write,
    pending: Vec<u8>,
    written: usize,
    format: Format,
    limit: usize,
    progress: &'a Progress,
}

impl<'a> Sink<'a> {
    const BATCH: usize = 1 << 16;

    pub(super) fn new(out: &'a mut dyn Write, format: Format, limit: usize, progress: &'a Progress) -> Sink<'a> {
        Sink { out, pending: Vec::new(), written: 0, format, limit, progress }
    }

    pub(super) fn put(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < Sink::BATCH { Ok(()) } else { self.flush() }
    }

    pub(super) fn line(&mut self, text: fmt::Arguments) -> Result<(), Cause> {
        self.pending.write_fmt(text)?;
        self.put(b"\n")
    }

    pub(super) fn flush(&mut self) -> Result<(), Cause> {
        self.written += self.pending.len();
        if self.written > self.limit {
            return Err(self.format.too_large(self.limit));
        }
        if self.progress.is_cancelled() {
            return Err(Cause::Cancelled);
        }
        self.out.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}
