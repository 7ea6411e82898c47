//! Telling whether a file is still the one that was read or written.

use std::path::Path;
use std::time::SystemTime;

/// A file that was written to, or replaced even by an older one, has another stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct FileStamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl FileStamp {
    /// `None` unless the path leads to an ordinary file.
    pub(crate) fn at(path: &Path) -> Option<FileStamp> {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(FileStamp { length: file.len(), modified: file.modified().ok(), created: file.created().ok() })
    }
}
