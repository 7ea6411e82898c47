//! A Game of Life laboratory.

#![warn(missing_docs)]

mod progress;

mod world;

pub use world::{BadBoard, BadRule, Board, Cell, Generation, Info, OutOfRange, Pattern, Rect, Rule, World};
