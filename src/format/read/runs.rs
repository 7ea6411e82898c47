//! The run-length code of RLE and MCell: `bo$2bo$3o!`.
//!
//! In a soup nothing predicts whether the next byte is a digit, a dead cell or a live one. So the inner loop does
//! not branch on that: a table turns each byte into masks, and one calculation serves them all. Row ends, long
//! runs and oddities leave the loop for the plain code below it.

use super::Draft;
use super::plain_runs::PLAIN_RUNS;
use crate::format::ReadError;
use crate::format::lines::{first_line, is_space, lines, split_before, trim};
use crate::world::{Cell, OutOfRange, PatternBuilder, Rect, State};

/// What the capital letters stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capitals {
    /// The same as the small ones.
    TwoStates,
    /// The states from 1 to 24, and with a letter from `p` to `y` before them the higher ones.
    States,
    /// The same in MCell, whose first letters run from `a` to `j`. A state that the rule lacks is read as 1.
    MCell,
}

/// What a byte does in the inner loop.
#[derive(Clone, Copy)]
struct ByteMeaning {
    /// The count becomes `count * scale + digit`.
    scale: u8,
    digit: u8,
    /// All ones if the byte ends a run, and if that run is alive.
    ends_run: u8,
    alive: i8,
}

impl ByteMeaning {
    const SPACE: ByteMeaning = ByteMeaning { scale: 1, digit: 0, ends_run: 0, alive: 0 };
    const DEAD: ByteMeaning = ByteMeaning { scale: 0, digit: 0, ends_run: !0, alive: 0 };
    const ALIVE: ByteMeaning = ByteMeaning { alive: !0, ..ByteMeaning::DEAD };

    fn of(byte: u8, capitals: Capitals) -> Option<ByteMeaning> {
        match (byte, capitals) {
            (b'0'..=b'9', _) => Some(ByteMeaning { scale: 10, digit: byte - b'0', ..ByteMeaning::SPACE }),
            (b' ' | b'\t' | b'\r' | b'\n', _) => Some(ByteMeaning::SPACE),
            (b'b', Capitals::MCell) => None,
            (b'b' | b'.', _) | (b'B', Capitals::TwoStates) => Some(ByteMeaning::DEAD),
            (b'o' | b'A' | b'*', _) | (b'O' | b'X', Capitals::TwoStates) => Some(ByteMeaning::ALIVE),

            _ => None,
        }
    }
}

/// The cells that the builder takes at a time, and the longest run that the inner loop handles.
const WORD: u64 = u32::BITS as u64;

pub(super) struct Decoder {
    meanings: [Option<ByteMeaning>; 256],
    capitals: Capitals,
    /// States as they are written, each with the one that is meant.
    renumbered: &'static [(u64, u64)],
    cells: PatternBuilder,
    corner: Cell,
    /// The place of the lowest of `bits`, of which `filled` are decided.
    pen: Cell,
    bits: u64,
    filled: u64,
    count: u64,
}

impl Decoder {
    pub(super) fn new(corner: Cell, capitals: Capitals) -> Decoder {
        let meanings = std::array::from_fn(|byte| ByteMeaning::of(byte as u8, capitals));
        let cells = PatternBuilder::default();
        Decoder { meanings, capitals, renumbered: &[], cells, corner, pen: corner, bits: 0, filled: 0, count: 0 }
    }

    pub(super) fn renumber(&mut self, states: &'static [(u64, u64)]) {
        self.renumbered = states;
    }

    /// Decodes a piece of the draft's text. If that has the closing `!`, the result is what follows it.
    pub(super) fn feed<'a>(&mut self, mut text: &'a str, draft: &mut Draft) -> Result<Option<&'a str>, ReadError> {
        /// A word of cells adds little memory, so the budget is asked only after so many bytes, or after an oddity.
        const BETWEEN_CHECKS: usize = 1024;
        let mut checked = text.len();
        loop {
            let rest = &text[self.gather(text.as_bytes())..];
            if self.filled >= WORD {
                self.emit(WORD).map_err(|error| draft.fault(text, error))?;
                text = rest;
                if checked - text.len() < BETWEEN_CHECKS {
                    continue;
                }
            } else if let Some(comments) = rest.strip_prefix('!') {
                return Ok(Some(comments));
            } else if rest.is_empty() {
                return Ok(None);
            } else {
                text = self.take_oddity(rest, draft)?;
            }
            draft.budget.allow(self.cells.memory())?;
            checked = text.len();
        }
    }

    /// Where the next cell goes, at the start of a row.
    pub(super) fn pen(&self) -> Cell {
        self.pen
    }

    pub(super) fn finish(mut self, draft: &mut Draft) -> Result<(), ReadError> {
        self.emit(self.filled)?;
        draft.set_cells(self.cells)
    }

    /// The inner loop: takes bytes until a word of cells is full or a byte needs more care, and says how many.
    fn gather(&mut self, bytes: &[u8]) -> usize {
        let mut bits = self.bits;
        let mut filled = self.filled;
        let mut count = self.count;
        let mut taken = 0;
        let plain_runs = &*PLAIN_RUNS;
        while self.capitals != Capitals::MCell
            && count == 0
            && filled < WORD
            && let Some((cells, length, used)) = plain_runs.take(&bytes[taken..])
        {
            bits |= cells << filled;
            filled += length;
            taken += used;
        }
        while let Some(&byte) = bytes.get(taken)
            && let Some(meaning) = self.meanings[usize::from(byte)]
            && count <= WORD
            && filled < WORD
        {
            let length = count.max(1) & u64::from(meaning.ends_run);
            bits |= (((1 << length) - 1) & i64::from(meaning.alive) as u64) << filled;
            filled += length;
            count = count * u64::from(meaning.scale) + u64::from(meaning.digit);
            taken += 1;
        }
        self.bits = bits;
        self.filled = filled;
        self.count = count;
        taken
    }

    /// Hands the first cells of `bits` to the builder.
    fn emit(&mut self, length: u64) -> Result<(), OutOfRange> {
        let word = self.bits as u32;
        if word != 0 {
            if !Rect::UNIVERSE.contains(self.pen + Cell::new(word.ilog2().into(), 0)) {
                return Err(OutOfRange);
            }
            self.cells.add_bits(self.pen, word);
        }
        self.pen.x += length as i64;
        self.bits >>= length;
        self.filled -= length;
        Ok(())
    }

    /// Takes the start of a text that the inner loop stopped at, and returns the rest.
    fn take_oddity<'a>(&mut self, text: &'a str, draft: &mut Draft) -> Result<&'a str, ReadError> {
        let mut chars = text.chars();
        let Some(c) = chars.next() else { return Ok(text) };
        let taken = match (c, self.meanings.get(c as usize).copied().flatten()) {
            ('0'..='9', _) => self.add_digit(c as u8 - b'0'),
            ('$', _) => self.end_row(),
            ('>' | '`', _) => Ok(()),
            _ if is_space(c) => Ok(()),
            (_, Some(meaning)) => self.add_run((meaning.alive != 0).into()),
            ('#', _) if starts_line(draft.text, text) => {
                let (line, rest) = first_line(text);
                return draft.remark(line).map(|()| rest);
            }
            _ => {
                let (written, rest) = state(text, self.capitals)
                    .ok_or_else(|| draft.fault(text, format!("{c:?} has no meaning in RLE")))?;
                let meant = self.renumbered.iter().find(|(from, _)| *from == written).map_or(written, |&(_, to)| to);
                let state = match draft.state(meant) {
                    None if self.capitals == Capitals::MCell => {
                        draft.omit("its colours");
                        1
                    }
                    state => state.ok_or_else(|| {
                        let lack = if draft.lacks_a_rule() {
                            "and the text names no rule that has it"
                        } else {
                            "which this rule does not have"
                        };
                        draft.fault(text, format!("{c:?} is state {meant}, {lack}"))
                    })?,
                };
                chars = rest.chars();
                self.add_run(state)
            }
        };
        taken.map_err(|error| draft.fault(text, error))?;
        Ok(chars.as_str())
    }

    fn add_digit(&mut self, digit: u8) -> Result<(), OutOfRange> {
        let count = self.count.saturating_mul(10).saturating_add(digit.into());
        self.count = Some(count).filter(|&count| count <= Rect::UNIVERSE.width as u64).ok_or(OutOfRange)?;
        Ok(())
    }

    /// Hands the gathered cells to the builder, and returns the count that has been read for the next run.
    fn take_count(&mut self) -> Result<i64, OutOfRange> {
        self.emit(self.filled)?;
        Ok(std::mem::take(&mut self.count).max(1) as i64)
    }

    fn end_row(&mut self) -> Result<(), OutOfRange> {
        let rows = self.take_count()?;
        self.move_pen(Cell::new(self.corner.x, self.pen.y + rows))
    }

    fn add_run(&mut self, state: State) -> Result<(), OutOfRange> {
        let length = self.take_count()?;
        if state != 0 {
            self.cells.add_states(self.pen, length, state)?;
        }
        self.move_pen(self.pen + Cell::new(length, 0))
    }

    fn move_pen(&mut self, place: Cell) -> Result<(), OutOfRange> {
        self.pen = Some(place).filter(|&place| Rect::UNIVERSE.grown(1).contains(place)).ok_or(OutOfRange)?;
        Ok(())
    }
}

/// The state that the text starts with in the code for many states, and the text after it.
fn state(text: &str, capitals: Capitals) -> Option<(u64, &str)> {
    let prefixes = if capitals == Capitals::MCell { b'a'..=b'j' } else { b'p'..=b'y' };
    match *text.as_bytes() {
        [high, low @ b'A'..=b'X', ..] if prefixes.contains(&high) => {
            Some((24 * u64::from(high - prefixes.start() + 1) + u64::from(low - b'A') + 1, &text[2..]))
        }
        [b'b', ..] => Some((0, &text[1..])),
        [b'a', b'A'..=b'X', ..] => None,
        [b'a' | b'p'..=b'z', ..] => Some((1, &text[1..])),
        [letter @ b'A'..=b'X', ..] => Some((u64::from(letter - b'A') + 1, &text[1..])),
        _ => None,
    }
}

/// Whether nothing but indentation stands before this slice on its line.
fn starts_line(text: &str, part: &str) -> bool {
    let before = split_before(text, part).0.rsplit(['\n', '\r']).next().unwrap_or_default();
    lines(before).all(|line| trim(line).is_empty())
}
