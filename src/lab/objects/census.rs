//! Counting objects by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names::name_of_object;
use super::orbit::Placed;
use super::separate::separate;
use super::{Ash, Catalogue};
use crate::lab::cells::{bounds, link, minus, moved, sorted};
use crate::lab::dish::{Medium, listed};
use crate::lab::motion::{Cycle, Track};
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
    /// `None` if it is known only as part of a whole board.
    period: Option<u64>,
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
        Species { apgcode, period: Some(cycle.period), description, picture: picture(cells) }
    }

    pub(in crate::lab) fn row(&self, rule: &Rule, count: u64) -> CensusRow {
        CensusRow {
            apgcode: self.apgcode.clone(),
            name: self.apgcode.as_deref().and_then(|code| name_of_object(rule, self.period?, code)),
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
    let found = ash.objects(catalogue)?.into_iter().map(|object| sighting(&object, age, &catalogue.medium));
    Some(rows(found.collect::<Option<_>>()?, &catalogue.medium.rule))
}

/// The objects of a periodic world with edges. It is much faster with `marks`: every cell that is ever alive.
pub(in crate::lab) fn census_on_board(
    world: &World,
    cycle: Cycle,
    marks: Option<&Pattern>,
    catalogue: &mut Catalogue,
) -> Option<Vec<CensusRow>> {
    let mut outer = listed(&world.pattern)?;
    let mut objects = Vec::new();
    if let Some(marks) = marks.and_then(listed) {
        let inner = world.board.area().grown(-Track::REACH);
        let mut groups = link(&marks, Track::REACH).share_out(marks.iter().copied().enumerate());
        groups.retain(|group| group.iter().all(|&mark| inner.contains(mark)));
        groups.iter_mut().for_each(|group| group.retain(|&mark| world.pattern.contains(mark)));
        outer = minus(&outer, &sorted(groups.concat()));
        for group in groups {
            let group = catalogue.place(group, cycle.period)?;
            catalogue.take_apart(&group, &mut objects)?;
        }
    }
    let mut found: Vec<_> =
        objects.iter().map(|object| sighting(object, 0, &catalogue.medium)).collect::<Option<_>>()?;
    for cells in separate(&outer, cycle, world.board, &catalogue.medium)? {
        let area = bounds(&cells)?;
        let object = world.with_pattern(Pattern::from_cells(cells).ok()?);
        found.push((species_on_board(&object, cycle.period, catalogue)?, area));
    }
    Some(rows(found, &world.rule))
}

fn sighting(object: &Placed, age: i64, medium: &Medium) -> Option<(Arc<Species>, Rect)> {
    Some((object.orbit.species(medium)?.clone(), bounds(&object.cells_at(age).collect::<Vec<_>>())?))
}

/// An object that needs the edge falls apart or changes on the open plane.
fn species_on_board(object: &World, period: u64, catalogue: &mut Catalogue) -> Option<Arc<Species>> {
    const LONGEST_PERIOD: u64 = 4096;
    let cells = listed(&Shape::anywhere(object).pattern)?;
    let free = catalogue.place(cells.clone(), period.min(LONGEST_PERIOD));
    if let Some(free) = free.filter(|free| period.is_multiple_of(free.orbit.cycle.period)) {
        return free.orbit.species(&catalogue.medium).cloned();
    }
    catalogue.medium.go_on()?;
    let description = "object that needs the board's edge".into();
    Some(Arc::new(Species { apgcode: None, period: None, description, picture: picture(&cells) }))
}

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
