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
    let target = renamable(link_target(path));
    let temporary = temporary::beside(&target)?;
    if let Some(old) = old {
        // Some file systems have no permissions to set, which is no reason to lose the save.
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    let result = fill(temporary.as_file(), write)?;
    sync(temporary.as_file())?;
    rename(temporary, &target, existing)?;
    Ok(result)
}

/// Windows takes a path of over 259 characters only in its `\\?\` form. The standard library converts paths by
/// itself, but `tempfile` does not when it renames.
fn renamable(target: PathBuf) -> PathBuf {
    /// This leaves room for the temporary file's name in place of the target's.
    const LONGEST_PLAIN: usize = 230;
    let whole = std::path::absolute(&target).unwrap_or_default();
    match whole.to_str() {
        Some(whole) if cfg!(windows) && whole.len() > LONGEST_PLAIN => in_long_form(whole).into(),
        _ => target,
    }
}

/// Takes an absolute Windows path.
fn in_long_form(path: &str) -> String {
    match path.strip_prefix(r"\\") {
        None => format!(r"\\?\{path}"),
        Some(rest) if rest.starts_with(['?', '.']) => path.into(),
        Some(on_a_server) => format!(r"\\?\UNC\{on_a_server}"),
    }
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

/// On macOS `sync_data` also empties the drive's own cache, which a network share refuses. Plain `fsync` works there.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open for as long as the file. std has no plain `fsync` on macOS.
    let fsync = || if unsafe { libc::fsync(file.as_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    first_supported(&[&|| file.sync_data(), &fsync])
}

/// The result of the first way to sync that the file system knows. One that knows none is no reason to lose the save.
#[cfg(unix)]
fn first_supported(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    const UNSUPPORTED: [i32; 4] = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL];
    for way in ways {
        match way() {
            Err(error) if error.raw_os_error().is_some_and(|code| UNSUPPORTED.contains(&code)) => {}
            result => return result,
        }
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_sync_that_is_not_supported_gives_way_to_the_next_but_a_failure_counts() {
        let unsupported = || Err(io::Error::from_raw_os_error(libc::ENOTSUP));
        let full = || Err(io::Error::from_raw_os_error(libc::ENOSPC));
        assert!(first_supported(&[&unsupported, &unsupported]).is_ok());
        assert_eq!(first_supported(&[&unsupported, &full]).unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(first_supported(&[&full, &|| Ok(())]).unwrap_err().kind(), ErrorKind::StorageFull);
    }

    #[test]
    fn the_long_form_names_the_same_drive_or_server() {
        assert_eq!(in_long_form(r"C:\a\b.rle"), r"\\?\C:\a\b.rle");
        assert_eq!(in_long_form(r"\\school\pupils\b.rle"), r"\\?\UNC\school\pupils\b.rle");
        assert_eq!(in_long_form(r"\\?\C:\a\b.rle"), r"\\?\C:\a\b.rle");
    }

    #[test]
    fn a_file_with_a_long_path_is_written_and_replaced() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("a".repeat(150)).join("b".repeat(150));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join("gun.rle");
        for (existing, text) in [(Existing::Keep, "old"), (Existing::Replace, "new")] {
            write_atomically(&path, existing, |file| file.write_all(text.as_bytes())).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        // Wine takes a long path in any form, so the form itself is checked.
        assert_eq!(renamable(path).to_string_lossy().starts_with(r"\\?\"), cfg!(windows));
        assert_eq!(renamable("gun.rle".into()), Path::new("gun.rle"));
    }
}
