//! Counting objects by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names::name_of_object;
use super::separate::separate;
use super::{Ash, Catalogue};
use crate::lab::cells::{bounds, moved};
use crate::lab::dish::listed;
use crate::lab::motion::Cycle;
use crate::lab::shape::Shape;
use crate::text::counted;
use crate::world::{Cell, Pattern, Rect, Rule, World};

/// Whether an object is the same in every orientation, and stands on an empty background.
pub(in crate::lab) fn has_apgcodes(rule: &Rule) -> bool {
    rule.is_isotropic() && !rule.has_b0()
}

/// A kind of object.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(in crate::lab) struct Species {
    pub(in crate::lab) apgcode: Option<String>,
    period: u64,
    description: String,
    picture: Pattern,
}

impl Species {
    pub(super) fn new(apgcode: Option<String>, cycle: Cycle, cells: &[Cell]) -> Species {
        let description = match cycle.period {
            _ if cycle.moves() => format!("spaceship, {}", cycle.speed()),
            1 => format!("still life of {}", counted(cells.len() as u64, "cell")),
            period => format!("oscillator, period {period}"),
        };
        Species { apgcode, period: cycle.period, description, picture: picture(cells) }
    }

    pub(in crate::lab) fn row(&self, rule: &Rule, count: u64) -> CensusRow {
        CensusRow {
            apgcode: self.apgcode.clone(),
            name: self.apgcode.as_deref().and_then(|code| name_of_object(rule, self.period, code)),
            description: self.description.clone(),
            count,
            picture: self.picture.clone(),
            instances: Vec::new(),
        }
    }
}

fn picture(cells: &[Cell]) -> Pattern {
    let corner = bounds(cells).map_or(Cell::default(), Rect::corner);
    Pattern::from_cells(moved(cells, -corner)).unwrap_or_default()
}

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CensusRow {
    /// `None` for an object that needs a board's edge, or is too large for a code.
    pub(crate) apgcode: Option<String>,
    /// What the library calls it.
    pub(crate) name: Option<&'static str>,
    /// Like `still life of 4 cells`.
    pub(crate) description: String,
    pub(crate) count: u64,
    /// With its top left at the origin.
    pub(crate) picture: Pattern,
    /// Where each one lies in the settled world. A search's rows have none.
    pub(crate) instances: Vec<Rect>,
}

impl CensusRow {
    /// Sorts the commonest first.
    pub(in crate::lab) fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.count), self.picture.population(), self.apgcode.clone())
    }
}

/// The objects of the ash, where they lie at that age.
pub(in crate::lab) fn census(ash: &Ash, age: i64, catalogue: &mut Catalogue) -> Option<Vec<CensusRow>> {
    let mut found = Vec::new();
    for object in ash.objects(catalogue)? {
        let area = bounds(&object.cells_at(age).collect::<Vec<_>>())?;
        found.push((object.orbit.species(&catalogue.medium)?.clone(), area));
    }
    Some(rows(found, &catalogue.medium.rule))
}

/// The objects of a periodic world with edges.
pub(in crate::lab) fn census_on_board(
    world: &World,
    cycle: Cycle,
    catalogue: &mut Catalogue,
) -> Option<Vec<CensusRow>> {
    let period = cycle.period;
    let mut found = Vec::new();
    for cells in separate(&listed(&world.pattern)?, cycle, world.board, &catalogue.medium)? {
        let area = bounds(&cells)?;
        let whole = listed(&Shape::anywhere(&world.with_pattern(Pattern::from_cells(cells).ok()?)).pattern)?;
        // An object that needs the edge falls apart or changes on the open plane.
        let free = catalogue.place(whole.clone(), period.min(LONGEST_PERIOD_AT_EDGE));
        let species = match free.filter(|free| period.is_multiple_of(free.orbit.cycle.period)) {
            Some(free) => free.orbit.species(&catalogue.medium)?.clone(),
            None => Arc::new(Species { apgcode: None, period, description: AT_EDGE.into(), picture: picture(&whole) }),
        };
        catalogue.medium.go_on()?;
        found.push((species, area));
    }
    Some(rows(found, &world.rule))
}

const LONGEST_PERIOD_AT_EDGE: u64 = 4096;
const AT_EDGE: &str = "object that needs the board's edge";

fn rows(found: Vec<(Arc<Species>, Rect)>, rule: &Rule) -> Vec<CensusRow> {
    let mut kinds: FxHashMap<Arc<Species>, Vec<Rect>> = FxHashMap::default();
    for (species, area) in found {
        kinds.entry(species).or_default().push(area);
    }
    let row = |(species, instances): (Arc<Species>, Vec<Rect>)| {
        let count = instances.len() as u64;
        CensusRow { instances, ..species.row(rule, count) }
    };
    let mut rows: Vec<CensusRow> = kinds.into_iter().map(row).collect();
    rows.sort_by_cached_key(CensusRow::rank);
    rows
}
