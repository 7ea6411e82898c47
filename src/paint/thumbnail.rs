//! Shrinking a picture within the 16 colours.

use super::{Canvas, Colour, Point, Size};

impl Canvas {
    /// The picture itself if it fits the room, and otherwise a smaller one of the same shape.
    ///
    /// Each pixel takes the commonest colour of those that it covers. Colours that stand out from the background count
    /// more, or thin lines and sparse cells would vanish.
    pub(crate) fn thumbnail(&self, room: Size) -> Canvas {
        let Size { width, height } = self.size();
        let scale = (f64::from(width) / f64::from(room.width)).max(f64::from(height) / f64::from(room.height));
        if scale <= 1.0 {
            return self.clone();
        }
        let side = |pixels: i32| (f64::from(pixels) / scale).round().max(1.0) as i32;
        let (size, background) = (Size::new(side(width), side(height)), commonest(self.pixels().iter(), [1; 16]));
        let weights = Colour::ALL.map(|colour| match colour {
            _ if stands_out(colour, background) => (scale * scale / 3.0) as u64 + 4,
            // A dotted grid shows while there is room between its lines, and would then cover everything.
            _ if colour != background && scale < 3.5 => 4,
            _ => 1,
        });
        let covered = |at: i32, small: i32, large: i32| {
            let edge = |at: i32| at as usize * large as usize / small as usize;
            edge(at)..edge(at + 1)
        };
        let mut small = Canvas::new(size, background);
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let row = |row: usize| &self.pixels()[row * width as usize..][covered(x, size.width, width)];
            small.dot(Point::new(x, y), commonest(covered(y, size.height, height).flat_map(row), weights));
        }
        small
    }
}

fn commonest<'a>(pixels: impl Iterator<Item = &'a Colour>, weights: [u64; 16]) -> Colour {
    let mut counts = [0; 16];
    pixels.for_each(|&colour| counts[colour as usize] += weights[colour as usize]);
    Colour::ALL.into_iter().max_by_key(|&colour| counts[colour as usize]).unwrap_or(Colour::Black)
}

/// The grid's grey is only one step from its paper.
fn stands_out(colour: Colour, background: Colour) -> bool {
    colour.rgb().into_iter().zip(background.rgb()).any(|(a, b)| a.abs_diff(b) > 0x55)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Area;

    #[test]
    fn a_thin_line_survives_and_the_grid_does_not_take_over() {
        let mut picture = Canvas::new(Size::new(40, 20), Colour::Black);
        picture.dither(Area::new(0, 0, 40, 2), Colour::DarkGrey);
        picture.fill(Area::new(0, 9, 40, 1), Colour::White);
        let small = picture.thumbnail(Size::new(10, 10));
        let column: Vec<Colour> = small.pixels().iter().copied().step_by(10).collect();
        assert_eq!(column, [Colour::Black, Colour::Black, Colour::White, Colour::Black, Colour::Black]);
    }
}
