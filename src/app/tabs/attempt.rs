//! One try at a step's goal: judged in the background, and told once the user has seen it happen.

use crate::app::effects::{Effects, Task};
use crate::app::work::Work;
use crate::format::course::CourseStep;
use crate::lab::{self, Judgement};
use crate::world::World;

pub(crate) struct Attempt {
    pub(crate) drawing: World,
    task: Option<Task<Judgement>>,
    judgement: Option<Result<Judgement, String>>,
    is_told: bool,
}

impl Attempt {
    pub(crate) fn new(step: &CourseStep, work: &Work, effects: &mut Effects) -> Attempt {
        let drawing = work.document.timeline().origin().clone();
        let step = step.clone();
        let judged = drawing.clone();
        let engine = work.engine;
        let task = Some(effects.compute(move |progress| lab::judge(&step, &judged, engine, progress)));
        Attempt { drawing, task, judgement: None, is_told: false }
    }

    /// The judgement, once it may be told.
    pub(crate) fn verdict(&self) -> Option<&Result<Judgement, String>> {
        self.judgement.as_ref().filter(|_| self.is_told)
    }

    pub(crate) fn is_met(&self) -> bool {
        matches!(self.verdict(), Some(Ok(Judgement { is_met: true, .. })))
    }

    /// Returns whether the verdict has just become due: the run has shown it, has gone on for `patience`, or is over.
    pub(crate) fn update(&mut self, generation: u64, patience: u64, is_over: bool) -> bool {
        self.judgement = self.judgement.take().or_else(|| Task::finish(&mut self.task));
        let is_due = self.judgement.as_ref().is_some_and(|judgement| {
            is_over || judgement.as_ref().map_or(true, |judgement| generation >= judgement.shows_by.min(patience))
        });
        is_due && !std::mem::replace(&mut self.is_told, true)
    }
}
