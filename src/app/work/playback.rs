//! Moving through time: running, stepping, going back and jumping.
//!
//! Playback asks for one frame at a time, starting from the world on screen. An edit drops the request
//! in flight, and the next one starts from the edited world.

use std::time::Duration;

use super::advance::{self, Advance, Frame, Stepping};
use super::speed::Speed;
use super::{Document, Notice};
use crate::app::effects::{Effect, Effects, Task};
use crate::engine::{EngineKind, EngineSettings};
use crate::paint::{Recall, Scene};
use crate::text::grouped;
use crate::world::Generation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Stopped,
    /// Until the pattern ends or the user says so.
    Running,
    /// While the Step button is held down.
    Held,
    /// To a generation nearby, or wherever the graph is dragged.
    Seeking(Generation),
    Jumping(Generation),
    /// The Auto command.
    RunningToEnd,
}

#[derive(Default)]
pub(crate) struct Playback {
    mode: Mode,
    speed: Speed,
    /// The generation at which the pattern's comments ask a run to pause.
    pub(super) pause: Option<Generation>,
    /// What of the past the theme shows.
    pub(crate) recall: Recall,
    /// Whether the last run stopped by itself, because nothing more could happen.
    has_ended: bool,
    frame: Option<Task<Frame>>,
    asked: Duration,
    /// When the next frame of a run is due; `None` for at once.
    due: Option<Duration>,
}

/// A frame that takes longer is cut short, so that the picture moves even at a speed that the machine cannot reach.
const LONGEST_FRAME: Duration = Duration::from_millis(80);

impl Playback {
    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.frame = None;
        self.due = None;
        self.has_ended = false;
    }

    /// Gives a seek that is under way another target, and returns whether there is one.
    pub(super) fn redirect(&mut self, target: Generation) -> bool {
        let Mode::Seeking(old) = &mut self.mode else { return false };
        *old = target;
        true
    }

    pub(crate) fn is_active(&self) -> bool {
        self.mode != Mode::Stopped
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether Jump or Auto is at work. Any key or click ends those where they have got to.
    pub(crate) fn is_fast_forwarding(&self) -> bool {
        matches!(self.mode, Mode::Jumping(_) | Mode::RunningToEnd)
    }

    /// Whether Start has become Stop.
    pub(crate) fn is_going(&self) -> bool {
        self.mode == Mode::Running || self.is_fast_forwarding()
    }

    /// How far Jump or Auto has got.
    pub(crate) fn count(&self) -> Option<Generation> {
        self.frame.as_ref().filter(|_| self.is_fast_forwarding()).map(|frame| Generation(frame.progress().done()))
    }

    pub(crate) fn report(&self) -> Option<String> {
        let doing = if self.mode == Mode::RunningToEnd { "Auto" } else { "Jumping" };
        Some(format!("{doing}: generation {} (any key stops)", grouped(self.count()?.0)))
    }

    pub(crate) fn speed(&self) -> Speed {
        self.speed
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.due = self.due.min(Some(self.asked + speed.frame_time()));
    }

    /// Has the frame in flight end at the generation that it has reached.
    pub(crate) fn interrupt(&self) {
        if let Some(frame) = &self.frame {
            frame.progress().cancel();
        }
    }

    /// Forgets the frame in flight. A run asks for it again, from the world then on screen.
    pub(crate) fn drop_frame(&mut self) {
        self.frame = None;
    }

    pub(super) fn request_frame(
        &mut self,
        document: &Document,
        engine: EngineSettings,
        now: Duration,
        hold_run: bool,
        effects: &mut Effects,
    ) {
        let shown = document.world().generation;
        let is_paced = matches!(self.mode, Mode::Running | Mode::Held);
        if let Some(frame) = &self.frame {
            if is_paced && now - self.asked > LONGEST_FRAME && frame.progress().done() > shown.0 {
                self.interrupt();
            }
            return;
        }
        if !self.is_active() || hold_run || is_paced && self.due > Some(now) {
            return;
        }
        self.frame = if self.mode == Mode::RunningToEnd {
            let world = document.world().clone();
            Some(effects.compute(move |progress| advance::run_to_end(&world, engine, progress)))
        } else {
            self.next_advance(document, engine).map(|advance| effects.ask(|reply| Effect::Advance(advance, reply)))
        };
        let Some(frame) = &self.frame else { return self.set_mode(Mode::Stopped) };
        frame.progress().report(shown.0);
        // The next frame is due one frame time after the last was, which keeps the rate. It is never due in the past,
        // so that a delay is not followed by a burst of frames.
        self.asked = now;
        self.due = Some((self.due.unwrap_or(now) + self.speed.frame_time()).max(now));
    }

    fn next_advance(&self, document: &Document, engine: EngineSettings) -> Option<Advance> {
        let now = document.world().generation;
        let paced = now.after(self.speed.generations_a_frame()).unwrap_or(Generation::MAX.max(Generation(now.0 + 1)));
        let (to, stepping) = match self.mode {
            Mode::Stopped | Mode::RunningToEnd => return None,
            Mode::Running => (
                self.pause.filter(|&pause| pause > now).map_or(paced, |pause| pause.min(paced)),
                Stepping::UntilConstant,
            ),
            Mode::Held => (paced, Stepping::Skip),
            Mode::Seeking(target) | Mode::Jumping(target) if target < now => {
                return replay(document, target, self.recall, engine);
            }
            Mode::Seeking(target) | Mode::Jumping(target) => (target, Stepping::WithAges),
        };
        let rate = match stepping {
            Stepping::WithAges => to.since(now).saturating_mul(Speed::default().generations_a_second()),
            _ => self.speed.generations_a_second(),
        };
        let engine = engine_for(document, engine, rate);
        Some(Advance { from: document.scene().clone().recalling(self.recall), to, stepping, engine })
    }

    /// Shows the frame if it has come, and returns what there is to tell of it.
    pub(super) fn receive_frame(&mut self, document: &mut Document) -> Option<Vec<Notice>> {
        let was_interrupted = self.frame.as_ref()?.progress().is_cancelled();
        let mut notices = Vec::new();
        let ending = Task::finish(&mut self.frame)?.and_then(|frame| show_frame(frame, document, &mut notices));
        let now = document.world().generation;
        let has_ended = ending != Ok(None);
        match (ending, self.mode) {
            (Err(error), _) => notices.push(Notice::Error(format!("Stopped: {error}"))),
            (Ok(Some(verdict)), _) => notices.push(Notice::News(verdict)),
            (Ok(None), mode) if mode == Mode::RunningToEnd || was_interrupted && self.is_fast_forwarding() => {
                notices.push(Notice::Confirmation(format!("Stopped at generation {}", grouped(now.0))));
            }
            (Ok(None), Mode::Running) if self.pause == Some(now) => {
                notices.push(Notice::Confirmation(format!("Paused at generation {}; Start goes on", grouped(now.0))));
            }
            (Ok(None), Mode::Seeking(target) | Mode::Jumping(target)) if target == now => {}
            (Ok(None), _) => return Some(notices),
        }
        self.set_mode(Mode::Stopped);
        self.has_ended = has_ended;
        document.end_change();
        Some(notices)
    }
}

/// The byte grid runs what was drawn by hand, for as long as it keeps up with this many generations a second.
/// Then the automatic choice takes over, which gives the same cells.
fn engine_for(document: &Document, settings: EngineSettings, rate: u64) -> EngineSettings {
    /// The byte grid steps and reads back this many cells a second on a slow computer.
    const CELLS_A_SECOND: u128 = 50_000_000;
    let world = document.world();
    // A pattern on the plane may grow by a cell on each side in every generation.
    let reach = world.pattern.bounds().map(|bounds| bounds.grown(rate.min(1 << 20) as i64 / 60));
    let grid = if world.board.is_finite() { Some(world.board.area()) } else { reach };
    let keeps_up = grid.is_none_or(|grid| grid.area().saturating_mul(rate.into()) <= CELLS_A_SECOND);
    let is_free = settings.engine == EngineKind::Adaptive;
    if is_free && document.is_hand_made() && keeps_up {
        EngineSettings { engine: EngineKind::Bytes, ..settings }
    } else {
        settings
    }
}

/// The advance to a generation of the past, unless that lies before the last edit.
pub(super) fn replay(document: &Document, to: Generation, recall: Recall, engine: EngineSettings) -> Option<Advance> {
    let depth = recall.lead_in(document.world(), to);
    let checkpoint = document.timeline().before(Generation(to.0.saturating_sub(depth as u64)));
    let from = Scene::new(checkpoint.clone()).recalling(recall);
    (checkpoint.generation <= to).then_some(Advance { from, to, stepping: Stepping::Replay, engine })
}

/// Returns why the run can go no further, if it cannot.
fn show_frame(frame: Frame, document: &mut Document, notices: &mut Vec<Notice>) -> Result<Option<String>, String> {
    let Frame { scene, checkpoints, edge_hit, ending } = frame;
    if scene.world.generation != document.world().generation {
        document.run_to(scene, &checkpoints);
    }
    if let Some(Generation(hit)) = edge_hit.filter(|&hit| document.record_edge_hit(hit)) {
        notices.push(Notice::Aside(format!("Hit the dead edge at generation {}, changing its fate", grouped(hit))));
    }
    ending.map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::oracle::picture;
    use crate::world::{Cell, Info, Pattern, World};

    #[test]
    fn the_byte_grid_runs_a_drawing_until_it_is_too_large_or_too_fast() {
        let engine = |cells: &Pattern, rate: u64| {
            let mut document = Document::new(World::default(), Info::default());
            document.set_pattern(cells.clone());
            engine_for(&document, EngineSettings::default(), rate).engine
        };
        let glider = picture(".O. ..O OOO");
        let far_apart = glider.union(&glider.moved(Cell::new(5000, 5000)).unwrap());
        assert_eq!(engine(&glider, 60), EngineKind::Bytes);
        assert_eq!(engine(&glider, 1 << 20), EngineKind::Adaptive);
        assert_eq!(engine(&far_apart, 15), EngineKind::Adaptive);
    }
}
