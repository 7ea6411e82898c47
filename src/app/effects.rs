//! What the app asks of the host, and how answers come back.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::settings::SettingsChange;
use super::stored::{DrawingChange, LoadedTabs, Snapshot, StoredDrawing, TabsUpdate};
use super::{Advance, Frame};
use crate::export::{Census, Chart, Ffmpeg, Plan, Screenshot, Worksheet};
use crate::format::user_library::Listed;
use crate::format::{Contents, Existing, FileStamp, KeptRule, PatternFile, Pixels};
use crate::progress::Progress;
use crate::world::{Info, Rect, Rule, World};

pub(crate) enum Effect {
    /// For the worker that keeps its engine from one request to the next.
    Advance(Advance, Reply<Frame>),
    /// Work that needs nothing but a thread.
    Compute(Runnable),

    Open(PathBuf, Pixels, Reply<(Contents, Option<FileStamp>)>),
    /// Like `Open`, but only if that is quick.
    Preview(PathBuf, Reply<PatternFile>),
    List(PathBuf, Reply<Vec<Entry>>),
    Inspect(PathBuf, Reply<PathKind>),

    /// Lists the patterns in the user's library folder, and then those in each of these.
    ListLibrary(Vec<PathBuf>, Reply<Vec<Vec<Listed>>>),
    /// Saves a part in the user's library folder, and answers with its path.
    AddToLibrary(Box<(World, Info)>, Reply<PathBuf>),
    /// Saves a rule file among the user's rules.
    KeepRule(Rule, Existing, Reply<KeptRule>),
    // These answer with their notes.
    Save(PathBuf, World, Info, Reply<(Vec<String>, Option<FileStamp>)>),
    Export(PathBuf, Box<Plan>, Reply<Vec<String>>),
    SaveWorksheet(PathBuf, Box<Worksheet>, Reply<Vec<String>>),
    SaveCensus(PathBuf, Box<Census>, Reply<Vec<String>>),
    SaveSeries(PathBuf, Chart, Reply<Vec<String>>),
    /// With no path the screenshot takes the next free name. The answer names the file as well.
    SaveScreenshot(Option<PathBuf>, Screenshot, Reply<(PathBuf, Vec<String>)>),

    FindFfmpeg(Reply<Option<Ffmpeg>>),
    /// Opens the system's file manager at this folder.
    ShowFolder(PathBuf, Reply<()>),

    Copy(Clip, Reply<Vec<String>>),
    PastePattern(Reply<Contents>),
    PasteText(Reply<String>),

    UpdateDrawings(Vec<DrawingChange>, Reply<()>),
    /// Makes these changes if it can, and lists the recovery files, newest first.
    ListDrawings(Vec<DrawingChange>, Reply<Vec<StoredDrawing>>),
    /// Reads the recovery file of this name.
    OpenDrawing(String, Reply<PatternFile>),
    StoreTabs(TabsUpdate, Reply<()>),
    /// Reads the tabs that an earlier window left in this folder.
    LoadTabs(PathBuf, Reply<LoadedTabs>),
    /// Writes work that the recovery folder cannot take wherever that is possible, and answers with the paths.
    Rescue(Vec<Snapshot>, Reply<Vec<PathBuf>>),
    Remember(SettingsChange),
    /// Writes an error to the terminal, when the window is going.
    Report(String),
    Beep,
}

pub(crate) type Runnable = Box<dyn FnOnce() + Send>;

pub(crate) enum Clip {
    Text(String),
    /// The cells and words of a selection, and its rectangle.
    Cells(Box<(World, Info)>, Rect),
}

/// A file or folder in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) name: OsString,
    pub(crate) is_folder: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    Missing,
    File(FileStamp),
    /// A pipe or a device.
    Special,
    Folder,
}

/// The effects asked for since the host last looked.
#[derive(Default)]
pub(crate) struct Effects {
    asked: Vec<Effect>,
    /// Ends every job after this much work.
    #[cfg(test)]
    pub(super) checks_allowed: Option<u64>,
}

impl Effects {
    pub(crate) fn push(&mut self, effect: Effect) {
        self.asked.push(effect);
    }

    /// Asks for an effect that answers.
    pub(crate) fn ask<T>(&mut self, effect: impl FnOnce(Reply<T>) -> Effect) -> Task<T> {
        let (sender, answer) = channel();
        let progress = Progress::default();
        #[cfg(test)]
        let progress = self.checks_allowed.map_or(progress, Progress::cancelled_after);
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
        std::mem::take(&mut self.asked)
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
