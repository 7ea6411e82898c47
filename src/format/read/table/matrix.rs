//! A table in which each number is a cell's state.

use super::layout::Table;
use super::record::{TableField, fields, is_bit_string, number, values};
use crate::format::ReadError;
use crate::format::lines::trim;
use crate::format::read::Draft;
use crate::world::{Cell, PatternBuilder, State};

#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    table: Table<'a>,
    /// How many rows and columns, none or one, only number the others, as pandas writes them.
    label_rows: usize,
    label_columns: usize,
    /// The rule's highest state.
    last: State,
}

impl<'a> Matrix<'a> {
    /// The table as a matrix, unless it is better read as positions.
    pub(super) fn of(table: Table<'a>, last: State) -> Option<Matrix<'a>> {
        let first = table.records().next().filter(|_| table.columns.is_none())?;
        let counts_from = |start: i64| values(first).zip(start..).all(|(word, index)| number(word) == Some(index));
        let could_be_cells = !trim(first).starts_with([',', ';']) && values(first).all(|word| is_state(word, last));
        let is_labelled = !table.has_blank_corner
            && !could_be_cells
            && values(first).count() > 2
            && (counts_from(0) || counts_from(1));
        let rows_count_from = |start: i64| {
            table.records().zip(start..).all(|(row, index)| values(row).next().and_then(number) == Some(index))
        };
        let has_index = is_labelled && trim(first).starts_with([',', ';'])
            || table.has_blank_corner && (rows_count_from(0) || rows_count_from(1));
        let matrix = Matrix { table, label_rows: is_labelled.into(), label_columns: has_index.into(), last };
        (matrix.rows().all(|row| matrix.has_only_states(row)) && !matrix.could_be_positions()).then_some(matrix)
    }

    fn rows(self) -> impl Iterator<Item = &'a str> {
        self.table.records().skip(self.label_rows)
    }

    fn has_only_states(self, row: &str) -> bool {
        let is_one_string = values(row).nth(1).is_none() && values(row).all(is_bit_string);
        is_one_string || values(row).skip(self.label_columns).all(|word| is_state(word, self.last))
    }

    /// Whether the table could be a list of positions: every row is two numbers, and no row is repeated.
    fn could_be_positions(self) -> bool {
        let mut seen = Vec::new();
        self.rows().all(|row| {
            let pair: Vec<_> = fields(trim(row)).take(3).map(|field| field.text().and_then(number)).collect();
            let is_new_pair = matches!(pair[..], [Some(_), Some(_)]) && !seen.contains(&pair);
            seen.push(pair);
            is_new_pair
        })
    }

    /// Adds the cells, and gives the number of rows.
    pub(super) fn read(self, cells: &mut PatternBuilder, draft: &mut Draft) -> Result<u64, ReadError> {
        // Where dead cells are written out, blank rows and blank columns on the left are mere layout.
        let has_zeros = self.rows().flat_map(values).any(|word| number(word) == Some(0) || !is_state(word, self.last));
        let rows = || self.rows().filter(|row| !has_zeros || values(row).next().is_some());
        let leading_blanks = |row| fields(row).take_while(|&field| field == TableField::Blank).count();
        let margin = if has_zeros { rows().map(leading_blanks).min().unwrap_or(0) } else { 0 };
        let mut y = 0;
        for row in rows() {
            let states = fields(row).skip(margin + self.label_columns).flat_map(|field| states(field, self.last));
            for (state, x) in states.zip(0..).filter(|&(state, _)| state != 0) {
                cells.add_states(Cell::new(x, y), 1, state)?;
                draft.budget.allow(cells.memory())?;
            }
            y += 1;
        }
        Ok(y as u64)
    }
}

/// The number of cells in a line, if it can be a row of a matrix.
pub(super) fn row_width(line: &str, last: State) -> Option<usize> {
    let is_one_string = values(line).nth(1).is_none() && values(line).all(is_bit_string);
    let is_row = is_one_string || values(line).all(|word| is_state(word, last));
    is_row.then(|| if is_one_string { values(line).map(str::len).sum() } else { fields(trim(line)).count() })
}

fn is_state(word: &str, last: State) -> bool {
    number(word).is_some_and(|state| (0..=last.into()).contains(&state))
}

/// The field's cells: one, or one for each digit of a string of 0 and 1 that is no state.
fn states(field: TableField<'_>, last: State) -> impl Iterator<Item = State> {
    let word = field.text().unwrap_or("0");
    let is_string = is_bit_string(word) && (word.starts_with('0') || !is_state(word, last));
    let bits = if is_string { word } else { "" }.bytes().map(|digit| digit - b'0');
    bits.chain((!is_string).then(|| number(word).unwrap_or(0) as State))
}
