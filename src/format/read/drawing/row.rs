//! One line of a drawing.

use std::borrow::Cow;

use crate::format::lines::{is_space, trim};

/// What spreadsheets, tables and programs put between cells and around rows.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const FRAME: [char; 6] = ['"', '\'', '[', ']', '|', '`'];

fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '▓' | '■' | '◼' | '⬛' | '●' | '•')
        // A Cyrillic keyboard has these for O and X.
        || matches!(c, '\u{41e}' | '\u{43e}' | '\u{425}' | '\u{445}')
}

/// The symbols that are live cells only in a drawing with no other: elsewhere they are counts and a frame's corners.
pub(super) const SPARE_SYMBOLS: [char; 2] = ['1', '+'];

fn is_dead(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '…' | '░' | '□' | '◻' | '⬜' | '○')
}

/// A line that has only cell symbols, spaces, and counts before symbols.
pub(super) struct Row<'a> {
    symbols: Cow<'a, str>,
}

impl<'a> Row<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Row<'a>> {
        let symbols = fields(line).map_or_else(|| Cow::Borrowed(unframed(line)), Cow::Owned);
        let mut in_count = false;
        let is_allowed = |c: char| {
            let was_in_count = std::mem::replace(&mut in_count, c.is_ascii_digit());
            is_live(c) || is_dead(c) || if was_in_count { in_count } else { is_space(c) || in_count && c != '0' }
        };
        (symbols.chars().all(is_allowed) && !in_count && !symbols.is_empty()).then_some(Row { symbols })
    }

    /// The line as a row in which only this one of the [`SPARE_SYMBOLS`] is alive, if one is given.
    pub(super) fn parse_with(line: &'a str, spare: Option<char>) -> Option<Row<'a>> {
        let Some(spare) = spare else { return Row::parse(line) };
        if line.contains(|c: char| c != spare && (is_live(c) || c.is_ascii_digit())) {
            return None;
        }
        Some(Row { symbols: Row::parse(&line.replace(spare, "O"))?.symbols.into_owned().into() })
    }

    pub(super) fn live_symbols(&self) -> impl Iterator<Item = char> {
        self.symbols.chars().filter(|&c| is_live(c))
    }

    pub(super) fn dead_symbols(&self) -> impl Iterator<Item = char> {
        self.symbols.chars().filter(|&c| is_dead(c))
    }

    pub(super) fn has_life(&self) -> bool {
        self.live_symbols().next().is_some()
    }

    pub(super) fn indent(&self) -> usize {
        self.symbols.chars().take_while(|&c| is_space(c)).count()
    }

    pub(super) fn width(&self) -> usize {
        trim(&self.symbols).chars().count()
    }

    /// The number of its symbols.
    pub(super) fn cell_count(&self) -> usize {
        self.symbols.chars().filter(|&c| !is_space(c)).count()
    }

    /// Whether there are spaces between its symbols.
    pub(super) fn has_gaps(&self) -> bool {
        trim(&self.symbols).contains(char::is_whitespace)
    }

    /// Whether no two of its symbols touch, as in `. O .`.
    pub(super) fn is_spaced_out(&self) -> bool {
        self.symbols.split(is_space).all(|word| word.chars().nth(1).is_none())
    }

    /// Each run by its length and whether it is alive, after `indent` characters.
    pub(super) fn runs(&self, indent: usize, spaces_are_cells: bool) -> impl Iterator<Item = (i64, bool)> {
        let mut count: i64 = 0;
        self.symbols.chars().skip(indent).filter_map(move |c| match c.to_digit(10) {
            Some(digit) => {
                count = count.saturating_mul(10).saturating_add(digit.into());
                None
            }
            None if is_space(c) && !(spaces_are_cells && c.is_whitespace()) => None,
            // A word processor makes one character of three dots.
            None => Some((std::mem::take(&mut count).max(if c == '…' { 3 } else { 1 }), is_live(c))),
        })
    }
}

/// A row like `"..O",` or `|..O|` without its frame.
fn unframed(line: &str) -> &str {
    let framed = trim(line).trim_end_matches(',');
    let is_framed = framed.starts_with(FRAME) && framed.ends_with(FRAME);
    if is_framed { framed.trim_matches(FRAME) } else { line.trim_end_matches(is_space) }
}

/// A row like `,X,X` as one symbol for each field.
fn fields(line: &str) -> Option<String> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    // Tabs may be mere indentation, which is judged later with the other spaces.
    let (line, blank) = if delimiter == '\t' { (line, ' ') } else { (unframed(line), '.') };
    let symbol = |field: &str| {
        let mut chars = trim(field).trim_matches(FRAME).chars();
        Some(chars.next().unwrap_or(blank)).filter(|c| chars.next().is_none() && !c.is_ascii_digit())
    };
    line.split(delimiter).map(symbol).collect()
}

/// Whether the line is like `+---+`.
pub(super) fn is_frame_line(line: &str) -> bool {
    line.starts_with("+-") && line.ends_with("-+") && line.chars().all(|c| "+-".contains(c))
}

/// Whether a line that is no row has so many cell symbols that it was surely meant as one.
pub(super) fn resembles_row(line: &str) -> bool {
    let symbols = line.chars().filter(|&c| is_live(c) || c == '.').count();
    let is_word = |word: &str| {
        let is_title = word.len() >= 3 && word.char_indices().all(|(place, c)| c.is_uppercase() == (place == 0));
        is_title || word.chars().filter(|&c| !is_live(c)).count() > 1
    };
    symbols >= 2
        && 2 * symbols >= line.chars().filter(|&c| !is_space(c)).count()
        && !line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// The first character of a line that no row may have.
pub(super) fn stray_character(line: &str) -> Option<char> {
    line.chars().find(|&c| !is_live(c) && !is_dead(c) && !is_space(c))
}
