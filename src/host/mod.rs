//! Carries out the app's effects: on threads, on the disk and on the clipboard.

mod clipboard;
mod files;
mod interrupts;
mod places;
mod recovery;
mod settings;
mod tab_folders;
#[cfg(test)]
mod tests;
mod workers;

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

pub(crate) use interrupts::on_interrupt;
pub(crate) use places::Places;
pub(crate) use workers::Waker;

use crate::app::stored::LastWork;
use crate::app::{Effect, FrameMaker, Runnable, Surroundings};
use crate::export::{Ffmpeg, first_file};
use crate::format::{self, Existing, FileStamp, Pixels, user_library};
use crate::text::printable;
use clipboard::Clipboard;
use recovery::RecoveryFolder;
use tab_folders::TabFolders;
use workers::{Queue, Workers};

pub(crate) struct Host {
    workers: Workers,
    places: Arc<Places>,
    frames: Arc<Mutex<FrameMaker>>,
    clipboard: Arc<Mutex<Clipboard>>,
    window_name: String,
    recovery: Arc<RecoveryFolder>,
    tabs: Arc<Mutex<TabFolders>>,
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

    /// A host with a clipboard of its own and with threads, for jobs that only a cancel ends.
    #[cfg(test)]
    pub(crate) fn threaded(places: Places) -> Host {
        Host::with(places, Workers::threaded(Arc::new(|| ())), Clipboard::default())
    }

    fn with(places: Places, workers: Workers, clipboard: Clipboard) -> Host {
        let window_name = unique_window_name();
        Host {
            workers,
            frames: Arc::default(),
            clipboard: Arc::new(Mutex::new(clipboard)),
            recovery: Arc::new(RecoveryFolder(places.recovery.clone())),
            tabs: Arc::new(Mutex::new(TabFolders::new(places.tabs.clone(), &window_name))),
            window_name,
            places: Arc::new(places),
        }
    }

    pub(crate) fn surroundings(&self) -> Surroundings {
        let (mut settings, note) = settings::load(self.places.settings.as_deref());
        settings.folder.take_if(|folder| !folder.is_dir());
        if let Some(former) = &self.places.former_recovery {
            self.recovery.adopt(former, &self.window_name);
        }
        Surroundings {
            settings,
            folder: self.places.current.clone(),
            home: self.places.home.clone(),
            room: None,
            window_name: self.window_name.clone(),
            last_work: self.last_work(),
            notes: note.into_iter().collect(),
        }
    }

    /// Last time's tabs or else the newest drawing, unless that belongs to a window that is still open.
    fn last_work(&self) -> Option<LastWork> {
        let tabs = lock(&self.tabs);
        let newest_drawing = || {
            let drawing = self.recovery.list().into_iter().find(|drawing| !tabs.is_of_an_open_window(&drawing.name));
            drawing.map(|drawing| LastWork::Drawing(drawing.name))
        };
        tabs.newest_abandoned().map(LastWork::Tabs).or_else(newest_drawing)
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
        let places = self.places.clone();
        let frames = self.frames.clone();
        let clipboard = self.clipboard.clone();
        let recovery = self.recovery.clone();
        let tabs = self.tabs.clone();
        match effect {
            Effect::Advance(advance, reply) => on(Queue::Engine, move || {
                reply.answer(|progress| Ok::<_, String>(lock(&frames).run(advance, progress)))
            }),
            Effect::Compute(job) => (Queue::Own, job),
            Effect::Open(path, pixels, reply) => on(Queue::Own, move || {
                let stamp = FileStamp::at(&path);
                reply.answer(|progress| format::open_contents(&path, pixels, progress).map(|file| (file, stamp)))
            }),
            Effect::Preview(path, reply) => {
                on(Queue::Preview, move || reply.answer(|progress| files::preview(&path, progress)))
            }
            Effect::List(folder, reply) => on(Queue::Own, move || reply.answer(|_| files::list(&folder))),
            Effect::Inspect(path, reply) => on(Queue::Own, move || reply.answer(|_| files::inspect(&path))),
            Effect::ListLibrary(added, reply) => on(Queue::Own, move || {
                reply.answer(|progress| Ok::<_, String>(files::list_library(&places, &added, progress)))
            }),
            Effect::AddToLibrary(part, reply) => on(Queue::Saving, move || {
                let (world, info) = *part;
                reply.answer(|progress| user_library::add(files::own(&places.library)?, &world, &info, progress))
            }),
            Effect::KeepRule(rule, existing, reply) => on(Queue::Saving, move || {
                reply.answer(|_| format::keep_rule(rule, files::own(&places.rules)?, existing))
            }),
            Effect::Save(path, world, info, reply) => on(Queue::Saving, move || {
                reply.answer(|progress| {
                    let notes = files::write_ordinary(&path, || format::save_with(&path, &world, &info, progress));
                    notes.map(|notes| (notes, FileStamp::at(&path)))
                })
            }),
            Effect::Export(path, plan, reply) => on(Queue::Export, move || {
                reply.answer(|progress| files::write_ordinary(&first_file(&path), || plan.write(&path, progress)))
            }),
            Effect::SaveWorksheet(path, sheet, reply) => {
                on(Queue::Export, move || reply.answer(|_| files::write_ordinary(&path, || sheet.save(&path))))
            }
            Effect::FindFfmpeg(reply) => on(Queue::Own, move || reply.answer(|_| Ok::<_, String>(Ffmpeg::find()))),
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
            Effect::ShowFolder(folder, reply) => on(Queue::Own, move || reply.answer(|_| files::show_folder(&folder))),
            Effect::Copy(clip, reply) => on(Queue::Clipboard, move || reply.answer(|_| lock(&clipboard).copy(clip))),
            Effect::PastePattern(reply) => {
                on(Queue::Clipboard, move || reply.answer(|progress| lock(&clipboard).contents(progress)))
            }
            Effect::PasteText(reply) => on(Queue::Clipboard, move || reply.answer(|_| lock(&clipboard).text())),
            Effect::UpdateDrawings(changes, reply) => {
                on(Queue::Recovery, move || reply.answer(|_| recovery.apply(&changes)))
            }
            Effect::ListDrawings(changes, reply) => on(Queue::Recovery, move || {
                // The app asks for these changes again, and reports a failure then.
                recovery.apply(&changes).ok();
                reply.answer(|_| Ok::<_, String>(recovery.list()))
            }),
            Effect::OpenDrawing(name, reply) => on(Queue::Own, move || {
                reply.answer(|progress| {
                    format::open_with(&recovery.path_of(&name)?, Pixels::Auto, progress)
                        .map_err(|error| error.to_string())
                })
            }),
            Effect::StoreTabs(update, reply) => {
                on(Queue::Recovery, move || reply.answer(|_| lock(&tabs).store(update)))
            }
            Effect::LoadTabs(folder, reply) => {
                on(Queue::Own, move || reply.answer(|progress| tab_folders::load(&folder, &recovery, progress)))
            }
            Effect::Rescue(work, reply) => on(Queue::Recovery, move || reply.answer(|_| files::rescue(&work, &places))),
            Effect::Report(error) => {
                on(Queue::Saving, move || _ = writeln!(std::io::stderr(), "egalife: {}", printable(&error)))
            }
            Effect::Remember(change) => on(Queue::Recovery, move || {
                if let Some(path) = &places.settings {
                    // A failure costs only a preference, and is not worth interrupting anyone for.
                    settings::change(path, &change).ok();
                }
            }),
            Effect::Beep => on(Queue::Own, ring_the_bell),
        }
    }
}

/// The time and the process, with a count for the windows that one process starts. Later names sort after earlier ones.
fn unique_window_name() -> String {
    static WINDOWS: AtomicU64 = AtomicU64::new(0);
    let micros = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    format!("{micros}-{}-{}", std::process::id(), WINDOWS.fetch_add(1, Ordering::Relaxed))
}

fn on(queue: Queue, job: impl FnOnce() + Send + 'static) -> (Queue, Runnable) {
    (queue, Box::new(job))
}

/// Ignores poison, because the next job can still use what a job that panicked has left.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ring_the_bell() {
    let mut terminal = std::io::stderr();
    if terminal.is_terminal() && !cfg!(test) {
        terminal.write_all(b"\x07").ok();
    }
}
