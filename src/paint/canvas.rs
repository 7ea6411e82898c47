use super::font::glyph;
use super::{Area, Colour, GLYPH, Ink, Point, Size, text_width};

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
            row.iter_mut().skip((start.x + start.y) as usize % 2).step_by(2).for_each(|pixel| *pixel = colour);
        });
    }

    pub(super) fn paint(&mut self, area: Area, Ink(first, second): Ink) {
        self.fill(area, second);
        if first != second {
            self.dither(area, first);
        }
    }

    pub(crate) fn replace(&mut self, area: Area, old: Colour, new: Colour) {
        self.for_each_row(area, |_, row| {
            row.iter_mut().for_each(|pixel| *pixel = if *pixel == old { new } else { *pixel })
        });
    }

    pub(crate) fn dotted_outline(&mut self, area: Area, colour: Colour) {
        area.sides().into_iter().for_each(|side| self.dither(side, colour));
    }

    pub(crate) fn outline(&mut self, area: Area, colour: Colour) {
        area.sides().into_iter().for_each(|side| self.fill(side, colour));
    }

    pub(crate) fn dot(&mut self, at: Point, colour: Colour) {
        if self.clip.contains(at) {
            self.pixels[at.y as usize * self.size.width as usize + at.x as usize] = colour;
        }
    }

    /// Writes one line, and returns where the next character would go.
    pub(crate) fn text(&mut self, at: Point, text: &str, colour: Colour) -> Point {
        let area = Area::new(at.x, at.y, text_width(text), GLYPH.height);
        for (character, x) in text.chars().zip((at.x..self.clip.right()).step_by(GLYPH.width as usize)) {
            self.character(Point::new(x, at.y), character, colour);
        }
        #[cfg(test)]
        self.words.push((area, text.into()));
        Point::new(area.right(), at.y)
    }

    pub(crate) fn centred_text(&mut self, area: Area, text: &str, colour: Colour) {
        self.text(area.centred(Size::new(text_width(text), GLYPH.height)).corner(), text, colour);
    }

    pub(crate) fn character(&mut self, at: Point, character: char, colour: Colour) {
        self.large_character(at, character, 1, colour);
    }

    pub(crate) fn large_character(&mut self, at: Point, character: char, scale: i32, colour: Colour) {
        for (row, y) in glyph(character).iter().zip(0..) {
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

    /// The top left `size` pixels of the canvas magnified by `scale`, which must cover them.
    pub(crate) fn magnified<P: Copy>(&self, scale: i32, size: Size, pixel: impl Fn(Colour) -> P) -> Vec<P> {
        let palette = Colour::ALL.map(pixel);
        let (scale, width, height) = (scale as usize, size.width as usize, size.height as usize);
        let mut picture = vec![palette[0]; width * height];
        for (band, row) in picture.chunks_mut((width * scale).max(1)).zip(self.pixels.chunks(self.size.width as usize))
        {
            let (first, copies) = band.split_at_mut(width);
            first.chunks_mut(scale).zip(row).for_each(|(block, &colour)| block.fill(palette[colour as usize]));
            copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
        }
        picture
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
