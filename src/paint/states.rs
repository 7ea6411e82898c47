//! Drawing cells in the inks of their states.

use super::cells::body;
use super::rings::Rings;
use super::state_inks::state_inks;
use super::{Canvas, Ink, Scene, Theme, Viewport};
use crate::world::{Cell, LEAF_SIDE, Pattern, State, World};

/// The most cells across a pixel at which states are told apart. From further out a frame would take too long.
const WIDEST_PIXEL: i64 = 8;

/// Whether [`draw_states`] serves this world at this zoom.
pub(crate) fn shows_states(viewport: &Viewport, world: &World) -> bool {
    world.rule.has_states() && viewport.zoom().cells() <= WIDEST_PIXEL
}

/// Whether [`draw_rings`] serves this theme at this zoom.
pub(super) fn shows_rings(viewport: &Viewport, theme: Theme) -> bool {
    theme == Theme::Rings && viewport.zoom().cells() <= WIDEST_PIXEL
}

/// A pixel that holds many cells shows a live one if it can, and of those the lowest state.
pub(crate) fn draw_states(canvas: &mut Canvas, viewport: &Viewport, world: &World, theme: Theme) {
    let rank = |state: State| u16::from_be_bytes([(!world.rule.is_alive(state)).into(), state]);
    draw_in_inks(canvas, viewport, &world.pattern, &state_inks(&world.rule, theme), rank);
}

pub(super) fn draw_rings(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene) {
    draw_in_inks(canvas, viewport, scene.rings().cells(), &Rings::inks(), u16::from);
}

/// A pixel that holds many cells shows the one of the lowest rank.
fn draw_in_inks(canvas: &mut Canvas, viewport: &Viewport, cells: &Pattern, inks: &[Ink], rank: impl Fn(State) -> u16) {
    let locate = viewport.locator();
    let body = body(viewport);
    let ranks: [u16; 256] = std::array::from_fn(|state| if state == 0 { u16::MAX } else { rank(state as State) });
    let side = viewport.zoom().cells() as usize;
    for (corner, leaf) in cells.leaf_nodes(viewport.visible()) {
        let states = leaf.states();
        for y in (0..LEAF_SIDE as usize).step_by(side) {
            let used = leaf.rows()[y..y + side].iter().fold(0, |used, row| used | row);
            for x in (0..LEAF_SIDE as usize).step_by(side).filter(|&x| used >> x & ((1 << side) - 1) != 0) {
                let block = states[y..y + side].iter().flat_map(|row| &row[x..x + side]);
                let state = block.min_by_key(|&&state| ranks[usize::from(state)]);
                let Some(&ink) = state.and_then(|&state| inks.get(usize::from(state))) else { continue };
                let corner = locate(corner + Cell::new(x as i64, y as i64));
                if body.width == 1 {
                    canvas.dot(corner, ink.at(corner));
                } else {
                    canvas.paint(body.moved(corner), ink);
                }
            }
        }
    }
}
