//! The Why overlay: each cell's neighbour count, and what the rule will do about it.

use super::{Area, Canvas, Colour, GLYPH, Point, Viewport, text_width};
use crate::text::counted;
use crate::world::{Cell, Rect, Rule, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellFate {
    StaysDead,
    Born,
    Survives,
    Lonely,
    Crowded,
    /// The cell has neither too few neighbours nor too many, but not what the rule wants.
    Misfit,
}

const LEGEND: [(CellFate, &str); 4] = [
    (CellFate::Born, "born"),
    (CellFate::Survives, "survives"),
    (CellFate::Lonely, "dies lonely"),
    (CellFate::Crowded, "dies crowded"),
];

/// Tells the fates of a world's cells.
struct Explainer<'a> {
    world: &'a World,
    rule: Rule,
    /// The neighbours that the rule looks at: not all eight in a hexagonal or von Neumann rule.
    neighbours: u16,
    /// The fewest and the most with which a cell can survive.
    survival: Option<(u32, u32)>,
}

impl Explainer<'_> {
    fn new(world: &World) -> Explainer<'_> {
        let (rule, all) = (world.rule.step_from(world.generation), || 0..=Rule::ALL_ALIVE);
        let matters = |&bit: &u16| bit != Rule::CENTRE && all().any(|cells| rule.next(cells) != rule.next(cells ^ bit));
        let neighbours: u16 = (0..9).map(|place| 1 << place).filter(matters).sum();
        let counts = all()
            .filter(|cells| cells & Rule::CENTRE != 0 && rule.next(*cells))
            .map(|cells| (cells & neighbours).count_ones());
        Explainer { world, rule, neighbours, survival: counts.clone().min().zip(counts.max()) }
    }

    fn count_and_fate(&self, cell: Cell) -> (u32, CellFate) {
        let alive = |place: Cell| self.world.board.source(place).is_some_and(|cell| self.world.pattern.contains(cell));
        let cells = Rect::square(cell, 1).grown(1).cells().fold(0, |bits, place| bits << 1 | u16::from(alive(place)));
        let count = (cells & self.neighbours).count_ones();
        let fate = match (cells & Rule::CENTRE != 0, self.rule.next(cells), self.survival) {
            (false, false, _) => CellFate::StaysDead,
            (false, true, _) => CellFate::Born,
            (true, true, _) => CellFate::Survives,
            (true, false, Some((fewest, _))) if count < fewest => CellFate::Lonely,
            (true, false, Some((_, most))) if count > most => CellFate::Crowded,
            (true, false, _) => CellFate::Misfit,
        };
        (count, fate)
    }
}

/// Draws over every cell in view, or says that they are too small for it.
pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, world: &World, paper: Colour) {
    let (corner, pixels) = (viewport.area.corner() + Point::new(4, 4), viewport.zoom().pixels());
    if !viewport.zoom().has_room_for_counts() {
        let advice = "Zoom in to see the neighbour counts";
        let at = draw_plate(canvas, corner, text_width(advice));
        canvas.text(at, advice, Colour::White);
        return;
    }
    let (explainer, scale) = (Explainer::new(world), (pixels / 24).max(1));
    for cell in viewport.visible().intersection(world.board.area()).into_iter().flat_map(Rect::cells) {
        let (count, fate) = explainer.count_and_fate(cell);
        let area = viewport.area_of(Rect::square(cell, 1));
        let body = Area { width: area.width - 1, height: area.height - 1, ..area };
        canvas.fill(body, paper);
        if (count, fate) != (0, CellFate::StaysDead) {
            let (ink, digit) = (draw_mark(canvas, body, fate, paper), char::from_digit(count, 10).unwrap_or('?'));
            canvas.large_character(area.centred(GLYPH.times(scale)).corner(), digit, scale, ink);
        }
    }
    draw_legend(canvas, corner, viewport.area.right());
}

/// The cell's fate in words.
pub(crate) fn explain(world: &World, cell: Cell) -> String {
    let (count, fate) = Explainer::new(world).count_and_fate(cell);
    let (state, outcome) = match fate {
        CellFate::StaysDead => ("Empty", "it stays empty"),
        CellFate::Born => ("Empty", "a cell will be born"),
        CellFate::Survives => ("Alive", "it survives"),
        CellFate::Lonely => ("Alive", "too few, so it dies lonely"),
        CellFate::Crowded => ("Alive", "too many, so it dies crowded"),
        CellFate::Misfit => ("Alive", "in this rule it dies"),
    };
    format!("{state} with {}: {outcome}", counted(count, "neighbour"))
}

/// Live cells are solid and empty ones hollow. Returns the ink for the count.
fn draw_mark(canvas: &mut Canvas, area: Area, fate: CellFate, paper: Colour) -> Colour {
    let colour = match fate {
        CellFate::StaysDead => return Colour::DarkGrey,
        CellFate::Born => {
            let green = if paper == Colour::White { Colour::Green } else { Colour::LightGreen };
            (0..=area.width / 24).for_each(|depth| canvas.outline(area.inset(depth), green));
            return green;
        }
        CellFate::Survives => Colour::LightGreen,
        CellFate::Lonely => Colour::LightCyan,
        CellFate::Crowded => Colour::LightRed,
        CellFate::Misfit => Colour::LightMagenta,
    };
    canvas.fill(area, colour);
    Colour::Black
}

/// The legend is left out where it would reach past `right`.
fn draw_legend(canvas: &mut Canvas, corner: Point, right: i32) {
    const SWATCH: i32 = 14;
    const GAP: i32 = 12;
    let width: i32 = LEGEND.iter().map(|(_, words)| SWATCH + text_width(words) + GAP).sum();
    if corner.x + width > right {
        return;
    }
    let mut at = draw_plate(canvas, corner, width - GAP);
    for (fate, words) in LEGEND {
        draw_mark(canvas, Area::new(at.x, at.y + 1, 11, 11), fate, Colour::Black);
        at = canvas.text(at + Point::new(SWATCH, 0), words, Colour::White) + Point::new(GAP, 0);
    }
}

/// Returns where its text starts.
fn draw_plate(canvas: &mut Canvas, corner: Point, text_width: i32) -> Point {
    let plate = Area::new(corner.x, corner.y, text_width + 12, GLYPH.height + 6);
    canvas.fill(plate, Colour::Black);
    canvas.outline(plate, Colour::LightGrey);
    corner + Point::new(6, 3)
}
