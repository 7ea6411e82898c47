//! Counting objects by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::orbit::Placed;
use super::separate::separate;
use super::{Ash, ObjectType, OrbitCache};
use crate::engine::{LiveCell, SmallEngine};
use crate::lab::cells::{bounds, cell_list, islands, minus, pattern_of, sorted};
use crate::lab::motion::Cycle;
use crate::lab::shape::Shape;
use crate::world::{Cell, Pattern, Rect, Rule, World};

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// `None` in a rule without apgcodes, and for an object that needs a board's edge or is too large for a code.
    pub apgcode: Option<String>,
    /// For an object of up to 10,000 cells that has no apgcode, one phase as RLE without a header.
    pub rle: Option<String>,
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
        let ObjectType { apgcode, name, description, picture, rle } = object_type.clone();
        CensusRow { apgcode, rle, name, description, count, picture, instances }
    }

    /// The apgcode, or else the RLE.
    pub(crate) fn code(&self) -> Option<&str> {
        self.apgcode.as_deref().or(self.rle.as_deref())
    }

    /// Sorts the commonest first.
    fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.count), self.picture.population(), self.code().map(String::from))
    }
}

/// Whether objects can be counted. With B0 they have no empty background, walls and marks are no objects, and the
/// picture of an object on triangles would not say which way they point.
pub(in crate::lab) fn has_census(rule: &Rule) -> bool {
    !rule.has_b0() && !rule.has_marks() && rule.is_same_after(Cell::new(1, 0))
}

/// The objects of the ash, where they lie at that age.
pub(in crate::lab) fn census<C: LiveCell>(
    ash: &Ash<C>,
    age: i64,
    orbits: &mut OrbitCache<C>,
) -> Option<Vec<CensusRow>> {
    let found = ash.objects(orbits)?.into_iter().map(|object| type_and_area(&object, age, &orbits.engine));
    Some(rows(found.collect::<Option<_>>()?))
}

/// The objects of a periodic world with edges. Given `marks`, every cell that is ever alive, the census is much faster.
pub(in crate::lab) fn census_on_board<C: LiveCell>(
    world: &World,
    cycle: Cycle,
    marks: Option<&Pattern>,
    orbits: &mut OrbitCache<C>,
) -> Option<Vec<CensusRow>> {
    let mut outer = cell_list(&world.pattern)?;
    let mut objects = Vec::new();
    if let Some(marks) = marks.and_then(cell_list) {
        let groups = inland_groups(world, &marks);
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
        let object = world.with_pattern(pattern_of(cells)?);
        found.push((type_on_board(&object, cycle.period, orbits)?, area));
    }
    Some(rows(found))
}

/// The live cells of each group of marks that neither another group nor an edge can affect.
fn inland_groups<C: LiveCell>(world: &World, marks: &[Cell]) -> Vec<Vec<C>> {
    let distance = 2 * world.rule.reach();
    let inland = world.board.area().grown(-distance);
    let live = |&mark: &Cell| {
        Some(world.pattern.state(mark)).filter(|&state| state != 0).map(|state| C::in_state(mark, state))
    };
    let groups = islands(marks, distance).into_iter().filter(|group| group.iter().all(|&mark| inland.contains(mark)));
    groups.map(|group| group.iter().filter_map(live).collect()).collect()
}

fn type_and_area<C: LiveCell>(object: &Placed<C>, age: i64, engine: &SmallEngine) -> Option<(Arc<ObjectType>, Rect)> {
    Some((object.orbit.object_type(engine)?.clone(), bounds(&object.cells_at(age).collect::<Vec<_>>())?))
}

/// An object that needs the edge falls apart or changes on the open plane.
fn type_on_board<C: LiveCell>(object: &World, period: u64, orbits: &mut OrbitCache<C>) -> Option<Arc<ObjectType>> {
    const LONGEST_PERIOD: u64 = 4096;
    let cells = cell_list(&Shape::anywhere(object).pattern)?;
    let free = orbits.place(cells.clone(), period.min(LONGEST_PERIOD));
    if let Some(free) = free.filter(|free| period.is_multiple_of(free.orbit.cycle.period)) {
        return free.orbit.object_type(&orbits.engine).cloned();
    }
    orbits.engine.check_cancel()?;
    Some(Arc::new(ObjectType::pictured("object that needs the board's edge".into(), &cells, object.rule)))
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
