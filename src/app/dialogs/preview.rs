//! A small running picture of a world, for a dialog.

use std::time::Duration;

use super::parts::draw_preview;
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::engine::{EngineSettings, Simulation};
use crate::paint::{Area, Canvas, Look, Scene};
use crate::progress::Progress;
use crate::world::{Generation, Rect, World};

/// A pattern that runs, and starts again after a while.
pub(super) struct Preview {
    pub(super) start: World,
    scene: Scene,
    /// The cells on show. The frame grows with the pattern, a little, and follows a spaceship.
    frame: Option<Rect>,
    due: Duration,
    next: Option<Task<Scene>>,
}

const FRAME_TIME: Duration = Duration::from_millis(80);
/// The first generation stays long enough to be seen.
const PAUSE: Duration = Duration::from_millis(600);
const PREVIEW_LENGTH: Generation = Generation(240);

impl Preview {
    pub(super) fn new(start: World, now: Duration) -> Preview {
        let frame = start.pattern.bounds().map(|bounds| bounds.grown(2));
        Preview { scene: Scene::new(start.clone()), start, frame, due: now + PAUSE, next: None }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Area, look: Look) {
        draw_preview(canvas, area, &self.scene, self.frame, look);
    }

    /// Returns whether the picture changed.
    pub(super) fn update(&mut self, context: &mut Context<'_>) -> bool {
        if self.next.is_none() && context.now >= self.due {
            let mut scene = self.scene.clone();
            let step = move |progress: &Progress| {
                let mut simulation = Simulation::new(EngineSettings::default());
                simulation.load(&scene.world)?;
                let next = Generation(scene.world.generation.0 + 1);
                simulation.advance_showing(next, 0, progress, |world| scene.show(world)).map(|()| scene)
            };
            self.next = Some(context.effects.compute(step));
            self.due = context.now + FRAME_TIME;
        }
        let Some(Ok(scene)) = Task::finish(&mut self.next) else { return false };
        self.scene = scene;
        match self.scene.world.pattern.bounds() {
            Some(bounds) if self.scene.world.generation < PREVIEW_LENGTH => self.keep_in_view(bounds),
            _ => *self = Preview::new(self.start.clone(), context.now),
        }
        true
    }

    fn keep_in_view(&mut self, bounds: Rect) {
        let Some((frame, first)) = self.frame.zip(self.start.pattern.bounds()) else { return };
        let allowed = first.grown(first.width.max(first.height) / 4 + 12);
        let flown = bounds.width <= allowed.width && bounds.height <= allowed.height && !allowed.encloses(bounds);
        self.frame = Some(match bounds.intersection(allowed) {
            Some(near) if !flown => frame.union(near),
            _ if frame.encloses(bounds) => frame,
            _ => frame.moved(bounds.centre() - frame.centre()),
        });
    }
}
