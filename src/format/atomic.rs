//! Writing a file so that it is either whole or not there at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, PersistError};

use super::WriteError;
use super::error::Cause;
use super::temporary;

/// What to do about a file that already has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    /// Fail with [`ErrorKind::AlreadyExists`].
    Keep,
}

/// Lets `write` fill a temporary file, which takes the name only if all went well.
///
/// A link is followed, and a replaced file keeps its permissions. A device or a pipe is written to, never replaced.
pub(crate) fn write_atomically<T, E: From<io::Error>>(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Err(io::Error::from(ErrorKind::AlreadyExists).into());
    }
    let old = old_file(path)?;
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path)?, write);
    }
    let target = link_target(path);
    let temporary = temporary::beside(&target)?;
    if let Some(old) = old {
        // Some file systems have no permissions to set, which is no reason to lose the save.
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    let result = fill(temporary.as_file(), write)?;
    temporary.as_file().sync_data()?;
    rename(temporary, &target, existing)?;
    Ok(result)
}

/// On Windows a rename fails while another program has either file open, as a virus scanner has for a moment.
fn rename(mut temporary: NamedTempFile, target: &Path, existing: Existing) -> io::Result<()> {
    let mut pauses = [10, 30, 100, 300, 600].into_iter().filter(|_| cfg!(windows)).map(Duration::from_millis);
    loop {
        let renamed =
            if existing == Existing::Keep { temporary.persist_noclobber(target) } else { temporary.persist(target) };
        let Err(PersistError { error, file }) = renamed else { return Ok(()) };
        match pauses.next().filter(|_| error.kind() != ErrorKind::AlreadyExists) {
            Some(pause) => std::thread::sleep(pause),
            None if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {
                return Err(io::Error::new(error.kind(), "another program may have the file open"));
            }
            None => return Err(error),
        }
        temporary = file;
    }
}

/// Fails if [`write_atomically`] could not begin, so that the error comes before a long run and not after it.
///
/// A pipe is not opened, since closing it again would end its reader's input.
pub(crate) fn check_writable(path: &Path) -> Result<(), WriteError> {
    let checked = old_file(path).and_then(|old| match old {
        Some(old) if !old.is_file() => Ok(()),
        _ => temporary::beside(&link_target(path)).map(drop),
    });
    checked.map_err(|error| Cause::from(error).in_file(path))
}

/// The metadata of the file that already has this name, if there is one. A folder or a write-protected file is an
/// error.
fn old_file(path: &Path) -> io::Result<Option<Metadata>> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        old => old?,
    };
    if old.is_file() || old.is_dir() {
        // A rename would replace even a write-protected file, so the file is opened for writing to check that this is
        // allowed.
        File::options().write(true).open(path)?;
    }
    Ok(Some(old))
}

fn fill<T, E: From<io::Error>>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Where a chain of links ends, even if nothing is there yet.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(LONGEST_CHAIN).last().unwrap_or_default()
}
