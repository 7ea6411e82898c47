//! A list of positions with more columns than x and y, which its header row names.

use super::columns::{Columns, delimiter_of, records};
use super::layout::{is_comment, is_footer, is_row, not_a_row, resembles_row};
use crate::format::ReadError;
use crate::format::lines::{first_line, lines};
use crate::format::read::Draft;
use crate::world::PatternBuilder;

/// Adds the cells of the text from the first row on, and gives their number.
pub(super) fn read(
    columns: Columns,
    text: &str,
    live: &mut PatternBuilder,
    draft: &mut Draft,
) -> Result<u64, ReadError> {
    draft.omit("its other columns");
    let delimiter = columns.delimiter.filter(|&mark| text.contains(mark)).or_else(|| delimiter_of(first_line(text).0));
    let mut count = 0;
    let mut rows = 0;
    let mut words = None;
    let mut generation = None;
    for (source, record) in records(text, delimiter).filter(|(source, _)| source.contains(char::is_alphanumeric)) {
        let line = lines(source).next().unwrap_or(source);
        // A quote that is never closed takes in the rows below it.
        let has_more_lines = lines(source).nth(1).is_some();
        let cell = match columns.cell(&record) {
            // A row may be named `#1`, but `# a,1,2` is one that was commented out.
            Ok(cell) if !line.starts_with("# ") && !is_total(&record) => cell,
            _ if is_comment(line) && !has_more_lines => {
                draft.remark(line)?;
                continue;
            }
            Err(reason)
                if is_row(line) || resembles_row(line) || columns.resembles_row(&record) && !is_footer(line) =>
            {
                return Err(draft.fault(line, reason));
            }
            _ if has_more_lines => return Err(not_a_row(line, draft)),
            _ => {
                draft.skip(line)?;
                words = Some(line).filter(|_| rows > 0);
                continue;
            }
        };
        if let Some(words) = words {
            return Err(not_a_row(words, draft));
        }
        // The log of a run has several generations, whose cells must not be laid over each other.
        let time = columns.time.and_then(|column| record.get(column)).filter(|time| !time.is_empty());
        if time.is_some_and(|time| generation.get_or_insert_with(|| time.clone()) != time) {
            return Err(draft.fault(line, "a second generation starts here; keep the rows of one"));
        }
        if let Some(cell) = cell {
            live.add_run(cell, 1).map_err(|error| draft.fault(line, error))?;
            count += 1;
        }
        rows += 1;
        draft.budget.allow(live.memory())?;
    }
    if rows == 0 { Err(ReadError::no_pattern()) } else { Ok(count) }
}

/// Whether the record is a spreadsheet's sums, which look like one more position.
fn is_total(record: &[String]) -> bool {
    let label = record.first().map_or("", |label| label.trim_end_matches(':'));
    ["Total", "Totals", "Grand Total", "Sum"].iter().any(|word| word.eq_ignore_ascii_case(label))
}
