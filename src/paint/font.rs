//! The 8x14 font, read from its text sheet on first use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Size;

/// The room that every character takes.
pub(crate) const GLYPH: Size = Size::new(8, 14);

/// Rows from the top, with the leftmost pixel in the highest bit.
type Glyph = [u8; GLYPH.height as usize];

const SHEET: &str = include_str!("../../fonts/ega-8x14.txt");
static GLYPHS: LazyLock<FxHashMap<char, Glyph>> = LazyLock::new(read_sheet);

pub(super) fn glyph(character: char) -> &'static Glyph {
    let character = if character.is_whitespace() { ' ' } else { character };
    GLYPHS.get(&character).unwrap_or_else(|| &GLYPHS[&char::REPLACEMENT_CHARACTER])
}

pub(crate) fn text_width(text: &str) -> i32 {
    text.chars().take(1 << 20).count() as i32 * GLYPH.width
}

/// The text, cut and ended with an ellipsis if it is wider than `width` pixels.
pub(crate) fn elided(text: &str, width: i32) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    text.chars().take((width / GLYPH.width - 1).max(0) as usize).chain(['…']).collect()
}

fn read_sheet() -> FxHashMap<char, Glyph> {
    let lines: Vec<&str> = SHEET.lines().filter(|line| !line.is_empty() && !line.starts_with(';')).collect();
    lines.chunks(1 + GLYPH.height as usize).flat_map(read_block).collect()
}

fn read_block(block: &[&str]) -> Vec<(char, Glyph)> {
    let code_point = |label: &str| char::from_u32(u32::from_str_radix(label.strip_prefix("U+")?, 16).ok()?);
    let pixels = |row: &str, column: usize| {
        let drawn = row.split_whitespace().nth(column).unwrap_or_default();
        drawn.bytes().fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#'))
    };
    let characters = block[0].split_whitespace().filter_map(code_point).enumerate();
    characters.map(|(column, character)| (character, std::array::from_fn(|y| pixels(block[1 + y], column)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_has_every_kind_of_character() {
        for character in ('!'..='~').chain('À'..='ſ').chain("─│┌╔╝←↑→↓▲▼◄►✓…".chars()) {
            assert!(GLYPHS.get(&character).is_some_and(|glyph| *glyph != [0; 14]), "{character}");
        }
        assert_eq!(glyph('█'), &[0xff; 14]);
        assert_eq!(glyph('▌'), &[0xf0; 14]);
        assert_eq!(glyph('漢'), glyph(char::REPLACEMENT_CHARACTER));
    }

    #[test]
    fn long_text_is_cut_to_fit() {
        assert_eq!([elided("glider", 48), elided("glider", 47)], ["glider", "glid…"]);
    }
}
