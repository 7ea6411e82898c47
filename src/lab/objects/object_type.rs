//! What all the copies of an object have in common.

use std::hash::{Hash, Hasher};

use super::apgcode::Canonical;
use super::names::{name_of, usual_name};
use crate::engine::SmallEngine;
use crate::lab::cells::{bounds, moved};
use crate::lab::motion::Cycle;
use crate::text::counted;
use crate::world::{Cell, Pattern, Rect};

#[derive(Debug, Eq)]
pub(in crate::lab) struct ObjectType {
    pub(in crate::lab) apgcode: Option<String>,
    pub(in crate::lab) name: Option<&'static str>,
    pub(in crate::lab) description: String,
    pub(in crate::lab) picture: Pattern,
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
    pub(super) fn of(phases: &[Vec<Cell>], cycle: Cycle, engine: &SmallEngine) -> Option<ObjectType> {
        let mut name = None;
        let shapes = phases.iter().map(|phase| engine.check_cancel().and_then(|()| Canonical::of(phase)));
        let shapes = shapes.inspect(|shape| name = name.or_else(|| name_of(shape.as_ref()?, &engine.rule.into())));
        let best = shapes.reduce(|best, other| Some(best?.better(other?))).flatten();
        engine.check_cancel()?;
        let cells = best.as_ref().map_or(&phases[0], |best| &best.cells);
        let description = match cycle.period {
            _ if cycle.moves() => format!("spaceship, {}", cycle.speed()),
            1 => format!("still life of {}", counted(cells.len() as u64, "cell")),
            period => format!("oscillator, period {period}"),
        };
        let apgcode = best.as_ref().map(|best| best.apgcode(cycle));
        let name = name.or_else(|| usual_name(apgcode.as_ref()?, &engine.rule.into()));
        Some(ObjectType { apgcode, name, ..ObjectType::described(description, cells) })
    }

    /// A type without a code or a name.
    pub(in crate::lab) fn described(description: String, cells: &[Cell]) -> ObjectType {
        let corner = bounds(cells).map_or(Cell::default(), Rect::corner);
        let picture = Pattern::from_cells(moved(cells, -corner)).unwrap_or_default();
        ObjectType { apgcode: None, name: None, description, picture }
    }
}
