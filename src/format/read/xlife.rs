//! Xlife's files of several patterns: `#B name` to `#E` is a named block, and `#I name x y` includes one or a file.

use super::{Draft, drawing, table};
use crate::format::lines::{after, is_space, lines, lines_with, quoted, trim};
use crate::text::counted;

/// A text with named blocks, cut down to one pattern.
pub(super) struct ChosenBlock {
    /// The other blocks' lines are empty, so that the rest keep their numbers.
    pub(super) text: String,
    note: String,
}

impl ChosenBlock {
    /// The cells outside all blocks, which are what Xlife loads, or else the first block. `None` if there are no blocks.
    pub(super) fn of(text: &str) -> Option<ChosenBlock> {
        let marks = || lines_with(text, *b"###");
        let blocks = marks().filter_map(block_name).count();
        if blocks == 0 || blocks == 1 && !marks().any(ends_block) {
            return None;
        }
        let mut owners = in_blocks(text).filter(|&(line, _)| has_cells(line)).map(|(_, block)| block);
        let chosen = if owners.clone().any(|block| block.is_none()) { None } else { owners.next()? };
        let is_kept = |line: &str, block: Option<&str>| {
            block.is_none_or(|name| chosen.is_some_and(|chosen| std::ptr::eq(name, chosen)))
                && block_name(line).is_none()
                && !ends_block(line)
        };
        let text = in_blocks(text).flat_map(|(line, block)| [if is_kept(line, block) { line } else { "" }, "\n"]);
        let part = chosen.map_or("the pattern outside them".into(), quoted);
        let note = format!("the file has {} (#B); this is {part}", counted(blocks as u64, "named block"));
        Some(ChosenBlock { text: text.collect(), note })
    }

    pub(super) fn note(&self, draft: &mut Draft) {
        draft.note(&self.note);
        draft.omit("its named blocks");
    }
}

/// Each line with the name of the block that it stands in.
fn in_blocks(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> + Clone {
    lines(text).scan(None, |block, line| {
        *block = block_name(line).or(*block).filter(|_| !ends_block(line));
        Some((line, *block))
    })
}

fn has_cells(line: &str) -> bool {
    let line = trim(line);
    is_include(line) || !line.starts_with('#') && (line.contains('$') || drawing::is_row(line) || table::is_row(line))
}

fn block_name(line: &str) -> Option<&str> {
    after(trim(line), "#B")?.strip_prefix(is_space).map(trim)
}

fn ends_block(line: &str) -> bool {
    after(trim(line), "#E").is_some_and(str::is_empty)
}

/// Whether the line is `#I`, a name, and any numbers that place and turn what is included.
pub(super) fn is_include(line: &str) -> bool {
    let arguments = after(trim(line), "#I").and_then(|rest| rest.strip_prefix(is_space));
    arguments.is_some_and(|rest| rest.split_whitespace().nth(1).is_none_or(|x| x.parse::<i64>().is_ok()))
}
