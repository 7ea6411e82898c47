//! Drawing a world. The cost follows the pixels of the view, not the cells of the pattern.

use super::theme::Palette;
use super::{
    Area, Canvas, Colour, Ink, Point, Scene, Theme, Viewport, cells, density, draw_states, shows_states, states, why,
};
use crate::world::{Board, Rect, Topology};

/// The choices that change how a world looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) theme: Theme,
    pub(crate) grid: bool,
    /// Whether each cell shows its neighbour count and its fate.
    pub(crate) why: bool,
}

pub(crate) fn draw_scene(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, look: Look) {
    let world = &scene.world;
    let palette = look.theme.palette();
    canvas.within(viewport.area, |canvas| {
        draw_board(canvas, viewport, world.board, &palette);
        if look.grid && viewport.zoom().has_room_for_grid() {
            for (area, row) in viewport.bands_of(world.board.area()) {
                canvas.within(area, |canvas| draw_grid(canvas, viewport, row, palette.grid));
            }
        }
        if shows_states(viewport, world) {
            draw_states(canvas, viewport, world, look.theme);
        } else if states::shows_rings(viewport, look.theme) {
            states::draw_rings(canvas, viewport, scene);
        } else if viewport.zoom().cells() == 1 {
            cells::draw_trail(canvas, viewport, scene, &palette);
            cells::draw_by_age(canvas, viewport, scene, &palette);
        } else {
            density::draw(canvas, viewport, &world.pattern, &palette);
        }
        if look.why {
            why::draw(canvas, viewport, world, palette.paper);
        }
    });
}

/// Draws the board's paper, the dithered area outside the board, and the edge: red for a wall, and dotted green where
/// edges are joined.
fn draw_board(canvas: &mut Canvas, viewport: &Viewport, board: Board, palette: &Palette) {
    let papers = Vec::from_iter(viewport.bands_of(board.area()).map(|(area, _)| area));
    if papers.first().is_none_or(|paper| paper.intersection(viewport.area) != viewport.area) {
        canvas.paint(viewport.area, Ink(palette.grid, palette.paper));
    }
    for paper in &papers {
        canvas.fill(paper.inset(-2), palette.paper);
    }
    for side in papers.iter().flat_map(|paper| [paper.inset(-1), paper.inset(-2)]).flat_map(Area::sides) {
        match board.topology() {
            Topology::Plane => canvas.fill(side, Colour::Red),
            _ => canvas.dither(side, Colour::LightGreen),
        }
    }
    // In staggered rows, each row's edge was drawn over the rows beside it, so their paper is filled again.
    if papers.len() > 1 {
        for &paper in &papers {
            canvas.fill(paper, palette.paper);
        }
    }
}

/// Draws the grid of some rows whose cells lie in columns.
fn draw_grid(canvas: &mut Canvas, viewport: &Viewport, rows: Rect, colour: Colour) {
    let area = viewport.area_of(rows).intersection(viewport.area);
    let pixels = viewport.zoom().pixels();
    let first = viewport.locator()(viewport.cell_at(area.corner()));
    // The dots are counted from each cell's corner, so that they move with the board.
    // Small cells get only the crossings, which would otherwise run together into grey.
    let spacing = if pixels < 6 { pixels } else { 2 };
    let dots =
        |start: i32, end: i32| (start..end).filter(move |pixel| (pixels - 1 - (pixel - start) % pixels) % spacing == 0);
    let lines = |start: i32, end: i32| (start + pixels - 1..end).step_by(pixels as usize);
    let dot_columns = Vec::from_iter(dots(first.x, area.right()));
    let line_columns = Vec::from_iter(lines(first.x, area.right()));
    for y in lines(first.y, area.bottom()) {
        for &x in &dot_columns {
            canvas.dot(Point::new(x, y), colour);
        }
    }
    for y in dots(first.y, area.bottom()) {
        for &x in &line_columns {
            canvas.dot(Point::new(x, y), colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{EngineSettings, Simulation};
    use crate::paint::{Size, Zoom};
    use crate::progress::Progress;
    use crate::world::oracle::picture;
    use crate::world::{Cell, Generation, Pattern, Rect, World};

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
        let mut scene = Scene::new(World::new(picture("OOO")));
        let progress = Progress::default();
        let mut simulation = Simulation::new(EngineSettings::default());
        simulation.load(&scene.world).unwrap();
        assert_eq!(first_row(&scene), [plain, plain, plain, dead]);

        simulation.advance_showing(Generation(1), Scene::DEPTH, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [(Black, LightBlue), plain, (Black, LightBlue), dead]);
        simulation.advance_showing(Generation(10), 0, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [plain, plain, plain, dead]);
        simulation.advance_showing(Generation(100), Scene::DEPTH, &progress, |world| scene.show(world)).unwrap();
        assert_eq!(first_row(&scene), [newborn, old, newborn, dead]);

        scene.edit(scene.world.pattern.difference(&picture("OO")));
        assert_eq!(first_row(&scene), [dead, dead, newborn, dead]);
    }

    #[test]
    fn a_long_trail_fades_behind_a_glider() {
        let mut scene = Scene::new(World::new(picture(".O. ..O OOO"))).recalling(Theme::Embers.recall());
        for _ in 0..60 {
            scene.show(crate::world::oracle::advance(&scene.world, 1));
        }
        let mut canvas = Canvas::new(Size::new(40, 40), Colour::White);
        let viewport = Viewport::cornered(canvas.size().area(), Zoom::SMALL, Cell::default());
        draw_scene(&mut canvas, &viewport, &scene, Look { theme: Theme::Embers, ..Look::default() });
        // The glider last had the cell n, n+1 in about generation 4n + 2.
        let diagonal = [1, 4, 10, 13].map(|n| canvas.pixels()[(2 * n + 2) * 40 + 2 * n]);
        assert_eq!(diagonal, [Colour::Black, Colour::Blue, Colour::Magenta, Colour::Red]);
    }

    #[test]
    fn zoomed_out_a_pixel_is_brighter_the_more_cells_it_holds() {
        let block = |index: i64, side: i64| Pattern::filled(Rect::square(Cell::new(8 * index, 0), side));
        let pattern = [1, 3, 5, 6, 8]
            .into_iter()
            .zip(0..)
            .fold(Pattern::default(), |all, (side, at)| all.union(&block(at, side)));
        let mut canvas = Canvas::new(Size::new(6, 1), Colour::Red);
        let zoom = Zoom::MEDIUM.fitting(Rect::new(0, 0, 48, 8), canvas.size());
        let viewport = Viewport::cornered(canvas.size().area(), zoom, Cell::default());
        draw_scene(&mut canvas, &viewport, &Scene::new(World::new(pattern)), Look::default());
        use Colour::*;
        assert_eq!(canvas.pixels(), [Cyan, Green, LightGreen, Yellow, White, Black]);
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
