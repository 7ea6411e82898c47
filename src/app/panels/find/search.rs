//! One question of the Find panel on its way to an answer.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::effects::Task;
use crate::lab::{self, Answer, Question, Verdict};

pub(super) struct Search {
    pub(super) question: Question,
    task: Task<Answer>,
    started: Duration,
    /// How long it may take. The search itself only counts its work, so the clock is watched here.
    allowed: Duration,
    is_out_of_time: bool,
    /// What the search last said that it is trying.
    pub(super) activity: String,
}

/// How a search ended.
pub(super) struct Outcome {
    pub(super) verdict: Option<Verdict>,
    pub(super) words: String,
    pub(super) took: Duration,
}

impl Search {
    pub(super) const USUAL_TIME: Duration = Duration::from_secs(60);

    pub(super) fn start(question: Question, allowed: Duration, context: &mut Context<'_>) -> Search {
        let asked = question.clone();
        let task = context.effects.compute(move |progress| lab::find(&asked, progress));
        Search { question, task, started: context.now, allowed, is_out_of_time: false, activity: String::new() }
    }

    /// Has the search end with what it has so far.
    pub(super) fn stop(&self) {
        self.task.progress().cancel();
    }

    /// Returns whether there is another line on what it is trying.
    pub(super) fn watch(&mut self, now: Duration) -> bool {
        if now - self.started >= self.allowed && !self.task.progress().is_cancelled() {
            self.is_out_of_time = true;
            self.stop();
        }
        let activity = self.task.progress().activity();
        std::mem::replace(&mut self.activity, activity) != self.activity
    }

    pub(super) fn outcome(&self, now: Duration) -> Option<Outcome> {
        let took = now - self.started;
        Some(match self.task.outcome()? {
            Ok(Answer { verdict: Verdict::Stopped, .. }) if self.is_out_of_time => {
                let words = "I ran out of time. There may still be one: Find looks for longer next time.".into();
                Outcome { verdict: Some(Verdict::Stopped), words, took }
            }
            Ok(answer) => Outcome { words: answer.to_string(), verdict: Some(answer.verdict), took },
            Err(reason) => Outcome { verdict: None, words: reason, took },
        })
    }
}
