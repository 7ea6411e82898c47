//! Writing a file so that it is either whole or not there at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
    let old = match fs::metadata(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
        old => old.ok(),
    };
    if let Some(old) = &old {
        // Renaming would get past a file's write protection, so opening it is the test.
        let file = File::options().write(true).open(path)?;
        if !old.is_file() {
            return fill(&file, write);
        }
    }
    let target = link_target(path);
    let temporary = temporary_beside(&target, old.as_ref())?;
    let result = fill(temporary.as_file(), write)?;
    temporary.as_file().sync_data()?;
    let renamed = match existing {
        Existing::Replace => temporary.persist(target),
        Existing::Keep => temporary.persist_noclobber(target),
    };
    renamed.map_err(|failure| failure.error)?;
    Ok(result)
}

fn fill<T, E: From<io::Error>>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Where a chain of links ends, even if nothing is there yet.
fn link_target(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(LONGEST_CHAIN).last().unwrap_or_default()
}

fn temporary_beside(target: &Path, old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened here, the file gets ordinary permissions, and an error does not name it.
    let create = |path: &Path| File::create_new(path);
    let temporary = tempfile::Builder::new().prefix(".egalife-").suffix(".tmp").make_in(folder, create)?;
    if let Some(old) = old {
        // Some file systems have no permissions to set, which is no reason to lose the save.
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    Ok(temporary)
}
