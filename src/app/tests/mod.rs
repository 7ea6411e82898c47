//! The whole program, driven by scripted events with no display.

mod beginners;
mod bench;
mod buttons;
mod circuits;
mod clipboard;
mod editing;
mod exporting;
mod files;
mod finding;
mod hand_made;
mod hands;
mod laboratory;
mod lessons;
mod options;
mod quitting;
mod recovery;
mod running;
mod saving;
mod script;
mod settings;
mod states;
mod storm;
mod tabs;
mod toolbox;
mod viewing;
mod welcome;
mod widgets;
mod worlds;

use script::Script;
