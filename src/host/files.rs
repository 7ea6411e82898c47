//! Looking into folders, and finding a place for a screenshot.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::{Places, lock};
use crate::app::{Entry, PathKind};
use crate::export::{ExportError, Screenshot};
use crate::format::{self, PatternFile};
use crate::progress::Progress;
use crate::text::plainly;

/// Folders first, each kind by name, without the hidden ones.
pub(super) fn list(folder: &Path) -> Result<Vec<Entry>, String> {
    let found =
        std::fs::read_dir(folder).map_err(|error| format!("cannot look into that folder: {}", plainly(&error)))?;
    let entry = |found: std::fs::DirEntry| {
        let facts = found.path().metadata().ok();
        let age = facts.as_ref().and_then(|facts| facts.modified().ok()).map(|time| time.elapsed().unwrap_or_default());
        Entry { name: found.file_name(), is_folder: facts.is_some_and(|facts| facts.is_dir()), age }
    };
    let mut entries: Vec<Entry> =
        found.flatten().map(entry).filter(|entry| !entry.name.as_encoded_bytes().starts_with(b".")).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_string_lossy().to_lowercase()));
    Ok(entries)
}

/// When files were written as this window knows them, so that it can tell if something else has written one since.
pub(super) struct KnownFiles {
    started: SystemTime,
    times: Mutex<HashMap<PathBuf, SystemTime>>,
}

impl KnownFiles {
    pub(super) fn new() -> KnownFiles {
        KnownFiles { started: SystemTime::now(), times: Mutex::default() }
    }

    /// The window has just read or written this file.
    pub(super) fn note(&self, path: &Path) {
        if let Ok(time) = path.metadata().and_then(|facts| facts.modified()) {
            lock(&self.times).insert(path.into(), time);
        }
    }

    pub(super) fn inspect(&self, path: &Path) -> Result<PathKind, String> {
        let is_new = |time: SystemTime| lock(&self.times).get(path).map_or(time > self.started, |&known| time != known);
        match path.metadata() {
            Ok(facts) if facts.is_dir() => Ok(PathKind::Folder),
            Ok(facts) if facts.modified().is_ok_and(is_new) => Ok(PathKind::ChangedFile),
            Ok(_) => Ok(PathKind::File),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(PathKind::Missing),
            Err(error) => Err(plainly(&error)),
        }
    }
}

/// Skips the files that the highlight has already passed.
pub(super) fn preview(path: &Path, progress: &Progress) -> Result<PatternFile, String> {
    if progress.is_cancelled() {
        return Err("cancelled".into());
    }
    let name = format!("{}: ", path.display());
    format::preview(path).map_err(|error| error.to_string().replacen(&name, "", 1))
}

/// In the current folder, or if that cannot be written, in the user's pictures folder.
pub(super) fn save_next_screenshot(
    picture: &Screenshot,
    places: &Places,
) -> Result<(PathBuf, Vec<String>), ExportError> {
    picture.save_in(&places.current).or_else(|error| {
        let pictures = places.pictures.as_ref().filter(|pictures| std::fs::create_dir_all(pictures).is_ok());
        let (path, mut notes) = pictures.and_then(|pictures| picture.save_in(pictures).ok()).ok_or(error)?;
        notes.insert(0, format!("this folder cannot be written, so it is in {}", path.display()));
        Ok((path, notes))
    })
}
