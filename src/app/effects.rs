//! What the app asks of the host, and how answers come back.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use super::{Advance, Frame, Settings, SheetId, UnsavedWork};
use crate::export::{Plan, Screenshot, Series};
use crate::format::PatternFile;
use crate::progress::Progress;
use crate::world::{Info, World};

pub(crate) enum Effect {
    /// For the worker that keeps its engine from one request to the next.
    Advance(Advance, Reply<Frame>),
    /// Work that needs nothing but a thread.
    Compute(Runnable),

    Open(PathBuf, Reply<PatternFile>),
    /// Like `Open`, but only if that is quick.
    Preview(PathBuf, Reply<PatternFile>),
    List(PathBuf, Reply<Vec<Entry>>),
    Inspect(PathBuf, Reply<PathKind>),

    // These answer with their notes.
    Save(PathBuf, World, Info, Reply<Vec<String>>),
    Export(PathBuf, Box<Plan>, Reply<Vec<String>>),
    SaveSeries(PathBuf, Series, Reply<Vec<String>>),
    /// With no path the screenshot takes the next free name. The answer names the file as well.
    SaveScreenshot(Option<PathBuf>, Screenshot, Reply<(PathBuf, Vec<String>)>),

    Copy(Clip, Reply<Vec<String>>),
    PastePattern(Reply<PatternFile>),
    PasteText(Reply<String>),

    /// Writes the recovery files of these sheets.
    KeepSafe(Vec<UnsavedWork>, Reply<()>),
    /// Removes a sheet's recovery files, and the one that the sheet was recovered from, because the work has been saved.
    Release(SheetId, Option<PathBuf>),
    Remember(Settings),
    Beep,
}

pub(crate) type Runnable = Box<dyn FnOnce() + Send>;

pub(crate) enum Clip {
    Text(String),
    /// Wherever the cells lie, they are copied as if from the origin.
    Cells(World),
}

/// A file or folder in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) name: OsString,
    pub(crate) is_folder: bool,
    /// How long ago it was last written.
    pub(crate) age: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    Missing,
    File,
    /// A file that something else has written since this window last opened or saved it.
    ChangedFile,
    Folder,
}

/// The effects asked for since the host last looked.
#[derive(Default)]
pub(crate) struct Effects(Vec<Effect>);

impl Effects {
    pub(crate) fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    /// Asks for an effect that answers.
    pub(crate) fn ask<T>(&mut self, effect: impl FnOnce(Reply<T>) -> Effect) -> Task<T> {
        let ((sender, answer), progress) = (channel(), Progress::default());
        self.push(effect(Reply { sender, progress: progress.clone() }));
        Task { answer, progress }
    }

    pub(crate) fn compute<T: Send + 'static, E: Display>(
        &mut self,
        work: impl FnOnce(&Progress) -> Result<T, E> + Send + 'static,
    ) -> Task<T> {
        self.ask(|reply| Effect::Compute(Box::new(move || reply.answer(work))))
    }

    pub(crate) fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }
}

/// The host's end of a job.
pub(crate) struct Reply<T> {
    sender: Sender<Result<T, String>>,
    progress: Progress,
}

impl<T> Reply<T> {
    /// Does the work and sends its outcome, to nobody if the task has been dropped.
    pub(crate) fn answer<E: Display>(self, work: impl FnOnce(&Progress) -> Result<T, E>) {
        self.sender.send(work(&self.progress).map_err(|error| error.to_string())).ok();
    }
}

/// The app's end of a job. Dropping it cancels the job, so a stale result can never arrive.
pub(crate) struct Task<T> {
    answer: Receiver<Result<T, String>>,
    progress: Progress,
}

impl<T> Task<T> {
    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn outcome(&self) -> Option<Result<T, String>> {
        match self.answer.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the job ended without an answer".into())),
        }
    }

    /// The outcome of the task in this slot if it is done, which empties the slot.
    pub(crate) fn finish(slot: &mut Option<Task<T>>) -> Option<Result<T, String>> {
        slot.as_ref()?.outcome().inspect(|_| *slot = None)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
