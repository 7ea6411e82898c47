//! Widgets in the manner of Turbo Vision. Nothing here knows of Life.

mod choices;
mod event;
mod field;
mod form;
mod list;
mod menu;
mod menu_page;
mod pan;
mod panel;
mod picture_grid;
mod pointer;
mod scroll;
mod style;

pub(crate) use event::{Button, Chord, Event, Key};
pub(crate) use field::Field;
pub(crate) use form::{ClipboardRequest, Form};
pub(crate) use list::List;
pub(crate) use menu::{Menu, MenuBar};
pub(crate) use menu_page::Item;
pub(crate) use pan::Pan;
pub(crate) use panel::Panel;
pub(crate) use picture_grid::GridPlace;
pub(crate) use pointer::Pointer;
pub(crate) use scroll::{Direction, Grip, Scroll, ScrollBar};
pub(crate) use style::{ButtonState, LINE, draw_bevel, draw_button, plain, wrapped};
