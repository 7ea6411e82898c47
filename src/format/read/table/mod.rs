//! Patterns given in numbers: a 0/1 matrix, or a list of positions such as Life 1.06.

mod layout;
mod matrix;
mod positions;
mod record;

pub(super) use layout::is_row;

use super::Draft;
use super::text::{after, lines, trim};
use crate::format::ReadError;
use crate::text::counted;
use crate::world::PatternBuilder;
use layout::Table;
use matrix::Matrix;
use positions::Columns;

/// Whether the line names the columns of a list of positions.
pub(super) fn is_header(line: &str) -> bool {
    Columns::named_in(line).is_some()
}

pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let is_life_106 = lines(text).take(100).any(|line| after(trim(line), "#Life").map(trim) == Some("1.06"));
    let Some(table) = Table::find(text, draft)? else {
        return if is_life_106 { Ok(()) } else { Err(ReadError::no_pattern()) };
    };
    let mut cells = PatternBuilder::default();
    if is_life_106 {
        positions::read(table, &mut cells, draft)?;
    } else if let Some(matrix) = Matrix::of(table) {
        let rows = matrix.read(&mut cells, draft)?;
        draft.note(format!("read as a 0/1 matrix of {}", counted(rows, "row")));
    } else {
        let count = positions::read(table, &mut cells, draft)?;
        let order = if table.columns.is_some() { "by the names of its columns" } else { "x before y" };
        draft.note(format!("read as a list of {}, {order}", counted(count, "position")));
    }
    draft.set_cells(cells)
}
