//! Carries out the app's effects: on threads, on the disk and on the clipboard.

mod clipboard;
mod files;
mod places;
mod recovery;
mod settings;
mod workers;

use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use places::Places;
pub(crate) use workers::Waker;

use crate::app::{Effect, FrameMaker, Runnable, Surroundings};
use crate::export::first_file;
use crate::format::{self, Existing, FileStamp};
use crate::text::printable;
use clipboard::Clipboard;
use recovery::RecoveryFiles;
use workers::{Queue, Workers};

pub(crate) struct Host {
    workers: Workers,
    places: Arc<Places>,
    frames: Arc<Mutex<FrameMaker>>,
    clipboard: Arc<Mutex<Clipboard>>,
    recovery: Arc<Mutex<RecoveryFiles>>,
}

impl Host {
    /// A host with the system's clipboard, whose jobs run on threads and call `wake` when they end.
    pub(crate) fn new(places: Places, wake: Waker) -> Host {
        Host::with(places, Workers::threaded(wake), Clipboard::system())
    }

    /// A host with a clipboard of its own, which finishes each job before `perform` returns.
    #[cfg(test)]
    pub(crate) fn inline(places: Places) -> Host {
        Host::with(places, Workers::Inline, Clipboard::default())
    }

    /// The same with threads, for jobs that only a cancel ends.
    #[cfg(test)]
    pub(crate) fn threaded(places: Places) -> Host {
        Host::with(places, Workers::threaded(Arc::new(|| ())), Clipboard::default())
    }

    fn with(places: Places, workers: Workers, clipboard: Clipboard) -> Host {
        let recovery = Arc::new(Mutex::new(RecoveryFiles::new(places.recovery.clone())));
        Host {
            workers,
            places: Arc::new(places),
            frames: Arc::default(),
            clipboard: Arc::new(Mutex::new(clipboard)),
            recovery,
        }
    }

    pub(crate) fn surroundings(&self) -> Surroundings {
        let (mut settings, note) = settings::load(self.places.settings.as_deref());
        self.places.former_recovery.iter().for_each(|former| lock(&self.recovery).adopt(former));
        settings.folder.take_if(|folder| !folder.is_dir());
        Surroundings {
            settings,
            folder: self.places.current.clone(),
            home: self.places.home.clone(),
            room: None,
            recovery_folder: self.places.recovery.clone(),
            recoverable: lock(&self.recovery).newest_abandoned(),
            notes: note.into_iter().collect(),
        }
    }

    pub(crate) fn perform(&mut self, effect: Effect) {
        let (queue, job) = self.job_for(effect);
        self.workers.run(queue, job);
    }

    /// Waits for the files that are being written.
    pub(crate) fn finish(self) {
        self.workers.finish();
    }

    fn job_for(&self, effect: Effect) -> (Queue, Runnable) {
        let (places, frames) = (self.places.clone(), self.frames.clone());
        let (clipboard, recovery) = (self.clipboard.clone(), self.recovery.clone());
        match effect {
            Effect::Advance(advance, reply) => on(Queue::Engine, move || {
                reply.answer(|progress| Ok::<_, String>(lock(&frames).run(advance, progress)))
            }),
            Effect::Compute(job) => (Queue::Own, job),
            Effect::Open(path, pixels, reply) => on(Queue::Own, move || {
                let stamp = FileStamp::at(&path);
                reply.answer(|progress| format::open_with(&path, pixels, progress).map(|file| (file, stamp)))
            }),
            Effect::Preview(path, reply) => {
                on(Queue::Preview, move || reply.answer(|progress| files::preview(&path, progress)))
            }
            Effect::List(folder, reply) => on(Queue::Own, move || reply.answer(|_| files::list(&folder))),
            Effect::Inspect(path, reply) => on(Queue::Own, move || reply.answer(|_| files::inspect(&path))),
            Effect::Save(path, world, info, reply) => on(Queue::Saving, move || {
                reply.answer(|progress| {
                    let notes = files::write_ordinary(&path, || format::save_with(&path, &world, &info, progress));
                    notes.map(|notes| (notes, FileStamp::at(&path)))
                })
            }),
            Effect::Export(path, plan, reply) => on(Queue::Export, move || {
                reply.answer(|progress| files::write_ordinary(&first_file(&path), || plan.write(&path, progress)))
            }),
            Effect::SaveCensus(path, census, reply) => {
                on(Queue::Export, move || reply.answer(|_| files::write_ordinary(&path, || census.save(&path))))
            }
            Effect::SaveSeries(path, chart, reply) => on(Queue::Export, move || {
                reply.answer(|progress| files::write_ordinary(&path, || chart.save_csv(&path, progress)))
            }),
            Effect::SaveScreenshot(Some(path), picture, reply) => on(Queue::Saving, move || {
                let save = || picture.save(&path, Existing::Replace).map(|notes| (path.clone(), notes));
                reply.answer(|_| files::write_ordinary(&path, save))
            }),
            Effect::SaveScreenshot(None, picture, reply) => {
                on(Queue::Saving, move || reply.answer(|_| files::save_next_screenshot(&picture, &places)))
            }
            Effect::Copy(clip, reply) => on(Queue::Clipboard, move || reply.answer(|_| lock(&clipboard).copy(clip))),
            Effect::PastePattern(reply) => on(Queue::Clipboard, move || reply.answer(|_| lock(&clipboard).pattern())),
            Effect::PasteText(reply) => on(Queue::Clipboard, move || reply.answer(|_| lock(&clipboard).text())),
            Effect::UpdateRecovery(changes, reply) => on(Queue::Recovery, move || {
                reply.answer(|_| changes.into_iter().try_for_each(|change| lock(&recovery).apply(change)))
            }),
            Effect::Rescue(work, reply) => on(Queue::Recovery, move || reply.answer(|_| files::rescue(&work, &places))),
            Effect::Report(error) => {
                on(Queue::Saving, move || _ = writeln!(std::io::stderr(), "egalife: {}", printable(&error)))
            }
            Effect::Remember(settings) => {
                on(Queue::Recovery, move || settings::store(places.settings.as_deref(), &settings))
            }
            Effect::Beep => on(Queue::Own, ring_the_bell),
        }
    }
}

fn on(queue: Queue, job: impl FnOnce() + Send + 'static) -> (Queue, Runnable) {
    (queue, Box::new(job))
}

/// A job that panicked leaves nothing half done that the next could not work with.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ring_the_bell() {
    let mut terminal = std::io::stderr();
    if terminal.is_terminal() && !cfg!(test) {
        terminal.write_all(b"\x07").ok();
    }
}
