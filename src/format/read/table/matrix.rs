//! A table in which 1 is a live cell.

use super::layout::Table;
use super::record::{Field, fields, is_bit_string, number, values};
use crate::format::ReadError;
use crate::format::read::Draft;
use crate::format::read::text::trim;
use crate::world::{Cell, PatternBuilder};

#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    table: Table<'a>,
    /// How many rows and columns, none or one, only number the others, as pandas writes them.
    label_rows: usize,
    label_columns: usize,
}

impl<'a> Matrix<'a> {
    /// The table as a matrix, unless it is better read as positions.
    pub(super) fn of(table: Table<'a>) -> Option<Matrix<'a>> {
        let first = table.records().next().filter(|_| table.columns.is_none())?;
        let counts_from = |start: i64| values(first).zip(start..).all(|(word, index)| number(word) == Some(index));
        let is_labelled = !table.has_blank_corner && values(first).count() > 2 && (counts_from(0) || counts_from(1));
        let rows_count_from = |start: i64| {
            table.records().zip(start..).all(|(row, index)| values(row).next().and_then(number) == Some(index))
        };
        let has_index = is_labelled && trim(first).starts_with([',', ';'])
            || table.has_blank_corner && (rows_count_from(0) || rows_count_from(1));
        let matrix = Matrix { table, label_rows: is_labelled.into(), label_columns: has_index.into() };
        (matrix.rows().all(|row| matrix.is_binary(row)) && !matrix.could_be_positions()).then_some(matrix)
    }

    fn rows(self) -> impl Iterator<Item = &'a str> {
        self.table.records().skip(self.label_rows)
    }

    fn is_binary(self, row: &str) -> bool {
        let is_one_string = values(row).nth(1).is_none() && values(row).all(is_bit_string);
        is_one_string || values(row).skip(self.label_columns).all(|word| matches!(number(word), Some(0 | 1)))
    }

    /// Two columns of 0 and 1 could be either. As positions they would have no repeats.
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
        let has_zeros = self.rows().flat_map(values).any(|word| number(word) != Some(1));
        let rows = || self.rows().filter(|row| !has_zeros || values(row).next().is_some());
        let leading_blanks = |row| fields(row).take_while(|&field| field == Field::Blank).count();
        let margin = if has_zeros { rows().map(leading_blanks).min().unwrap_or(0) } else { 0 };
        let mut y = 0;
        for row in rows() {
            let bits = fields(row).skip(margin + self.label_columns).flat_map(|field| digits(field).bytes());
            for (_, x) in bits.zip(0..).filter(|&(bit, _)| bit == b'1') {
                cells.add_bits(Cell::new(x, y), 1);
                draft.budget.allow(cells.memory())?;
            }
            y += 1;
        }
        Ok(y as u64)
    }
}

/// The number of cells in a line, if it can be a row of a matrix.
pub(super) fn row_width(line: &str) -> Option<usize> {
    let is_one_string = values(line).nth(1).is_none() && values(line).all(is_bit_string);
    let is_binary = is_one_string || values(line).all(|word| matches!(number(word), Some(0 | 1)));
    is_binary.then(|| if is_one_string { values(line).map(str::len).sum() } else { fields(trim(line)).count() })
}

/// The field's cells as `0` and `1`.
fn digits(field: Field<'_>) -> &str {
    match field.text() {
        Some(word) if is_bit_string(word) => word,
        Some(word) if number(word) == Some(1) => "1",
        _ => "0",
    }
}
