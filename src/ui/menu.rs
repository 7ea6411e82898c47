//! The menu titles, and which of their menus and submenus is open.

use super::menu_page::{Item, Page};
use super::style::{draw_label, draw_shadow, hot_key};
use super::{Button, Chord, Event, Key};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Size};

pub(crate) struct Menu<T> {
    pub(crate) title: &'static str,
    /// Where the title lies.
    pub(crate) area: Area,
    pub(crate) items: Vec<Item<T>>,
}

#[derive(Default)]
pub(crate) struct MenuBar {
    open: Option<usize>,
    /// The lit item of each open page: the menu's, and then its submenu's.
    lit: Vec<Option<usize>>,
}

impl MenuBar {
    fn at(menu: usize, lit: Option<usize>) -> MenuBar {
        MenuBar { open: Some(menu), lit: vec![lit] }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The innermost item that is lit.
    pub(crate) fn lit<'a, T>(&self, menus: &'a [Menu<T>]) -> Option<&'a Item<T>> {
        let mut path = self.lit.iter().flatten();
        let first = &menus[self.open?].items[*path.next()?];
        Some(path.fold(first, |item, &index| &item.submenu[index]))
    }

    fn pages<'a, T>(&self, menus: &'a [Menu<T>], room: Size) -> Vec<Page<'a, T>> {
        let first = self.open.map(|open| Page::under(menus[open].area, &menus[open].items, room));
        let mut lit = self.lit.iter();
        std::iter::successors(first, |page| page.submenu((*lit.next()?)?, room)).take(self.lit.len()).collect()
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
        menu.map(|menu| *self = MenuBar::at(menu, lit)).is_some()
    }

    /// Gives an event to the open menu, and returns what it chose. A dimmed item can be chosen too, so that the user is
    /// told why it is dimmed.
    pub(crate) fn handle<T: Copy>(&mut self, menus: &[Menu<T>], room: Size, event: &Event) -> Option<T> {
        let open = self.open?;
        let pages = self.pages(menus, room);
        let depth_at = |at: Point| pages.iter().rposition(|page| page.area.contains(at));
        match *event {
            Event::Key(chord) => return self.on_key(menus, pages.last()?, chord.normalised()),
            Event::Move(at) | Event::Press { at, .. } if title_at(menus, at).is_some_and(|title| title != open) => {
                *self = MenuBar::at(title_at(menus, at)?, None);
            }
            Event::Press { at, .. } if depth_at(at).is_none() => *self = MenuBar::default(),
            Event::Move(at) | Event::Release { button: Button::Left, at } => {
                let depth = depth_at(at).unwrap_or(pages.len() - 1);
                let item = self.light(depth, &pages[depth], pages[depth].item_at(at))?;
                return matches!(event, Event::Release { .. }).then(|| self.choose(item))?;
            }
            Event::FocusLost => *self = MenuBar::default(),
            _ => {}
        }
        None
    }

    /// Lights an item of the page at this depth. Opens its submenu, or returns it if it has none.
    fn light<'a, T>(&mut self, depth: usize, page: &Page<'a, T>, index: Option<usize>) -> Option<&'a Item<T>> {
        self.lit.truncate(depth);
        self.lit.push(index);
        let item = &page.items[index?];
        self.lit.extend((!item.submenu.is_empty()).then_some(None));
        item.submenu.is_empty().then_some(item)
    }

    fn on_key<T: Copy>(&mut self, menus: &[Menu<T>], page: &Page<'_, T>, chord: Chord) -> Option<T> {
        let open = self.open?;
        let depth = self.lit.len() - 1;
        let last = page.items.len() - 1;
        let lit = self.lit[depth];
        match chord.key {
            Key::Esc | Key::Left if depth > 0 => self.lit.truncate(depth),
            Key::Esc | Key::Function(10) => *self = MenuBar::default(),
            Key::Right if lit.is_some_and(|lit| !page.items[lit].submenu.is_empty()) => self.lit.push(Some(0)),
            Key::Left => *self = MenuBar::at((open + menus.len() - 1) % menus.len(), Some(0)),
            Key::Right => *self = MenuBar::at((open + 1) % menus.len(), Some(0)),
            Key::Up => self.lit[depth] = Some(lit.and_then(|lit| lit.checked_sub(1)).unwrap_or(last)),
            Key::Down => self.lit[depth] = Some(lit.filter(|&lit| lit < last).map_or(0, |lit| lit + 1)),
            Key::Home | Key::PgUp => self.lit[depth] = Some(0),
            Key::End | Key::PgDn => self.lit[depth] = Some(last),
            _ if self.try_open(menus, &Event::Key(chord)) => {}
            key => {
                let index = if matches!(key, Key::Enter | Key::Char(' ')) { lit } else { page.item_for(chord) }?;
                match self.light(depth, page, Some(index)) {
                    Some(item) => return self.choose(item),
                    None => self.lit[depth + 1] = Some(0),
                }
            }
        }
        None
    }

    fn choose<T: Copy>(&mut self, item: &Item<T>) -> Option<T> {
        *self = MenuBar::default();
        Some(item.value)
    }

    pub(crate) fn draw<T>(&self, canvas: &mut Canvas, menus: &[Menu<T>]) {
        for (index, menu) in menus.iter().enumerate() {
            if self.open == Some(index) {
                canvas.fill(menu.area, Colour::Green);
            }
            draw_label(canvas, menu.area.corner() + Point::new(GLYPH.width, 2), menu.title, Colour::Black, Colour::Red);
        }
        // All shadows are drawn before any page, because a submenu's shadow would darken the ticks of its menu.
        let pages = self.pages(menus, canvas.size());
        for page in &pages {
            draw_shadow(canvas, page.area);
        }
        for (page, &lit) in pages.iter().zip(&self.lit) {
            page.draw(canvas, lit);
        }
    }
}

fn title_at<T>(menus: &[Menu<T>], at: Point) -> Option<usize> {
    menus.iter().position(|menu| menu.area.contains(at))
}
