//! The steps of opening, saving and exporting: which dialog comes next, and what is said at the end.

mod exporting;
mod naming;
mod opening;
mod puzzles;
mod recovering;
mod rule_files;
mod saving;

pub(super) use exporting::{name_export, save_census, save_screenshot, save_series, show_folder};
pub(super) use opening::{browse, browse_library, open_at_launch, open_clipboard, open_file, open_files, paste};
pub(super) use puzzles::save_puzzle;
pub(super) use recovering::{browse_drawings, recover_last_work};
pub(super) use saving::{save, save_as};
