//! A space of patterns as a formula: a layer of bits for each generation, and the rule between the layers.

use rustc_hash::FxHashMap;

use super::BoxSize;
use super::request::Request;
use super::solvers::{Bit, Formula, NoSolution, SolverBudget};
use super::space::{Arena, OwnImage, Space};
use super::sum::Sum;
use crate::lab::cells::sorted;
use crate::lab::motion::Cycle;
use crate::world::{Cell, Rect};

/// One generation. A cell that has no bit is dead.
#[derive(Clone, Default)]
pub(super) struct Layer(FxHashMap<Cell, Bit>);

impl Layer {
    pub(super) fn at(&self, cell: Cell) -> Bit {
        self.0.get(&cell).copied().unwrap_or(Bit::Known(false))
    }

    fn moved(&self, step: Cell) -> Layer {
        Layer(self.0.iter().map(|(&cell, &bit)| (cell + step, bit)).collect())
    }

    /// The cells whose bits the solver chooses, sorted.
    fn open_cells(&self) -> Vec<Cell> {
        sorted(self.0.iter().filter(|(_, bit)| matches!(bit, Bit::Unknown(_))).map(|(&cell, _)| cell))
    }
}

/// An answer of which only the cells in a window may change.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub(super) window: Rect,
    /// The sorted cells of each of the answer's generations, at least as far around the window as they can matter.
    pub(super) history: &'a [Vec<Cell>],
    /// The parts of the last generation that must come out right.
    pub(super) demanded: &'a [Rect],
}

/// A formula whose solutions are the patterns of a space.
pub(super) struct Encoding {
    formula: Formula,
    first: Layer,
}

impl Encoding {
    pub(super) fn new(
        request: &Request,
        space: Space,
        patch: Option<Patch>,
        budget: SolverBudget,
    ) -> Result<Encoding, NoSolution> {
        let mut encoder = Encoder { patch, ..Encoder::new(request, budget) };
        let first = match space {
            Space::Parents { area, generations } => encoder.parents(area, generations)?,
            Space::Confined(arena) => encoder.recurring(arena, None)?,
            Space::Ships(arena, size) => encoder.recurring(arena, Some(size))?,
            Space::OpenPast { area, generations } => encoder.open_past(area, generations)?,
            Space::OpenCycle { area, period } => encoder.open_cycle(area, period)?,
            Space::Ashes(_) => return Err(NoSolution::Unfinished),
        };
        Ok(Encoding { formula: encoder.formula, first })
    }

    /// The sorted cells of a solution that has not been given before. Of a patch it gives the window and its rim.
    pub(super) fn propose(&mut self) -> Result<Vec<Cell>, NoSolution> {
        self.formula.solve()?;
        let live = sorted(self.first.0.iter().filter(|&(_, &bit)| self.formula.value(bit)).map(|(&cell, _)| cell));
        self.exclude(&live);
        Ok(live)
    }

    pub(super) fn work_done(&self) -> u64 {
        self.formula.work_done()
    }

    /// Rules out the solution with these sorted cells.
    pub(super) fn exclude(&mut self, live: &[Cell]) {
        let changed = |cell: Cell| self.first.at(cell).is(live.binary_search(&cell).is_err());
        self.formula.require_any(self.first.open_cells().into_iter().map(changed));
    }

    /// Counts the first generation's live cells in the area, up to `highest`.
    pub(super) fn count(&mut self, area: Rect, highest: usize) -> Sum {
        let bits = Vec::from_iter(in_compact_order(area).into_iter().map(|cell| self.first.at(cell)));
        Sum::of(&mut self.formula, &bits, highest)
    }

    pub(super) fn require_below(&mut self, sum: &Sum, count: usize) {
        self.formula.require_any([!sum.at_least(count)]);
    }
}

/// The cells along the longer side, so that each half of the list is a compact part of the area.
fn in_compact_order(area: Rect) -> Vec<Cell> {
    if area.width > area.height { sorted(area.cells()) } else { area.cells().collect() }
}

pub(super) struct Encoder<'a> {
    pub(super) formula: Formula,
    request: &'a Request,
    patch: Option<Patch<'a>>,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(request: &'a Request, budget: SolverBudget) -> Encoder<'a> {
        Encoder { formula: Formula::new(budget), request, patch: None }
    }

    /// A layer in which the cells that `known` decides are known, and the rest of the area is free.
    pub(super) fn layer(&mut self, area: Rect, known: impl Fn(Cell) -> Option<bool>) -> Layer {
        Layer(area.cells().map(|cell| (cell, known(cell).map_or_else(|| self.formula.unknown(), Bit::Known))).collect())
    }

    /// Requires that these cells follow the rule from one layer to the next.
    pub(super) fn step(
        &mut self,
        before: &Layer,
        after: &Layer,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), NoSolution> {
        for cell in cells {
            self.formula.check_allowance()?;
            let near =
                std::array::from_fn(|place| before.at(cell + Cell::new(place as i64 % 3 - 1, place as i64 / 3 - 1)));
            self.request.transition.require(&mut self.formula, near, after.at(cell));
        }
        Ok(())
    }

    /// The part of the area within that distance of the patch's window.
    fn near_patch(&self, area: Rect, distance: i64) -> Rect {
        let Some(patch) = self.patch else { return area };
        area.intersection(patch.window.grown(distance)).unwrap_or(Rect::new(0, 0, 0, 0))
    }

    /// The cells of the area that a patch can have changed by that age, and that matter so many generations later.
    fn cells_to_step(&self, area: Rect, age: i64, later: i64) -> Vec<Cell> {
        let matters = |cell: &Cell| {
            self.patch.is_none_or(|patch| patch.demanded.iter().any(|part| part.grown(later).contains(*cell)))
        };
        self.near_patch(area, age).cells().filter(matters).collect()
    }

    /// The layer of an answer at that age. A cell shares its bit with its images, and is known where a patch cannot
    /// have changed it.
    fn phase(&mut self, area: Rect, form: OwnImage, age: i64) -> Layer {
        let open = self.near_patch(area, age);
        let mut layer = Layer::default();
        for cell in self.near_patch(area, age + 2).cells() {
            let bit = match self.patch {
                Some(patch) if !open.contains(cell) => {
                    Bit::Known(patch.history[age as usize].binary_search(&cell).is_ok())
                }
                _ => {
                    let shared = form.images(cell, area).find_map(|image| layer.0.get(&image).copied());
                    shared.unwrap_or_else(|| self.formula.unknown())
                }
            };
            layer.0.insert(cell, bit);
        }
        layer
    }

    fn drawing(&mut self, area: Rect) -> Layer {
        let drawing = &self.request.drawing;
        self.layer(area, |cell| Some(drawing.contains(cell)))
    }

    fn parents(&mut self, area: Rect, generations: u64) -> Result<Layer, NoSolution> {
        let last = generations as i64;
        if !area.grown(last).encloses(self.request.middle()) {
            return Err(NoSolution::Exhausted);
        }
        let mut layers = Vec::from_iter((0..last).map(|age| self.phase(area.grown(age), OwnImage::Plain, age)));
        layers.push(self.drawing(self.near_patch(area.grown(last), last)));
        for (age, [before, after]) in (1..).zip(layers.array_windows()) {
            self.step(before, after, self.cells_to_step(area.grown(age), age, last - age))?;
        }
        Ok(layers.swap_remove(0))
    }

    /// With a size for each phase, the phases may spread from the arena as fast as light.
    fn recurring(&mut self, arena: Arena, phase_size: Option<BoxSize>) -> Result<Layer, NoSolution> {
        let Arena { area, cycle, form } = arena;
        let area_at = |age: i64| if phase_size.is_some() { area.grown(age) } else { area };
        let mut layers = Vec::new();
        for age in 0..cycle.period as i64 {
            self.formula.check_allowance()?;
            layers.push(self.phase(area_at(age), form, age));
        }
        layers.push(layers[0].moved(cycle.displacement));
        self.require_drawing(&layers[0], self.near_patch(self.request.middle(), 0));
        if self.request.drawing.is_empty() {
            self.formula.require_any(area.cells().map(|cell| layers[0].at(cell)));
        }
        for (age, [before, after]) in (0..).zip(layers.array_windows()) {
            let reached = area_at(age).grown(1).union(area.moved(cycle.displacement));
            self.step(before, after, self.cells_to_step(reached, age + 1, 0))?;
            if let Some(size) = phase_size {
                self.require_size(before, area_at(age), size);
            }
        }
        self.require_exact_period(&layers, cycle);
        if phase_size.is_some() && form == OwnImage::Plain {
            self.require_in_corner(&layers[0], area);
        }
        Ok(layers.swap_remove(0))
    }

    fn require_drawing(&mut self, layer: &Layer, area: Rect) {
        for cell in area.cells().filter(|&cell| self.request.drawing.contains(cell)) {
            self.formula.require_any([layer.at(cell)]);
        }
    }

    /// Any ship can be moved until it touches the top and the left, which spares the solver its other places.
    fn require_in_corner(&mut self, layer: &Layer, area: Rect) {
        for edge in [Rect { height: 1, ..area }, Rect { width: 1, ..area }] {
            self.formula.require_any(edge.cells().map(|cell| layer.at(cell)));
        }
    }

    /// Requires that no two live cells of the area lie further apart than the size allows.
    fn require_size(&mut self, layer: &Layer, area: Rect, size: BoxSize) {
        let columns = (area.x..area.right()).map(|x| Rect { x, width: 1, ..area });
        self.require_span(layer, columns, size.width as usize);
        let rows = (area.y..area.bottom()).map(|y| Rect { y, height: 1, ..area });
        self.require_span(layer, rows, size.height as usize);
    }

    fn require_span(&mut self, layer: &Layer, lines: impl Iterator<Item = Rect>, span: usize) {
        let mut are_used: Vec<Bit> = Vec::new();
        for (index, line) in lines.enumerate() {
            let is_used = self.formula.unknown();
            for cell in line.cells() {
                self.formula.require_any([!layer.at(cell), is_used]);
            }
            for &far in &are_used[..(index + 1).saturating_sub(span)] {
                self.formula.require_any([!far, !is_used]);
            }
            are_used.push(is_used);
        }
    }

    /// Requires that the first layer does not recur after any equal part of the cycle.
    fn require_exact_period(&mut self, layers: &[Layer], Cycle { period, displacement }: Cycle) {
        let period = period as i64;
        let is_prime = |number: &i64| (2..*number).all(|factor| number % factor != 0);
        let divides = |parts: &i64| [period, displacement.x, displacement.y].iter().all(|whole| whole % parts == 0);
        for parts in (2..=period).filter(is_prime).filter(divides) {
            let recurrence = layers[0].moved(Cell::new(displacement.x / parts, displacement.y / parts));
            self.require_difference(&recurrence, &layers[(period / parts) as usize]);
        }
    }

    fn require_difference(&mut self, one: &Layer, other: &Layer) {
        let mut cells = sorted(one.0.keys().chain(other.0.keys()).copied());
        cells.dedup();
        let mut differences = Vec::new();
        for cell in cells {
            let differs = self.formula.unknown();
            self.formula.require_any([!differs, one.at(cell), other.at(cell)]);
            self.formula.require_any([!differs, !one.at(cell), !other.at(cell)]);
            differences.push(differs);
        }
        self.formula.require_any(differences);
    }

    fn open_past(&mut self, area: Rect, generations: u64) -> Result<Layer, NoSolution> {
        let mut after = self.drawing(area);
        for distance in 0..generations as i64 {
            let before = self.layer(area.grown(distance + 1), |_| None);
            self.step(&before, &after, area.grown(distance).cells())?;
            after = before;
        }
        Ok(after)
    }

    fn open_cycle(&mut self, area: Rect, period: u64) -> Result<Layer, NoSolution> {
        let drawing = &self.request.drawing;
        let first = if drawing.is_empty() {
            self.layer(area.grown(1), |cell| ((cell.y, cell.x) <= (0, 0)).then_some(cell == Cell::default()))
        } else {
            self.layer(area.grown(1), |cell| drawing.contains(cell).then_some(true))
        };
        let mut before = first.clone();
        for _ in 1..period {
            let after = self.layer(area.grown(1), |_| None);
            self.step(&before, &after, area.cells())?;
            before = after;
        }
        self.step(&before, &first, area.cells())?;
        Ok(first)
    }
}
