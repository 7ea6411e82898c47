//! The 8x14 font, read from its text sheet on first use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Point, Size};

/// The room that every character takes.
pub(crate) const GLYPH: Size = Size::new(8, 14);

/// Rows from the top, with the leftmost pixel in the highest bit.
type Glyph = [u8; GLYPH.height as usize];

const SHEET: &str = include_str!("../../fonts/ega-8x14.txt");
static GLYPHS: LazyLock<FxHashMap<char, Glyph>> = LazyLock::new(read_sheet);

pub(super) fn glyph(character: char) -> Glyph {
    let character = if character.is_whitespace() { ' ' } else { character };
    GLYPHS.get(&character).copied().unwrap_or_else(|| code_glyph(character.into()))
}

/// Whether the font draws this character as itself, and not as its code.
pub(crate) fn has_glyph(character: char) -> bool {
    character.is_whitespace() || GLYPHS.contains_key(&character)
}

/// A character's code in four small hexadecimal digits, under a row of dots for the higher bits.
fn code_glyph(code: u32) -> Glyph {
    /// Five rows of three pixels, a row to an octal digit.
    const DIGITS: [u16; 16] = [
        0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717, 0o25755, 0o65656,
        0o34443, 0o65556, 0o74647, 0o74644,
    ];
    let digit = |place: usize, row: usize| (DIGITS[(code >> (4 * place) & 15) as usize] >> (3 * (4 - row)) & 7) as u8;
    std::array::from_fn(|y| match y {
        0 => (code >> 16 << 2) as u8,
        2..=6 => digit(3, y - 2) << 5 | digit(2, y - 2) << 1,
        8..=12 => digit(1, y - 8) << 5 | digit(0, y - 8) << 1,
        _ => 0,
    })
}

/// The characters that each take a glyph's room. An accent that is written apart, as in a Mac's file names, is joined
/// to its letter, or left out if Unicode has no such letter.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.nfc().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter))
}

pub(crate) fn text_width(text: &str) -> i32 {
    letters(text).take(1 << 20).count() as i32 * GLYPH.width
}

/// The text, cut and ended with an ellipsis if it is wider than `width` pixels.
pub(crate) fn elided(text: &str, width: i32) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    letters(text).take((width / GLYPH.width - 1).max(0) as usize).chain(['…']).collect()
}

fn read_sheet() -> FxHashMap<char, Glyph> {
    let code_point = |label: &str| char::from_u32(u32::from_str_radix(label.strip_prefix("U+")?, 16).ok()?);
    let bits = |row: &str| row.bytes().fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'));
    let columns = sheet_columns(SHEET, |label| label.starts_with("U+"));
    columns.filter_map(|(label, rows)| Some((code_point(label)?, rows.map(bits)))).collect()
}

/// The pictures of a text sheet, each with its label and its rows. A block is a line of labels and the rows below.
pub(super) fn sheet_columns<const ROWS: usize>(
    sheet: &str,
    is_label: fn(&&str) -> bool,
) -> impl Iterator<Item = (&str, [&str; ROWS])> {
    let mut lines = sheet.lines().filter(|line| !line.is_empty() && !line.starts_with(';')).map(str::split_whitespace);
    let block = move || Some((lines.next()?, std::array::from_fn::<_, ROWS, _>(|_| lines.next())));
    std::iter::from_fn(block).flat_map(move |(labels, mut rows)| {
        let mut column = move || rows.each_mut().map(|row| row.as_mut().and_then(Iterator::next).unwrap_or_default());
        labels.filter(is_label).map(move |label| (label, column()))
    })
}

/// The pixels that are ink in a line of text, from its top left.
pub(crate) fn text_pixels(text: &str) -> impl Iterator<Item = Point> {
    letters(text).zip(0..).flat_map(|(character, index)| {
        let rows = glyph(character).into_iter().zip(0..);
        let pixels =
            rows.flat_map(|(row, y)| (0..GLYPH.width).filter(move |x| row << x & 0x80 != 0).map(move |x| (x, y)));
        pixels.map(move |(x, y)| Point::new(index * GLYPH.width + x, y))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_has_every_kind_of_character() {
        for character in ('!'..='~')
            .chain('À'..='ſ')
            .chain('Ѐ'..='џ')
            .chain('Α'..='Ρ')
            .chain('Σ'..='ώ')
            .chain("─│┌╔╝←↑→↓▲▼◄►✓…".chars())
        {
            assert!(GLYPHS.get(&character).is_some_and(|glyph| *glyph != [0; 14]), "{character}");
        }
        assert_eq!(glyph('█'), [0xff; 14]);
        assert_eq!(glyph('▌'), [0xf0; 14]);
    }

    #[test]
    fn letters_of_one_script_differ_and_a_missing_one_shows_its_code() {
        for script in ['А'..='я', 'Σ'..='ώ', '一'..='俿', '😀'..='🙏'] {
            let glyphs: std::collections::BTreeSet<Glyph> = script.clone().map(glyph).collect();
            assert_eq!(glyphs.len(), script.count());
        }
        let top = [0b1110_1110, 0b1000_1000, 0b1110_1100, 0b1010_1000, 0b1110_1000];
        assert_eq!(glyph('\u{6f22}')[2..7], top, "6F");
    }

    #[test]
    fn a_separate_accent_joins_its_letter() {
        let apart = "Cafe\u{301} u\u{308}ber \u{438}\u{306} q\u{301}";
        assert_eq!(text_width(apart), text_width("Café über й q"));
        assert!(text_pixels(apart).eq(text_pixels("Café über й q")));
        assert_eq!(elided(apart, 5 * GLYPH.width), "Café…");
    }

    #[test]
    fn long_text_is_cut_to_fit() {
        assert_eq!([elided("glider", 48), elided("glider", 47)], ["glider", "glid…"]);
    }
}
