//! RLE in the strict form that Golly and LifeViewer both open.

use super::{Cause, Sink, write_info};
use crate::world::{Board, Cell, Generation, Info, Rect, World};

/// The header states the frame, which must hold all the cells, or without one their bounds.
pub(super) fn write(
    sink: &mut Sink,
    world: &World,
    info: &Info,
    frame: Option<Rect>,
    always_dated: bool,
) -> Result<(), Cause> {
    let Rect { x, y, width, height } = frame.or(world.pattern.bounds()).unwrap_or(Rect::new(0, 0, 0, 0));
    if always_dated || world.generation != Generation::ZERO {
        sink.line(format_args!("#CXRLE Pos={x},{y} Gen={}", world.generation))?;
    } else if (x, y) != (0, 0) || world.board != Board::INFINITE {
        sink.line(format_args!("#CXRLE Pos={x},{y}"))?;
    }
    write_info(sink, info, ["#N ", "#O ", "#C "])?;
    sink.line(format_args!("x = {width}, y = {height}, rule = {}{}", world.rule, world.board.rule_suffix()))?;

    let mut body = Body { sink, column: 0 };
    let mut pen = Cell::new(x, y);
    world.pattern.try_for_each_run(|start, length| {
        if start.y > pen.y {
            body.run(start.y - pen.y, b'$')?;
            pen.x = x;
        }
        body.run(start.x - pen.x, b'b')?;
        pen = start + Cell::new(length, 0);
        body.run(length, b'o')
    })?;
    body.run(1, b'!')?;
    sink.put(b"\n")
}

struct Body<'a, 'b> {
    sink: &'a mut Sink<'b>,
    column: usize,
}

impl Body<'_, '_> {
    const WIDTH: usize = 70;

    fn run(&mut self, count: i64, letter: u8) -> Result<(), Cause> {
        match count {
            0 => Ok(()),
            1 => self.word(&[letter]),
            2..=9 => self.word(&[b'0' + count as u8, letter]),
            _ => self.word(format!("{count}{}", char::from(letter)).as_bytes()),
        }
    }

    /// Writes a count and its letter, which a line's end must not part.
    #[inline]
    fn word(&mut self, word: &[u8]) -> Result<(), Cause> {
        if self.column + word.len() > Body::WIDTH {
            self.sink.put(b"\n")?;
            self.column = 0;
        }
        self.column += word.len();
        self.sink.put(word)
    }
}
