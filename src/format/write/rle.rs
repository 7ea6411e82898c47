//! RLE in the strict form that Golly and LifeViewer both open.

use super::{Cause, Saving, Sink, write_info};
use crate::world::{Board, Cell, Generation, Rect, State};

/// The header states the frame, which must hold all the cells, or without one their bounds.
pub(super) fn write(sink: &mut Sink, job: Saving, always_dated: bool) -> Result<(), Cause> {
    let Saving { world, info, frame, rule_file, .. } = job;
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
    let has_states = world.rule.has_states();
    world.pattern.try_for_each_run(|start, length, state| {
        if start.y > pen.y {
            body.run(start.y - pen.y, b'$')?;
            pen.x = x;
        }
        body.run(start.x - pen.x, if has_states { b'.' } else { b'b' })?;
        pen = start + Cell::new(length, 0);
        if has_states { body.run_of_state(length, state) } else { body.run(length, b'o') }
    })?;
    body.run(1, b'!')?;
    sink.put(b"\n")?;
    rule_file.map_or(Ok(()), |rule| sink.line(format_args!("\n{}", rule.trim_end())))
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

    /// States 1 to 24 are capitals, and each further 24 have a letter from `p` on before theirs.
    fn run_of_state(&mut self, count: i64, state: State) -> Result<(), Cause> {
        let high = (state - 1) / 24;
        let letter = b'A' + (state - 1) % 24;
        if high == 0 {
            return self.run(count, letter);
        }
        let count = if count == 1 { String::new() } else { count.to_string() };
        self.word(&[count.as_bytes(), &[b'o' + high, letter]].concat())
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
