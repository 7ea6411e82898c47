//! How large a picture is, and where its cells and its caption go.

use super::limits::{LARGEST_CELL, check_size};
use super::strip::Strip;
use super::{ExportError, Extent, PictureKind, Request, Style};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Scene, Size, Viewport, Zoom, elided, text_width};
use crate::text::grouped;
use crate::world::{Generation, Rect};

/// With no cell size given, a picture is about this large: a good size to post.
const STILL: Size = Size::new(1000, 750);
const MOVING: Size = Size::new(640, 480);
/// A picture that chose its own size stays between these.
const SMALLEST: Size = Size::new(64, 64);
const LARGEST: Size = Size::new(2048, 2048);

#[derive(Clone, Debug)]
pub(super) struct Composition {
    pub(super) size: Size,
    /// All above the caption.
    pub(super) viewport: Viewport,
    pub(super) strip: Option<Strip>,
}

impl Composition {
    /// The composition that shows these cells, with room for the caption of generation `last`. Only a strip has `stills`.
    pub(super) fn new(
        request: &Request,
        cells: Rect,
        last: Generation,
        stills: Vec<Scene>,
    ) -> Result<Composition, ExportError> {
        let cells = with_margin(request, cells);
        let caption_height =
            |width: i32| if request.style.caption { CAPTION_HEIGHT * caption_scale(request, width, last) } else { 0 };
        let room = request.style.size.map(|size| check_size(size.width.into(), size.height.into())).transpose()?;
        let room = room.map(|size| Size::new(size.width, size.height - caption_height(size.width)));
        if room
            .is_some_and(|room| room.height < 1 || request.style.caption && room.width < caption_width(request, last))
        {
            return Err(ExportError::TooSmall);
        }
        let strip = request.kind.is_strip().then(|| Strip::new(request, stills, cells, room)).transpose()?;
        let zoom = match (&strip, request.style.cell, room) {
            (Some(strip), ..) => strip.zoom,
            (None, Some(cell), _) => Zoom::magnified(cell as i32),
            (None, None, Some(room)) => Zoom::largest_for(cells, room, Style::MAX_CELL as i32),
            (None, None, None) => good_zoom(request, cells),
        };
        let (width, height) = zoom.measure(cells);
        let tight = strip.as_ref().map_or_else(|| check_size(width, height), |strip| Ok(strip.size))?;
        let board = room.unwrap_or_else(|| padded(request, tight, last)).area();
        let mut viewport = Viewport::cornered(board, zoom, cells.corner());
        viewport.pan(board.corner() - board.centred(tight).corner());
        Ok(Composition { size: Size::new(board.width, board.height + caption_height(board.width)), viewport, strip })
    }

    /// Fills the room under the cells, if the composition left any.
    pub(super) fn draw_caption(&self, canvas: &mut Canvas, request: &Request, generation: Generation) {
        let top = self.viewport.area.bottom();
        let scale = (self.size.height - top) / CAPTION_HEIGHT;
        if scale > 0 {
            let (name, facts) = caption(request, generation);
            let width = (self.size.width + scale - 1) / scale;
            let is_for_print = request.kind == PictureKind::Worksheet;
            let [paper, bright, plain] = if is_for_print {
                [Colour::White, Colour::Black, Colour::Black]
            } else {
                [Colour::Blue, Colour::Yellow, Colour::White]
            };
            let mut band = Canvas::new(Size::new(width, CAPTION_HEIGHT), paper);
            band.text(Point::new(GLYPH.width, 2), &name, bright);
            band.text(Point::new(width - GLYPH.width - text_width(&facts), 2), &facts, plain);
            canvas.paste(Area::new(0, top, width * scale, CAPTION_HEIGHT * scale), &band);
        }
    }
}

fn with_margin(request: &Request, cells: Rect) -> Rect {
    match (request.style.margin, request.extent) {
        (Some(margin), _) => cells.grown(margin.into()),
        (None, Extent::Selection(area) | Extent::View(area, _)) if area == cells => cells,
        (None, _) => {
            let (roomy, board) =
                (cells.grown((cells.width.max(cells.height) / 32).max(2)), request.scene.world.board.area().grown(2));
            // Where most of a board shows, all of it does, so that its edge goes all the way round.
            if 2 * roomy.area() > board.area() { board } else { roomy.intersection(board).unwrap_or(roomy) }
        }
    }
}

fn good_zoom(request: &Request, cells: Rect) -> Zoom {
    if let Extent::View(_, Some(zoom)) = request.extent {
        return zoom;
    }
    let aim = if request.kind == PictureKind::Png { STILL } else { MOVING };
    let pixels = (i64::from(aim.width) / cells.width).min(i64::from(aim.height) / cells.height);
    Zoom::magnified(pixels.clamp(2, LARGEST_CELL.into()) as i32).fitting(cells, LARGEST)
}

fn padded(request: &Request, tight: Size, last: Generation) -> Size {
    let chose_itself = request.style.cell.is_none() && request.extent == Extent::Pattern;
    let least = if chose_itself { SMALLEST } else { tight };
    let least_width = if request.style.caption { caption_width(request, last) } else { 0 };
    let size = Size::new(tight.width.max(least.width).max(least_width), tight.height.max(least.height));
    // Video encoders refuse a side of odd length.
    let even = |side: i32| side + side % 2;
    if request.kind == PictureKind::Frames { Size::new(even(size.width), even(size.height)) } else { size }
}

const CAPTION_HEIGHT: i32 = GLYPH.height + 4;

/// The name, and the generation and rule.
fn caption(request: &Request, generation: Generation) -> (String, String) {
    let rule = request.scene.world.rule.title();
    let longest = 40 * GLYPH.width;
    let generation =
        if request.kind.is_strip() { String::new() } else { format!("Generation {}, ", grouped(generation.0)) };
    (elided(&request.title, longest), generation + &elided(&rule, longest))
}

fn caption_width(request: &Request, generation: Generation) -> i32 {
    let (name, facts) = caption(request, generation);
    text_width(&name) + text_width(&facts) + 4 * GLYPH.width
}

fn caption_scale(request: &Request, width: i32, last: Generation) -> i32 {
    (width / caption_width(request, last).max(400)).max(1)
}
