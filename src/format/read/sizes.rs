//! The lines of sizes and counts that course programs put above a picture, a matrix or a list of positions.

use super::Draft;
use crate::format::lines::{is_space, quoted};

/// The most numbers in a header: a width, a height, a count of cells, a count of generations and one more. Six could be
/// three positions.
const MOST_NUMBERS: usize = 5;
const LABELS: [&str; 12] =
    ["rows", "cols", "columns", "width", "height", "size", "cells", "count", "generations", "steps", "n", "m"];

/// Lines from the top of a text, each with its numbers.
#[derive(Default)]
pub(super) struct SizeLines<'a>(Vec<(&'a str, Vec<usize>)>);

impl<'a> SizeLines<'a> {
    /// As many of the first lines as could be sizes.
    pub(super) fn possible(lines: impl Iterator<Item = &'a str>) -> SizeLines<'a> {
        let mut total = 0;
        let sizes = lines.map_while(|line| Some((line, numbers(line)?))).take_while(|(_, numbers)| {
            total += numbers.len();
            total <= MOST_NUMBERS
        });
        SizeLines(sizes.collect())
    }

    /// The header of a grid, among lines that are rows or sizes. `width` measures a line that can be a row.
    ///
    /// A row such as `11` could be a size as well, so the header's last line needs two of three signs: it can be no
    /// row, it is not as wide as the row below, and the header has the grid's width and height.
    pub(super) fn above_grid(
        lines: impl Iterator<Item = &'a str> + Clone,
        width: impl Fn(&str) -> Option<usize>,
    ) -> SizeLines<'a> {
        SizeLines::possible(lines.clone()).longest(|header| {
            let (last, numbers) = header.0.last()?;
            let mut widths = lines.clone().skip(header.len()).map(&width);
            let first = widths.next()??;
            let is_no_row = width(last).is_none();
            let differs = width(last).unwrap_or(numbers.len()) != first;
            if !is_no_row && !differs {
                return None;
            }
            let (widest, height) =
                widths.try_fold((first, 1), |(widest, rows), width| Some((width?.max(widest), rows + 1)))?;
            let is_stated = |side: usize| (is_no_row || side > 1) && header.numbers().any(|number| number == side);
            Some(is_no_row && differs || is_stated(widest) && is_stated(height))
        })
    }

    /// The header of a list of positions: its last line is no pair, and any pair above that is as large as the list.
    pub(super) fn above_pairs(
        lines: impl Iterator<Item = &'a str> + Clone,
        pair: impl Fn(&str) -> Option<[i64; 2]>,
    ) -> SizeLines<'a> {
        SizeLines::possible(lines.clone()).longest(|header| {
            let pairs = || lines.clone().skip(header.len()).map_while(&pair);
            let mut sizes = header.0.iter().filter_map(|(line, _)| pair(line));
            Some(
                header.0.last()?.1.len() != 2
                    && pairs().nth((header.numbers().count() - 1) / 2).is_some()
                    && sizes.all(|size| could_be_size(size, pairs())),
            )
        })
    }

    fn longest(mut self, is_header: impl Fn(&SizeLines<'a>) -> Option<bool>) -> SizeLines<'a> {
        while is_header(&self) != Some(true) && self.0.pop().is_some() {}
        self
    }

    fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|(_, numbers)| numbers).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether this very line of the text is one of them.
    pub(super) fn has(&self, line: &str) -> bool {
        self.0.iter().any(|(own, _)| std::ptr::eq(*own, line))
    }

    pub(super) fn note(&self, draft: &mut Draft) {
        if !self.0.is_empty() {
            let lines: Vec<String> = self.0.iter().map(|(line, _)| quoted(line)).collect();
            draft.note(format!("took {} for a header of sizes and counts, not for cells", lines.join(", ")));
            draft.omit("its header of sizes and counts");
        }
    }
}

/// Whether a board of this size, either way round and counted from 0 or 1, holds all of the positions.
pub(super) fn could_be_size([a, b]: [i64; 2], mut positions: impl Iterator<Item = [i64; 2]>) -> bool {
    let fits = |[x, y]: [i64; 2]| x.min(y) >= 0 && x.max(y) <= a.max(b) && x.min(y) <= a.min(b);
    a.min(b) > 1
        && positions
            .try_fold([0, 0], |[right, bottom], [x, y]| {
                Some([x.max(right), y.max(bottom)]).filter(|&far| fits(far) && fits([x, y]))
            })
            .is_some()
}

pub(super) fn is_size_line(line: &str) -> bool {
    numbers(line).is_some()
}

/// The numbers of a line like `5 4`, `5x4`, `rows: 4` or `25 # generations`.
fn numbers(line: &str) -> Option<Vec<usize>> {
    const LONGEST: usize = 100;
    let line = Some(line).filter(|line| line.len() <= LONGEST)?.split(['#', '/']).next()?;
    let is_gap = |c: char| is_space(c) || ",;:=\"xX×".contains(c);
    let is_label = |word: &str| LABELS.iter().any(|label| label.starts_with(&word.to_lowercase()));
    let words = line.split(is_gap).filter(|word| !is_label(word));
    let number = |word: &str| word.parse().ok().filter(|number: &usize| number.to_string() == word);
    let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
    // A single number may be 0, but a width or a height may not.
    matches!(numbers[..], [_] | [(1..), (1..), ..]).then_some(numbers)
}
