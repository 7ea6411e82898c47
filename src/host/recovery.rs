//! Recovery files: for each sheet with unsaved work, an ordinary pattern file of its last edit and one of its run since.
//!
//! A file is named `work-<number>.gz`, with a number that no other has, so no window ever overwrites
//! another's work. Its window holds a lock on a hidden file beside it, which the system lets go of
//! however the window ends. Only files without a live lock are offered, or cleared away.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::app::{SheetId, UnsavedWork};
use crate::format;
use crate::text::plainly;
use crate::world::{Info, World};

/// Beyond this many, the oldest go.
const MOST_FILES: usize = 200;
const MOST_OPEN: usize = 32;

pub(super) struct RecoveryFiles {
    folder: Option<PathBuf>,
    claims: HashMap<(SheetId, Stage), Claim>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Edited,
    Run,
}

/// A file that is ours for as long as this lives.
struct Claim {
    path: PathBuf,
    _lock: File,
    written: Option<(World, Info)>,
}

impl RecoveryFiles {
    pub(super) fn new(folder: Option<PathBuf>) -> RecoveryFiles {
        RecoveryFiles { folder, claims: HashMap::new() }
    }

    /// Also clears away the oldest.
    pub(super) fn newest_abandoned(&self) -> Option<PathBuf> {
        let mut files: Vec<PathBuf> =
            numbered_files(self.folder.as_ref()?).map(|(_, path)| path).filter(|path| is_abandoned(path)).collect();
        files.sort_by_cached_key(|path| {
            std::cmp::Reverse((path.metadata().and_then(|found| found.modified()).ok(), path.clone()))
        });
        files.iter().for_each(|path| _ = fs::remove_file(lock_path(path)));
        files.iter().skip(MOST_FILES).for_each(|path| _ = fs::remove_file(path));
        files.into_iter().next()
    }

    /// The run comes second, so that it is the newest.
    pub(super) fn write(&mut self, UnsavedWork { sheet, edited, present, info }: UnsavedWork) -> Result<(), String> {
        // Each claim keeps a file open, and a long day can start more sheets than the system allows files.
        if self.claims.len() > MOST_OPEN {
            self.claims.retain(|(other, _), _| *other == sheet);
        }
        let has_run = present.generation != edited.generation && !present.pattern.is_empty();
        self.write_stage((sheet, Stage::Edited), (edited, info.clone()))?;
        if has_run {
            return self.write_stage((sheet, Stage::Run), (present, info));
        }
        self.remove_stage((sheet, Stage::Run));
        Ok(())
    }

    pub(super) fn remove(&mut self, sheet: SheetId, source: Option<PathBuf>) {
        self.remove_stage((sheet, Stage::Edited));
        self.remove_stage((sheet, Stage::Run));
        if let Some(path) = source.filter(|path| is_abandoned(path)) {
            fs::remove_file(path).ok();
        }
    }

    fn write_stage(&mut self, key: (SheetId, Stage), content: (World, Info)) -> Result<(), String> {
        let folder = self.folder.as_ref().ok_or("there is no home folder")?;
        // What other sheets last wrote is forgotten, so that it takes no memory.
        self.claims.iter_mut().filter(|((sheet, _), _)| *sheet != key.0).for_each(|(_, claim)| claim.written = None);
        let claim = match self.claims.entry(key) {
            Entry::Occupied(claim) => claim.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(Claim::new(folder).map_err(|error| format!("{}: {}", folder.display(), plainly(&error)))?)
            }
        };
        if claim.written.as_ref() != Some(&content) {
            format::save_whole(&claim.path, &content.0, &content.1).map_err(|error| error.to_string())?;
            claim.written = Some(content);
        }
        Ok(())
    }

    fn remove_stage(&mut self, key: (SheetId, Stage)) {
        if let Some(claim) = self.claims.remove(&key) {
            fs::remove_file(&claim.path).ok();
        }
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
                    let claim = Claim { path, _lock: lock.inspect(|lock| _ = lock.try_lock())?, written: None };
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
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|found| {
        let number: u32 = found.file_name().to_str()?.strip_prefix("work-")?.strip_suffix(".gz")?.parse().ok()?;
        Some((number.into(), found.path()))
    })
}

fn lock_path(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.lock", path.file_stem().unwrap_or_default().display()))
}

fn is_abandoned(path: &Path) -> bool {
    !File::open(lock_path(path)).is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
}
