//! What the app asks the host to do with recovery files.

use std::path::PathBuf;

use super::work::{SheetId, Version};
use crate::world::{Info, World};

/// Stands for one recovery file of this window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecoverySlot {
    pub(crate) sheet: SheetId,
    /// The edit that began the drawing.
    pub(super) first: Version,
    pub(super) is_run: bool,
}

#[derive(Clone)]
pub(crate) enum RecoveryChange {
    Write(RecoverySlot, Box<(World, Info)>),
    Remove(RecoverySlot),
    /// Removes a file that an earlier window left.
    RemoveAbandoned(PathBuf),
}

impl RecoverySlot {
    pub(super) fn run(self) -> RecoverySlot {
        RecoverySlot { is_run: true, ..self }
    }
}

impl RecoveryChange {
    pub(super) fn slot(&self) -> Option<RecoverySlot> {
        match *self {
            RecoveryChange::Write(slot, ..) | RecoveryChange::Remove(slot) => Some(slot),
            RecoveryChange::RemoveAbandoned(_) => None,
        }
    }
}
