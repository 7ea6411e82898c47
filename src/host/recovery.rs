//! The folder of recovery files, which are ordinary pattern files.
//!
//! A file's name has that of its window in it, so no window ever overwrites another's work. Nothing here removes a file
//! unless the app asks for that, which it does only when the user has saved or deleted the drawing.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Local};

use crate::app::stored::{DrawingChange, StoredDrawing};
use crate::format;
use crate::text::io_reason;

pub(super) struct RecoveryFolder(pub(super) Option<PathBuf>);

impl RecoveryFolder {
    /// The file of this name, which may come from a list of tabs and so cannot be trusted to be only a name.
    pub(super) fn path_of(&self, name: &str) -> Result<PathBuf, String> {
        let folder = self.0.as_ref().ok_or("there is no home folder")?;
        Ok(folder.join(Path::new(name).file_name().ok_or("a recovery file has no name")?))
    }

    /// Makes every change that it can, and returns the first failure.
    pub(super) fn apply(&self, changes: &[DrawingChange]) -> Result<(), String> {
        changes.iter().map(|change| self.apply_one(change)).fold(Ok(()), Result::and)
    }

    fn apply_one(&self, change: &DrawingChange) -> Result<(), String> {
        let path = self.path_of(&change.name)?;
        let Some(snapshot) = &change.content else {
            return match fs::remove_file(&path) {
                Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                    Err(format!("{}: {}", path.display(), io_reason(&error)))
                }
                _ => Ok(()),
            };
        };
        if let Some(folder) = &self.0 {
            fs::create_dir_all(folder).map_err(|error| format!("{}: {}", folder.display(), io_reason(&error)))?;
        }
        format::save_whole(&path, &snapshot.world, &snapshot.info).map_err(|error| error.to_string())
    }

    /// Newest first. The folder is made by the first recovery file, so a missing one is empty.
    pub(super) fn list(&self) -> Vec<StoredDrawing> {
        let mut found: Vec<(SystemTime, StoredDrawing)> =
            self.0.iter().flat_map(|folder| drawings_in(folder)).collect();
        found.sort_by_cached_key(|(written, drawing)| Reverse((*written, drawing.name.clone())));
        found.into_iter().map(|(_, drawing)| drawing).collect()
    }

    /// Moves the files of another folder here. One that cannot be moved is tried again next time.
    pub(super) fn adopt(&self, former: &Path, window_name: &str) {
        let Some(folder) = &self.0 else { return };
        for (_, StoredDrawing { name, path, .. }) in drawings_in(former) {
            let new_path = folder.join(name.replacen("work-", &format!("work-{window_name}-moved-"), 1));
            fs::create_dir_all(folder).and_then(|()| move_file(&path, &new_path)).ok();
        }
    }
}

/// A rename fails between two drives, so the file is then copied.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    if fs::rename(from, to).is_err() {
        fs::copy(from, to)?;
        fs::remove_file(from)?;
    }
    Ok(())
}

/// The recovery files of any release, each with the time at which it was last written.
fn drawings_in(folder: &Path) -> impl Iterator<Item = (SystemTime, StoredDrawing)> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let name =
            entry.file_name().into_string().ok().filter(|name| name.starts_with("work-") && name.ends_with(".gz"))?;
        let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let written = facts.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Some((written, StoredDrawing { name, path: entry.path(), bytes: facts.len(), date: date_in_words(written) }))
    })
}

/// Like "30 Dec 2026, 14:05". It is empty for a time that no calendar has.
fn date_in_words(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok().and_then(|age| age.as_secs().try_into().ok());
    let date = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    date.map(|date| date.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string()).unwrap_or_default()
}
