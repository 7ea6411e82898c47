//! The program under test, kept away from the files of whoever runs the tests.

use std::path::Path;
use std::process::Command;

/// `egalife` with no display, no folders of rule files and a home folder of its own.
pub fn egalife() -> Command {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("home");
    let mut command = Command::new(env!("CARGO_BIN_EXE_egalife"));
    command.env("EGALIFE_RULES", "").env("HOME", home);
    command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME").env_remove("DISPLAY");
    command
}
