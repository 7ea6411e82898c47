//! The folder of recovery files, which are ordinary pattern files.
//!
//! A file is named `work-<number>.gz`, with a number that no other has, so no window ever overwrites
//! another's work. Its window holds a lock on a hidden file beside it, which the system lets go of
//! however the window ends. Only files without a live lock are offered, or cleared away.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::app::{RecoveryChange, RecoverySlot};
use crate::format;
use crate::text::plainly;
use crate::world::{Info, World};

/// Beyond this many, the oldest go.
const MOST_FILES: usize = 200;
const MOST_OPEN: usize = 32;

pub(super) struct RecoveryFiles {
    folder: Option<PathBuf>,
    claims: HashMap<RecoverySlot, Claim>,
}

/// A file that is ours for as long as this lives.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl RecoveryFiles {
    pub(super) fn new(folder: Option<PathBuf>) -> RecoveryFiles {
        RecoveryFiles { folder, claims: HashMap::new() }
    }

    /// Moves the files of another folder here, under new numbers. One that cannot be moved is tried again next time.
    pub(super) fn adopt(&self, former: &Path) {
        let mut files = Vec::from_iter(numbered_files(former).filter(|(_, path)| is_abandoned(path)));
        files.sort();
        for (_, path) in files {
            let Some(claim) = self.folder.as_ref().and_then(|folder| Claim::new(folder).ok()) else { return };
            let copy = || fs::copy(&path, &claim.path).and_then(|_| fs::remove_file(&path));
            fs::rename(&path, &claim.path).or_else(|_| copy()).ok();
        }
    }

    /// Also clears away the oldest files, and the locks of windows that were killed.
    pub(super) fn newest_abandoned(&self) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let stale_locks = numbered(folder, ".work-", ".lock").filter(|(_, lock)| !is_held(lock));
        stale_locks.for_each(|(_, lock)| _ = fs::remove_file(lock));
        let mut files: Vec<PathBuf> =
            numbered_files(folder).map(|(_, path)| path).filter(|path| is_abandoned(path)).collect();
        files.sort_by_cached_key(|path| {
            std::cmp::Reverse((path.metadata().and_then(|found| found.modified()).ok(), path.clone()))
        });
        files.iter().skip(MOST_FILES).for_each(|path| _ = fs::remove_file(path));
        files.into_iter().next()
    }

    pub(super) fn apply(&mut self, change: RecoveryChange) -> Result<(), String> {
        let needless = match change {
            RecoveryChange::Write(slot, work) => return self.write(slot, &work.0, &work.1),
            RecoveryChange::Remove(slot) => self.claims.remove(&slot).map(|claim| claim.path.clone()),
            RecoveryChange::RemoveAbandoned(path) => is_abandoned(&path).then_some(path),
        };
        needless.map(fs::remove_file);
        Ok(())
    }

    fn write(&mut self, slot: RecoverySlot, world: &World, info: &Info) -> Result<(), String> {
        let folder = self.folder.as_ref().ok_or("there is no home folder")?;
        // Each claim keeps a file open, and a long day can start more sheets than the system allows files.
        if self.claims.len() > MOST_OPEN {
            self.claims.retain(|other, _| other.sheet == slot.sheet);
        }
        let claim = match self.claims.entry(slot) {
            Entry::Occupied(claim) => claim.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(Claim::new(folder).map_err(|error| format!("{}: {}", folder.display(), plainly(&error)))?)
            }
        };
        format::save_whole(&claim.path, world, info).map_err(|error| error.to_string())
    }
}

impl Claim {
    fn new(folder: &Path) -> io::Result<Claim> {
        fs::create_dir_all(folder)?;
        let mut number = numbered_files(folder).map(|(number, _)| number).max().unwrap_or(0);
        loop {
            number += 1;
            let path = folder.join(format!("work-{number:05}.gz"));
            match File::create_new(lock_path(&path)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                lock => {
                    // Where files cannot be locked, the worst is that this work is offered to another window too.
                    let claim = Claim { path, _lock: lock.inspect(|lock| _ = lock.try_lock())? };
                    if !claim.path.exists() {
                        return Ok(claim);
                    }
                }
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        fs::remove_file(lock_path(&self.path)).ok();
    }
}

fn numbered_files(folder: &Path) -> impl Iterator<Item = (u64, PathBuf)> {
    numbered(folder, "work-", ".gz")
}

fn numbered(folder: &Path, before: &str, after: &str) -> impl Iterator<Item = (u64, PathBuf)> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |found| {
        let number: u32 = found.file_name().to_str()?.strip_prefix(before)?.strip_suffix(after)?.parse().ok()?;
        Some((number.into(), found.path()))
    })
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.lock", path.file_stem().unwrap_or_default().display()))
}

fn is_abandoned(path: &Path) -> bool {
    !is_held(&lock_path(path))
}

fn is_held(lock: &Path) -> bool {
    File::open(lock).is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
}
