//! The temporary files of atomic writes, and the removal of those that a killed process left.
//!
//! A writer holds a lock on its file. The system drops the lock when the process ends, so an unlocked file is abandoned.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

const PREFIX: &str = ".egalife-";
const SUFFIX: &str = ".tmp";
/// A write lists this many of its folder's entries on average, so that writing thousands of frames stays linear.
const ENTRIES_PER_WRITE: usize = 64;

/// A new, locked file in the target's folder.
pub(super) fn beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    clean_if_due(folder);
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create_locked)
}

/// Creates and locks the file. `tempfile` would give it private permissions, and put its name into any error.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // A file system that has no locks refuses them to a cleaner too, which then leaves the file alone.
    file.lock().ok();
    // A cleaner may have removed the file before it was locked. This error makes `tempfile` try another name.
    if path.try_exists()? { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
}

/// Cleans the folder at the first write to it. In a large folder, later writes skip the cleaning in proportion to its
/// size.
fn clean_if_due(folder: &Path) {
    static WRITES_TO_SKIP: Mutex<BTreeMap<PathBuf, usize>> = Mutex::new(BTreeMap::new());
    let writes_to_skip = || WRITES_TO_SKIP.lock().unwrap_or_else(PoisonError::into_inner);
    let left = writes_to_skip().get(folder).and_then(|writes| writes.checked_sub(1));
    let left = left.unwrap_or_else(|| clean(folder) / ENTRIES_PER_WRITE);
    writes_to_skip().insert(folder.into(), left);
}

/// Removes the abandoned files, and returns how many entries the folder had.
fn clean(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().map_while(Result::ok);
    let mut count = 0;
    for entry in entries {
        // A file that is in use, or that cannot be removed, stays. That is no reason to lose the save.
        remove_if_abandoned(&entry).ok();
        count += 1;
    }
    count
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
    if is_ours && entry.file_type()?.is_file() {
        let file = File::open(entry.path())?;
        file.try_lock_shared()?;
        fs::remove_file(entry.path())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_removes_abandoned_files_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let [target, abandoned, foreign] =
            ["a", ".egalife-abc123.tmp", "mine.tmp"].map(|name| folder.path().join(name));
        let in_use = beside(&target).unwrap();
        for path in [&abandoned, &foreign] {
            fs::write(path, "half").unwrap();
        }
        beside(&target).unwrap();
        assert_eq!([&abandoned, &foreign, in_use.path()].map(Path::exists), [false, true, true]);
    }

    #[test]
    fn a_large_folder_is_listed_by_few_of_its_writes() {
        const FILES: usize = 1000;
        let folder = tempfile::tempdir().unwrap();
        for number in 0..FILES {
            fs::write(folder.path().join(number.to_string()), "").unwrap();
        }
        let abandoned = folder.path().join(".egalife-abc123.tmp");
        let lists_the_folder = |_: &usize| {
            fs::write(&abandoned, "").unwrap();
            beside(&folder.path().join("a")).unwrap();
            !abandoned.exists()
        };
        assert_eq!((0..40).filter(lists_the_folder).collect::<Vec<_>>(), [0, 16, 32]);
    }
}
