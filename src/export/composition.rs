//! How large a picture is, and where its cells and its caption go.

use super::limits::{LARGEST_CELL, check_size};
use super::magnification::scale_for;
use super::strip::Strip;
use super::{ExportError, Extent, PictureKind, Request, Style};
use crate::paint::{
    Area, Canvas, Colour, GLYPH, Point, Scene, Size, Viewport, Zoom, cells_under_label, elided, text_width,
};
use crate::text::grouped;
use crate::world::{Generation, Label, Rect};

/// With no cell size given, a picture is about this large: a good size to post.
const STILL: Size = Size::new(1000, 750);
const MOVING: Size = Size::new(640, 480);
const VIDEO: Size = Size::new(1920, 1080);
/// A picture that chose its own size stays between these.
const SMALLEST: Size = Size::new(64, 64);
const LARGEST: Size = Size::new(2048, 2048);
/// Labels are magnified once for each this many pixels of the picture's longer side.
const SIDE_FOR_LABELS: i32 = 640;

/// What a picture needs room for.
pub(super) struct PictureContents {
    pub(super) cells: Rect,
    pub(super) labels: Vec<Label>,
    /// The generation with the longest caption.
    pub(super) last: Generation,
    /// Only a strip has any.
    pub(super) stills: Vec<Scene>,
}

/// Its measures are in drawn pixels, each of which is `scale` of the file's wide.
#[derive(Clone, Debug)]
pub(super) struct Composition {
    pub(super) size: Size,
    pub(super) scale: i32,
    /// All above the caption.
    pub(super) viewport: Viewport,
    pub(super) strip: Option<Strip>,
}

impl Composition {
    pub(super) fn new(request: &Request, contents: &PictureContents) -> Result<Composition, ExportError> {
        let cells = with_margin(request, contents.cells);
        let bare = Composition::showing(cells, request, contents)?;
        let is_framed_by_hand = request.extent != Extent::Pattern || request.style.fill;
        Ok(if is_framed_by_hand { bare } else { bare.widened_for_labels(cells, request, contents) })
    }

    /// More room may make the cells smaller, so that a label covers more of them. A few rounds come close enough.
    fn widened_for_labels(mut self, mut cells: Rect, request: &Request, contents: &PictureContents) -> Composition {
        const ROUNDS: usize = 4;
        for _ in 0..ROUNDS {
            let Some(needed) = self.cells_under(&contents.labels).filter(|&needed| !cells.encloses(needed)) else {
                break;
            };
            cells = cells.union(needed);
            match Composition::showing(cells, request, contents) {
                Ok(wider) if wider.cells_under(&contents.labels).is_some() => self = wider,
                // A label that lies so far away is not worth the picture.
                _ => break,
            }
        }
        self
    }

    fn cells_under(&self, labels: &[Label]) -> Option<Rect> {
        let under = |label| cells_under_label(label, self.viewport.zoom(), self.label_scale());
        labels.iter().filter_map(under).reduce(Rect::union)
    }

    pub(super) fn label_scale(&self) -> i32 {
        (self.size.width.max(self.size.height) / SIDE_FOR_LABELS).max(1)
    }

    fn showing(cells: Rect, request: &Request, contents: &PictureContents) -> Result<Composition, ExportError> {
        let style = request.style;
        let last = contents.last;
        let size = style.size.map(|size| check_size(size.width.into(), size.height.into())).transpose()?;
        let room = size.map(|size| room_above_caption(request, size, last)).transpose()?;
        let strip = request.kind.is_strip().then(|| Strip::new(request, &contents.stills, cells, room)).transpose()?;
        let zoom = strip.as_ref().map_or_else(|| zoom_for(request, cells, room), |strip| strip.zoom);
        let largest_scale =
            size.filter(|_| style.caption).map_or(i32::MAX, |size| caption_scale(request, size.width, last));
        let scale = scale_for(request, zoom, largest_scale);
        let zoom = divided(zoom, scale, style.fill);
        let size = size.map(|size| Size::new(size.width / scale, size.height / scale));
        let room = size.map(|size| room_above_caption(request, size, last)).transpose()?;
        let viewport = match (room, &strip) {
            (Some(room), None) if style.fill => Viewport::new(room.area(), zoom, cells),
            _ => {
                let (width, height) = zoom.measure(cells);
                check_size(width * i128::from(scale), height * i128::from(scale))?;
                let tight = strip.as_ref().map_or(Size::new(width as i32, height as i32), |strip| strip.size);
                let board = room.unwrap_or_else(|| padded(request, tight, last)).area();
                let mut viewport = Viewport::cornered(board, zoom, cells.corner());
                viewport.pan(board.corner() - board.centred(tight).corner());
                viewport
            }
        };
        let board = viewport.area;
        let size = Size::new(board.width, board.height + caption_height(request, board.width, last));
        Ok(Composition { size, scale, viewport, strip })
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
        (None, _) if request.style.fill => cells,
        (None, Extent::Selection(area) | Extent::View(area, _)) if area == cells => cells,
        (None, _) => {
            let roomy = cells.grown((cells.width.max(cells.height) / 32).max(2));
            let board = request.scene.world.board.area().grown(2);
            // Where most of a board shows, all of it does, so that its edge goes all the way round.
            if 2 * roomy.area() > board.area() { board } else { roomy.intersection(board).unwrap_or(roomy) }
        }
    }
}

/// `room` is an exact size, if one was asked for.
fn zoom_for(request: &Request, cells: Rect, room: Option<Size>) -> Zoom {
    match (request.style.cell, room) {
        (Some(cell), _) => Zoom::magnified(cell as i32),
        (None, Some(room)) if request.style.fill => covering_zoom(cells, room),
        (None, Some(room)) => Zoom::largest_for(cells, room, Style::MAX_CELL as i32),
        (None, None) => good_zoom(request, cells),
    }
}

/// The farthest zoom at which the cells cover the room.
fn covering_zoom(cells: Rect, room: Size) -> Zoom {
    let covers = |zoom: &Zoom| {
        let (width, height) = zoom.measure(cells);
        width >= room.width.into() && height >= room.height.into()
    };
    let magnified = (1..=Style::MAX_CELL as i32).rev().map(Zoom::magnified);
    let reduced = std::iter::successors(Zoom::magnified(1).farther(), |zoom| zoom.farther());
    magnified.chain(reduced).take_while(covers).last().unwrap_or(Zoom::magnified(Style::MAX_CELL as i32))
}

fn good_zoom(request: &Request, cells: Rect) -> Zoom {
    let is_video = request.kind == PictureKind::Mp4;
    let pixels_within = |aim: Size| {
        let pixels = (i64::from(aim.width) / cells.width).min(i64::from(aim.height) / cells.height);
        pixels.clamp(2, LARGEST_CELL.into()) as i32
    };
    match request.extent {
        Extent::View(_, Some(zoom)) if is_video && zoom.cells() == 1 => Zoom::magnified(2 * zoom.pixels()),
        Extent::View(_, Some(zoom)) => zoom,
        _ if is_video => Zoom::magnified(pixels_within(VIDEO) / 2 * 2).fitting(cells, VIDEO.times(2)),
        _ if request.kind == PictureKind::Png => Zoom::magnified(pixels_within(STILL)).fitting(cells, LARGEST),
        _ => Zoom::magnified(pixels_within(MOVING)).fitting(cells, LARGEST),
    }
}

/// The zoom in drawn pixels. Cells that are to fill the picture are rounded up, and others down so that they fit.
fn divided(zoom: Zoom, scale: i32, fills: bool) -> Zoom {
    match scale {
        1 => zoom,
        _ if fills => Zoom::magnified((zoom.pixels() + scale - 1) / scale),
        _ => Zoom::magnified(zoom.pixels() / scale),
    }
}

fn padded(request: &Request, tight: Size, last: Generation) -> Size {
    let chose_itself = request.style.cell.is_none() && request.extent == Extent::Pattern;
    let least = if chose_itself { SMALLEST } else { tight };
    let least_width = if request.style.caption { caption_width(request, last) } else { 0 };
    let size = Size::new(tight.width.max(least.width).max(least_width), tight.height.max(least.height));
    // Video encoders refuse a side of odd length.
    let is_for_video = matches!(request.kind, PictureKind::Frames | PictureKind::Mp4);
    let even = |side: i32| side + side % 2;
    if is_for_video { Size::new(even(size.width), even(size.height)) } else { size }
}

fn room_above_caption(request: &Request, size: Size, last: Generation) -> Result<Size, ExportError> {
    let room = Size::new(size.width, size.height - caption_height(request, size.width, last));
    let is_too_narrow = request.style.caption && room.width < caption_width(request, last);
    if room.height < 1 || is_too_narrow { Err(ExportError::TooSmall) } else { Ok(room) }
}

fn caption_height(request: &Request, width: i32, last: Generation) -> i32 {
    if request.style.caption { CAPTION_HEIGHT * caption_scale(request, width, last) } else { 0 }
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
