//! Writing a world in the format that a file's name asks for.

mod macrocell;
mod plain;
mod rle;
mod sink;
mod size;

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::error::Cause;
use super::limits::FILE_BYTES;
use super::{Existing, RuleFiles, WriteError, name, write_atomically};
use crate::progress::Progress;
use crate::text::printable;
use crate::world::{Board, Family, Generation, Info, Rect, Rule, World};
use sink::Sink;
use size::TreeSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Rle,
    /// RLE that states even generation 0, which a name like `gun.123` would otherwise overrule.
    DatedRle,
    Plaintext,
    Life106,
    Macrocell,
}

impl Format {
    /// The format that a name asks for, and whether it is to be compressed.
    fn of(path: &Path) -> Result<(Format, bool), Cause> {
        let (extension, compressed) = name::extension(path);
        let format = match &*extension {
            "rle" => Format::Rle,
            "cells" | "txt" => Format::Plaintext,
            "lif" | "life" => Format::Life106,
            "mc" => Format::Macrocell,
            _ if name::generation_in(path).is_some() => Format::DatedRle,
            _ => return Err(Cause::UnknownExtension),
        };
        Ok((format, compressed))
    }

    fn title(self) -> &'static str {
        match self {
            Format::Rle | Format::DatedRle => "RLE",
            Format::Plaintext => "plaintext",
            Format::Life106 => "Life 1.06",
            Format::Macrocell => "macrocell",
        }
    }

    fn too_large(self, limit: usize) -> Cause {
        let advice = if self == Format::Macrocell { "" } else { "; a macrocell file (.mc) may hold it" };
        Cause::TooLarge { format: self.title(), limit, advice }
    }

    /// The formats that keep everything, the better one for this world first.
    fn lossless(world: &World) -> [Format; 2] {
        let is_repetitive = TreeSize::of(&world.pattern).is_repetitive();
        if is_repetitive { [Format::Macrocell, Format::Rle] } else { [Format::Rle, Format::Macrocell] }
    }
}

/// A world on its way to a file.
#[derive(Clone, Copy)]
struct Saving<'a> {
    world: &'a World,
    info: &'a Info,
    frame: Option<Rect>,
    /// The text of the rule file that goes along.
    rule_file: Option<&'a str>,
    limit: usize,
    progress: &'a Progress,
}

impl<'a> Saving<'a> {
    /// A job for a text that may be opened anywhere, and so carries any rule file that Golly and egalife do not both have.
    fn new(world: &'a World, info: &'a Info, progress: &'a Progress) -> Saving<'a> {
        let rule_file = world.rule.file().filter(|file| !file.is_known_everywhere()).map(|file| &file.text[..]);
        Saving { world, info, frame: None, rule_file, limit: FILE_BYTES, progress }
    }

    /// Carries the rule file only if a pattern at this path would not find it, since a copy hides every later edit of
    /// the rule. Life in colours always goes along, for Golly's sake.
    fn for_path(self, path: &Path) -> Saving<'a> {
        let rule = self.world.rule;
        let is_needed = || rule.is_coloured_life() || !RuleFiles::for_pattern(Some(path)).finds_by_name(rule);
        Saving { rule_file: rule.file().filter(|_| is_needed()).map(|file| &file.text[..]), ..self }
    }

    fn write(self, format: Format, out: &mut dyn Write) -> Result<(), Cause> {
        if !TreeSize::may_fit(&self.world.pattern, format, self.limit) {
            return Err(format.too_large(self.limit));
        }
        let live_cells = || self.world.with_rule(Rule::life()).pattern;
        let info = &self.info.with_labels_from(self.world.label_origin(self.frame));
        let job = Saving { info, ..self };
        let mut sink = Sink::new(out, format, self.limit, self.progress);
        match format {
            Format::Rle | Format::DatedRle => rle::write(&mut sink, job, format == Format::DatedRle),
            Format::Plaintext => plain::write_picture(&mut sink, &live_cells(), info),
            Format::Life106 => plain::write_positions(&mut sink, &live_cells()),
            Format::Macrocell => macrocell::write(&mut sink, job),
        }?;
        sink.flush()
    }

    fn save(self, path: &Path, format: Format, compression: Option<Compression>) -> Result<(), Cause> {
        write_atomically(path, Existing::Replace, |out| {
            let Some(level) = compression else { return self.write(format, out) };
            let mut gzip = GzEncoder::new(out, level);
            self.write(format, &mut gzip)?;
            Ok(gzip.try_finish()?)
        })
    }

    fn text(self, format: Format) -> Result<String, Cause> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes)?;
        Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
    }
}

/// Writes the world in the format of the path's extension: `.rle`, `.cells`, `.lif` (Life 1.06) or `.mc`, compressed
/// if `.gz` follows. A name like `gun.123` gets RLE. An old file is replaced only by a complete new one.
/// A rule file goes into the pattern only if it would not be found from there.
///
/// The result is notes for the user, a line each, on what the format could not hold.
pub fn save(path: impl AsRef<Path>, world: &World, info: &Info) -> Result<Vec<String>, WriteError> {
    let path = path.as_ref();
    check_world(world).map_err(|cause| cause.in_file(path))?;
    save_with(path, world, info, &Progress::default())
}

/// Refuses a world whose public fields were set to what no file can hold.
fn check_world(world: &World) -> Result<(), Cause> {
    match world {
        _ if !world.fits_its_board() => Err(Cause::OffBoard),
        _ if !world.fits_its_rule() => Err(Cause::UnknownState),
        _ if world.generation > Generation::MAX => Err(Cause::PastLastGeneration),
        _ => Ok(()),
    }
}

/// [`save`] that can be cancelled.
pub(crate) fn save_with(
    path: &Path,
    world: &World,
    info: &Info,
    progress: &Progress,
) -> Result<Vec<String>, WriteError> {
    let job = Saving::new(world, info, progress).for_path(path);
    let saved = Format::of(path).and_then(|(format, compressed)| {
        job.save(path, format, compressed.then(|| Compression::new(4)))?;
        Ok(notes(format, world, info))
    });
    saved.map_err(|cause| cause.in_file(path))
}

/// Refuses a name that [`save`] would refuse, so that it need not be found out after a long run.
pub(crate) fn check_output(path: &Path) -> Result<(), WriteError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let checked = Format::of(path).and_then(|_| Ok(folder.map(Path::metadata).transpose()?));
    checked.map(drop).map_err(|cause| cause.in_file(path))
}

/// Writes a compressed pattern file from which [`super::open`] restores everything, whatever the path's extension.
pub(crate) fn save_whole(path: &Path, world: &World, info: &Info) -> Result<(), WriteError> {
    let progress = Progress::default();
    let job = Saving::new(world, info, &progress);
    let save = |format| job.save(path, format, Some(Compression::fast()));
    let [better, other] = Format::lossless(world);
    match save(better) {
        Err(Cause::TooLarge { .. } | Cause::OutOfRange(_) | Cause::OutOfMemory) => save(other),
        saved => saved,
    }
    .map_err(|cause| cause.in_file(path))
}

/// The world as the text of an RLE file.
pub fn to_rle(world: &World, info: &Info) -> Result<String, WriteError> {
    check_world(world)?;
    Ok(Saving::new(world, info, &Progress::default()).text(Format::Rle)?)
}

/// Writes the world to a stream, in the format of this extension. Returns the notes that [`save`] would.
pub(crate) fn write_stream(
    out: &mut dyn Write,
    extension: &str,
    world: &World,
    info: &Info,
) -> Result<Vec<String>, WriteError> {
    let (format, _) = Format::of(&Path::new("pattern").with_extension(extension))?;
    Saving::new(world, info, &Progress::default()).write(format, out)?;
    Ok(notes(format, world, info))
}

/// [`to_rle`] for a selection, whose size and empty margins the header keeps.
pub(crate) fn to_framed_rle(world: &World, info: &Info, frame: Rect, max_bytes: usize) -> Result<String, WriteError> {
    let progress = Progress::default();
    let job = Saving { frame: Some(frame), limit: max_bytes, ..Saving::new(world, info, &progress) };
    Ok(job.text(Format::Rle)?)
}

/// The world in a format that keeps everything, if one does so within `max_bytes`.
pub(super) fn to_whole_text(world: &World, info: &Info, max_bytes: usize) -> Option<String> {
    let progress = Progress::default();
    let job = Saving { limit: max_bytes, ..Saving::new(world, info, &progress) };
    Format::lossless(world).into_iter().find_map(|format| job.text(format).ok())
}

/// What a file of this name could not hold of the world, like "rule".
pub(crate) fn losses(path: &Path, world: &World, info: &Info) -> Vec<&'static str> {
    Format::of(path).map(|(format, _)| lost_parts(format, world, info)).unwrap_or_default()
}

fn lost_parts(format: Format, world: &World, info: &Info) -> Vec<&'static str> {
    let is_bare = matches!(format, Format::Plaintext | Format::Life106);
    let is_moved = world.pattern.bounds().is_some_and(|bounds| (bounds.x, bounds.y) != (0, 0));
    let parts = [
        ("states", is_bare && world.pattern.has_states()),
        ("rule", is_bare && world.rule != Rule::life()),
        ("board", is_bare && world.board != Board::INFINITE),
        ("generation", is_bare && world.generation != Generation::ZERO),
        ("position", format == Format::Plaintext && is_moved),
        ("name and comments", format == Format::Life106 && *info != Info::default()),
    ];
    parts.into_iter().filter(|(_, is_lost)| *is_lost).map(|(part, _)| part).collect()
}

/// Notes on what a file of this format leaves out, and on whether Golly opens it.
fn notes(format: Format, world: &World, info: &Info) -> Vec<String> {
    let lost = lost_parts(format, world, info).join(", ");
    let loss = (!lost.is_empty()).then(|| format!("{} cannot hold the {lost}; .rle and .mc can", format.title()));
    let bounds = world.pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    loss.into_iter().chain(beyond_golly(format, world.rule, bounds).map(String::from)).collect()
}

/// A warning, if Golly would refuse or misread a file of this format.
fn beyond_golly(format: Format, rule: Rule, bounds: Rect) -> Option<&'static str> {
    /// Golly starts a new row after this many characters.
    const WIDEST_ROW: i64 = 19_999;
    let is_near = Rect::centred(u32::MAX.into(), u32::MAX.into()).encloses(bounds);
    match format {
        Format::Macrocell if matches!(rule.family(), Family::Range(_)) => {
            Some("Golly opens Larger than Life only from an RLE file (.rle)")
        }
        Format::Macrocell => rule.strobes().then_some("Golly opens this B0 rule only from an RLE file (.rle)"),
        Format::Plaintext => (bounds.width > WIDEST_ROW).then_some("Golly misreads rows this long; .rle suits it"),
        _ => (!is_near).then_some("Golly opens cells this far from the origin only from a macrocell file (.mc)"),
    }
}

/// Writes the name, the author and the comments after their three tags. What overfills a line goes on as a comment.
fn write_info(sink: &mut Sink, info: &Info, [name, author, comment]: [&str; 3]) -> Result<(), Cause> {
    /// Golly cuts a line of about 10,000 bytes in two, and takes the second part for cells.
    const LONGEST: usize = 4000;
    let credits = [(name, &info.name), (author, &info.author)].into_iter().filter(|(_, text)| !text.is_empty());
    credits.chain(info.comments.iter().map(|text| (comment, text))).try_for_each(|(tag, text)| {
        let text = printable(text);
        let mut tag = if text.is_empty() { tag.trim_end() } else { tag };
        let mut rest = &*text;
        while rest.len() > LONGEST {
            let (line, more) = rest.split_at(rest.floor_char_boundary(LONGEST));
            sink.line(format_args!("{tag}{line}"))?;
            tag = comment;
            rest = more;
        }
        sink.line(format_args!("{tag}{rest}"))
    })
}
