use super::Point;

/// The 16 standard EGA colours, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    LightGrey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}

impl Colour {
    #[rustfmt::skip]
    pub(crate) const ALL: [Colour; 16] = {
        use Colour::*;
        [
            Black, Blue, Green, Cyan, Red, Magenta, Brown, LightGrey,
            DarkGrey, LightBlue, LightGreen, LightCyan, LightRed, LightMagenta, Yellow, White,
        ]
    };

    pub(crate) fn rgb(self) -> [u8; 3] {
        let number = self as u8;
        match self {
            // The monitor halved the green of this one colour, which would have been a dark yellow.
            Colour::Brown => [0xaa, 0x55, 0x00],
            _ => [2, 1, 0].map(|bit| (number >> bit & 1) * 0xaa + (number >> 3) * 0x55),
        }
    }
}

/// Two colours in a chessboard of pixels, which is how EGA made the colours that it lacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink(pub(crate) Colour, pub(crate) Colour);

impl Ink {
    pub(crate) const fn solid(colour: Colour) -> Ink {
        Ink(colour, colour)
    }

    pub(super) fn at(self, Point { x, y }: Point) -> Colour {
        if (x + y) & 1 == 0 { self.0 } else { self.1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_is_the_standard_one() {
        let hex = Colour::ALL.map(|colour| colour.rgb().map(|part| format!("{part:02x}")).concat()).join(" ");
        let dark = "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa";
        assert_eq!(hex, format!("{dark} 555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff"));
    }
}
