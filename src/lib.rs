//! A Game of Life laboratory. This crate is the `egalife` program, and a small library for reading,
//! advancing, identifying and saving patterns.
//!
//! ```
//! use egalife::Kind;
//!
//! let file = egalife::read(b"x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!")?;
//! let later = egalife::advance(&file.world, 1103)?;
//! assert_eq!(later.pattern.population(), 116);
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("ash.rle");
//! egalife::save(&path, &later, &file.info)?;
//! assert_eq!(egalife::open(&path)?.world, later);
//!
//! let glider = egalife::identify(&egalife::read(b".O.\n..O\nOOO")?.world, 1000)?;
//! assert!(matches!(glider.kind(), Kind::Spaceship { period: 4, .. }));
//! assert_eq!(glider.apgcode(), Some("xq4_153"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod app;
mod cli;
mod engine;
mod export;
mod format;
mod host;
mod lab;
mod paint;
mod progress;
mod text;
mod ui;
mod window;
mod world;

#[doc(hidden)]
pub use cli::main;
pub use engine::{EngineError, advance};
pub use format::{PatternFile, ReadError, WriteError, open, open_with_marks, read, read_with_marks, save};
pub use lab::{Identity, Kind, identify};
pub use world::{BadBoard, BadRule, Board, Cell, Generation, Info, OutOfRange, Pattern, Rect, Rule, State, World};
