//! A Game of Life laboratory.

#![warn(missing_docs)]

mod cli;
mod engine;
mod export;
mod format;
mod lab;
mod paint;
mod progress;
mod text;
mod world;

#[doc(hidden)]
pub use cli::main;
pub use world::{BadBoard, BadRule, Board, Cell, Generation, Info, OutOfRange, Pattern, Rect, Rule, World};
