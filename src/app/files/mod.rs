//! The steps of opening, saving and exporting: which dialog comes next, and what is said at the end.

mod exporting;
mod naming;
mod opening;
mod saving;

pub(super) use exporting::{name_export, save_census, save_screenshot, save_series};
pub(super) use opening::{browse, browse_recovery, greet, open_clipboard, open_file, opened, recover};
pub(super) use saving::{save, save_as};
