//! The Why overlay: each cell's neighbour count, and what the rule will do about it.

use super::{Area, Canvas, Colour, GLYPH, Point, Viewport, text_width};
use crate::text::counted;
use crate::world::{Cell, Family, Marked, Pattern, Rect, Rule, TwoState, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellFate {
    StaysDead,
    Born,
    Survives,
    Lonely,
    Crowded,
    /// The cell has neither too few neighbours nor too many, but not what the rule wants.
    Misfit,
    /// The cell is in one of the stages of dying, whatever its neighbours are.
    Fading,
    /// The cell would survive, but for a wall beside it.
    Walled,
}

const LEGEND: [(CellFate, &str); 6] = [
    (CellFate::Born, "born"),
    (CellFate::Survives, "survives"),
    (CellFate::Lonely, "dies lonely"),
    (CellFate::Crowded, "dies crowded"),
    (CellFate::Misfit, "dies"),
    (CellFate::Fading, "fades"),
];

const NOT_COUNTING: &str = "Why explains only rules that count the eight neighbours";

/// Tells the fates of a world's cells.
struct Explainer<'a> {
    world: &'a World,
    rule: TwoState,
    /// The neighbours that the rule looks at: not all eight in a hexagonal or von Neumann rule.
    neighbours: u16,
    /// The fewest and the most with which a cell can survive.
    survival: Option<(u32, u32)>,
}

impl Explainer<'_> {
    fn new(world: &World) -> Option<Explainer<'_>> {
        let rule = counting_rule(&world.rule)?.step_from(world.generation);
        let all = || 0..=TwoState::ALL_ALIVE;
        let matters =
            |&bit: &u16| bit != TwoState::CENTRE && all().any(|cells| rule.next(cells) != rule.next(cells ^ bit));
        let neighbours: u16 = (0..9).map(|place| 1 << place).filter(matters).sum();
        let counts = all()
            .filter(|cells| cells & TwoState::CENTRE != 0 && rule.next(*cells))
            .map(|cells| (cells & neighbours).count_ones());
        Some(Explainer { world, rule, neighbours, survival: counts.clone().min().zip(counts.max()) })
    }

    fn count_and_fate(&self, cell: Cell) -> (u32, CellFate) {
        let state = |place: Cell| self.world.board.source(place).map_or(0, |cell| self.world.pattern.state(cell));
        let alive = |place: Cell| self.world.rule.is_alive(state(place));
        let by_wall = || {
            let Family::Marked(rule) = self.world.rule.family() else { return false };
            let mut around = Rect::square(cell, 1).grown(1).cells().enumerate();
            around.any(|(index, place)| rule.neighbours.includes(index) && state(place) == Marked::WALL)
        };
        let cells = Rect::square(cell, 1).grown(1).cells().fold(0, |bits, place| bits << 1 | u16::from(alive(place)));
        let fate = match self.fate_by_table(cells) {
            _ if self.world.rule.decays() && state(cell) > 1 => CellFate::Fading,
            _ if self.world.rule.has_marks() && state(cell) == Marked::WALL => CellFate::StaysDead,
            CellFate::Survives if by_wall() => CellFate::Walled,
            fate => fate,
        };
        ((cells & self.neighbours).count_ones(), fate)
    }

    /// The fate of the middle one of these nine cells.
    fn fate_by_table(&self, cells: u16) -> CellFate {
        let count = (cells & self.neighbours).count_ones();
        match (cells & TwoState::CENTRE != 0, self.rule.next(cells), self.survival) {
            (false, false, _) => CellFate::StaysDead,
            (false, true, _) => CellFate::Born,
            (true, true, _) => CellFate::Survives,
            (true, false, Some((fewest, _))) if count < fewest => CellFate::Lonely,
            (true, false, Some((_, most))) if count > most => CellFate::Crowded,
            (true, false, _) => CellFate::Misfit,
        }
    }

    /// The entries of the legend that this rule has.
    fn legend(&self) -> Vec<(CellFate, &'static str)> {
        let occurs = |fate: CellFate| match fate {
            CellFate::Fading => self.world.rule.decays(),
            _ => (0..=TwoState::ALL_ALIVE).any(|cells| self.fate_by_table(cells) == fate),
        };
        LEGEND.into_iter().filter(|&(fate, _)| occurs(fate)).collect()
    }
}

/// The table by which a rule's live cells are born and survive, if it has one.
fn counting_rule(rule: &Rule) -> Option<TwoState> {
    match rule.family() {
        Family::Generations(rule) => Some(rule.base),
        _ => rule.flattened().unwrap_or(*rule).two_state().copied(),
    }
}

pub(crate) fn can_explain(rule: &Rule) -> bool {
    counting_rule(rule).is_some()
}

/// Draws over every cell in view, or says that they are too small for it.
pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, world: &World, paper: Colour) {
    let corner = viewport.area.corner() + Point::new(4, 4);
    let pixels = viewport.zoom().pixels();
    let Some(explainer) = Explainer::new(world).filter(|_| viewport.zoom().has_room_for_counts()) else {
        let advice = if can_explain(&world.rule) { "Zoom in to see the neighbour counts" } else { NOT_COUNTING };
        let at = draw_plate(canvas, corner, text_width(advice));
        canvas.text(at, advice, Colour::White);
        return;
    };
    let scale = (pixels / 24).max(1);
    for cell in viewport.visible().intersection(world.board.area()).into_iter().flat_map(Rect::cells) {
        let (count, fate) = explainer.count_and_fate(cell);
        let area = viewport.area_of(Rect::square(cell, 1));
        let body = Area { width: area.width - 1, height: area.height - 1, ..area };
        canvas.fill(body, paper);
        if (count, fate) != (0, CellFate::StaysDead) {
            let ink = draw_mark(canvas, body, fate, paper);
            let digit = char::from_digit(count, 10).unwrap_or('?');
            canvas.large_character(area.centred(GLYPH.times(scale)).corner(), digit, scale, ink);
        }
    }
    draw_legend(canvas, &explainer.legend(), corner, viewport.area.right());
}

/// Writes only the counts, which leaves the fates to be worked out. `filled` are the cells that are drawn bright.
pub(crate) fn draw_counts(canvas: &mut Canvas, viewport: &Viewport, world: &World, filled: &Pattern, paper: Colour) {
    let Some(explainer) = Explainer::new(world).filter(|_| viewport.zoom().has_room_for_counts()) else { return };
    let on_paper = if paper == Colour::Black { Colour::White } else { Colour::Black };
    for cell in viewport.visible().cells() {
        let (count, _) = explainer.count_and_fate(cell);
        if count > 0 || world.pattern.contains(cell) {
            let ink = if filled.contains(cell) { paper } else { on_paper };
            canvas.centred_text(viewport.area_of(Rect::square(cell, 1)), &count.to_string(), ink);
        }
    }
}

/// The cell's fate in words.
pub(crate) fn explain(world: &World, cell: Cell) -> String {
    let Some(explainer) = Explainer::new(world) else { return NOT_COUNTING.into() };
    let (count, fate) = explainer.count_and_fate(cell);
    let (state, outcome) = match fate {
        CellFate::StaysDead => ("Empty", "it stays empty"),
        CellFate::Born => ("Empty", "a cell will be born"),
        CellFate::Survives => ("Alive", "it survives"),
        CellFate::Lonely => ("Alive", "too few, so it dies lonely"),
        CellFate::Crowded => ("Alive", "too many, so it dies crowded"),
        CellFate::Misfit => ("Alive", "in this rule it dies"),
        CellFate::Walled => ("Alive", "the wall beside it kills it"),
        CellFate::Fading => {
            let left = world.rule.last_state() - world.pattern.state(cell) + 1;
            return format!("Dying: no neighbour to others, and gone in {}", counted(left, "generation"));
        }
    };
    format!("{state} with {}: {outcome}", counted(count, "neighbour"))
}

/// Live cells are solid and empty ones hollow. Returns the ink for the count.
fn draw_mark(canvas: &mut Canvas, area: Area, fate: CellFate, paper: Colour) -> Colour {
    let colour = match fate {
        CellFate::StaysDead => return Colour::DarkGrey,
        CellFate::Born => {
            let green = if paper == Colour::White { Colour::Green } else { Colour::LightGreen };
            for depth in 0..=area.width / 24 {
                canvas.outline(area.inset(depth), green);
            }
            return green;
        }
        CellFate::Survives => Colour::LightGreen,
        CellFate::Lonely => Colour::LightCyan,
        CellFate::Crowded => Colour::LightRed,
        CellFate::Misfit | CellFate::Walled => Colour::LightMagenta,
        CellFate::Fading => {
            canvas.dither(area, Colour::Red);
            return Colour::LightGrey;
        }
    };
    canvas.fill(area, colour);
    Colour::Black
}

/// The legend is left out where it would reach past `right`.
fn draw_legend(canvas: &mut Canvas, legend: &[(CellFate, &str)], corner: Point, right: i32) {
    const SWATCH: i32 = 14;
    const GAP: i32 = 12;
    let width: i32 = legend.iter().map(|(_, words)| SWATCH + text_width(words) + GAP).sum();
    if corner.x + width > right {
        return;
    }
    let mut at = draw_plate(canvas, corner, width - GAP);
    for &(fate, words) in legend {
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
