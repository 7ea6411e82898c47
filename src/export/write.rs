//! Streaming a plan's frames to disk.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::DrawnFrame;
use super::{ExportError, PictureKind, Plan, Screenshot};
use crate::format::{self, Existing, WriteError};
use crate::paint::Colour;
use crate::progress::Progress;
use crate::text::counted;

impl Plan {
    /// Writes the file, or the numbered files, and reports the frames done. A cancel or a failure leaves no
    /// part of a file. Returns notes if a world was left out, or if frames of an earlier export follow the new ones.
    pub(crate) fn write(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        if self.request.kind == PictureKind::Gif {
            let written = format::write_atomically(path, Existing::Replace, |file| self.encode_gif(file, progress));
            return written.map(|()| Vec::new()).map_err(|error| error.at(path));
        }
        if let Some(folder) = path.parent().filter(|_| self.request.kind == PictureKind::Frames) {
            std::fs::create_dir_all(folder).map_err(|cause| ExportError::from(cause).at(folder))?;
        }
        let mut notes = Vec::new();
        self.for_each_frame(progress, |index, frame| {
            let embedded = self.request.style.carry_world.then(|| self.embedded(&frame));
            let picture = Screenshot { canvas: frame.canvas, scale: 1, size: self.size(), embedded };
            notes.extend(picture.save(&numbered(path, index).unwrap_or_else(|| path.into()), Existing::Replace)?);
            notes.dedup();
            Ok(())
        })?;
        if let Some(names) = FrameNames::of(path).filter(|_| self.request.kind == PictureKind::Frames) {
            notes.extend(names.note_on_stale(self.frames()));
        }
        Ok(notes)
    }

    fn encode_gif(&self, file: &mut dyn Write, progress: &Progress) -> Result<(), ExportError> {
        let (width, height) = (self.size().width as u16, self.size().height as u16);
        let rate = self.request.motion.rate;
        // Delays are whole hundredths of a second; uneven ones keep the rate true on average.
        let start = |index: u32| (index * 100 + rate / 2) / rate;
        let palette = Colour::ALL.map(Colour::rgb);
        let mut gif = gif::Encoder::new(file, width, height, palette.as_flattened()).map_err(io_error)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        self.for_each_frame(progress, |index, DrawnFrame { canvas, .. }| {
            let buffer = Cow::Owned(canvas.pixels().iter().map(|&colour| colour as u8).collect());
            let delay = (start(index + 1) - start(index)) as u16;
            Ok(gif
                .write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() })
                .map_err(io_error)?)
        })?;
        gif.into_inner().map_err(io_error)?;
        Ok(())
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

/// The first file that an export to this path writes.
pub(crate) fn first_file(path: &Path) -> PathBuf {
    numbered(path, 0)
        .filter(|_| matches!(PictureKind::of(path), Ok(PictureKind::Frames)))
        .unwrap_or_else(|| path.into())
}

/// Fails if an export to this path could not begin. The folder of numbered frames need not exist yet.
pub(crate) fn check_writable(path: &Path) -> Result<(), WriteError> {
    let file = first_file(path);
    let is_missing = |part: &&Path| !part.as_os_str().is_empty() && matches!(part.try_exists(), Ok(false));
    let first_to_make = file.ancestors().take_while(is_missing).last().filter(|_| file != path);
    format::check_writable(first_to_make.unwrap_or(&file))
}

/// The path with the number in place of the `%d` or `%04d` in its file name, if there is one.
pub(super) fn numbered(path: &Path, number: u32) -> Option<PathBuf> {
    FrameNames::of(path).map(|names| path.with_file_name(names.name(number)))
}

/// A path whose file name is split at its `%d` or `%04d`.
struct FrameNames<'a> {
    path: &'a Path,
    before: &'a str,
    width: usize,
    after: &'a str,
}

impl FrameNames<'_> {
    fn of(path: &Path) -> Option<FrameNames<'_>> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(start, _)| {
            let (width, after) =
                name[start + 1..].split_once('d').filter(|(_, after)| !after.starts_with(char::is_alphabetic))?;
            let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
            Some(FrameNames { path, before: &name[..start], width, after })
        })
    }

    fn name(&self, number: u32) -> String {
        let FrameNames { before, width, after, .. } = self;
        format!("{before}{number:0width$}{after}")
    }

    fn number_in(&self, name: &str) -> Option<u32> {
        let number = name.strip_prefix(self.before)?.strip_suffix(self.after)?.parse().ok()?;
        (self.name(number) == name).then_some(number)
    }

    /// Tells of the files numbered `frames` or higher, which a video encoder would take for part of the run.
    fn note_on_stale(&self, frames: u32) -> Option<String> {
        let entries = self.path.with_file_name(".").read_dir().ok()?.map_while(Result::ok);
        let numbers = entries.filter_map(|entry| self.number_in(entry.file_name().to_str()?));
        let stale: Vec<u32> = numbers.filter(|&number| number >= frames).collect();
        let (first, verb) = (self.name(*stale.iter().min()?), if stale.len() == 1 { "remains" } else { "remain" });
        Some(format!("{} of an earlier export {verb}, from {first} on", counted(stale.len() as u64, "stale frame")))
    }
}
