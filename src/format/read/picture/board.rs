//! The part of a picture that shows cells, and its reduction to a pixel for each.

use image::math::Rect;
use image::{GrayAlphaImage, LumaA};

use super::edges::{self, Edge};
use super::grid::Grid;
use super::shades::LiveShade;

pub(super) struct PicturedBoard<'a> {
    picture: &'a GrayAlphaImage,
    area: Rect,
    edges: Vec<Edge>,
    /// The grid that the cells seem to lie on, if they look several pixels wide.
    pub(super) likely: Option<Grid>,
}

impl<'a> PicturedBoard<'a> {
    /// The board inside a margin of the other shade, as a screenshot has it, or else the whole picture.
    pub(super) fn find(picture: &'a GrayAlphaImage, ink: &LiveShade) -> PicturedBoard<'a> {
        /// The least side of a board inside a margin, in cells. Around anything smaller, the margin is more likely a
        /// ring of live cells.
        const FEWEST_CELLS: f64 = 4.5;
        let is_ink = |x: u32, y: u32| ink.covers(picture.get_pixel(x, y).0);
        let within = |area: Rect| {
            let edges = edges::find([area.width, area.height], |x, y| is_ink(area.x + x, area.y + y));
            let board = PicturedBoard { picture, area, edges, likely: None };
            PicturedBoard { likely: Grid::likely(&board.edges).filter(|&grid| board.shows_a_pattern(grid)), ..board }
        };
        let (width, height) = picture.dimensions();
        let whole = Rect { x: 0, y: 0, width, height };
        // A very long picture is not measured, because that takes time and memory for each pixel of a side.
        if !(2..=1 << 14).contains(&width.max(height)) || picture.is_empty() {
            return PicturedBoard { picture, area: whole, edges: Vec::new(), likely: None };
        }
        let margin = is_ink(0, 0);
        let inner = panel(whole, |x, y| is_ink(x, y) != margin).map(within);
        let is_roomy = |board: &PicturedBoard| {
            board
                .likely
                .is_some_and(|grid| f64::from(board.area.width.min(board.area.height)) > FEWEST_CELLS * grid.pitch)
        };
        inner.filter(is_roomy).unwrap_or_else(|| within(whole))
    }

    /// Whether the grid gives enough live cells, most of them solid in the middle. A fine grid needs three, because two
    /// small squares are more likely a beacon or a figure eight with a pixel for each cell.
    fn shows_a_pattern(&self, grid: Grid) -> bool {
        let cells = self.reduced(grid);
        let ink = LiveShade::of(&cells);
        let solid = self.sampled(grid, |pixels| LumaA([pixels.iter().all(|pixel| ink.covers(pixel.0)).into(), 0]));
        let live = cells.pixels().filter(|pixel| ink.covers(pixel.0)).count();
        live >= if grid.pitch < 3.5 { 3 } else { 1 } && 2 * solid.pixels().filter(|pixel| pixel[0] == 1).count() >= live
    }

    pub(super) fn grid_with_pitch(&self, pitch: u32) -> Grid {
        let likely = self.likely.filter(|grid| grid.pitch.round() == f64::from(pitch));
        likely.unwrap_or_else(|| Grid::with_pitch(&self.edges, pitch.into()))
    }

    /// A pixel for each cell: the median of nine from its middle, which lines, dots and noise do not sway.
    pub(super) fn reduced(&self, grid: Grid) -> GrayAlphaImage {
        self.sampled(grid, |pixels| *pixels.select_nth_unstable_by_key(4, |&LumaA([shade, alpha])| (alpha, shade)).1)
    }

    fn sampled(&self, grid: Grid, merge: impl Fn(&mut [LumaA<u8>]) -> LumaA<u8>) -> GrayAlphaImage {
        let probes = |axis: usize, start: u32, side: u32| -> Vec<[u32; 3]> {
            let probe = |middle: f64, step: f64| start + ((middle + step * grid.pitch) as u32).min(side - 1);
            grid.middles(axis, side)
                .into_iter()
                .map(|middle| [-0.2, 0.0, 0.2].map(|step| probe(middle, step)))
                .collect()
        };
        let columns = probes(0, self.area.x, self.area.width);
        let rows = probes(1, self.area.y, self.area.height);
        GrayAlphaImage::from_fn(columns.len() as u32, rows.len() as u32, |x, y| {
            let mut pixels = rows[y as usize].map(|y| columns[x as usize].map(|x| *self.picture.get_pixel(x, y)));
            merge(pixels.as_flattened_mut())
        })
    }
}

/// The box around the pixels that are `inside`, if they make nearly all of its outline and most of its area.
fn panel(whole: Rect, inside: impl Fn(u32, u32) -> bool) -> Option<Rect> {
    let ends =
        |side: u32, has: &dyn Fn(u32) -> bool| Some(((0..side).find(|&at| has(at))?, (0..side).rfind(|&at| has(at))?));
    let (top, bottom) = ends(whole.height, &|y| (0..whole.width).any(|x| inside(x, y)))?;
    let (left, right) = ends(whole.width, &|x| (top..=bottom).any(|y| inside(x, y)))?;
    let width = right + 1 - left;
    let height = bottom + 1 - top;
    let level = (left..=right).flat_map(|x| [inside(x, top), inside(x, bottom)]);
    let upright = (top..=bottom).flat_map(|y| [inside(left, y), inside(right, y)]);
    let outline = level.chain(upright).filter(|&is_inside| is_inside).count() as f64 / f64::from(2 * (width + height));
    let filled = || (top..=bottom).map(|y| (left..=right).filter(|&x| inside(x, y)).count()).sum::<usize>() as f64;
    (outline >= 0.9 && filled() >= 0.6 * f64::from(width * height)).then_some(Rect { x: left, y: top, width, height })
}
