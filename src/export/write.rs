//! Streaming a plan's frames to disk.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use super::plan::DrawnFrame;
use super::{ExportError, PictureKind, Plan, Screenshot, frames};
use crate::format::{self, Existing};
use crate::paint::Colour;
use crate::progress::Progress;

impl Plan {
    /// Writes the file, or the numbered files, and reports the frames done. A cancel or a failure leaves no
    /// part of a file. Returns notes for the user.
    pub(crate) fn write(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        match self.request.kind {
            PictureKind::Gif => {
                let encode = |file: &mut dyn Write| self.encode_gif(file, progress);
                format::write_atomically(path, Existing::Replace, encode).map_err(|error| error.at(path))?;
                Ok(Vec::new())
            }
            PictureKind::Mp4 => self.write_mp4(path, progress).map(|()| Vec::new()).map_err(|error| error.at(path)),
            PictureKind::Frames => self.write_frames(path, progress),
            _ => self.write_pngs(path, progress, &mut 0),
        }
    }

    /// Writes the numbered files. The later frames of an earlier export are removed even if this one stops early.
    fn write_frames(&self, path: &Path, progress: &Progress) -> Result<Vec<String>, ExportError> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| ExportError::from(cause).at(folder))?;
        }
        let mut written = 0;
        let outcome = self.write_pngs(path, progress, &mut written);
        let removal = if written > 0 { frames::remove_stale(path, written) } else { Ok(None) };
        let mut notes = outcome?;
        notes.extend(removal?);
        Ok(notes)
    }

    fn write_pngs(&self, path: &Path, progress: &Progress, written: &mut u32) -> Result<Vec<String>, ExportError> {
        let mut notes = Vec::new();
        self.for_each_frame(progress, |index, frame| {
            let embedded = self.request.style.carry_world.then(|| self.embedded(&frame));
            let picture =
                Screenshot { canvas: frame.canvas, scale: self.composition.scale, size: self.size(), embedded };
            let file = frames::numbered(path, index).unwrap_or_else(|| path.into());
            notes.extend(picture.save(&file, Existing::Replace)?);
            notes.dedup();
            *written += 1;
            Ok(())
        })?;
        Ok(notes)
    }

    fn encode_gif(&self, file: &mut dyn Write, progress: &Progress) -> Result<(), ExportError> {
        let width = self.size().width as u16;
        let height = self.size().height as u16;
        let rate = self.animation.timing.rate;
        // Delays are whole hundredths of a second; uneven ones keep the rate true on average.
        let hundredths = |ticks: u32| (ticks * 100 + rate / 2) / rate;
        let palette = Colour::ALL.map(Colour::rgb);
        let mut gif = gif::Encoder::new(file, width, height, palette.as_flattened()).map_err(io_error)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        let mut elapsed = 0;
        self.for_each_frame(progress, |index, DrawnFrame { canvas, .. }| {
            let buffer = Cow::Owned(self.magnified(&canvas, |colour| colour as u8));
            let start = hundredths(elapsed);
            elapsed += self.ticks(index);
            let delay = (hundredths(elapsed) - start) as u16;
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            Ok(gif.write_frame(&frame).map_err(io_error)?)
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
