//! What the user must hear about the work.

use std::path::PathBuf;

use crate::world::Label;

pub(crate) enum Notice {
    /// Confirms what the user did.
    Confirmation(String),
    /// Tells what the user could not know.
    News(String),
    /// The notes of a reader or a writer, if there are any.
    Notes(Vec<String>),
    /// News that is left out while a dialog is open, where it would hide the dialog's hint.
    Aside(String),
    /// Says what was saved, and offers to show this folder.
    Saved(String, PathBuf),
    Error(String),
    /// An error that must not be missed.
    Alert(String),
    /// The paste was not dropped, because this many of its cells lie off the board.
    PasteOverhangs(u128),
    /// The board was pressed with the Text tool, which has no words in hand.
    TextWanted,
    LabelClicked(Label),
    /// Step Back has no past to go to, for this reason.
    NoKnownPast(String),
}
