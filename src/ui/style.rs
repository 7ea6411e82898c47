//! The shapes that widgets share. In a label, `&` marks the letter that is its hot key.

use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Size, text_width};

/// The distance between lines of text.
pub(crate) const LINE: i32 = 15;

/// The ink of what cannot be used now.
pub(super) const DIMMED: Colour = Colour::DarkGrey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonState {
    Raised,
    Pressed,
    Dimmed,
}

/// The label without its mark.
pub(crate) fn plain(label: &str) -> String {
    label.replacen('&', "", 1)
}

pub(super) fn hot_key(label: &str) -> Option<char> {
    Some(label.split_once('&')?.1.chars().next()?.to_ascii_lowercase())
}

pub(super) fn draw_label(canvas: &mut Canvas, at: Point, label: &str, ink: Colour, hot: Colour) {
    canvas.text(at, &plain(label), ink);
    if let Some((before, after)) = label.split_once('&')
        && let Some(letter) = after.chars().next()
    {
        canvas.character(at + Point::new(text_width(before), 0), letter, hot);
    }
}

/// A rim that catches the light from the top left, or lies in its shadow if sunken.
pub(crate) fn draw_bevel(canvas: &mut Canvas, area: Area, sunken: bool) {
    let (near, far) = if sunken { (Colour::DarkGrey, Colour::White) } else { (Colour::White, Colour::DarkGrey) };
    for (side, colour) in area.sides().into_iter().zip([near, near, far, far]) {
        canvas.fill(side, colour);
    }
}

pub(crate) fn draw_button(canvas: &mut Canvas, area: Area, label: &str, state: ButtonState) {
    let pressed = state == ButtonState::Pressed;
    canvas.fill(area, Colour::LightGrey);
    draw_bevel(canvas, area.inset(1), pressed);
    canvas.outline(area, Colour::Black);
    let text = area.centred(Size::new(text_width(&plain(label)), GLYPH.height)).corner();
    let (ink, hot) = match state {
        ButtonState::Dimmed => (DIMMED, DIMMED),
        _ => (Colour::Black, Colour::Red),
    };
    draw_label(canvas, text + Point::new(pressed.into(), pressed.into()), label, ink, hot);
}

/// The shadow that a menu or a panel casts on what lies behind it.
pub(super) fn draw_shadow(canvas: &mut Canvas, area: Area) {
    canvas.dither(area.moved(Point::new(7, 7)), Colour::Black);
}

pub(super) fn draw_dialog_frame(canvas: &mut Canvas, area: Area, title: &str) {
    let border = Area::new(area.x + 3, area.y + 7, area.width - 6, area.height - 10);
    canvas.outline(border, Colour::White);
    canvas.outline(border.inset(2), Colour::White);
    let plate = Area { height: 16, ..area }.centred(Size::new(text_width(title) + 16, GLYPH.height));
    canvas.fill(plate, Colour::LightGrey);
    canvas.centred_text(plate.moved(Point::new(0, 1)), title, Colour::White);
}

/// Breaks text into lines of at most `width` pixels, at spaces where it can.
pub(crate) fn wrapped(text: &str, width: i32) -> Vec<String> {
    let columns = (width / GLYPH.width).max(1) as usize;
    let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.split('\n').flat_map(|paragraph| textwrap::wrap(paragraph, &options)).map(String::from).collect()
}
