//! Finding the pattern in a text, and telling the formats apart.

use super::database::{self, Record};
use super::sizes::{SizeLines, is_size_line};
use super::state_drawing::{self, Alphabet};
use super::wrapping::{self, Wrapper};
use super::{Draft, apgcode, drawing, macrocell, mcell, rle, table, xlife};
use crate::format::ReadError;
use crate::format::course_kind::CourseKind;
use crate::format::lines::{after, first_line, head, is_remark, line_number, lines, lines_with, split_before, trim};
use crate::world::Rule;

/// A format, with the slice of the text at which its reading starts if that is not the top.
#[derive(Clone, Copy)]
enum Format<'a> {
    Rle(&'a str),
    Macrocell(&'a str),
    MCell(&'a str),
    /// The line, and what it holds.
    Database(&'a str, Record<'a>),
    StateDrawing(Alphabet),
    Drawing,
    Table,
}

pub(super) fn read(draft: &mut Draft, wrapper: Wrapper) -> Result<(), ReadError> {
    if let Some((code, rule)) = apgcode::find(draft.text) {
        return apgcode::read(draft, code, rule);
    }
    let found = find(draft.text, wrapper, draft.asked_rule()).or_else(|| course_without_cells(draft.text));
    if let (text, Format::Drawing | Format::Table) = found.unwrap_or((draft.text, Format::Drawing))
        && let Some(line) = lines_with(text, *b"###").find(|line| xlife::is_include(line))
    {
        return Err(draft.fault(line, "the pattern is put together from others (#I), which egalife does not follow"));
    }
    let Some((text, format)) = found else {
        return Err(match wrapper {
            Wrapper::WebPage => ReadError::new("this is a web page (HTML) with no pattern in it; get the raw file"),
            _ if draft.rule_files.carried.is_some() => {
                ReadError::new("this is a rule file, not a pattern; open a pattern that names it")
            }
            _ if trim(draft.text).is_empty() => ReadError::new("the text is empty"),
            _ => ReadError::no_pattern(),
        });
    };
    note_other_blocks(draft, text);
    if text.len() < draft.text.len() || wrapper != Wrapper::None {
        draft.omit_text(draft.text);
    }
    if let Format::Macrocell(mark) | Format::MCell(mark) = format {
        draft.omit_text(split_before(text, mark).0);
    }
    let below = |line: &str| first_line(split_before(text, line).1).1;
    match format {
        Format::Rle(start) => rle::read(draft, text, start),
        Format::Macrocell(mark) => macrocell::read(draft, below(mark)),
        Format::MCell(mark) => mcell::read(draft, below(mark)),
        Format::Database(line, record) => database::read(draft, text, line, record),
        Format::StateDrawing(alphabet) => state_drawing::read(draft, text, alphabet),
        Format::Drawing => drawing::read(draft, text),
        Format::Table => table::read(draft, text),
    }
}

/// A lesson or a puzzle that is only comments starts from an empty board.
fn course_without_cells(text: &str) -> Option<(&str, Format<'_>)> {
    let names_kind = |line: &str| after(trim(line), "#C").is_some_and(|word| trim(word).parse::<CourseKind>().is_ok());
    lines(head(text)).any(names_kind).then_some((text, Format::Rle(&text[text.len()..])))
}

/// Says which block is read, if another has a pattern too.
fn note_other_blocks(draft: &mut Draft, chosen: &str) {
    let text = draft.text;
    let is_other =
        |block: &str| block.as_ptr() != chosen.as_ptr() && find(block, Wrapper::None, draft.asked_rule()).is_some();
    if chosen.len() < text.len() && wrapping::code_blocks(text, text.len()).any(is_other) {
        let line = line_number(text, trim(chosen));
        draft.note(format!("the text holds more than one pattern; this is the one at line {line}"));
        draft.omit_other_patterns();
    }
}

/// The part of the text that holds the pattern, and its format.
fn find(text: &str, wrapper: Wrapper, rule: Option<Rule>) -> Option<(&str, Format<'_>)> {
    let mut marks = lines_with(text, *b"=[#").filter_map(|line| Some((line, announced(line)?)));
    // A sentence may say "at x = 5, y = 9", so a header that has its line to itself comes first.
    let stands_alone = |(line, (mark, _)): &(&str, (&str, _))| {
        let before = split_before(line, mark).0;
        !before.contains(char::is_alphabetic) || before.ends_with([']', '`'])
    };
    if let Some((_, (mark, format))) = marks.clone().find(stands_alone).or_else(|| marks.next())
        && !is_labelled_list(split_before(text, mark).1)
    {
        let holds_mark = |block: &&str| block.as_bytes().as_ptr_range().contains(&mark.as_ptr());
        let block = wrapping::code_blocks(text, split_before(text, mark).0.len()).find(holds_mark);
        return Some((block.unwrap_or(text), format));
    }
    // A whole web page is not searched for rows of cells, because something in its menus or footers would always look
    // like one.
    let whole = (wrapper != Wrapper::WebPage).then_some(text);
    wrapping::code_blocks(text, text.len()).chain(whole).find_map(|part| Some((part, guessed(part, rule)?)))
}

/// The format that this line is the header of, and where in the line that starts.
fn announced(line: &str) -> Option<(&str, Format<'_>)> {
    let line = trim(line);
    let line = wrapping::opener(line).filter(|_| !is_remark(line)).map_or(line, |(inside, _)| inside);
    if after(line, "[M2]").is_some() {
        Some((line, Format::Macrocell(line)))
    } else if after(line, "#MCell").is_some() {
        Some((line, Format::MCell(line)))
    } else {
        rle::find_header(line).filter(|_| !is_remark(line)).map(|header| (header, Format::Rle(header)))
    }
}

/// Whether what starts like an RLE header is the first of many positions written as `x=1, y=2`.
fn is_labelled_list(text: &str) -> bool {
    let mut rows = lines(text).filter(|line| !trim(line).is_empty()).take(2);
    rows.clone().count() == 2 && rows.all(|line| rle::find_header(line).is_some() && table::is_row(line))
}

/// The format of a text without a header: one of those that are unmistakable, or the one that the most lines look like.
fn guessed(text: &str, rule: Option<Rule>) -> Option<Format<'_>> {
    const ENOUGH: usize = 1000;
    let unmistakable = database::find(text)
        .map(|(line, record)| Format::Database(line, record))
        .or_else(|| rle::find_cells(text).map(Format::Rle))
        .or_else(|| Alphabet::of(text, rule).map(Format::StateDrawing));
    if unmistakable.is_some() {
        return unmistakable;
    }
    // Below the comments at the top, a line of only hashes, dots and spaces counts as a row and not as a comment.
    let is_drawn = |line: &str| line.chars().all(|c| "#. ".contains(c));
    let filled = lines(text).map(trim).filter(|line| !line.is_empty());
    let content = filled.skip_while(|line| is_remark(line)).filter(|line| !is_remark(line) || is_drawn(line));
    let rows = content.filter(|line| is_size_line(line) || drawing::is_row(line) || table::is_row(line));
    // Lines of sizes are not counted for either format, because both pictures and tables may start with them.
    let header = SizeLines::possible(rows.clone());
    let votes = rows.skip(header.len()).map(|line| (drawing::is_row(line), table::is_row(line)));
    let count = |(drawn, numeric), (a, b)| (drawn + usize::from(a), numeric + usize::from(b));
    match votes.take(ENOUGH).fold((0, 0), count) {
        (0, 0) if header.len() > 0 && lines(head(text)).any(table::is_row) => Some(Format::Table),
        (0, 0) => lines(text).map(trim).enumerate().find_map(|(number, line)| hinted(line, number < ENOUGH)),
        (drawn, numeric) if drawn > numeric => Some(Format::Drawing),
        _ => Some(Format::Table),
    }
}

/// The format that a line suggests, for a text whose rows decide nothing.
fn hinted(line: &str, is_near_top: bool) -> Option<Format<'_>> {
    // A paste that lost its line ends has its comments, header and cells on one line.
    let joined = rle::find_header(line).filter(|header| line.starts_with('#') && header.contains('!'));
    match after(line, "#Life").map(trim) {
        Some("1.06") => Some(Format::Table),
        Some("1.05") => Some(Format::Drawing),
        _ if drawing::is_row(line) => Some(Format::Drawing),
        _ if is_near_top && !is_remark(line) && table::is_header(line) => Some(Format::Table),
        _ => joined.map(Format::Rle),
    }
}
