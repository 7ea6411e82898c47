//! The board with all that lies on it, and its scroll bars.

use crate::app::App;
use crate::app::gesture::Kind;
use crate::app::ghost::Ghost;
use crate::paint::{Canvas, Look, draw_overlay, draw_scene, draw_silhouette};
use crate::ui::Direction;

impl App {
    pub(super) fn draw_board(&self, canvas: &mut Canvas) {
        canvas.within(self.viewport.area, |canvas| match &self.ghost {
            Some(ghost) => self.draw_with_ghost(canvas, ghost),
            None => {
                draw_scene(canvas, &self.viewport, &self.document.state.scene, self.look());

                if let Some(cells) = self.document.state.selection {
                    canvas.reverse(self.viewport.area_of(cells));
                }
            }
        });
        let scrolling = self
            .gesture
            .as_ref()
            .and_then(|gesture| if let Kind::Scroll(scrolling) = gesture.kind { Some(scrolling) } else { None });
        for direction in [Direction::Horizontal, Direction::Vertical] {
            let held = scrolling.filter(|scrolling| scrolling.direction == direction);
            let range = held.map_or_else(|| self.scroll_range(), |held| held.range);
            self.scroll_bar(direction, range).draw(canvas, held.map(|held| held.grip));
        }
    }

    fn draw_with_ghost(&self, canvas: &mut Canvas, ghost: &Ghost) {
        let (mut scene, palette) = (self.document.state.scene.clone(), self.settings.theme.palette());
        scene.edit(ghost.ground(&scene.world).pattern);
        draw_scene(canvas, &self.viewport, &scene, Look { why: false, ..self.look() });
        if let Some(forecast) = ghost.forecast.as_ref().and_then(|forecast| forecast.pattern.as_ref()) {
            draw_overlay(canvas, &self.viewport, forecast, palette.forecast);
        }
        draw_silhouette(canvas, &self.viewport.moved(-ghost.offset), &ghost.pattern, palette.ghost);
        self.viewport
            .area_of(ghost.area())
            .inset(-2)
            .sides()
            .into_iter()
            .for_each(|side| canvas.dither(side, palette.ghost));
    }
}
