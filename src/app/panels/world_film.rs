//! The short film that a preview of the Worlds panel plays.

use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::paint::{Canvas, Colour, Look, Scene, Size, Theme, Viewport, Zoom, draw_scene};
use crate::progress::Progress;
use crate::world::{Generation, Rect, World};

pub(super) const FRAMES: usize = 32;
/// Only this much of the middle of a large pattern is run, so that a preview is ready within a stroke.
const MOST_SIDE: i64 = 256;

/// Pictures of the world from its start, which keep one frame so that its growth shows.
pub(super) fn film(
    start: &World,
    theme: Theme,
    generations_a_frame: u64,
    size: Size,
    progress: &Progress,
) -> Result<Vec<Canvas>, EngineError> {
    let middle = start.pattern.bounds().map(Rect::centre).unwrap_or_default();
    let part = start.pattern.inside(Rect::centred(MOST_SIDE, MOST_SIDE).moved(middle));
    let drawn = part.bounds().unwrap_or(Rect::centred(2, 2));
    let mut scene = Scene::new(start.with_pattern(part)).recalling(theme.recall());
    let mut simulation =
        Simulation::new(EngineSettings { threads: Some(std::num::NonZero::<usize>::MIN), ..Default::default() });
    simulation.load(&scene.world)?;
    let mut scenes = vec![scene.clone()];
    let mut reached = drawn;
    while scenes.len() < FRAMES && !progress.is_cancelled() && !has_outgrown(reached, drawn, size) {
        let next = Generation(scene.world.generation.0 + generations_a_frame);
        simulation.advance_showing(next, generations_a_frame as usize, progress, |world| scene.show(world))?;
        reached = scene.world.pattern.bounds().map_or(reached, |bounds| reached.union(bounds));
        scenes.push(scene.clone());
    }
    // What has grown is cut off rather than shown at less than a pixel a cell, where it would be a blur.
    let farthest = Zoom::magnified(1).fitting(drawn, size);
    let zoom = Zoom::magnified(4).fitting(reached, size);
    let viewport = Viewport::new(size.area(), if zoom.is_farther_than(farthest) { farthest } else { zoom }, reached);
    let draw = |scene: &Scene| {
        let mut canvas = Canvas::new(size, Colour::Black);
        draw_scene(&mut canvas, &viewport, scene, Look { theme, ..Look::default() });
        canvas
    };
    Ok(scenes.iter().map(draw).collect())
}

/// Whether the cells fill the picture's height, and have grown well beyond the drawing.
fn has_outgrown(reached: Rect, drawn: Rect, size: Size) -> bool {
    reached.height > i64::from(size.height).max(drawn.height + 24)
}
