//! Macrocell: the tree itself, a line to each distinct node, children first.

use rustc_hash::FxHashMap;

use super::{Cause, Saving, Sink, TreeSize, write_info};
use crate::format::limits::has_room;
use crate::world::{Bitmap, Cell, Generation, LEAF_LEVEL, Level, Node, StateSquare};

pub(super) fn write(sink: &mut Sink, job: Saving) -> Result<(), Cause> {
    let Saving { world, info, rule_file, .. } = job;
    if !has_room(TreeSize::of(&world.pattern).macrocell_memory(world.rule)) {
        return Err(Cause::OutOfMemory);
    }
    sink.line(format_args!("[M2] (egalife {})", env!("CARGO_PKG_VERSION")))?;
    sink.line(format_args!("#R {}{}", world.rule, world.board.rule_suffix()))?;
    if world.generation != Generation::ZERO {
        sink.line(format_args!("#G {}", world.generation))?;
    }
    write_info(sink, info, ["#N ", "#O ", "#C "])?;
    rule_file.into_iter().flat_map(str::lines).try_for_each(|line| sink.line(format_args!("#@ {line}")))?;
    // The format's root lies one row lower than ours.
    let raised = world.pattern.moved(Cell::new(0, -1))?;
    // Golly takes 8 x 8 leaves only in the rules that its two-state algorithms run.
    let has_bits = world.rule.two_state().is_some();
    let mut writer = Writer { sink, has_bits, numbers: FxHashMap::default(), visited: FxHashMap::default() };
    writer.node(raised.root())?;
    Ok(())
}

/// A line's number, counted from 1. Empty space is 0.
type Number = u32;

/// What a line says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    /// 8 x 8 cells, a byte to a row.
    Leaf([u8; 8]),
    /// Four earlier lines or, at level 1, four states.
    Branch(Level, [Number; 4]),
}

struct Writer<'a, 'b> {
    sink: &'a mut Sink<'b>,
    has_bits: bool,
    numbers: FxHashMap<Line, Number>,
    visited: FxHashMap<usize, Number>,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: &Node) -> Result<Number, Cause> {
        if node.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.visited.get(&node.id()) {
            return Ok(number);
        }
        let number = match node.level() {
            LEAF_LEVEL if self.has_bits => self.square(node.rows(), LEAF_LEVEL, 0, 0)?,
            LEAF_LEVEL => self.states(&node.states(), LEAF_LEVEL, 0, 0)?,
            level => self.branch(level, |writer, quarter| writer.node(&node.children()[quarter]))?,
        };
        self.visited.insert(node.id(), number);
        Ok(number)
    }

    /// The part of one of our leaves that has this level and this top left.
    fn square(&mut self, rows: &Bitmap, level: Level, x: usize, y: usize) -> Result<Number, Cause> {
        if level == 3 {
            return self.number(Line::Leaf(std::array::from_fn(|row| (rows[y + row] >> x) as u8)));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, quarter| {
            writer.square(rows, level - 1, x + quarter % 2 * half, y + quarter / 2 * half)
        })
    }

    /// [`Writer::square`] down to single cells, each of which stands for itself by its state.
    fn states(&mut self, states: &StateSquare, level: Level, x: usize, y: usize) -> Result<Number, Cause> {
        let Some(lower) = level.checked_sub(1) else { return Ok(states[y][x].into()) };
        self.branch(level, |writer, quarter| {
            writer.states(states, lower, x + ((quarter % 2) << lower), y + ((quarter / 2) << lower))
        })
    }

    fn branch(
        &mut self,
        level: Level,
        mut child: impl FnMut(&mut Self, usize) -> Result<Number, Cause>,
    ) -> Result<Number, Cause> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.number(Line::Branch(level, children))
    }

    /// The line's number, writing it if it is new.
    fn number(&mut self, line: Line) -> Result<Number, Cause> {
        if matches!(line, Line::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Branch(_, [0, 0, 0, 0])) {
            return Ok(0);
        }
        let next = self.numbers.len() as Number + 1;
        let number = *self.numbers.entry(line).or_insert(next);
        match line {
            _ if number != next => {}
            Line::Leaf(rows) => self.leaf(rows)?,
            Line::Branch(level, [nw, ne, sw, se]) => self.sink.line(format_args!("{level} {nw} {ne} {sw} {se}"))?,
        }
        Ok(number)
    }

    fn leaf(&mut self, rows: [u8; 8]) -> Result<(), Cause> {
        let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        for row in &rows[..height] {
            let cells: [u8; 8] = std::array::from_fn(|x| if row >> x & 1 == 1 { b'*' } else { b'.' });
            self.sink.put(&cells[..8 - row.leading_zeros() as usize])?;
            self.sink.put(b"$")?;
        }
        self.sink.put(b"\n")
    }
}
