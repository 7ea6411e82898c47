//! Patterns given in numbers: a matrix of states, or a list of positions such as Life 1.06.

mod columns;
mod layout;
mod matrix;
mod named;
mod positions;
mod record;

pub(super) use layout::is_row;

use super::Draft;
use super::sizes::{SizeLines, could_be_size, is_size_line};
use crate::format::ReadError;
use crate::format::lines::{after, is_remark, lines, trim};
use crate::text::counted;
use crate::world::{Cell, PatternBuilder, State};
use columns::Columns;
use layout::Table;
use matrix::Matrix;

/// Whether the line names the columns of a list of positions.
pub(super) fn is_header(line: &str) -> bool {
    Columns::named_in(line).is_some()
}

pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let is_life_106 = lines(text).take(100).any(|line| after(trim(line), "#Life").map(trim) == Some("1.06"));
    let header = if is_life_106 { SizeLines::default() } else { size_lines(text, draft.file.world.rule.last_state()) };
    header.note(draft);
    let Some(table) = Table::find(text, &header, draft)? else {
        return if is_life_106 { Ok(()) } else { Err(ReadError::no_pattern()) };
    };
    let last = draft.file.world.rule.last_state();
    let mut cells = PatternBuilder::default();
    let listed = |count: u64, order: &str| format!("read as a list of {}, {order}", counted(count, "position"));
    if let Some(columns) = table.columns.filter(|columns| columns.count > 2) {
        let count = named::read(columns, table.body, &mut cells, draft)?;
        draft.note(listed(count, "by the names of its columns"));
    } else if is_life_106 {
        positions::read(table, &mut cells, draft)?;
    } else if let Some(matrix) = Matrix::of(table, last) {
        let rows = matrix.read(&mut cells, draft)?;
        draft.check_rows_used(rows as usize)?;
        let kind = if last == 1 { "0/1 matrix" } else { "state matrix" };
        draft.note(format!("read as a {kind} of {}", counted(rows, "row")));
    } else {
        let count = positions::read(table, &mut cells, draft)?;
        draft.check_rows_used(count as usize)?;
        draft.note(listed(count, if table.columns.is_some() { "by the names of its columns" } else { "x before y" }));
        note_possible_size(table, draft);
    }
    draft.set_cells(cells)
}

/// The lines of sizes and counts above the table.
fn size_lines(text: &str, last: State) -> SizeLines<'_> {
    const NEAR_TOP: usize = 100;
    let content = lines(text).filter(|line| !is_remark(trim(line)));
    let names = content.clone().take(NEAR_TOP).take_while(|line| is_size_line(line) || !is_row(line));
    if let Some(above) = names.clone().position(|line| !is_size_line(line) && is_header(line)) {
        return SizeLines::possible(names.take(above).filter(|line| is_size_line(line)));
    }
    // The numbers inside a bracket may stand one to a line, and are no sizes.
    let rows = content.filter(|line| is_row(line) || is_size_line(line) || trim(line).ends_with(['[', '{', '(']));
    let header = SizeLines::above_grid(rows.clone(), |line| matrix::row_width(line, last));
    let pair = |line: &str| record::pair(line).ok().map(|Cell { x, y }| [x, y]);
    if header.len() > 0 { header } else { SizeLines::above_pairs(rows, pair) }
}

/// Notes that the first pair may be the board's size. It cannot be told from a position, so it is kept as a cell.
fn note_possible_size(table: Table, draft: &mut Draft) {
    let mut pairs = positions::cells(table).filter_map(|(_, cell)| cell.ok()).map(|Cell { x, y }| [x, y]).peekable();
    if let Some([x, y]) = pairs.next().filter(|_| table.columns.is_none())
        && pairs.peek().is_some()
        && could_be_size([x, y], pairs)
    {
        draft.note(format!("took the first pair, {x} {y}, for a cell; if it is the board's size, delete it"));
    }
}
