//! Which piece of work is on the board, and how it stands to its file.

use std::path::PathBuf;

use crate::format::FileStamp;
use crate::world::{Generation, Rect};

/// One piece of work: what New, Open, Clear or Random began, through all its edits. It has its own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SheetId(pub(super) usize);

#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) file: Option<SheetFile>,
    pub(super) began_empty: bool,
    /// Set for a lesson or a puzzle: where tools may draw, if anywhere. Such a sheet is not the user's own work.
    pub(super) exercise: Option<Option<Rect>>,
    /// What can be had again without this window: from its file, the library or a seed.
    pub(super) stored: Option<Version>,
}

/// The file that a sheet was opened from or saved to.
#[derive(Clone, Debug, Default)]
pub(crate) struct SheetFile {
    pub(crate) path: PathBuf,
    /// The file as this window last read or wrote it.
    pub(crate) stamp: Option<FileStamp>,
    /// The file's generation, while the file is as it was opened and so perhaps somebody else's work.
    pub(crate) opened_at: Option<Generation>,
    /// What the file holds and the reading left out.
    pub(crate) omitted: Vec<String>,
    /// What the file's format cannot hold, and the user has agreed to leave out.
    pub(crate) accepted_losses: Vec<&'static str>,
}

/// Tells apart any two states of the work that would make different files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Version {
    pub(crate) sheet: SheetId,
    pub(crate) edit: u64,
    pub(crate) generation: Generation,
}
