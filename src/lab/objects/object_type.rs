//! What all the copies of an object have in common.

use std::hash::{Hash, Hasher};

use super::apgcode::{Canonical, has_apgcodes};
use super::names::{name_of, usual_name};
use super::picture::best_picture;
use crate::engine::{LiveCell, SmallEngine};
use crate::format::to_rle;
use crate::lab::cells::{bounds, moved, pattern_of};
use crate::lab::motion::Cycle;
use crate::text::counted;
use crate::world::{Cell, Info, Pattern, Rect, Rule, World};

#[derive(Clone, Debug, Eq)]
pub(in crate::lab) struct ObjectType {
    pub(in crate::lab) apgcode: Option<String>,
    pub(in crate::lab) name: Option<&'static str>,
    pub(in crate::lab) description: String,
    pub(in crate::lab) picture: Pattern,
    /// The picture as RLE, if there is no apgcode.
    pub(in crate::lab) rle: Option<String>,
}

/// An apgcode tells the whole type, and is far quicker to compare than the picture.
impl PartialEq for ObjectType {
    fn eq(&self, other: &ObjectType) -> bool {
        self.apgcode == other.apgcode
            && (self.apgcode.is_some() || (&self.description, &self.picture) == (&other.description, &other.picture))
    }
}

impl Hash for ObjectType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.apgcode {
            Some(apgcode) => apgcode.hash(state),
            None => self.picture.hash(state),
        }
    }
}

impl ObjectType {
    /// The type of the periodic object that has these phases. `None` after a cancel.
    pub(super) fn of<C: LiveCell>(phases: &[Vec<C>], cycle: Cycle, engine: &SmallEngine) -> Option<ObjectType> {
        if has_apgcodes(&engine.rule) {
            return ObjectType::with_apgcode(phases, cycle, engine);
        }
        let best = best_picture(phases, cycle, engine)?;
        Some(ObjectType::pictured(description(best.cycle, best.cells.len()), &best.cells, engine.rule))
    }

    fn with_apgcode<C: LiveCell>(phases: &[Vec<C>], cycle: Cycle, engine: &SmallEngine) -> Option<ObjectType> {
        /// About how many nanoseconds a cell takes to encode in all orientations.
        const WORK_PER_CELL: u64 = 300;
        let description = description(cycle, phases[0].len());
        let mut name = None;
        let mut best: Option<Canonical> = None;
        for phase in phases {
            engine.spend(WORK_PER_CELL * phase.len() as u64)?;
            let Some(shape) = Canonical::of(phase) else {
                return Some(ObjectType { name, ..ObjectType::pictured(description, &phases[0], engine.rule) });
            };
            name = name.or_else(|| name_of(&shape, &engine.rule));
            best = best.into_iter().chain([shape]).reduce(Canonical::better);
        }
        let best = best?;
        let apgcode = best.apgcode(cycle);
        let name = name.or_else(|| usual_name(&apgcode, &engine.rule));
        Some(ObjectType { apgcode: Some(apgcode), name, description, picture: pattern_of(best.cells)?, rle: None })
    }

    /// A type without a code or a name.
    pub(in crate::lab) fn pictured<C: LiveCell>(description: String, cells: &[C], rule: Rule) -> ObjectType {
        let corner = bounds(cells).map_or(Cell::default(), Rect::corner);
        let picture = pattern_of(moved(cells, -corner)).unwrap_or_default();
        ObjectType { apgcode: None, name: None, description, rle: rle_without_header(&picture, rule), picture }
    }
}

fn description(cycle: Cycle, population: usize) -> String {
    match cycle.period {
        _ if cycle.moves() => format!("spaceship, {}", cycle.speed()),
        1 => format!("still life of {}", counted(population as u64, "cell")),
        period => format!("oscillator, period {period}"),
    }
}

/// `None` for a picture that is empty, or too large for a line of a table.
fn rle_without_header(picture: &Pattern, rule: Rule) -> Option<String> {
    const MOST_CELLS: u128 = 10_000;
    let picture = Some(picture).filter(|picture| (1..=MOST_CELLS).contains(&picture.population()))?;
    let text = to_rle(&World { rule, ..World::new(picture.clone()) }, &Info::default()).ok()?;
    let body = String::from_iter(text.lines().skip_while(|line| !line.starts_with("x =")).skip(1));
    Some(body[..=body.find('!')?].into())
}
