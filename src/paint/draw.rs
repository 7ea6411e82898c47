//! Drawing a world. The cost follows the pixels of the view, not the cells of the pattern.

use super::theme::Palette;
use super::{Area, Canvas, Colour, Point, Scene, Size, Theme, Viewport, why};
use crate::world::{Bitmap, Board, Cell, LEAF_SIDE, Pattern, Rect, Topology};

/// The choices that change how a world looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    pub(crate) grid: bool,
    /// Whether each cell shows its neighbour count and its fate.
    pub(crate) why: bool,
}

pub(crate) fn draw_scene(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, look: Look) {
    let (world, palette) = (&scene.world, look.theme.palette());
    canvas.within(viewport.area, |canvas| {
        draw_board(canvas, viewport, world.board, &palette);
        if viewport.zoom().has_room_for_grid() {
            if look.grid {
                canvas.within(viewport.area_of(world.board.area()), |canvas| draw_grid(canvas, viewport, palette.grid));
            }
            draw_dots(canvas, viewport, scene, &palette);
        }
        if viewport.zoom().cells() == 1 {
            draw_by_age(canvas, viewport, scene, &palette);
        } else {
            draw_silhouette(canvas, viewport, &world.pattern, palette.plain());
        }
        if look.why {
            why::draw(canvas, viewport, world, palette.paper);
        }
    });
}

/// Draws the live cells in one colour, over whatever is there.
pub(crate) fn draw_silhouette(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    draw_marks(canvas, viewport, pattern, body(viewport).area(), colour);
}

/// Draws the live cells smaller than others, so that those beneath show around them.
pub(crate) fn draw_overlay(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    let body = body(viewport).area();
    draw_marks(canvas, viewport, pattern, body.inset((body.width + 1) / 6), colour);
}

fn draw_marks(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, mark: Area, colour: Colour) {
    let (locate, level) = (viewport.locator(), viewport.zoom().shift);
    canvas.within(viewport.area, |canvas| {
        pattern.for_each_block(viewport.visible(), level, |cell| canvas.fill(mark.moved(locate(cell)), colour));
    });
}

/// The part of a cell that is painted when it is alive.
fn body(viewport: &Viewport) -> Size {
    let side = viewport.zoom().pixels() - i32::from(viewport.zoom().has_room_for_grid());
    Size::new(side, side)
}

/// The paper, the void around it, and between them a red wall or a dotted green seam.
fn draw_board(canvas: &mut Canvas, viewport: &Viewport, board: Board, palette: &Palette) {
    let paper = viewport.area_of(board.area());
    canvas.fill(viewport.area, palette.paper);
    canvas.dither(viewport.area, palette.grid);
    canvas.fill(paper.inset(-2), palette.paper);
    for side in [paper.inset(-1), paper.inset(-2)].into_iter().flat_map(Area::sides) {
        match board.topology() {
            Topology::Plane => canvas.fill(side, Colour::Red),
            _ => canvas.dither(side, Colour::LightGreen),
        }
    }
}

fn draw_grid(canvas: &mut Canvas, viewport: &Viewport, colour: Colour) {
    let (area, pixels) = (viewport.area, viewport.zoom().pixels());
    let first = viewport.locator()(viewport.visible().corner());
    // The dots are counted from each cell's corner, so that they move with the board.
    // Small cells get only the crossings, which would otherwise run together into grey.
    let spacing = if pixels < 6 { pixels } else { 2 };
    let dots =
        |start: i32, end: i32| (start..end).filter(move |pixel| (pixels - 1 - (pixel - start) % pixels) % spacing == 0);
    let lines = |start: i32, end: i32| (start + pixels - 1..end).step_by(pixels as usize);
    for y in lines(first.y, area.bottom()) {
        dots(first.x, area.right()).for_each(|x| canvas.dot(Point::new(x, y), colour));
    }
    for y in dots(first.y, area.bottom()) {
        lines(first.x, area.right()).for_each(|x| canvas.dot(Point::new(x, y), colour));
    }
}

/// Marks every cell of the last generations; those still alive are painted over afterwards.
fn draw_dots(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, palette: &Palette) {
    let body = body(viewport).area();
    let dot = body.inset((body.width + 1) / 3);
    for (pattern, &colour) in scene.past().iter().zip(palette.dots).rev() {
        draw_marks(canvas, viewport, pattern, dot, colour);
    }
}

fn draw_by_age(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, palette: &Palette) {
    let (locate, body) = (viewport.locator(), body(viewport));
    for (corner, rows) in scene.world.pattern.leaves(viewport.visible()) {
        let past: Vec<&Bitmap> = scene.past().iter().map(|pattern| leaf_at(pattern, corner)).collect();
        for (y, row) in rows.iter().enumerate().filter(|(_, row)| **row != 0) {
            for x in (0..LEAF_SIDE).filter(|x| row >> x & 1 == 1) {
                let age =
                    past.iter().position(|rows| rows[y] >> x & 1 == 0).unwrap_or(past.len().max(Scene::ASSUMED_AGE));
                canvas.fill(body.at(locate(corner + Cell::new(x, y as i64))), palette.alive[age]);
            }
        }
    }
}

fn leaf_at(pattern: &Pattern, corner: Cell) -> &Bitmap {
    pattern.leaves(Rect::square(corner, LEAF_SIDE)).next().map_or(&[0; LEAF_SIDE as usize], |(_, rows)| rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineSettings, Simulation};
    use crate::paint::Zoom;
    use crate::progress::Progress;
    use crate::world::oracle::picture;
    use crate::world::{Generation, World};

    /// The colours at the corner and the middle of each of the first four cells of row 0.
    fn first_row(scene: &Scene) -> Vec<(Colour, Colour)> {
        let mut canvas = Canvas::new(Size::new(32, 8), Colour::Red);
        let viewport = Viewport::cornered(canvas.size().area(), Zoom::MEDIUM, Cell::default());
        draw_scene(&mut canvas, &viewport, scene, Look::default());
        (0..4).map(|x| (canvas.pixels()[8 * x], canvas.pixels()[3 * 32 + 8 * x + 3])).collect()
    }

    #[test]
    fn colours_tell_age_and_only_generations_leave_dots() {
        use Colour::*;
        let [dead, plain, newborn, old] = [Black, LightGreen, White, Cyan].map(|colour| (colour, colour));
        let (mut scene, progress) = (Scene::new(World::new(picture("OOO"))), Progress::default());
        let mut simulation = Simulation::new(EngineSettings::default());
        simulation.load(&scene.world).unwrap();
        assert_eq!(first_row(&scene), [plain, plain, plain, dead]);

        simulation.advance_showing(Generation(1), Scene::DEPTH, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [(Black, LightBlue), plain, (Black, LightBlue), dead]);
        simulation.advance_showing(Generation(10), 0, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [plain, plain, plain, dead]);
        simulation.advance_showing(Generation(100), Scene::DEPTH, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [newborn, old, newborn, dead]);

        scene.edit(scene.world.pattern.minus(&picture("OO")));
        assert_eq!(first_row(&scene), [dead, dead, newborn, dead]);
    }

    #[test]
    fn a_vast_pattern_costs_only_its_pixels() {
        let cells = Rect::square(Cell::default(), 1 << 40);
        let mut canvas = Canvas::new(Size::new(64, 64), Colour::Red);
        let zoom = Zoom::MEDIUM.fitting(cells, Size::new(32, 32));
        let viewport = Viewport::new(canvas.size().area(), zoom, cells);
        draw_scene(&mut canvas, &viewport, &Scene::new(World::new(Pattern::filled(cells))), Look::default());
        assert_eq!(canvas.pixels().iter().filter(|&&colour| colour == Colour::LightGreen).count(), 32 * 32);
    }
}
