//! Dialogs are values on a stack. The top one gets the events, and answers with something for the app to do.

mod dialog;
mod export;
mod files;
mod grid_size;
mod help;
mod identify;
mod info;
mod jump;
mod library;
mod parts;
mod place;
mod question;
mod random;
mod recover;
mod rules;
mod search;
mod stack;
mod text;

pub(super) use dialog::{Context, Dialog};
pub(super) use export::{Export, Picture};
pub(super) use files::{Files, Saving};
pub(super) use grid_size::GridSize;
pub(super) use help::Help;
pub(super) use identify::Identify;
pub(super) use info::PatternInfo;
pub(super) use jump::Jump;
pub(super) use library::Library;
pub(super) use place::Place;
pub(super) use question::Question;
pub(super) use random::Random;
pub(super) use recover::Recover;
pub(super) use rules::Rules;
pub(super) use search::Search;
pub(super) use stack::Dialogs;
pub(super) use text::Text;
