//! Macrocell: a line to each distinct node of a quadtree, children first. The tree is never expanded.

use super::Draft;
use crate::format::ReadError;
use crate::format::lines::{after, lines, quoted, trim};
use crate::world::{Bitmap, Cell, LEAF_LEVEL, Level, Node, Pattern, State, StateSquare};

/// The level of a root that spans all coordinates.
const DEEPEST: Level = 61;

/// What a line stands for.
struct Part {
    level: Level,
    cells: Cells,
    is_used: bool,
}

enum Cells {
    /// The rows of a square that is smaller than our leaves.
    Small([u16; 16]),
    /// The same with states, in reading order.
    States(Box<[State]>),
    Tree(Node),
}

impl Cells {
    fn memory(&self) -> usize {
        match self {
            Cells::Small(_) => 0,
            Cells::States(states) => states.len() + 16,
            Cells::Tree(node) => node.memory(),
        }
    }
}

/// Reads the text below the `[M2]` line.
pub(super) fn read(draft: &mut Draft, text: &str) -> Result<(), ReadError> {
    let mut parts: Vec<Part> = Vec::new();
    let mut memory = 0;
    let mut words_below = None;
    for whole_line in lines(text) {
        let line = trim(whole_line);
        let part = match line.as_bytes().first() {
            None => continue,
            Some(b'#') => {
                match after(line, "#G ") {
                    Some(generation) => draft.set_generation(generation)?,
                    None => draft.remark(whole_line)?,
                }
                continue;
            }
            Some(b'.' | b'*' | b'$') => leaf(line),
            Some(b'0'..=b'9') => branch(line, &mut parts, draft),
            Some(_) => {
                words_below.get_or_insert(line);
                continue;
            }
        };
        if let Some(words) = words_below {
            return Err(draft.fault(words, format!("{} is no macrocell node", quoted(words))));
        }
        let part = part.map_err(|reason| draft.fault(line, reason))?;
        memory += 2 * size_of::<Part>() + part.cells.memory();
        draft.budget.allow(memory)?;
        parts.push(part);
    }
    draft.omit_text(words_below.unwrap_or_default());
    let Some(root) = parts.pop() else { return Ok(()) };
    if parts.iter().any(|part| !part.is_used) {
        draft.note("some nodes are no part of the last one; the file may be cut short");
        draft.omit("its unused nodes");
    }
    drop(parts);
    let half = 1 << (root.level - 1);
    let node = match root.cells {
        Cells::Small(rows) => Node::leaf(std::array::from_fn(|y| rows.get(y).map_or(0, |&row| row.into()))),
        Cells::Tree(node) => node,
        small => Node::of_states(&join_states(root.level + 1, [Some(&small), None, None, None])),
    };
    let mut allow = |moving| draft.budget.allow(memory + moving);
    draft.file.world.pattern = Pattern::from_node_within(node, Cell::new(-half, 1 - half), &mut allow)?;
    Ok(())
}

fn leaf(line: &str) -> Result<Part, String> {
    let mut rows = [0; 16];
    let (mut x, mut y) = (0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => return Err("a macrocell leaf is larger than 8 x 8".into()),
            '.' | '*' => {
                rows[y] |= u16::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err(format!("{symbol:?} has no meaning in a macrocell leaf")),
        }
    }
    Ok(Part { level: 3, cells: Cells::Small(rows), is_used: false })
}

fn branch(line: &str, parts: &mut [Part], draft: &mut Draft) -> Result<Part, String> {
    let [level, numbers @ ..] = five_numbers(line).ok_or("a macrocell node is a level and four numbers")?;
    let level = Level::try_from(level).ok().filter(|level| (1..=DEEPEST).contains(level));
    let level = level.ok_or_else(|| format!("a node's level must be from 1 to {DEEPEST}"))?;
    if level == 1 {
        return states(numbers, draft);
    }
    for number in numbers.into_iter().filter(|&number| number != 0) {
        let child = parts.get_mut(number - 1).ok_or_else(|| format!("node {number} is used before it is defined"))?;
        if child.level != level - 1 {
            return Err(format!("node {number} has level {}, not {}", child.level, level - 1));
        }
        child.is_used = true;
    }
    let children = numbers.map(|number| Some(&parts[number.checked_sub(1)?].cells));
    let has_states = children.iter().any(|child| matches!(child, Some(Cells::States(_))));
    let cells = match level {
        ..LEAF_LEVEL if has_states => {
            let side = 1 << level;
            Cells::States(join_states(level, children)[..side].iter().flat_map(|row| &row[..side]).copied().collect())
        }
        LEAF_LEVEL if has_states => Cells::Tree(Node::of_states(&join_states(level, children))),
        ..LEAF_LEVEL => {
            let rows = join(level, children);
            Cells::Small(std::array::from_fn(|y| rows[y] as u16))
        }
        LEAF_LEVEL => Cells::Tree(Node::leaf(join(level, children))),
        _ => Cells::Tree(Node::branch(children.map(|child| match child {
            Some(Cells::Tree(node)) => node.clone(),
            _ => Node::Empty,
        }))),
    };
    Ok(Part { level, cells, is_used: false })
}

fn five_numbers(line: &str) -> Option<[usize; 5]> {
    let mut words = line.split_whitespace();
    let mut next = || words.next()?.parse().ok();
    Some([next()?, next()?, next()?, next()?, next()?]).filter(|_| words.next().is_none())
}

/// A node of four cells, as the files of rules with many states have them.
fn states(written: [usize; 4], draft: &mut Draft) -> Result<Part, String> {
    let state = |&state: &usize| draft.state(state as u64).ok_or_else(|| format!("this rule has no state {state}"));
    Ok(Part { level: 1, cells: Cells::States(written.iter().map(state).collect::<Result<_, _>>()?), is_used: false })
}

/// The states of a square of this level, made of four small ones.
fn join_states(level: Level, children: [Option<&Cells>; 4]) -> StateSquare {
    let half = 1 << (level - 1);
    let mut joined = join(level, children).map(|row| std::array::from_fn(|x| (row >> x & 1) as State));
    for (quarter, child) in children.into_iter().enumerate() {
        if let Some(Cells::States(states)) = child {
            for (joined, row) in joined[quarter / 2 * half..].iter_mut().zip(states.chunks(half)) {
                joined[quarter % 2 * half..][..half].copy_from_slice(row);
            }
        }
    }
    joined
}

/// The rows of a square of this level, made of four small ones.
fn join(level: Level, children: [Option<&Cells>; 4]) -> Bitmap {
    let half = 1 << (level - 1);
    let mut joined = Bitmap::default();
    for (quarter, child) in children.into_iter().enumerate() {
        if let Some(Cells::Small(rows)) = child {
            for (joined, &row) in joined[quarter / 2 * half..].iter_mut().zip(&rows[..half]) {
                *joined |= u32::from(row) << (quarter % 2 * half);
            }
        }
    }
    joined
}
