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
//!
//! A search program puts patterns together and asks what becomes of them. This one tries every way in which two
//! gliders can collide, head on or at a right angle, and prints what each makes:
//!
//! ```
//! use std::collections::BTreeSet;
//!
//! use egalife::{Cell, Orientation, Pattern, Simulation, World, identify};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?; // It flies south-east. An apgcode would do as well.
//! let turned = glider.oriented(Orientation::CLOCKWISE);
//! let head_on = (turned.oriented(Orientation::CLOCKWISE), Cell::new(12, 12));
//! let mut outcomes = BTreeSet::new();
//! for (other, start) in [(turned, Cell::new(18, 0)), head_on] {
//!     let mut flight = Simulation::start(&World::new(other.moved(start)?))?;
//!     for _phase in 0..4 {
//!         for (x, y) in (0..2).flat_map(|x| (-9..=9).map(move |y| (x, y))) {
//!             let both = glider.union(&flight.snapshot().pattern.moved(Cell::new(x, y))?);
//!             let identity = identify(&World::new(both), 1000)?;
//!             let census = identity.census().iter();
//!             let made = census.map(|row| format!("{} {}", row.count, row.name.unwrap_or(&row.description)));
//!             let made = made.collect::<Vec<_>>().join(", ");
//!             if outcomes.insert(made.clone()) {
//!                 println!("{identity}: {made}");
//!             }
//!         }
//!         flight.advance(1)?;
//!     }
//! }
//! for made in ["", "1 Block", "1 Blinker", "1 Beehive", "1 Boat", "1 Loaf", "1 Pond", "1 Eater 1", "4 Blinker"] {
//!     assert!(outcomes.contains(made), "{made} is not among {outcomes:?}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod app;
mod cli;
mod engine;
mod export;
mod format;
mod host;
mod huge_pages;
mod lab;
mod paint;
mod progress;
mod text;
mod ui;
mod window;
mod world;

#[doc(hidden)]
pub use cli::main;
pub use engine::{EngineError, Simulation, advance};
pub use format::{PatternFile, ReadError, WriteError, open, read, save, to_rle};
pub use lab::{
    Answer, BadQuestion, BoxSize, Choice, Crash, CrashGroup, Crashes, Found, Question, Verdict, Wanted, find,
};
pub use lab::{CensusRow, Figures, Growth, Identity, Kind, identify};
pub use progress::Progress;
pub use world::{
    BadBoard, BadRule, Board, Cell, Generation, Info, Orientation, OutOfRange, Pattern, Rect, Rule, State, World,
};
