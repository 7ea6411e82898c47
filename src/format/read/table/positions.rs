//! A table in which each record is a live cell's x and y.

use super::layout::Table;
use super::record::{pair, values, whole};
use crate::format::ReadError;
use crate::format::read::Draft;
use crate::world::{Cell, PatternBuilder};

/// Adds the cells, and gives their number.
pub(super) fn read(table: Table, live: &mut PatternBuilder, draft: &mut Draft) -> Result<u64, ReadError> {
    let mut count = 0;
    for (record, cell) in cells(table) {
        let added = cell.and_then(|cell| live.add_run(cell, 1).map_err(|error| error.to_string()));
        added.map_err(|reason| draft.fault(record.trim_start_matches(|c: char| !c.is_alphanumeric()), reason))?;
        count += 1;
        draft.budget.allow(live.memory())?;
    }
    Ok(count)
}

/// Each position, or what is wrong with it, and the record that it is from.
pub(super) fn cells<'a>(table: Table<'a>) -> impl Iterator<Item = (&'a str, Result<Cell, String>)> {
    let is_flat = table.columns.is_none() && table.records().nth(1).is_none();
    table.records().filter(|record| record.contains(char::is_alphanumeric)).flat_map(move |record| {
        let many = (is_flat && values(record).nth(2).is_some()).then(|| pairs(record));
        let one =
            many.is_none().then(|| pair(record).map(|cell| table.columns.map_or(cell, |names| names.ordered(cell))));
        one.into_iter().chain(many.into_iter().flatten()).map(move |cell| (record, cell))
    })
}

/// The cells of a list that has all its numbers in one record.
fn pairs(record: &str) -> impl Iterator<Item = Result<Cell, String>> {
    let mut words = values(record);
    std::iter::from_fn(move || {
        let x = words.next()?;
        let y = words.next().ok_or("the last position has no y");
        Some(y.map_err(String::from).and_then(|y| Ok(Cell::new(whole(x)?, whole(y)?))))
    })
}
