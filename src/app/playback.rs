//! Moving through time: running, stepping, going back and leaping.
//!
//! The app asks for one frame at a time, starting from the world on screen. An edit drops the request
//! in flight, and the next one starts from the edited world.

use std::time::Duration;

use super::advance::{self, Gait};
use super::document::Document;
use super::speed::Speed;
use super::{Advance, App, Effect, Frame, Task};
use crate::engine::{EngineError, EngineKind};
use crate::paint::Scene;
use crate::text::grouped;
use crate::world::Generation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Stopped,
    /// Until the pattern ends or the user says so.
    Running,
    /// While the Step button is held down.
    Held,
    /// To a generation nearby, or wherever the graph is dragged.
    Seeking(Generation),
    /// Any key or click ends these two where they have got to.
    Jumping(Generation),
    Auto,
}

#[derive(Default)]
pub(super) struct Playback {
    pub(super) mode: Mode,
    pub(super) speed: Speed,
    /// The engine that made the last frame.
    pub(super) engine: Option<EngineKind>,
    frame: Option<Task<Frame>>,
    asked: Duration,
    due: Duration,
}

/// A stride that takes longer is cut short, so that the picture moves even at a speed that the machine cannot reach.
const LONGEST_FRAME: Duration = Duration::from_millis(80);

impl Playback {
    pub(super) fn is_active(&self) -> bool {
        self.mode != Mode::Stopped
    }

    pub(super) fn is_leaping(&self) -> bool {
        matches!(self.mode, Mode::Jumping(_) | Mode::Auto)
    }

    /// Whether Start has become Stop.
    pub(super) fn is_going(&self) -> bool {
        self.mode == Mode::Running || self.is_leaping()
    }

    /// How far a leap has got.
    pub(super) fn count(&self) -> Option<Generation> {
        self.frame.as_ref().filter(|_| self.is_leaping()).map(|frame| Generation(frame.progress().done()))
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.due = self.due.min(self.asked + speed.frame_time());
    }

    /// Has a leap end at the generation that it has reached.
    pub(super) fn interrupt(&self) {
        if let Some(frame) = &self.frame {
            frame.progress().cancel();
        }
    }
}

impl App {
    pub(super) fn go(&mut self) {
        if self.world().pattern.is_empty() {
            return self.say("Draw some cells first, or pick a pattern from File, Library");
        }
        self.start(Mode::Running);
    }

    pub(super) fn start(&mut self, mode: Mode) {
        self.stop();
        (self.playback.mode, self.playback.due) = (mode, self.now);
        self.message = None;
    }

    /// Keeps the world that is on screen.
    pub(super) fn stop(&mut self) {
        self.playback.mode = Mode::Stopped;
        self.drop_frame();
        self.document.end_change();
    }

    /// The generation on screen, or the one that is on its way there.
    pub(super) fn destination(&self) -> Generation {
        if let Mode::Seeking(target) = self.playback.mode { target } else { self.world().generation }
    }

    /// Goes there without disturbing a seek that is under way.
    pub(super) fn seek(&mut self, target: Generation) {
        match self.playback.mode {
            Mode::Seeking(_) => self.playback.mode = Mode::Seeking(target),
            _ => self.start(Mode::Seeking(target)),
        }
    }

    /// Makes an undoable change to the world on screen. A run goes on from the result.
    pub(super) fn edit(&mut self, change: &'static str, apply: impl FnOnce(&mut Document)) {
        if self.playback.is_leaping() {
            self.stop();
        }
        self.drop_frame();
        self.keep_work_safe();
        self.document.change(change, apply);
    }

    /// Forgets the frame in flight. A run asks for it again, from the world then on screen.
    pub(super) fn drop_frame(&mut self) {
        self.playback.frame = None;
    }

    pub(super) fn request_frame(&mut self) {
        let (now, playback) = (self.world().generation, &self.playback);
        if let Some(frame) = &playback.frame {
            let overdue = self.now - playback.asked > LONGEST_FRAME && frame.progress().done() > now.0;
            if overdue && matches!(playback.mode, Mode::Running | Mode::Held) {
                playback.interrupt();
            }
            return;
        }
        if self.is_editing_by_hand() || self.dialogs.hold_the_run() {
            return;
        }
        match playback.mode {
            Mode::Stopped => {}
            Mode::Running | Mode::Held if self.now < playback.due => {}
            Mode::Running => self.request_stride(Gait::Watch),
            Mode::Held => self.request_stride(Gait::Skip),
            Mode::Seeking(target) | Mode::Jumping(target) if target < now => self.request_replay(target),
            Mode::Seeking(target) => self.request(self.document.state.scene.clone(), target, Gait::Step),
            Mode::Jumping(target) => self.request(self.document.state.scene.clone(), target, Gait::Skip),
            Mode::Auto => self.request_auto(),
        }
    }

    fn request_stride(&mut self, gait: Gait) {
        let (speed, now) = (self.playback.speed, self.world().generation);
        // Counting from the last due time keeps the rate true; the bound keeps a delay from being made up in a rush.
        self.playback.due = (self.playback.due + speed.frame_time()).max(self.now);
        let target = now.after(speed.generations_a_frame()).unwrap_or(Generation::MAX.max(Generation(now.0 + 1)));
        self.request(self.document.state.scene.clone(), target, gait);
    }

    fn request_replay(&mut self, target: Generation) {
        let timeline = &self.document.state.timeline;
        let checkpoint = timeline.before(Generation(target.0.saturating_sub(Scene::DEPTH as u64))).clone();
        if target < checkpoint.generation {
            return self.stop();
        }
        self.request(Scene::new(checkpoint), target, Gait::Replay);
    }

    fn request(&mut self, from: Scene, to: Generation, gait: Gait) {
        let advance = Advance { from, to, gait, engine: self.engine };
        let frame = self.effects.ask(|reply| Effect::Advance(advance, reply));
        self.await_frame(frame);
    }

    fn request_auto(&mut self) {
        let (world, engine) = (self.world().clone(), self.engine);
        let frame = self.effects.compute(move |progress| advance::auto(&world, engine, progress));
        self.await_frame(frame);
    }

    fn await_frame(&mut self, frame: Task<Frame>) {
        frame.progress().report(self.world().generation.0);
        (self.playback.frame, self.playback.asked) = (Some(frame), self.now);
    }

    pub(super) fn receive_frame(&mut self) {
        let interrupted = self.playback.frame.as_ref().is_some_and(|frame| frame.progress().is_cancelled());
        let Some(outcome) = Task::finish(&mut self.playback.frame) else { return };
        self.redraw();
        let ending = outcome.and_then(|frame| self.show_frame(frame).transpose().map_err(|error| error.to_string()));
        let now = self.world().generation;
        match (ending, self.playback.mode) {
            (Err(error), _) => self.complain(&format!("Stopped: {error}")),
            (Ok(Some(verdict)), _) => self.announce(verdict),
            (Ok(None), mode @ (Mode::Jumping(_) | Mode::Auto)) if interrupted || mode == Mode::Auto => {
                self.say(format!("Stopped at generation {}", grouped(now.0)))
            }
            (Ok(None), Mode::Seeking(target) | Mode::Jumping(target)) if target == now => {}
            (Ok(None), _) => return,
        }
        self.stop();
    }

    /// Whatever leaves generation 0 keeps it for Recall Pattern.
    pub(super) fn keep_generation_zero(&mut self) {
        if self.world().generation == Generation::ZERO && !self.world().pattern.is_empty() {
            self.kept = Some(self.document.state.slimmed());
        }
    }

    /// Returns its ending.
    fn show_frame(&mut self, frame: Frame) -> Option<Result<String, EngineError>> {
        let Frame { scene, checkpoints, engine, edge_hit, ending } = frame;
        self.playback.engine = engine.or(self.playback.engine);
        if scene.world.generation != self.world().generation {
            self.keep_generation_zero();
            self.document.go_on_with("Run", |document| {
                checkpoints.iter().for_each(|world| document.state.timeline.record(world));
                document.set_scene(scene);
            });
            self.keep_up_with_the_pattern();
        }
        if let (None, Some(generation)) = (self.document.state.timeline.edge_hit, edge_hit) {
            self.document.state.timeline.edge_hit = edge_hit;
            if !self.dialogs.is_open() {
                self.announce(format!("Hit the dead edge at generation {}, changing its fate", grouped(generation.0)));
            }
        }
        ending
    }
}
