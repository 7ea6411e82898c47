//! The whole program, driven by scripted events with no display.

mod buttons;
mod editing;
mod files;
mod laboratory;
mod options;
mod recovery;
mod running;
mod script;
mod storm;
mod viewing;
mod widgets;

use script::Script;
