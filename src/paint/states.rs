//! Drawing cells in the inks of their states.

use super::cells::body;
use super::state_inks::state_inks;
use super::{Canvas, Colour, Viewport};
use crate::world::{Cell, LEAF_SIDE, State, World};

/// The most cells across a pixel at which states are told apart. From further out a frame would take too long.
const WIDEST_PIXEL: i64 = 8;

/// Whether [`draw_states`] serves this world at this zoom.
pub(crate) fn shows_states(viewport: &Viewport, world: &World) -> bool {
    world.rule.has_states() && viewport.zoom().cells() <= WIDEST_PIXEL
}

/// A pixel that holds many cells shows a live one if it can, and of those the lowest state.
pub(crate) fn draw_states(canvas: &mut Canvas, viewport: &Viewport, world: &World, paper: Colour) {
    let (inks, locate, body) = (state_inks(&world.rule, paper), viewport.locator(), body(viewport));
    let ranks: [u16; 256] = std::array::from_fn(|state| match state as State {
        0 => u16::MAX,
        state => u16::from_be_bytes([(!world.rule.is_alive(state)).into(), state]),
    });
    let side = viewport.zoom().cells() as usize;
    for (corner, leaf) in world.pattern.leaf_nodes(viewport.visible()) {
        let states = leaf.states();
        for y in (0..LEAF_SIDE as usize).step_by(side) {
            let used = leaf.rows()[y..y + side].iter().fold(0, |used, row| used | row);
            for x in (0..LEAF_SIDE as usize).step_by(side).filter(|&x| used >> x & ((1 << side) - 1) != 0) {
                let block = states[y..y + side].iter().flat_map(|row| &row[x..x + side]);
                let state = block.min_by_key(|&&state| ranks[usize::from(state)]);
                if let Some(&ink) = state.and_then(|&state| inks.get(usize::from(state))) {
                    canvas.paint(body.moved(locate(corner + Cell::new(x as i64, y as i64))), ink);
                }
            }
        }
    }
}
