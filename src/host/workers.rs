//! The threads that jobs run on.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use crate::app::Runnable;

/// Tells the window that a job has ended.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// The jobs of one queue run in order, so that a later save, copy or generation cannot overtake an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Queue {
    /// No queue: a thread for this job alone.
    Own,
    Engine,
    Preview,
    Clipboard,
    Saving,
    Export,
    /// Recovery files and settings, which must not wait behind a long save.
    Recovery,
}

pub(super) enum Workers {
    Threaded {
        wake: Waker,
        queues: HashMap<Queue, (Sender<Runnable>, JoinHandle<()>)>,
    },
    #[cfg(test)]
    Inline,
}

impl Workers {
    pub(super) fn threaded(wake: Waker) -> Workers {
        Workers::Threaded { wake, queues: HashMap::new() }
    }

    /// A job that panics or gets no thread is dropped, and its task reports that it had no answer.
    pub(super) fn run(&mut self, queue: Queue, job: Runnable) {
        match self {
            #[cfg(test)]
            Workers::Inline => job(),
            Workers::Threaded { wake, queues } => {
                let Some((sender, thread)) = queues.remove(&queue).or_else(|| start_thread(wake.clone())) else {
                    return;
                };
                sender.send(job).ok();
                if queue != Queue::Own {
                    queues.insert(queue, (sender, thread));
                }
            }
        }
    }

    /// Waits for the queues that write files. The others may be stuck on something outside, and hold nothing of value.
    pub(super) fn finish(self) {
        match self {
            #[cfg(test)]
            Workers::Inline => {}
            Workers::Threaded { mut queues, .. } => {
                for queue in [Queue::Recovery, Queue::Saving, Queue::Export] {
                    if let Some((sender, thread)) = queues.remove(&queue) {
                        drop(sender);
                        thread.join().ok();
                    }
                }
            }
        }
    }
}

/// The thread ends when its queue is dropped and empty.
fn start_thread(wake: Waker) -> Option<(Sender<Runnable>, JoinHandle<()>)> {
    let (queue, jobs) = channel::<Runnable>();
    let work = move || {
        for job in jobs {
            catch_unwind(AssertUnwindSafe(job)).ok();
            wake();
        }
    };
    Some((queue, thread::Builder::new().spawn(work).ok()?))
}
