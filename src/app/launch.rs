//! What the app starts from.

use std::path::PathBuf;

use super::settings::Settings;
use super::stored::LastWork;
use crate::engine::EngineSettings;
use crate::format::{FileStamp, PatternFile};
use crate::paint::Size;
use crate::world::Rule;

/// What the host knows at the start.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    pub(crate) settings: Settings,
    /// Where the file browser starts if the settings name no folder.
    pub(crate) folder: PathBuf,
    pub(crate) home: Option<PathBuf>,
    /// The largest window that the display shows whole.
    pub(crate) room: Option<Size>,
    /// A name for this window's files that no other window has had.
    pub(crate) window_name: String,
    pub(crate) last_work: Option<LastWork>,
    pub(crate) notes: Vec<String>,
}

/// What the command line asks of the window.
#[derive(Debug, Default)]
pub(crate) struct Launch {
    /// Each gets a tab. With none the board is empty.
    pub(crate) patterns: Vec<OpenedPattern>,
    /// Files that the window opens itself, since it may have to ask about them: rule files, for example.
    pub(crate) other_files: Vec<PathBuf>,
    /// The rule of the empty board.
    pub(crate) rule: Rule,
    /// Whether no pattern was named, so that Welcome may show.
    pub(crate) is_bare: bool,
    pub(crate) scale: Option<i32>,
    pub(crate) play: bool,
    pub(crate) engine: EngineSettings,
}

/// A pattern that was read, with where it came from.
#[derive(Debug, Default)]
pub(crate) struct OpenedPattern {
    pub(crate) file: PatternFile,
    pub(crate) path: Option<PathBuf>,
    /// The file's stamp from before it was read.
    pub(crate) stamp: Option<FileStamp>,
}

/// A pattern that has no file of its own.
impl From<PatternFile> for OpenedPattern {
    fn from(file: PatternFile) -> OpenedPattern {
        OpenedPattern { file, path: None, stamp: None }
    }
}
