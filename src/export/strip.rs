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
/// The words under the panels may be magnified once for each this many pixels of the picture's width.
const WIDTH_FOR_WORDS: i32 = 400;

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
        scenes: &[Scene],
        cells: Rect,
        room: Option<Size>,
    ) -> Result<Strip, ExportError> {
        let count = scenes.len() as i32;
        let aim = room.unwrap_or(if request.kind == PictureKind::Worksheet { PAGE } else { SLIDE });
        let rows = |columns: i32| (count + columns - 1) / columns;
        let share = |columns: i32, text_scale: i32| {
            let height = (aim.height - GAP) / rows(columns) - GAP - GLYPH.height * text_scale;
            Size::new(((aim.width - GAP) / columns - GAP).max(1), height.max(1))
        };
        let zoom_in = |share: Size| Zoom::largest_for(cells, share, largest_cell(room));
        let merit = |&columns: &i32| (zoom_in(share(columns, 2)).measure(cells).0, count % columns == 0);
        let columns = (1..=count).max_by_key(merit).unwrap_or(1);
        let words_width = scenes.last().map_or(0, |last| text_width(&heading(last.world.generation)));
        let largest_text = if request.style.cell.is_some() { 2 } else { (aim.width / WIDTH_FOR_WORDS).max(2) };
        let has_height = |&scale: &i32| scale <= 2 || share(columns, scale).height >= 4 * GLYPH.height * scale;
        let widest_text = (share(columns, 2).width / words_width.max(1)).min(largest_text);
        let text_scale = (1..=widest_text).rfind(has_height).unwrap_or(1);
        let zoom = request.style.cell.map_or(zoom_in(share(columns, text_scale)), |cell| Zoom::magnified(cell as i32));
        let (width, height) = zoom.measure(cells);
        let panel = check_size(width.max((words_width * text_scale).into()), height)?;
        let whole = |count: i32, side: i32| i128::from(count) * i128::from(side + GAP) + i128::from(GAP);
        let size =
            check_size(whole(columns, panel.width), whole(rows(columns), panel.height + GLYPH.height * text_scale))?;
        if room.is_some_and(|room| size.within(room) != size) {
            return Err(ExportError::TooSmall);
        }
        Ok(Strip { size, zoom, scenes: scenes.to_vec(), cells, columns, panel, text_scale })
    }

    /// Draws the strip in the middle of the area, and lets `label` write on each panel.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Area,
        request: &Request,
        label: impl Fn(&mut Canvas, &Viewport, Generation),
    ) {
        let look = request.style.look;
        let words_height = GLYPH.height * self.text_scale;
        let paper = look.theme.palette().paper;
        let ink = if paper == Colour::Black { Colour::White } else { Colour::Black };
        let whole = area.centred(self.size);
        let (width, height) = self.zoom.measure(self.cells);
        canvas.fill(area, paper);
        for (scene, index) in self.scenes.iter().zip(0..) {
            let x = whole.x + GAP + index % self.columns * (self.panel.width + GAP);
            let y = whole.y + GAP + index / self.columns * (self.panel.height + words_height + GAP);
            let panel = Area::new(x, y, self.panel.width, self.panel.height);
            let board = panel.centred(Size::new(width as i32, height as i32));
            let is_blank = request.kind == PictureKind::Worksheet && index > 0;
            let blank = is_blank.then(|| Scene::new(scene.world.with_pattern(Pattern::default())));
            let viewport = Viewport::cornered(board, self.zoom, self.cells.corner());
            draw_scene(canvas, &viewport, blank.as_ref().unwrap_or(scene), look);
            if request.kind == PictureKind::Worksheet && self.zoom.has_room_for_grid() {
                draw_dark_grid(canvas, board, self.zoom.pixels());
            }
            label(canvas, &viewport, scene.world.generation);
            canvas.outline(board.inset(-1), ink);
            let below = Area { y: board.bottom() + 4, height: words_height, ..panel };
            canvas.large_centred_text(below, &heading(scene.world.generation), self.text_scale, ink);
        }
    }
}

/// The screen's dotted grid would vanish in a photocopier.
fn draw_dark_grid(canvas: &mut Canvas, board: Area, cell: i32) {
    for x in (board.x + cell - 1..board.right()).step_by(cell as usize) {
        canvas.fill(Area { x, width: 1, ..board }, Colour::DarkGrey);
    }
    for y in (board.y + cell - 1..board.bottom()).step_by(cell as usize) {
        canvas.fill(Area { y, height: 1, ..board }, Colour::DarkGrey);
    }
}

/// The cells of a strip may grow with an exact size, so that they fill a large one too.
fn largest_cell(room: Option<Size>) -> i32 {
    LARGEST_CELL * room.map_or(1, |room| (room.width / SLIDE.width).max(1))
}

pub(super) fn heading(generation: Generation) -> String {
    format!("Generation {}", grouped(generation.0))
}
