//! One column of an open menu: where its items lie, and how they look.

use std::borrow::Cow;

use super::style::{DIMMED, draw_label, hot_key};
use super::{Chord, Key, LINE, plain};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Size, text_width};

pub(crate) struct Item<T> {
    pub(crate) value: T,
    pub(crate) label: Cow<'static, str>,
    pub(crate) key: Option<Chord>,
    pub(crate) enabled: bool,
    pub(crate) ticked: bool,
    /// A line parts the item from the one above.
    pub(crate) starts_group: bool,
    /// If this is not empty, the item opens a submenu instead of being chosen.
    pub(crate) submenu: Vec<Item<T>>,
}

pub(super) struct Page<'a, T> {
    pub(super) items: &'a [Item<T>],
    pub(super) area: Area,
}

const RIM: i32 = 5;
const GAP: i32 = 5;

impl<T> Item<T> {
    /// What stands at the right of the row.
    fn suffix(&self) -> String {
        self.key.map_or_else(|| if self.submenu.is_empty() { "" } else { "►" }.into(), |key| key.to_string())
    }

    fn draw(&self, canvas: &mut Canvas, row: Area, lit: bool) {
        let (ink, hot) = if self.enabled { (Colour::Black, Colour::Red) } else { (DIMMED, DIMMED) };
        if lit && self.enabled {
            canvas.fill(row, Colour::Green);
        } else if lit {
            canvas.outline(row, DIMMED);
        }
        if self.ticked {
            canvas.character(row.corner() + Point::new(3, 1), '✓', ink);
        }
        draw_label(canvas, row.corner() + Point::new(2 * GLYPH.width - 2, 1), &self.label, ink, hot);
        canvas.text(Point::new(row.right() - text_width(&self.suffix()) - 6, row.y + 1), &self.suffix(), ink);
    }
}

impl<'a, T> Page<'a, T> {
    /// A page under its title, kept within the room.
    pub(super) fn under(title: Area, items: &'a [Item<T>], room: Size) -> Page<'a, T> {
        let size = Page::size(items);
        Page { items, area: size.at(Point::new(title.x.min(room.width - size.width - 4), title.bottom() + 2)) }
    }

    /// The submenu of this item, to the right if there is room and otherwise to the left.
    pub(super) fn submenu(&self, index: usize, room: Size) -> Option<Page<'a, T>> {
        let items = Some(&self.items[index].submenu).filter(|items| !items.is_empty())?;
        let size = Page::size(items);
        let row = self.rows().nth(index)?;
        let x = if row.right() + size.width <= room.width { row.right() } else { row.x - size.width };
        Some(Page { items, area: size.at(Point::new(x, (row.y - RIM).min(room.height - size.height))) })
    }

    fn size(items: &[Item<T>]) -> Size {
        let width = |item: &Item<T>| text_width(format!("{}  {}", plain(&item.label), item.suffix()).trim_end());
        let height = items.iter().map(|item| LINE + GAP * i32::from(item.starts_group)).sum::<i32>() + 2 * RIM;
        Size::new(items.iter().map(width).fold(0, i32::max) + 2 * RIM + 3 * GLYPH.width, height)
    }

    fn rows(&self) -> impl Iterator<Item = Area> {
        let inside = self.area.inset(RIM);
        self.items.iter().scan(inside.y - LINE, move |y, item| {
            *y += LINE + GAP * i32::from(item.starts_group);
            Some(Area { y: *y, height: LINE, ..inside })
        })
    }

    pub(super) fn item_at(&self, at: Point) -> Option<usize> {
        self.rows().position(|row| row.contains(at))
    }

    /// The item with this letter, or else with this key.
    pub(super) fn item_for(&self, chord: Chord) -> Option<usize> {
        let has_letter = |item: &Item<T>| hot_key(&item.label).map(Key::Char) == Some(chord.key) && !chord.ctrl;
        self.items.iter().position(has_letter).or(self.items.iter().position(|item| item.key == Some(chord)))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, lit: Option<usize>) {
        let border = self.area.inset(2);
        canvas.fill(self.area, Colour::LightGrey);
        canvas.outline(border, Colour::Black);
        for (index, (item, row)) in self.items.iter().zip(self.rows()).enumerate() {
            if item.starts_group {
                canvas.fill(Area { y: row.y - GAP / 2 - 1, height: 1, ..border }, Colour::Black);
            }
            item.draw(canvas, row, lit == Some(index));
        }
    }
}
