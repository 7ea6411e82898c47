//! What the app and the host tell each other about recovery files and last time's tabs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::work::SheetFile;
use crate::format::{FileStamp, PatternFile};
use crate::world::{Info, World};

/// A world with its name and comments.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub(crate) world: World,
    pub(crate) info: Info,
}

/// A change to one recovery file.
#[derive(Clone)]
pub(crate) struct DrawingChange {
    /// The file's name in the recovery folder.
    pub(crate) name: String,
    /// `None` removes the file.
    pub(crate) content: Option<Box<Snapshot>>,
}

/// A recovery file, as My Drawings lists it.
#[derive(Clone, Debug)]
pub(crate) struct StoredDrawing {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) bytes: u64,
    /// When it was last written, in words and in local time.
    pub(crate) date: String,
}

/// What a window that is no longer open has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LastWork {
    /// The folder that has its list of tabs.
    Tabs(PathBuf),
    /// The newest recovery file, if no window has left a list.
    Drawing(String),
}

/// A window's tabs, as `tabs.json` holds them. The names are those of users' files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredTabs {
    pub(crate) tabs: Vec<StoredTab>,
    pub(crate) shown: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredTab {
    pub(crate) name: String,
    /// Where the world as it was last edited is.
    pub(crate) start: TabStart,
    /// The copy of the generation that a run had reached, beside the list.
    pub(crate) run: Option<String>,
    /// The file that Save writes to.
    pub(crate) file: Option<SheetFile>,
    pub(crate) generations_a_second: u64,
    /// The x, y, width and height of the cells in view.
    pub(crate) view: Option<[i64; 4]>,
    pub(crate) exercise: Option<StoredExercise>,
    /// The name of the world of the Worlds panel that the tab is in.
    pub(crate) world: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TabStart {
    /// In the tab's own file.
    #[default]
    File,
    /// In the recovery file of this name.
    Drawing(String),
    /// In the copy of this name, beside the list.
    Copy(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredExercise {
    /// Like "Puzzle: Blink".
    pub(crate) course: String,
    /// The teacher's file, unless the course is built in.
    pub(crate) file: Option<PathBuf>,
    pub(crate) step: usize,
    pub(crate) steps_done: BTreeSet<usize>,
    /// Whether the cells on the board are those of Show Me.
    pub(crate) shows_answer: bool,
}

impl StoredTab {
    /// The names of the files beside the list that the tab needs.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &String> {
        let start = if let TabStart::Copy(name) = &self.start { Some(name) } else { None };
        start.into_iter().chain(&self.run)
    }
}

/// A new list of this window's tabs.
pub(crate) struct TabsUpdate {
    /// An empty list removes the window's folder.
    pub(crate) list: StoredTabs,
    /// The copies that the list names and that are not written yet.
    pub(crate) copies: Vec<(String, Snapshot)>,
    /// The folder of an earlier window whose tabs are now among these.
    pub(crate) supersedes: Option<PathBuf>,
}

/// Last time's tabs, with their files read.
pub(crate) struct LoadedTabs {
    /// Each tab, or why it cannot come back.
    pub(crate) tabs: Vec<Result<LoadedTab, String>>,
    pub(crate) shown: usize,
}

pub(crate) struct LoadedTab {
    pub(crate) stored: StoredTab,
    pub(crate) start: PatternFile,
    /// The stamp of the file that `start` was read from.
    pub(crate) stamp: Option<FileStamp>,
    pub(crate) run: Option<World>,
    /// The teacher's file of a lesson or a puzzle.
    pub(crate) course: Option<PatternFile>,
}
