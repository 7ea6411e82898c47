//! Editable text, of one line or of several.

use std::ops::Range;

use super::form::Role;
use super::{Chord, ClipboardRequest, Event, Form, Key, LINE};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point};
use crate::text::printable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    text: Vec<char>,
    cursor: usize,
    /// The other end of the selection.
    anchor: usize,
    /// The first column that shows, or the first row if there are several.
    scroll: usize,
    /// Whether the user has begun to edit the field. Until then, its whole text is selected when it gets the keyboard.
    entered: bool,
}

/// A paste stops here, so that a pattern pasted by mistake does not swamp the field.
const LONGEST_PASTE: usize = 100_000;

impl Field {
    pub(crate) const HEIGHT: i32 = 16;

    pub(crate) fn new(text: impl ToString) -> Field {
        Field { text: text.to_string().chars().collect(), ..Field::default() }
    }

    pub(crate) fn text(&self) -> String {
        self.text.iter().collect()
    }

    fn selection(&self) -> Range<usize> {
        self.cursor.min(self.anchor)..self.cursor.max(self.anchor)
    }

    fn select_all(&mut self) {
        self.anchor = 0;
        self.cursor = self.text.len();
    }

    fn go_to(&mut self, place: usize, extend: bool) {
        self.cursor = place.min(self.text.len());
        if !extend {
            self.anchor = self.cursor;
        }
    }

    fn replace_selection(&mut self, text: &str) {
        let start = self.selection().start;
        self.text.splice(self.selection(), text.chars());
        self.go_to(start + text.chars().count(), false);
    }

    /// The characters of each row, without their line ends. Long lines wrap, at a space if there is one.
    fn rows(&self, shape: Capacity) -> Vec<Range<usize>> {
        let mut rows = Vec::new();
        let mut start = 0;
        let columns = shape.columns;
        while shape.rows > 1 && start < self.text.len() {
            let ahead = &self.text[start..][..(self.text.len() - start).min(columns + 1)];
            let (length, skipped) = match ahead.iter().position(|&c| c == '\n') {
                Some(length) => (length, 1),
                None if ahead.len() > columns => {
                    ahead.iter().rposition(|&c| c == ' ').map_or((columns, 0), |space| (space, 1))
                }
                None => break,
            };
            rows.push(start..start + length);
            start += length + skipped;
        }
        rows.push(start..self.text.len());
        rows
    }

    fn cursor_row(&self, rows: &[Range<usize>]) -> usize {
        rows.iter().rposition(|row| row.start <= self.cursor).unwrap_or(0)
    }

    /// Where a key takes the cursor.
    fn destination(&self, chord: Chord, shape: Capacity) -> Option<usize> {
        let rows = self.rows(shape);
        let row = self.cursor_row(&rows);
        let in_row = |other: &Range<usize>| (other.start + self.cursor - rows[row].start).min(other.end);
        let collapses = !chord.shift && !self.selection().is_empty();
        match chord.key {
            Key::Left if collapses => Some(self.selection().start),
            Key::Right if collapses => Some(self.selection().end),
            Key::Left => Some(self.cursor.saturating_sub(1)),
            Key::Right => Some(self.cursor + 1),
            Key::Home => Some(if chord.ctrl { 0 } else { rows[row].start }),
            Key::End => Some(if chord.ctrl { self.text.len() } else { rows[row].end }),
            Key::Up if shape.rows > 1 => Some(in_row(&rows[row.saturating_sub(1)])),
            Key::Down if shape.rows > 1 => Some(in_row(&rows[(row + 1).min(rows.len() - 1)])),
            _ => None,
        }
    }

    /// Returns whether the key was one for a field.
    fn on_key(&mut self, chord: Chord, shape: Capacity, clipboard: &mut Option<ClipboardRequest>) -> bool {
        if let Some(place) = self.destination(chord, shape) {
            self.go_to(place, chord.shift);
            return true;
        }
        match (chord.normalised().key, chord.typed()) {
            (_, Some(character)) => self.replace_selection(&character.to_string()),
            (Key::Enter, _) if shape.rows > 1 => self.replace_selection("\n"),
            (Key::Backspace | Key::Del, _) => {
                if self.selection().is_empty() {
                    self.go_to(
                        if chord.key == Key::Del { self.cursor + 1 } else { self.cursor.saturating_sub(1) },
                        true,
                    );
                }
                self.replace_selection("");
            }
            (Key::Char('a'), _) if chord.ctrl => self.select_all(),
            (Key::Char('v'), _) if chord.ctrl => *clipboard = Some(ClipboardRequest::Paste),
            (Key::Char(letter @ ('c' | 'x')), _) if chord.ctrl && !self.selection().is_empty() => {
                *clipboard = Some(ClipboardRequest::Copy(self.text[self.selection()].iter().collect()));
                if letter == 'x' {
                    self.replace_selection("");
                }
            }
            _ => return false,
        }
        true
    }

    fn paste(&mut self, text: &str, shape: Capacity) {
        let text: String = text.trim().chars().take(LONGEST_PASTE).collect();
        let lines: Vec<String> = text.lines().map(printable).collect();
        self.replace_selection(&lines.join(if shape.rows > 1 { "\n" } else { " " }));
    }

    /// The place in the text that is nearest to a point, measured from the first character that shows.
    fn place_at(&self, offset: Point, shape: Capacity) -> usize {
        let rows = self.rows(shape);
        let (left, top) = shape.origin(self.scroll);
        let row = &rows[top.saturating_add_signed(offset.y.div_euclid(LINE) as isize).min(rows.len() - 1)];
        (row.start + left.saturating_add_signed((offset.x + GLYPH.width / 2).div_euclid(GLYPH.width) as isize))
            .min(row.end)
    }

    fn reveal_cursor(&mut self, shape: Capacity) {
        let rows = self.rows(shape);
        let (place, last, room) = match shape.rows {
            1 => (self.cursor, self.text.len(), shape.columns),
            room => (self.cursor_row(&rows), rows.len() - 1, room - 1),
        };
        self.scroll = self.scroll.min(last.saturating_sub(room)).clamp(place.saturating_sub(room), place);
    }

    fn draw(&self, canvas: &mut Canvas, corner: Point, shape: Capacity, focused: bool) {
        let rows = self.rows(shape);
        let (left, top) = shape.origin(self.scroll);
        for (index, row) in rows.iter().enumerate().skip(top).take(shape.rows) {
            let shown = row.start + left..row.end.min(row.start + left + shape.columns + 1);
            let cell = |place: usize| {
                GLYPH.at(corner + Point::new((place - shown.start) as i32 * GLYPH.width, (index - top) as i32 * LINE))
            };
            for place in shown.clone().filter(|place| focused && self.selection().contains(place)) {
                canvas.fill(cell(place), Colour::Green);
            }
            canvas.text(
                cell(shown.start).corner(),
                &self.text[shown.clone()].iter().collect::<String>(),
                Colour::White,
            );
            if focused && index == self.cursor_row(&rows) {
                canvas.fill(Area { y: cell(self.cursor).bottom() - 2, height: 2, ..cell(self.cursor) }, Colour::Yellow);
            }
        }
    }
}

/// How many characters a field shows, with a column to spare for the cursor.
#[derive(Clone, Copy)]
struct Capacity {
    columns: usize,
    rows: usize,
}

impl Capacity {
    /// The first column and row that show.
    fn origin(self, scroll: usize) -> (usize, usize) {
        if self.rows == 1 { (scroll, 0) } else { (0, scroll) }
    }
}

impl Form<'_> {
    /// A field as tall as the area, which decides whether it takes several lines. Returns whether its text changed.
    pub(crate) fn field(&mut self, area: Area, field: &mut Field) -> bool {
        let widget = self.widget(area, Role::Field);
        let corner = widget.area.corner() + Point::new(3, 1);
        let shape =
            Capacity { columns: ((area.width - 4) / GLYPH.width - 1) as usize, rows: (area.height / LINE) as usize };
        let before = field.text.clone();
        if widget.focused && !field.entered && shape.rows == 1 {
            field.select_all();
        }
        // The first click on a one-line field leaves its text selected, so that typing replaces it.
        if let Some(at) = self.drag(&widget).filter(|_| field.entered || shape.rows > 1) {
            field.go_to(field.place_at(at - corner, shape), self.press().is_none());
        }
        field.entered = widget.focused && (field.entered || !widget.held);
        match self.event.take() {
            Some(Event::DoubleClick(at)) if widget.area.contains(at) => field.select_all(),
            Some(Event::Text(text)) if widget.focused => field.paste(&text, shape),
            Some(Event::Key(chord)) if widget.focused && field.on_key(chord, shape, &mut self.clipboard) => {}
            unused => self.event = unused,
        }
        field.reveal_cursor(shape);
        self.canvas.fill(widget.area, Colour::Blue);
        self.canvas.within(widget.area, |canvas| field.draw(canvas, corner, shape, widget.focused));
        field.text != before
    }
}
