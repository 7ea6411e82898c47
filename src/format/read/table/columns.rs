//! The header row of a list of positions, and its CSV records.

use std::iter;

use csv::{ReaderBuilder, StringRecord};

use super::record::{DELIMITERS, is_numeric, values, whole};
use crate::format::lines::{is_space, trim};
use crate::world::Cell;

/// The places of the columns that a header row names.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    x: usize,
    y: usize,
    alive: Option<usize>,
    pub(super) time: Option<usize>,
    pub(super) count: usize,
    pub(super) delimiter: Option<char>,
}

impl Columns {
    /// Reads a header row such as `x,y`, `row;col` or `id,X,Y,alive`.
    pub(super) fn named_in(line: &str) -> Option<Columns> {
        const LONGEST: usize = 500;
        let delimiter = delimiter_of(Some(line).filter(|line| line.len() <= LONGEST)?);
        let (_, names) = records(&line.to_lowercase(), delimiter).next()?;
        let column = |known: &[&str]| {
            let is_named = |name: &String| name.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word));
            names.iter().position(is_named)
        };
        let x = column(&["x", "posx", "xpos", "col", "cols", "column", "columns"]).or_else(|| column(&["c"]))?;
        let y = column(&["y", "posy", "ypos", "row", "rows"]).or_else(|| column(&["r"]))?;
        // A row of a spreadsheet's column letters (A, B, C, ...) also has an X and a Y, but is no header.
        let is_alphabet = names.windows(3).any(|three| three == ["a", "b", "c"]);
        // Without a delimiter a header has at most three words, because a longer line may be a sentence about x and y.
        let is_header = x != y && !is_alphabet && (delimiter.is_some() || names.len() <= 3);
        let alive = column(&["alive", "live", "state", "value"]);
        let time = column(&["generation", "gen", "step", "tick", "frame"]);
        is_header.then_some(Columns { x, y, alive, time, count: names.len(), delimiter })
    }

    /// Reads a header like `# y x`, as NumPy and gnuplot have it.
    pub(super) fn named_in_comment(line: &str) -> Option<Columns> {
        let names = line.strip_prefix("# ").filter(|names| values(names).count() == 2)?;
        Columns::named_in(names).filter(|columns| columns.count == 2)
    }

    /// Puts two numbers, in the order of the columns, as x and y.
    pub(super) fn ordered(self, Cell { x: first, y: second }: Cell) -> Cell {
        if self.x < self.y { Cell::new(first, second) } else { Cell::new(second, first) }
    }

    /// The cell that a record gives, or `None` if it says that the cell is dead.
    pub(super) fn cell(self, record: &[String]) -> Result<Option<Cell>, String> {
        if record.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err("this row has more columns than the header".into());
        }
        let value = |column: usize| whole(record.get(column).map_or("", |cell| cell));
        let place = Cell::new(value(self.x)?, value(self.y)?);
        let state = self.alive.map_or(Ok(1), value)?;
        Ok((state != 0).then_some(place))
    }

    /// Whether a record that gives no cell is still so like a row that it must have been meant as one.
    pub(super) fn resembles_row(self, record: &[String]) -> bool {
        self.delimiter.is_some() && record.len() >= self.count && record.iter().any(|cell| is_numeric(cell))
    }
}

/// The strongest delimiter outside the line's quotes.
pub(super) fn delimiter_of(line: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| line.split('"').step_by(2).any(|part| part.contains(delimiter)))
}

/// The CSV records of a text, each as it stands there and as its cells. With no delimiter, spaces part them.
pub(super) fn records(text: &str, delimiter: Option<char>) -> impl Iterator<Item = (&str, Vec<String>)> {
    let delimiter = delimiter.map_or(b' ', |delimiter| delimiter as u8);
    let mut reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        // Text in memory with rows of any length gives the reader nothing to fail on.
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let cells = record.iter().map(|cell| cell.trim_matches(|c| is_space(c) || "\"'()[]>".contains(c)));
        let cells = cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).map(String::from);
        Some((trim(&text[start..reader.position().byte() as usize]), cells.collect()))
    })
}
