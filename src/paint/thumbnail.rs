//! Shrinking a picture within the 16 colours.

use std::ops::Range;

use super::{Canvas, Colour, Ink, Point, Size};

/// The steps to the pixels at the right, below, at the left and above.
const AROUND: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

/// Up to this scale there is room between the lines of any grid, so all of them are kept.
const FINE_SCALE: f64 = 2.5;

/// What one pixel of a thumbnail knows of the pixels that it covers.
#[derive(Clone, Copy)]
struct Block {
    /// The commonest ink other than the background, if there is one.
    ink: Option<Ink>,
    /// The share of the pixels that have that ink.
    share: f32,
    /// Whether about half of the pixels or more have ink.
    is_covered: bool,
}

impl Canvas {
    /// The picture itself if it fits the room, and otherwise a smaller one of the same shape.
    ///
    /// Each pixel takes the commonest ink of those that it covers, so that areas keep their size and a chessboard of
    /// two colours stays one. A line or a dot that is too thin to be the commonest anywhere gets one pixel.
    pub(crate) fn thumbnail(&self, room: Size) -> Canvas {
        let Size { width, height } = self.size();
        let scale = (f64::from(width) / f64::from(room.width)).max(f64::from(height) / f64::from(room.height));
        if scale <= 1.0 {
            return self.clone();
        }
        let side = |pixels: i32| (f64::from(pixels) / scale).round().max(1.0) as i32;
        let size = Size::new(side(width), side(height));
        let background = commonest(&count_colours(self.pixels().iter()));
        let points = || (0..size.height).flat_map(|y| (0..size.width).map(move |x| Point::new(x, y)));
        let block_at =
            |at: Point| self.block(covered(at.x, size.width, width), covered(at.y, size.height, height), background);
        let blocks: Vec<Block> = points().map(block_at).collect();
        let share_at =
            |at: Point| if size.area().contains(at) { blocks[(at.y * size.width + at.x) as usize].share } else { 0.0 };
        let mut small = Canvas::new(size, background);
        for (at, block) in points().zip(&blocks) {
            let Some(ink) = block.ink else { continue };
            let is_peak = |step: Point| block.share > share_at(at - step) && block.share >= share_at(at + step);
            let is_beside_an_area = AROUND.iter().any(|&step| share_at(at + step) > 0.5);
            let is_thin_line = !is_beside_an_area && (is_peak(AROUND[0]) || is_peak(AROUND[1]));
            if block.is_covered || is_thin_line && stands_out(ink.0, background) {
                small.dot(at, ink.at(at));
            } else if !stands_out(ink.0, background) && (is_thin_line || scale < FINE_SCALE) {
                // A faint line, such as the grid's, would look stronger than it is if it were solid.
                small.dot(at, Ink(ink.0, background).at(at));
            }
        }
        small
    }

    fn block(&self, columns: Range<usize>, rows: Range<usize>, background: Colour) -> Block {
        let width = self.size().width as usize;
        let area = (columns.len() * rows.len()) as f32;
        let mut counts = count_colours(rows.clone().flat_map(|y| &self.pixels()[y * width..][columns.clone()]));
        if let Some(ink) = self.chessboard_at(columns.start, rows.start) {
            let rarer = counts[ink.0 as usize].min(counts[ink.1 as usize]);
            if area < 4.0 || rarer as f32 >= area / 3.0 {
                return Block { ink: Some(ink), share: 1.0, is_covered: true };
            }
        }
        counts[background as usize] = 0;
        if counts == [0; 16] {
            return Block { ink: None, share: 0.0, is_covered: false };
        }
        // Beside a cell the grid counts as background, or its dots would fray the cell's edge.
        let strong = Colour::ALL.map(|colour| if stands_out(colour, background) { counts[colour as usize] } else { 0 });
        let is_faint = strong == [0; 16];
        let counts = if is_faint { counts } else { strong };
        let inked = counts.iter().sum::<u32>() as f32;
        let is_covered = if is_faint { inked > area / 2.0 && area > 1.0 } else { inked >= area / 2.0 };
        let colour = commonest(&counts);
        let share = counts[colour as usize] as f32 / area;
        Block { ink: Some(Ink::solid(colour)), share, is_covered }
    }

    /// The ink of the four pixels from this one, if they are a chessboard of two colours.
    fn chessboard_at(&self, x: usize, y: usize) -> Option<Ink> {
        let width = self.size().width as usize;
        let pair = |y: usize| self.pixels().get(y * width..(y + 1) * width)?.get(x..x + 2);
        let upper = pair(y)?;
        let lower = pair(y + 1)?;
        let is_chessboard = upper[0] != upper[1] && upper[0] == lower[1] && upper[1] == lower[0];
        let even = (x + y) % 2;
        is_chessboard.then(|| Ink(upper[even], upper[1 - even]))
    }
}

/// The rows or columns of the large picture that one of the small picture covers.
fn covered(at: i32, small: i32, large: i32) -> Range<usize> {
    let edge = |at: i32| at as usize * large as usize / small as usize;
    edge(at)..edge(at + 1)
}

fn count_colours<'a>(pixels: impl Iterator<Item = &'a Colour>) -> [u32; 16] {
    let mut counts = [0; 16];
    for &colour in pixels {
        counts[colour as usize] += 1;
    }
    counts
}

fn commonest(counts: &[u32; 16]) -> Colour {
    Colour::ALL.into_iter().max_by_key(|&colour| counts[colour as usize]).unwrap_or(Colour::Black)
}

/// Whether the colours differ by more than the one step that lies between the grid's grey and its paper.
fn stands_out(colour: Colour, background: Colour) -> bool {
    colour.rgb().into_iter().zip(background.rgb()).any(|(a, b)| a.abs_diff(b) > 0x55)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Area;

    fn count(canvas: &Canvas, colour: Colour) -> usize {
        canvas.pixels().iter().filter(|&&pixel| pixel == colour).count()
    }

    #[test]
    fn a_thin_line_survives_and_the_grid_does_not_take_over() {
        let mut picture = Canvas::new(Size::new(40, 20), Colour::Black);
        picture.dither(Area::new(0, 1, 40, 1), Colour::DarkGrey);
        picture.fill(Area::new(0, 9, 40, 1), Colour::White);
        let small = picture.thumbnail(Size::new(10, 10));
        assert_eq!(small.pixels()[20..30], [Colour::White; 10]);
        assert_eq!([Colour::White, Colour::DarkGrey].map(|colour| count(&small, colour)), [10, 5]);
    }

    #[test]
    fn an_area_keeps_its_size_and_a_lone_pixel_shows() {
        let mut picture = Canvas::new(Size::new(100, 100), Colour::Black);
        picture.fill(Area::new(19, 19, 32, 32), Colour::Yellow);
        picture.dot(Point::new(85, 85), Colour::LightRed);
        let small = picture.thumbnail(Size::new(10, 10));
        assert_eq!([Colour::Yellow, Colour::LightRed].map(|colour| count(&small, colour)), [9, 1]);
    }

    #[test]
    fn a_chessboard_keeps_both_its_colours() {
        for side in [13, 20, 30, 47] {
            let mut picture = Canvas::new(Size::new(side, side), Colour::Black);
            picture.paint(picture.size().area(), Ink(Colour::Yellow, Colour::LightRed));
            let small = picture.thumbnail(Size::new(10, 10));
            assert_eq!([Colour::Yellow, Colour::LightRed].map(|colour| count(&small, colour)), [50, 50], "{side}");
        }
    }
}
