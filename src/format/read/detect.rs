//! Finding the pattern in a text, and telling the formats apart.

use super::text::{after, first_line, is_remark, lines, split_before, trim};
use super::wrapping::{self, Medium};
use super::{Draft, drawing, macrocell, mcell, rle, table};
use crate::format::ReadError;

/// A format, with the slice of the text at which its reading starts if that is not the top.
#[derive(Clone, Copy)]
enum Format<'a> {
    Rle(&'a str),
    Macrocell(&'a str),
    MCell(&'a str),
    Drawing,
    Table,
}

pub(super) fn read(draft: &mut Draft, medium: Medium) -> Result<(), ReadError> {
    let Some((text, format)) = find(draft.text, medium) else {
        return Err(ReadError::new(match medium {
            Medium::WebPage => "this is a web page (HTML) with no pattern in it; download the raw file",
            _ if trim(draft.text).is_empty() => "the text is empty",
            _ => "found no pattern in this text",
        }));
    };
    let below = |line: &str| first_line(split_before(text, line).1).1;
    match format {
        Format::Rle(start) => rle::read(draft, text, start),
        Format::Macrocell(mark) => macrocell::read(draft, below(mark)),
        Format::MCell(mark) => mcell::read(draft, below(mark)),
        Format::Drawing => drawing::read(draft, text),
        Format::Table => table::read(draft, text),
    }
}

/// The part of the text that holds the pattern, and its format.
fn find(text: &str, medium: Medium) -> Option<(&str, Format<'_>)> {
    if let Some((mark, format)) = lines(text).find_map(announced) {
        let holds_mark = |block: &&str| block.as_bytes().as_ptr_range().contains(&mark.as_ptr());
        let block = wrapping::code_blocks(text, split_before(text, mark).0.len()).find(holds_mark);
        return Some((block.unwrap_or(text), format));
    }
    // Among a page's menus and footers, something would always pass for a row of cells.
    let whole = (medium != Medium::WebPage).then_some(text);
    wrapping::code_blocks(text, text.len()).chain(whole).find_map(|part| Some((part, guessed(part)?)))
}

/// The format that this line is the header of, and where in the line that starts.
fn announced(line: &str) -> Option<(&str, Format<'_>)> {
    let line = trim(line);
    let line = after(line, "[code]").unwrap_or(line);
    if after(line, "[M2]").is_some() {
        Some((line, Format::Macrocell(line)))
    } else if after(line, "#MCell").is_some() {
        Some((line, Format::MCell(line)))
    } else {
        rle::find_header(line).filter(|_| !is_remark(line)).map(|header| (header, Format::Rle(header)))
    }
}

/// The format that the most lines look like.
fn guessed(text: &str) -> Option<Format<'_>> {
    const ENOUGH: usize = 1000;
    let (mut drawn, mut numeric) = (0, 0);
    let mut fallback = None;
    let mut possible_start = None;
    for line in lines(text).map(trim).filter(|line| !line.is_empty()) {
        if is_remark(line) {
            fallback = fallback.or_else(|| hinted(line));
            continue;
        }
        if rle::is_body(line) {
            return Some(Format::Rle(possible_start.unwrap_or(line)));
        }
        possible_start = possible_start.or(Some(line)).filter(|_| rle::may_be_body(line));
        drawn += usize::from(drawing::is_row(line));
        numeric += usize::from(table::is_row(line));
        if drawn + numeric > ENOUGH {
            break;
        }
    }
    match (drawn, numeric) {
        (0, 0) => fallback,
        _ if numeric >= drawn => Some(Format::Table),
        _ => Some(Format::Drawing),
    }
}

/// The format that a line beginning with `#` suggests, should no other line decide.
fn hinted(line: &str) -> Option<Format<'_>> {
    // A paste that lost its line ends has its comments, header and cells on one line.
    let joined = rle::find_header(line).filter(|header| line.starts_with('#') && header.contains('!'));
    match after(line, "#Life").map(trim) {
        Some("1.06") => Some(Format::Table),
        Some("1.05") => Some(Format::Drawing),
        _ if drawing::is_row(line) => Some(Format::Drawing),
        _ => joined.map(Format::Rle),
    }
}
