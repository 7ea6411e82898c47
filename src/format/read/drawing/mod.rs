//! Patterns drawn with a symbol to a cell: plaintext, dblife, Life 1.05, and whatever people type.

mod row;
mod style;

use super::Draft;
use crate::format::ReadError;
use crate::format::lines::{after, is_remark, lines, quoted, trim};
use crate::world::{Cell, PatternBuilder};
use row::{Row, SPARE_SYMBOLS, is_frame_line, resembles_row, stray_character};
use style::{Style, block_place};

/// Whether the line looks like a row, good or faulty.
pub(super) fn is_row(line: &str) -> bool {
    Row::parse(line).map_or_else(|| resembles_row(line), |row| row.has_life() || line.contains('.'))
        || !is_frame_line(line)
            && SPARE_SYMBOLS
                .into_iter()
                .any(|spare| line.contains(spare) && Row::parse_with(line, Some(spare)).is_some())
}

/// Whether the line is a good row with a live cell.
pub(super) fn is_live_row(line: &str) -> bool {
    Row::parse(line).is_some_and(|row| row.has_life())
}

pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let style = Style::of(text);
    style.header.note(draft);
    explain(&style, draft)?;
    let cells = PatternBuilder::default();
    let pen = Cell::default();
    let mut reader = Reader { style, cells, pen, stage: Stage::Above, follows_gap: false, rows: 0 };
    for line in lines(text) {
        reader.take(line, draft)?;
        reader.follows_gap = trim(line).is_empty();
    }
    draft.check_rows_used(reader.rows)?;
    let has_rows = || reader.style.has_blocks || lines(text).any(|line| reader.style.row(line).is_some());
    if reader.style.live_symbols.is_empty() && (draft.has_skipped || !has_rows()) {
        return Err(ReadError::no_pattern());
    }
    draft.set_cells(reader.cells)
}

/// Notes the guesses that the style rests on, and refuses a drawing that gives nothing to guess by.
fn explain(style: &Style, draft: &mut Draft) -> Result<(), ReadError> {
    let has_dead_symbol = !style.dead_symbols.is_empty();
    if let [first, second, ..] = style.live_symbols[..] {
        if !has_dead_symbol && !first.eq_ignore_ascii_case(&second) {
            let reason = format!("cannot tell whether {first:?} or {second:?} is alive; draw the dead cells as dots");
            return Err(ReadError::new(reason));
        }
        draft.note(format!("took both {first:?} and {second:?} for live cells"));
        draft.omit(&format!("the difference between {first:?} and {second:?}"));
    } else if let Some(symbol) = style.live_symbols.first().filter(|symbol| !symbol.is_ascii()) {
        // A dark theme swaps black and white squares, and a terminal often draws a cell with two blocks.
        draft.note(format!("took each {symbol} for one live cell"));
    }
    if style.has_gaps && !(has_dead_symbol && style.is_spaced_out) {
        draft.note("took the spaces in the picture for dead cells");
    }
    if style.is_double_spaced {
        draft.note("took the empty line after each row for double spacing, not for a row");
    }
    Ok(())
}

/// How far down the text the reader is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage<'a> {
    /// Before the first row. Empty lines are ignored.
    Above,
    /// After a row, but before any live cell. An empty line is a row, and a line of words starts the drawing afresh.
    Begun,
    Inside,
    /// Past these words, after which no cell may be alive.
    Below(&'a str),
    /// Past a title or a new paragraph, after which any cells are another pattern's.
    Beyond,
}

struct Reader<'a> {
    style: Style<'a>,
    cells: PatternBuilder,
    /// Where the next row starts.
    pen: Cell,
    stage: Stage<'a>,
    /// Whether the line before was empty.
    follows_gap: bool,
    rows: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, whole_line: &'a str, draft: &mut Draft) -> Result<(), ReadError> {
        let line = trim(whole_line);
        if self.stage == Stage::Beyond {
            if self.style.row(whole_line).is_some_and(|row| row.has_life()) {
                draft.note_more_patterns();
            }
            draft.omit_text(line);
            Ok(())
        } else if let Some(row) = self.style.row(whole_line) {
            self.draw(&row, line, draft)
        } else if self.style.header.has(whole_line) {
            Ok(())
        } else if line.is_empty() {
            let is_row = self.stage != Stage::Above && !self.style.has_blocks && !self.style.is_double_spaced;
            self.pen.y += i64::from(is_row);
            Ok(())
        } else if is_dblife_command(line) {
            draft.omit("its dblife commands");
            self.pen.y += 1;
            Ok(())
        } else if let Some(place) = block_place(line) {
            self.pen = if place.is_empty() { Cell::default() } else { draft.place(place)? };
            self.stage = Stage::Inside;
            Ok(())
        } else if is_remark(line) && !(self.style.draws_with_hashes() && line.starts_with('#') && resembles_row(line)) {
            self.remark(line, draft)
        } else {
            self.pass_over(line, draft)
        }
    }

    fn draw(&mut self, row: &Row, line: &str, draft: &mut Draft) -> Result<(), ReadError> {
        self.stage = match self.stage {
            Stage::Below(words) if row.has_life() => return Err(not_a_row(words, draft)),
            _ if row.has_life() => Stage::Inside,
            Stage::Above => Stage::Begun,
            stage => stage,
        };
        let has_dead_symbol = !self.style.dead_symbols.is_empty();
        let indent = if has_dead_symbol { row.indent() } else { self.style.indent };
        let mut place = self.pen;
        for (length, alive) in row.runs(indent, !(has_dead_symbol && self.style.is_spaced_out)) {
            if alive {
                self.cells.add_run(place, length).map_err(|error| draft.fault(line, error))?;
                draft.budget.allow(self.cells.memory())?;
            }
            place.x = place.x.saturating_add(length);
        }
        self.pen.y += 1;
        self.rows += 1;
        Ok(())
    }

    fn remark(&mut self, line: &str, draft: &mut Draft) -> Result<(), ReadError> {
        if self.stage == Stage::Above && line.starts_with('!') {
            self.stage = Stage::Begun;
        }
        if self.stage == Stage::Inside && after(line, "!Name:").is_some() && !draft.file.info.name.is_empty() {
            self.stage = Stage::Beyond;
            draft.omit_text(line);
            return Ok(());
        }
        draft.remark(line)
    }

    fn pass_over(&mut self, words: &'a str, draft: &mut Draft) -> Result<(), ReadError> {
        if resembles_row(words) || self.style.starts_as_row(words) {
            return Err(not_a_row(words, draft));
        }
        // A frame's or a table's line, such as `+---+`.
        if words.chars().all(|c| "+-=_|: ".contains(c)) && self.stage != Stage::Begun {
            return Ok(());
        }
        draft.skip(words)?;
        match self.stage {
            Stage::Above | Stage::Begun => {
                self.stage = Stage::Above;
                self.pen = Cell::default();
            }
            Stage::Inside if self.follows_gap && !self.style.has_blocks && !self.style.is_double_spaced => {
                self.stage = Stage::Beyond
            }
            Stage::Inside => self.stage = Stage::Below(words),
            Stage::Below(_) | Stage::Beyond => {}
        }
        Ok(())
    }
}

fn not_a_row(line: &str, draft: &Draft) -> ReadError {
    let stray = stray_character(line).map(|c| format!(", because of {c:?}")).unwrap_or_default();
    draft.fault(line, format!("{} is no row of the picture{stray}", quoted(line)))
}

/// Whether the line is like `2k3h@!`, which moved dblife's cursor.
fn is_dblife_command(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)))
}
