//! The threads that jobs run on.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use crate::app::Job;

/// Tells the window that a job has ended.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// The jobs of one lane run in order, so that a later save, copy or generation cannot overtake an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lane {
    /// No lane: a thread for this job alone.
    Own,
    Engine,
    Preview,
    Clipboard,
    Saving,
    Export,
    /// Recovery files and settings, which must not wait behind a long save.
    Keeping,
}

pub(super) enum Workers {
    Threaded {
        wake: Waker,
        lanes: HashMap<Lane, (Sender<Job>, JoinHandle<()>)>,
    },
    #[cfg(test)]
    Inline,
}

impl Workers {
    pub(super) fn threaded(wake: Waker) -> Workers {
        Workers::Threaded { wake, lanes: HashMap::new() }
    }

    /// A job that panics or gets no thread is dropped, and its task reports that it had no answer.
    pub(super) fn run(&mut self, lane: Lane, job: Job) {
        match self {
            #[cfg(test)]
            Workers::Inline => job(),
            Workers::Threaded { wake, lanes } => {
                let Some((queue, thread)) = lanes.remove(&lane).or_else(|| start_thread(wake.clone())) else { return };
                queue.send(job).ok();
                if lane != Lane::Own {
                    lanes.insert(lane, (queue, thread));
                }
            }
        }
    }

    /// Waits for the lanes that write files. The others may be stuck on something outside, and hold nothing of value.
    pub(super) fn finish(self) {
        match self {
            #[cfg(test)]
            Workers::Inline => {}
            Workers::Threaded { mut lanes, .. } => {
                for (queue, thread) in
                    [Lane::Keeping, Lane::Saving, Lane::Export].iter().filter_map(|lane| lanes.remove(lane))
                {
                    drop(queue);
                    thread.join().ok();
                }
            }
        }
    }
}

/// The thread ends when its queue is dropped and empty.
fn start_thread(wake: Waker) -> Option<(Sender<Job>, JoinHandle<()>)> {
    let (queue, jobs) = channel::<Job>();
    let work = move || {
        for job in jobs {
            catch_unwind(AssertUnwindSafe(job)).ok();
            wake();
        }
    };
    Some((queue, thread::Builder::new().spawn(work).ok()?))
}
