use std::ops::Range;

use super::font::glyph;
use super::{Area, Colour, GLYPH, Ink, Point, Size, text_width};
use crate::world::set_bits;

/// A picture in the EGA colours. Drawing outside it, or outside its clip, does nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
    clip: Area,
    /// What was written where, so that tests can read the screen and click on words.
    #[cfg(test)]
    pub(crate) words: Vec<(Area, String)>,
}

impl Canvas {
    pub(crate) fn new(size: Size, colour: Colour) -> Canvas {
        Canvas {
            size,
            pixels: vec![colour; size.width as usize * size.height as usize],
            clip: size.area(),
            #[cfg(test)]
            words: Vec::new(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// In reading order.
    pub(crate) fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// Lets `draw` touch only this area, and skips it if nothing of that shows.
    pub(crate) fn within(&mut self, area: Area, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        if !self.clip.is_empty() {
            draw(self);
        }
        self.clip = outer;
    }

    pub(crate) fn fill(&mut self, area: Area, colour: Colour) {
        self.for_each_row(area, |_, row| row.fill(colour));
    }

    /// Colours every other pixel, as on a chessboard.
    pub(crate) fn dither(&mut self, area: Area, colour: Colour) {
        self.for_each_row(area, |start, row| {
            for pixel in row.iter_mut().skip((start.x + start.y) as usize % 2).step_by(2) {
                *pixel = colour;
            }
        });
    }

    pub(crate) fn paint(&mut self, area: Area, Ink(first, second): Ink) {
        self.fill(area, second);
        if first != second {
            self.dither(area, first);
        }
    }

    /// Paints a mark for each set bit: `first` for bit 0, and the others `pitch` pixels apart to its right.
    pub(super) fn paint_marks(&mut self, first: Area, pitch: i32, bits: u32, ink: Ink) {
        let marks = set_bits(bits).map(|place| Area { x: first.x + place as i32 * pitch, ..first });
        let all = Area { width: 32 * pitch, ..first };
        if pitch > 4 || self.clip.intersection(all) != all {
            for mark in marks {
                self.paint(mark, ink);
            }
            return;
        }
        // Small marks that lie wholly inside the clip are written directly, because clipping each would cost more than
        // its pixels.
        let stride = self.size.width as usize;
        let pixels = &mut self.pixels[..];
        for mark in marks {
            for y in mark.y..mark.bottom() {
                for x in mark.x..mark.right() {
                    pixels[y as usize * stride + x as usize] = ink.at(Point::new(x, y));
                }
            }
        }
    }

    pub(crate) fn replace(&mut self, area: Area, old: Colour, new: Ink) {
        self.for_each_row(area, |start, row| {
            let old_pixels = row.iter_mut().zip(start.x..).filter(|(pixel, _)| **pixel == old);
            for (pixel, x) in old_pixels {
                *pixel = new.at(Point::new(x, start.y));
            }
        });
    }

    pub(crate) fn dotted_outline(&mut self, area: Area, colour: Colour) {
        for side in area.sides() {
            self.dither(side, colour);
        }
    }

    pub(crate) fn outline(&mut self, area: Area, colour: Colour) {
        for side in area.sides() {
            self.fill(side, colour);
        }
    }

    pub(crate) fn dot(&mut self, at: Point, colour: Colour) {
        if self.clip.contains(at) {
            self.pixels[at.y as usize * self.size.width as usize + at.x as usize] = colour;
        }
    }

    /// Writes one line, and returns where the next character would go.
    pub(crate) fn text(&mut self, at: Point, text: &str, colour: Colour) -> Point {
        let area = Area::new(at.x, at.y, text_width(text), GLYPH.height);
        for (character, x) in super::font::letters(text).zip((at.x..self.clip.right()).step_by(GLYPH.width as usize)) {
            self.character(Point::new(x, at.y), character, colour);
        }
        #[cfg(test)]
        self.words.push((area, text.into()));
        Point::new(area.right(), at.y)
    }

    /// Writes one line with each pixel of the font `scale` pixels wide.
    pub(crate) fn large_text(&mut self, at: Point, text: &str, scale: i32, colour: Colour) {
        for (character, index) in super::font::letters(text).zip(0..) {
            self.large_character(at + Point::new(index * GLYPH.width * scale, 0), character, scale, colour);
        }
        #[cfg(test)]
        self.words.push((Size::new(text_width(text), GLYPH.height).times(scale).at(at), text.into()));
    }

    pub(crate) fn large_centred_text(&mut self, area: Area, text: &str, scale: i32, colour: Colour) {
        let size = Size::new(text_width(text), GLYPH.height).times(scale);
        self.large_text(area.centred(size).corner(), text, scale, colour);
    }

    pub(crate) fn centred_text(&mut self, area: Area, text: &str, colour: Colour) {
        self.text(area.centred(Size::new(text_width(text), GLYPH.height)).corner(), text, colour);
    }

    pub(crate) fn character(&mut self, at: Point, character: char, colour: Colour) {
        self.large_character(at, character, 1, colour);
    }

    pub(crate) fn large_character(&mut self, at: Point, character: char, scale: i32, colour: Colour) {
        for (row, y) in glyph(character).into_iter().zip(0..) {
            for x in (0..GLYPH.width).filter(|x| row << x & 0x80 != 0) {
                self.fill(Size::new(scale, scale).at(at + Point::new(x * scale, y * scale)), colour);
            }
        }
    }

    /// Draws another canvas with its top left at this point.
    pub(crate) fn copy(&mut self, corner: Point, picture: &Canvas) {
        self.for_each_row(picture.size.at(corner), |start, row| {
            let Point { x, y } = start - corner;
            row.copy_from_slice(&picture.pixels[(y * picture.size.width + x) as usize..][..row.len()]);
        });
        #[cfg(test)]
        self.words.extend(picture.words.iter().map(|(area, text)| (area.moved(corner), text.clone())));
    }

    /// Stretches or shrinks the whole of another canvas into the area.
    pub(crate) fn paste(&mut self, area: Area, picture: &Canvas) {
        let source = |offset: i32, from: i32, to: i32| (2 * offset as usize + 1) * from as usize / (2 * to as usize);
        self.for_each_row(area, |start, row| {
            let y = source(start.y - area.y, picture.size.height, area.height);
            let line = &picture.pixels[y * picture.size.width as usize..];
            for (pixel, offset) in row.iter_mut().zip(start.x - area.x..) {
                *pixel = line[source(offset, picture.size.width, area.width)];
            }
        });
    }

    /// The first to the last row in which the other canvas is not this one.
    pub(crate) fn rows_that_differ(&self, other: &Canvas) -> Range<i32> {
        if self.size != other.size {
            return 0..self.size.height;
        }
        // Without an early exit the comparison is vectorised.
        let differs = |&y: &i32| self.row(y).iter().zip(other.row(y)).fold(false, |differs, (a, b)| differs | (a != b));
        let mut rows = (0..self.size.height).filter(differs);
        rows.next().map_or(0..0, |first| first..rows.next_back().unwrap_or(first) + 1)
    }

    /// Writes these rows, magnified by `scale`, to their place in a picture of this width, as far as that reaches.
    pub(crate) fn magnify_rows<P: Copy>(
        &self,
        rows: Range<i32>,
        scale: i32,
        picture: &mut [P],
        width: i32,
        pixel: impl Fn(Colour) -> P,
    ) {
        let palette = Colour::ALL.map(pixel);
        let scale = scale as usize;
        let width = width as usize;
        for (band, y) in picture.chunks_mut((width * scale).max(1)).skip(rows.start as usize).zip(rows) {
            let (first, copies) = band.split_at_mut(width);
            let colours = self.row(y).iter().map(|&colour| palette[colour as usize]);
            // Scales 1 and 2 have their own loops, which are several times as fast because their block size is a
            // constant.
            match scale {
                1 => {
                    for (pixel, colour) in first.iter_mut().zip(colours) {
                        *pixel = colour;
                    }
                }
                2 if width.is_multiple_of(2) => {
                    for (pair, colour) in first.as_chunks_mut().0.iter_mut().zip(colours) {
                        *pair = [colour; 2];
                    }
                }
                _ => {
                    for (block, colour) in first.chunks_mut(scale).zip(colours) {
                        block.fill(colour);
                    }
                }
            }
            for copy in copies.chunks_mut(width) {
                copy.copy_from_slice(first);
            }
        }
    }

    fn row(&self, y: i32) -> &[Colour] {
        &self.pixels[y as usize * self.size.width as usize..][..self.size.width as usize]
    }

    fn for_each_row(&mut self, area: Area, mut change: impl FnMut(Point, &mut [Colour])) {
        let area = area.intersection(self.clip);
        if area.is_empty() {
            return;
        }
        for y in area.y..area.bottom() {
            let start = y as usize * self.size.width as usize + area.x as usize;
            change(Point::new(area.x, y), &mut self.pixels[start..start + area.width as usize]);
        }
    }
}
