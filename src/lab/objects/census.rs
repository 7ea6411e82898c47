//! Counting objects by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::orbit::Placed;
use super::separate::separate;
use super::{Ash, ObjectType, OrbitCache};
use crate::engine::SmallEngine;
use crate::lab::cells::{bounds, cell_list, link, minus, sorted};
use crate::lab::motion::{Cycle, Track};
use crate::lab::shape::Shape;
use crate::world::{Pattern, Rect, World};

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// `None` for an object that needs a board's edge, or is too large for a code.
    pub apgcode: Option<String>,
    /// The object's usual name, if it has one.
    pub name: Option<&'static str>,
    /// Like `still life of 4 cells`.
    pub description: String,
    /// How many of them there are.
    pub count: u64,
    /// One phase, with its top left at the origin.
    pub(crate) picture: Pattern,
    /// Where each copy lies in the settled world. A search's rows have none.
    pub(crate) instances: Vec<Rect>,
}

impl CensusRow {
    pub(in crate::lab) fn new(object_type: &ObjectType, count: u64, instances: Vec<Rect>) -> CensusRow {
        let ObjectType { apgcode, name, description, picture } = object_type;
        let (apgcode, description, picture) = (apgcode.clone(), description.clone(), picture.clone());
        CensusRow { apgcode, name: *name, description, count, picture, instances }
    }

    /// Sorts the commonest first.
    pub(in crate::lab) fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.count), self.picture.population(), self.apgcode.clone())
    }
}

/// The objects of the ash, where they lie at that age.
pub(in crate::lab) fn census(ash: &Ash, age: i64, orbits: &mut OrbitCache) -> Option<Vec<CensusRow>> {
    let found = ash.objects(orbits)?.into_iter().map(|object| type_and_area(&object, age, &orbits.engine));
    Some(rows(found.collect::<Option<_>>()?))
}

/// The objects of a periodic world with edges. Given `marks`, every cell that is ever alive, the census is much faster.
pub(in crate::lab) fn census_on_board(
    world: &World,
    cycle: Cycle,
    marks: Option<&Pattern>,
    orbits: &mut OrbitCache,
) -> Option<Vec<CensusRow>> {
    let mut outer = cell_list(&world.pattern)?;
    let mut objects = Vec::new();
    if let Some(marks) = marks.and_then(cell_list) {
        let inner = world.board.area().grown(-Track::REACH);
        let mut groups = link(&marks, Track::REACH).partition(marks.iter().copied().enumerate());
        groups.retain(|group| group.iter().all(|&mark| inner.contains(mark)));
        groups.iter_mut().for_each(|group| group.retain(|&mark| world.pattern.contains(mark)));
        outer = minus(&outer, &sorted(groups.concat()));
        for group in groups {
            let group = orbits.place(group, cycle.period)?;
            orbits.take_apart(&group, &mut objects)?;
        }
    }
    let mut found: Vec<_> =
        objects.iter().map(|object| type_and_area(object, 0, &orbits.engine)).collect::<Option<_>>()?;
    for cells in separate(&outer, cycle, world.board, &orbits.engine)? {
        let area = bounds(&cells)?;
        let object = world.with_pattern(Pattern::from_cells(cells).ok()?);
        found.push((type_on_board(&object, cycle.period, orbits)?, area));
    }
    Some(rows(found))
}

fn type_and_area(object: &Placed, age: i64, engine: &SmallEngine) -> Option<(Arc<ObjectType>, Rect)> {
    Some((object.orbit.object_type(engine)?.clone(), bounds(&object.cells_at(age).collect::<Vec<_>>())?))
}

/// An object that needs the edge falls apart or changes on the open plane.
fn type_on_board(object: &World, period: u64, orbits: &mut OrbitCache) -> Option<Arc<ObjectType>> {
    const LONGEST_PERIOD: u64 = 4096;
    let cells = cell_list(&Shape::anywhere(object).pattern)?;
    let free = orbits.place(cells.clone(), period.min(LONGEST_PERIOD));
    if let Some(free) = free.filter(|free| period.is_multiple_of(free.orbit.cycle.period)) {
        return free.orbit.object_type(&orbits.engine).cloned();
    }
    orbits.engine.check_cancel()?;
    Some(Arc::new(ObjectType::described("object that needs the board's edge".into(), &cells)))
}

fn rows(found: Vec<(Arc<ObjectType>, Rect)>) -> Vec<CensusRow> {
    let mut kinds: FxHashMap<Arc<ObjectType>, Vec<Rect>> = FxHashMap::default();
    for (object_type, area) in found {
        kinds.entry(object_type).or_default().push(area);
    }
    let row = |(kind, areas): (Arc<ObjectType>, Vec<Rect>)| CensusRow::new(&kind, areas.len() as u64, areas);
    let mut rows: Vec<CensusRow> = kinds.into_iter().map(row).collect();
    rows.sort_by_cached_key(CensusRow::rank);
    rows
}
