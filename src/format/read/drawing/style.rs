//! How a drawing is written: its symbols, indentation and spacing, which are learned from all of its rows.

use super::row::{Row, SPARE_SYMBOLS, is_frame_line};
use crate::format::lines::{after, is_remark, lines, trim};
use crate::format::read::sizes::{SizeLines, is_size_line};

pub(super) struct Style<'a> {
    pub(super) header: SizeLines<'a>,
    /// The symbol for a live cell, if that is one of the spare ones.
    spare: Option<char>,
    has_frame: bool,
    /// Life 1.05, in which `#P` places blocks of rows.
    pub(super) has_blocks: bool,
    /// Whether `#` is a live cell, and so does not begin a comment.
    hash_is_cell: bool,
    pub(super) live_symbols: Vec<char>,
    /// The symbols for a dead cell in the rows with life.
    pub(super) dead_symbols: Vec<char>,
    /// The least indentation of a row.
    pub(super) indent: usize,
    /// Whether any row has spaces between its symbols, and whether all have them between all.
    pub(super) has_gaps: bool,
    pub(super) is_spaced_out: bool,
    /// Whether the blank line after each row comes from the way that the text was pasted.
    pub(super) is_double_spaced: bool,
}

impl<'t> Style<'t> {
    pub(super) fn of(text: &'t str) -> Style<'t> {
        let has_blocks = lines(text).map(trim).any(|line| block_place(line).is_some() || line == "#Life 1.05");
        let mut rows = lines(text).filter(|line| !is_remark(trim(line))).filter_map(Row::parse);
        let spare = spare_symbol(text);
        let width = |line: &str| Row::parse_with(line, spare).map(|row| row.cell_count());
        let content =
            lines(text).filter(|line| !trim(line).is_empty() && (is_size_line(line) || width(line).is_some()));
        let mut style = Style {
            header: SizeLines::above_grid(content, width),
            spare,
            has_frame: spare.is_some() && lines(text).any(|line| trim(line).starts_with('|')),
            has_blocks,
            hash_is_cell: !has_blocks && rows.all(|row| row.live_symbols().all(|symbol| symbol == '#')),
            live_symbols: Vec::new(),
            dead_symbols: Vec::new(),
            indent: usize::MAX,
            has_gaps: false,
            is_spaced_out: true,
            is_double_spaced: false,
        };
        for line in lines(text) {
            if let Some(row) = style.candidate(line).filter(Row::has_life) {
                style.learn(&row);
            }
        }
        style.is_double_spaced = style.finds_double_spacing(text);
        style
    }

    fn learn(&mut self, row: &Row) {
        let add = |known: &mut Vec<char>, symbol| {
            if !known.contains(&symbol) {
                known.push(symbol);
            }
        };
        for symbol in row.live_symbols() {
            add(&mut self.live_symbols, symbol);
        }
        for symbol in row.dead_symbols() {
            add(&mut self.dead_symbols, symbol);
        }
        self.indent = self.indent.min(row.indent());
        self.has_gaps |= row.has_gaps();
        self.is_spaced_out &= row.is_spaced_out();
    }

    /// The line as a row, unless it is a comment, words, or a rule of dashes.
    pub(super) fn row<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        let is_known = |symbol| !matches!(symbol, '-' | '_') || self.dead_symbols.contains(&symbol);
        self.candidate(line).filter(|row| row.dead_symbols().all(is_known))
    }

    fn candidate<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        let is_comment = |row: &Row| !self.hash_is_cell || row.live_symbols().any(|symbol| symbol != '#');
        if self.header.has(line) || self.has_frame && is_frame_line(trim(line)) {
            return None;
        }
        Row::parse_with(line, self.spare)
            .filter(|row| !(trim(line).is_empty() || trim(line).starts_with('#') && is_comment(row)))
    }

    /// Whether the line is a row with words beside it, as in `.O. <- head`.
    pub(super) fn starts_as_row(&self, line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_live = |c| self.live_symbols.contains(&c);
        let is_banner = line.ends_with(first);
        first.chars().count() > 1
            && first.contains(is_live)
            && first.chars().all(|c| is_live(c) || c == '.')
            && !is_banner
    }

    /// Whether a line that starts with `#` and is no row can still be a faulty one.
    pub(super) fn draws_with_hashes(&self) -> bool {
        self.live_symbols == ['#']
    }

    /// Whether the empty lines are only spacing, and not rows. That needs exactly one after every line, and a sign that
    /// empty rows would have been written out: comments, or rows of one width with dead cells.
    fn finds_double_spacing(&self, text: &str) -> bool {
        let mut rows = 0;
        let mut has_comments = false;
        let mut width = None;
        let mut is_ragged = false;
        let mut last_place = None;
        for (line, place) in lines(text).zip(0..) {
            match self.row(line) {
                Some(row) => {
                    rows += 1;
                    is_ragged |= *width.get_or_insert(row.width()) != row.width();
                }
                None if trim(line).starts_with('!') => has_comments = true,
                None => continue,
            }
            if last_place.replace(place).is_some_and(|last: usize| place != last + 2) {
                return false;
            }
        }
        rows >= 3 && (has_comments || !is_ragged && !self.dead_symbols.is_empty())
    }
}

/// The spare symbol that the most rows are drawn with, if those outnumber the rows with an ordinary one.
fn spare_symbol(text: &str) -> Option<char> {
    const ENOUGH: usize = 10_000;
    let lines = || lines(text).filter(|line| !is_frame_line(trim(line)) && !is_size_line(line)).take(ENOUGH);
    let rows =
        |spare: &Option<char>| lines().filter_map(|line| Row::parse_with(line, *spare)).filter(Row::has_life).count();
    // `max_by_key` takes the last of equals, so `None` wins a tie.
    SPARE_SYMBOLS.map(Some).into_iter().chain([None]).max_by_key(rows).flatten()
}

/// What follows `#P` on a line that starts a block.
pub(super) fn block_place(line: &str) -> Option<&str> {
    after(line, "#P").filter(|place| !place.contains(char::is_alphabetic))
}
