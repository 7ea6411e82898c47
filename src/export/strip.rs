//! Several generations side by side, each with its number: a filmstrip, or a worksheet with the later ones blank.

use super::limits::{LARGEST_CELL, check_size};
use super::{ExportError, PictureKind, Request};
use crate::paint::{Area, Canvas, Colour, GLYPH, Scene, Size, Viewport, Zoom, draw_scene, text_width};
use crate::text::grouped;
use crate::world::{Generation, Pattern, Rect};

/// With no size given, a strip fits a slide and a worksheet an upright page.
const SLIDE: Size = Size::new(1600, 900);
const PAGE: Size = Size::new(1200, 1650);
const GAP: i32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub(super) size: Size,
    pub(super) zoom: Zoom,
    scenes: Vec<Scene>,
    pub(super) cells: Rect,
    columns: i32,
    /// The room for one generation's cells.
    panel: Size,
    text_scale: i32,
}

impl Strip {
    /// Picks the number of columns that shows the cells largest. `room` is an exact size, if one was asked for.
    pub(super) fn new(
        request: &Request,
        scenes: Vec<Scene>,
        cells: Rect,
        room: Option<Size>,
    ) -> Result<Strip, ExportError> {
        let (count, aim) =
            (scenes.len() as i32, room.unwrap_or(if request.kind == PictureKind::Worksheet { PAGE } else { SLIDE }));
        let rows = |columns: i32| (count + columns - 1) / columns;
        let share = |columns: i32, text_scale: i32| {
            let height = (aim.height - GAP) / rows(columns) - GAP - GLYPH.height * text_scale;
            Size::new(((aim.width - GAP) / columns - GAP).max(1), height.max(1))
        };
        let zoom_in = |share: Size| Zoom::largest_for(cells, share, LARGEST_CELL);
        let merit = |&columns: &i32| (zoom_in(share(columns, 2)).measure(cells).0, count % columns == 0);
        let columns = (1..=count).max_by_key(merit).unwrap_or(1);
        let label_width = scenes.last().map_or(0, |last| text_width(&label(last.world.generation)));
        let text_scale = (share(columns, 2).width / label_width.max(1)).clamp(1, 2);
        let zoom = request.style.cell.map_or(zoom_in(share(columns, text_scale)), |cell| Zoom::magnified(cell as i32));
        let (width, height) = zoom.measure(cells);
        let panel = check_size(width.max((label_width * text_scale).into()), height)?;
        let whole = |count: i32, side: i32| i128::from(count) * i128::from(side + GAP) + i128::from(GAP);
        let size =
            check_size(whole(columns, panel.width), whole(rows(columns), panel.height + GLYPH.height * text_scale))?;
        if room.is_some_and(|room| size.within(room) != size) {
            return Err(ExportError::TooSmall);
        }
        Ok(Strip { size, zoom, scenes, cells, columns, panel, text_scale })
    }

    /// Draws the strip in the middle of the area.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Area, request: &Request) {
        let (look, label_height) = (request.style.look, GLYPH.height * self.text_scale);
        let paper = look.theme.palette().paper;
        let ink = if paper == Colour::Black { Colour::White } else { Colour::Black };
        let (whole, (width, height)) = (area.centred(self.size), self.zoom.measure(self.cells));
        canvas.fill(area, paper);
        for (scene, index) in self.scenes.iter().zip(0..) {
            let x = whole.x + GAP + index % self.columns * (self.panel.width + GAP);
            let y = whole.y + GAP + index / self.columns * (self.panel.height + label_height + GAP);
            let board =
                Area::new(x, y, self.panel.width, self.panel.height).centred(Size::new(width as i32, height as i32));
            let blank = (request.kind == PictureKind::Worksheet && index > 0)
                .then(|| Scene::new(scene.world.with_pattern(Pattern::default())));
            let viewport = Viewport::cornered(board, self.zoom, self.cells.corner());
            canvas.within(board, |canvas| draw_scene(canvas, &viewport, blank.as_ref().unwrap_or(scene), look));
            canvas.outline(board.inset(-1), ink);
            let mut words = Canvas::new(Size::new(self.panel.width / self.text_scale, GLYPH.height), paper);
            words.centred_text(words.size().area(), &label(scene.world.generation), ink);
            canvas.paste(Area::new(x, board.bottom() + 4, words.size().width * self.text_scale, label_height), &words);
        }
    }
}

fn label(generation: Generation) -> String {
    format!("Generation {}", grouped(generation.0))
}
