//! The two formats that spell out every cell: plaintext and Life 1.06.

use super::{Cause, Sink, write_info};
use crate::world::{Cell, Info, Pattern, Rect};

/// Plaintext, with every row at full width so that no reader can mistake or skip one.
pub(super) fn write_picture(sink: &mut Sink, pattern: &Pattern, info: &Info) -> Result<(), Cause> {
    write_info(sink, info, ["!Name: ", "!Author: ", "!"])?;
    let bounds = pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    let mut pen = bounds.corner();
    let mut draw = |start: Cell, length: i64| {
        while pen.y < start.y {
            repeat(sink, b".", bounds.right() - pen.x)?;
            sink.put(b"\n")?;
            pen = Cell::new(bounds.x, pen.y + 1);
        }
        repeat(sink, b".", start.x - pen.x)?;
        pen.x = start.x + length;
        repeat(sink, b"O", length)
    };
    pattern.try_for_each_run(|start, length, _| draw(start, length))?;
    draw(Cell::new(bounds.x, bounds.bottom()), 0)
}

fn repeat(sink: &mut Sink, symbol: &[u8], count: i64) -> Result<(), Cause> {
    (0..count).try_for_each(|_| sink.put(symbol))
}

pub(super) fn write_positions(sink: &mut Sink, pattern: &Pattern) -> Result<(), Cause> {
    sink.put(b"#Life 1.06\n")?;
    pattern.try_for_each_run(|Cell { x, y }, length, _| {
        (x..x + length).try_for_each(|x| sink.line(format_args!("{x} {y}")))
    })
}
