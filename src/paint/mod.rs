//! Pixels: the canvas, its 16 colours and one font, and drawing a world on it.

mod canvas;
mod colour;
mod draw;
mod font;
mod geometry;
mod scene;
mod theme;
mod thumbnail;
mod viewport;
mod why;
mod zoom;

pub(crate) use canvas::Canvas;
pub(crate) use colour::Colour;
pub(crate) use draw::{Look, draw_overlay, draw_scene, draw_silhouette};
pub(crate) use font::{GLYPH, elided, text_width};
pub(crate) use geometry::{Area, Point, Size};
pub(crate) use scene::Scene;
pub(crate) use theme::Theme;
pub(crate) use viewport::Viewport;
pub(crate) use why::explain;
pub(crate) use zoom::Zoom;
