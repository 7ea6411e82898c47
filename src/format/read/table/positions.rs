//! A table in which each record is a live cell's x and y.

use super::layout::Table;
use super::record::{DELIMITERS, Field, cells, fields, number, plain_pair, values};
use crate::format::ReadError;
use crate::format::read::Draft;
use crate::format::read::text::quoted;
use crate::world::{Cell, PatternBuilder};

/// Adds the cells, and gives their number.
pub(super) fn read(table: Table, live: &mut PatternBuilder, draft: &mut Draft) -> Result<u64, ReadError> {
    let is_flat = table.records().nth(1).is_none();
    let mut count = 0;
    if let Some(column) = table.columns.and_then(|columns| columns.time) {
        check_one_generation(table, column, draft)?;
    }
    for record in table.records().filter(|record| record.contains(char::is_alphanumeric)) {
        let mut add = |cell: Result<Cell, String>| {
            let added = cell.and_then(|cell| live.add_run(cell, 1).map_err(|error| error.to_string()));
            added.map_err(|reason| draft.fault(record.trim_start_matches(|c: char| !c.is_alphanumeric()), reason))?;
            count += 1;
            draft.budget.allow(live.memory())
        };
        match table.columns {
            Some(columns) => columns.cell(record).transpose().map_or(Ok(()), add)?,
            None if is_flat && values(record).nth(2).is_some() => pairs(record).try_for_each(&mut add)?,
            None => add(pair(record))?,
        }
    }
    Ok(count)
}

/// Refuses the log of a run, whose generations would be laid over each other.
fn check_one_generation(table: Table, column: usize, draft: &Draft) -> Result<(), ReadError> {
    let mut times = table.records().filter_map(|record| cells(record).nth(column)).filter(|time| !time.is_empty());
    let first = times.next();
    let other = times.find(|&time| Some(time) != first);
    other.map_or(Ok(()), |time| Err(draft.fault(time, "a second generation starts here; keep the rows of one")))
}

/// The places of the columns that a header row names.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    x: usize,
    y: usize,
    alive: Option<usize>,
    time: Option<usize>,
    count: usize,
}

impl Columns {
    /// Reads a header row such as `x,y`, `row;col` or `id,X,Y,alive`.
    pub(super) fn named_in(line: &str) -> Option<Columns> {
        const LONGEST: usize = 500;
        let names: Vec<String> =
            cells(Some(line).filter(|line| line.len() <= LONGEST)?).map(str::to_lowercase).collect();
        let column = |known: &[&str]| {
            let is_named = |name: &String| name.split(|c: char| !c.is_alphabetic()).any(|word| known.contains(&word));
            names.iter().position(is_named)
        };
        let x = column(&["x", "posx", "xpos", "col", "cols", "column", "columns"]).or_else(|| column(&["c"]))?;
        let y = column(&["y", "posy", "ypos", "row", "rows"]).or_else(|| column(&["r"]))?;
        // A spreadsheet's own A, B, C come to an X and a Y too.
        let is_alphabet = names.windows(3).any(|three| three == ["a", "b", "c"]);
        // Words that spaces alone part may be a sentence about x and y.
        let is_header = x != y && !is_alphabet && (line.contains(DELIMITERS) || names.len() <= 3);
        let alive = column(&["alive", "live", "state", "value"]);
        let time = column(&["generation", "gen", "step", "tick", "frame"]);
        is_header.then_some(Columns { x, y, alive, time, count: names.len() })
    }

    /// Reads a header like `# y x`, as NumPy and gnuplot have it.
    pub(super) fn named_in_comment(line: &str) -> Option<Columns> {
        let names = line.strip_prefix("# ")?;
        Columns::named_in(names).filter(|columns| columns.count == 2 && values(names).count() == 2)
    }

    /// Whether there are more columns than x and y.
    pub(super) fn has_others(self) -> bool {
        self.count > 2
    }

    /// The cell that a record gives, or `None` if it says that the cell is dead.
    pub(super) fn cell(self, record: &str) -> Result<Option<Cell>, String> {
        if self.count == 2 {
            let Cell { x, y } = pair(record)?;
            return Ok(Some(if self.x < self.y { Cell::new(x, y) } else { Cell::new(y, x) }));
        }
        if cells(record).skip(self.count).any(|cell| !cell.is_empty()) {
            return Err(format!("{} has more columns than the header", quoted(record)));
        }
        let value = |column: usize| whole(cells(record).nth(column).unwrap_or_default());
        let place = Cell::new(value(self.x)?, value(self.y)?);
        let state = self.alive.map_or(Ok(1), value)?;
        Ok((state != 0).then_some(place))
    }
}

/// The cell of a record that has two numbers. x is the first, unless they are labelled otherwise.
fn pair(record: &str) -> Result<Cell, String> {
    if let Some(cell) = plain_pair(record) {
        return Ok(cell);
    }
    let mut words = values(record);
    let (Some(first), Some(second), None) = (words.next(), words.next(), words.next()) else {
        return Err(format!("{} is neither a position (two numbers) nor a row of 0 and 1", quoted(record)));
    };
    let starts_with_y = matches!(fields(record).find_map(Field::text), Some("y" | "Y"));
    let (x, y) = if starts_with_y { (second, first) } else { (first, second) };
    Ok(Cell::new(whole(x)?, whole(y)?))
}

/// The cells of a list that has all its numbers in one record.
fn pairs(record: &str) -> impl Iterator<Item = Result<Cell, String>> {
    let mut words = values(record);
    std::iter::from_fn(move || {
        let (x, y) = (words.next()?, words.next().ok_or("the last position has no y"));
        Some(y.map_err(String::from).and_then(|y| Ok(Cell::new(whole(x)?, whole(y)?))))
    })
}

fn whole(word: &str) -> Result<i64, String> {
    number(word).ok_or_else(|| format!("{} is not a plain whole number within 2^60", quoted(word)))
}
