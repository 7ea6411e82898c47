//! The numbers in a line of a table, whatever stands between and around them.

use crate::format::lines::{is_space, quoted, trim};
use crate::world::Cell;

/// The delimiters in order of precedence. In a line with semicolons, for example, a comma is a decimal mark.
pub(super) const DELIMITERS: [char; 4] = [';', '|', '\t', ','];
const OPENERS: [char; 3] = ['(', '[', '{'];
pub(super) const CLOSERS: [char; 3] = [')', ']', '}'];

/// One cell of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableField<'a> {
    Blank,
    Text(&'a str),
}

impl<'a> TableField<'a> {
    pub(super) fn text(self) -> Option<&'a str> {
        match self {
            TableField::Blank => None,
            TableField::Text(text) => Some(text),
        }
    }
}

/// The fields of a record, which are parted by its strongest delimiter and by spaces.
pub(super) fn fields(record: &str) -> impl Iterator<Item = TableField<'_>> + Clone {
    let record = record.rsplit(OPENERS).next().unwrap_or(record);
    let record = record.split(CLOSERS).next().unwrap_or(record);
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| trim(record).contains(delimiter));
    let delimiter = delimiter.unwrap_or(if record.contains('\t') { '\t' } else { ',' });
    record.split(delimiter).flat_map(|field| {
        let is_padding = |c| is_space(c) || matches!(c, '"' | '\'' | '`' | '>' | ':' | '=');
        let mut words = field.split(is_padding).filter(|word| !word.is_empty()).map(TableField::Text);
        std::iter::once(words.next().unwrap_or(TableField::Blank)).chain(words)
    })
}

/// The words of a record that are values, which the `x` and `y` of `x=1, y=2` are not.
pub(super) fn values(record: &str) -> impl Iterator<Item = &str> + Clone {
    let is_label = |word: &str| matches!(word, "x" | "y" | "X" | "Y") && record.contains([':', '=']);
    fields(record).filter_map(TableField::text).filter(move |word| !is_label(word))
}

/// The cells of a spreadsheet's line, which unlike its fields may have spaces in them.
pub(super) fn cells(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    let is_padding = |c| is_space(c) || "\"'()[]".contains(c);
    match DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter)) {
        Some(delimiter) => Box::new(line.split(delimiter).map(move |cell| cell.trim_matches(is_padding))),
        None => Box::new(fields(line).filter_map(TableField::text)),
    }
}

/// The record as two integers with one character between them. This is a fast path, because long lists are written so.
pub(super) fn plain_pair(record: &str) -> Option<Cell> {
    let gap = record.bytes().position(|byte| matches!(byte, b' ' | b',' | b';' | b'\t'))?;
    Some(Cell::new(record[..gap].parse().ok()?, record[gap + 1..].parse().ok()?))
}

/// The cell of a record that has two numbers. x is the first, unless they are labelled otherwise.
pub(super) fn pair(record: &str) -> Result<Cell, String> {
    if let Some(cell) = plain_pair(record) {
        return Ok(cell);
    }
    let mut words = values(record);
    let (Some(first), Some(second), None) = (words.next(), words.next(), words.next()) else {
        return Err(format!("{} is neither a position (two numbers) nor a row of the rule's states", quoted(record)));
    };
    let starts_with_y = matches!(fields(record).find_map(TableField::text), Some("y" | "Y"));
    let (x, y) = if starts_with_y { (second, first) } else { (first, second) };
    Ok(Cell::new(whole(x)?, whole(y)?))
}

pub(super) fn whole(word: &str) -> Result<i64, String> {
    number(word).ok_or_else(|| format!("{} is not a plain whole number within 2^60", quoted(word)))
}

/// A whole number as programs and spreadsheets write one: `-3`, `3.0`, `3,0`, `3e+00`, `TRUE`.
pub(super) fn number(word: &str) -> Option<i64> {
    word.parse().ok().or_else(|| {
        let truth = ["false", "true"].iter().position(|name| name.eq_ignore_ascii_case(word));
        // In 1.000 and 1,000 the mark may as well part thousands.
        let is_ambiguous = word.rsplit_once(['.', ',']).is_some_and(|(_, end)| end == "000");
        let value = real(word).filter(|value| value.fract() == 0.0 && value.abs() < 1e15 && !is_ambiguous);
        truth.map(|truth| truth as i64).or(value.map(|value| value as i64))
    })
}

fn real(word: &str) -> Option<f64> {
    let starts_as_number = word.trim_start_matches(['-', '+', '−']).starts_with(|c: char| c.is_ascii_digit());
    starts_as_number.then(|| word.replace('−', "-").replace(',', ".").parse().ok())?
}

/// Whether the word is some number, if perhaps not one that a pattern can use.
pub(super) fn is_numeric(word: &str) -> bool {
    number(word).is_some() || real(word).is_some()
}

pub(super) fn is_bit_string(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}
