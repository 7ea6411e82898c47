//! Pattern files: reading any of them by content, writing them safely, and the built-in library.

mod atomic;
mod cell_size;
pub(crate) mod course;
mod course_kind;
mod error;
pub(crate) mod library;
mod limits;
mod lines;
mod name;
mod read;
mod rule_files;
mod screenshot;
mod stamp;
mod temporary;
#[cfg(test)]
mod tests;
pub(crate) mod user_library;
pub(crate) mod worlds;
mod write;

pub(crate) use atomic::{Existing, check_writable, link_target, write_atomically};
pub(crate) use cell_size::{CellSize, Pixels};
pub use error::{ReadError, WriteError};
pub(crate) use read::{
    Contents, ReadOptions, is_apgcode, open_contents, open_with, preview, read_contents, read_each, read_stream,
};
pub use read::{open, read};
pub(crate) use rule_files::{KeptRule, RuleFiles, RuleOnDisk, keep_rule, use_rule_folders, users_rule_folder};
pub(crate) use screenshot::{is_our_png, text_for_png, write_png_chunks};
pub(crate) use stamp::FileStamp;
pub(crate) use write::{check_output, losses, save_whole, save_with, to_framed_rle, write_stream};
pub use write::{save, to_rle};

use crate::text::counted;
use crate::world::{Board, Info, Rect, World};

/// What a pattern file holds.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct PatternFile {
    /// The cells with their rule, board and generation.
    pub world: World,
    /// The name, author and comments.
    pub info: Info,
    /// What the user should know about the reading, a line each: a guess that was made, or cells that were dropped.
    pub notes: Vec<String>,
    /// What the file holds and the reading left out, so that saving over the file would destroy it. Each is a phrase
    /// that completes "Saving would lose ...".
    pub(crate) omitted: Vec<String>,
    /// Whether this is only the first of the file's patterns.
    pub(crate) has_more_patterns: bool,
    /// Present only for a picture that was read with several pixels to a cell.
    pub(crate) cell_size: Option<CellSize>,
    /// The rule file that the pattern would run with, were it not for a different copy that it carries.
    pub(crate) rule_on_disk: Option<RuleOnDisk>,
    /// The rectangle that an RLE header states, if the cells lie within it.
    pub(crate) frame: Option<Rect>,
    /// The line of each comment. It is filled in only for a lesson or a puzzle.
    pub(crate) comment_lines: Vec<usize>,
}

/// Files are equal if all that a user of the library can see of them is.
impl PartialEq for PatternFile {
    fn eq(&self, other: &PatternFile) -> bool {
        (&self.world, &self.info, &self.notes) == (&other.world, &other.info, &other.notes)
    }
}

impl PatternFile {
    /// Puts the pattern on another board: where it stands if it fits there, and otherwise in the middle.
    pub(crate) fn move_to(&mut self, board: Board) {
        let pattern = &mut self.world.pattern;
        if let Some(bounds) = pattern.bounds().filter(|&bounds| !board.area().encloses(bounds))
            && let Ok(centred) = pattern.moved(-bounds.centre())
        {
            *pattern = centred;
            self.info.move_labels(-bounds.centre());
        }
        self.world.board = board;
        self.drop_cells_off_board();
    }

    fn drop_cells_off_board(&mut self) {
        let World { pattern, board, .. } = &mut self.world;
        let kept = pattern.inside(board.area());
        let dropped = pattern.population() - kept.population();
        if dropped > 0 {
            let cells = format!("{} that did not fit the board", counted(dropped, "cell"));
            self.notes.push(format!("dropped {cells} ({board})"));
            self.omitted.push(cells);
        }
        *pattern = kept;
    }
}
