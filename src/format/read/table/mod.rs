//! Patterns given in numbers: a 0/1 matrix, or a list of positions such as Life 1.06.

mod columns;
mod record;

use super::Draft;
use super::text::{after, is_remark, lines, quoted, split_before, trim};
use crate::format::ReadError;
use crate::text::counted;
use crate::world::{Cell, PatternBuilder};
use columns::Columns;
use record::{CLOSERS, Field, data, fields, is_bit_string, is_numeric, number, values};

/// Whether the line holds numbers that could be cells, and no words.
pub(super) fn is_row(line: &str) -> bool {
    let mut words = data(line).split(CLOSERS).flat_map(values).flat_map(|word| word.split(',')).take(100);
    let first = words.clone().next().filter(|word| is_numeric(word));
    let is_one_of_many = words.clone().nth(1).is_some() || line.contains([',', ';', ':']);
    first.is_some_and(|first| is_one_of_many || is_bit_string(first))
        && words.all(|word| word.is_empty() || is_numeric(word))
}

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
        table.read_positions(&mut cells, draft)?;
    } else if table.columns.is_none() && table.is_matrix() {
        let rows = table.read_matrix(&mut cells, draft)?;
        draft.note(format!("read as a 0/1 matrix of {}", counted(rows, "row")));
    } else {
        let count = table.read_positions(&mut cells, draft)?;
        let order = if table.columns.is_some() { "by the names of its columns" } else { "x before y" };
        draft.note(format!("read as a list of {}, {order}", counted(count, "position")));
    }
    draft.set_cells(cells)
}

struct Table<'a> {
    /// The text from the first row to the last.
    body: &'a str,
    /// What a header row says about a list of positions.
    columns: Option<Columns>,
}

impl<'a> Table<'a> {
    /// Parts the rows from the comments and the words around them. `None` if there are no rows.
    fn find(text: &'a str, draft: &mut Draft) -> Result<Option<Table<'a>>, ReadError> {
        let (mut columns, mut span, mut ignored, mut words_below) = (None::<Columns>, None, None, None);
        for line in lines(text).filter(|line| line.contains(|c: char| c.is_alphanumeric() || "#!,;".contains(c))) {
            if is_remark(trim(line)) {
                draft.remark(line)?;
            } else if is_row(line) || columns.is_some_and(|columns| columns.cell(line).is_ok()) {
                if let Some(words) = words_below {
                    return Err(not_a_row(words, draft));
                }
                span = Some((span.map_or(data(line), |(first, _)| first), line));
            } else if let Some(header) = Columns::named_in(line).filter(|_| span.is_none()) {
                columns = Some(header);
            } else if resembles_row(line) || span.is_some() && is_numeric(line) {
                return Err(not_a_row(line, draft));
            } else if line.contains(char::is_alphanumeric) && !is_part_of_list(line) {
                ignored.get_or_insert(line);
                words_below = words_below.or(span.and(Some(line)));
            } else if is_part_of_list(line) {
                span = Some((span.map_or(line, |(first, _)| first), line));
            }
        }
        draft.note_ignored(ignored);
        Ok(span.map(|(first, last)| {
            let end = split_before(text, last).0.len() + last.len();
            Table { body: split_before(&text[..end], first).1, columns }
        }))
    }

    /// The rows: what brackets enclose, or else the lines, or else what semicolons part on the only line.
    fn records(&self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let rows = lines(self.body).filter(|line| !is_remark(trim(line)));
        let is_nested = rows.clone().any(|line| line.contains(CLOSERS)) && !self.body.contains('#');
        let first_piece = self.body.split_once(';').map(|(piece, _)| piece);
        let is_one_line = !self.body.contains(['\n', '\r']);
        let has_semicolon_rows = first_piece.is_some_and(|piece| values(piece).nth(1).is_some());
        let has_digit = |record: &&str| values(record).any(is_numeric);
        if has_semicolon_rows && (is_one_line || is_nested) && !first_piece.is_some_and(|piece| piece.contains(CLOSERS))
        {
            Box::new(self.body.split(';').filter(has_digit))
        } else if is_nested && self.columns.is_none() {
            Box::new(self.body.split(CLOSERS).filter(has_digit))
        } else {
            Box::new(rows.filter(move |row| has_digit(row) || trim(row).starts_with([',', ';'])))
        }
    }

    /// The rows of a matrix, and how many fields of each are its number: pandas writes both labels.
    fn matrix_records(&self) -> (impl Iterator<Item = &'a str>, usize) {
        let first = self.records().next().unwrap_or_default();
        let counts_columns = |from: i64| values(first).zip(from..).all(|(word, index)| number(word) == Some(index));
        let is_labelled = values(first).count() > 2 && (counts_columns(0) || counts_columns(1));
        let has_index = is_labelled && trim(first).starts_with([',', ';']);
        (self.records().skip(is_labelled.into()), has_index.into())
    }

    /// Two columns of 0 and 1 could be either. As positions they would have no repeats.
    fn is_matrix(&self) -> bool {
        let (mut records, labels) = self.matrix_records();
        let mut pairs = Vec::new();
        let mut could_be_positions = true;
        let is_binary = records.all(|record| {
            let words = values(record).skip(labels);
            if could_be_positions {
                let pair: Vec<_> = words.clone().take(3).map(number).collect();
                let has_inner_blank = fields(trim(record)).any(|field| field == Field::Blank);
                could_be_positions = pair.len() == 2 && !pairs.contains(&pair) && !has_inner_blank;
                pairs.push(pair);
            }
            let is_string = words.clone().count() == 1 && words.clone().all(is_bit_string);
            is_string || words.map(number).all(|value| matches!(value, Some(0 | 1)))
        });
        is_binary && !could_be_positions
    }

    fn read_matrix(&self, cells: &mut PatternBuilder, draft: &mut Draft) -> Result<u64, ReadError> {
        let leading_blanks = |record| fields(record).take_while(|&field| field == Field::Blank).count();
        let has_zeros = self.records().flat_map(values).any(|word| number(word) != Some(1));
        let (records, labels) = self.matrix_records();
        // Where dead cells are written out, blank columns on the left are a margin.
        let filled = self.matrix_records().0.filter(|record| values(record).next().is_some());
        let margin = filled.map(leading_blanks).min().filter(|_| has_zeros).unwrap_or(0) + labels;
        let mut rows = 0;
        for record in records {
            let bits = fields(record).skip(margin).flat_map(|field| {
                let word = field.text().unwrap_or("0");
                let word = if is_bit_string(word) { word } else { ["0", "1"][usize::from(number(word) == Some(1))] };
                word.bytes().map(|bit| bit == b'1')
            });
            for (_, x) in bits.zip(0..).filter(|&(alive, _)| alive) {
                cells.add_bits(Cell::new(x, rows), 1);
                draft.budget.allow(cells.memory())?;
            }
            rows += 1;
        }
        Ok(rows as u64)
    }

    fn read_positions(&self, cells: &mut PatternBuilder, draft: &mut Draft) -> Result<u64, ReadError> {
        let is_flat = self.columns.is_none() && self.records().nth(1).is_none();
        let mut count = 0;
        for record in self.records().filter(|record| values(record).next().is_some()) {
            let mut add = |cell: Result<Option<Cell>, String>| {
                let place = record.trim_start_matches(|c: char| !c.is_alphanumeric());
                let Some(cell) = cell.map_err(|reason| draft.fault(place, reason))? else { return Ok(()) };
                cells.add_run(cell, 1).map_err(|error| draft.fault(place, error))?;
                count += 1;
                draft.budget.allow(cells.memory())
            };
            match self.columns {
                Some(columns) => add(columns.cell(record))?,
                None if is_flat => columns::pairs(record).try_for_each(|cell| add(cell.map(Some)))?,
                None => add(columns::pair(record).map(Some))?,
            }
        }
        Ok(count)
    }
}

/// Whether the line is one number of a list that is spread over lines, as JSON often is.
fn is_part_of_list(line: &str) -> bool {
    line.starts_with([' ', '\t']) && number(trim(line)).is_some()
}

/// Whether a line that is no row has so few letters beside its numbers that it was surely meant as one.
fn resembles_row(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    letters <= 3 && values(line).nth(1).is_some() && values(line).any(is_numeric)
}

fn not_a_row(line: &str, draft: &Draft) -> ReadError {
    draft.fault(line, format!("{} is not a row of numbers like the others", quoted(line)))
}
