//! The short cut through a large RLE: its two halves are decoded at the same time.

use super::Draft;
use super::runs::{Capitals, Decoder};
use crate::format::limits::Budget;
use crate::world::{Cell, Pattern, Rect};

/// A shorter text is decoded in about the time that a thread takes to start.
const LEAST_BYTES: usize = 256 << 10;
/// A soup takes less memory than its text. A pattern that takes far more is left to the careful reading.
const MEMORY_PER_BYTE: usize = 2;

/// The two-state cells at the start of the text, and what follows their `!`. `None` if the text is short, or has a
/// comment, a mistake or anything else that the reading in one piece has to report.
pub(super) fn decode<'a>(text: &'a str, corner: Cell, budget: &Budget) -> Option<(Pattern, &'a str)> {
    let (cells, below) = text.split_at(memchr::memchr2(b'!', b'#', text.as_bytes())?);
    let below = below.strip_prefix('!').filter(|_| cells.len() >= LEAST_BYTES)?;
    let middle = cells.len() / 2;
    let (first, second) = cells.split_at(middle + memchr::memchr(b'$', &cells.as_bytes()[middle..])? + 1);
    let second_corner = Cell::new(corner.x, corner.y.checked_add(rows(first)?)?);
    budget.clone().allow(MEMORY_PER_BYTE * cells.len()).ok()?;
    std::thread::scope(|scope| {
        let upper = std::thread::Builder::new().spawn_scoped(scope, || decode_half(first, corner, budget)).ok()?;
        let lower = Rect::UNIVERSE.contains(second_corner).then(|| decode_half(second, second_corner, budget));
        let (upper, pen) = upper.join().ok()??;
        (pen == second_corner).then_some((upper.union(&lower??.0), below))
    })
}

/// The rows that the text ends, unless a line break splits a count.
fn rows(text: &str) -> Option<i64> {
    memchr::memchr_iter(b'$', text.as_bytes()).try_fold(0, |rows: i64, end| {
        let count = &text[text[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len()..end];
        rows.checked_add(count.parse().unwrap_or(1))
    })
}

/// The cells, and where the next would go.
fn decode_half(text: &str, corner: Cell, budget: &Budget) -> Option<(Pattern, Cell)> {
    let mut draft = Draft::new(text, &budget.with_memory(MEMORY_PER_BYTE * text.len()));
    let mut decoder = Decoder::new(corner, Capitals::TwoStates);
    decoder.feed(text, &mut draft).ok()?;
    let pen = decoder.pen();
    decoder.finish(&mut draft).ok()?;
    Some((draft.file.world.pattern, pen))
}
