//! The files of an export: one, or numbered frames.

use std::fs;
use std::path::{Path, PathBuf};

use super::{ExportError, PictureKind};
use crate::format::{self, WriteError};
use crate::text::printable;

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

/// The files that an export to this path may replace or remove.
pub(crate) fn files_at_risk(path: &Path) -> Vec<PathBuf> {
    let Some(names) = FrameNames::of(path).filter(|_| matches!(PictureKind::of(path), Ok(PictureKind::Frames))) else {
        return vec![path.into()];
    };
    let entries = path.with_file_name(".").read_dir().into_iter().flatten().map_while(Result::ok);
    let numbers = entries.filter_map(|entry| names.number_in(entry.file_name().to_str()?));
    numbers.map(|number| path.with_file_name(names.name(number))).collect()
}

/// Removes the frames of an earlier export that go on from this number, because a video encoder would take them for
/// part of the run. Returns a note if a picture from elsewhere has that number, since it stays.
pub(super) fn remove_stale(path: &Path, first: u32) -> Result<Option<String>, ExportError> {
    let following = (first..).map_while(|number| Some((number, numbered(path, number)?)));
    for (number, file) in following.take_while(|(_, file)| file.is_file()) {
        if !format::is_our_png(&file) {
            let note = format!("{} follows the last frame, and stays because egalife did not make it", file.display());
            return Ok((number == first).then(|| printable(&note)));
        }
        fs::remove_file(&file).map_err(|cause| ExportError::from(cause).at(&file))?;
    }
    Ok(None)
}

/// The path with the number in place of the `%d` or `%04d` in its file name, if there is one.
pub(super) fn numbered(path: &Path, number: u32) -> Option<PathBuf> {
    FrameNames::of(path).map(|names| path.with_file_name(names.name(number)))
}

/// A file name that is split at its `%d` or `%04d`.
struct FrameNames<'a> {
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
            Some(FrameNames { before: &name[..start], width, after })
        })
    }

    fn name(&self, number: u32) -> String {
        let FrameNames { before, width, after } = self;
        format!("{before}{number:0width$}{after}")
    }

    fn number_in(&self, name: &str) -> Option<u32> {
        let number = name.strip_prefix(self.before)?.strip_suffix(self.after)?.parse().ok()?;
        (self.name(number) == name).then_some(number)
    }
}
