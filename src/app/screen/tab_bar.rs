//! The tabs, at the left of the bottom scroll bar's row. They show only when there are two or more.

use std::ops::Range;

use crate::app::action::Action;
use crate::app::commands;
use crate::app::dialogs::TabList;
use crate::app::tabs::{Tab, TabId, Tabs};
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, elided, text_width};
use crate::ui::{Button, Event, ScrollBar, draw_bevel};

#[derive(Default)]
pub(crate) struct TabBar {
    /// From left to right.
    parts: Vec<Part>,
}

struct Part {
    role: Role,
    label: String,
    area: Area,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Opens the list of all tabs, when some have no room.
    List,
    HiddenTab(TabId),
    ShownTab(TabId),
    Close(TabId),
    New,
}

const PADDING: i32 = 4;
const BUTTON_WIDTH: i32 = GLYPH.width + 2 * PADDING;
const LEAST_SCROLL_BAR: i32 = 96;
/// The widths to which names are cut, in letters. The first at which all tabs fit is used.
const NAME_LENGTHS: [i32; 3] = [20, 12, 8];

impl TabBar {
    pub(crate) fn of(tabs: &Tabs) -> TabBar {
        let board = tabs.shown().work.view.viewport().area;
        let mut bar = TabBar::default();
        if tabs.all().len() < 2 {
            return bar;
        }
        let room = board.width - LEAST_SCROLL_BAR - 2 * BUTTON_WIDTH;
        let fitting = NAME_LENGTHS.map(|letters| labels(tabs, letters)).into_iter();
        let mut fitting = fitting.filter(|labels| labels.iter().map(|label| width_of(label)).sum::<i32>() <= room);
        let labels = fitting.next().unwrap_or_else(|| labels(tabs, NAME_LENGTHS[NAME_LENGTHS.len() - 1]));
        let mut shown = page_around(tabs.shown_index(), &labels, room);
        if shown.len() < labels.len() {
            let count = format!("{}▲", labels.len());
            shown = page_around(tabs.shown_index(), &labels, room - width_of(&count));
            bar.push(Role::List, count, board);
        }
        for index in shown {
            let id = tabs.all()[index].id();
            if index == tabs.shown_index() {
                bar.push(Role::ShownTab(id), labels[index].clone(), board);
                bar.push(Role::Close(id), "x".into(), board);
            } else {
                bar.push(Role::HiddenTab(id), labels[index].clone(), board);
            }
        }
        bar.push(Role::New, "+".into(), board);
        bar
    }

    fn push(&mut self, role: Role, label: String, board: Area) {
        let area = Area::new(board.x + self.width(), board.bottom(), width_of(&label), ScrollBar::THICKNESS);
        self.parts.push(Part { role, label, area });
    }

    pub(crate) fn width(&self) -> i32 {
        self.parts.iter().map(|part| part.area.width).sum()
    }

    fn role_at(&self, at: Point) -> Option<Role> {
        self.parts.iter().find(|part| part.area.contains(at)).map(|part| part.role)
    }

    /// `None` unless the event is a press or the wheel on the bar. The middle button closes any tab.
    pub(crate) fn handle(&self, event: &Event) -> Option<Action> {
        let (button, at) = match *event {
            Event::Press { button, at, .. } => (button, at),
            Event::Wheel { at, notches, .. } => {
                return self.role_at(at).map(|_| Action::tabs(move |tabs| tabs.step(-notches.signum() as isize)));
            }
            _ => return None,
        };
        Some(match (button, self.role_at(at)?) {
            (Button::Left, Role::Close(id)) | (Button::Middle, Role::HiddenTab(id) | Role::ShownTab(id)) => {
                Action::tabs(move |tabs| commands::close_tab(tabs, id))
            }
            (Button::Left, Role::HiddenTab(id)) => Action::tabs(move |tabs| tabs.show(id)),
            (Button::Left, Role::List) => Action::tabs(TabList::open),
            (Button::Left, Role::New) => commands::NEW_TAB.action(),
            _ => Action::Nothing,
        })
    }

    /// What the part at this point is, for the status bar.
    pub(super) fn describe(&self, at: Point, tabs: &Tabs) -> Option<String> {
        Some(match self.role_at(at)? {
            Role::List => "List all the tabs".into(),
            Role::Close(_) => "Close this tab; Undo brings it back".into(),
            Role::New => commands::NEW_TAB.help.into(),
            Role::HiddenTab(id) | Role::ShownTab(id) => {
                let tab = tabs.all().iter().find(|tab| tab.id() == id)?;
                format!("{}{}", tab.name(), if tab.is_unsaved() { ", not saved" } else { "" })
            }
        })
    }

    /// The tab in view is of a piece with the board above it.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for Part { role, label, area } in &self.parts {
            let (paper, ink) = match role {
                Role::ShownTab(_) => (Colour::Black, Colour::White),
                Role::Close(_) => (Colour::Black, Colour::LightRed),
                _ => (Colour::LightGrey, Colour::Black),
            };
            canvas.fill(*area, paper);
            if matches!(role, Role::List | Role::New) {
                draw_bevel(canvas, *area, false);
            } else if matches!(role, Role::HiddenTab(_)) {
                canvas.fill(Area { x: area.right() - 1, width: 1, ..*area }, Colour::Black);
            }
            canvas.within(*area, |canvas| _ = canvas.text(area.corner() + Point::new(PADDING, -1), label, ink));
        }
    }
}

fn width_of(label: &str) -> i32 {
    text_width(label) + 2 * PADDING
}

/// Each tab's name cut to this many letters, with a star if it is not saved.
fn labels(tabs: &Tabs, letters: i32) -> Vec<String> {
    let label = |tab: &Tab| elided(&tab.name(), letters * GLYPH.width) + if tab.is_unsaved() { "*" } else { "" };
    tabs.all().iter().map(label).collect()
}

/// The tabs are parted into pages that fit the room, so that they hold still while one of a page is in view.
fn page_around(shown: usize, labels: &[String], room: i32) -> Range<usize> {
    let mut page = 0..0;
    let mut used = 0;
    for (index, label) in labels.iter().enumerate() {
        if used + width_of(label) > room {
            if page.contains(&shown) {
                break;
            }
            page.start = index;
            used = 0;
        }
        page.end = index + 1;
        used += width_of(label);
    }
    page
}
