//! Where the numbers stand in a text, and how they are parted into records.

use super::columns::Columns;
use super::record::{CLOSERS, cells, is_bit_string, is_numeric, number, pair, plain_pair, values};
use crate::format::ReadError;
use crate::format::lines::{after, is_remark, is_space, lines, quoted, split_before, trim};
use crate::format::read::Draft;
use crate::format::read::sizes::SizeLines;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    /// The text from the first row to the last, or to the end if a header names more columns than x and y.
    pub(super) body: &'a str,
    parting: Parting,
    /// What a header row says about a list of positions.
    pub(super) columns: Option<Columns>,
    /// Whether the line above starts with an empty cell, as it does over a column that numbers the rows.
    pub(super) has_blank_corner: bool,
}

/// What ends a record.
#[derive(Clone, Copy)]
enum Parting {
    Lines,
    /// As in `[(1, 0), (2, 1)]`, on any number of lines.
    Brackets,
    /// As in `[0 1; 1 1]`.
    Semicolons,
}

impl<'a> Table<'a> {
    /// Parts the rows from the comments and the words around them. `None` if there are no rows.
    pub(super) fn find(text: &'a str, header: &SizeLines, draft: &mut Draft) -> Result<Option<Table<'a>>, ReadError> {
        let mut search = RowScan::default();
        for line in lines(text).filter(|line| !header.has(line)) {
            let columns = search.columns;
            if columns.is_some_and(|columns| columns.count > 2)
                && search.header_in(line).is_none()
                && line.contains(char::is_alphanumeric)
            {
                let body = split_before(text, line).1;
                return Ok(Some(Table { body, parting: Parting::Lines, columns, has_blank_corner: false }));
            }
            search.take(line, draft)?;
        }
        let Some((first, last)) = search.rows else { return Ok(None) };
        let end = split_before(text, last).0.len() + last.len();
        let body = split_before(&text[..end], first).1;
        let parting = if search.columns.is_some() { Parting::Lines } else { parting(body) };
        if matches!(parting, Parting::Brackets)
            && let Some([one, other]) = two_list_names(&text[..end])
        {
            let reason = format!("there are two lists, {} and {}; keep only the cells", quoted(one), quoted(other));
            return Err(draft.fault(other, reason));
        }
        let has_blank_corner = search.heading.is_some_and(|heading| cells(heading).next() == Some(""));
        Ok(Some(Table { body, parting, columns: search.columns, has_blank_corner }))
    }

    /// The records that have numbers, and the lines that are a spreadsheet's empty rows.
    pub(super) fn records(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let has_number = |record: &&str| plain_pair(record).is_some() || values(record).any(is_numeric);
        match self.parting {
            Parting::Brackets => Box::new(self.body.split(CLOSERS).filter(has_number)),
            Parting::Semicolons => Box::new(self.body.split(';').filter(has_number)),
            Parting::Lines => {
                let is_record = move |line: &&str| has_number(line) || line.starts_with([',', ';', '\t']);
                Box::new(lines(self.body).filter(|line| !is_remark(trim(line))).filter(is_record))
            }
        }
    }
}

fn parting(body: &str) -> Parting {
    let has_brackets = CLOSERS.into_iter().any(|closer| body.contains(closer)) && !body.contains('#');
    let starts_a_row = |(piece, _): (&str, &str)| values(piece).nth(1).is_some() && !piece.contains(CLOSERS);
    if (has_brackets || lines(body).nth(1).is_none()) && body.split_once(';').is_some_and(starts_a_row) {
        Parting::Semicolons
    } else if has_brackets {
        Parting::Brackets
    } else {
        Parting::Lines
    }
}

/// Two different names that JSON gives to lists of numbers, such as `size` and `cells`.
fn two_list_names(text: &str) -> Option<[&str; 2]> {
    let mut names = text.match_indices("\":").filter_map(|(end, _)| {
        let list = text[end + 2..].trim_start().strip_prefix('[')?;
        let has_numbers = list.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-[".contains(c));
        text[..end].rsplit('"').next().filter(|_| has_numbers)
    });
    let first = names.next()?;
    Some([first, names.find(|&name| name != first)?])
}

/// What is known of a text so far, reading down its lines.
#[derive(Default)]
struct RowScan<'a> {
    columns: Option<Columns>,
    /// The first and the last row.
    rows: Option<(&'a str, &'a str)>,
    /// How many lines were tried as the header.
    tries: usize,
    /// The latest line of words since the header or the last row.
    words: Option<&'a str>,
    /// The line of words just above the first row.
    heading: Option<&'a str>,
}

impl<'a> RowScan<'a> {
    fn take(&mut self, line: &'a str, draft: &mut Draft) -> Result<(), ReadError> {
        if is_comment(trim(line)) {
            self.columns = self.try_header(|| Columns::named_in_comment(line)).or(self.columns);
            draft.remark(line)
        } else if line.chars().all(|c| is_space(c) || "+-=_|:,;()[]{}\"'`~".contains(c)) {
            Ok(())
        } else if !line.contains(char::is_alphanumeric) {
            draft.skip(line)
        } else if is_row(line) || is_part_of_list(line) || self.columns.is_some() && pair(line).is_ok() {
            self.take_row(line, draft)
        } else if let Some(header) = self.header_in(line) {
            self.columns = Some(header);
            self.words = None;
            Ok(())
        } else if resembles_row(line) || self.rows.is_some_and(|(_, row)| is_numeric(line) || is_spoilt_row(line, row))
        {
            Err(not_a_row(line, draft))
        } else {
            self.words = Some(line);
            draft.skip(line)
        }
    }

    fn take_row(&mut self, line: &'a str, draft: &mut Draft) -> Result<(), ReadError> {
        self.heading = self.heading.or(self.words);
        if let Some(words) = self.words.take().filter(|words| self.rows.is_some() || is_spoilt_row(words, line)) {
            return Err(not_a_row(words, draft));
        }
        // Words before the bracket, as in `{"name": "Glider", "cells": [[1, 0], …`.
        draft.omit_text(split_before(line, data(line)).0.trim_matches(|c: char| !c.is_alphanumeric()));
        self.rows = Some((self.rows.map_or(data(line), |(first, _)| first), line));
        draft.budget.check_cancel()
    }

    fn header_in(&mut self, line: &str) -> Option<Columns> {
        self.try_header(|| Columns::named_in(line).filter(|_| !cells(line).any(is_numeric)))
    }

    /// A header stands above the rows, and near the top: starting the CSV reader on every line would take long.
    fn try_header(&mut self, read: impl FnOnce() -> Option<Columns>) -> Option<Columns> {
        const MOST_TRIES: usize = 10_000;
        self.tries += 1;
        (self.rows.is_none() && self.tries <= MOST_TRIES).then(read)?
    }
}

pub(super) fn not_a_row(line: &str, draft: &Draft) -> ReadError {
    draft.fault(line, format!("{} is not a row of numbers like the others", quoted(line)))
}

/// Whether the line holds numbers that could be cells, and no words.
pub(in crate::format::read) fn is_row(line: &str) -> bool {
    const ENOUGH: usize = 100;
    plain_pair(line).is_some() || {
        let mut words = data(line).split(CLOSERS).flat_map(values).flat_map(|word| word.split(',')).take(ENOUGH);
        let first = words.clone().next().filter(|word| is_numeric(word));
        let is_one_of_many = words.clone().nth(1).is_some() || line.contains([',', ';', ':']);
        first.is_some_and(|first| is_one_of_many || is_bit_string(first))
            && words.all(|word| word.is_empty() || is_numeric(word))
    }
}

/// The line from where its data starts, which in `cells = [(1, 0), …` is the bracket.
fn data(line: &str) -> &str {
    line.find('[').map_or(line, |start| &line[start..])
}

/// Whether the line is one number of a list that is spread over lines, as JSON often is.
fn is_part_of_list(line: &str) -> bool {
    line.starts_with([' ', '\t']) && number(trim(line)).is_some()
}

/// Whether a line that is no row has so few letters beside its numbers that it was surely meant as one.
pub(super) fn resembles_row(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    letters <= 3 && values(line).nth(1).is_some() && values(line).any(is_numeric)
}

/// Whether a line has the shape of its neighbouring row, but words in some of its cells.
fn is_spoilt_row(line: &str, row: &str) -> bool {
    let is_delimited = |line: &str| line.contains([',', ';', '\t']);
    let has_shape = is_delimited(line) && is_delimited(row) && cells(line).count() == cells(row).count();
    has_shape && !is_footer(line) && cells(line).any(is_numeric)
}

pub(super) fn is_footer(line: &str) -> bool {
    ["Total", "Sum", "Count"].iter().any(|word| after(trim(line), word).is_some())
}

/// Whether a trimmed line is a comment, which one that starts with a cell like `#N/A` or `#DIV/0!` is not.
pub(super) fn is_comment(line: &str) -> bool {
    let is_error = |cell: &str| {
        cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase)
    };
    is_remark(line) && !cells(line).next().is_some_and(is_error)
}
