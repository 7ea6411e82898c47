//! The one reader for files, the clipboard, standard input and the library. It goes by content, never by name.
//!
//! Bytes are unpacked (gzip, PNG) and decoded to text; `detect` finds the pattern among the words around it and
//! hands it to its format, which fills in a [`Draft`].

mod apgcode;
mod binary;
mod carried_rule;
mod contents;
mod database;
mod detect;
mod draft;
mod drawing;
mod halves;
mod lifeviewer;
mod macrocell;
mod mcell;
mod mcell_table;
mod picture;
mod plain_runs;
mod rle;
mod runs;
mod sizes;
mod state_drawing;
mod stream;
mod table;
mod wrapping;
mod xlife;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;

use super::limits::{Budget, FILE_BYTES, PREVIEW_BYTES};
use super::{PatternFile, Pixels, ReadError, RuleFiles, name, screenshot};
use crate::progress::Progress;
use crate::world::{Pattern, Rule};
pub(crate) use apgcode::is_apgcode;
pub(crate) use contents::{Contents, open_contents, read_contents};
use draft::Draft;

/// What the user asked of a reading.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) pixels: Pixels,
    /// The rule for a text that names none, or none that can be run. It says what the states in that text mean.
    pub(crate) rule: Option<Rule>,
}

impl From<Pixels> for ReadOptions {
    fn from(pixels: Pixels) -> ReadOptions {
        ReadOptions { pixels, rule: None }
    }
}

/// Where the bytes come from, which decides where their rule file is looked for.
#[derive(Clone, Copy)]
enum Origin<'a> {
    File(&'a Path),
    Stream,
    BuiltIn,
}

/// Reads a pattern in any format: RLE, plaintext, dblife, Life 1.05 and 1.06, macrocell, MCell, a typed picture,
/// an apgcode, a line of a database, a 0/1 matrix, a list of positions, a PNG, GIF, BMP or JPEG picture, or any of these in gzip.
///
/// A History or Super pattern keeps its marks, which [`World::without_marks`](crate::World::without_marks) drops.
/// The cells of a picture may be several pixels wide, and their size is measured.
pub fn read(bytes: &[u8]) -> Result<PatternFile, ReadError> {
    interpret(bytes, &Budget::new(FILE_BYTES, &Progress::default()), Origin::Stream, ReadOptions::default())
}

/// [`read`] for a file that is built into the program, and so never depends on the user's rule files.
pub(super) fn read_built_in(bytes: &[u8]) -> Result<PatternFile, ReadError> {
    interpret(bytes, &Budget::new(FILE_BYTES, &Progress::default()), Origin::BuiltIn, ReadOptions::default())
}

/// Reads a file as [`read`] does. One named like `gun.123` opens at generation 123 unless it states its own.
/// A rule file that it names may lie beside it.
pub fn open(path: impl AsRef<Path>) -> Result<PatternFile, ReadError> {
    open_with(path.as_ref(), Pixels::Auto, &Progress::default())
}

/// [`open`] that can be cancelled, and takes options.
pub(crate) fn open_with(
    path: &Path,
    options: impl Into<ReadOptions>,
    progress: &Progress,
) -> Result<PatternFile, ReadError> {
    open_within(path, options.into(), &Budget::new(FILE_BYTES, progress)).map_err(|error| error.in_file(path))
}

/// [`open`] for a file browser: it answers at once, by refusing pipes, devices and large files.
pub(crate) fn preview(path: &Path) -> Result<PatternFile, ReadError> {
    match fs::metadata(path)? {
        file if !file.is_file() => Err(ReadError::new("this is not an ordinary file")),
        file if file.len() > PREVIEW_BYTES as u64 => Err(ReadError::new("too large to preview")),
        _ => open_within(path, ReadOptions::default(), &Budget::new(PREVIEW_BYTES, &Progress::default())),
    }
}

/// Reads a stream to its end. `title` stands for it in an error.
pub(crate) fn read_stream(stream: impl Read, options: ReadOptions, title: &str) -> Result<PatternFile, ReadError> {
    let budget = Budget::new(FILE_BYTES, &Progress::default());
    let bytes = take_all(stream, 0, &budget, ReadError::from);
    bytes
        .and_then(|bytes| interpret(&bytes, &budget, Origin::Stream, options))
        .map_err(|error| error.in_file(Path::new(title)))
}

/// Reads a stream that may hold many RLEs, apgcodes or lines of a database, and hands each to `take` until that returns false.
pub(crate) fn read_each(
    stream: impl Read,
    options: ReadOptions,
    mut take: impl FnMut(Result<PatternFile, ReadError>) -> bool,
) {
    let budget = Budget::new(FILE_BYTES, &Progress::default());
    let bytes = match take_all(stream, 0, &budget, ReadError::from)
        .and_then(|bytes| Ok(unpack(&bytes, &budget)?.unwrap_or(bytes)))
    {
        Ok(bytes) => bytes,
        Err(error) => {
            take(Err(error));
            return;
        }
    };
    let text = binary::text_of(&bytes, &budget).unwrap_or_default();
    let parts = stream::split(&text);
    // A single pattern is read from the bytes, which need not be text.
    let pieces: Vec<&[u8]> =
        if parts.len() == 1 { vec![&bytes] } else { parts.iter().map(|part| part.as_bytes()).collect() };
    for piece in pieces {
        if !take(interpret(piece, &budget, Origin::Stream, options)) {
            break;
        }
    }
}

/// Reads RLE, an apgcode or any other text that [`read`] takes, and keeps only the cells.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Pattern, ReadError> {
        read(text.as_bytes()).map(|file| file.world.pattern)
    }
}

fn open_within(path: &Path, options: ReadOptions, budget: &Budget) -> Result<PatternFile, ReadError> {
    let file = File::open(path)?;
    let bytes = take_all(&file, file.metadata()?.len(), budget, ReadError::from)?;
    interpret(&bytes, budget, Origin::File(path), options)
}

/// All of a stream that is expected to have about `expected` bytes. `explain` words a failure of the stream.
fn take_all(
    mut stream: impl Read,
    expected: u64,
    budget: &Budget,
    explain: impl Fn(io::Error) -> ReadError,
) -> Result<Vec<u8>, ReadError> {
    const BETWEEN_CHECKS: usize = 4 << 20;
    let no_memory = || ReadError::new("there is not enough memory for this file");
    let too_large = || ReadError::new(format!("the file holds more than the limit of {} MB", budget.file_bytes >> 20));
    let mut bytes = Vec::new();
    if expected > budget.file_bytes as u64 {
        return Err(too_large());
    }
    bytes.try_reserve_exact(expected as usize + 1).map_err(|_| no_memory())?;
    crate::huge_pages::advise(&bytes);
    loop {
        budget.check_cancel()?;
        // `read_to_end` aborts the process if it has to grow a full vector and cannot, so it never has to.
        bytes.try_reserve(1).map_err(|_| no_memory())?;
        let room = (bytes.capacity() - bytes.len()).min(BETWEEN_CHECKS);
        match stream.by_ref().take(room as u64).read_to_end(&mut bytes) {
            Ok(0) => return Ok(bytes),
            Ok(_) if bytes.len() > budget.file_bytes => return Err(too_large()),
            Ok(_) => {}
            Err(error) => return Err(explain(error)),
        }
    }
}

fn interpret(bytes: &[u8], budget: &Budget, origin: Origin, options: ReadOptions) -> Result<PatternFile, ReadError> {
    let path = if let Origin::File(path) = origin { Some(path) } else { None };
    let named = path.and_then(name::generation_in);
    let unpacked = unpack(bytes, budget)?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    if let Some(format) = picture::format_of(bytes) {
        let mut draft = Draft::new("", budget);
        picture::read(&mut draft, bytes, format, options.pixels)?;
        return Ok(draft.finish(named));
    }
    let (text, wrapper) = wrapping::undo(binary::text_of(bytes, budget)?, budget)?;
    let (text, carried) = carried_rule::split(&text);
    let block = xlife::ChosenBlock::of(text);
    let mut draft = Draft::new(block.as_ref().map_or(text, |block| &block.text), budget);
    let ignores_folders = matches!(origin, Origin::BuiltIn);
    draft.rule_files = RuleFiles { carried: carried.as_deref(), ignores_folders, ..RuleFiles::for_pattern(path) };
    draft.ask_for(options.rule);
    if let Some(block) = &block {
        block.note(&mut draft);
    }
    let explain =
        |error: ReadError| if str::from_utf8(bytes).is_ok() { error } else { error.in_guessed_encoding(text) };
    detect::read(&mut draft, wrapper).map_err(explain)?;
    lifeviewer::note_skipped_commands(&mut draft);
    Ok(draft.finish(named))
}

/// What lies inside a gzip file or one of our PNGs; `None` if the bytes are neither.
fn unpack(bytes: &[u8], budget: &Budget) -> Result<Option<Vec<u8>>, ReadError> {
    /// A PNG may hold gzip, and a download is sometimes compressed twice on its way.
    const MOST_LAYERS: usize = 4;
    let mut unpacked: Option<Vec<u8>> = None;
    for _ in 0..MOST_LAYERS {
        let bytes = unpacked.as_deref().unwrap_or(bytes);
        let inner = if bytes.starts_with(b"\x1f\x8b") {
            take_all(MultiGzDecoder::new(bytes), 0, budget, |_| {
                ReadError::new("the gzip data is damaged or cut short")
            })?
        } else if let Some(file) = screenshot::carried_file(bytes)? {
            file
        } else {
            break;
        };
        unpacked = Some(inner);
    }
    Ok(unpacked)
}
