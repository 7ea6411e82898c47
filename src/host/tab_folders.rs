//! Each window's list of tabs, in a folder of its own with the copies that the list names.
//!
//! A window holds a lock on a file in its folder, which the system lets go of however the window ends. Only folders
//! without a live lock are offered or cleared away. They hold nothing hand-made: that is in the recovery folder.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::recovery::RecoveryFolder;
use crate::app::stored::{LoadedTab, LoadedTabs, StoredTab, StoredTabs, TabStart, TabsUpdate};
use crate::format::{self, Existing, FileStamp, PatternFile, Pixels};
use crate::progress::Progress;
use crate::text::io_reason;

const LIST: &str = "tabs.json";
const LOCK: &str = "lock";
/// The lists of this many windows that are no longer open are kept.
const MOST_ABANDONED: usize = 5;

pub(super) struct TabFolders {
    /// The folder that has every window's folder in it.
    root: Option<PathBuf>,
    window_name: String,
    /// The lock on this window's folder, taken when its first list is written.
    lock: Option<File>,
}

impl TabFolders {
    pub(super) fn new(root: Option<PathBuf>, window_name: &str) -> TabFolders {
        TabFolders { root, window_name: window_name.into(), lock: None }
    }

    /// The folder of the last window to write a list and end. Also clears away the oldest such folders.
    pub(super) fn newest_abandoned(&self) -> Option<PathBuf> {
        let folders = fs::read_dir(self.root.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let written = |folder: &Path| folder.join(LIST).metadata().and_then(|facts| facts.modified()).ok();
        let mut folders: Vec<PathBuf> =
            folders.filter(|folder| written(folder).is_some() && !is_in_use(folder)).collect();
        folders.sort_by_cached_key(|folder| Reverse((written(folder), folder.clone())));
        for old in folders.iter().skip(MOST_ABANDONED) {
            // A folder that cannot be removed is tried again at the next start.
            fs::remove_dir_all(old).ok();
        }
        folders.into_iter().next()
    }

    /// Whether the window that wrote this recovery file is still open.
    pub(super) fn is_of_an_open_window(&self, file_name: &str) -> bool {
        let window = file_name.strip_prefix("work-").and_then(|rest| rest.rsplit_once('-'));
        self.root.as_ref().zip(window).is_some_and(|(root, (window, _))| is_in_use(&root.join(window)))
    }

    pub(super) fn store(&mut self, update: TabsUpdate) -> Result<(), String> {
        let folder = self.root.as_ref().ok_or("there is no home folder")?.join(&self.window_name);
        if update.list.tabs.is_empty() {
            self.lock = None;
            // The folder is missing if no list was ever written.
            fs::remove_dir_all(&folder).ok();
        } else {
            self.claim(&folder).map_err(|error| io_reason(&error))?;
            write(&folder, &update)?;
        }
        if let Some(earlier) = update.supersedes.filter(|earlier| !is_in_use(earlier)) {
            // Another window may have brought the same tabs back, and removed the folder first.
            fs::remove_dir_all(earlier).ok();
        }
        Ok(())
    }

    fn claim(&mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        if self.lock.is_none() {
            let lock = File::create(folder.join(LOCK))?;
            // Where files cannot be locked, the worst is that these tabs are offered to another window too.
            lock.lock().ok();
            self.lock = Some(lock);
        }
        Ok(())
    }
}

/// The copies go first and the list next, so that a list never names a file that is not there.
fn write(folder: &Path, TabsUpdate { list, copies, .. }: &TabsUpdate) -> Result<(), String> {
    for (name, copy) in copies {
        format::save_whole(&folder.join(name), &copy.world, &copy.info).map_err(|error| error.to_string())?;
    }
    let write_list = |file: &mut dyn io::Write| Ok(serde_json::to_writer_pretty(file, list)?);
    format::write_atomically(&folder.join(LIST), Existing::Replace, write_list).map_err(|error| io_reason(&error))?;
    let needed: Vec<&str> =
        list.tabs.iter().flat_map(StoredTab::copies).map(String::as_str).chain([LIST, LOCK]).collect();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !needed.iter().any(|name| entry.file_name() == *name) {
            // A copy that cannot be removed now is removed later with its folder.
            fs::remove_file(entry.path()).ok();
        }
    }
    Ok(())
}

fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

pub(super) fn load(folder: &Path, drawings: &RecoveryFolder, progress: &Progress) -> Result<LoadedTabs, String> {
    let unreadable = |reason: String| format!("the list of tabs cannot be read ({reason}); see File, My Drawings");
    let bytes = fs::read(folder.join(LIST)).map_err(|error| unreadable(io_reason(&error)))?;
    let list: StoredTabs = serde_json::from_slice(&bytes).map_err(|_| unreadable("it is damaged".into()))?;
    let tabs = list.tabs.into_iter().map(|tab| load_tab(tab, folder, drawings, progress)).collect();
    Ok(LoadedTabs { tabs, shown: list.shown })
}

/// A run or a lesson that cannot be read leaves the tab with its cells.
fn load_tab(
    stored: StoredTab,
    folder: &Path,
    drawings: &RecoveryFolder,
    progress: &Progress,
) -> Result<LoadedTab, String> {
    let open = |path: &Path| format::open_with(path, Pixels::Auto, progress).map_err(|error| error.to_string());
    let path = match (&stored.start, &stored.file) {
        (TabStart::Drawing(name), _) => drawings.path_of(name)?,
        (TabStart::Copy(name), _) => folder.join(name),
        (TabStart::File, Some(file)) => file.path.clone(),
        (TabStart::File, None) => return Err("the list does not name its file".into()),
    };
    if matches!(stored.start, TabStart::Drawing(_)) && !path.exists() {
        return Err("its drawing has been saved or deleted since".into());
    }
    let stamp = FileStamp::at(&path);
    let start = open(&path)?;
    let run = stored.run.as_ref().and_then(|name| open(&folder.join(name)).ok()).map(|file: PatternFile| file.world);
    let course = stored.exercise.as_ref().and_then(|exercise| open(exercise.file.as_ref()?).ok());
    Ok(LoadedTab { stored, start, stamp, run, course })
}
