//! Which piece of work is on the board, and how it stands to its file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::format::{FileStamp, PatternFile};
use crate::world::{Generation, World};

/// One piece of work in a tab, through all its edits. Clear and Dice begin another, so that Save cannot put their cells
/// into the file of the work that they replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SheetId(pub(super) usize);

/// No two edits of a document have the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EditId(pub(crate) u64);

#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) file: Option<SheetFile>,
    pub(super) began_empty: bool,
    /// The version that the user last saved in full.
    pub(super) saved: Option<Version>,
}

impl Sheet {
    pub(super) fn new(first: &World) -> Sheet {
        Sheet { file: None, began_empty: first.pattern.is_empty(), saved: None }
    }
}

/// The file that a sheet was opened from or saved to. The list of last time's tabs stores it under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SheetFile {
    pub(crate) path: PathBuf,
    /// The file as this window last read or wrote it.
    pub(crate) stamp: Option<FileStamp>,
    /// The file's generation, while the file is as it was opened and so perhaps somebody else's work.
    pub(crate) opened_at: Option<u64>,
    /// What the file holds and the reading left out.
    pub(crate) omitted: Vec<String>,
    /// What the file's format cannot hold, and the user has agreed to leave out.
    #[serde(skip)]
    pub(crate) accepted_losses: Vec<&'static str>,
}

impl SheetFile {
    pub(crate) fn opened(path: PathBuf, stamp: Option<FileStamp>, file: &PatternFile) -> SheetFile {
        let opened_at = Some(file.world.generation.0);
        SheetFile { path, stamp, opened_at, omitted: file.omitted.clone(), accepted_losses: Vec::new() }
    }
}

/// Tells apart any two states of a document that would make different files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Version {
    pub(crate) sheet: SheetId,
    pub(crate) edit: EditId,
    pub(crate) generation: Generation,
}
