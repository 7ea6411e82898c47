//! Pixels: the canvas, its 16 colours and one font, and drawing a world on it.

mod board;
mod canvas;
mod cells;
mod colour;
mod curve;
mod density;
mod font;
mod geometry;
mod icon;
mod period_map;
mod rings;
mod scene;
mod state_inks;
mod states;
mod theme;
mod thumbnail;
mod viewport;
mod why;
mod zoom;

pub(crate) use board::{Look, draw_scene};
pub(crate) use canvas::Canvas;
pub(crate) use cells::{draw_outline, draw_overlay, draw_silhouette, draw_squares};
pub(crate) use colour::Colour;
pub(crate) use colour::Ink;
pub(crate) use curve::Axes;
pub(crate) use font::{GLYPH, elided, text_pixels, text_width};
pub(crate) use geometry::{Area, Point, Size};
pub(crate) use icon::draw_icon;
pub(crate) use period_map::draw_period_map;
pub(crate) use scene::{Recall, Scene};
pub(crate) use state_inks::state_inks;
pub(crate) use states::{draw_states, shows_states};
pub(crate) use theme::Theme;
pub(crate) use viewport::Viewport;
pub(crate) use why::{can_explain, explain};
pub(crate) use zoom::Zoom;
