//! Turning each cell into a square of cells.

use super::{Bitmap, LEAF_LEVEL, Level, Node, Pattern};
use crate::world::{Rect, State};

impl Pattern {
    /// Each cell as a square of 2^`shift` cells a side, in its state. What would leave the universe is dropped.
    /// Nodes are not remembered, so this is for patterns no larger than a screen.
    pub(crate) fn magnified(&self, shift: Level) -> Pattern {
        if shift == 0 {
            return self.clone();
        }
        if self.has_states() {
            let magnified =
                |state: State| self.mapped(|other| State::from(other == state)).magnified(shift).painted(state);
            return self
                .state_counts()
                .iter()
                .fold(Pattern::default(), |all, &(state, _)| all.union(&magnified(state)));
        }
        let kept = self.inside(Rect::centred(Rect::UNIVERSE.width >> shift, Rect::UNIVERSE.height >> shift));
        let mut solids = vec![Node::leaf([u32::MAX; 32])];
        for _ in LEAF_LEVEL..kept.root.level() + shift {
            let smaller = &solids[solids.len() - 1];
            solids.push(Node::branch(std::array::from_fn(|_| smaller.clone())));
        }
        Pattern::from_root(magnify(&kept.root, shift, &solids))
    }
}

/// `solids` has the full node of each level from a leaf's up. Sharing them makes a shape cost only its outline.
fn magnify(node: &Node, shift: Level, solids: &[Node]) -> Node {
    match node.level() {
        _ if node.is_empty() => Node::Empty,
        level if node.is_solid() => solids[(level + shift - LEAF_LEVEL) as usize].clone(),
        LEAF_LEVEL => magnify_square(node.rows(), (0, 0), LEAF_LEVEL, shift, solids),
        _ => Node::branch(node.children().each_ref().map(|child| magnify(child, shift, solids))),
    }
}

/// Magnifies the square of a bitmap that starts at (x, y) and has 2^`level` cells a side.
fn magnify_square(rows: &Bitmap, (x, y): (usize, usize), level: Level, shift: Level, solids: &[Node]) -> Node {
    let side = 1 << level;
    let whole_row = u32::MAX >> (32 - side);
    let has_only = |bits: u32| rows[y..y + side].iter().all(|row| row >> x & whole_row == bits);
    if has_only(0) {
        Node::Empty
    } else if has_only(whole_row) {
        solids[(level + shift - LEAF_LEVEL) as usize].clone()
    } else if level + shift == LEAF_LEVEL {
        let stretched = |row: u32| (0..32).map(|column| (row >> (x + (column >> shift)) & 1) << column).sum();
        Node::leaf(std::array::from_fn(|row| stretched(rows[y + (row >> shift)])))
    } else {
        let corner = |quarter: usize| (x + quarter % 2 * side / 2, y + quarter / 2 * side / 2);
        Node::branch(std::array::from_fn(|quarter| magnify_square(rows, corner(quarter), level - 1, shift, solids)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Cell, Soup};

    #[test]
    fn each_cell_becomes_its_square() {
        let soup = Soup { density: 0.3, seed: 1 }.fill(Rect::new(-35, -3, 40, 9)).unwrap();
        for shift in [0, 1, 4, 5, 6, 40, 56] {
            let squares =
                soup.cells().map(|cell| Rect::square(Cell::new(cell.x << shift, cell.y << shift), 1 << shift));
            let expected = squares.fold(Pattern::default(), |all, square| all.union(&Pattern::filled(square)));
            assert_eq!(soup.magnified(shift), expected, "{shift}");
        }
    }
}
