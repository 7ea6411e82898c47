//! Tick boxes, radio buttons, choosers and sliders. Each returns whether the user changed its value.

use std::ops::RangeInclusive;

use super::form::Role;
use super::style::draw_label;
use super::{Event, Form, Key, LINE, draw_bevel, plain};
use crate::paint::{Area, Colour, GLYPH, Point, text_width};

const MARK_WIDTH: i32 = 3 * GLYPH.width + 4;

impl Form<'_> {
    /// A box with its label on the right. An empty label leaves only the box.
    pub(crate) fn tick_box(&mut self, at: Point, label: &str, ticked: &mut bool) -> bool {
        let widget = self.widget(Area::new(at.x, at.y, MARK_WIDTH + text_width(&plain(label)), LINE), Role::Choice);
        let changed = widget.held && self.press().is_some()
            || widget.focused && self.take_key(|chord| chord.typed() == Some(' '))
            || self.take_hot_key(label);
        if changed {
            self.focus_last();
            *ticked = !*ticked;
        }
        self.draw_choice(widget.area.corner(), if *ticked { "[✓]" } else { "[ ]" }, label, widget.focused);
        changed
    }

    /// A column of labelled values, of which one is chosen.
    pub(crate) fn radio<T: Copy + PartialEq>(&mut self, at: Point, choices: &[(&str, T)], chosen: &mut T) -> bool {
        let width = choices.iter().map(|(label, _)| text_width(&plain(label))).fold(0, i32::max) + MARK_WIDTH;
        let widget = self.widget(Area::new(at.x, at.y, width, choices.len() as i32 * LINE), Role::Choice);
        let before = choices.iter().position(|(_, value)| value == chosen).unwrap_or(0);
        let count = choices.len();
        let clicked = self.press().filter(|_| widget.held).map(|at| ((at.y - widget.area.y) / LINE) as usize);
        let keyed = self.take_key_as(|chord| match chord.key {
            Key::Up if widget.focused => Some((before + count - 1) % count),
            Key::Down | Key::Char(' ') if widget.focused => Some((before + 1) % count),
            _ => None,
        });
        let picked = clicked.or(keyed).or_else(|| choices.iter().position(|(label, _)| self.take_hot_key(label)));
        if let Some(index) = picked {
            self.focus_last();
            *chosen = choices[index].1;
        }
        for ((label, value), row) in choices.iter().zip(0..) {
            let on = value == chosen;
            self.draw_choice(
                widget.area.corner() + Point::new(0, row * LINE),
                if on { "(•)" } else { "( )" },
                label,
                on && widget.focused,
            );
        }
        picked.is_some_and(|index| index != before)
    }

    /// One of several labelled values, between two arrows. A click on the left arrow goes back, and any other goes on.
    pub(crate) fn chooser<T: Copy + PartialEq>(&mut self, area: Area, choices: &[(&str, T)], chosen: &mut T) -> bool {
        let widget = self.widget(area, Role::Choice);
        let before = choices.iter().position(|(_, value)| value == chosen).unwrap_or(0);
        let count = choices.len();
        let back = Area { width: 2 * GLYPH.width, ..widget.area };
        let goes_back = self.press().filter(|_| widget.held).map(|at| back.contains(at)).or_else(|| {
            self.take_key_as(|chord| match chord.key {
                Key::Left | Key::Right | Key::Char(' ') if widget.focused => Some(chord.key == Key::Left),
                _ => None,
            })
        });
        let index = goes_back.map_or(before, |goes_back| (before + if goes_back { count - 1 } else { 1 }) % count);
        *chosen = choices[index].1;
        self.canvas.fill(widget.area, Colour::Blue);
        self.canvas.centred_text(
            widget.area,
            choices[index].0,
            if widget.focused { Colour::Yellow } else { Colour::White },
        );
        self.canvas.centred_text(back, "◄", Colour::LightCyan);
        self.canvas.centred_text(Area { x: widget.area.right() - back.width, ..back }, "►", Colour::LightCyan);
        index != before
    }

    /// The label of a chooser in a panel, which has no focus. Its hot key goes on to the next value.
    pub(crate) fn stepping_label<T: Copy + PartialEq>(
        &mut self,
        at: Point,
        label: &str,
        choices: &[(&str, T)],
        chosen: &mut T,
    ) {
        if self.take_hot_key(label) {
            let present = choices.iter().position(|(_, value)| value == chosen).unwrap_or(0);
            *chosen = choices[(present + 1) % choices.len()].1;
        }
        self.marked_text(at, label, Colour::Black);
    }

    pub(crate) fn slider(&mut self, area: Area, range: RangeInclusive<i32>, value: &mut i32) -> bool {
        const KNOB: i32 = 10;
        let widget = self.widget(area, Role::Choice);
        let before = *value;
        let least = *range.start();
        let span = range.end() - range.start();
        let travel = area.width - KNOB;
        let dragged =
            self.drag(&widget).map(|at| least + ((at.x - widget.area.x - KNOB / 2) * span + travel / 2) / travel);
        let keyed = self.take_key_as(|chord| slide(chord.key, before, &range).filter(|_| widget.focused));
        let rolled = match self.event {
            Some(Event::Wheel { at, notches, .. }) if widget.area.contains(at) => Some(before + notches),
            _ => None,
        };
        *value = dragged.or(keyed).or(rolled).unwrap_or(before).clamp(least, *range.end());

        let groove = Area { y: widget.area.centre().y - 2, height: 4, ..widget.area };
        self.canvas.fill(groove, Colour::Blue);
        draw_bevel(self.canvas, groove, true);
        let knob = Area { x: widget.area.x + (*value - least) * travel / span, width: KNOB, ..widget.area };
        self.canvas.fill(knob, if widget.focused { Colour::White } else { Colour::LightGrey });
        draw_bevel(self.canvas, knob.inset(1), false);
        self.canvas.outline(knob, Colour::Black);
        *value != before
    }

    fn draw_choice(&mut self, at: Point, mark: &str, label: &str, focused: bool) {
        let ink = if focused { Colour::White } else { Colour::Black };
        self.canvas.text(at, mark, ink);
        draw_label(self.canvas, at + Point::new(MARK_WIDTH, 0), label, ink, Colour::Red);
    }
}

fn slide(key: Key, value: i32, range: &RangeInclusive<i32>) -> Option<i32> {
    match key {
        Key::Left => Some(value - 1),
        Key::Right => Some(value + 1),
        Key::PgDn => Some(value - 10),
        Key::PgUp => Some(value + 10),
        Key::Home => Some(*range.start()),
        Key::End => Some(*range.end()),
        _ => None,
    }
}
