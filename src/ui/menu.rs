//! The menu titles and the menu that drops from one of them.

use super::style::{draw_label, draw_shadow, hot_key};
use super::{Button, Chord, Event, Key, LINE, plain};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, text_width};

pub(crate) struct Menu<T> {
    pub(crate) title: &'static str,
    /// Where its title lies.
    pub(crate) area: Area,
    pub(crate) items: Vec<Item<T>>,
}

pub(crate) struct Item<T> {
    pub(crate) value: T,
    pub(crate) label: &'static str,
    pub(crate) key: Option<Chord>,
    pub(crate) enabled: bool,
    pub(crate) ticked: bool,
    /// A line parts it from the item above.
    pub(crate) starts_group: bool,
}

/// Which menu is open, and which of its items is lit.
#[derive(Default)]
pub(crate) struct MenuBar {
    open: Option<usize>,
    lit: Option<usize>,
}

const RIM: i32 = 5;
const GAP: i32 = 5;

impl<T> Menu<T> {
    /// The open menu, which stays left of `right`.
    fn panel(&self, right: i32) -> Area {
        let width =
            |item: &Item<T>| text_width(&plain(item.label)) + item.key.map_or(0, |key| text_width(&format!("  {key}")));
        let width = self.items.iter().map(width).fold(0, i32::max) + 2 * RIM + 3 * GLYPH.width;
        let height = self.items.iter().map(|item| LINE + GAP * i32::from(item.starts_group)).sum::<i32>() + 2 * RIM;
        Area::new(self.area.x.min(right - width - 4), self.area.bottom() + 2, width, height)
    }

    fn rows(&self, right: i32) -> impl Iterator<Item = Area> {
        let inside = self.panel(right).inset(RIM);
        self.items.iter().scan(inside.y - LINE, move |y, item| {
            *y += LINE + GAP * i32::from(item.starts_group);
            Some(Area { y: *y, height: LINE, ..inside })
        })
    }
}

impl MenuBar {
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(crate) fn lit<'a, T>(&self, menus: &'a [Menu<T>]) -> Option<&'a Item<T>> {
        menus[self.open?].items.get(self.lit?)
    }

    /// Opens a menu if the event asks for one: F10, Alt and a letter, or a press on a title.
    pub(crate) fn try_open<T>(&mut self, menus: &[Menu<T>], event: &Event) -> bool {
        let (menu, lit) = match *event {
            Event::Key(chord) if chord == Chord::of(Key::Function(10)) => (Some(0), Some(0)),
            Event::Key(chord) => {
                (menus.iter().position(|menu| hot_key(menu.title).map(Chord::alt) == Some(chord.normalised())), Some(0))
            }
            Event::Press { button: Button::Left, at, .. } => (title_at(menus, at), None),
            _ => (None, None),
        };
        if menu.is_some() {
            *self = MenuBar { open: menu, lit };
        }
        menu.is_some()
    }

    /// Gives an event to the open menu, and returns what it chose. A dimmed item can be chosen, to learn why it is.
    pub(crate) fn handle<T: Copy>(&mut self, menus: &[Menu<T>], right: i32, event: &Event) -> Option<T> {
        let open = self.open?;
        let row_at = |at: Point| menus[open].rows(right).position(|row| row.contains(at));
        match *event {
            Event::Key(chord) => return self.on_key(menus, open, chord.normalised()),
            Event::Move(at) | Event::Press { at, .. } if title_at(menus, at).is_some_and(|title| title != open) => {
                *self = MenuBar { open: title_at(menus, at), lit: None };
            }
            Event::Move(at) => self.lit = row_at(at),
            Event::Press { at, .. } if !menus[open].panel(right).contains(at) => *self = MenuBar::default(),
            Event::Release { button: Button::Left, at } => return self.choose(&menus[open], row_at(at)),
            Event::FocusLost => *self = MenuBar::default(),
            _ => {}
        }
        None
    }

    fn on_key<T: Copy>(&mut self, menus: &[Menu<T>], open: usize, chord: Chord) -> Option<T> {
        let items = &menus[open].items;
        let last = items.len() - 1;
        let by_letter =
            items.iter().position(|item| hot_key(item.label).map(Key::Char) == Some(chord.key) && !chord.ctrl);
        match chord.key {
            Key::Esc | Key::Function(10) => *self = MenuBar::default(),
            Key::Left => *self = MenuBar { open: Some((open + menus.len() - 1) % menus.len()), lit: Some(0) },
            Key::Right => *self = MenuBar { open: Some((open + 1) % menus.len()), lit: Some(0) },
            Key::Up => self.lit = Some(self.lit.and_then(|lit| lit.checked_sub(1)).unwrap_or(last)),
            Key::Down => self.lit = Some(self.lit.filter(|&lit| lit < last).map_or(0, |lit| lit + 1)),
            Key::Home | Key::PgUp => self.lit = Some(0),
            Key::End | Key::PgDn => self.lit = Some(last),
            Key::Enter | Key::Char(' ') => return self.choose(&menus[open], self.lit),
            _ if self.try_open(menus, &Event::Key(chord)) => {}
            _ => return self.choose(&menus[open], by_letter.or(items.iter().position(|item| item.key == Some(chord)))),
        }
        None
    }

    fn choose<T: Copy>(&mut self, menu: &Menu<T>, item: Option<usize>) -> Option<T> {
        let value = menu.items[item?].value;
        *self = MenuBar::default();
        Some(value)
    }

    pub(crate) fn draw<T>(&self, canvas: &mut Canvas, menus: &[Menu<T>]) {
        for (index, menu) in menus.iter().enumerate() {
            if self.open == Some(index) {
                canvas.fill(menu.area, Colour::Green);
                self.draw_panel(canvas, menu);
            }
            draw_label(canvas, menu.area.corner() + Point::new(GLYPH.width, 2), menu.title, Colour::Black, Colour::Red);
        }
    }

    fn draw_panel<T>(&self, canvas: &mut Canvas, menu: &Menu<T>) {
        let right = canvas.size().width;
        let border = menu.panel(right).inset(2);
        draw_shadow(canvas, menu.panel(right));
        canvas.fill(menu.panel(right), Colour::LightGrey);
        canvas.outline(border, Colour::Black);
        for (index, (item, row)) in menu.items.iter().zip(menu.rows(right)).enumerate() {
            if item.starts_group {
                canvas.fill(Area { y: row.y - GAP / 2 - 1, height: 1, ..border }, Colour::Black);
            }
            draw_item(canvas, item, row, self.lit == Some(index));
        }
    }
}

fn title_at<T>(menus: &[Menu<T>], at: Point) -> Option<usize> {
    menus.iter().position(|menu| menu.area.contains(at))
}

fn draw_item<T>(canvas: &mut Canvas, item: &Item<T>, row: Area, lit: bool) {
    let (ink, hot) = if item.enabled { (Colour::Black, Colour::Red) } else { (Colour::DarkGrey, Colour::DarkGrey) };
    if lit {
        canvas.fill(row, if item.enabled { Colour::Green } else { Colour::Black });
    }
    if item.ticked {
        canvas.character(row.corner() + Point::new(3, 1), '✓', ink);
    }
    draw_label(canvas, row.corner() + Point::new(2 * GLYPH.width - 2, 1), item.label, ink, hot);
    if let Some(key) = item.key.map(|key| key.to_string()) {
        canvas.text(Point::new(row.right() - text_width(&key) - 6, row.y + 1), &key, ink);
    }
}
