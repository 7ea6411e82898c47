//! Names, and what happens on the disk.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::*;
use crate::progress::Progress;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn write_text(path: &Path, existing: Existing, text: &str) -> io::Result<()> {
    write_atomically(path, existing, |out| out.write_all(text.as_bytes()))
}

#[test]
fn a_numbered_name_gives_the_generation_unless_the_file_does() {
    let folder = tempfile::tempdir().unwrap();
    let generation = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        open(folder.path().join(name)).unwrap().world.generation.0
    };
    assert_eq!(generation("gun.123", GLIDER_RLE), 123);
    assert_eq!(generation("gun.123", &format!("#CXRLE Gen=0\n{GLIDER_RLE}")), 0);
    assert_eq!(generation("2.2.4.rle", GLIDER_RLE), 0);
}

#[test]
fn a_refused_or_cancelled_save_leaves_the_old_file_and_nothing_else() {
    let cancelled = Progress::default();
    cancelled.cancel();
    let cases = [
        ("old.png", World::new(glider()), Progress::default(), "must end in"),
        ("old.rle", huge_world(), Progress::default(), "too large for RLE"),
        ("old.lif", huge_world(), Progress::default(), "too large"),
        ("old.cells", World::new(glider().union(&glider_at(1 << 20, 1 << 20))), Progress::default(), "too large"),
        ("old.mc.gz", World::new(glider()), cancelled, "cancelled"),
    ];
    for (name, world, progress, mention) in cases {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let message = save_with(&path, &world, &Info::default(), &progress).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(mention), "{message}");
        assert_eq!((fs::read_to_string(&path).unwrap(), names_in(folder.path())), ("old".into(), vec![name.into()]));
    }
}

#[test]
fn a_hopeless_output_is_known_beforehand() {
    let is_fine = |name: &str| check_output(Path::new(name)).is_ok();
    assert_eq!(["a.rle", "a.Cells.GZ", "a.7"].map(is_fine), [true; 3]);
    assert_eq!(["a", "a.gz", "a.png", "no/such/folder/a.rle"].map(is_fine), [false; 4]);
}

#[test]
fn keeping_never_overwrites_even_a_file_that_appears_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let raced = write_atomically(&path, Existing::Keep, |_| fs::write(&path, "theirs"));
    assert_eq!(raced.unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(write_text(&path, Existing::Keep, "ours").unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!((fs::read_to_string(&path).unwrap(), names_in(folder.path())), ("theirs".into(), vec!["a".into()]));
}

#[test]
fn opening_can_be_cancelled_and_a_preview_refuses_what_is_large() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, gzipped(format!("{GLIDER_RLE}{}", " ".repeat(5 << 20)).as_bytes())).unwrap();
    assert!(preview(&path).unwrap_err().to_string().contains("4 MB"));
    let progress = Progress::default();
    assert_eq!(open_with(&path, Pixels::Auto, &progress).unwrap().world.pattern, glider());
    progress.cancel();
    assert!(open_with(&path, Pixels::Auto, &progress).unwrap_err().to_string().ends_with("a.rle: cancelled"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_outlive_a_save() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, plain] = ["link", "target", "plain"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        symlink("target", &link).unwrap();
        fs::write(&plain, "").unwrap();
        write_text(&link, Existing::Replace, "one").unwrap();
        assert_eq!(mode(&target), mode(&plain));
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_text(&link, Existing::Replace, "two").unwrap();
        assert_eq!((link.is_symlink(), mode(&target), &*fs::read_to_string(&target).unwrap()), (true, 0o640, "two"));
    }

    #[test]
    fn a_pipe_is_written_to_but_never_replaced_or_previewed() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        assert!(preview(&pipe).unwrap_err().to_string().contains("ordinary"));
        std::thread::scope(|scope| {
            scope.spawn(|| write_text(&pipe, Existing::Replace, GLIDER_RLE).unwrap());
            assert_eq!(open(&pipe).unwrap().world.pattern, glider());
        });
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
    }
}
