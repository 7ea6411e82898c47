//! What a dialog, a panel or a command may look at while it decides what to do.

use std::any::Any;
use std::time::Duration;

use super::effects::Effects;
use super::settings::Preferences;
use super::tabs::TabId;
use super::tools::Toolbox;
use super::work::Work;
use crate::paint::Look;

pub(crate) struct Context<'a> {
    /// The tab in view, and its work.
    pub(crate) tab: TabId,
    pub(crate) work: &'a Work,
    pub(crate) toolbox: &'a Toolbox,
    pub(crate) preferences: &'a Preferences,
    pub(crate) effects: &'a mut Effects,
    pub(crate) kept: &'a mut KeptDialogs,
    pub(crate) now: Duration,
}

impl Context<'_> {
    pub(crate) fn look(&self) -> Look {
        self.preferences.look(self.work)
    }

    /// A number that is short enough to note down, taken from the moment at which the user asked.
    pub(crate) fn fresh_seed(&self) -> u64 {
        (self.now.as_micros() % 99_991) as u64
    }
}

/// The dialogs that come back as they were left, one of each type.
#[derive(Default)]
pub(crate) struct KeptDialogs(Vec<Box<dyn Any>>);

impl KeptDialogs {
    pub(crate) fn keep(&mut self, dialog: Box<dyn Any>) {
        self.0.retain(|kept| (**kept).type_id() != (*dialog).type_id());
        self.0.push(dialog);
    }

    pub(crate) fn take<D: Any>(&mut self) -> Option<D> {
        let index = self.0.iter().position(|dialog| dialog.is::<D>())?;
        self.0.remove(index).downcast().ok().map(|dialog| *dialog)
    }
}
