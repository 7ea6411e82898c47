//! Looking into folders, and finding a place for a screenshot or for work that would be lost.

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Places;
use crate::app::stored::Snapshot;
use crate::app::{Entry, PathKind};
use crate::export::{ExportError, Screenshot};
use crate::format::user_library::{self, Listed};
use crate::format::{self, FileStamp, PatternFile};
use crate::progress::Progress;
use crate::text::io_reason;

/// Folders first, each kind by name, without the hidden ones.
pub(super) fn list(folder: &Path) -> Result<Vec<Entry>, String> {
    let found =
        std::fs::read_dir(folder).map_err(|error| format!("cannot look into that folder: {}", io_reason(&error)))?;
    let entry = |found: std::fs::DirEntry| Entry { name: found.file_name(), is_folder: found.path().is_dir() };
    let mut entries: Vec<Entry> = found.flatten().filter(|found| !is_hidden(found)).map(entry).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_string_lossy().to_lowercase()));
    #[cfg(windows)]
    entries.splice(..0, drives().filter(|_| folder.parent().is_none()));
    Ok(entries)
}

fn is_hidden(found: &std::fs::DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_ATTRIBUTE_HIDDEN;
        if found.metadata().is_ok_and(|facts| facts.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0) {
            return true;
        }
    }
    found.file_name().as_encoded_bytes().starts_with(b".")
}

/// The drives, which the top folder of each lists. Their names are whole paths, so joining one to a folder leads there.
#[cfg(windows)]
fn drives() -> impl Iterator<Item = Entry> {
    // SAFETY: the call takes no arguments. Unlike trying each letter, it does not wait for a drive that is asleep.
    let present = unsafe { windows_sys::Win32::Storage::FileSystem::GetLogicalDrives() };
    let letters = ('A'..='Z').enumerate().filter(move |(index, _)| present >> index & 1 == 1);
    letters.map(|(_, letter)| Entry { name: format!("{letter}:\\").into(), is_folder: true })
}

pub(super) fn inspect(path: &Path) -> Result<PathKind, String> {
    match path.metadata() {
        Ok(facts) if facts.is_dir() => Ok(PathKind::Folder),
        Ok(_) => Ok(FileStamp::at(path).map_or(PathKind::Special, PathKind::File)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(PathKind::Missing),
        Err(error) => Err(io_reason(&error)),
    }
}

/// Where no file manager starts, the error gives the whole path.
pub(super) fn show_folder(folder: &Path) -> Result<(), String> {
    open::that_detached(folder).map_err(|_| format!("no file manager was found; the folder is {}", folder.display()))
}

/// The patterns in the user's library folder, and then those in each folder that was added.
pub(super) fn list_library(places: &Places, added: &[PathBuf], progress: &Progress) -> Vec<Vec<Listed>> {
    let own = places.library.as_ref().map(|folder| user_library::list(folder, progress));
    let others = added.iter().map(|folder| user_library::list(folder, progress));
    [own.unwrap_or_default()].into_iter().chain(others).collect()
}

/// One of the program's folders in the user's home.
pub(super) fn own(folder: &Option<PathBuf>) -> Result<&Path, String> {
    folder.as_deref().ok_or_else(|| "there is no home folder to keep it in".into())
}

/// Refuses a pipe or a device. Opening one can block for ever, and with it all later saves and Quit.
pub(super) fn write_ordinary<T, E: Display>(path: &Path, write: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    if inspect(path) == Ok(PathKind::Special) {
        return Err(format!("cannot write {}: it is not an ordinary file", path.display()));
    }
    write().map_err(|error| error.to_string())
}

/// Writes each world under a free name, in the first of the user's folders that takes it.
pub(super) fn rescue(work: &[Snapshot], places: &Places) -> Result<Vec<PathBuf>, String> {
    let write_in = |folder: &Path, Snapshot { world, info }: &Snapshot| {
        let mut names = (1u64..).map(|number| folder.join(format!("egalife-unsaved-{number:04}.gz")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        format::save_whole(&path, world, info).map(|()| path).map_err(|error| error.to_string())
    };
    let write_somewhere = |work: &Snapshot| {
        let others = places.home.iter().chain([&places.temporary]);
        others.fold(write_in(&places.current, work), |written, folder| written.or_else(|_| write_in(folder, work)))
    };
    work.iter().map(write_somewhere).collect()
}

/// Reads nothing if the job was cancelled, as it is when the highlight has moved on to another file.
pub(super) fn preview(path: &Path, progress: &Progress) -> Result<PatternFile, String> {
    if progress.is_cancelled() {
        return Err("cancelled".into());
    }
    let name = format!("{}: ", path.display());
    format::preview(path).map_err(|error| error.to_string().replacen(&name, "", 1))
}

/// Saves in the current folder, or if that cannot be written, in the user's pictures folder.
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
