//! Reading all that a file or a text holds, where that may be many patterns or a rule file.

use std::fs::File;
use std::path::Path;

use super::{Origin, ReadOptions, binary, carried_rule, database, interpret, stream, take_all, unpack, wrapping};
use crate::format::limits::{Budget, FILE_BYTES};
use crate::format::{PatternFile, Pixels, ReadError, rule_files};
use crate::progress::Progress;
use crate::text::{counted, grouped, printable};
use crate::world::Rule;

#[derive(Debug)]
pub(crate) enum Contents {
    Pattern(Box<PatternFile>),
    /// The patterns of a forum post or a database, with notes on those that are missing.
    Patterns(Vec<PatternFile>, Vec<String>),
    Rule(Rule),
}

const MOST_PATTERNS: usize = 100_000;

/// What the patterns of one list may take together, in bytes.
const MOST_MEMORY: usize = 512 << 20;

pub(crate) fn open_contents(path: &Path, pixels: Pixels, progress: &Progress) -> Result<Contents, ReadError> {
    let budget = Budget::new(FILE_BYTES, progress);
    let open = || {
        let file = File::open(path)?;
        let bytes = take_all(&file, file.metadata()?.len(), &budget, ReadError::from)?;
        contents(&bytes, &budget, Origin::File(path), pixels.into())
    };
    open().map_err(|error| error.in_file(path))
}

pub(crate) fn read_contents(text: &str, progress: &Progress) -> Result<Contents, ReadError> {
    contents(text.as_bytes(), &Budget::new(FILE_BYTES, progress), Origin::Stream, ReadOptions::default())
}

fn contents(bytes: &[u8], budget: &Budget, origin: Origin, options: ReadOptions) -> Result<Contents, ReadError> {
    let first = interpret(bytes, budget, origin, options);
    let alone = |first: Result<PatternFile, ReadError>| first.map(|file| Contents::Pattern(Box::new(file)));
    if first.as_ref().is_ok_and(|file| !file.has_more_patterns) {
        return alone(first);
    }
    let unpacked = unpack(bytes, budget)?;
    let text = binary::text_of(unpacked.as_deref().unwrap_or(bytes), budget);
    let Ok((whole, _)) = text.and_then(|text| wrapping::undo(text, budget)) else { return alone(first) };
    let (text, rule_file) = carried_rule::split(&whole);
    if let Some(rule_file) = rule_file.as_deref().filter(|_| first.is_err() && !carried_rule::has_pattern(text)) {
        return rule_files::parse_with_its_name(rule_file).map(Contents::Rule).map_err(ReadError::new);
    }
    let mut parts = stream::split(text);
    if parts.len() < 2 {
        parts = wrapping::code_blocks(text, text.len()).collect();
    }
    if parts.len() < 2 {
        return alone(first);
    }
    let read = |part: &str| {
        let with_rule = format!("{part}\n{}", rule_file.as_deref().unwrap_or_default());
        let mut file = interpret(with_rule.as_bytes(), budget, origin, options)?;
        // People pick a ship by its speed.
        if let Some(speed) = database::stated_speed(part) {
            file.info.name = printable(format!("{speed} {}", file.info.name).trim());
        }
        Ok(file)
    };
    match list(&parts, budget, read)? {
        (patterns, _) if patterns.is_empty() => alone(first),
        (patterns, notes) => Ok(Contents::Patterns(patterns, notes)),
    }
}

/// The parts that can be read, with notes on the others.
fn list(
    parts: &[&str],
    budget: &Budget,
    read: impl Fn(&str) -> Result<PatternFile, ReadError>,
) -> Result<(Vec<PatternFile>, Vec<String>), ReadError> {
    let mut patterns = Vec::new();
    let mut errors = Vec::new();
    let mut notes = Vec::new();
    let mut memory = 0;
    for (index, part) in parts.iter().enumerate() {
        budget.check_cancel()?;
        if index >= MOST_PATTERNS || memory > MOST_MEMORY {
            notes.push(format!(
                "the list has the first {} of {} patterns",
                grouped(index as u64),
                grouped(parts.len() as u64)
            ));
            break;
        }
        match read(part) {
            Ok(file) => {
                memory += file.world.pattern.memory_beside(&Default::default());
                patterns.push(file);
            }
            Err(error) => errors.push(error),
        }
    }
    if let Some(first) = errors.first() {
        notes.push(format!("{} could not be read: {first}", counted(errors.len() as u64, "pattern")));
    }
    Ok((patterns, notes))
}
